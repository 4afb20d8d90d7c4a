package plots

import (
	"fmt"
	"slices"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
	"adaptlab/engine/view/readout"
)

// tableCell is one entry of a row, with the heading of its column.
type tableCell struct{ head, text string }

// drawSweepTable gives a row for each case of the sweep, on the filter in focus.
func drawSweepTable(p plotData) chart.Plot {
	table := &chart.Table{Rows: [][]string{}}
	for _, swept := range p.sweep().Parameters() {
		table.Head = append(table.Head, p.sweptName(swept.Parameter))
	}
	showsSpread := !slices.Contains(table.Head, "χ")
	for k, swept := range p.sweepCases() {
		var row []string
		for _, assignment := range p.sweep().Case(k) {
			row = append(row, p.Plan.ValueText(assignment.Parameter, assignment.Value))
		}
		for _, cell := range p.sweepCells(swept, showsSpread) {
			row = append(row, cell.text)
			if k == 0 {
				table.Head = append(table.Head, cell.head)
			}
		}
		table.Rows = append(table.Rows, row)
	}
	// A panel has room for about eight columns.
	if len(table.Head) > 8 && len(table.Rows) <= 6 {
		table = transposed(table)
	}
	caption := sentences("𝓜 is the misadjustment of "+p.Plan.Names[p.Focus]+".", p.Plan.DefaultsNote([]int{p.Focus}))
	return chart.Plot{Table: table, Caption: caption}
}

// sweepCells returns the same columns for every case. The results come first, since a phone shows
// only the start of the table.
func (p plotData) sweepCells(swept plotData, showsSpread bool) (cells []tableCell) {
	add := func(head, text string) { cells = append(cells, tableCell{head: head, text: text}) }
	misadjustment := readout.Of(swept.result, swept.Focus).Misadjustment
	// This table has no column for settling, which would warn that the number may not be the final one.
	if outcome := swept.filters[swept.Focus].Finding.Outcome; outcome == diagnose.Undecided {
		misadjustment.Measured = outcome.Label()
	}
	add("𝓜 theory", misadjustment.Predicted)
	add("𝓜 measured", misadjustment.Measured)
	if p.filters[p.Focus].CleanMSE != nil {
		gap := readout.Unknown
		if clean := swept.filters[swept.Focus].CleanMSE; clean != nil {
			gap = readout.Brief(float64(*clean))
		}
		add("gap from clean", gap)
	}
	add("Jmin", precise(swept.problem.Jmin))
	if showsSpread {
		add("χ", precise(swept.problem.Spread()))
	}
	largest, least := readout.EigenvalueRange(swept.problem)
	add("λmin", precise(least))
	add("λmax", precise(largest))
	if hasChannel(p.Subject) {
		for lag := range 3 {
			add(fmt.Sprintf("r(%d)", lag), swept.correlation(lag))
		}
	}
	return cells
}

func transposed(t *chart.Table) *chart.Table {
	lines := make([][]string, len(t.Head))
	for _, row := range append([][]string{t.Head}, t.Rows...) {
		for i, cell := range row {
			lines[i] = append(lines[i], cell)
		}
	}
	return &chart.Table{Head: lines[0], Rows: lines[1:]}
}

func (s *Subject) correlation(lag int) string {
	if !isQuadratic(s) || lag >= s.Plan.Taps {
		return readout.Unknown
	}
	r := s.problem.R.At(0, lag)
	if imag(r) != 0 {
		return fmt.Sprintf("%.3f", r)
	}
	return precise(real(r))
}

// precise writes five significant digits, as textbooks' tables do.
func precise(v float64) string { return withDigits(v, 5) }

func withDigits(v float64, digits int) string {
	if !param.Finite(v) {
		return readout.Brief(v)
	}
	return fmt.Sprintf("%.*g", digits, v)
}
