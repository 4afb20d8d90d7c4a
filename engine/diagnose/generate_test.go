package diagnose_test

import (
	"math"
	"math/rand/v2"

	"adaptlab/engine/param"
)

type object = map[string]any

// generator makes the experiments that a student might set up with the sliders and the form.
type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// between is uniform on a logarithmic scale.
func (g generator) between(low, high float64) float64 {
	return param.Round(low*math.Pow(high/low, g.Float64()), 2)
}

func (g generator) chance(p float64) bool { return g.Float64() < p }

func (g generator) source() object {
	source := pick(g,
		object{},
		object{"spread": g.between(1.5, 100)},
		object{"spread": g.between(1.5, 20)},
		object{"ar": []float64{-1.3, 0.6}},
	)
	if g.chance(0.2) {
		source["law"] = pick(g, "binary", "uniform", "laplace")
	}
	return source
}

func (g generator) tone() []object {
	return []object{{"frequency": g.between(0.02, 0.4), "amplitude": 1}}
}

// scenario returns a scenario and a number of taps, which is 0 if the scenario fixes that itself.
func (g generator) scenario() (scenario object, taps int) {
	taps = pick(g, 1, 2, 2, 3, 4, 8, 8, 11, 16, 32)
	switch g.IntN(14) {
	case 0:
		coupling := 0.95 * g.Float64()
		r := [][]float64{{1, coupling}, {coupling, 1}}
		return object{"kind": "quadratic", "R": r, "p": []float64{0.8, 0.5}, "jmin": g.between(0.001, 1)}, 0
	case 1:
		input := pick(g, object{"ar": []float64{-0.1, -0.8}}, object{"ar": []float64{-0.9}}, object{"ar2Spread": 10})
		return object{"kind": "predict", "input": input}, taps
	case 2:
		return object{"kind": "predict", "input": object{"power": g.between(0.01, 1), "tones": g.tone()}}, max(2, taps)
	case 3, 4:
		width := pick(g, 2.9, 3.1, 3.5)
		noise := g.between(0.001, 0.1)
		symbols := pick(g, "bpsk", "bpsk", "qpsk")
		return object{"kind": "equalise", "width": width, "noise": noise, "symbols": symbols}, pick(g, 7, 11, 21)
	case 5:
		interference := pick(g, g.source(), object{"power": 0, "tones": g.tone()})
		signal := object{"power": g.between(0.001, 1), "ar": []float64{-0.5}}
		return object{"kind": "cancel", "signal": signal, "interference": interference}, max(2, taps)
	case 6:
		return object{"kind": "beamform"}, pick(g, 4, 8)
	case 7:
		return object{"kind": "identify", "input": g.source(), "drift": g.between(1e-9, 1e-4)}, taps
	case 8:
		switch g.IntN(4) {
		case 0:
			return object{"kind": "landscape"}, 0
		case 1:
			return object{"kind": "recorded", "x": object{"recording": "sunspots"}, "removeMean": true}, min(taps, 8)
		}
		return object{"kind": "identify", "input": g.source(), "noise": g.between(0.001, 0.1)}, pick(g, 260, 300)
	}
	scenario = object{"kind": "identify", "input": g.source(), "noise": g.between(1e-4, 1)}
	switch g.IntN(10) {
	case 3:
		scenario["noise"] = object{"law": "impulsive", "power": g.between(1e-3, 0.3)}
	case 0:
		scenario["noise"] = 0
	case 1:
		scenario["plantLength"] = taps + 2
	case 2:
		scenario["regressors"] = "independent"
	}
	return scenario, taps
}

