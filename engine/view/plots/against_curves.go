package plots

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
)

// curvesChart draws each series as dots with error bars, under the curve of its theory.
func (g caseGrid) curvesChart() chart.Chart {
	c := chart.Chart{
		Key:   fmt.Sprint("against ", g.across.Parameter, " ", g.summary.Name, " ", g.scale),
		X:     g.across.chartAxis(),
		Y:     g.summaryAxis(g.curvesExtent(), 0.1),
		Marks: []chart.Mark{},
		Cases: g.cases(g.all(casePoint.measurement)),
	}
	var references, theories, measurements, states []chart.Mark
	for k, series := range g.series {
		if series.isReference {
			references = append(references, g.referenceMark(series))
			continue
		}
		theories = append(theories, g.theoryMarks(series)...)
		measurements = append(measurements, g.measuredMarks(series, c.Y)...)
		states = append(states, g.stateMarks(series, k, c.Y)...)
	}
	if g.summary.Theory != "" {
		theories = withSharedCurveOnce(theories)
	}
	c.Marks = append(c.Marks, slices.Concat(references, theories, measurements, states)...)
	if len(g.series) > 0 {
		x := g.across.positionOf(g.ownValue(g.across.Parameter))
		filter := g.sweptFilter()
		if y := g.pointOf(g.result, filter).measured; param.Finite(x + y) {
			c.Marks = append(c.Marks, loadedMark(x, y))
		}
	}
	return c
}

// curvesExtent holds what was measured, and as much of the theory as is near that.
// A theory may go to infinity at a limit, or lie many decades down.
func (g caseGrid) curvesExtent() chart.Extent {
	measured := slices.Concat(
		g.all(casePoint.measurement),
		g.all(func(c casePoint) float64 { return c.high }),
		g.all(func(c casePoint) float64 { return c.low }),
	)
	predicted := g.all(func(c casePoint) float64 { return c.predicted })
	if !slices.ContainsFunc(measured, param.Finite) {
		return chart.ExtentOf(predicted)
	}
	extent := chart.ExtentOf(measured)
	reach := max(extent.Max-extent.Min, 0.1*math.Abs(extent.Max))
	lowest, highest := extent.Min-reach, extent.Max+reach
	if g.scale == "log" {
		lowest, highest = extent.Min/100, extent.Max*10
	}
	return chart.ExtentOf(measured, keep(predicted, func(v float64) bool { return v >= lowest && v <= highest }))
}

func (g caseGrid) seriesMark(series caseSeries, kind chart.Kind, role string, height func(casePoint) float64) chart.Mark {
	return chart.Mark{Kind: kind, Role: role, Style: series.style, X: g.across.positions, Y: mapped(series.points, height)}
}

// hasPoints reports whether a mark draws anything.
func hasPoints(m chart.Mark) bool { return slices.ContainsFunc(m.Y, param.Finite) }

// referenceMark draws a filter that is the same in every case as a level line, whose legend tells of any trouble.
func (g caseGrid) referenceMark(series caseSeries) chart.Mark {
	name := g.Plan.Names[series.filter]
	switch {
	case slices.ContainsFunc(series.points, func(c casePoint) bool { return c.diverges }):
		name += " (" + divergedLegend + ")"
	case slices.ContainsFunc(series.points, func(c casePoint) bool { return c.isUnsettled }):
		name += " (" + unsettledLegend + ")"
	}
	return named(g.seriesMark(series, chart.Line, "measured", casePoint.measurement), name)
}

func (g caseGrid) theoryMarks(series caseSeries) []chart.Mark {
	curve := func(role, legend string, height func(casePoint) float64) chart.Mark {
		m := g.seriesMark(series, chart.Line, role, height)
		m.Name = series.name + ", " + legend
		m.Legend = legend
		if !g.across.isNumeric {
			m.X, m.Y = dashes(m.X, m.Y)
		} else {
			m.X, m.Y = withLonePointsWidened(m.X, m.Y)
		}
		return m
	}
	return keep([]chart.Mark{
		curve("predicted", g.theoryName(), func(c casePoint) float64 { return c.predicted }),
		curve("usual", "usual formula", func(c casePoint) float64 { return c.usual }),
	}, hasPoints)
}

