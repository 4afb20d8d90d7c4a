package filter_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
	"adaptlab/engine/param"
)

// scenarios are a real and a complex one, with enough colour and noise to exercise every term of a rule.
var scenarios = map[string]string{
	"real":    `{"kind": "identify", "input": {"spread": 10}, "plant": [1, -0.7, 0, 0.4], "noise": 0.05}`,
	"complex": `{"kind": "identify", "input": {"ar": [[-0.4, 0.3]]}, "plant": [1, [-0.7, 0.5], 0, [0, 0.4]], "noise": 0.05}`,
}

// links take their place for the algorithms that only equalise.
var links = map[string]string{
	"real":    `{"kind": "equalise", "symbols": "pam4", "noise": 0.05}, "taps": 4`,
	"complex": `{"kind": "equalise", "channel": [[0.3, 0.2], 1, [0, -0.4]], "symbols": "16qam", "noise": 0.05}, "taps": 4`,
}

// onlyEqualises reports whether an algorithm's fields name one that needs symbols.
func onlyEqualises(form string) bool { return strings.HasPrefix(form, `"dfe`) || form == `"cma"` }

// everyForm returns the fields of each algorithm with its defaults, and of each other form of its rule.
func everyForm() []string {
	forms := []string{
		`"sd", "momentum": 0.5`, `"sd", "lineSearch": true`,
		`"lms", "leak": 0.2`, `"lms", "block": 3`, `"lms", "block": 3, "leak": 0.2`,
		`"nlms", "eps": 0`, `"apa", "order": 1`, `"apa", "order": 3, "eps": 0`, `"batch", "method": "white"`,
		`"sliding-window", "window": 20`,
	}
	for _, variant := range filter.Catalogue.Variants {
		if variant.Name != "rule" {
			forms = append(forms, fmt.Sprintf("%q", variant.Name))
		}
	}
	return forms
}

// forEachCase calls test with the plan of each form on each kind of data that it takes.
func forEachCase(t *testing.T, runs int, test func(name string, plan *engine.Plan)) {
	t.Helper()
	for _, form := range everyForm() {
		for kind, scenario := range scenarios {
			if onlyEqualises(form) {
				scenario = links[kind]
			}
			text := fmt.Sprintf(`{"scenario": %s, "samples": 150, "runs": %d, "filters": [{"algorithm": %s}]}`, scenario, runs, form)
			experiment, err := engine.Parse([]byte(text))
			if err != nil {
				t.Fatal(err)
			}
			plan, err := engine.Prepare(experiment, engine.Host{})
			switch {
			case err == nil:
				test(strings.ReplaceAll(form, `"`, "")+", "+kind, plan)
			case kind == "real" || !strings.Contains(err.Error(), "real data only"):
				t.Errorf("%s: %v", form, err)
			}
		}
	}
}

// expectSameAs runs a typed rule in place of the plan's filter, and compares the two.
func expectSameAs(t *testing.T, name string, plan *engine.Plan, typed *filter.TypedRule, from int) {
	t.Helper()
	experiment := plan.Experiment
	experiment.Filters = []filter.Algorithm{plan.Stages[0].Filters[0], typed}
	r := simulate.Run(t, "%s", param.Encode(experiment))
	builtIn, restated := r.Filters[0], r.Filters[1]
	expect.AllNear(t, name+": w", simulate.Flat(restated.MeanWeights), simulate.Flat(builtIn.MeanWeights), 1e-9)
	if !plan.Descriptions[0].Deterministic {
		expect.AllNear(t, name+": MSE", restated.MSE[from:], builtIn.MSE[from:], 1e-9)
	}
}

// This holds the Go of the tuned algorithms to their rules, and shows that editing a rule starts from the same numbers.
func TestEachAlgorithmGivesTheNumbersOfItsRule(t *testing.T) {
	t.Parallel()
	forEachCase(t, 3, func(name string, plan *engine.Plan) {
		expectSameAs(t, name, plan, plan.AsTypedRules(0)[0], 0)
	})
}

// The equation comes from the rule without its safeguards, so that must be right too where they are idle.
func TestTunedAlgorithmsGiveTheNumbersOfTheirPlainRules(t *testing.T) {
	t.Parallel()
	forEachCase(t, 3, func(name string, plan *engine.Plan) {
		guarded, ok := plan.Stages[0].Filters[0].(filter.Guarded)
		if !ok || strings.HasPrefix(name, "apa, order: 3, eps: 0") {
			return // That one is singular at first.
		}
		text := guarded.RuleText()
		from := 0
		if strings.Contains(text.Update, `R_hat\p_hat`) {
			text.Update = strings.Replace(text.Update, "w =", "if n >= M - 1, w =", 1) + " end"
			from = plan.Taps
		}
		if strings.Contains(name, "lineSearch") {
			*plan.Experiment.Samples = 10 // At the optimum it would divide 0 by 0.
			plan.Experiment.Window = nil
		}
		typed := &filter.TypedRule{Parameters: filter.ParametersOf(guarded), Setup: text.Setup, Update: text.Update}
		expectSameAs(t, name, plan, typed, from)
	})
}

