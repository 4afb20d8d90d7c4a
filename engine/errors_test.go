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
		filter(`{"algorithm": "lms", "mu": "0.1"}`):                               `filters.0.mu: "0.1" is not a number`,
		filter(`{"algorithm": "lms", "eps": 1}`):                                  `filters.0.eps: unknown field "eps"; allowed: mu, leak, block`,
		filter(`{"algorithm": "rls", "forgetting": 1.5}`):                         "1.5 is out of range; it must be from 0.01 to 1",
		filter(strings.Repeat(`{"algorithm": "sd"},`, 8) + `{"algorithm": "sd"}`): "has 9 entries; at most 8",
		with(`"version": 2, "future": 1`):                                         "reads only version 1",
		with(`"tap": 3`):                                                          `did you mean "taps"?`,
		with(`"taps": 0`):                                                         "taps: 0 is out of range; it must be from 1 to 4096",
		with(`"taps": 2.5`):                                                       "taps: 2.5 is not a whole number",
		with(`"runs": 1e300`):                                                     "runs: 1e+300 is too large",
		with(`"taps": 3, "start": [1]`):                                           "start: has 1 weights, but taps is 3",
		with(`"window": {"from": 500}`):                                           "window.from: is 500",
		with(`"window": {"to": 501}`):                                             "window.to: is 501",
		with(`"events": [{"parameter": "taps", "value": 3}]`):                     "events.0: taps: cannot change during a run",
		with(`"events": [{"parameter": "filters.1.mu", "value": 3}]`):             "events.0: filters.1: no such entry",
		with(`"events": [{"parameter": "filters.0.mu", "value": -3}]`):            "events.0: filters.0.mu: -3 is negative",
		with(`"events": [{"parameter": "filters.0.mu"}]`):                         "events.0.value: is required",
		with(`"events": [{"parameter": "scenario.plant", "value": [[0, 1]]}]`):    "complex in mid-run",
		with(`"sweep": {"parameter": "scenario.nois", "values": [1]}`):            `did you mean "noise"?`,
		with(`"sweep": {"parameter": "taps", "values": [1, -2]}`):                 "sweep.values.1: taps: -2 is negative",
		with(`"sweep": {"parameter": "taps.x", "values": [1]}`):                   `has no part called "x"`,
		scenario(`"identify", "noise": -1`):                                       "scenario.noise: -1 is negative",
		scenario(`"identify", "input": {"spread": 0.5}`):                          "scenario.input.spread: 0.5 is out of range",
		scenario(`"identify", "input": {"spread": 2, "ar": [0.1]}`):               "only one of spread",
		scenario(`"identify", "input": {"power": 2, "drive": 1}`):                 "power or drive",
		scenario(`"identify", "input": {"law": "gauss"}`):                         "allowed: gaussian, uniform, binary, laplace",
		scenario(`"identify", "input": {"ar": [-1.1]}`):                           "scenario.input.ar: [-1.1] is unstable",
		scenario(`"identify", "feedback": [0, 1]`):                                "scenario.feedback: [0,1] is unstable",
		with(`"sweep": {"parameter": "scenario.plant.0", "values": [1]}`):         "give the list",
		scenario(`"identify", "plant": []`):                                       "scenario.plant: [] is empty",
		scenario(`"identify", "plant": [1, null]`):                                "scenario.plant.1: null is not a number",
		scenario(`"identify", "plant": [1e200]`):                                  "scenario.plant.0: 1e+200 is out of range",
		scenario(`"quadratic", "R": [[1]]`):                                       "scenario.p: is required",
		scenario(`"quadratic", "R": [[1, 2], [3, 1]], "p": [1, 1]`):               "is not symmetric",
		scenario(`"quadratic", "R": [[1, 2], [2, 1]], "p": [1, 1]`):               "is not positive semi-definite",
		scenario(`"quadratic", "R": [[1, 0], [0]], "p": [1, 1]`):                  "must be square",
		scenario(`"quadratic", "R": [[1, 1], [1, 1]], "p": [1, 0]`):               "no minimum",
		scenario(`"identify", "input": 1e-320`):                                   "scenario: the input x has a power of 1e-320, but it must be 0 or from 1e-60 to 1e+60",
		scenario(`"identify", "input": 1e308`):                                    "scenario.input: 1e+308 is out of range",
		scenario(`"identify", "input": 1e30, "plant": [1e30]`):                    "the desired signal d has a power of 1e90",
		scenario(`"identify", "input": {"ma": [1e-320]}`):                         "scenario.input.ma: [1e-320] needs a coefficient that is not zero",
		scenario(`"identify", "input": {"ma": [1e30], "drive": 1e30}`):            "scenario.input: the power after shaping is above 1e+60",
		scenario(`"identify", "feedback": [-0.999999]`):                           "rings for more than 16384 samples",
		scenario(`"quadratic", "R": [[1e-50]], "p": [1e20]`):                      "the desired signal d has a power of 1e90",
		scenario(`"identfy"`):                                                     `did you mean "identify"?`,
		// With no modes to fall back on, the damped solver once looped for ever on this.
		`{"scenario": {"kind": "recorded", "x": [1e-158, 1e-158]}, "taps": 300, "filters": [{"algorithm": "lms"}]}`: "the input x has a power of",
		with(`"events": [{"at": 9, "parameter": "scenario.input.ar", "value": [2]}]`):                               "events.0: scenario.input.ar: [2] is unstable",
		with(`"events": [{"at": 9, "parameter": "scenario.noise", "value": -1}]`):                                   "events.0: scenario.noise: -1 is negative",
		with(`"events": [{"at": 900, "parameter": "scenario.input.power", "value": 1e-99}]`):                        "events.0: scenario: the input x has a power of 1e-99",
		with(`"sweep": {"parameter": "scenario.feedback", "values": [[0.5], [1]]}`):                                 "sweep.values.1: scenario.feedback: [1] is unstable",
		with(`"sweep": {"parameter": "scenario", "values": [{"kind": "quadratic", "R": [[-1]], "p": [1]}]}`):        "sweep.values.0: scenario.R: is not positive semi-definite",
		with(`"sweep": {"parameter": "taps", "values": [null]}`):                                                    "sweep.values.0: is missing",
		with(`"sweep": {"parameter": "sweep.values", "values": [[1]]}`):                                             `sweep.parameter: "sweep" cannot be swept`,
		scenario(`"recorded"`):                                                               "scenario.x: is required",
		scenario(`"recorded", "x": [1, 2], "d": [1]`):                                        "same length",
		scenario(`"equalise", "width": 3, "channel": [1]`):                                   "only one of width",
		scenario(`"landscape"`):                                                              "only sd can descend it",
		`{"scenario": {"kind": "beamform"}, "filters": [{"algorithm": "sign-sign"}]}`:        "real data only",
		`{"scenario": {"kind": "identify"}, "taps": 300, "filters": [{"algorithm": "rls"}]}`: "at most 256 taps",
		`{"scenario": {"kind": "identify"}, "taps": 3000, "filters": [{"algorithm": "sd"}]}`: "at most 2048 here",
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

func TestWithNilRestoresADefault(t *testing.T) {
	e := prepare(t, `{"scenario": {"kind": "identify", "plant": [1, 2]}, "seed": 5, "filters": [{"algorithm": "nlms", "mu": 1}], "sweep": {"parameter": "seed", "values": [1]}}`).Experiment
	for _, change := range []struct {
		path  string
		value any
	}{{"sweep", nil}, {"seed", nil}, {"filters.0.mu", nil}, {"scenario.plant.1", [2]int{0, 3}}} {
		var err error
		if e, err = e.With(change.path, change.value); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := toJSON([]any{e.Sweep, e.Seed, e.Filters[0], parsed(t, []byte(toJSON(e))).at("scenario/plant").value}), `[null,1,{"mu":0.5,"eps":null},[[1,0],[0,3]]]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestQuantilesEndWithTheLastSample(t *testing.T) {
	f := run(t, `{"scenario": {"kind": "identify"}, "runs": 1, "samples": 900, "filters": [{"algorithm": "lms"}]}`).Filters[0]
	within(t, "the last median", f.Trace.Median[len(f.Trace.N)-1], f.MSE[899], 1e-15)
}
