package filter_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"adaptlab/engine"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
	"adaptlab/engine/scenario"
	"adaptlab/examples"
)

// preset is the result of the preset that shows what an algorithm is for. That algorithm is its last filter.
type preset struct {
	*engine.Result
	t    *testing.T
	last int
}

func (p preset) mse(filter, from, to int) float64 {
	return stat.Mean(p.Filters[filter].MSE[from:to], nil)
}

// weightError returns the mean of ‖w − w₀‖² over the last fifth of the run.
func (p preset) weightError(filter int) float64 {
	trace := p.Filters[filter].Trace.WeightError
	return stat.Mean(trace[len(trace)*4/5:], nil)
}

// step returns the mean of the variable mu, and its value in the first run, at each sample.
func (p preset) step() engine.VariableTrace {
	trace, err := p.Plan.TraceVariable(p.last, "mu", func() error { return nil })
	if err != nil {
		p.t.Fatal(err)
	}
	return trace
}

func (p preset) finalStep() float64 { return stat.Mean(p.step().Mean[p.Plan.WindowFrom:], nil) }

func (p preset) expectBelow(what string, value, bound float64) {
	p.t.Helper()
	if !(value < bound) {
		p.t.Errorf("%s is %.3g, and should be below %.3g", what, value, bound)
	}
}

