package plots

import (
	"maps"
	"math"
	"testing"

	"adaptlab/engine/view/chart"
)

// movingAverage has the input v(n) + v(n−1). So R has 2 on its diagonal and 1 beside it.
const movingAverage = `{"scenario": {"kind": "identify", "input": {"ma": [1, 1], "drive": 1}}, "taps": 3,
	"filters": [{"algorithm": "sd"}]}`

func testMatrix(t *testing.T) {
	expectValues(t, "R", markOf(t, chartOf(t, "matrix", movingAverage), "signed").Z, 1e-12, 2, 1, 0, 1, 2, 1, 0, 1, 2)
}

func testEigenvalues(t *testing.T) {
	// A tridiagonal Toeplitz matrix of size M has the eigenvalues 2 + 2cos(iπ/(M+1)).
	charts := plotOf(t, "eigenvalues", movingAverage).Charts
	expectCurve(t, markOf(t, charts[0], "λ"), 1e-9, func(i float64) float64 { return dB(2 + 2*math.Cos(i*math.Pi/4)) })
	expectCurve(t, asPowers(markOf(t, charts[1], "density")), 1e-9, func(f float64) float64 {
		return 2 + 2*math.Cos(2*math.Pi*f)
	})
}

// asPowers undoes the decibels of a mark, so that it can be checked at a null.
func asPowers(m chart.Mark) chart.Mark {
	m.Y = mapped(m.Y, func(level float64) float64 { return math.Pow(10, level/10) })
	return m
}

// halfway has white input, so one step of μ = ½ takes the filter halfway to its complex plant [1, j].
const halfway = `{"scenario": {"kind": "identify", "plant": [1, [0, 1]]}, "samples": 1,
	"filters": [{"algorithm": "sd", "mu": 0.5}]}`

func testTaps(t *testing.T) {
	c := chartOf(t, "taps", descent)
	expectValues(t, "the optimum", markOf(t, c, "wiener").Y, 1e-12, 8.0/3, 2.0/3)
	expectValues(t, "the final weights", markOf(t, c, "SD").Y, 1e-12, descentW0(20), descentW1(20))
	played := markOf(t, liveCharts("taps", descent, 2)[0], "SD")
	expectValues(t, "the played weights", played.Y, 1e-12, descentW0(2), descentW1(2))

	charts := plotOf(t, "taps", halfway).Charts
	expectValues(t, "the real parts", markOf(t, charts[0], "SD").Y, 1e-12, 0.5, 0)
	expectValues(t, "the imaginary parts", markOf(t, charts[1], "SD").Y, 1e-12, 0, 0.5)
}

func testResponse(t *testing.T) {
	// |1 + j·exp(−jω)|² = 2 + 2 sin ω.
	plant := func(f float64) float64 { return 2 + 2*math.Sin(2*math.Pi*f) }
	c := chartOf(t, "response", halfway)
	expectCurve(t, asPowers(markOf(t, c, "plant")), 1e-9, plant)
	expectCurve(t, asPowers(markOf(t, c, "optimum")), 1e-9, plant)
	expectCurve(t, asPowers(markOf(t, c, "SD")), 1e-9, func(f float64) float64 { return plant(f) / 4 })

	inverse := markOf(t, chartOf(t, "response", oneTapEqualiser), "1/channel")
	expectCurve(t, inverse, 1e-9, func(f float64) float64 { return -dB(1.25 + math.Cos(2*math.Pi*f)) })
}

// oneTapEqualiser has R = 1.25 and p = 1, so w₀ = 0.8. Its one step takes it to w = 0.5.
const oneTapEqualiser = `{"scenario": {"kind": "equalise", "channel": [1, 0.5], "delay": 0, "noise": 0},
	"taps": 1, "samples": 1, "filters": [{"algorithm": "sd", "mu": 0.5}]}`

func testChannel(t *testing.T) {
	charts := plotOf(t, "channel", oneTapEqualiser).Charts
	expectValues(t, "the channel", markOf(t, charts[0], "channel").Y, 1e-12, 1, 0.5)
	expectValues(t, "the best equaliser", markOf(t, charts[1], "optimum").Y, 1e-12, 0.8)
	expectValues(t, "the equaliser", markOf(t, charts[1], "SD").Y, 1e-12, 0.5)
	expectValues(t, "the best combination", markOf(t, charts[2], "optimum").Y, 1e-12, 0.8, 0.4)
	expectValues(t, "the combination", markOf(t, charts[2], "SD").Y, 1e-12, 0.5, 0.25)
}

func testBeam(t *testing.T) {
	// One source of unit power in unit noise has w₀ = a(30°)/(1 + M) and an SINR of M. With M = 2,
	// |a(30°)ᴴa(θ)|² = 2 + 2cos(π(sin θ − ½)). One step of μ = 0.1 gives w = 0.1·a(30°).
	plot := plotOf(t, "beam", `{"scenario": {"kind": "beamform", "sources": [{"angle": 30}], "noise": 1}, "taps": 2,
		"samples": 1, "filters": [{"algorithm": "sd", "mu": 0.1}]}`)
	pattern := func(degrees float64) float64 { return 2 + 2*math.Cos(math.Pi*(math.Sin(degrees*math.Pi/180)-0.5)) }
	c := plot.Charts[0]
	expectCurve(t, asPowers(markOf(t, c, "optimum")), 1e-9, func(angle float64) float64 { return pattern(angle) / 9 })
	expectCurve(t, asPowers(markOf(t, c, "SD")), 1e-9, func(angle float64) float64 { return pattern(angle) / 100 })
	expectCaption(t, plot, "SINR is 3.01 dB", "")
}

func TestABeamPatternMarksItsConstraints(t *testing.T) {
	plot := plotOf(t, "beam", `{"scenario": {"kind": "mvdr", "sources": [{"angle": 10}, {"angle": 45}], "look": 5, "nulls": [45, -30]},
		"samples": 1, "filters": [{"algorithm": "sd"}]}`)
	angles := map[string]float64{}
	for _, mark := range plot.Charts[0].Marks {
		if mark.Text != "" {
			angles[mark.Text] = mark.X[0]
		}
	}
	want := map[string]float64{"wanted": 10, "held at 0 dB": 5, "interferer, null": 45, "null": -30}
	if !maps.Equal(angles, want) {
		t.Errorf("the marks are %v", angles)
	}
}

func TestABandsEigenvaluesLieWithinItsDensity(t *testing.T) {
	plot := plotOf(t, "eigenvalues", `{"scenario": {"kind": "identify", "input": {"band": [0.1, 0.2]}}, "taps": 16,
		"samples": 1, "filters": [{"algorithm": "sd"}]}`)
	expectCaption(t, plot, "lie between", "misses")
}

func TestTheEstimateAfterTrainingUsesTheDecision(t *testing.T) {
	// y = −s/4 is decided as −s, so e·x is −0.75 at the first tap. Against the symbol sent it would be 1.25.
	c := liveCharts("update", `{"scenario": {"kind": "equalise", "channel": [1], "noise": 0, "delay": 0, "training": 1},
		"start": [-0.25, 0], "samples": 2, "filters": [{"algorithm": "lms", "mu": 0}]}`, 1)[0]
	expectValues(t, "e·x", markOf(t, c, "estimate").X, 1e-12, 0, -0.75)
}
