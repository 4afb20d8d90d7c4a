package engine_test

import (
	"math"
	"testing"

	"adaptlab/engine"
)

func checkDescent(t *testing.T, r *engine.Result, instants []float64, want node) {
	t.Helper()
	f := r.Filters[0]
	for k, n := range instants {
		allNear(t, "w", f.Trace.FirstRun.At(int(n)), flatten(want.items("w")[k].value), 1e-9)
		near(t, "J", f.MSE[int(n)], want.flat("J")[k], 1e-11) // the reference subtracts, so its error is absolute
	}
	for i, factor := range want.flat("mode_factors") {
		within(t, "τ", f.Theory.TimeConstants[i], -1/math.Log(math.Abs(factor)), 1e-9)
	}
}

func TestDescentOnTheTwoTapPredictor(t *testing.T) {
	section := reference(t, "ar2_descent")
	for _, c := range section.items("cases") {
		for _, descent := range c.items("descent") {
			r := run(t, `{"scenario": {"kind": "predict", "input": {"ar2Spread": %v}}, "samples": 51, "filters": [{"algorithm": "sd", "mu": %v}]}`, c.at("chi"), descent.at("mu"))
			allNear(t, "eigenvalues", r.Wiener.Eigenvalues, c.flat("eigenvalues"), 1e-9)
			allNear(t, "p", r.Wiener.P.Re, c.flat("p"), 1e-9)
			allNear(t, "w₀", r.Wiener.Weights.Re, c.flat("w0"), 1e-9)
			within(t, "Jmin", r.Wiener.Jmin, c.num("Jmin"), 1e-9)
			allNear(t, "v(0)", r.Plan.Problem().ToModes(r.Plan.Start), c.flat("v0"), 1e-9)
			checkDescent(t, r, section.flat("n"), descent)
		}
	}
}

func TestTwoTapPredictorSignals(t *testing.T) {
	for _, c := range reference(t, "ar2_descent").items("cases") {
		// A frozen filter's MSE is a moment of the signal: r(0) at w = 0, and 2r(0) − 2r(1) at [1, 0].
		at := func(start string) trials {
			return repeat(t, engine.Detail{}, `{"scenario": {"kind": "predict", "input": {"ar2Spread": %v}}, "start": %s, "samples": 5000, "runs": 32, "window": {"from": 0}, "filters": [%s]}`, c.at("chi"), start, frozen)
		}
		power, difference := at("[0, 0]"), at("[1, 0]")
		power.agree(t, "r(0)", c.at("mc_r0"), steadyOf(0))
		power.agree(t, "r(1)", c.at("mc_r1"), func(r *engine.Result) float64 { return steadyOf(0)(r) - steadyOf(0)(difference[r.Experiment.Seed])/2 })
		at(c.at("descent/0/w/4").String()).agree(t, "J at w(10)", c.at("mc_J_at_w10_mu0.3"), steadyOf(0))
	}
}

func TestDescentOnGivenStatistics(t *testing.T) {
	section := reference(t, "two_tap_descent")
	const experiment = `{"scenario": {"kind": "quadratic", "R": [[1, 0.8], [0.8, 1]], "p": [0.8, 0.5]}, "samples": 51, "filters": [{"algorithm": "sd", %s}]}`
	for _, descent := range section.items("descent") {
		r := run(t, experiment, `"mu": `+descent.at("mu").String())
		allNear(t, "w₀", r.Wiener.Weights.Re, section.flat("w0"), 1e-9)
		allNear(t, "eigenvalues", r.Wiener.Eigenvalues, section.flat("eigenvalues"), 1e-9)
		allNear(t, "v(0)", r.Plan.Problem().ToModes(r.Plan.Start), section.flat("v0"), 1e-9)
		near(t, "σd²", r.Wiener.DesiredPower, section.num("min_power_d"), 1e-9)
		near(t, "2/λmax", r.Wiener.Limits.Mean, section.num("mu_max"), 1e-9)
		checkDescent(t, r, section.flat("n"), descent)
	}

	r := run(t, experiment, `"lineSearch": true`)
	path := r.Filters[0].Trace.FirstRun
	allNear(t, "J", r.Filters[0].MSE[1:5], section.flat("line_search/excess_at_n1_to_4"), 1e-9)
	allNear(t, "w(4)", path.At(4), section.flat("line_search/w4"), 1e-9)
	for n, mu := range section.flat("line_search/mu_at_n0_to_3") {
		w := path.At(n)
		near(t, "step", (path.At(n + 1)[0]-w[0])/(0.8-w[0]-0.8*w[1]), mu, 1e-9)
	}
}

func TestMomentumFollowsItsRecursion(t *testing.T) {
	r := run(t, `{"scenario": {"kind": "quadratic", "R": [[1, 0.8], [0.8, 1]], "p": [0.8, 0.5]}, "samples": 40,
		"filters": [{"algorithm": "sd", "mu": 0.4, "momentum": 0.6}], "events": [{"at": 20, "parameter": "scenario.R", "value": [[2, 0.3], [0.3, 1]]}]}`)
	var w, step [2]float64
	for n := range 40 {
		g := [2]float64{0.8 - w[0] - 0.8*w[1], 0.5 - 0.8*w[0] - w[1]}
		if n >= 20 {
			g = [2]float64{0.8 - 2*w[0] - 0.3*w[1], 0.5 - 0.3*w[0] - w[1]}
		}
		for i := range w {
			step[i] = 0.6*step[i] + 0.4*g[i]
			w[i] += step[i]
		}
		allNear(t, "w", r.Filters[0].Trace.FirstRun.At(n+1), w[:], 1e-12)
	}
}

func TestTheStartDecidesWhichMinimum(t *testing.T) {
	// Himmelblau's minima and its one local maximum, as published.
	for start, want := range map[string][]float64{"[1, 1]": {3, 2}, "[-1, 1]": {-2.805118, 3.131312}, "[-2, -2]": {-3.779310, -3.283186}, "[2, -2]": {3.584428, -1.848126}} {
		r := run(t, `{"scenario": {"kind": "landscape", "surface": "himmelblau"}, "start": %s, "filters": [{"algorithm": "sd", "mu": 0.01}]}`, start)
		allNear(t, "minimum", r.Filters[0].MeanWeights.Re, want, 1e-6)
	}
	r := run(t, `{"scenario": {"kind": "landscape", "surface": "himmelblau", "ascend": true}, "filters": [{"algorithm": "sd", "mu": 0.01}]}`)
	allNear(t, "summit", r.Filters[0].MeanWeights.Re, []float64{-0.270845, -0.923039}, 1e-6)
	within(t, "height", r.Filters[0].SteadyMSE, 181.617, 1e-5)
}

func TestLandscapeSlopesMatchTheirHeights(t *testing.T) {
	for _, surface := range []string{"hills", "himmelblau"} {
		p := prepare(t, `{"scenario": {"kind": "landscape", "surface": %q}, "filters": [{"algorithm": "sd"}]}`, surface).Problem()
		const h = 1e-6
		for _, w := range [][]float64{{0.3, -1}, {-2, 1.5}} {
			slopes := []float64{p.Cost([]float64{w[0] - h, w[1]}) - p.Cost([]float64{w[0] + h, w[1]}), p.Cost([]float64{w[0], w[1] - h}) - p.Cost([]float64{w[0], w[1] + h})}
			allNear(t, "−½∇J", p.Downhill(w), []float64{slopes[0] / (4 * h), slopes[1] / (4 * h)}, 1e-7)
		}
	}
}
