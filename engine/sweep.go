package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"adaptlab/engine/param"
	"adaptlab/engine/rule"
	"adaptlab/engine/scenario"
)

// MaxCases is the most combinations of values that a sweep of two parameters may have.
const MaxCases = 1024

// Sweep lists values for one parameter, and perhaps for a second.
type Sweep struct {
	Parameter string          `json:"parameter" label:"Parameter" is:"required" help:"A dotted path, such as scenario.width."`
	Values    SweepValues     `json:"values" label:"Values" length:"256" is:"required" help:"The values to try, each of which may be an object or a list; or a range, such as 1:25 or logspace(-3, -1, 9)."`
	Second    *SweptParameter `json:"second" label:"Second sweep" help:"Repeats the whole sweep for each value of another parameter."`
}

// SweptParameter is one parameter of a sweep, with its values.
type SweptParameter struct {
	Parameter string      `json:"parameter" label:"Parameter" is:"required" help:"A dotted path, such as taps."`
	Values    SweepValues `json:"values" label:"Values" length:"256" is:"required" help:"The values to try, as for the first parameter."`
}

// SweepValues are the values that a sweep gives to one parameter.
type SweepValues []any

var _ param.TextList = SweepValues{}

// Entries implements param.TextList. It reads a row or a column in the notation of rules.
func (SweepValues) Entries(text string) ([]any, error) {
	m, err := rule.EvaluateEntries(text, nil)
	if err != nil {
		reason := err.Error()
		if fault, ok := errors.AsType[*rule.Fault](err); ok {
			reason = strings.TrimSuffix(fault.Message, ".")
		}
		return nil, param.Predicatef("", "cannot be read as a range such as 1:25. %s", reason)
	}
	if m.Rows > 1 && m.Cols > 1 || m.Entries.Complex() {
		return nil, param.Predicatef("", "must be one row or one column of real numbers")
	}
	if m.Entries.Len() == 0 {
		return nil, param.Predicatef("", "cannot be an empty range; one that goes down is written as 25:-1:1")
	}
	entries := make([]any, m.Entries.Len())
	for i, value := range m.Entries.Re {
		if !param.Finite(value) {
			return nil, param.Predicatef("", "must be finite numbers")
		}
		// Without its last digits, 0.1:0.1:0.5 has 0.3 and logspace(0, 2, 3) has whole numbers.
		entries[i] = param.Round(value, 14)
	}
	return entries, nil
}

// Parameters returns the one or two parameters that the sweep varies.
func (s *Sweep) Parameters() []SweptParameter {
	first := SweptParameter{Parameter: s.Parameter, Values: s.Values}
	if s.Second == nil {
		return []SweptParameter{first}
	}
	return []SweptParameter{first, *s.Second}
}

// Cases returns the number of combinations of values.
func (s *Sweep) Cases() int {
	if s.Second == nil {
		return len(s.Values)
	}
	return len(s.Values) * len(s.Second.Values)
}

// withValuesChanged returns a copy of the sweep, in which a function has changed each value of one parameter.
func (s *Sweep) withValuesChanged(path string, change func(any) any) *Sweep {
	parameters := s.Parameters()
	for i, swept := range parameters {
		if swept.Parameter != path {
			continue
		}
		parameters[i].Values = nil
		for _, value := range swept.Values {
			parameters[i].Values = append(parameters[i].Values, change(value))
		}
	}
	changed := &Sweep{Parameter: s.Parameter, Values: parameters[0].Values}
	if s.Second != nil {
		changed.Second = &parameters[1]
	}
	return changed
}

// Assignment is the value that one case of a sweep gives to one parameter.
type Assignment struct {
	Parameter string
	Value     any
	// owner is the path of the object that lists the value, and index is its place in that list.
	owner string
	index int
}

// Case returns what case k sets. The first parameter goes through all its values for each value of the second.
func (s *Sweep) Case(k int) []Assignment {
	column, row := k%len(s.Values), k/len(s.Values)
	first := Assignment{Parameter: s.Parameter, Value: s.Values[column], owner: "sweep", index: column}
	if s.Second == nil {
		return []Assignment{first}
	}
	second := Assignment{Parameter: s.Second.Parameter, Value: s.Second.Values[row], owner: "sweep.second", index: row}
	return []Assignment{first, second}
}

// blame returns the error of this value, given the experiment that has it.
func (a Assignment) blame(changed Experiment, err error) error {
	if fault, ok := errors.AsType[*param.Error](err); ok && fault.BadPath {
		return param.Blame(a.owner+".parameter", err)
	}
	return param.Blame(fmt.Sprint(a.owner, ".values.", a.index), changed.label(err))
}

