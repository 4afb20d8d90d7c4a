package rule

import (
	"fmt"
	"slices"

	"adaptlab/engine/param"
)

// Program is a rule that has been checked for one Setting. It does not change, and is safe for concurrent use.
type Program struct {
	// rule is the written one, with any statements that the setting adds.
	rule, written *Rule
	setting       Setting
	parameters    []parameter
	inputs        inputs

	variables     map[string]*value // the storage of each
	variableNames []string          // in the order of their first assignments, without w

	// A machine runs each parameter's reload and the first two lists once. It runs the others when
	// a parameter, R or p has changed, for each chunk of the signals, and for each sample.
	inheritSteps, setupSteps              []*step
	settingSteps, chunkSteps, sampleSteps []*step
	// If weightUpdate is set, it is the last step of a sample to touch w, and can be put off until
	// weightProduct, which is the first.
	weightUpdate, weightProduct *step
	// realForm is the same rule compiled for real data, if a machine can run that in its place.
	realForm  *Program
	slots     []*slot
	rehearsal rehearsal
	cost      Cost
	// compileWork is what its passes took, in the units of Work.
	compileWork float64

	// These are for the printers.
	types        map[*node]nodeType
	givenValues  map[string]value
	reached      map[*statement]bool
	loopCounters map[string]bool
	inheritors   []string // the variables that start at a given value
}

// inputs are the buffers that the lab fills, and the one in which the error is reported.
type inputs struct {
	x, d, e, energy, n            *buffer
	correlation, crossCorrelation value            // R and p
	paths                         map[string]value // the secondary path and its estimate, by name
}

type parameter struct {
	name  string
	value value
	// fixed marks one that sets a size, a range or an index, and so cannot change during a run.
	fixed bool
	// reload copies it to the variable of the same name, if the rule assigns to that.
	reload []*step
}

// partOf returns the real parts (0) or the imaginary parts (1) of a list.
func partOf(list param.List, part int) []float64 {
	switch {
	case part == 0:
		return list.Re
	case list.Complex():
		return list.Im
	}
	return make([]float64, list.Len())
}

// lists returns every list of steps.
func (p *Program) lists() []*[]*step {
	var lists []*[]*step
	for i := range p.parameters {
		lists = append(lists, &p.parameters[i].reload)
	}
	return append(lists, &p.inheritSteps, &p.setupSteps, &p.settingSteps, &p.chunkSteps, &p.sampleSteps)
}

func (p *Program) walkAllSteps(visit func(*step)) {
	for _, list := range p.lists() {
		walkSteps(*list, visit)
	}
}

// Rule returns the rule that was compiled.
func (p *Program) Rule() *Rule { return p.written }

// Setting returns what it was compiled for. The caller must not modify its parameters.
func (p *Program) Setting() Setting { return p.setting }

// Variable describes a name that a rule assigns to.
type Variable struct {
	Name       string
	Rows, Cols int
	Complex    bool
	// Changes says that the output or the update assigns to it, and not only the setup.
	Changes bool
}

// Variables lists the rule's own variables, in the order of their first assignments. It leaves out w.
func (p *Program) Variables() []Variable {
	changes := assignedIn(slices.Concat(p.written.output, p.written.update))
	isOwn := assignedIn(p.written.statements())
	var variables []Variable
	for _, name := range p.variableNames {
		if !isOwn[name] && (isPerSample(name) || name == speakerName) {
			continue
		}
		v := p.variables[name]
		variables = append(variables, Variable{Name: name, Rows: v.rows, Cols: v.cols, Complex: v.isComplex(), Changes: changes[name]})
	}
	return variables
}

// UsesStatistics reports whether the rule reads the scenario's R or p.
func (p *Program) UsesStatistics() bool {
	return p.setting.Taps > 0 && (p.inputs.correlation.re.slot != nil || p.inputs.crossCorrelation.re.slot != nil)
}

// ReadsP reports whether the rule reads the scenario's p.
func (p *Program) ReadsP() bool { return p.inputs.crossCorrelation.re.slot != nil }

// IsFixed reports whether a parameter sets a size, a range or an index. An event cannot change one that does.
func (p *Program) IsFixed(name string) bool {
	return slices.ContainsFunc(p.parameters, func(q parameter) bool { return q.name == name && q.fixed })
}

// CheckChange returns an error unless a machine can switch to these parameters in the middle of a run.
// It is a *param.Error, whose path is the parameter's name.
func (p *Program) CheckChange(parameters map[string]param.List) error {
	for name := range parameters {
		if _, ok := p.setting.Parameters[name]; !ok {
			return param.Predicatef(name, "is not one of the rule's parameters")
		}
	}
	for _, q := range p.parameters {
		before, after := p.setting.Parameters[q.name], parameters[q.name]
		switch {
		case after.Len() != before.Len():
			return param.Predicatef(q.name, "must keep its %s throughout a run", countOf(before.Len(), "number"))
		case after.Complex() && !before.Complex():
			return param.Predicatef(q.name, "cannot become complex during a run")
		case q.fixed && !slices.Equal(after.Values(), before.Values()):
			return param.Predicatef(q.name, "sets a size, a range or an index, so it cannot change during a run")
		}
	}
	return nil
}

func countOf(n int, noun string) string {
	if n == 1 {
		return "one " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
