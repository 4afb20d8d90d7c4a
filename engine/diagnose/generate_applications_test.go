package diagnose_test

import "adaptlab/engine/filter"

// application returns a scenario that has filters or signals of its own, with its taps and the algorithms that suit it.
func (g generator) application() (scenario object, taps int, algorithms []string) {
	plain := []string{"lms", "nlms", "rls"}
	switch g.IntN(6) {
	case 0, 1:
		return g.noiseControl(), pick(g, 2, 8, 10, 16), []string{"fxlms", "fxlms", "fxnlms", "lms"}
	case 2, 3:
		return g.receiver(), pick(g, 5, 11, 15), append(plain, "dfe", "dfe-nlms", "dfe-rls", "cma")
	case 4:
		return object{"kind": "mvdr", "elements": pick(g, 4, 8), "look": pick(g, 10, 10, 13), "noise": g.between(0.01, 1)}, 0, plain
	}
	return pick(g,
		object{"kind": "identify", "input": g.source(), "drift": g.between(1e-7, 1e-3), "pole": pick(g, 0.9, 0.99, 0.999)},
		object{"kind": "identify", "input": object{"band": []float64{0, pick(g, 0.2, 0.45)}}, "noise": g.between(1e-3, 0.1)},
	), pick(g, 2, 4, 8), append(plain, "kalman")
}

func (g generator) noiseControl() object {
	scenario := object{"kind": "anc", "noise": g.source(), "signal": g.between(1e-3, 0.1)}
	switch g.IntN(5) {
	case 0:
		scenario["noise"] = object{"power": 0, "tones": g.tone()}
		scenario["phaseError"] = g.IntN(241) - 120
	case 1:
		scenario["delayError"] = pick(g, -1, 1)
	case 2:
		scenario["estimate"] = []float64{0, 0, 0, g.between(0.3, 2), pick(g, -0.4, 0, 0.4, 1)}
	case 3:
		scenario["primary"] = []float64{0, 0, 1, 0.5}
		scenario["estimate"] = []float64{0, 0, 0, 1, pick(g, -0.4, 0.4, 0.8)}
	}
	return scenario
}

func (g generator) receiver() object {
	scenario := object{"kind": "equalise", "symbols": pick(g, "bpsk", "pam4", "qpsk", "16qam"), "snr": g.between(10, 35)}
	if g.chance(0.5) {
		scenario["channel"] = pick(g, []float64{0.407, 0.815, 0.407}, []float64{1, 0.5}, []float64{0.3, 1, -0.2})
	}
	if g.chance(0.6) {
		scenario["training"] = pick(g, 0, 50, 150)
	}
	return scenario
}

// generateApplication returns an experiment whose step runs from a tenth of its default to several times that.
func (g generator) generateApplication(seed int) string {
	scenario, taps, algorithms := g.application()
	algorithm := object{"algorithm": pick(g, algorithms...)}
	e := object{"scenario": scenario, "filters": []object{algorithm}, "seed": seed}
	e["samples"] = int(g.between(400, 4000))
	e["runs"] = pick(g, 1, 5, 10, 30, 100)
	if taps > 0 {
		e["taps"] = taps
	}
	plan, err := prepare(jsonOf(e))
	if err != nil {
		return jsonOf(e)
	}
	if mu, hasStep := filter.StepOf(plan.Stages[0].Filters[0]); hasStep {
		algorithm["mu"] = mu * g.between(0.1, 6)
	}
	return jsonOf(e)
}
