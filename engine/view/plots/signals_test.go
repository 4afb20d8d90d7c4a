package plots

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"adaptlab/engine/view/chart"
)

func testWaveforms(t *testing.T) {
	charts := plotOf(t, "waveforms", byHand).Charts
	expectValues(t, "x", markOf(t, charts[0], "x").Y, 1e-12, 1, 2, -1.6)
	expectValues(t, "d", markOf(t, charts[1], "d").Y, 1e-12, 1, 3, 0)
	expectValues(t, "y", markOf(t, charts[2], "y").Y, 1e-12, 0, 1, -2)
	expectValues(t, "e", markOf(t, charts[3], "e").Y, 1e-12, 1, 2, 2)
}

func testConstellation(t *testing.T) {
	// The channel doubles each symbol, and the fixed equaliser halves it again.
	for symbols, size := range map[string]float64{"bpsk": 1, "qpsk": 1 / math.Sqrt2} {
		plot := plotOf(t, "constellation", `{"scenario": {"kind": "equalise", "channel": [2], "delay": 0, "noise": 0,
			"symbols": "`+symbols+`"}, "start": [0.5], "runs": 2, "filters": [{"algorithm": "lms", "mu": 0}]}`)
		for k, want := range []float64{2 * size, size} {
			dots := markOf(t, plot.Charts[k], "cloud")
			dots.Y = mapped(dots.Y, math.Abs)
			expectCurve(t, dots, 1e-12, func(float64) float64 { return want })
		}
		expectCaption(t, plot, "the 200 steady symbols of all runs: 0 for LMS", "")
	}
}

// fixedGain has d = plant·x, and a filter that is held at nine tenths of the plant. So e = d/10.
func fixedGain(input string, plant float64) string {
	return fmt.Sprintf(`{"scenario": {"kind": "identify", "input": %s, "plant": [%v], "noise": 0}, "start": [%v],
		"samples": 20000, "runs": 1, "filters": [{"algorithm": "lms", "mu": 0}]}`, input, plant, 0.9*plant)
}

func testERLE(t *testing.T) {
	plot := plotOf(t, "erle", fixedGain("1", 2))
	expectCurve(t, markOf(t, plot.Charts[0], "LMS"), 1e-9, func(float64) float64 { return 20 })
	expectCaption(t, plot, "20 dB for LMS", "")
}

// raised returns the heights of a mark, with some dB added.
func raised(m chart.Mark, gain float64) []float64 {
	return mapped(m.Y, func(level float64) float64 { return level + gain })
}

func testSpectra(t *testing.T) {
	c := chartOf(t, "spectra", fixedGain(`{"power": 2, "tones": [{"frequency": 0.375, "amplitude": 3}]}`, 10))
	x := markOf(t, c, "x")
	expectValues(t, "the tone's frequency", []float64{x.X[floats.MaxIdx(x.Y)]}, 0, 0.375)
	expectValues(t, "the density of white noise", []float64{stat.Mean(x.Y[:150], nil)}, 0.4, dB(2))
	expectValues(t, "d", markOf(t, c, "d").Y, 1e-6, raised(x, 20)...)
	expectValues(t, "y", markOf(t, c, "y").Y, 1e-6, raised(x, dB(81))...)
	expectValues(t, "e", markOf(t, c, "e").Y, 1e-6, x.Y...)
}

func TestEverySpectrumIsOnThePlotWhateverTheLevelOfD(t *testing.T) {
	for plant, nameOfX := range map[float64]string{1e-5: "x − 100 dB", 1: "x", 1e5: "x + 100 dB"} {
		c := chartOf(t, "spectra", fixedGain("1", plant))
		expectValues(t, nameOfX, markOf(t, c, nameOfX).Y, 1e-6, markOf(t, c, "d").Y...)
		for _, m := range c.Marks {
			if floats.Min(m.Y) < c.Y.Min || floats.Max(m.Y) > c.Y.Max {
				t.Errorf("with a plant of %v, %s leaves the axis from %v to %v", plant, m.Name, c.Y.Min, c.Y.Max)
			}
		}
	}
}

func testSpectrogram(t *testing.T) {
	charts := plotOf(t, "spectrogram", fixedGain(`{"power": 0.01, "tones": [{"frequency": 0.1, "to": 0.4}]}`, 1)).Charts
	d, e := markOf(t, charts[0], "d"), markOf(t, charts[1], "e")
	peaks := tabulate(len(d.X), func(column int) float64 {
		spectrum := tabulate(len(d.Y), func(row int) float64 { return d.Z[row*len(d.X)+column] })
		return d.Y[floats.MaxIdx(spectrum)]
	})
	chirp := mapped(d.X, func(n float64) float64 { return 0.1 + 0.3*n/20000 })
	expectValues(t, "the chirp's frequency", peaks, d.Y[1], chirp...)
	expectValues(t, "e", e.Z, 1e-6, mapped(d.Z, func(level float64) float64 { return level - 20 })...)
}

func TestASpectrogramHasAsManyCellsAtAnyRate(t *testing.T) {
	powers := func(rate string) []float64 {
		experiment := `{"scenario": {"kind": "cancel"}, "rate": ` + rate + `, "runs": 1, "samples": 90, "filters": [{"algorithm": "lms"}]}`
		return chartOf(t, "spectrogram", experiment).Marks[0].Z
	}
	if usual, tiny := powers("1"), powers("1e-320"); len(usual) != len(tiny) {
		t.Errorf("%d cells, and %d at a tiny rate", len(usual), len(tiny))
	}
}
