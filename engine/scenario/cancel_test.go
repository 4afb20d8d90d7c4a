package scenario_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"strings"
	"testing"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
	"adaptlab/engine/param"
	"adaptlab/examples"
)

func decibels(ratio float64) float64 { return 10 * math.Log10(ratio) }

// Widrow and others (1975) call this power inversion. The reference's SNR is the square of the crosstalk.
func TestTheSNROutIsOneOverThatOfTheReference(t *testing.T) {
	for k, r := range simulate.Run(t, "%s", examples.Experiment("snr-inversion")).Sweep {
		want := -2 * decibels([]float64{0.05, 0.1, 0.2, 0.3, 0.5}[k])
		out, _ := r.Plan.Steady().Model.Separation.InOutput(r.Plan.Problem().Optimum)
		expect.Near(t, "at the optimum", decibels(out.Signal/out.Noise), want, 1e-9)
		f := r.Filters[0]
		expect.Near(t, "measured", f.SNR.Out, float64(f.Theory.SNR.Out), 2*float64(f.SNR.Error))
		expect.Near(t, "in", f.SNR.In, 0, 0.1)
	}
}

// The expected values are from NumPy: the normal equations, and 2000 runs of LMS that filter the signal and the noise apart.
func TestAToneThatLeaksIntoAFilteredReference(t *testing.T) {
	r := simulate.Run(t, "%s", examples.Experiment("signal-leak"))
	expect.AllNear(t, "w₀", r.Wiener.Weights.Re, []float64{1.0735661123, -0.1440356670, 0.0472827049}, 1e-8)
	expect.Within(t, "MSE", r.Filters[0].SteadyMSE, 0.4270, 0.02)
	expect.Near(t, "SNR out", r.Filters[0].SNR.Out, 10.90, 0.5)
}

// Widrow and Stearns, exercise 13.4: R = 3I and p = [2, 0], so w₀ = [2/3, 0] and Jmin = 3 − 4/3.
func TestTwoNoisyReferencesInQuadrature(t *testing.T) {
	r := simulate.Run(t, "%s", examples.Experiment("two-references"))
	expect.AllNear(t, "λ", r.Wiener.Eigenvalues, []float64{3, 3}, 1e-7)
	expect.AllNear(t, "w₀", r.Wiener.Weights.Re, []float64{2.0 / 3, 0}, 1e-7)
	expect.Near(t, "Jmin", r.Wiener.Jmin, 5.0/3, 1e-7)
	expect.AllNear(t, "w", r.Filters[0].MeanWeights.Re, []float64{2.0 / 3, 0}, 0.015)
	expect.Within(t, "MSE", r.Filters[0].SteadyMSE, 5.0/3*(1+0.002*6), 0.02)
}

// expectAverages compares R and p with averages over the regressors that the first run is given.
func expectAverages(t *testing.T, plan *engine.Plan, tolerance float64) {
	t.Helper()
	in, problem := plan.Inputs(plan.Samples), plan.Problem()
	rows := make([][]complex128, plan.Taps+1)
	for i := range rows {
		rows[i] = make([]complex128, plan.Taps)
	}
	for n := range plan.Samples {
		x := in.Vectors.List(n).Values()
		for i, value := range append(x, in.D.At(n)) {
			cmplxs.AddScaled(rows[i], cmplx.Conj(value)/complex(float64(plan.Samples), 0), x)
		}
	}
	for j := range plan.Taps {
		column := make([]complex128, plan.Taps)
		for i := range column {
			column[i] = problem.R.At(i, j)
		}
		expectSameVector(t, fmt.Sprint("column ", j), column, rows[j], tolerance)
	}
	expectSameVector(t, "p", param.Separate(problem.P, plan.Components).Values(), rows[plan.Taps], tolerance)
}

func TestSeveralReferencesHaveTheirStatedStatistics(t *testing.T) {
	for _, tap := range []string{"0.5", "[0.3, 0.5]"} {
		expectAverages(t, simulate.Prepare(t, `{"scenario": {"kind": "cancel", "signal": {"ma": [1, 1]}, "interference": {"ar": [-0.3]},
			"crosstalk": 0.3, "references": [{"path": [0, %s, -0.4], "noise": {"ar": [0.2, 0.1], "power": 0.3}}, {"path": [0.7], "feedback": [0.5]}, {"noise": 0.2}]},
			"taps": 6, "samples": 30000, "filters": [{"algorithm": "lms"}]}`, tap), 0.04)
	}
}

func TestReferencesPickUpTheSameInterference(t *testing.T) {
	plan := simulate.Prepare(t, `{"scenario": {"kind": "cancel", "interference": {"ar": [-0.99]},
		"references": [{}, {"path": [0, 1], "noise": {"power": 0, "ma": [1%s]}}]}, "taps": 4, "filters": [{"algorithm": "lms"}]}`,
		strings.Repeat(", 0", 200))
	for n := range 3 {
		x := plan.Inputs(3).Vectors.At(n)
		expect.Near(t, "the delayed reference", x[2], x[1], 0)
	}
}

const severalInputs = `{"scenario": {"kind": "recorded", "x": [1, 2, 3, 4, 5], "moreInputs": [[10, %s, 30, 0, 7]], "d": [1, 0, 2, 1, 1]},
	"taps": %d, "filters": [{"algorithm": "nlms"}]}`

func TestRecordedInputsShareTheTapsInOrder(t *testing.T) {
	plan := simulate.Prepare(t, severalInputs, "20", 4)
	expect.AllNear(t, "x(2)", plan.Inputs(5).Vectors.At(2), []float64{3, 2, 30, 20}, 0)
	for _, taps := range []int{2, 6, 16} {
		expectAverages(t, simulate.Prepare(t, severalInputs, "20", taps), 1e-12)
		expectAverages(t, simulate.Prepare(t, severalInputs, "[20, -3]", taps), 1e-12)
	}
}

func TestContradictionsInTheApplicationsAreNamed(t *testing.T) {
	for scenario, want := range map[string]string{
		`"recorded", "x": [1, 2], "moreInputs": [[1, 2]], "d": [1, 2]}, "taps": 5`: "use 4 or 6 taps",
		`"recorded", "x": [1, 2], "moreInputs": [[1]], "d": [1, 2]}`:               "moreInputs.0: has 1 samples",
		`"recorded", "x": [1, 2], "moreInputs": [[1, 2]]}`:                         "d: must be given",
		`"cancel", "references": [{}, {"feedback": [-2]}]}`:                        "references.1.feedback",
		`"cancel", "references": [{}, {}], "signal": {"samples": [1, 2]}}`:         "every source is simulated",
		`"anc", "phaseError": 30}`:                                                 "needs a tone",
		`"mvdr", "nulls": [10]}`:                                                   "cannot have a gain of 1",
		`"mvdr", "nulls": [90, -90]}`:                                              "cannot tell from the nulls",
		`"mvdr", "elements": 2, "nulls": [5]}`:                                     "no weight to adapt",
		`"mvdr", "steering": [1, 1]}`:                                              "each of the 8 elements",
	} {
		experiment, err := engine.Parse([]byte(`{"filters": [{"algorithm": "lms"}], "scenario": {"kind": ` + scenario + "}"))
		if err == nil {
			_, err = engine.Prepare(experiment, engine.Host{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", scenario, err)
		}
	}
}
