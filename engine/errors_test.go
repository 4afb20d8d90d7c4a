package engine_test

import (
	"errors"
	"strings"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

func TestBadExperimentsNameTheirFault(t *testing.T) {
	scenario := func(s string) string { return `{"filters": [{"algorithm": "lms"}], "scenario": {"kind": ` + s + `}}` }
	filter := func(f string) string { return `{"scenario": {"kind": "identify"}, "filters": [` + f + `]}` }
	with := func(rest string) string {
		return filter(`{"algorithm": "lms"}`)[:len(filter(`{"algorithm": "lms"}`))-1] + ", " + rest + "}"
	}
	for text, want := range map[string]string{
		"{\n\n oops":                             "not valid JSON: line 3",
		`[1]`:                                    "must be a JSON object",
		`{}`:                                     "scenario: is required",
		filter(``):                               "filters: is required",
		filter(`null`):                           "filters.0: null is not an object",
		filter(`{}`):                             "filters.0.algorithm: is missing; allowed: sd, lms",
		filter(`{"algorithm": "NLSM"}`):          `"NLSM" is unknown (did you mean "nlms"?)`,
		filter(`{"algorithm": "lms", "mu": -1}`): "filters.0.mu: -1 is negative",
		filter(`{"algorithm": "lms", "mu": "0.1"}`):                                          `filters.0.mu: "0.1" is not a number`,
		filter(`{"algorithm": "lms", "eps": 1}`):                                             `filters.0.eps: unknown field "eps"; allowed: mu, leak, block`,
		filter(`{"algorithm": "rls", "forgetting": 1.5}`):                                    "1.5 is out of range; it must be from 0.01 to 1",
		filter(strings.Repeat(`{"algorithm": "sd"},`, 8) + `{"algorithm": "sd"}`):            "has 9 entries; at most 8",
		with(`"version": 2, "future": 1`):                                                    "reads only version 1",
		with(`"tap": 3`):                                                                     `did you mean "taps"?`,
		with(`"taps": 0`):                                                                    "taps: 0 is out of range; it must be from 1 to 4096",
		with(`"taps": 2.5`):                                                                  "taps: 2.5 is not a whole number",
		with(`"runs": 1e300`):                                                                "runs: 1e+300 is too large",
		with(`"taps": 3, "start": [1]`):                                                      "start: has 1 weights, but taps is 3",
		with(`"window": {"from": 500}`):                                                      "window.from: is 500",
		with(`"window": {"to": 501}`):                                                        "window.to: is 501",
		with(`"events": [{"parameter": "taps", "value": 3}]`):                                "events.0: taps: cannot change during a run",
		with(`"events": [{"parameter": "filters.1.mu", "value": 3}]`):                        "events.0: filters.1: no such entry",
		with(`"events": [{"parameter": "filters.0.mu", "value": -3}]`):                       "events.0: filters.0.mu: -3 is negative",
		with(`"events": [{"parameter": "filters.0.mu"}]`):                                    "events.0.value: is required",
		with(`"events": [{"parameter": "scenario.plant", "value": [[0, 1]]}]`):               "complex in mid-run",
		with(`"sweep": {"parameter": "scenario.nois", "values": [1]}`):                       `did you mean "noise"?`,
		with(`"sweep": {"parameter": "taps", "values": [1, -2]}`):                            "sweep.values.1: taps: -2 is negative",
		with(`"sweep": {"parameter": "taps.x", "values": [1]}`):                              `has no part called "x"`,
		scenario(`"identify", "noise": -1`):                                                  "scenario.noise: -1 is negative",
		scenario(`"identify", "input": {"spread": 0.5}`):                                     "scenario.input.spread: 0.5 is out of range",
		scenario(`"identify", "input": {"spread": 2, "ar": [0.1]}`):                          "only one of spread",
		scenario(`"identify", "input": {"power": 2, "drive": 1}`):                            "power or drive",
		scenario(`"identify", "input": {"law": "gauss"}`):                                    "allowed: gaussian, uniform, binary, laplace",
		scenario(`"identify", "input": {"ar": [-1.1]}`):                                      "scenario.input.ar: [-1.1] is unstable",
		scenario(`"identify", "feedback": [0, 1]`):                                           "scenario.feedback: [0,1] is unstable",
		with(`"sweep": {"parameter": "scenario.plant.0", "values": [1]}`):                    "give the list",
		scenario(`"identify", "plant": []`):                                                  "scenario.plant: [] is empty",
		scenario(`"identify", "plant": [1, null]`):                                           "scenario.plant.1: null is not a number",
		scenario(`"identify", "plant": [1e200]`):                                             "scenario.plant.0: 1e+200 is out of range",
		scenario(`"quadratic", "R": [[1]]`):                                                  "scenario.p: is required",
		scenario(`"quadratic", "R": [[1, 2], [3, 1]], "p": [1, 1]`):                          "is not symmetric",
		scenario(`"quadratic", "R": [[1, 2], [2, 1]], "p": [1, 1]`):                          "is not positive semi-definite",
		scenario(`"quadratic", "R": [[1, 0], [0]], "p": [1, 1]`):                             "must be square",
		scenario(`"quadratic", "R": [[1, 1], [1, 1]], "p": [1, 0]`):                          "no minimum",
		scenario(`"recorded"`):                                                               "scenario.x: is required",
		scenario(`"recorded", "x": [1, 2], "d": [1]`):                                        "same length",
		scenario(`"equalise", "width": 3, "channel": [1]`):                                   "only one of width",
		scenario(`"landscape"`):                                                              "only sd can descend it",
		`{"scenario": {"kind": "beamform"}, "filters": [{"algorithm": "sign-sign"}]}`:        "real data only",
		`{"scenario": {"kind": "identify"}, "taps": 300, "filters": [{"algorithm": "rls"}]}`: "at most 256 taps",
		`{"scenario": {"kind": "identify"}, "taps": 2000, "filters": [{"algorithm": "sd"}]}`: "at most 1024 here",
	} {
		e, err := engine.Parse([]byte(text))
		if err == nil {
			_, err = engine.Prepare(e, engine.Host{})
		}
		if _, ok := errors.AsType[*param.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got: %v\nwant: %s", text, err, want)
		}
	}
}

func TestABudgetRefusesBeforeWorking(t *testing.T) {
	host := engine.Host{Budget: engine.Budget{Work: 1e10, Memory: 24e6}}
	for rest, want := range map[string]string{
		`"runs": 100000, "samples": 100000`: "fewer runs",
		`"runs": 1, "samples": 2000000`:     "fewer samples",
		`"taps": 4096, "samples": 1`:        "multiplications",
		`"runs": 1, "samples": 400000, "sweep": {"parameter": "seed", "values": [1, 2]}`: "with any sweep",
	} {
		e, _ := engine.Parse([]byte(`{"scenario": {"kind": "predict"}, "filters": [{"algorithm": "lms"}], ` + rest + `}`))
		if _, err := engine.Prepare(e, host); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", rest, err)
		}
	}
}