// filter returns an algorithm whose step runs from far too small to too large.
func (g generator) filter(taps int, trace float64, isComplex bool) object {
	step := g.between(0.002, 1.5) / trace
	if g.chance(0.5) {
		step = g.between(0.05, 0.6) / trace
	}
	normalised := pick(g, g.between(0.005, 2.2), g.between(0.1, 1), pick(g, 0.5, 1, 1.9, 1.99))
	choices := []object{
		{"algorithm": "lms", "mu": step},
		{"algorithm": "lms", "mu": step},
		{"algorithm": "lms", "mu": step, "leak": g.between(0.001, 0.3)},
		{"algorithm": "lms", "mu": 4 * step, "block": 8},
		{"algorithm": "nlms", "mu": normalised},
		{"algorithm": "nlms", "mu": normalised},
		{"algorithm": "gngd", "mu": normalised},
	}
	if taps <= 32 && g.chance(0.4) {
		return g.rule(step, normalised)
	}
	if taps > 32 {
		return pick(g, choices...)
	}
	choices = append(choices,
		object{"algorithm": "apa", "mu": normalised / 2},
		object{"algorithm": "rls", "forgetting": pick(g, 0.9, 0.99, 0.999, 1)},
		object{"algorithm": "batch", "method": pick(g, "solve", "white")},
		object{"algorithm": "sd", "mu": 3 * step},
		pick(g,
			object{"algorithm": "sd", "mu": step, "momentum": 0.8},
			object{"algorithm": "sd", "lineSearch": true},
			object{"algorithm": "sd", "mu": 3 * step, "estimateFrom": 100},
		),
	)
	if !isComplex {
		choices = append(choices,
			object{"algorithm": "sign-error", "mu": step / 4},
			object{"algorithm": "sign-data", "mu": step},
			object{"algorithm": "sign-sign", "mu": step / 4},
		)
	}
	return pick(g, choices...)
}

// rule returns an algorithm that runs as a rule: one of the catalogue's, or one that a student might type.
func (g generator) rule(step, normalised float64) object {
	typed := func(mu float64, setup, output, update string) object {
		return object{"algorithm": "rule", "parameters": object{"mu": mu}, "setup": setup, "output": output, "update": update}
	}
	if g.chance(0.3) {
		return pick(g,
			typed(step, "", "", "w = w + mu*conj(e)*x"),
			typed(normalised/10, "", "", "w = w + mu*sign(conj(e))*x/(0.01 + norm(x))"),
			typed(step, "", "", "w = w + mu/(1 + n/100)*conj(e)*x"),
			typed(step, "", "", "w = 0.999*w + mu*conj(e)*x"),
			typed(step, "v = zeros(M, 1)", "y = v'*x", "v = v + mu*conj(e)*x"),
			typed(step, "c = 0", "y = w'*x + c", "w = w + mu*conj(e)*x; c = c + 0.01*e"),
		)
	}
	switch g.IntN(3) {
	case 0:
		return object{"algorithm": pick(g, "kwong", "mathews", "ang", "benveniste", "lmf", "correntropy", "zero-attracting", "lms-newton"), "mu": step}
	case 1:
		return object{"algorithm": pick(g, "proportionate", "dct-lms", "frequency-domain", "lattice", "iir", "volterra"), "mu": normalised / 2}
	}
	return object{"algorithm": pick(g, "set-membership", "sliding-window", "kalman", "kwong", "benveniste", "lmf", "lattice")}
}

// generate returns experiment number seed, as JSON. The lab may refuse it.
func generate(seed int) string {
	g := generator{rand.New(rand.NewPCG(uint64(seed), 11))}
	if seed%5 == 4 {
		return g.generateApplication(seed)
	}
	scenario, taps := g.scenario()
	e := object{"scenario": scenario, "filters": []object{{"algorithm": "lms"}}, "seed": seed}
	if taps > 0 {
		e["taps"] = taps
	}
	if scenario["kind"] == "landscape" {
		e["filters"] = []object{{"algorithm": "sd", "mu": g.between(0.003, 2)}}
		e["start"] = []float64{2*g.Float64() - 1, 2*g.Float64() - 1}
		e["samples"] = int(g.between(30, 500))
		return jsonOf(e)
	}
	plan, err := prepare(jsonOf(e))
	if err != nil {
		return jsonOf(e)
	}
	e["filters"] = []object{g.filter(plan.Taps, plan.Problem().Trace, plan.Components == 2)}
	if scenario["kind"] == "recorded" {
		return jsonOf(e)
	}
	samples := int(g.between(200, 4000))
	e["runs"] = pick(g, 1, 1, 2, 5, 10, 30, 64, 100, 200, 200)
	if plan.Taps > 32 {
		samples *= 3
		e["runs"] = pick(g, 1, 1, 10, 30)
	}
	e["samples"] = samples
	switch choice := g.IntN(12); {
	case choice == 0 && plan.Taps <= 32:
		e["sweep"] = object{"parameter": "taps", "values": []int{plan.Taps, 2 * plan.Taps}}
	case choice == 1 && scenario["kind"] == "identify":
		e["events"] = []object{{"at": g.IntN(samples), "parameter": "scenario.noise", "value": g.between(1e-4, 1)}}
	case choice == 2:
		e["events"] = []object{{"at": g.IntN(samples), "parameter": "filters.0.mu", "value": g.between(0.01, 0.3) / plan.Problem().Trace}}
	}
	return jsonOf(e)
}
