package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"adaptlab/engine"
)

func TestRunsMatchPadasip(t *testing.T) {
	for _, c := range (node{map[string]any{"all": load(t, "padasip.json").value}}).items("all") {
		f := run(t, "%v", c.at("experiment")).Filters[0]
		e := f.FirstRun.E.Re
		allNear(t, f.Name+" weights", f.FirstRun.Weights.Re, c.flat("weights"), 1e-9)
		allNear(t, f.Name+" first errors", e[:5], c.flat("first"), 1e-9)
		allNear(t, f.Name+" last errors", e[len(e)-5:], c.flat("last"), 1e-9)
		near(t, f.Name+" Σe²", floats.Sum(f.MSE), c.num("sumOfSquares"), 1e-9)
	}
}

func TestComplexConvention(t *testing.T) {
	c := reference(t, "stability_and_steady_state/complex_convention")
	r := run(t, `{"scenario": {"kind": "recorded", "x": %v, "d": %v}, "filters": [{"algorithm": "lms", "mu": 0.1}, {"algorithm": "nlms", "mu": 0.5, "eps": 0},
		{"algorithm": "rls", "forgetting": 0.9, "delta": 0.1}, {"algorithm": "apa", "order": 1, "mu": 0.5, "eps": 0}, {"algorithm": "batch"}, {"algorithm": "apa", "order": 2, "mu": 1, "eps": 0}]}`, c.at("x"), c.at("d"))
	for i, key := range []string{"lms_mu0.1", "nlms_mu0.5_eps0", "rls_beta0.9_delta0.1", "nlms_mu0.5_eps0", "limit_of_w", "limit_of_w"} {
		allNear(t, r.Filters[i].Name, flat(r.Filters[i].FirstRun.Weights), c.flat(key), 1e-9)
	}
	allNear(t, "Wiener weights of the record", flat(r.Wiener.Weights), c.flat("limit_of_w"), 1e-9)

	for _, regressor := range regressors {
		r = run(t, `{"scenario": {"kind": "identify", "plant": %v, "noise": 0, "regressors": %q, "input": {"ar": [-0.5], "tones": [{"frequency": 0.1}]}}, "runs": 3, "samples": 3000, "filters": [{"algorithm": "lms"}, {"algorithm": "sd"}]}`, c.at("h"), regressor)
		for _, f := range r.Filters {
			allNear(t, f.Name, flat(f.MeanWeights), c.flat("limit_of_w"), 1e-9)
		}
	}
}

func TestNLMSMisadjustment(t *testing.T) {
	section := reference(t, "stability_and_steady_state/nlms")
	steps := section.flat("mu")
	for _, c := range section.items("cases") {
		for kind := range regressors {
			all := repeat(t, engine.Detail{}, `{%s, "samples": 14000, "runs": 8, "window": {"from": 8000}, "filters": [%s, %s]}`,
				identify(c, kind, onOptimum), each(`{"algorithm": "nlms", "eps": 0, "mu": %v}`, steps), frozen)
			for i, mu := range steps {
				within(t, "theory", all[0].Filters[i].Theory.Misadjustment, c.num("K_white")*mu/(2-mu), 1e-9)
				all.agree(t, fmt.Sprint("K ", c.at("M"), c.at("chi"), kind, mu), c.items("mc_K_" + kind)[i], excessOf(i, mu/(2-mu)))
			}
		}
	}
}

func TestLMSAndNLMSTieOnWhiteInput(t *testing.T) {
	race := reference(t, "stability_and_steady_state/nlms/race")
	r := runPlan(t, prepare(t, `{%s, "samples": 900, "runs": 4000, "filters": [`+lmsAt+`, {"algorithm": "nlms", "eps": 0, "mu": %v}]}`, identify(race, "line", ""), race.at("lms/mu"), race.at("nlms/mu")), engine.Detail{})
	for i, name := range []string{"lms", "nlms"} {
		// The curves fall by 0.5% a sample here, and each point scatters by 2 to 3%.
		within(t, name+" crossing", float64(slices.IndexFunc(r.Filters[i].MSE, func(j float64) bool { return j < 0.02 })), race.num(name+"/n"), 0.03)
	}
}

