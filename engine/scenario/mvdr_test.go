package scenario_test

import (
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/examples"
)

func expectSameVector(t *testing.T, what string, got, want []complex128, tolerance float64) {
	t.Helper()
	expect.AllNear(t, what, param.Interleave(got, 2), param.Interleave(want, 2), tolerance)
}

// With one interferer b of power P in unit noise, R⁻¹a is along a − b·P·bᴴa/(1 + PM).
func TestTheOptimumIsTheMVDRSolution(t *testing.T) {
	r := simulate.Run(t, "%s", examples.Experiment("mvdr"))
	const elements, power = 5, 1e4
	a, b := scenario.Steering(0, elements), scenario.Steering(11.537, elements)
	want := cmplxs.AddScaledTo(make([]complex128, elements), a, -power*cmplxs.Dot(b, a)/(1+power*elements), b)
	gain := cmplxs.Dot(a, want)
	cmplxs.Scale(1/gain, want)
	expectSameVector(t, "weights", r.Wiener.ArrayWeights.Values(), want, 1e-9)
	expect.Within(t, "Jmin", r.Wiener.Jmin, 10+1/real(gain), 1e-9)

	// Least squares on n snapshots has a mean excess of Jmin·K/(n − K), with K free weights (Reed, Mallett and Brennan, 1974).
	problem, excess := r.Plan.Problem(), 0.0
	cloud := simulate.RunPlan(t, r.Plan, engine.Detail{Cloud: true}).Filters[0].Cloud
	for run := range cloud.Len() {
		excess += (problem.Cost(cloud.At(run))/problem.Jmin - 1) / float64(cloud.Len())
	}
	expect.Within(t, "excess", excess, 4.0/(200-4), 0.2)
}

// At the constrained minimum, Rg is a combination of the constraints' vectors.
func TestEachConstraintHoldsAtTheOptimum(t *testing.T) {
	r := simulate.Run(t, `{"scenario": {"kind": "mvdr", "elements": 4, "look": 20, "nulls": [-50]}, "samples": 20, "runs": 1,
		"filters": [{"algorithm": "nlms"}]}`)
	look, null := scenario.Steering(20, 4), scenario.Steering(-50, 4)
	for _, weights := range []param.List{r.Wiener.ArrayWeights, r.Filters[0].ArrayWeights} {
		gains := []complex128{cmplxs.Dot(weights.Values(), look), cmplxs.Dot(weights.Values(), null)}
		expectSameVector(t, "gains", gains, []complex128{1, 0}, 1e-12)
	}
	g := r.Wiener.ArrayWeights.Values()
	rg := cmplxs.ScaleRealTo(make([]complex128, 4), 0.1, g)
	for angle, power := range map[float64]complex128{10: 1, -30: 10, 45: 10} {
		a := scenario.Steering(angle, 4)
		cmplxs.AddScaled(rg, power*cmplxs.Dot(a, g), a)
	}
	expect.Within(t, "Jmin", r.Wiener.Jmin, real(cmplxs.Dot(g, rg)), 1e-10)
	cmplxs.AddScaled(look, -cmplxs.Dot(null, look)/4, null)
	for _, v := range [][]complex128{null, look} {
		cmplxs.AddScaled(rg, -cmplxs.Dot(v, rg)/cmplxs.Dot(v, v), v)
	}
	expect.Near(t, "the rest of Rg", cmplxs.Norm(rg, 2), 0, 1e-10)
}

// Frost's update is g ← P(g − μ·y*·u) + a/M, where P projects away from the steering vector a.
func TestLMSTakesTheStepsOfFrostsAlgorithm(t *testing.T) {
	r := simulate.Run(t, "%s", strings.Replace(string(examples.Experiment("frost")), `"runs": 32`, `"runs": 1`, 1))
	const elements, mu = 20, 0.0025
	array, in := r.Plan.Steady().Model.Array, r.Plan.Inputs(r.Plan.Samples)
	a := scenario.Steering(80, elements)
	quiescent := cmplxs.ScaleRealTo(make([]complex128, elements), 1.0/elements, a)
	g := slices.Clone(quiescent)
	var outputs []complex128
	for n := range r.Plan.Samples {
		// The snapshot is a·d + Bx, and the array's weights for x are a/M − Bx.
		u := cmplxs.SubTo(make([]complex128, elements), quiescent, array.Weights(in.Vectors.At(n)))
		cmplxs.AddScaled(u, in.D.At(n), a)
		y := cmplxs.Dot(g, u)
		outputs = append(outputs, y)
		cmplxs.AddScaled(g, -mu*cmplx.Conj(y), u)
		cmplxs.AddScaled(g, -cmplxs.Dot(a, g)/elements, a)
		cmplxs.Add(g, quiescent)
	}
	expectSameVector(t, "output", r.Filters[0].FirstRun.E.Values(), outputs, 1e-9)
	expectSameVector(t, "weights", r.Filters[0].ArrayWeights.Values(), g, 1e-9)
}

func TestATypedSteeringVectorSetsTheGain(t *testing.T) {
	r := simulate.Run(t, `{"scenario": {"kind": "mvdr", "elements": 2, "sources": [{"power": 0}], "noise": 1, "steering": [2, [0, 2]]},
		"samples": 5, "runs": 1, "filters": [{"algorithm": "lms"}]}`)
	expectSameVector(t, "weights", r.Wiener.ArrayWeights.Values(), []complex128{0.25, 0.25i}, 1e-12)
	expect.Near(t, "Jmin", r.Wiener.Jmin, 0.125, 1e-12)
}
