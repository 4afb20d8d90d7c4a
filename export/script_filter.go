package export

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/rule"
)

// scriptFilter is one filter in a script. Its code is printed from its parsed rule.
type scriptFilter struct {
	rule.Script
	Name string
	// Weights and Curve name the variables that keep its results, such as w_lms and e_lms.
	Weights, Curve string
	// Remark says where the script departs from the lab.
	Remark                 string
	Deterministic, Complex bool
	// EstimateFrom is the number of samples from which R and p are estimated, or 0.
	EstimateFrom int
	// TrueR and TrueP name the variables that hold the scenario's R and p.
	TrueR, TrueP string
	// Settings are assignments that hold at the start, and Changes follow from events.
	Settings []string
	Changes  []change
	// BeforeSample is what a deterministic filter does at each sample, before its J is found.
	BeforeSample []string
	// Loop is the code that runs the filter once, made from the fields above.
	Loop string
	// LabWeights are the lab's final weights, which the script compares with its own.
	LabWeights string
}

// NumberType is the type of the weights, for Python.
func (f *scriptFilter) NumberType() string { return numberType(f.Complex) }

func numberType(isComplex bool) string {
	if isComplex {
		return "complex"
	}
	return "float"
}

// change is the assignments that an instant's events make.
type change struct {
	At       int
	Settings []string
}

// templateNames are the variables and functions that the templates use. A rule's own are renamed to avoid them.
var templateNames = strings.Fields(`N start inputs past padded regressors desired used lab desired_power R_true p_true
	frozen held optima Jmin reshape fprintf print`)

var notInVariable = regexp.MustCompile(`[^a-z0-9]+`)

// variableSuffixes returns what each filter is called in the names of variables. No two are the same.
func variableSuffixes(names []string) []string {
	suffixes := make([]string, len(names))
	for i, name := range names {
		suffix := strings.Trim(notInVariable.ReplaceAllString(strings.ToLower(name), "_"), "_")
		for suffix == "" || slices.Contains(suffixes, suffix) {
			suffix += fmt.Sprint(i + 1)
		}
		suffixes[i] = suffix
	}
	return suffixes
}

// reservedNames returns those that no rule's variable may have. All the filters of a script share
// its variables, so one's variable must not hide a function or a result of another.
func reservedNames(suffixes []string) []string {
	reserved := slices.Concat(templateNames, rule.Functions())
	for _, suffix := range suffixes {
		reserved = append(reserved, "w_"+suffix, "e_"+suffix, "J_"+suffix)
	}
	return reserved
}

// newScriptFilter prints a filter for a script that uses the given names, besides templateNames.
func (l language) newScriptFilter(r *engine.Result, index int, taken ...string) (*scriptFilter, error) {
	p, result := r.Plan, r.Filters[index]
	rules := p.AsTypedRules(index)
	program, err := filter.Compile(rules[0], p.RuleSetting())
	if err != nil {
		return nil, err
	}
	suffixes := variableSuffixes(p.Names)
	f := &scriptFilter{
		Script:        l.print(program, slices.Concat(reservedNames(suffixes), taken)...),
		Name:          p.Names[index],
		Weights:       "w_" + suffixes[index],
		Curve:         "e_" + suffixes[index],
		Remark:        result.Remark,
		Deterministic: p.Descriptions[index].Deterministic,
		Complex:       p.Components == 2,
		EstimateFrom:  min(filter.EstimationSamplesOf(p.Stages[0].Filters[index]), samplesNeeded(p)),
		TrueR:         "R",
		TrueP:         "p",
	}
	if f.Deterministic {
		f.Curve = "J_" + suffixes[index]
	}
	if f.EstimateFrom > 0 {
		f.TrueR, f.TrueP = "R_true", "p_true"
	}
	if result.FirstRun.Weights.IsZero() || result.DivergedRuns > 0 {
		f.Remark = "it diverges. The lab stops it; this script goes on, and may overflow."
	}
	isFrozen := func(stage engine.Stage) bool { return stage.Controls[index].Frozen }
	freezes := slices.ContainsFunc(p.Stages, isFrozen)
	l.addSettings(f, p.Stages, index, func(k int) []string {
		settings := f.parameterSettings(rules[k].Parameters)
		paths := program.PathsIn(p.Stages[k].Model.Problem)
		for _, name := range paths.Names() {
			settings = append(settings, f.AssignGiven(name, paths[name]))
		}
		if program.UsesStatistics() {
			settings = append(settings, l.statisticsSettings(f, p.Stages[k])...)
		}
		if followsPlant(p, index) {
			settings = append(settings, l.assignment("Jmin", fmt.Sprint(p.Stages[k].Model.Problem.Jmin)))
		}
		if isFrozen(p.Stages[k]) {
			settings = append(settings, l.assignment("frozen", "1"))
		} else if freezes {
			settings = append(settings, l.assignment("frozen", "0"))
		}
		return settings
	})
	if freezes {
		l.addFreezing(f, program.KeepsSignalState())
	}
	if followsPlant(p, index) {
		l.addMovingOptimum(f, p)
	}
	var loop strings.Builder
	err = l.filterTemplate.Execute(&loop, f)
	f.Loop = strings.TrimSpace(loop.String())
	return f, err
}

// addSettings gives a filter its settings at the start, and those that each later stage changes.
func (l language) addSettings(f *scriptFilter, stages []engine.Stage, index int, settingsIn func(stage int) []string) {
	f.Settings = settingsIn(0)
	before := f.Settings
	for k := range stages {
		now := settingsIn(k)
		changed := slices.DeleteFunc(slices.Clone(now), func(line string) bool { return slices.Contains(before, line) })
		if stages[k].Controls[index].Cleared {
			changed = l.clearingLines(f, now)
		}
		if len(changed) > 0 {
			f.Changes = append(f.Changes, change{At: stages[k].From, Settings: changed})
		}
		before = now
	}
}

func (f *scriptFilter) parameterSettings(parameters param.Named) (lines []string) {
	for _, name := range parameters.Names() {
		lines = append(lines, f.Assign(name, parameters[name]))
	}
	return lines
}

func (l language) statisticsSettings(f *scriptFilter, stage engine.Stage) []string {
	problem := stage.Model.Problem
	lines := []string{
		l.assignment(f.TrueR, l.matrix(problem.Taps, problem.R.List)),
		l.assignment(f.TrueP, l.vector(param.Separate(problem.P, problem.Components))),
	}
	if f.Deterministic {
		lines = append(lines, l.assignment("desired_power", fmt.Sprint(problem.Power)))
	}
	return lines
}
