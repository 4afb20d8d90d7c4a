package plots

import (
	"cmp"
	"math"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
)

// sweptAxis places the values of one swept parameter along an axis.
type sweptAxis struct {
	engine.SweptParameter
	subject *Subject
	label   string
	// order lists the indices of the values along the axis, and positions says where each of those is.
	order     []int
	positions []float64
	// isNumeric is false if the values are words, lists or objects, which stand at 0, 1, 2 and so on.
	isNumeric bool
	// factor turns a value into its position, as from cycles a sample to hertz.
	factor float64
}

func (s *Subject) newSweptAxis(swept engine.SweptParameter) *sweptAxis {
	name, symbol := s.Plan.Experiment.NameOf(swept.Parameter)
	if key := lastStep(swept.Parameter); key == "algorithm" || key == "kind" {
		name = key // These are not declared as fields, so they have no label.
	}
	a := &sweptAxis{SweptParameter: swept, subject: s, label: name, isNumeric: true}
	if symbol != "" {
		a.label += ", " + symbol
	}
	var unit string
	unit, a.factor = s.Plan.UnitOf(swept.Parameter)
	for i, value := range swept.Values {
		_, isNumber := value.(float64)
		a.isNumeric = a.isNumeric && isNumber
		a.order = append(a.order, i)
	}
	a.positions = counting(0, len(a.order))
	if a.isNumeric {
		number := func(i int) float64 { return a.scaled(swept.Values[i].(float64)) }
		slices.SortStableFunc(a.order, func(i, j int) int { return cmp.Compare(number(i), number(j)) })
		a.positions = mapped(a.order, number)
		if unit != "" {
			a.label += " (" + unit + ")"
		}
	}
	return a
}

// scaled rounds the product, so that 0.07 of 1000 Hz is a whole number.
func (a *sweptAxis) scaled(value float64) float64 {
	if a.factor == 1 {
		return value
	}
	return param.Round(a.factor*value, 14)
}

// values returns the values in their order along the axis.
func (a *sweptAxis) values() (values []any) {
	for _, i := range a.order {
		values = append(values, a.Values[i])
	}
	return values
}

// isEven reports whether some rising numbers go up in equal steps, to within a share of one step.
func isEven(numbers []float64) bool {
	const tolerance = 0.02
	last := len(numbers) - 1
	step := (numbers[last] - numbers[0]) / float64(max(1, last))
	for i, number := range numbers {
		if math.Abs(number-numbers[0]-float64(i)*step) > tolerance*step {
			return false
		}
	}
	return true
}

// isLog reports whether the values go up by equal factors or, if they are uneven, span decades.
func (a *sweptAxis) isLog() bool {
	const wideRatio = 30
	first, last := a.positions[0], a.positions[len(a.positions)-1]
	if !a.isNumeric || first <= 0 || isEven(a.positions) {
		return false
	}
	return isEven(mapped(a.positions, math.Log)) || last >= wideRatio*first
}

// makeEven names the values and puts them at 0, 1, 2 and so on, unless they can be the centres of equal cells.
func (a *sweptAxis) makeEven() {
	onScale := a.positions
	if a.isLog() {
		onScale = mapped(a.positions, math.Log)
	}
	if onScale[0] == onScale[len(onScale)-1] || !isEven(onScale) {
		a.isNumeric = false
		a.positions = counting(0, len(a.order))
	}
}

// chartAxis returns the axis, with half of an average step to spare at each end.
func (a *sweptAxis) chartAxis() *chart.Axis {
	if a.isLog() {
		return cellAxis(a.label, a.positions)
	}
	if !a.isNumeric {
		axis := &chart.Axis{Label: a.label, Min: -0.5, Max: float64(len(a.order)) - 0.5, Whole: true}
		for _, value := range a.values() {
			axis.Names = append(axis.Names, shortened(a.subject.Plan.ValueText(a.Parameter, value)))
		}
		return axis
	}
	axis := chart.ExtentOf(a.positions).Axis(a.label, 0.5/float64(max(1, len(a.positions)-1)))
	axis.Whole = !slices.ContainsFunc(a.positions, func(v float64) bool { return v != math.Trunc(v) })
	return axis
}

// shortened cuts a name to the length that fits by a tick.
func shortened(name string) string {
	const mostLetters = 14
	if letters := []rune(name); len(letters) > mostLetters {
		return string(letters[:mostLetters-1]) + "…"
	}
	return name
}

// positionOf returns where a value stands, which is NaN if it has no place on the axis.
func (a *sweptAxis) positionOf(value any) float64 {
	if number, isNumber := value.(float64); isNumber && a.isNumeric {
		return a.scaled(number)
	}
	text := string(param.Encode([]any{value}))
	for k, other := range a.values() {
		if value != nil && string(param.Encode([]any{other})) == text {
			return a.positions[k]
		}
	}
	return math.NaN()
}
