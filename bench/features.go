package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"adaptlab/engine/param"
)

var featureSizes = []size{
	{Taps: 7, Runs: 150, Samples: 900},
	{Taps: 90, Runs: 40, Samples: 4000},
}

// feature is a scenario and an algorithm. The text of each starts with its name.
type feature struct {
	name, scenario, algorithm string
	// sweep may be "". Its cases share the samples.
	sweep string
	cases int
	// scenarioFor takes the place of scenario, if that depends on the size.
	scenarioFor func(size) string
	// inputs, if set, is the number that must share the taps evenly.
	inputs int
	oneRun bool
	// freezes holds the weights for the middle half of the run, and then clears them.
	freezes bool
}

func (f feature) experiment(s size) string {
	if f.oneRun {
		s.Samples *= s.Runs
		s.Runs = 1
	}
	filters := `{"algorithm": ` + f.algorithm + `}`
	if f.freezes {
		const events = `, "events": [{"at": %d, "parameter": "weights", "value": "freeze"},
			{"at": %[2]d, "parameter": "weights", "value": "release"}, {"at": %[2]d, "parameter": "weights", "value": "clear"}]}`
		return strings.TrimSuffix(s.experiment(f.scenario, filters), "}") + fmt.Sprintf(events, s.Samples/4, 3*s.Samples/4)
	}
	if f.sweep == "" {
		s.Taps -= s.Taps % max(1, f.inputs)
		if f.scenarioFor != nil {
			f.scenario = f.scenarioFor(s)
		}
		return s.experiment(f.scenario, filters)
	}
	// The experiment as it is set runs too.
	s.Samples /= 1 + f.cases
	return strings.TrimSuffix(s.experiment(f.scenario, filters), "}") + `, "sweep": ` + f.sweep + "}"
}

func sweepFeature(name string, cases int, sweep string) feature {
	f := algorithmFeature(name, `"lms"`)
	f.sweep = sweep
	f.cases = cases
	return f
}

func algorithmFeature(name, algorithm string) feature {
	return feature{name: name, scenario: `"identify", "input": {"spread": 10}`, algorithm: algorithm}
}

func weightEventsFeature(name, algorithm string) feature {
	f := algorithmFeature(name, algorithm)
	f.freezes = true
	return f
}

func scenarioFeature(name, scenario string) feature {
	return feature{name: name, scenario: scenario, algorithm: `"lms"`}
}

func receiverFeature(algorithm string) feature {
	return feature{
		name:      "equalise, " + algorithm,
		scenario:  `"equalise", "symbols": "16qam", "training": 300`,
		algorithm: strconv.Quote(algorithm),
	}
}

func recordingFeature() feature {
	samples := make([]float64, 160000)
	for i := range samples {
		samples[i] = float64(rand.IntN(2001) - 1000)
	}
	f := scenarioFeature("recorded, as one run", `"recorded", "x": `+string(param.Encode(param.Real(samples...))))
	f.oneRun = true
	return f
}

// features lists every algorithm on one scenario, and every scenario with one algorithm.
func features() []feature {
	return []feature{
		algorithmFeature("sd", `"sd"`),
		algorithmFeature("sd, momentum", `"sd", "momentum": 0.5`),
		algorithmFeature("sd, estimated", `"sd", "estimateFrom": 1000`),
		algorithmFeature("lms", `"lms"`),
		algorithmFeature("lms, leaky", `"lms", "leak": 0.1`),
		algorithmFeature("lms, block", `"lms", "block": 8`),
		algorithmFeature("nlms", `"nlms"`),
		algorithmFeature("gngd", `"gngd"`),
		algorithmFeature("sign-error", `"sign-error"`),
		algorithmFeature("sign-data", `"sign-data"`),
		algorithmFeature("sign-sign", `"sign-sign"`),
		algorithmFeature("apa, order 4", `"apa", "order": 4`),
		algorithmFeature("rls", `"rls"`),
		algorithmFeature("batch, white", `"batch", "method": "white"`),
		algorithmFeature("batch", `"batch"`),
		scenarioFeature("identify, Laplace", `"identify", "input": {"law": "laplace"}`),
		scenarioFeature("identify, IIR", `"identify", "feedback": [-0.9, 0.5]`),
		scenarioFeature("identify, drift", `"identify", "drift": 1e-6`),
		scenarioFeature("identify, Markov drift", `"identify", "drift": 1e-6, "pole": 0.999`),
		scenarioFeature("identify, plant in n", `"identify", "plant": "cos((1:7)*n/1000)"`),
		scenarioFeature("identify, band", `"identify", "input": {"band": [0.1, 0.3]}`),
		scenarioFeature("identify, narrow band", `"identify", "input": {"band": [0.1, 0.105]}`),
		scenarioFeature("identify, impulsive noise", `"identify", "noise": {"law": "impulsive", "power": 0.01}`),
		weightEventsFeature("lms, frozen and cleared", `"lms"`),
		weightEventsFeature("iir, frozen and cleared", `"iir"`),
		scenarioFeature("identify, independent", `"identify", "input": {"spread": 10}, "regressors": "independent"`),
		scenarioFeature("identify, complex", `"identify", "input": {"complex": true}`),
		scenarioFeature("predict", `"predict"`),
		scenarioFeature("predict, two tones", `"predict", "input": {"tones": [{}, {"frequency": 0.2}]}`),
		scenarioFeature("equalise", `"equalise"`),
		scenarioFeature("equalise, by spread", `"equalise", "spread": 20`),
		scenarioFeature("equalise, QPSK", `"equalise", "symbols": "qpsk"`),
		scenarioFeature("equalise, 256-QAM", `"equalise", "symbols": "256qam"`),
		scenarioFeature("equalise, decisions", `"equalise", "symbols": "pam4", "training": 300`),
		scenarioFeature("equalise, QAM decisions", `"equalise", "symbols": "16qam", "training": 300`),
		receiverFeature("dfe"),
		receiverFeature("dfe-nlms"),
		receiverFeature("dfe-rls"),
		receiverFeature("cma"),
		scenarioFeature("cancel", `"cancel"`),
		scenarioFeature("beamform", `"beamform"`),
		scenarioFeature("beamform, impulsive noise", `"beamform", "law": "impulsive"`),
		recordingFeature(),
		sweepFeature("sweep, 9 steps", 9, `{"parameter": "filters.0.mu", "values": "logspace(-4, -3, 9)"}`),
		sweepFeature("sweep, 7 steps × 7 spreads", 49, `{"parameter": "filters.0.mu", "values": "logspace(-4, -3, 7)",
			"second": {"parameter": "scenario.input.spread", "values": "2:8"}}`),
	}
}

func allFeatures() []feature { return append(features(), applicationFeatures()...) }

// timeFeatures times each wanted feature at a small size and a large one.
func timeFeatures(out table, wanted *regexp.Regexp) {
	out.row("feature\tms, %v\tns a sample\tms, %v\tns a sample", featureSizes[0], featureSizes[1])
	for _, f := range allFeatures() {
		if !wanted.MatchString(f.name) {
			continue
		}
		cells := ""
		for _, s := range featureSizes {
			text := f.experiment(s)
			seconds := bestSeconds(func() { steadyMSE(text) })
			cells += fmt.Sprintf("\t%.2f\t%.1f", 1e3*seconds, s.nanosecondsPerSample(seconds))
		}
		out.row("%s%s", f.name, cells)
	}
}
