package export

import (
	"fmt"
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/theory"
)

// signalCode is the part of a script that makes regressors and desired.
type signalCode struct {
	// Lead is the number of samples that are made before n = 0.
	Lead int
	// Constants are the lines before the runs, and Signals those at the start of each.
	Constants, Signals []string
	// Uses has the functions that the template must define.
	Uses map[string]bool
	// names are the variables that the lines have set.
	names []string
}

// signalWriter writes a signalCode from the constructions of a plan's models.
type signalWriter struct {
	language
	signalCode
	plan   *engine.Plan
	stages []signalStage
	// variables gives the variable that holds each constant, by its text.
	variables map[string]string
}

// signalStage is how the signals are made from one instant on.
type signalStage struct {
	scenario.Construction
	from    int
	problem *theory.Problem
}

func (l language) newSignalCode(p *engine.Plan) (signalCode, error) {
	w := &signalWriter{language: l, plan: p, variables: map[string]string{}}
	w.Lead = leadOf(p)
	w.Uses = map[string]bool{}
	for _, stage := range scenarioStages(p) {
		c := stage.Model.Construction()
		w.stages = append(w.stages, signalStage{Construction: c, from: stage.From, problem: stage.Model.Problem})
		for _, term := range c.Desired {
			if err := w.tabulatePlant(term); err != nil {
				return signalCode{}, err
			}
		}
	}
	for i := range w.stages[0].Sources {
		w.writeSource(i)
	}
	switch first := w.stages[0]; {
	case first.Snapshots != nil:
		w.writeSnapshots()
	case first.Vectors != "":
		w.writeVectors()
	default:
		w.writeDelayLines()
	}
	if w.Lead > 0 {
		w.add("%s", w.signals.dropLead)
	}
	w.writeDrift()
	return w.signalCode, nil
}

// add appends lines to those of each run.
func (w *signalWriter) add(format string, args ...any) {
	w.Signals = append(w.Signals, strings.Split(fmt.Sprintf(format, args...), "\n")...)
}

// arithmetic fills in a format that is in MATLAB's notation, once that is turned into the language's.
func (w *signalWriter) arithmetic(format string, args ...any) string {
	return fmt.Sprintf(w.signals.arithmetic.Replace(format), args...)
}

// set gives a signal its value in the first stage, and another from the start of each stage in which that differs.
func (w *signalWriter) set(name string, valueIn func(signalStage) string) {
	w.setInStages(name, w.stages, valueIn)
}

func (w *signalWriter) setInStages(name string, stages []signalStage, valueIn func(signalStage) string) {
	w.names = append(w.names, name)
	value := valueIn(stages[0])
	w.add("%s", w.assignment(name, value))
	for _, stage := range stages[1:] {
		before := value
		value = valueIn(stage)
		if value != before {
			w.add(w.signals.splice, name, stage.from, value)
		}
	}
}

// constant returns the variable that holds what a text stands for. If it is new, define gives the lines that set it.
func (w *signalWriter) constant(name, text string, define func(variable string) string) string {
	if variable, ok := w.variables[text]; ok {
		return variable
	}
	variable := name
	for n := 2; slices.Contains(w.names, variable); n++ {
		variable = fmt.Sprint(name, "_", n)
	}
	w.variables[text] = variable
	w.names = append(w.names, variable)
	w.Constants = append(w.Constants, define(variable))
	return variable
}

// named returns a variable that is set to the text of an array.
func (w *signalWriter) named(name, text string) string {
	return w.constant(name, text, func(variable string) string { return w.assignment(variable, text) })
}

func (w *signalWriter) list(values []complex128) param.List {
	return param.Separate(param.Interleave(values, w.plan.Components), w.plan.Components)
}

func (w *signalWriter) coefficients(name string, values []complex128) string {
	return w.named(name, w.vector(w.list(values)))
}

// sum returns the terms added up, without those whose source is always silent. Name is that of their taps.
func (w *signalWriter) sum(name string, terms []scenario.Term) []string {
	var parts []string
	for _, term := range terms {
		if slices.Contains(w.names, sourceVariable(term.Source)) {
			parts = append(parts, w.term(name, term))
		}
	}
	return parts
}

func (w *signalWriter) total(parts []string) string {
	if len(parts) == 0 {
		return w.signals.zeros
	}
	return strings.Join(parts, " + ")
}

