package plots

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"adaptlab/engine/view/chart"
)

// expectCaption checks that a caption has one phrase and lacks another. Either may be empty.
func expectCaption(t *testing.T, plot chart.Plot, says, omits string) {
	t.Helper()
	if !strings.Contains(plot.Caption, says) {
		t.Errorf("%s: %q should say %q", plot.Name, plot.Caption, says)
	}
	if omits != "" && strings.Contains(plot.Caption, omits) {
		t.Errorf("%s: %q should not say %q", plot.Name, plot.Caption, omits)
	}
}

// identification returns a short experiment with the given filters, and any further fields.
func identification(filters, more string) string {
	return `{"scenario": {"kind": "identify"}, "samples": 100, "runs": 20, "filters": [` + filters + `]` + more + `}`
}

const (
	sd       = `{"algorithm": "sd"}`
	lms      = `{"algorithm": "lms"}`
	sdAndLMS = sd + "," + lms
)

func TestNoCaptionSpeaksOfRunsOrTheoryWhenOnlyDescentIsShown(t *testing.T) {
	experiment := identification(sdAndLMS, "")
	for _, name := range subjectOf(experiment, hiding(1)).Offered() {
		if name == "stability" {
			continue // its caption is about the map's own runs
		}
		plot := plotOf(t, name, experiment, hiding(1))
		drawsLMS := slices.Contains([]string{"mean", "band", "waveforms", "spectra", "spectrogram", "error-spectra"}, name)
		if drawsLMS {
			expectCaption(t, plot, "LMS (hidden in other plots)", "")
			continue
		}
		for _, phrase := range []string{"LMS", "20 runs", "first run", "mean weights", "assumes"} {
			expectCaption(t, plot, "", phrase)
		}
	}
}

func TestEachPlotOfOneCaseOfASweepNamesIt(t *testing.T) {
	experiment := identification(lms, `, "taps": 3, "sweep": {"parameter": "taps", "values": [2, 4]}`)
	for _, name := range subjectOf(experiment).Offered() {
		switch name {
		case "stability":
		case "learning", "surfaces", "against", "sweep":
			expectCaption(t, plotOf(t, name, experiment), "", "Only for")
		default:
			expectCaption(t, plotOf(t, name, experiment), "Only for M = 3.", "")
		}
	}
}

func TestCaptionsAreTrueOfWhatIsDrawn(t *testing.T) {
	const diverging = `{"algorithm": "lms", "mu": 50}`
	const long = `{"scenario": {"kind": "identify"}, "samples": 2000, "runs": 1, "filters": [%s]}`
	const tone = `{"scenario": {"kind": "identify", "input": {"tones": [{}]}}, "taps": 8, "filters": [` + sd + `]}`
	const drifting = `{"scenario": {"kind": "identify", "drift": 0.01}, "runs": 1, "filters": [` + lms + `]}`
	for _, c := range []struct{ plot, experiment, says, omits string }{
		{"learning", identification(sdAndLMS, ""), "Mean of 20 runs; exact for SD. Theory assumes", "pale"},
		{"learning", identification(`{"algorithm": "sign-sign"}`, ""), "Mean of 20 runs.", "Theory"},
		{"learning", fmt.Sprintf(long, lms), "One run (pale), averaged over blocks", ""},
		{"learning", fmt.Sprintf(long, diverging), "One run.", "pale"},
		{"mean", identification(`{"algorithm": "sign-sign"}`, ""), "", "Theory"},
		{"modes", identification(`{"algorithm": "sign-sign"}`, ""), "", "τ"},
		{"modes", identification(`{"algorithm": "lms", "leak": 1}`, ""), "", "τ"},
		{"modes", descent, "τ", "mean weights"},
		{"split", identification(lms, `, "taps": 8`), "The total includes the others", ""},
		{"taps", identification(sd+","+diverging, ""), "No final weights for LMS, which diverged", "20 runs"},
		{"taps", jump, "this is the one from n = 3", ""},
		{"taps", drifting, "before its drift", "runs"},
		{"cloud", identification(lms, ""), "each run", "first"},
		{"cloud", gain, "the first 256 runs", ""},
		{"surface", identification(sd, `, "taps": 7`), "slice through w₀, in 2 of 7 dimensions", ""},
		{"waveforms", identification(diverging, ""), "y and e diverge", ""},
		{"eigenvalues", movingAverage, "lie between", ""},
		{"eigenvalues", tone, "tone", "lie between"},
	} {
		expectCaption(t, plotOf(t, c.plot, c.experiment), c.says, c.omits)
	}
	expectCaption(t, plotOf(t, "learning", identification(sdAndLMS, ""), hiding(0, 1)), "Every filter is hidden", "runs")
}
