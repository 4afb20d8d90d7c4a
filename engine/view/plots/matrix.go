package plots

import (
	"fmt"

	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
)

const (
	mostRowsOnPage   = 64
	mostRowsInExport = 1024
	// A matrix up to this size has its entries written in its cells.
	mostRowsWithText = 6
)

// drawMatrix draws the correlation matrix R as a picture.
func drawMatrix(p plotData) chart.Plot {
	size := min(p.Plan.Taps, mostRowsOnPage)
	if p.options.Whole {
		size = min(p.Plan.Taps, mostRowsInExport)
	}
	entries := tabulate(size*size, func(k int) float64 { return p.realOrSize(p.problem.R.At(k/size, k%size)) })
	largest := max(chart.ExtentOf(entries).Max, 1e-30)
	colourAxis := &chart.Axis{Label: "R[i][j]", Min: -largest, Max: largest}
	role := "signed"
	caption := "The correlation between the inputs of taps i and j."
	if p.isComplex() {
		colourAxis = &chart.Axis{Label: "|R[i][j]|", Max: largest}
		role = "amount"
		caption = "The size of the correlation between the inputs of taps i and j."
	}
	marks := []chart.Mark{
		{Kind: chart.Image, Role: role, Name: colourAxis.Label, X: counting(0, size), Y: counting(0, size), Z: entries},
	}
	if size <= mostRowsWithText {
		for k, entry := range entries {
			marks = append(marks, chart.NewPoint(float64(k%size), float64(k/size), "entry", param.Brief(entry)))
		}
	}
	// The vertical axis counts downwards, as a matrix's rows do.
	rows := indexAxis("row i", size)
	rows.Min, rows.Max = rows.Max, rows.Min
	c := chart.Chart{
		Key:   fmt.Sprint("matrix ", size),
		X:     indexAxis("column j", size),
		Y:     rows,
		Z:     colourAxis,
		Equal: true,
		Marks: marks,
	}
	if size < p.Plan.Taps {
		caption += fmt.Sprintf(" The first %d of %d rows and columns.", size, p.Plan.Taps)
	}
	return chart.Plot{Charts: []chart.Chart{c}, Caption: sentences(caption, p.eventsNote())}
}