// withSharedCurveOnce replaces curves that are all the same, as the ideal channel's is for every
// filter, with one that belongs to no series.
func withSharedCurveOnce(curves []chart.Mark) []chart.Mark {
	differs := func(m chart.Mark) bool { return !floats.Same(m.Y, curves[0].Y) }
	if len(curves) < 2 || slices.ContainsFunc(curves, differs) {
		return curves
	}
	shared := curves[0]
	shared.Name = shared.Legend
	shared.Style = ""
	return []chart.Mark{shared}
}

// dashes returns a short level line through each point, for points that have nothing between them.
func dashes(positions, heights []float64) (x, y []float64) {
	const halfLength = 0.25
	for i, position := range positions {
		x = append(x, position-halfLength, position+halfLength, position+halfLength)
		y = append(y, heights[i], heights[i], math.NaN())
	}
	return x, y
}

// withLonePointsWidened gives a short level line to each point that has no neighbour, since a curve would not show it.
func withLonePointsWidened(positions, heights []float64) (x, y []float64) {
	const reach = 0.45
	last := len(positions) - 1
	isKnown := func(i int) bool { return i >= 0 && i <= last && param.Finite(heights[i]) }
	for i, position := range positions {
		if !isKnown(i) || isKnown(i-1) || isKnown(i+1) {
			x, y = append(x, position), append(y, heights[i])
			continue
		}
		before, after := positions[max(0, i-1)], positions[min(last, i+1)]
		x = append(x, position+reach*(before-position), position, position+reach*(after-position))
		y = append(y, heights[i], heights[i], heights[i])
	}
	return x, y
}

// measuredMarks returns the dots, a faint line that joins them if they have an order, and the error bars.
func (g caseGrid) measuredMarks(series caseSeries, axis *chart.Axis) (marks []chart.Mark) {
	if g.across.isNumeric {
		marks = append(marks, g.seriesMark(series, chart.Line, "joining", casePoint.measurement))
	}
	bars := chart.Mark{Kind: chart.Line, Role: "error", Style: series.style}
	for k, point := range series.points {
		if math.IsNaN(point.high) {
			continue
		}
		low := point.low
		if math.IsNaN(low) {
			low = axis.Min // The bar reaches zero, which is below any logarithmic axis.
		}
		x := g.across.positions[k]
		bars.X = append(bars.X, x, x, x)
		bars.Y = append(bars.Y, low, point.high, math.NaN())
	}
	dots := g.seriesMark(series, chart.Dots, "cases", casePoint.measurement)
	dots.Name = series.name
	if len(g.series) > 1 {
		dots.Legend = series.name
	}
	if hasPoints(bars) {
		dots.Z = mapped(series.points, func(c casePoint) float64 { return c.standardError })
		marks = append(marks, bars)
	}
	return append(marks, dots)
}

// stateMarks hollows the dots of cases that have not settled, and puts a cross at the top for those that diverge.
// The crosses of series k are a little lower than those before, so that all can be seen.
func (g caseGrid) stateMarks(series caseSeries, k int, axis *chart.Axis) []chart.Mark {
	share := 0.97 - 0.035*float64(k%colours)
	top := axis.Min + share*(axis.Max-axis.Min)
	if axis.Log {
		top = axis.Min * math.Pow(axis.Max/axis.Min, share)
	}
	hollow := g.seriesMark(series, chart.Dots, "unsettled", func(c casePoint) float64 { return onlyIf(c.isUnsettled, c.measured) })
	hollow.Legend = unsettledLegend
	crosses := g.seriesMark(series, chart.Dots, "diverged", func(c casePoint) float64 { return onlyIf(c.diverges, top) })
	crosses.Legend = divergedLegend
	for _, m := range []*chart.Mark{&hollow, &crosses} {
		m.Name = series.name + ", " + m.Legend
	}
	return keep([]chart.Mark{hollow, crosses}, hasPoints)
}

const (
	unsettledLegend = "not seen to settle"
	divergedLegend  = "grows or diverges"
)

// onlyIf returns the value if a condition holds, and otherwise NaN, which is not drawn.
func onlyIf(condition bool, value float64) float64 {
	if condition {
		return value
	}
	return math.NaN()
}
