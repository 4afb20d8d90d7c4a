package export

import (
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

// This file writes what a script does for weights that events clear or freeze, and for a plant in n.

// clearingLines start a filter afresh from zero, as the lab does.
func (l language) clearingLines(f *scriptFilter, settings []string) []string {
	return slices.Concat(settings, []string{l.zeroWeights}, f.Setup)
}

// addFreezing makes the update obey the variable frozen. A rule that keeps signals may move a delay
// line in its update, so that still runs, and the weights are put back afterwards. Steepest descent has no signals.
func (l language) addFreezing(f *scriptFilter, keepsSignalState bool) {
	if !keepsSignalState || f.Deterministic {
		f.Update = l.conditional(l.notFrozen, f.Update)
		return
	}
	hold, restore := l.holding(f.Learned)
	f.Output = slices.Concat([]string{hold}, f.Output)
	f.Update = slices.Concat(f.Update, l.conditional("frozen", []string{restore}))
}

func indented(lines []string) []string {
	result := make([]string, len(lines))
	for i, line := range lines {
		result[i] = "    " + line
	}
	return result
}

func pythonConditional(condition string, body []string) []string {
	return slices.Concat([]string{"if " + condition + ":"}, indented(body))
}

func matlabConditional(condition string, body []string) []string {
	return slices.Concat([]string{"if " + condition}, indented(body), []string{"end"})
}

// pythonHolding multiplies by 1 to copy an array or a number alike.
func pythonHolding(names []string) (hold, restore string) {
	return "held = [1 * " + strings.Join(names, ", 1 * ") + "]", "[" + strings.Join(names, ", ") + "] = held"
}

func matlabHolding(names []string) (hold, restore string) {
	list := strings.Join(names, ", ")
	return "held = {" + list + "};", "[" + list + "] = held{:};"
}

// followsPlant reports whether a filter works on a p that changes at every sample.
func followsPlant(p *engine.Plan, index int) bool {
	moves := func(stage engine.Stage) bool { return stage.Model.Problem.Motion != nil }
	return p.Descriptions[index].Deterministic && slices.ContainsFunc(p.Stages, moves)
}

// addMovingOptimum gives a filter w₀ at each sample, and the lines that find p and E|d|² from it.
func (l language) addMovingOptimum(f *scriptFilter, p *engine.Plan) {
	optimumAt := func(n int) param.List { return param.Separate(p.OptimumAt(n), p.Components) }
	f.Settings = append(f.Settings, l.assignment("optima", l.matrix(p.Samples, optimumAt)))
	f.BeforeSample = l.statisticsFromOptima
}
