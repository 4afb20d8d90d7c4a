package plots

import (
	"fmt"
	"slices"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
)

// mapChart colours a cell for each case, with the second parameter going up.
func (g caseGrid) mapChart() chart.Chart {
	g.across.makeEven()
	g.up.makeEven()
	columns, rows := g.across.positions, g.up.positions
	values := g.all(casePoint.measurement)
	unsettled := chart.Mark{Kind: chart.Dots, Role: "unsettled", Legend: unsettledLegend}
	var heights []float64
	for row, series := range g.series {
		heights = append(heights, slices.Repeat(rows[row:row+1], len(columns))...)
		for column, point := range series.points {
			if point.isUnsettled {
				unsettled.X = append(unsettled.X, columns[column])
				unsettled.Y = append(unsettled.Y, rows[row])
			}
		}
	}
	c := chart.Chart{
		Key:   fmt.Sprint("against ", g.across.Parameter, " ", g.up.Parameter),
		X:     g.across.chartAxis(),
		Y:     g.up.chartAxis(),
		Z:     g.summaryAxis(chart.ExtentOf(values), 0),
		Cases: g.cases(heights),
	}
	c.Marks = []chart.Mark{{Kind: chart.Image, Role: "amount", Name: c.Z.Label, X: columns, Y: rows, Z: values}}

	state := cellStates[diagnose.Diverged]
	states := g.all(func(c casePoint) float64 { return onlyIf(c.diverges, float64(state)) })
	if slices.ContainsFunc(states, param.Finite) {
		c.Marks = append(c.Marks,
			chart.Mark{Kind: chart.Image, Role: "states", X: columns, Y: rows, Z: states},
			chart.Mark{Kind: chart.Shade, Role: fmt.Sprint("state", state), Legend: divergedLegend},
		)
	}
	if hasPoints(unsettled) {
		c.Marks = append(c.Marks, unsettled)
	}
	x := g.across.positionOf(g.ownValue(g.across.Parameter))
	y := g.up.positionOf(g.ownValue(g.up.Parameter))
	if param.Finite(x + y) {
		c.Marks = append(c.Marks, loadedMark(x, y))
	}
	return c
}