// claims holds, for each preset, what its title says and what the mathematics gives.
var claims = map[string]func(preset){
	"kwong": func(p preset) {
		p.expectBelow("the early MSE", p.mse(2, 50, 100), 1.5*p.mse(0, 50, 100))
		p.expectBelow("the weight error", p.weightError(2), p.weightError(1))
		expect.Within(p.t, "γJ/(1 − α)", p.finalStep(), 0.006*0.01/0.03, 0.05)
	},
	"mathews": func(p preset) {
		p.expectBelow("ten times the starting step", 0.01, slices.Max(p.step().Mean))
		p.expectBelow("the early MSE", p.mse(1, 300, 400), p.mse(0, 300, 400)/10)
	},
	"ang": func(p preset) {
		p.expectBelow("the weight error of Mathews–Xie", p.weightError(1), p.weightError(0))
		p.expectBelow("that of Ang–Farhang", p.weightError(2), p.weightError(1)/2)
	},
	// The excess μ·Jmin·tr R/2 + qM/(2μ) is least at μ = √(qM/(Jmin·tr R)).
	"benveniste": func(p preset) {
		expect.Within(p.t, "the step", p.finalStep(), math.Sqrt(1e-5*4/(0.1*4)), 0.2)
		p.expectBelow("the weight error", p.weightError(2), 1.15*p.weightError(1))
	},
	// A Gaussian error of power J passes the bound γ with the chance erfc(γ/√(2J)).
	"set-membership": func(p preset) {
		steps := p.step().First[300:]
		share := float64(floats.Count(func(mu float64) bool { return mu > 0 }, steps)) / float64(len(steps))
		expect.Within(p.t, "the share of samples that update", share, math.Erfc(math.Sqrt(0.05/2/p.mse(1, 300, 1500))), 0.35)
		p.expectBelow("the weight error", p.weightError(1), p.weightError(0)/5)
	},
	// At equal speed, LMS has 9(Ev²)³/Ev⁶ times the misadjustment of LMF, which is 9 in binary noise.
	"lmf": func(p preset) { expect.Within(p.t, "the ratio", p.weightError(0)/p.weightError(1), 9, 0.2) },
	// LMS leaves μMσv²/2 for the whole noise. Correntropy leaves that for the tenth which is not impulses.
	"correntropy": func(p preset) {
		expect.Within(p.t, "LMS", p.weightError(0), 0.02*8*0.1/2/(1-0.1), 0.2)
		expect.Within(p.t, "correntropy", p.weightError(1), 0.02*8*0.01/2/(1-0.1), 0.2)
	},
	"proportionate": func(p preset) {
		p.expectBelow("the early MSE", p.mse(1, 150, 250), p.mse(0, 150, 250)/10)
		expect.Within(p.t, "the final weight error", p.weightError(1), p.weightError(0), 0.15)
	},
	"zero-attracting": func(p preset) {
		p.expectBelow("the weight error", p.weightError(1), 0.7*p.weightError(0))
		expect.Within(p.t, "the bias ρ/(μσx²)", 1-p.Filters[1].MeanWeights.Re[4], 0.0003/0.015, 0.15)
	},
	// Each mean weight closes on its optimum by the same factor, 1 − μ·tr R/M.
	"lms-newton": func(p preset) {
		trace := p.Filters[1].Trace
		k, _ := slices.BinarySearch(trace.N, 50)
		share := 1 - math.Pow(1-0.02, float64(trace.N[k]))
		expect.AllNear(p.t, "the mean weights", trace.Mean.At(k), []float64{share, -0.4 * share}, 0.05)
	},
	// With a step of μ/M on outputs of unit power, the misadjustment is near μ/(2 − μ).
	"dct-lms": func(p preset) {
		p.expectBelow("the early MSE", p.mse(1, 500, 700), p.mse(0, 500, 700)/4)
		expect.Within(p.t, "the misadjustment", p.Filters[1].Misadjustment, 0.2/1.8, 0.2)
	},
	"dft-lms": func(p preset) {
		p.expectBelow("the early MSE", p.mse(p.last, 600, 800), p.mse(0, 600, 800)/4)
	},
	"frequency-domain": func(p preset) {
		p.expectBelow("the early MSE", p.mse(1, 2500, 3500), p.mse(0, 2500, 3500)/4)
		p.expectBelow("the multiplications", float64(p.Filters[1].Multiplications), float64(p.Filters[0].Multiplications))
	},
	// The input 1/(1 − 1.6z⁻¹ + 0.8z⁻²) has the reflection coefficients −1.6/1.8 and 0.8, and then zeros.
	"lattice": func(p preset) {
		p.expectBelow("the early excess", p.mse(1, 400, 600)-0.01, (p.mse(0, 400, 600)-0.01)/3)
		expect.AllNear(p.t, "k", p.finalVariable("k"), []float64{-1.6 / 1.8, 0.8, 0, 0, 0, 0, 0}, 0.08)
	},
	"sliding-window": func(p preset) {
		p.expectBelow("the MSE one window after the change", p.mse(1, 501, 520), 1.2e-4)
		p.expectBelow("a hundred times that", 1e-2, p.mse(0, 501, 520))
		expect.AllNear(p.t, "w", p.Filters[1].FirstRun.Weights.Re, leastSquaresOfTheLast(p.Plan, 100), 1e-3)
	},
	// For slow drift, the least excess that any tracker has is √(q·Jmin)·Σ√λ.
	"kalman": func(p preset) {
		least := 0.0
		for _, lambda := range p.Plan.Problem().Eigenvalues {
			least += math.Sqrt(1e-5 * 0.01 * lambda)
		}
		expect.Within(p.t, "the excess", p.Filters[2].SteadyMSE-0.01, least, 0.15)
		p.expectBelow("the MSE", float64(p.Filters[2].SteadyMSE), float64(min(p.Filters[0].SteadyMSE, p.Filters[1].SteadyMSE)))
	},
	"iir": func(p preset) {
		expect.AllNear(p.t, "w", p.Filters[1].MeanWeights.Re, []float64{0.5, 0.25}, 0.02)
		expect.AllNear(p.t, "a", p.finalVariable("a"), []float64{-1.2, 0.6}, 0.04)
		p.expectBelow("the MSE", float64(p.Filters[1].SteadyMSE), p.Plan.Problem().Jmin/50)
	},
	// The recording is the Hénon map, x(n) = 1 − 1.4x(n−1)² + 0.3x(n−2), less its mean m.
	"volterra": func(p preset) {
		m := stat.Mean(p.Plan.Experiment.Scenario.(*scenario.Recorded).X.Re, nil)
		got := slices.Concat(p.finalVariable("c"), p.Filters[1].FirstRun.Weights.Re, p.finalVariable("H"))
		expect.AllNear(p.t, "c, w and H", got, []float64{1 - 0.7*m - 1.4*m*m, -2.8 * m, 0.3, -1.4, 0, 0, 0}, 0.02)
	},
}