// For white independent vectors the curves of NLMS, block LMS and least squares are exact, so they must match the ensemble.
func TestExactCurves(t *testing.T) {
	for _, data := range []string{"real", "complex"} {
		all := repeat(t, engine.Detail{Theory: true}, `{%s, "samples": 200, "runs": 256, "filters": [{"algorithm": "nlms", "eps": 0, "mu": 0.7}, {"algorithm": "lms", "mu": 0.4, "block": 5, "leak": 0.1}],
			"events": [{"at": 100, "parameter": "scenario.plant", "value": [0, 1]}, {"at": 150, "parameter": "filters.0.mu", "value": 0.2}]}`, identify(size(6, 1, data), "iid", ""))
		for _, n := range []int{3, 14, 40, 99, 100, 113, 170} {
			for i, f := range all[0].Filters {
				all.agree(t, fmt.Sprint(data, f.Name, n), node{f.Theory.MSE[n]}, mseAt(i, n))
			}
		}
		all = repeat(t, engine.Detail{Theory: true}, `{%s, "samples": 41, "runs": 640, "filters": [{"algorithm": "batch"}]}`, identify(size(6, 30, data), "iid", ""))
		for _, n := range []int{14, 40} {
			all.agree(t, fmt.Sprint(data, " least squares ", n), node{all[0].Filters[0].Theory.MSE[n]}, mseAt(0, n))
		}
	}
}

func TestRLS(t *testing.T) {
	section := reference(t, "stability_and_steady_state/rls")
	scenario := func(c node, rest string) string {
		return identify(size(8, c.num("chi"), "real"), c.at("regressors").value.(string), rest)
	}
	for _, c := range section.items("steady/cases") {
		all := repeat(t, engine.Detail{}, `{%s, "samples": 7000, "runs": 8, "window": {"from": 3500}, "filters": [%s, %s]}`,
			scenario(c, onOptimum), each(`{"algorithm": "rls", "delta": 0.01, "forgetting": %v}`, section.flat("steady/beta")), frozen)
		for i, want := range c.items("mc") {
			within(t, "theory", all[0].Filters[i].Theory.Misadjustment, section.flat("steady/theory")[i], 1e-9)
			all.agree(t, "𝓜", want, excessOf(i, 1))
		}
	}
	for _, c := range section.items("transient_beta1/cases") {
		all := repeat(t, engine.Detail{Theory: true}, `{%s, "samples": 201, "runs": 640, "filters": [{"algorithm": "rls", "delta": 1e-6, "forgetting": 1}, %s]}`, scenario(c, onOptimum), frozen)
		for k, n := range section.flat("transient_beta1/n") {
			within(t, "theory", all[0].Filters[0].Theory.MSE[int(n)]-1, section.flat("transient_beta1/theory")[k], 1e-9)
			all.agree(t, "excess", c.items("mc")[k], func(r *engine.Result) float64 { return r.Filters[0].MSE[int(n)] - r.Filters[1].MSE[int(n)] })
		}
	}
}

func TestTrackingLeakageAndSignError(t *testing.T) {
	section := reference(t, "stability_and_steady_state/variants")
	for _, c := range []struct{ key, scenario, filters, theory string }{
		{"tracking_lms", `, "drift": 1e-6`, each(lmsAt, section.flat("tracking_lms/mu")), "gauss"},
		{"tracking_rls", `, "drift": 1e-6`, each(`{"algorithm": "rls", "delta": 0.01, "forgetting": %v}`, section.flat("tracking_rls/beta")), "theory"},
		{"leaky", "", `{"algorithm": "lms", "mu": 0.01, "leak": 0.1}`, "gauss"},
		{"sign_error", "", each(`{"algorithm": "sign-error", "mu": %v}`, section.flat("sign_error/mu")), "theory"},
	} {
		for kind := range regressors {
			all := repeat(t, engine.Detail{}, `{%s, "samples": 12000, "runs": 32, "window": {"from": 7000}, "filters": [%s]}`, identify(section, kind, c.scenario), c.filters)
			for i, want := range section.items(c.key + "/mc_" + kind) {
				within(t, c.key+" theory", all[0].Filters[i].Theory.SteadyMSE-0.01, section.flat(c.key + "/" + c.theory)[i], 1e-9)
				all.agree(t, c.key+" "+kind, want, func(r *engine.Result) float64 { return steadyOf(i)(r) - 0.01 })
			}
		}
	}
	all := repeat(t, engine.Detail{Instants: 2, Mean: true, Theory: true}, `{%s, "samples": 3000, "runs": 128, "filters": [{"algorithm": "lms", "mu": 0.01, "leak": 0.1}]}`, identify(section, "line", ""))
	allNear(t, "predicted mean", all[0].Filters[0].Trace.PredictedMean.At(1), section.flat("leaky/mean_w"), 1e-5) // e^−12 of the start is left
	for tap, want := range section.items("leaky/mc_line_w_2000_runs_n3000") {
		all.agree(t, "leaky mean", want, func(r *engine.Result) float64 { return r.Filters[0].MeanWeights.Re[tap] })
	}
}

