package plots

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func testSignedError(t *testing.T) {
	c := chartOf(t, "signed-error", descent)
	expectCurve(t, markOf(t, c, "SD w[0]"), 1e-9, func(n float64) float64 { return 8.0/3 - descentW0(n) })
	expectCurve(t, markOf(t, chartOf(t, "signed-error", gain), "LMS w[0]"), 0.01, func(n float64) float64 { return -gainMean(n) })

	const ramp = `{"scenario": {"kind": "identify", "plant": "n/50"}, "samples": 40, "filters": [{"algorithm": "lms", "mu": 0}]}`
	rampAt := func(n float64) float64 { return min(n, 39) / 50 }
	expectCurve(t, markOf(t, chartOf(t, "signed-error", ramp), "LMS w[0]"), 1e-12, rampAt)
	expectCurve(t, markOf(t, chartOf(t, "weights", ramp), "optimum"), 1e-12, rampAt)
}

// With an input of ±1, the weight's error is AR(1), with the pole 1 − μ and a drive of μ²σ².
func testErrorSpectra(t *testing.T) {
	c := chartOf(t, "error-spectra", `{"scenario": {"kind": "identify", "input": {"law": "binary"}, "plant": [1], "noise": 0.25},
		"samples": 40000, "runs": 1, "filters": [{"algorithm": "lms", "mu": 0.1}]}`)
	expectCurve(t, markOf(t, c, "error in w[0]"), 2.5, func(f float64) float64 {
		return dB(0.01 * 0.25 / (1.81 - 1.8*math.Cos(2*math.Pi*f)))
	})
}

// With one tap, λ = 1 and μ = 0.1, the weight shrinks by 0.9 a step, and its mean square by 1 − 2μ + 3μ² for Gaussian data.
func testFormulae(t *testing.T) {
	table := plotOf(t, "formulae", `{"scenario": {"kind": "identify", "plant": [1]}, "filters": [{"algorithm": "lms", "mu": 0.1}]}`).Table
	for _, want := range [][]string{
		{"𝓜 ≈ ½μ·tr R, the small-step approximation", "5%"},
		{"τ₁ of the weights, along v₁", "9.491"},
		{"τ of the learning curve, at its slowest", "5.367"},
	} {
		if !slices.ContainsFunc(table.Rows, func(row []string) bool { return slices.Equal(row, want) }) {
			t.Errorf("%q is not among %q", want, table.Rows)
		}
	}
}

func TestModesOnALogarithmicScale(t *testing.T) {
	c := chartOf(t, "modes", descent, func(o *Options) { o.ModeScale = "log" })
	expectCurve(t, markOf(t, c, "v₂"), 1e-9, func(n float64) float64 { return -descentV2(n) })
	if !c.Y.Log || c.Y.Min <= 0 {
		t.Errorf("the axis is %+v", c.Y)
	}
}

func TestALongerSegmentPartsTwoTones(t *testing.T) {
	experiment := fixedGain(`{"power": 0, "tones": [{"frequency": 0.02}, {"frequency": 0.024}]}`, 1)
	d := markOf(t, chartOf(t, "spectrogram", experiment, func(o *Options) {
		o.Segment = new(3000)
		o.Zoom = 10
	}), "d")
	levelAt := func(f float64) float64 { return d.Z[int(math.Round(f/d.Y[1]))*len(d.X)] }
	if dip := min(levelAt(0.02), levelAt(0.024)) - levelAt(0.022); dip < 40 {
		t.Errorf("between the tones it is only %.1f dB down", dip)
	}
	expectValues(t, "the highest frequency", d.Y[len(d.Y)-1:], d.Y[1], 0.05)
}

func TestADivergedRunIsSaidToHaveNoErrorSpectrum(t *testing.T) {
	plot := plotOf(t, "error-spectra", `{"scenario": {"kind": "identify"}, "runs": 1, "samples": 1000, "filters": [{"algorithm": "lms", "mu": 5}]}`)
	if !strings.Contains(plot.Caption, "diverge. There is no spectrum") {
		t.Errorf("got %q", plot.Caption)
	}
}
