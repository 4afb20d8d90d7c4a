package engine_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"adaptlab/engine"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
)

func TestAComplexPlantInNMakesD(t *testing.T) {
	r := simulate.Run(t, `{"scenario": {"kind": "identify", "plant": "exp(j*n/10), 2*(n >= 300)", "noise": 0},
		"samples": 700, "runs": 40, "filters": [{"algorithm": "nlms"}]}`)
	x, d := r.Signals.X, r.Signals.D
	for n := 1; n < 700; n++ {
		want := cmplx.Rect(1, float64(n)/10) * x.At(n)
		if n >= 300 {
			want += 2 * x.At(n-1)
		}
		expect.Near(t, fmt.Sprint("the gap at ", n), cmplx.Abs(d.At(n)-want), 0, 1e-12)
	}
	expect.AllNear(t, "w₀(10)", r.Plan.OptimumAt(10), []float64{math.Cos(1), -math.Sin(1), 0, 0}, 1e-12)
}

func TestTheWeightErrorAndTheVerdictFollowAPlantInN(t *testing.T) {
	f := simulate.Diagnose(t, `{"scenario": {"kind": "identify", "plant": "[1; n/100]"}, "samples": 200, "runs": 8,
		"filters": [%s]}`, simulate.Frozen).Filters[0]
	for k, n := range f.Trace.N[1:] {
		expect.Near(t, "‖w₀‖²", f.Trace.WeightError[k+1], 1+math.Pow(float64(n-1)/100, 2), 1e-12)
	}
	expect.Notes(t, []string{f.Finding.Sentence("LMS")}, "The plant changes with n")
	if f.Theory != nil {
		t.Errorf("it has the theory %q", f.Theory.Basis)
	}
}

// For AR(1) input of pole ρ, the best guess at x(n−1) from x(n) is ρ·x(n).
func TestAShortFiltersOptimumFollowsTheTapsThatItLacks(t *testing.T) {
	plan := simulate.Prepare(t, `{"scenario": {"kind": "identify", "input": {"ar": [-0.6]}, "plant": "[1; n/100]"},
		"taps": 1, "filters": [{"algorithm": "lms"}]}`)
	expect.AllNear(t, "w₀(50)", plan.OptimumAt(50), []float64{1 + 0.6*0.5}, 1e-12)
}

// With R = 1, descent on w₀ = cn lags by v(n) = (c/μ)(1 − (1 − μ)ⁿ).
func TestDescentLagsBehindARamp(t *testing.T) {
	r := simulate.Run(t, `{"scenario": {"kind": "identify", "plant": "0.01*n", "noise": 0.5}, "samples": 50,
		"filters": [{"algorithm": "sd", "mu": 0.1}]}`)
	for n, mse := range r.Filters[0].MSE {
		expect.Near(t, "J", mse, 0.5+math.Pow(0.1*(1-math.Pow(0.9, float64(n))), 2), 1e-12)
	}
}

func TestABadPlantInNIsRefused(t *testing.T) {
	for scenario, want := range map[string]string{
		`"plant": "[1; cos(k)]"`:                     "k",
		`"plant": "1/(n - 7)"`:                       "at n = 7",
		`"plant": "ones(n + 1, 1)"`:                  "cannot set a size",
		`"plant": "n*eye(2)"`:                        "one row or one column",
		`"plant": "n", "feedback": [0.5]`:            "left out",
		`"plant": "n", "regressors": "independent"`:  "line",
		`"plant": [1], "feedback": "[0.5*cos(n/9)]"`: "list of numbers",
	} {
		text := `{"scenario": {"kind": "identify", ` + scenario + `}, "filters": [{"algorithm": "lms"}]}`
		if fault := faultOf(t, text, engine.Host{}); !strings.Contains(fault.Reason, want) {
			t.Errorf("%s gave %v, want %q", scenario, fault, want)
		}
	}
}

// With independent Gaussian regressors, the theory of LMS is exact at every sample.
func TestTheTheoryOfAMarkovPlant(t *testing.T) {
	for _, input := range []string{`{"spread": 5}`, `{"complex": true}`} {
		repeats := simulate.Repeat(t, engine.Detail{Theory: true}, `{"taps": 3, "samples": 300, "runs": 128,
			"scenario": {"kind": "identify", "input": %s, "drift": 0.01, "pole": 0.9, "regressors": "independent"},
			"filters": [{"algorithm": "lms", "mu": 0.05}]}`, input)
		theory := repeats[0].Filters[0].Theory
		for _, n := range []int{3, 20, 60} {
			expect.TrueMean(t, fmt.Sprint("J at ", n), repeats.MSE(0, n), theory.MSE[n])
		}
		expect.TrueMean(t, "steady MSE", repeats.SteadyMSE(0), float64(theory.SteadyMSE))
		expect.Within(t, "the end of the curve", stat.Mean(theory.MSE[290:], nil), float64(theory.SteadyMSE), 1e-4)
	}
}
