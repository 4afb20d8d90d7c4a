package plots

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func testZeros(t *testing.T) {
	// The plant is (1 − 0.5j·z⁻¹)/(1 + 0.2z⁻¹), and the weights are the conjugates of its taps.
	c := chartOf(t, "zeros", `{"scenario": {"kind": "identify", "plant": [1, [0, -0.5]], "feedback": [0.2]},
		"start": [1, [0, 0.5]], "filters": [{"algorithm": "sd", "mu": 0}]}`)
	for name, want := range map[string][]float64{"plant, zeros": {0, 0.5}, "plant, poles": {-0.2, 0}, "SD, zeros": {0, 0.5}} {
		m := markOf(t, c, name)
		expectValues(t, name, slices.Concat(m.X, m.Y), 1e-12, want...)
	}
}

// The input and the plant both have the poles 0.5 ± 0.5j.
func TestAPredictorAndAnIIRFilterFindThePoles(t *testing.T) {
	const predictor = `{"scenario": {"kind": "predict", "input": {"ar": [-1, 0.5]}}, "samples": 3000, "filters": [{"algorithm": "sd"}]}`
	const iir = `{"scenario": {"kind": "identify", "plant": [1], "feedback": [-1, 0.5], "noise": 0}, "runs": 1, "samples": 3000,
		"filters": [{"algorithm": "iir"}]}`
	for name, experiment := range map[string]string{"SD, poles": predictor, "IIR, poles": iir} {
		final := markOf(t, chartOf(t, "zeros", experiment), name)
		live := markOf(t, liveCharts("zeros", experiment, 2900)[0], name)
		for _, values := range [][]float64{final.X, final.Y, live.X, live.Y} {
			expectValues(t, name, mapped(values, math.Abs), 1e-6, 0.5, 0.5)
		}
	}
}

func TestALongPlantsZerosAreLeftOutAndSaidToBe(t *testing.T) {
	plot := plotOf(t, "zeros", `{"scenario": {"kind": "identify", "plantLength": 300}, "taps": 2, "runs": 1, "filters": [{"algorithm": "lms"}]}`)
	if !strings.Contains(plot.Caption, "over 256 zeros") {
		t.Errorf("got %q", plot.Caption)
	}
}

func TestZerosAreOfferedOnlyWhereThereAreSome(t *testing.T) {
	for scenario, want := range map[string]bool{
		`"kind": "identify", "plant": [2]`:      false,
		`"kind": "identify", "plant": [2, 0.5]`: true,
		`"kind": "predict"`:                     true,
	} {
		s := subjectOf(`{"scenario": {` + scenario + `}, "taps": 1, "filters": [{"algorithm": "lms"}]}`)
		if slices.Contains(s.Offered(), "zeros") != want {
			t.Errorf("%s: offered should be %v", scenario, want)
		}
	}
}

// Each sample is half the one before, so the predictor's pole is at 0.5.
func TestAPredictorOfARecordingHasItsPoleInASweep(t *testing.T) {
	c := chartOf(t, "zeros", `{"scenario": {"kind": "recorded", "x": [8, 4, 2, 1]}, "taps": 1, "start": [0.5],
		"filters": [{"algorithm": "lms", "mu": 0}], "sweep": {"parameter": "filters.0.mu", "values": [0, 0.001]}}`)
	m := markOf(t, c, "LMS, poles")
	expectValues(t, "the pole", slices.Concat(m.X, m.Y), 1e-12, 0.5, 0)
}
