package main

import (
	"fmt"
	"math/rand/v2"

	"adaptlab/engine/param"
)

// randomList returns a list of numbers between −1 and 1, in JSON.
func randomList(seed uint64, length int) string {
	values := make([]float64, length)
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range values {
		values[i] = float64(random.IntN(201)-100) / 100
	}
	return string(param.Encode(param.Real(values...)))
}

// noiseControlFeature has paths that are as long as the filter.
func noiseControlFeature(name, fields, algorithm string) feature {
	scenarioFor := func(s size) string {
		return fmt.Sprintf(`"anc", "primary": %s, "secondary": %s%s`, randomList(1, s.Taps), randomList(2, s.Taps), fields)
	}
	return feature{name: name, scenarioFor: scenarioFor, algorithm: algorithm}
}

// applicationFeatures lists those of noise control, constrained arrays and references.
func applicationFeatures() []feature {
	array := func(s size) string { return fmt.Sprintf(`"mvdr", "elements": %d`, s.Taps+1) }
	twoRecorded := func(s size) string {
		first, second, desired := randomList(1, s.Samples), randomList(2, s.Samples), randomList(3, s.Samples)
		return fmt.Sprintf(`"recorded", "x": %s, "moreInputs": [%s], "d": %s`, first, second, desired)
	}
	return []feature{
		noiseControlFeature("anc, FxLMS", "", `"fxlms", "mu": 1e-5`),
		noiseControlFeature("anc, leaky FxNLMS", "", `"fxnlms", "mu": 0.01, "leak": 0.001`),
		noiseControlFeature("anc, past 90°", `, "delayError": 2`, `"fxlms", "mu": 1e-6`),
		noiseControlFeature("anc, LMS", "", `"lms", "mu": 1e-6`),
		{name: "mvdr", scenarioFor: array, algorithm: `"lms"`},
		scenarioFeature("cancel, filtered reference", `"cancel", "crosstalk": 0.1, "references": [{"feedback": [-0.8]}]`),
		{name: "cancel, two references", scenario: `"cancel", "references": [{"noise": 0.1}, {"path": [1, 0.5]}]`, algorithm: `"lms"`, inputs: 2},
		{name: "recorded, two inputs", scenarioFor: twoRecorded, algorithm: `"lms"`, inputs: 2, oneRun: true},
	}
}
