package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"

	"adaptlab/engine/param"
)

// timeFeatures times every algorithm on one scenario, and every scenario with one algorithm, at a
// small size and a large one.
func timeFeatures(wanted *regexp.Regexp, row func(string, ...any)) {
	sizes := []struct{ taps, runs, samples int }{{7, 150, 900}, {90, 40, 4000}}
	recording := param.List{Re: make([]float64, 160000)}
	for i := range recording.Re {
		recording.Re[i] = float64(rand.IntN(2001) - 1000)
	}
	row("feature\tms, 7 taps, 150 × 900\tns a sample\tms, 90 taps, 40 × 4000\tns a sample")
	measure := func(name, scenario, filter string, oneRun bool) {
		if !wanted.MatchString(name) {
			return
		}
		var figures []any
		for _, size := range sizes {
			runs, samples := size.runs, size.samples
			if oneRun {
				runs, samples = 1, runs*samples
			}
			text := fmt.Sprintf(`{"scenario": {"kind": %s}, "taps": %d, "runs": %d, "samples": %d, "filters": [{"algorithm": %s}]}`, scenario, size.taps, runs, samples, filter)
			seconds := best(program{name, func() float64 { return run(text) }})[0].Seconds
			figures = append(figures, 1e3*seconds, 1e9*seconds/float64(runs*samples))
		}
		row(name+"\t%.2f\t%.1f\t%.2f\t%.1f", figures...)
	}
	for _, filter := range [][2]string{
		{"sd", `"sd"`}, {"sd, momentum", `"sd", "momentum": 0.5`}, {"sd, estimated", `"sd", "estimateFrom": 1000`}, {"lms", `"lms"`},
		{"lms, leaky", `"lms", "leak": 0.1`}, {"lms, block", `"lms", "block": 8`}, {"nlms", `"nlms"`}, {"sign-error", `"sign-error"`},
		{"sign-data", `"sign-data"`}, {"sign-sign", `"sign-sign"`}, {"apa, order 4", `"apa", "order": 4`}, {"rls", `"rls"`},
		{"batch, white", `"batch", "method": "white"`}, {"batch", `"batch"`},
	} {
		measure(filter[0], `"identify", "input": {"spread": 10}`, filter[1], false)
	}
	for _, scenario := range [][2]string{
		{"identify, Laplace", `"identify", "input": {"law": "laplace"}`}, {"identify, IIR", `"identify", "feedback": [-0.9, 0.5]`},
		{"identify, drift", `"identify", "drift": 1e-6`}, {"identify, independent", `"identify", "input": {"spread": 10}, "regressors": "independent"`},
		{"identify, complex", `"identify", "input": {"complex": true}`}, {"predict", `"predict"`}, {"predict, two tones", `"predict", "input": {"tones": [{}, {"frequency": 0.2}]}`},
		{"equalise", `"equalise"`}, {"equalise, by spread", `"equalise", "spread": 20`}, {"equalise, QPSK", `"equalise", "symbols": "qpsk"`},
		{"cancel", `"cancel"`}, {"beamform", `"beamform"`},
	} {
		measure(scenario[0], scenario[1], `"lms"`, false)
	}
	measure("recorded, as one run", `"recorded", "x": `+string(param.Encode(recording)), `"lms"`, true)
}
