package scenario_test

import (
	"testing"

	"gonum.org/v1/gonum/stat"

	"adaptlab/engine"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
)

// J at any fixed weights depends only on R, p and the power of d, which the law of the noise leaves alone.
func TestAnArrayKeepsItsStatisticsInImpulsiveNoise(t *testing.T) {
	for _, array := range []string{`"beamform"`, `"mvdr", "elements": 4`} {
		const format = `{"scenario": {"kind": %s, "noise": 3, "law": "impulsive"}, "start": [0.3, [0, -0.2], [0.1, 0.4]],
			"samples": 400, "runs": 32, "filters": [%s]}`
		repeats := simulate.Repeat(t, engine.Detail{}, format, array, simulate.Frozen)
		plan := repeats[0].Plan
		expect.TrueMean(t, array, repeats.SteadyMSE(0), plan.Problem().Cost(plan.Start))
	}
}

// With no waves, an element has only its noise, whose excess kurtosis is 78.57.
func TestAnArraysNoiseCanBeImpulsive(t *testing.T) {
	r := simulate.Run(t, `{"scenario": {"kind": "beamform", "sources": [{"power": 0}], "law": "impulsive"}, "taps": 2,
		"samples": 100000, "runs": 1, "filters": [%s]}`, simulate.Frozen)
	expect.Within(t, "excess kurtosis", stat.ExKurtosis(r.Signals.X.Re, nil), 78.57, 0.15)
}
