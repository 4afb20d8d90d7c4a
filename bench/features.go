package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"

	"adaptlab/engine/param"
)

type size struct{ taps, runs, samples int }

var featureSizes = []size{{7, 150, 900}, {90, 40, 4000}}

func (s size) String() string { return fmt.Sprintf("%d taps, %d × %d", s.taps, s.runs, s.samples) }

func (s size) experiment(scenario, filters string) string {
	return fmt.Sprintf(`{"scenario": {"kind": %s}, "taps": %d, "runs": %d, "samples": %d, "filters": [%s]}`, scenario, s.taps, s.runs, s.samples, filters)
}

// feature is a scenario and an algorithm.
type feature struct {
	name, scenario, algorithm string
	oneRun                    bool
}

func (f feature) experiment(s size) string {
	if f.oneRun {
		s.runs, s.samples = 1, s.runs*s.samples
	}
	return s.experiment(f.scenario, `{"algorithm": `+f.algorithm+`}`)
}

// features lists every algorithm on one scenario, and every scenario with one algorithm.
func features() (all []feature) {
	for _, filter := range [][2]string{
		{"sd", `"sd"`}, {"sd, momentum", `"sd", "momentum": 0.5`}, {"sd, estimated", `"sd", "estimateFrom": 1000`}, {"lms", `"lms"`},
		{"lms, leaky", `"lms", "leak": 0.1`}, {"lms, block", `"lms", "block": 8`}, {"nlms", `"nlms"`}, {"sign-error", `"sign-error"`},
		{"sign-data", `"sign-data"`}, {"sign-sign", `"sign-sign"`}, {"apa, order 4", `"apa", "order": 4`}, {"rls", `"rls"`},
		{"batch, white", `"batch", "method": "white"`}, {"batch", `"batch"`},
	} {
		all = append(all, feature{filter[0], `"identify", "input": {"spread": 10}`, filter[1], false})
	}
	for _, scenario := range [][2]string{
		{"identify, Laplace", `"identify", "input": {"law": "laplace"}`}, {"identify, IIR", `"identify", "feedback": [-0.9, 0.5]`},
		{"identify, drift", `"identify", "drift": 1e-6`}, {"identify, independent", `"identify", "input": {"spread": 10}, "regressors": "independent"`},
		{"identify, complex", `"identify", "input": {"complex": true}`}, {"predict", `"predict"`}, {"predict, two tones", `"predict", "input": {"tones": [{}, {"frequency": 0.2}]}`},
		{"equalise", `"equalise"`}, {"equalise, by spread", `"equalise", "spread": 20`}, {"equalise, QPSK", `"equalise", "symbols": "qpsk"`},
		{"cancel", `"cancel"`}, {"beamform", `"beamform"`},
	} {
		all = append(all, feature{scenario[0], scenario[1], `"lms"`, false})
	}
	recording := param.List{Re: make([]float64, 160000)}
	for i := range recording.Re {
		recording.Re[i] = float64(rand.IntN(2001) - 1000)
	}
	return append(all, feature{"recorded, as one run", `"recorded", "x": ` + string(param.Encode(recording)), `"lms"`, true})
}

// timeFeatures times each feature at a small size and a large one.
func timeFeatures(wanted *regexp.Regexp, row func(string, ...any)) {
	row("feature\tms, %v\tns a sample\tms, %v\tns a sample", featureSizes[0], featureSizes[1])
	for _, f := range features() {
		if !wanted.MatchString(f.name) {
			continue
		}
		var figures []any
		for _, s := range featureSizes {
			text := f.experiment(s)
			seconds := best(program{run: func() float64 { return run(text) }})[0].Seconds
			figures = append(figures, 1e3*seconds, 1e9*seconds/float64(s.runs*s.samples))
		}
		row(f.name+"\t%.2f\t%.1f\t%.2f\t%.1f", figures...)
	}
}
