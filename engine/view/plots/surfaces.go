package plots

import (
	"fmt"
	"slices"
	"strings"

	"adaptlab/engine/view/chart"
)

// drawSurfaces draws a small error surface for each case of the sweep.
func drawSurfaces(p plotData) chart.Plot {
	const mostSurfaces = 9
	var plot chart.Plot
	cases := p.sweepCases()
	if len(cases) > mostSurfaces {
		cases = cases[:mostSurfaces]
		plot.Caption = fmt.Sprintf("The first %d values.", mostSurfaces)
	}
	for k, one := range cases {
		c := smallSurface(one)
		c.Key = fmt.Sprint(c.Key, " ", k)
		c.Title = p.CaseLabel(k)
		plot.Charts = append(plot.Charts, c)
	}
	if hasTwoWeights(p.Subject) {
		plot.Controls = p.plane().controls()
	}
	plot.Caption = sentences("One surface for each value of the sweep.", plot.Caption)
	if slices.ContainsFunc(cases, func(one plotData) bool { return one.Plan.Size() > 2 }) {
		plot.Caption += " With more than two weights it is a slice through w₀, and the weights are projected."
	}
	return plot
}

// smallSurface draws a surface without its labels and handles.
func smallSurface(p plotData) chart.Chart {
	c := drawSurface(p).Charts[0]
	c.Basis = nil
	c.Marks = slices.DeleteFunc(c.Marks, func(m chart.Mark) bool { return m.Kind == chart.Handle })
	for i := range c.Marks {
		c.Marks[i].Text = ""
	}
	for _, axis := range []*chart.Axis{c.X, c.Y} {
		axis.Label, _, _ = strings.Cut(axis.Label, " (")
	}
	return c
}
