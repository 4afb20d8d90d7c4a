package export

import (
	"slices"
	"testing"
)

func TestThePlotAgainstASettingHasTheNumbersOfTheSummary(t *testing.T) {
	const experiment = `{"scenario": {"kind": "identify"}, "runs": 8, "filters": [{"algorithm": "lms"}],
		"sweep": {"parameter": "filters.0.mu", "values": "[0.05:0.05:0.1, 9]", "second": {"parameter": "taps", "values": "2:3"}}}`
	column := func(rows [][]string, heading string) (cells []string) {
		k := slices.Index(rows[0], heading)
		if k < 0 {
			t.Fatalf("%q is not among %q", heading, rows[0])
		}
		for _, row := range rows[1:] {
			cells = append(cells, row[k])
		}
		return cells
	}
	plotted := plotRecords(t, experiment, "against")
	summary := records(written(t, experiment, Request{Format: "csv", Summary: true}))
	if taps := column(summary, "taps"); !slices.Equal(taps, []string{"2", "2", "2", "3", "3", "3"}) {
		t.Errorf("the rows have the taps %q", taps)
	}
	for inPlot, inSummary := range map[string]string{
		"step size of LMS, μ":       "filters.0.mu",
		"M = 3: Steady MSE":         "steadyMSE",
		"M = 3: standard error":     "steadyMSEError",
		"M = 3, theory: Steady MSE": "predictedSteadyMSE",
	} {
		if got, want := column(plotted, inPlot)[:2], column(summary, inSummary)[3:5]; !slices.Equal(got, want) {
			t.Errorf("%s is %q in the plot and %q in the summary", inSummary, got, want)
		}
	}
	if flags := column(plotted, "M = 3, grows or diverges"); !slices.Equal(flags, []string{"0", "0", "1"}) {
		t.Errorf("only the last step diverges, but the flags are %q", flags)
	}
}
