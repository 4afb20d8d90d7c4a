package engine_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

// With nothing random in it, a generated scenario is a recorded one whose d can be worked out by hand.
func TestARecordingThroughAPlant(t *testing.T) {
	const lms = `"taps": 2, "filters": [{"algorithm": "lms", "mu": 0.1}]`
	generated := run(t, `{"scenario": {"kind": "identify", "input": {"samples": [1.5, 2, 2.5], "gain": 2, "removeMean": true, "mean": 0, "impulse": 2}, "plant": [1, -2, 3], "noise": {"samples": [0, 1]}}, %s}`, lms)
	// x = 2·[−0.5, 0, 0.5] + 2δ(n), and d = h∗x + [0, 1, 0].
	byHand := run(t, `{"scenario": {"kind": "recorded", "x": [1, 0, 1], "d": [1, -1, 4]}, %s}`, lms)
	allNear(t, "e", generated.Filters[0].FirstRun.E.Re, byHand.Filters[0].FirstRun.E.Re, 1e-15)
	allNear(t, "r", generated.Wiener.R.Re, []float64{2.0 / 3, 0}, 1e-15)
	allNear(t, "p", generated.Wiener.P.Re, []float64{5.0 / 3, -1.0 / 3}, 1e-15)
	near(t, "σd²", generated.Wiener.DesiredPower, 6, 1e-15)
	hasNote(t, generated, "recorded input and noise", "simulated")
}

// The statistics are expectations, so they are what the averages of many seeds tend to.
func TestARecordingWithNoiseAndAMeanAdded(t *testing.T) {
	const seeds, samples, taps = 1000, 5, 3
	const experiment = `{"scenario": {"kind": "cancel", "interference": {"samples": [1, [2, -1], -1, [0, 3], 2], "power": 0.2, "ar": [-0.5], "mean": 0.7},
		"signal": {"samples": [0.5, 1, [1, 1]], "mean": -0.3, "power": 0.1}, "path": [1, [0, 0.5]], "crosstalk": 0.4}, "taps": 3, "seed": %d, "filters": [{"algorithm": "lms"}]}`
	// Each seed gives an estimate of R, p and σd², as real and imaginary parts.
	estimates := make([][]float64, 2*(taps*taps+taps+1))
	for seed := range seeds {
		in := prepare(t, experiment, seed).Inputs(samples)
		line, sums := append(in.Past.Values(), in.X.Values()...), make([]complex128, len(estimates)/2)
		for n := range samples {
			d := in.D.At(n)
			sums[taps*taps+taps] += d * cmplx.Conj(d) / samples
			for i := range taps {
				sums[taps*taps+i] += line[n+taps-1-i] * cmplx.Conj(d) / samples
				for j := range taps {
					sums[i*taps+j] += line[n+taps-1-i] * cmplx.Conj(line[n+taps-1-j]) / samples
				}
			}
		}
		for k, value := range param.Interleave(sums, 2) {
			estimates[k] = append(estimates[k], value)
		}
	}
	problem := prepare(t, experiment, 0).Problem()
	for k, got := range slices.Concat(flat(problem.R.List(0)), flat(problem.R.List(1)), flat(problem.R.List(2)), problem.P, []float64{problem.Power, 0}) {
		if mean, deviation := stat.MeanStdDev(estimates[k], nil); math.Abs(got-mean) > 4.5*deviation/math.Sqrt(seeds)+1e-14 {
			t.Errorf("entry %d is %v, and the seeds give %v ± %v", k, got, mean, deviation/math.Sqrt(seeds))
		}
	}
}

func TestClips(t *testing.T) {
	loads := 0
	host := engine.Host{Cache: engine.NewCache(4, 4), Private: engine.NewCache(1, 1), Library: func(clip param.Clip, _ []engine.Recording) (param.List, error) {
		loads++
		clip.Rate = new(map[string]float64{"slow": 8000, "fast": 16000}[clip.Recording])
		return param.List{Re: []float64{1, 2, 3}, Clip: &clip}, nil
	}}
	with := func(scenario string) (*engine.Plan, error) {
		e, err := engine.Parse(fmt.Appendf(nil, `{"scenario": %s, "filters": [{"algorithm": "lms"}]}`, scenario))
		if err != nil {
			return nil, err
		}
		before := string(param.Encode(e))
		plan, err := engine.Prepare(e, host)
		if string(param.Encode(e)) != before {
			t.Errorf("Prepare changed its experiment to %s", param.Encode(e))
		}
		return plan, err
	}
	plan, err := with(`{"kind": "identify", "input": {"samples": {"recording": "slow"}}, "plant": {"recording": "slow"}}`)
	if err != nil || loads != 2 || plan.Rate != 8000 || plan.Taps != 3 || plan.Samples != 3 || !strings.Contains(string(param.Encode(plan.Experiment)), `"plant":{"recording":"slow"`) {
		t.Fatalf("%+v, %v", plan, err)
	}
	if host.Cache.RecordedBytes() != 0 || host.Private.RecordedBytes() == 0 {
		t.Error("what derives from a user's recording must be cached for them alone")
	}
	for scenario, want := range map[string]string{
		`{"kind": "recorded", "x": {"recording": "slow"}, "d": {"recording": "fast"}}`: "scenario.d: is sampled at 16000 Hz, but another recording here at 8000 Hz",
		`{"kind": "recorded", "x": {"recording": "slow", "column": 0}}`:                "scenario.x.column: 0 is out of range",
		`{"kind": "recorded", "x": {"recording": "slow", "colunm": 1}}`:                `did you mean "column"`,
		`{"kind": "identify", "input": {"samples": [1]}, "regressors": "independent"}`: `scenario.regressors: must be "line"`,
	} {
		if _, err := with(scenario); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