// blameCase returns the error of case k. It goes to the second parameter if the fault is within that one,
// or if its value alone has the same fault.
func (e Experiment) blameCase(k int, changed Experiment, host Host, err error) error {
	assignments := e.Sweep.Case(k)
	first, last := assignments[0], assignments[len(assignments)-1]
	fault, ok := errors.AsType[*param.Error](err)
	if ok && len(assignments) == 2 && (isWithin(fault.Path, last.Parameter) || e.failsAt(fault.Path, last, host)) {
		return last.blame(changed, err)
	}
	return first.blame(changed, err)
}

// failsAt reports whether one value of the sweep is enough to put the field at a path at fault.
func (e Experiment) failsAt(path string, alone Assignment, host Host) bool {
	changed, err := e.withAssignments(alone)
	if err == nil {
		_, _, err = outlineWithSweep(changed, host)
	}
	fault, ok := errors.AsType[*param.Error](err)
	return ok && fault.Path == path
}

// isWithin reports whether a dotted path is the same as another, or leads into it.
func isWithin(path, outer string) bool { return strings.HasPrefix(path+".", outer+".") }

// modelID is the same for the cases of a sweep that have the same model, which is then solved only once.
type modelID struct {
	setting scenario.Setting
	// values numbers the value of each parameter from 1. It is 0 for a parameter that is no part of the scenario.
	values [2]int
}

func (s *Sweep) modelOf(k int, setting scenario.Setting) modelID {
	id := modelID{setting: setting}
	for i, assignment := range s.Case(k) {
		if isWithin(assignment.Parameter, "scenario") {
			id.values[i] = 1 + assignment.index
		}
	}
	return id
}

// check tests what the declarations of the fields cannot.
func (s *Sweep) check() error {
	for _, assignment := range s.Case(0) {
		field, _, _ := strings.Cut(assignment.Parameter, ".")
		if field == "sweep" || field == "recordings" {
			return &param.Error{
				Path:      assignment.owner + ".parameter",
				Reason:    param.Quote(field) + " cannot be swept; choose a field such as filters.0.mu or scenario.x.recording",
				Predicate: "cannot be the " + field,
			}
		}
	}
	switch {
	case s.Second != nil && s.Second.Parameter == s.Parameter:
		return param.Predicatef("sweep.second.parameter", "must differ from the first")
	case s.Cases() > MaxCases:
		const format = "would make %d × %d cases, and a sweep can have at most %d"
		return param.Predicatef("sweep.second.values", format, len(s.Values), len(s.Second.Values), MaxCases)
	}
	return nil
}

// withAssignments returns the experiment with some values of its sweep, and without the sweep.
func (e Experiment) withAssignments(assignments ...Assignment) (Experiment, error) {
	sets := func(path string) bool {
		return slices.ContainsFunc(assignments, func(a Assignment) bool { return a.Parameter == path })
	}
	// A whole filter, or its algorithm, must be in place before one of its fields is set.
	if len(assignments) == 2 && goesFirst(assignments[1].Parameter, assignments[0].Parameter) {
		assignments[0], assignments[1] = assignments[1], assignments[0]
	}
	e.Sweep = nil
	for _, assignment := range assignments {
		var err error
		e, err = e.With(assignment.Parameter, assignment.Value)
		if err != nil {
			return e, assignment.blame(e, err)
		}
	}
	// The start follows the taps, as it does on the page's slider.
	if taps := valueOr(e.Taps, 0); sets("taps") && !sets("start") && taps > 0 && taps <= maxSize {
		e.Start = resized(e.Start, taps)
	}
	return e, nil
}

// resized cuts a list short, or pads it with zeros.
func resized(list param.List, length int) param.List {
	resize := func(values []float64) []float64 {
		if values == nil {
			return nil
		}
		fitted := make([]float64, length)
		copy(fitted, values)
		return fitted
	}
	list.Re, list.Im = resize(list.Re), resize(list.Im)
	return list
}

// goesFirst reports whether setting one path replaces an object that another path leads into.
func goesFirst(path, other string) bool {
	return isWithin(other, strings.TrimSuffix(strings.TrimSuffix(path, ".algorithm"), ".kind"))
}

// outlineSweep returns the outline of each case. The experiment has passed param.Check.
func (p *Plan) outlineSweep(e Experiment, host Host, meter *meter) ([]*Plan, error) {
	if err := e.Sweep.check(); err != nil {
		return nil, err
	}
	plans := make([]*Plan, e.Sweep.Cases())
	charged := map[modelID]bool{{setting: p.Setting}: true}
	for k := range plans {
		changed, err := e.withAssignments(e.Sweep.Case(k)...)
		if err != nil {
			return nil, err
		}
		sharesModel := func(swept *Plan) bool { return charged[e.Sweep.modelOf(k, swept.Setting)] }
		plans[k], err = outline(changed, host, meter, sharesModel)
		if err != nil {
			return nil, e.blameCase(k, changed, host, err)
		}
		charged[e.Sweep.modelOf(k, plans[k].Setting)] = true
	}
	return plans, nil
}
