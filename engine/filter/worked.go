package filter

import (
	"maps"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/param"
	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

// Update is one step of one run. Complex values are interleaved.
type Update struct {
	N       int
	Problem *theory.Problem
	// W holds the weights before the step, and Next those after it.
	W, Next []float64
	// These are nil for steepest descent.
	X, D, E []float64
	// Before and After hold the variables of a filter that runs as a rule.
	Before, After rule.Values
}

// Decision returns the symbol nearest to y, and the error against it. An equaliser learns from these
// in place of D and E once its training is over. Otherwise both are nil.
func (u Update) Decision() (symbol, e []float64) {
	if u.E == nil || u.Problem.Link == nil || u.N < u.Problem.Link.TrainingEnd() {
		return nil, nil
	}
	y := floats.SubTo(make([]float64, len(u.D)), u.D, u.E)
	symbol = make([]float64, len(y))
	decider(symbol, y, u.Problem.Link.Alphabet, 1)()
	return symbol, floats.SubTo(make([]float64, len(y)), symbol, y)
}

// Working out an update repeats what the rule otherwise does only once, so that must be little.
const mostRepeatedWork = 1e8

// WorkUpdate returns the terms of w(n+1) = … in one update, or nil if the rule has none to show.
func WorkUpdate(a Algorithm, d Description, u Update) []rule.Term {
	p := u.Problem
	isCostly := d.Program != nil && d.Program.Cost().Start.On(1)+d.Program.Cost().Change.On(1) > mostRepeatedWork
	if isCostly || p.Landscape != nil || EstimationSamplesOf(a) > 0 {
		return nil
	}
	stated := a.(Stated)
	parsed := mustParse(stated.RuleText())
	if p.Motion != nil && parsed.Mentions("p") {
		return nil
	}
	column := func(values []float64) rule.Matrix { return rule.Column(param.Separate(values, p.Components)) }
	given := rule.Values{
		"M": rule.Column(param.Real(float64(p.Taps))),
		"n": rule.Column(param.Real(float64(u.N))),
		"p": column(p.P),
	}
	if parsed.Mentions("R") && p.Taps <= rule.MostWorkedColumns {
		given["R"] = correlationMatrix(p)
	}
	if u.E != nil {
		given["x"] = column(u.X)
		y := floats.SubTo(make([]float64, len(u.D)), u.D, u.E)
		given["y"] = column(y)
		given["d"] = column(u.D)
		given["e"] = column(u.E)
		if decision, e := u.Decision(); decision != nil {
			given["d"] = column(decision)
			given["e"] = column(e)
		}
	}
	for name, list := range ParametersOf(stated) {
		given[name] = rule.Column(list)
	}
	with := func(variables rule.Values, w []float64) rule.Values {
		values := maps.Clone(given)
		maps.Copy(values, variables)
		values["w"] = column(w)
		return values
	}
	return parsed.WorkUpdate(notationOf(a, p.Components == 2), with(u.Before, u.W), with(u.After, u.Next))
}

func correlationMatrix(p *theory.Problem) rule.Matrix {
	entries := make([]complex128, p.Taps*p.Taps)
	for i := range p.Taps {
		for j, entry := range p.R.List(i).Values() {
			entries[j*p.Taps+i] = entry
		}
	}
	list := param.Separate(param.Interleave(entries, p.Components), p.Components)
	return rule.Matrix{Rows: p.Taps, Cols: p.Taps, Entries: list}
}

// VariablesOf returns those of a filter's first run that a worked update can read.
func VariablesOf(f Filter, d Description) rule.Values {
	machine, ok := f.(*RuleFilter)
	if !ok {
		return nil
	}
	values := rule.Values{}
	for _, v := range d.Program.Variables() {
		if v.Cols <= rule.MostWorkedColumns {
			values[v.Name] = rule.Matrix{Rows: v.Rows, Cols: v.Cols, Entries: machine.Value(v.Name, 0)}
		}
	}
	return values
}