func (w *signalWriter) term(name string, term scenario.Term) string {
	value := sourceVariable(term.Source)
	if term.Delay > 0 {
		value = fmt.Sprintf(w.signals.delayed, term.Delay, value)
	}
	if term.Formula != "" {
		w.Uses["varying_fir"] = true
		return fmt.Sprintf("varying_fir(%s, %s)", w.variables[plantKey(term)], value)
	}
	return w.throughPoles("feedback", term.Feedback, w.throughTaps(name, term.Taps, value))
}

func (w *signalWriter) throughTaps(name string, taps []complex128, value string) string {
	if len(taps) == 0 || slices.Equal(taps, []complex128{1}) {
		return value
	}
	w.Uses["fir"] = true
	return fmt.Sprintf(w.signals.fir, w.coefficients(name, taps), value)
}

func (w *signalWriter) throughPoles(name string, feedback []complex128, value string) string {
	if len(feedback) == 0 {
		return value
	}
	w.Uses["all_pole"] = true
	return fmt.Sprintf(w.signals.allPole, w.coefficients(name, feedback), value)
}

func (w *signalWriter) writeDelayLines() {
	w.Uses["delay_line"] = true
	var lines []string
	count := len(w.stages[0].Lines)
	for i := range count {
		name, taps, format := "inputs", "M", w.signals.oneLine
		if count > 1 {
			name, taps, format = fmt.Sprint("inputs", i+1), fmt.Sprint(w.plan.Taps/count), w.signals.severalLines
		}
		w.set(name, func(s signalStage) string { return w.total(w.sum("path_to_x", s.Lines[i])) })
		lines = append(lines, fmt.Sprintf(w.signals.delayLine, name, taps))
		if len(lines) == count {
			w.add(format, strings.Join(lines, w.signals.betweenLines))
		}
	}
	w.set("desired", func(s signalStage) string { return w.total(w.sum("path_to_d", s.Desired)) })
}

func (w *signalWriter) writeVectors() {
	w.Uses["square_root"] = true
	w.set("inputs", func(s signalStage) string {
		r := w.named("R_inputs", w.matrix(w.plan.Taps, s.problem.R.List))
		root := w.constant("root", r, func(variable string) string { return fmt.Sprintf(w.signals.squareRoot, variable, r) })
		return fmt.Sprintf(w.signals.product, w.noise(s.Vectors, 1, "M", false), root)
	})
	w.add(w.signals.vectors, "inputs")
	w.set("desired", func(s signalStage) string {
		optimum := w.named("optimum", w.vector(param.Separate(s.problem.Optimum, w.plan.Components)))
		output := fmt.Sprintf(w.signals.product, "inputs", w.arithmetic("conj(%s)", optimum))
		return w.total(append([]string{output}, w.sum("", s.Desired)...))
	})
}

func (w *signalWriter) writeSnapshots() {
	w.set("snapshots", func(s signalStage) string {
		var parts []string
		for _, draws := range s.Snapshots {
			row := func(k int) param.List { return w.list(draws.Gains[k]) }
			gains := w.named("gains_of_"+draws.Name, w.matrix(len(draws.Gains), row))
			parts = append(parts, fmt.Sprintf(w.signals.product, w.noise(draws.Law, 1, fmt.Sprint(len(draws.Gains)), false), gains))
		}
		return w.total(parts)
	})
	w.add("%s", w.assignment("inputs", fmt.Sprintf(w.signals.snapshotInputs, "snapshots")))
	w.add(w.signals.vectors, "inputs")
	w.add("%s", w.assignment("desired", fmt.Sprintf(w.signals.snapshotDesired, "snapshots")))
}

// writeDrift adds Δ(n)ᴴx(n) to d, where Δ(0) = 0 and Δ(n) = pole·Δ(n−1) + a step.
func (w *signalWriter) writeDrift() {
	if !slices.ContainsFunc(w.stages, func(s signalStage) bool { return s.problem.Drift > 0 }) {
		return
	}
	w.set("steps", func(s signalStage) string { return w.noise("gaussian", s.problem.Drift, "M", false) })
	w.add(w.signals.driftLoop, w.scaled(w.stages[0].problem.DriftPole(), "drift"))
}

func (w *signalWriter) scaled(gain float64, value string) string {
	if gain == 1 {
		return value
	}
	return w.arithmetic("%v*%s", gain, value)
}
