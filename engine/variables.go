package engine

import (
	"math"
	"slices"

	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/rule"
)

// This file shows the variables of the filters that run as rules.

// RuleSetting returns what the plan's rules are compiled for, but for their parameters.
func (p *Plan) RuleSetting() rule.Setting {
	setting := rule.Setting{Taps: p.Taps, Samples: p.Samples, Complex: p.Components == 2, Paths: p.Shape.Paths}
	if link := p.Shape.Link; link != nil {
		setting.Symbols = rule.Symbols{Levels: link.Alphabet.Levels, Spacing: link.Alphabet.Spacing(), Complex: link.Alphabet.Complex}
		setting.Training = link.Training
	}
	return setting
}

// Variable is one of a rule's own variables, with its entries column by column.
type Variable struct {
	rule.Variable
	Values param.List
}

// Variables returns the variables of a filter in the first run, as the last sample left them. It returns nil
// if the filter does not run as a rule, or if that run has diverged.
func (s *Simulation) Variables(index int) []Variable {
	m := s.blocks[0].members[index]
	machine, ok := m.Filter.(*filter.RuleFilter)
	if !ok || m.stoppedAt(0) != math.MaxInt {
		return nil
	}
	var variables []Variable
	for _, v := range s.plan.Descriptions[index].Program.Variables() {
		variables = append(variables, Variable{Variable: v, Values: machine.Value(v.Name, 0)})
	}
	return variables
}

// VariableTrace is a scalar variable against n, as the update of each sample leaves it. A complex
// one is traced by its magnitude. A run's values are NaN from where it diverges, and so is their mean.
type VariableTrace struct {
	// Mean is over all the runs, and First is the first run alone.
	Mean, First []float64
}

// TraceVariable runs one filter again, on the same signals, to trace one of its scalar variables.
// It takes two values of memory for each sample, and calls pause as Job.Work does.
func (p *Plan) TraceVariable(index int, name string, pause func() error) (VariableTrace, error) {
	program := p.Descriptions[index].Program
	isWanted := func(v rule.Variable) bool { return v.Name == name && v.Rows == 1 && v.Cols == 1 }
	if program == nil || !slices.ContainsFunc(program.Variables(), isWanted) {
		return VariableTrace{}, param.Errorf("", "%s has no variable called %s that is one number", p.Names[index], param.Quote(name))
	}
	trace := VariableTrace{Mean: make([]float64, p.Samples), First: make([]float64, p.Samples)}
	arena := new(lanes.Arena)
	for i := range p.blocks() {
		arena.Reset()
		if err := trace.addBlock(newBlock(p, i, arena), index, name, pause); err != nil {
			return VariableTrace{}, err
		}
	}
	return trace, nil
}

func (t VariableTrace) addBlock(b *block, index int, name string, pause func() error) error {
	b.members = slices.DeleteFunc(b.members, func(m *member) bool { return m.index != index })
	m := b.members[0]
	machine := m.Filter.(*filter.RuleFilter)
	values := make([]float64, m.runs)
	slice := b.sliceLength()
	for n := range b.plan.Samples {
		if n%slice == 0 {
			if err := pause(); err != nil {
				return err
			}
		}
		b.advance(n+1, noObserver{})
		machine.Scalar(values, name)
		for lane := range values {
			if m.stoppedAt(lane) <= n {
				values[lane] = math.NaN()
			}
			t.Mean[n] += values[lane] / float64(b.plan.Runs)
		}
		if b.first == 0 {
			t.First[n] = values[0]
		}
	}
	return nil
}
