package checker

import (
	"fmt"
	"strings"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

const typedLMS = `"algorithm": "rule", "parameters": {"mu": 0.05}, "update": "w = w + mu*conj(e)*x"`

// errorsOf returns a file of the errors of one filter. The engine's tests hold those to Octave.
func errorsOf(t *testing.T, k task) string {
	t.Helper()
	result := must(engine.NewJob(k.plan(), engine.Everything()).Run(t.Context(), 1))
	return everyDigit.column(result.Filters[0].FirstRun.E.Values())
}

func TestEveryRulesOwnErrorsAreRight(t *testing.T) {
	for _, variant := range filter.Catalogue.Variants {
		if _, isTuned := variant.Zero.(filter.Tuned); isTuned || variant.Name == "rule" {
			continue
		}
		k := task{filter: `"algorithm": "` + variant.Name + `"`, taps: 3, seed: 1}
		k.equalises = variant.Group == "Equalisers"
		if report := must(check(k.plan(), errorsOf(t, k))); !report.Right {
			t.Errorf("%s: %s", variant.Name, report.Text)
		}
	}
}

func TestOnlySlipsThatCanBeKnownAreNamedInARule(t *testing.T) {
	const ownOutput = `"algorithm": "rule", "setup": "c = 0", "output": "y = w'*x + c", "update": "w = w + 0.05*e*x; c = c + 0.1*e"`
	cases := []struct {
		lab, student string
		taps         int
		slip, words  string
	}{
		{typedLMS, plainLMS, 3, "", "agree"},
		{typedLMS, `"algorithm": "lms", "mu": 0.1`, 3, "2μ", "this rule with 2μ in place of μ"},
		{typedLMS, plainLMS, 5, "wrong number of taps", "it has 5"},
		{typedLMS, strings.Replace(typedLMS, "w + mu", "w - mu/9", 1), 3, "", "None of the classic slips"},
		{ownOutput, ownOutput, 3, "", "agree"},
		{ownOutput, ownOutput, 4, "wrong number of taps", "it has 4"},
		{ownOutput, plainLMS, 3, "", "None of the classic slips"},
		{`"algorithm": "sign-data", "mu": 0.02`, `"algorithm": "sign-data", "mu": 0.02`, 9, "wrong number of taps", "it has 9"},
		{`"algorithm": "kwong", "mu": 0.01`, `"algorithm": "kwong", "mu": 0.02`, 3, "", "None of the classic slips"},
	}
	for _, c := range cases {
		lab := task{filter: c.lab, taps: 3, seed: 1}.plan()
		// The student's delay line starts empty, whatever its length.
		in := lab.Inputs(samples)
		recorded := planOf(fmt.Sprintf(`{"scenario": {"kind": "recorded", "x": %s, "d": %s}, "taps": %d, "filters": [{%s}]}`,
			param.Encode(in.X), param.Encode(in.D), c.taps, c.student))
		errors := must(engine.NewJob(recorded, engine.Everything()).Run(t.Context(), 1)).Filters[0].FirstRun.E
		report := must(check(lab, everyDigit.column(errors.Values())))
		if report.Slip != c.slip || !strings.Contains(report.Text, c.words) {
			t.Errorf("%s against %s: %q, %s", c.student, c.lab, report.Slip, report.Text)
		}
	}
}

func TestErrorsBehindASecondaryPathAreRight(t *testing.T) {
	for _, algorithm := range []string{"fxlms", "lms"} {
		plan := planOf(`{"scenario": {"kind": "anc"}, "samples": 100, "runs": 1, "filters": [{"algorithm": "` + algorithm + `"}]}`)
		errors := must(engine.NewJob(plan, engine.Everything()).Run(t.Context(), 1)).Filters[0].FirstRun.E
		if report := must(check(plan, everyDigit.column(errors.Values()))); !report.Right {
			t.Errorf("%s: %s", algorithm, report.Text)
		}
	}
}
