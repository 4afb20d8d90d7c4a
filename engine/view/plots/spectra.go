package plots

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/view/chart"
)

// drawSpectra draws the power densities of x, d, y and e in the second half of the first run.
func drawSpectra(p plotData) chart.Plot {
	from := p.Plan.Samples / 2
	estimator := newWelch(p.Plan.Samples - from)
	var marks []chart.Mark
	for k, s := range p.signals() {
		density := p.analysisOf(s, "density", func() []float64 { return estimator.density(s.values, from, p.Plan.Samples) })
		frequencies, dB := p.alongFrequency(decibels(density))
		if k > 0 {
			frequencies = marks[0].X // a message carries a shared array once
		}
		marks = append(marks, named(inSeries(line("exact", frequencies, dB), k), s.name))
	}
	// At most frequencies y or e lies on d, so d is drawn wider.
	marks[1].Role = "wide"
	x, d, y, e := &marks[0], marks[1], marks[2], marks[3]
	if !p.options.Whole {
		bringNear(x, d)
	}

	// The axis reaches this many dB below the peak of d, and further if e would otherwise be lost.
	const depth, belowError, deepest = 70, 20, 150
	peak := chart.ExtentOf(d.Y).Max
	if peak == noPowerDB {
		peak = chart.ExtentOf(x.Y).Max
	}
	extent := chart.ExtentOf(x.Y, d.Y)
	bottom := peak - depth
	if !p.runsAway(p.Sampled) {
		extent = chart.ExtentOf(x.Y, d.Y, y.Y, e.Y)
		bottom = max(peak-deepest, min(bottom, chart.ExtentOf(e.Y).Max-belowError))
	}
	axis := chart.DecibelAxis("power density (dB)", max(extent.Min, bottom), extent.Max+2)
	return chart.Plot{
		Charts:  []chart.Chart{{Key: "spectra", X: p.frequencyAxis(), Y: axis, Marks: marks}},
		Caption: sentences(p.signalsCaption(), "Estimated from the second half.", p.cleanedNote()),
	}
}

// bringNear moves the spectrum of x by a round number of dB, if its level is far from that of d.
// The two may be in different units. Its name then states the shift.
func bringNear(x *chart.Mark, d chart.Mark) {
	const far, step = 30, 10
	peakOfX, peakOfD := chart.ExtentOf(x.Y).Max, chart.ExtentOf(d.Y).Max
	if math.Abs(peakOfD-peakOfX) < far || min(peakOfX, peakOfD) == noPowerDB {
		return
	}
	shift := step * math.Round((peakOfD-peakOfX)/step)
	floats.AddConst(shift, x.Y)
	sign := "+"
	if shift < 0 {
		sign = "−"
	}
	*x = named(*x, fmt.Sprintf("x %s %.0f dB", sign, math.Abs(shift)))
}
