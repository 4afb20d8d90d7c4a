package plots

import (
	"cmp"
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

// sweptSymbols holds the symbols of the parameters that are most often swept.
var sweptSymbols = map[string]string{"mu": "μ", "width": "W", "spread": "χ", "ar2Spread": "χ", "taps": "M", "snr": "SNR"}

// sweepCases returns the data of each case of the sweep that has been run so far.
func (p plotData) sweepCases() (cases []plotData) {
	for _, result := range p.result.Sweep {
		cases = append(cases, newPlotData(NewSubject(result.Plan, p.options), result, nil))
	}
	return cases
}

// canDrawEveryCase reports whether a chart, and the budget, have room for a curve of each case.
func canDrawEveryCase(s *Subject) bool {
	const mostCurves = 64
	return hasSweep(s) && len(s.Plan.Sweep) <= mostCurves && s.Plan.CanKeepSweepCurves()
}

// needsSweepCurves reports whether the named plots show more of the cases than their summaries.
// Beside a result against a setting, the learning curve is that of the loaded case unless each can have a colour.
func (s *Subject) needsSweepCurves(names []string) bool {
	switch {
	case !canDrawEveryCase(s):
		return false
	case slices.Contains(names, "against") && !slices.Contains(names, "surfaces"):
		return slices.Contains(names, "learning") && len(s.Plan.Sweep) <= colours
	}
	return true
}

func (p plotData) hasSweepCurves() bool {
	return len(p.result.Sweep) > 0 && p.result.Sweep[0].Filters[0].MSE != nil
}

func (s *Subject) sweep() *engine.Sweep { return s.Plan.Experiment.Sweep }

// sweptName returns the symbol or the short name of a swept parameter, or its whole name if that would be unclear.
func (s *Subject) sweptName(path string) string {
	name, sweep := lastStep(path), s.sweep()
	isIndex := strings.Trim(name, "0123456789") == ""
	isShared := sweep.Second != nil && lastStep(sweep.Parameter) == lastStep(sweep.Second.Parameter)
	isSeveralWords := name != strings.ToLower(name) && sweptSymbols[name] == ""
	if isIndex || isShared || isSeveralWords || name == "power" {
		name, _ = s.Plan.Experiment.NameOf(path)
	}
	return cmp.Or(sweptSymbols[name], name)
}

func lastStep(path string) string { return path[strings.LastIndex(path, ".")+1:] }

// settingLabel writes one parameter and its value, as in "W = 3.1".
func (s *Subject) settingLabel(path string, value any) string {
	if value == nil {
		return s.sweptName(path) + " at its default"
	}
	return s.sweptName(path) + " = " + s.Plan.ValueText(path, value)
}

// CaseLabel names the case of the sweep with the given index, as in "W = 3.1" or "delay = 3, M = 5".
func (s *Subject) CaseLabel(k int) string {
	var labels []string
	for _, assignment := range s.sweep().Case(k) {
		labels = append(labels, s.settingLabel(assignment.Parameter, assignment.Value))
	}
	return strings.Join(labels, ", ")
}

// OwnCaseLabel names the experiment as it is set, in the terms of its sweep. It is "" if there is no sweep.
func (s *Subject) OwnCaseLabel() string {
	if s.sweep() == nil {
		return ""
	}
	var labels []string
	for _, swept := range s.sweep().Parameters() {
		labels = append(labels, s.settingLabel(swept.Parameter, s.ownValue(swept.Parameter)))
	}
	return strings.Join(labels, ", ")
}

// ownValue returns a swept parameter as the experiment sets it, or nil if it is left to its default.
func (s *Subject) ownValue(path string) any {
	// A bare number in the place of a source is its power.
	if source, isPower := strings.CutSuffix(path, ".power"); isPower {
		if power, isBare := param.At(s.Plan.Experiment, source).(float64); isBare {
			return power
		}
	}
	return param.At(s.Plan.Experiment, path)
}