// Each rule is written out here in its textbook form, and fed the engine's own signals.
func TestUpdateRulesAgainstPlainLoops(t *testing.T) {
	const taps, samples = 5, 700
	sign := func(v float64) float64 { return max(-1, min(1, v*1e300)) }
	r := run(t, `{"scenario": {"kind": "identify", "input": {"spread": 5}}, "taps": %d, "samples": %d, "runs": 11, "filters": [
		{"algorithm": "sign-error", "mu": 0.01}, {"algorithm": "sign-data", "mu": 0.02}, {"algorithm": "lms", "mu": 0.1, "leak": 0.2, "block": 3}, {"algorithm": "apa", "order": 3, "mu": 0.4, "eps": 0.1}]}`, taps, samples)
	simulation := engine.NewSimulation(r.Plan, 1)
	var w [4][taps]float64
	gradient, u, d := make([]float64, taps), mat.NewDense(3, taps, nil), mat.NewVecDense(3, nil)
	for n := range samples {
		m := simulation.Step()
		e := func(i int) float64 { return m.D[0] - floats.Dot(w[i][:], m.X) }
		floats.AddScaled(w[0][:], 0.01*sign(e(0)), m.X)
		for tap, step := 0, 0.02*e(1); tap < taps; tap++ {
			w[1][tap] += step * sign(m.X[tap])
		}
		if floats.AddScaled(gradient, e(2), m.X); n%3 == 2 {
			floats.Scale(1-0.1*0.2, w[2][:])
			floats.AddScaled(w[2][:], 0.1/3, gradient)
			clear(gradient)
		}
		u.SetRow(n%3, m.X)
		d.SetVec(n%3, m.D[0])
		var gram mat.Dense
		var errors, step mat.VecDense
		gram.Mul(u, u.T())
		gram.Add(&gram, mat.NewDiagDense(3, []float64{0.1, 0.1, 0.1}))
		errors.MulVec(u, mat.NewVecDense(taps, w[3][:]))
		errors.SubVec(d, &errors)
		if err := errors.SolveVec(&gram, &errors); err != nil {
			t.Fatal(err)
		}
		step.MulVec(u.T(), &errors)
		floats.AddScaled(w[3][:], 0.4, step.RawVector().Data)
	}
	for i, f := range r.Filters {
		allNear(t, f.Name, f.FirstRun.Weights.Re, w[i][:], 1e-10)
	}
}

func TestBatchEstimates(t *testing.T) {
	section := reference(t, "batch_wiener")
	scenario := func(c node, plant string) string {
		return fmt.Sprintf(`"scenario": {"kind": "identify", "input": {"ar": [%v]}, "plant": %s}`, -c.num("pole"), plant)
	}
	h := section.at("h").String()
	for _, c := range section.items("error_vs_N") {
		plant := map[float64]string{1: "[2]", 4: h}[c.num("M")]
		all := repeat(t, engine.Detail{Instants: 2, WeightError: true}, `{%s, "samples": %v, "runs": 128, "filters": [{"algorithm": "batch"}, {"algorithm": "batch", "method": "white"}]}`, scenario(c, plant), c.at("N"))
		for i, key := range []string{"mc_solve", "mc_trick"} {
			all.agree(t, fmt.Sprint(key, c.at("M"), c.at("pole"), c.at("N")), c.at(key), func(r *engine.Result) float64 { return r.Filters[i].Trace.WeightError[1] })
		}
	}
	for _, c := range section.items("trick_limit") {
		p := prepare(t, `{%s, "filters": [%s]}`, scenario(c, h), frozen).Problem()
		allNear(t, "p", p.P, c.flat("w"), 1e-9)
		near(t, "J at p", p.Cost(p.P), c.num("J"), 1e-9)
		near(t, "σd²", p.Power, c.num("power_d"), 1e-9)
	}
	for _, c := range section.items("two_tap_fit_of_h/cases") {
		all := repeat(t, engine.Detail{}, `{%s, "taps": 2, "samples": 10000, "runs": 16, "filters": [{"algorithm": "batch"}]}`, scenario(c, h))
		allNear(t, "w₀", all[0].Wiener.Weights.Re, c.flat("w0"), 1e-9)
		near(t, "Jmin", all[0].Wiener.Jmin, c.num("Jmin"), 1e-9)
		all.agree(t, "J", c.at("mc_J"), steadyOf(0))
		for tap, want := range c.items("mc_w") {
			all.agree(t, "w", want, func(r *engine.Result) float64 { return r.Filters[0].MeanWeights.Re[tap] })
		}
	}
}
