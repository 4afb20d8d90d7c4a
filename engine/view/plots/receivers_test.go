package plots

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// The channel turns the symbols by 53°, and CMA has no reason to turn them back.
const turnedQPSK = `{"scenario": {"kind": "equalise", "channel": [[0.6, 0.8]], "noise": 0, "symbols": "qpsk"}, "taps": 3,
	"runs": 2, "filters": [{"algorithm": "cma"}]}`

// A blind equaliser's eye and constellation are turned back.
func testEye(t *testing.T) {
	constellation := plotOf(t, "constellation", turnedQPSK)
	if !strings.Contains(constellation.Caption, "a delay of 1 and a phase of 53°") {
		t.Errorf("got %q", constellation.Caption)
	}
	values := withRole(constellation.Charts[1], "cloud")[0].X
	eye := withRole(plotOf(t, "eye", turnedQPSK).Charts[1], "single")[0]
	for k, time := range eye.X {
		if time == 0 || math.Abs(time) == 1 {
			values = append(values, eye.Y[k])
		}
	}
	expectValues(t, "|Re y|", mapped(values, math.Abs), 1e-9, slices.Repeat([]float64{math.Sqrt(0.5)}, 100+3*80)...)
}

func TestABlindEqualiserIsNotPlottedAgainstTheOptimum(t *testing.T) {
	offered := subjectOf(turnedQPSK).Offered()
	for name, want := range map[string]bool{"surface": false, "weight-error": false, "band": false, "channel": true, "isi": true} {
		if slices.Contains(offered, name) != want {
			t.Errorf("%s: got %v", name, offered)
		}
	}
}

// The channel 1 + z⁻¹/2 and the weights 1 and −1/2 leave z⁻²/4.
func testISI(t *testing.T) {
	c := chartOf(t, "isi", `{"scenario": {"kind": "equalise", "channel": [1, 0.5]}, "start": [1, -0.5], "runs": 2,
		"filters": [{"algorithm": "lms", "mu": 0}]}`)
	expectCurve(t, markOf(t, c, "LMS"), 1e-9, func(float64) float64 { return dB(1.0 / 16) })
}

// With the echo fed back, one tap sees only s + noise, and its least MSE is σ²/(1 + σ²).
func TestTheLearningCurveShowsTheFloorOfDecisionFeedback(t *testing.T) {
	c := chartOf(t, "learning", `{"scenario": {"kind": "equalise", "channel": [1, 0.9], "delay": 0, "noise": 0.01}, "taps": 1,
		"runs": 2, "samples": 50, "filters": [{"algorithm": "dfe", "feedback": 1}]}`)
	floor := dB(0.01 / 1.01)
	expectValues(t, "floor", markOf(t, c, "DFE floor (K = 1), with right decisions").Y, 1e-9, floor, floor)
	if c.Y.Min > floor {
		t.Errorf("the axis ends at %v dB", c.Y.Min)
	}
}
