package filter_test

import (
	"strconv"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
	"adaptlab/engine/param"
)

// resolved returns an algorithm with its defaults filled in, for 4 taps of white input of unit power.
func resolved(t *testing.T, algorithm string) filter.Algorithm {
	t.Helper()
	return planOf(t, algorithm).Stages[0].Filters[0]
}

func planOf(t *testing.T, algorithm string) *engine.Plan {
	t.Helper()
	kind := "identify"
	if onlyEqualises(algorithm) {
		kind = "equalise"
	}
	return simulate.Prepare(t, `{"scenario": {"kind": %q}, "taps": 4, "filters": [{"algorithm": %s}]}`, kind, algorithm)
}

func TestOnlyAStepThatIsInUseIsReported(t *testing.T) {
	for algorithm, want := range map[string]float64{
		`"sd"`:                                0.1 / 4,
		`"lms", "mu": 0.3`:                    0.3,
		`"nlms"`:                              0.5,
		`"sign-sign", "mu": 0.01`:             0.01,
		`"sd", "mu": 0.3, "lineSearch": true`: 0,
		`"rls"`:                               0,
		`"batch"`:                             0,
	} {
		mu, ok := filter.StepOf(resolved(t, algorithm))
		if mu != want || ok != (want != 0) {
			t.Errorf("%s: got %v, %v; want %v", algorithm, mu, ok, want)
		}
	}
}

func TestEveryDeclaredStepCanBeSetOnACopyAlone(t *testing.T) {
	for _, variant := range filter.Catalogue.Variants {
		if variant.Name == "rule" {
			continue // Its step is not a declared field. TestTheParameterMuIsARulesStep covers it.
		}
		original := resolved(t, strconv.Quote(variant.Name))
		before, declared := param.Get(original, "mu")
		changed, isStepSized := param.Clone(original).(filter.StepSized)
		if isStepSized != declared {
			t.Fatalf("%s declares mu: %v; it is StepSized: %v", variant.Name, declared, isStepSized)
		}
		if !isStepSized {
			continue
		}
		changed.SetStepSize(7)
		after, _ := filter.StepOf(original)
		if mu, _ := changed.StepSize(); mu != 7 || after != before {
			t.Errorf("%s: the copy has %v, and the original went from %v to %v", variant.Name, mu, before, after)
		}
	}
}

// Each count adds up the products and divisions of the textbook form, at 4 taps. The output takes 4.
func TestMultiplications(t *testing.T) {
	// Solving n equations by LDLᵀ takes n(n−1)(n+4)/6 to factor, and n² to substitute.
	const solve2, solve4 = 2 + 4, 16 + 16
	for algorithm, want := range map[string]float64{
		`"sd"`:                           16 + 4,
		`"sd", "momentum": 0.5`:          16 + 4 + 4,
		`"sd", "lineSearch": true`:       16 + 16 + 4 + 4 + 1 + 4,
		`"lms"`:                          4 + 1 + 4,
		`"lms", "leak": 0.1`:             4 + 1 + 4 + 4,
		`"lms", "block": 8`:              4 + 4 + 4.0/8,
		`"lms", "block": 8, "leak": 0.1`: 4 + 4 + (4.0+4)/8,
		`"nlms"`:                         4 + 4 + 2 + 4,
		`"gngd"`:                         4 + 4 + 2 + 4 + 4 + 5,
		`"sign-error"`:                   4 + 4,
		`"sign-data"`:                    4 + 1,
		`"sign-sign"`:                    4,
		`"apa", "order": 2`:              2*4 + 2*4 + solve2 + 2 + 2*4,
		`"rls"`:                          4 + 16 + 4 + 4 + 4 + 16 + 16,
		`"batch"`:                        4 + 10 + 4 + solve4,
		`"batch", "method": "white"`:     4 + 4 + 4,
	} {
		expect.Near(t, algorithm, planOf(t, algorithm).Descriptions[0].Multiplications, want, 0)
	}
}
