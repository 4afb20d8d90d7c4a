package plots

import (
	"fmt"
	"slices"
	"strings"

	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
)

// drawERLE draws the echo return loss enhancement, Σ|d|²/Σ|e|², over stretches that overlap.
func drawERLE(p plotData) chart.Plot {
	const mostPoints, stretchesInRun, shortestStretch = 200, 20, 16
	samples := p.Plan.Samples
	length := max(shortestStretch, samples/stretchesInRun)
	count := min(mostPoints, samples-length+1)
	starts := tabulate(count, func(k int) float64 { return float64(k * (samples - length) / (count - 1)) })
	middles := mapped(starts, func(n float64) float64 { return n + float64(length/2) })

	c := chart.Chart{Key: "erle", X: p.timeAxis(), Marks: []chart.Mark{zeroLine()}}
	highest := 0.0
	var steadyValues []string
	for _, i := range p.drawingOrder() {
		if p.isExact(i) {
			continue
		}
		values := mapped(starts, func(n float64) float64 { return p.erle(i, int(n), int(n)+length) })
		m := p.timeLine(i, "exact", middles, values)
		m.Name = p.Plan.Names[i]
		c.Marks = append(c.Marks, m)
		highest = max(highest, chart.ExtentOf(values).Max)
		steady := p.erle(i, p.Plan.WindowFrom, p.Plan.WindowTo)
		if param.Finite(steady) {
			// The filters are drawn from the last to the first, and listed the other way.
			steadyValues = slices.Insert(steadyValues, 0, param.Brief(steady)+" dB for "+m.Name)
		}
	}
	// The best fixed filter sets the axis, so that it holds still as the steps change.
	best := decibel(p.problem.Power / p.problem.Jmin)
	if !param.Finite(best) {
		best = highest
	}
	c.Y = chart.DecibelAxis("ERLE (dB)", -5, max(best+8, highest+1))

	caption := fmt.Sprintf("Power of d over e, for each %d samples of the first run.", length)
	switch {
	case !p.showsSamples():
		caption = "No visible filter works on samples, so there is no e to measure."
	case steadyValues != nil:
		caption += " Steady: " + strings.Join(steadyValues, ", ") + "."
	}
	return chart.Plot{Charts: []chart.Chart{c}, Caption: caption}
}

// erle returns a filter's enhancement over the samples from … to−1 of the first run, in dB.
func (p plotData) erle(i, from, to int) float64 {
	return decibel(energy(p.result.Signals.D.Slice(from, to)) / energy(p.filters[i].FirstRun.E.Slice(from, to)))
}

func energy(values param.List) float64 {
	sum := lanes.Inner(values.Re, values.Re)
	if values.Complex() {
		sum += lanes.Inner(values.Im, values.Im)
	}
	return sum
}
