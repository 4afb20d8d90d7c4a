package engine_test

import (
	"strings"
	"testing"

	"adaptlab/engine/filter"
)

func TestNotesGiveTheRealCause(t *testing.T) {
	const white, coloured = `"scenario": {"kind": "identify"}`, `"scenario": {"kind": "identify", "input": {"spread": 10}}`
	for experiment, says := range map[string]string{
		coloured + `, "filters": [{"algorithm": "sign-sign", "mu": 1e-5}]`:                                                                                                          "has not settled",
		coloured + `, "filters": [{"algorithm": "apa", "mu": 0.001}]`:                                                                                                               "has not settled",
		`"scenario": {"kind": "landscape", "surface": "himmelblau"}, "filters": [{"algorithm": "sd", "mu": 0.06}]`:                                                                  "has not come to rest",
		white + `, "filters": [{"algorithm": "sd", "mu": 0.1, "momentum": 1}]`:                                                                                                      "a momentum of 1",
		white + `, "taps": 4, "filters": [{"algorithm": "lms", "mu": 0.05, "leak": 50}]`:                                                                                            "past 2/(λmax + γ) = 0.0392",
		white + `, "taps": 4, "samples": 5000, "filters": [{"algorithm": "lms", "mu": 2.5, "block": 64}]`:                                                                           "past 2/λmax = 2",
		white + `, "taps": 4, "filters": [{"algorithm": "sign-error", "mu": 100}]`:                                                                                                  "μ = 100 is too large for these signals",
		white + `, "taps": 8, "filters": [{"algorithm": "rls", "delta": 1e6}]`:                                                                                                      "assumes a small δ",
		`"scenario": {"kind": "identify", "noise": 0}, "samples": 60, "filters": [{"algorithm": "lms", "mu": 0.3}]`:                                                                 "is still falling",
		white + `, "taps": 1, "filters": [{"algorithm": "sd", "mu": 2}]`:                                                                                                            "never dies away",
		white + `, "filters": [{"algorithm": "lms"}], "events": [{"at": 450, "parameter": "scenario.noise", "value": 1}]`:                                                           "inside the steady-state window",
		white + `, "filters": [{"algorithm": "sd"}], "events": [{"at": 100, "parameter": "scenario.input", "value": 1000}, {"at": 300, "parameter": "scenario.input", "value": 1}]`: "fastest mode no longer shrinks",
		`"scenario": {"kind": "equalise"}, "samples": 12000, "runs": 32, "filters": [{"algorithm": "lms", "mu": 0.0075}]`:                                                           "coloured",
		`"scenario": {"kind": "cancel", "interference": {"ar": [-0.9]}}, "taps": 8, "samples": 5000, "runs": 32, "filters": [{"algorithm": "lms", "mu": 0.002}]`:                    "coloured",
		`"scenario": {"kind": "identify", "input": {"law": "binary"}}, "taps": 1, "filters": [{"algorithm": "lms", "mu": 1}]`:                                                       "these runs do not show it. Its theory's assumptions fail here: the input is not Gaussian",
		`"scenario": {"kind": "identify", "input": {"spread": 10, "mean": 1}}, "filters": [{"algorithm": "lms"}]`:                                                                   "a spread of 21 rather than 10",
		`"scenario": {"kind": "recorded", "x": [1, 2, 3], "d": [1, 0, 2]}, "taps": 8, "filters": [{"algorithm": "lms"}]`:                                                            "3 samples for 8 taps",
	} {
		if notes := strings.Join(run(t, "{%s}", experiment).Notes, "\n"); !strings.Contains(notes, says) {
			t.Errorf("%s\nno note says %q in: %s", experiment, says, notes)
		}
	}
}

func TestAQuietRunHasNoNotes(t *testing.T) {
	for seed := range 20 {
		r := run(t, `{"scenario": {"kind": "identify"}, "taps": 6, "samples": 3000, "runs": 64, "seed": %d, "filters": [{"algorithm": "sd"}, {"algorithm": "lms"},
			{"algorithm": "rls"}, {"algorithm": "apa"}, {"algorithm": "sign-error"}, {"algorithm": "sign-sign"}, {"algorithm": "batch"}]}`, seed)
		if len(r.Notes) > 0 {
			t.Errorf("seed %d: %s", seed, r.Notes)
		}
	}
}

func TestBlocksMoveTheMeanSquareLimit(t *testing.T) {
	// For white input of unit power, s shrinks while (1 − μ)² + μ²(M + 1)/B < 1.
	plan := prepare(t, `{"scenario": {"kind": "identify"}, "taps": 7, "filters": [{"algorithm": "lms", "block": 4}]}`)
	within(t, "μms", plan.Stages[0].Filters[0].(filter.Limited).Limits(plan.Problem())[1].Value, 2/(1+8.0/4), 1e-9)
}