func TestSweepsLetDefaultsFollow(t *testing.T) {
	r := run(t, `{"scenario": {"kind": "identify"}, "runs": 2, "filters": [{"algorithm": "lms"}], "sweep": {"parameter": "taps", "values": [4, 10]}}`)
	again := parsed(t, []byte(toJSON(run(t, "%s", toJSON(r.Experiment)).Summary())))
	for i, one := range again.items("sweep") {
		taps := []float64{4, 10}[i]
		if len(one.flat("experiment/scenario/plant")) != int(taps) || one.num("experiment/filters/0/mu") != 0.1/taps || one.at("filters/0/mse").value != nil {
			t.Errorf("at %v taps: %v", taps, one.at("experiment"))
		}
	}
}

func TestASweepCanChangeTheAlgorithm(t *testing.T) {
	r := run(t, `{"scenario": {"kind": "identify"}, "runs": 2, "filters": [{"algorithm": "lms", "mu": 0.3, "leak": 1}], "sweep": {"parameter": "filters.0.algorithm", "values": ["nlms", "rls"]}}`)
	if got, want := toJSON(r.Sweep[0].Experiment.Filters[0])+r.Sweep[1].Filters[0].Name, `{"mu":0.3,"eps":0.002}RLS`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzExperiment(f *testing.F) {
	f.Add(`{"scenario": {"kind": "identify", "input": {"ar": [0.5], "tones": [{}]}, "plant": [1, [0, 2]]}, "runs": 2, "filters": [{"algorithm": "rls"}], "events": [{"at": 3, "parameter": "scenario.noise", "value": 1}]}`)
	f.Add(`{"scenario": {"kind": "quadratic", "R": [[2, 1], [1, 2]], "p": [6, 4]}, "filters": [{"algorithm": "sd"}], "sweep": {"parameter": "scenario.R.0.0", "values": [3]}}`)
	f.Add(`{"scenario": {"kind": "recorded", "x": [1, 2, 3]}, "taps": 5, "window": {"from": 0, "to": 1}, "filters": [{"algorithm": "apa"}, {"algorithm": "sd", "estimateFrom": 9}]}`)
	f.Add(`{"scenario": {"kind": "equalise", "spread": 1000, "noise": 0}, "taps": 1, "samples": 1, "runs": 1, "filters": [{"algorithm": "batch"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		e, err := engine.Parse([]byte(text))
		if err != nil {
			return
		}
		if plan, err := engine.Prepare(e, engine.Host{Budget: engine.Budget{Work: 3e8, Memory: 3e6}}); err == nil {
			parsed(t, []byte(toJSON(runPlan(t, plan, engine.Everything()))))
		}
	})
}
