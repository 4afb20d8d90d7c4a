package plots

import (
	"math"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
	"adaptlab/engine/view/readout"
)

func needsUsualTheory(_ *Subject, d *engine.Detail) { d.Usual = true }

// formulaRow is one row of the table of formulae. Its number is NaN where the theory lacks it.
type formulaRow struct {
	label string
	of    func(*engine.Theory) float64
	write func(float64) string
}

// drawFormulae tabulates what each formula gives for the misadjustment and the time constants.
func drawFormulae(p plotData) chart.Plot {
	table := &chart.Table{Head: []string{"Quantity"}, Rows: [][]string{{"𝓜 measured"}, {"𝓜 by the lab’s theory"}}}
	for _, i := range p.Visible {
		misadjustment := readout.Of(p.result, i).Misadjustment
		table.Head = append(table.Head, p.Plan.Names[i])
		table.Rows[0] = append(table.Rows[0], misadjustment.Measured)
		table.Rows[1] = append(table.Rows[1], misadjustment.Predicted)
	}
	for _, formula := range p.formulaRows() {
		row, isEmpty := []string{formula.label}, true
		for _, i := range p.Visible {
			text := readout.Unknown
			if t := readout.TheoryOf(p.result, i); t != nil && !math.IsNaN(formula.of(t)) {
				text = formula.write(formula.of(t))
				isEmpty = false
			}
			row = append(row, text)
		}
		if !isEmpty {
			table.Rows = append(table.Rows, row)
		}
	}
	const caption = "𝓜 is the misadjustment. τ is the predicted number of samples for a fall to 1/e."
	return chart.Plot{Table: table, Caption: sentences(caption, p.eventsNote())}
}

func (s *Subject) formulaRows() []formulaRow {
	convention := s.Plan.Experiment.StepConvention()
	percent := func(ratio float64) string { return readout.Percent(param.Number(ratio)) }
	fourDigits := func(v float64) string { return withDigits(v, 4) }
	usual := func(t *engine.Theory) float64 {
		if t.Usual == nil {
			return math.NaN()
		}
		return float64(t.Usual.Misadjustment)
	}
	rows := []formulaRow{
		{"𝓜 by the usual formula, mode by mode", usual, percent},
		{"𝓜 ≈ " + convention.SmallStepFormula() + ", the small-step approximation", func(t *engine.Theory) float64 { return orNaN(t.SmallStep) }, percent},
		{"𝓜 to first order, without independence", func(t *engine.Theory) float64 { return orNaN(t.FirstOrder) }, percent},
	}
	if hasEigenvalues(s) {
		for _, mode := range s.followedModes() {
			timeConstant := func(t *engine.Theory) float64 {
				if t.TimeConstants == nil {
					return math.NaN()
				}
				return t.TimeConstants[mode]
			}
			rows = append(rows, formulaRow{subscript("τ", mode+1) + " of the weights, along " + subscript("v", mode+1), timeConstant, fourDigits})
		}
	}
	ofCurve := func(t *engine.Theory) float64 { return orNaN(t.MSETimeConstant) }
	return append(rows, formulaRow{"τ of the learning curve, at its slowest", ofCurve, fourDigits})
}

func orNaN(number *param.Number) float64 {
	if number == nil {
		return math.NaN()
	}
	return float64(*number)
}