func (p preset) finalVariable(name string) []float64 {
	simulation := engine.NewSimulation(p.Plan, 1)
	simulation.Advance(p.Plan.Samples)
	variables := simulation.Variables(p.last)
	return variables[slices.IndexFunc(variables, func(v engine.Variable) bool { return v.Name == name })].Values.Re
}

// leastSquaresOfTheLast fits the first run's last samples directly.
func leastSquaresOfTheLast(plan *engine.Plan, count int) []float64 {
	in := plan.Inputs(plan.Samples)
	first := plan.Samples - count
	regressors := mat.NewDense(count, plan.Taps, nil)
	regressors.Apply(func(i, tap int, _ float64) float64 { return in.X.Re[first+i-tap] }, regressors)
	var w mat.VecDense
	_ = w.SolveVec(regressors, mat.NewVecDense(count, in.D.Re[first:])) // White noise gives a regular system.
	return w.RawVector().Data
}

func TestEachPresetShowsWhatItsAlgorithmIsFor(t *testing.T) {
	for name, check := range claims {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := simulate.Run(t, "%s", examples.Experiment(name))
			check(preset{Result: r, t: t, last: len(r.Filters) - 1})
		})
	}
}

// Each of these settings turns an algorithm into another, by algebra.
func TestSpecialCasesAreOtherAlgorithms(t *testing.T) {
	const fixedStep = `"mu": 0.02, "muMin": 0, "muMax": 1, `
	for _, pair := range [][2]string{
		{`"kwong", ` + fixedStep + `"alpha": 1, "gamma": 0`, `"lms", "mu": 0.02`},
		{`"ang", ` + fixedStep + `"rho": 0.001, "alpha": 0`, `"mathews", ` + fixedStep + `"rho": 0.001`},
		{`"set-membership", "gamma": 1e-100`, `"nlms", "mu": 1`},
		{`"proportionate", "mu": 0.5, "alpha": -1, "eps": 0.025`, `"nlms", "eps": 0.1`},
		{`"dct-lms", "mu": 0.08, "beta": 1, "power": 1, "eps": 1e-100`, `"lms", "mu": 0.02`},
		{`"kalman", "q": 0, "r": 0.5, "p0": 10`, `"rls", "forgetting": 1, "delta": 0.05`},
		{`"sliding-window", "window": 200`, `"rls", "forgetting": 1`},
	} {
		for kind, signals := range scenarios {
			r := simulate.Run(t, `{"scenario": %s, "samples": 150, "runs": 2, "filters": [{"algorithm": %s}, {"algorithm": %s}]}`,
				signals, pair[0], pair[1])
			expect.AllNear(t, pair[0]+", "+kind, r.Filters[0].MSE, r.Filters[1].MSE, 1e-9)
		}
	}
}

func TestFrequencyDomainLMSWithFixedPowersIsBlockLMS(t *testing.T) {
	r := simulate.Recorded(t, simulate.WhiteNoise(100), simulate.WhiteNoise(101)[1:], 5,
		`{"algorithm": "frequency-domain", "mu": 0.1, "beta": 1, "power": 1, "eps": 1e-100}, {"algorithm": "lms", "mu": 0.1, "block": 5}`)
	expect.AllNear(t, "e", r.Filters[0].FirstRun.E.Re, r.Filters[1].FirstRun.E.Re, 1e-9)
}

// With ρ = 0 the step is fixed, so ψ must be the derivative of the weights of LMS by that step.
func TestBenvenisteCarriesTheExactDerivative(t *testing.T) {
	const mu, change = 0.03, 1e-6
	r := simulate.Run(t, `{"scenario": %s, "samples": 60, "runs": 1, "filters": [%s, {"algorithm": "benveniste", "mu": %v, "muMax": 1, "rho": 0}]}`,
		scenarios["real"], simulate.Each(simulate.LMS, mu+change, mu-change), mu)
	derivative := floats.SubTo(make([]float64, 4), r.Filters[0].FirstRun.Weights.Re, r.Filters[1].FirstRun.Weights.Re)
	floats.Scale(1/(2*change), derivative)
	expect.AllNear(t, "ψ", preset{Result: r, t: t, last: 2}.finalVariable("psi"), derivative, 1e-6)
}