func TestEquationsAreThoseOfTheTextbook(t *testing.T) {
	for algorithm, want := range map[string]string{
		`"sd"`:                    "w(n+1) = w(n) + μ (p − R w(n))",
		`"sd", "estimateFrom": 9`: "w(n+1) = w(n) + μ (p̂ − R̂ w(n))",
		`"sd", "momentum": 0.5`:   "w(n+1) = w(n) + Δ(n);  Δ(n) = μ (p − R w(n)) + α Δ(n−1)",
		`"lms"`:                   "w(n+1) = w(n) + μ e(n) x(n)",
		`"lms", "leak": 0.1`:      "w(n+1) = (1 − μ γ) w(n) + μ e(n) x(n)",
		`"nlms"`:                  "w(n+1) = w(n) + μ e(n) x(n)/(ε + ‖x(n)‖²)",
		`"gngd"`:                  "w(n+1) = w(n) + μ e(n) x(n)/(ε(n) + ‖x(n)‖²);  …",
		`"kwong"`:                 "w(n+1) = w(n) + μ(n) e(n) x(n);  μ(n+1) = min(max(α μ(n) + γ |e(n)|², μmin), μmax)",
	} {
		if got := planOf(t, algorithm).Descriptions[0].Equation; got != want {
			t.Errorf("%s: got %q, want %q", algorithm, got, want)
		}
	}
	plan := simulate.Prepare(t, `{"scenario": %s, "filters": [{"algorithm": "lms"}]}`, scenarios["complex"])
	if got := plan.Descriptions[0].Equation; got != "w(n+1) = w(n) + μ e*(n) x(n)" {
		t.Errorf("complex LMS: got %q", got)
	}
}

// With x = 1, 2 and d = 3, 4, the first update gives w = 1.5 and then μ = 0.25. The second error is 4 − 3.
func TestAWorkedUpdateHasTheValuesThatWereUsed(t *testing.T) {
	for update, want := range map[string]string{
		"w = w + mu*e*x; mu = mu/2":         "= w(n) 1.5 + μ(n) 0.25 · e(n) 1 · x(n) 2",
		"g = e*x; w = w + mu*g":             "= w(n) 1.5 + μ 0.5 · g(n) 2",
		"w = w + e*x/(1 + x'*x) - 0*w":      "= w(n) 1.5 + e(n) 1 · x(n) 2 / (1 + xᵀ(n) x(n)) 5 − 0 0 · w(n) 1.5",
		"if e > 0, w = w + mu*e*x; end":     "",
		"w = w + mu*e*x; w = w - 0*sign(w)": "",
	} {
		plan := simulate.Prepare(t, `{"scenario": {"kind": "recorded", "x": [1, 2], "d": [3, 4]}, "taps": 1,
			"filters": [{"algorithm": "rule", "parameters": {"mu": 0.5}, "update": %q}]}`, update)
		simulation := engine.NewSimulation(plan, 1)
		simulation.Step()
		var pieces []string
		for _, term := range simulation.Step().Filters[0].Terms() {
			pieces = append(pieces, fmt.Sprint(term.Operator, " ", term.Symbol, " ", term.Value.Re[0]))
		}
		if got := strings.Join(pieces, " "); got != want {
			t.Errorf("%s: got %q, want %q", update, got, want)
		}
	}
}

// In the second experiment x is 100 times as large, and d a tenth.
func TestDefaultsFollowTheLevelsOfTheData(t *testing.T) {
	t.Parallel()
	const format = `{"scenario": {"kind": "identify", "input": %v, "plant": [%v, 0, 0], "noise": %v},
		"runs": 4, "samples": 1200, "filters": [{"algorithm": %q}]}`
	for _, variant := range filter.Catalogue.Variants {
		if variant.Name == "rule" || onlyEqualises(strconv.Quote(variant.Name)) {
			continue
		}
		original := simulate.Run(t, format, 1, 1, 0.01, variant.Name).Filters[0]
		rescaled := simulate.Run(t, format, 1e4, 1e-3, 1e-4, variant.Name).Filters[0]
		expect.Within(t, variant.Name, rescaled.SteadyMSE, float64(original.SteadyMSE)/100, 1e-6)
		if !(original.SteadyMSE < 0.15) {
			t.Errorf("%s ends at %v, from an MSE of 1", variant.Name, original.SteadyMSE)
		}
	}
}

func TestNoAlgorithmIsUpsetBySilence(t *testing.T) {
	for _, form := range slices.DeleteFunc(everyForm(), onlyEqualises) {
		for _, x := range []string{"[0, 0, 0, 0, 0, 0, 0, 0]", "[0, 0, 0, 1, -2, 0, 0, 0]"} {
			r := simulate.Run(t, `{"scenario": {"kind": "recorded", "x": %s, "d": [1, 0, 0, 1, 0, 2, 0, 1]},
				"filters": [{"algorithm": %s}]}`, x, form)
			if r.Filters[0].DivergedRuns > 0 {
				t.Errorf("%s diverged on %s", form, x)
			}
		}
	}
}

func TestALatticeIsRefusedWithoutADelayLine(t *testing.T) {
	experiment, err := engine.Parse([]byte(`{"scenario": {"kind": "beamform"}, "taps": 4, "filters": [{"algorithm": "lattice"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	_, err = engine.Prepare(experiment, engine.Host{})
	if err == nil || !strings.Contains(err.Error(), "needs a tapped delay line") {
		t.Errorf("got %v", err)
	}
}
