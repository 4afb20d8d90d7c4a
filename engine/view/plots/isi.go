package plots

import (
	"math"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/view/chart"
)

func hasISI(s *Subject) bool                { return s.Plan.TracesISI() }
func needsISI(_ *Subject, d *engine.Detail) { d.ISI = true }

// drawISI draws the residual intersymbol interference against time.
func drawISI(p plotData) chart.Plot {
	const shortest, longest = 20, 80 // dB
	c := chart.Chart{Key: "isi", X: p.timeAxis(), Marks: p.trainingEdge()}
	top, bottom := 0.0, math.Inf(1)
	for _, i := range p.drawingOrder() {
		m := p.overInstants(i, p.curveRole(i), decibels(p.filters[i].Trace.ISI))
		m.Name = p.Plan.Names[i]
		c.Marks = append(c.Marks, m)
		extent := chart.ExtentOf(m.Y)
		top = max(top, min(extent.Max, shortest))
		bottom = min(bottom, extent.Min)
	}
	c.Y = chart.DecibelAxis("ISI (dB)", max(top-longest, min(bottom, top-shortest))-2, top+2)
	caption := "The power that channel and equaliser leave outside their largest tap, over that tap's."
	if p.showsManyRuns() {
		caption += " Mean of " + runs(p.result.Runs) + "."
	}
	if slices.ContainsFunc(p.Visible, p.feedsSymbolsBack) {
		caption += " What the feedback cancels, with right decisions, is not counted."
	}
	return chart.Plot{Charts: []chart.Chart{c}, Caption: caption}
}
