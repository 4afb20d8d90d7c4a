package filter

import (
	"errors"
	"reflect"

	"adaptlab/engine/param"
	"adaptlab/engine/rule"
)

// This file runs the algorithms that are stated as rules.

// Describe returns an algorithm's description for a setting, whose parameters it ignores. For one
// that runs as a rule, it compiles the rule.
func Describe(a Algorithm, setting rule.Setting) (Description, error) {
	d := a.Describe(setting.Taps)
	isUntrained := setting.Training != nil && *setting.Training == 0
	// Only a rule's output can be sent along a secondary path.
	needsRule := setting.Paths.Secondary > 0 && !d.Deterministic
	if _, isTuned := a.(Tuned); isTuned && !needsRule {
		d.Blind = isUntrained && !d.Deterministic
		return d, nil
	}
	program, err := Compile(a.(Stated), setting)
	if err != nil {
		return d, err
	}
	d.Program = program
	d.OwnOutput = program.Rule().HasOutput()
	ignoresSymbols := isUntrained || !program.Rule().ReadsDesired() && !program.UsesStatistics()
	d.Blind = setting.Symbols.Levels > 0 && ignoresSymbols && !d.OwnOutput
	return d, nil
}

// Compile compiles an algorithm's rule with its own parameters. An error is a *param.Error that
// wraps a *rule.Fault.
func Compile(a Stated, setting rule.Setting) (*rule.Program, error) {
	return compileText(a, a.RuleText(), setting)
}

// CompileGuarded returns the program of a Guarded algorithm for a whole run, given the algorithm as it
// is set in each stage, and the program of its RuleText.
func CompileGuarded(stages []Algorithm, plain *rule.Program) (*rule.Program, error) {
	a := stages[0].(Guarded)
	text := a.GuardedRule(stages)
	if text == a.RuleText() && len(stages) == 1 {
		return plain, nil
	}
	return compileText(a, text, plain.Setting())
}

func compileText(a Stated, text rule.Text, setting rule.Setting) (*rule.Program, error) {
	parsed, err := rule.Parse(text)
	if err != nil {
		return nil, ruleError(a, err)
	}
	setting.Parameters = ParametersOf(a)
	program, err := parsed.Compile(setting)
	return program, ruleError(a, err)
}

func ruleError(a Stated, err error) error {
	fault, ok := errors.AsType[*rule.Fault](err)
	if !ok {
		return err
	}
	if _, isTyped := a.(*TypedRule); isTyped {
		return &param.Error{Path: fault.Field, Reason: fault.Error(), Detail: fault}
	}
	// The user did not write this rule, so a place in its text would mean nothing.
	return &param.Error{Reason: "cannot run with these settings. " + fault.Message, Detail: fault}
}

// ParametersOf returns the parameters of an algorithm's rule. Those of a catalogue algorithm are its
// fields that hold numbers, by their names in JSON. One whose default is still to be filled in is 1.
func ParametersOf(a Stated) param.Named {
	if typed, ok := a.(*TypedRule); ok {
		return typed.Parameters
	}
	parameters := param.Named{}
	for _, field := range param.Fields(reflect.TypeOf(a).Elem()) {
		if list, ok := param.Numbers(a, field.Name); ok {
			parameters[field.Name] = list
		} else if field.Auto != "" {
			parameters[field.Name] = param.Real(1)
		}
	}
	return parameters
}

// CheckChange returns an error if a filter that was described as d cannot become a in the middle of a run.
func CheckChange(d Description, a Algorithm) error {
	if d.Program == nil {
		return nil
	}
	err := d.Program.CheckChange(ParametersOf(a.(Stated)))
	if _, isTyped := a.(*TypedRule); isTyped {
		return param.Within("parameters", err)
	}
	return err
}

// New returns the state of an algorithm, which was described as d, for one block of runs. Events
// change the algorithm's fields between calls of Adapt.
func New(a Algorithm, d Description, ws *Workspace) Filter {
	if d.Program == nil {
		if ws.problem().HasDecisions() && !d.Deterministic {
			return newDecisionDirected(a.(Tuned), ws)
		}
		return a.(Tuned).NewFilter(ws)
	}
	f := &RuleFilter{algorithm: a.(Stated), ws: ws, stage: ws.Arena.Float(float64(ws.Stage))}
	f.Machine = d.Program.NewMachine(rule.Start{
		Signals:    &ws.Signals,
		Errors:     ws.E,
		Weights:    ws.Initial,
		Parameters: ParametersOf(f.algorithm),
		Problem:    ws.problem(),
	})
	return f
}

// RuleFilter is the Filter of an algorithm that runs as a rule.
type RuleFilter struct {
	*rule.Machine
	algorithm Stated
	ws        *Workspace
	// stage is the one whose parameters the machine has. It is in the arena, so checkpoints include it.
	stage *float64
}

var (
	_ Filter = (*RuleFilter)(nil)
	_ Warner = (*RuleFilter)(nil)
)

// Adapt implements Filter.
func (f *RuleFilter) Adapt(from, to int) {
	f.followEvents()
	f.Run(from, to)
}

func (f *RuleFilter) followEvents() {
	if *f.stage != float64(f.ws.Stage) {
		*f.stage = float64(f.ws.Stage)
		f.Set(ParametersOf(f.algorithm), f.ws.problem())
	}
}

// Warning implements Warner.
func (f *RuleFilter) Warning() string {
	fault := f.Fault()
	if fault == nil {
		return ""
	}
	return "has an index out of range in its " + fault.Field + ", at " + fault.Error()
}
