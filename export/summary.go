package export

import (
	"math"
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/summary"
)

var undefined = param.Number(math.NaN())

// summaryCell is one number in a filter's row.
type summaryCell struct {
	heading string
	value   param.Number
}

// summaryColumns has a row for each filter in each case of the sweep.
func summaryColumns(r *engine.Result) []column {
	var sweepValues [2][]string
	var names []string
	var rows [][]summaryCell
	summaries := summary.OfSweep(r.Plan)
	for _, c := range casesOf(r) {
		for i, f := range c.Filters {
			for k, value := range c.values {
				sweepValues[k] = append(sweepValues[k], value)
			}
			names = append(names, f.Name)
			row := append(wienerCells(c.Wiener), filterCells(f, c.theoryOf(f))...)
			rows = append(rows, withSummaries(row, summaries, c.Result, i))
		}
	}
	var columns []column
	if r.Sweep != nil {
		for k, swept := range r.Experiment.Sweep.Parameters() {
			columns = append(columns, textColumn(swept.Parameter, sweepValues[k]))
		}
	}
	columns = append(columns, textColumn("filter", names))
	for k, first := range rows[0] {
		values := make([]float64, len(rows))
		for i, row := range rows {
			values[i] = float64(row[k].value)
		}
		columns = append(columns, numberColumn(first.heading, values))
	}
	return columns
}

// withSummaries adds to a row whatever else a plot against a setting can show: each summary, its
// standard error and its prediction.
func withSummaries(row []summaryCell, summaries []summary.Summary, r *engine.Result, filter int) []summaryCell {
	for _, s := range summaries {
		if s.OfProblem {
			continue // The row starts with these.
		}
		value := s.In(r, filter)
		cells := []summaryCell{
			{s.Name, param.Number(value.Measured)},
			{s.Name + "Error", param.Number(value.Error)},
			{"predicted" + strings.ToUpper(s.Name[:1]) + s.Name[1:], param.Number(value.Predicted)},
		}
		for _, cell := range cells {
			if !slices.ContainsFunc(row, func(other summaryCell) bool { return other.heading == cell.heading }) {
				row = append(row, cell)
			}
		}
	}
	return row
}

// wienerCells takes nil for a landscape, which has no Wiener solution.
func wienerCells(wiener *engine.Wiener) []summaryCell {
	if wiener == nil {
		wiener = &engine.Wiener{Spread: undefined, Jmin: undefined}
	}
	least, largest := undefined, undefined
	if count := len(wiener.Eigenvalues); count > 0 {
		least = param.Number(wiener.Eigenvalues[count-1])
		largest = param.Number(wiener.Eigenvalues[0])
	}
	return []summaryCell{
		{"spread", wiener.Spread},
		{"lambdaMin", least},
		{"lambdaMax", largest},
		{"jmin", wiener.Jmin},
	}
}

func filterCells(f engine.FilterResult, theory *engine.Theory) []summaryCell {
	if theory == nil {
		theory = &engine.Theory{SteadyMSE: undefined, Misadjustment: undefined}
	}
	var settled param.Number
	if f.Settled {
		settled = 1
	}
	return []summaryCell{
		{"steadyMSE", f.SteadyMSE},
		{"steadyError", f.SteadyError},
		{"misadjustment", f.Misadjustment},
		{"predictedMSE", theory.SteadyMSE},
		{"predictedMisadjustment", theory.Misadjustment},
		{"cleanMSE", orUndefined(f.CleanMSE)},
		{"symbolErrorRate", orUndefined(f.SymbolErrorRate)},
		{"settled", settled},
		{"divergedRuns", param.Number(f.DivergedRuns)},
		{"divergedAt", orUndefined(f.DivergedAt)},
	}
}

func orUndefined[T int | param.Number](value *T) param.Number {
	if value == nil {
		return undefined
	}
	return param.Number(*value)
}
