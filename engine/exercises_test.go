package engine_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/cmplx"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"adaptlab/engine"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/reference"
	"adaptlab/engine/internal/simulate"
	"adaptlab/examples"
)

// inNumPy returns a figure of testdata/exercises.py.
func inNumPy(t *testing.T, name string) reference.Estimate {
	t.Helper()
	var figures map[string][]float64
	text, err := os.ReadFile("testdata/exercises.json")
	if err == nil {
		err = json.Unmarshal(text, &figures)
	}
	if err != nil {
		t.Fatal(err)
	}
	return reference.Estimate{Mean: figures[name][0], Error: figures[name][1]}
}

func presetPlan(t *testing.T, name string) *engine.Plan {
	return simulate.Prepare(t, "%s", examples.Experiment(name))
}

func runPreset(t *testing.T, name string) *engine.Result {
	return simulate.Run(t, "%s", examples.Experiment(name))
}

// The modes shrink by 1/2 and 5/6 at each step, and their powers by the squares of those.
func TestThePresetOfTimeConstants(t *testing.T) {
	theory := runPreset(t, "time-constants").Filters[0].Theory
	expect.AllNear(t, "τ of the weights", theory.TimeConstants, []float64{1.443, 5.485}, 5e-4)
	expect.Near(t, "τ of the learning curve", *theory.MSETimeConstant, 5.485/2, 5e-4)
}

// With white input of the same power the MSE would be 2. The band has r(1) = 2/π times the power.
func TestABandHasItsStatisticsFromTheFirstSample(t *testing.T) {
	repeats := simulate.Repeat(t, engine.Detail{}, `{"scenario": {"kind": "identify", "input": {"band": [0, 0.25]}, "plant": [1, 1], "noise": 0},
		"samples": 80, "runs": 128, "filters": [%s]}`, simulate.Frozen)
	for _, n := range []int{0, 79} {
		expect.TrueMean(t, fmt.Sprint("E d² at ", n), repeats.MSE(0, n), 2+4/math.Pi)
	}
}

func TestThePresetOfWeightDrift(t *testing.T) {
	repeats := simulate.RepeatPlan(t, presetPlan(t, "weight-drift"), engine.Detail{}, 8)
	for i, name := range []string{"plain w0", "leaky w0"} {
		expect.Mean(t, name, repeats.FinalWeight(i, 0), inNumPy(t, name))
	}
}

func TestThePresetOfVariableSteps(t *testing.T) {
	detail := engine.Detail{Instants: engine.MaxInstants, Mean: true}
	repeats := simulate.RepeatPlan(t, presetPlan(t, "variable-steps"), detail, 12)
	for i, name := range []string{"benveniste error", "ang error", "mathews error"} {
		errors := repeats.Measure(func(r *engine.Result) float64 { return 0.9 - r.Filters[2+i].Trace.Mean.At(30)[0] })
		expect.Mean(t, name, errors, inNumPy(t, name))
	}
}

// errorsOfLMS runs LMS on the signals of the first run. Before each sample, adapts may change the weights,
// and says whether they are to be updated.
func errorsOfLMS(r *engine.Result, mu float64, adapts func(n int, w []float64) bool) []float64 {
	in := r.Plan.Inputs(r.Samples)
	x := slices.Concat(in.Past.Re, in.X.Re)
	w, errors := make([]float64, r.Plan.Taps), make([]float64, r.Samples)
	for n := range errors {
		updates := adapts(n, w)
		regressor := x[n:][:len(w)] // It is oldest first, and so are these weights.
		errors[n] = in.D.Re[n] - floats.Dot(w, regressor)
		if updates {
			floats.AddScaled(w, mu*errors[n], regressor)
		}
	}
	return errors
}

func TestThePresetOfHumInAnEEG(t *testing.T) {
	r := runPreset(t, "eeg-hum")
	amplitude := func(signal rune, hertz float64) float64 {
		var sum complex128
		late := r.Signal(0, signal).Re[12000:]
		for n, value := range late {
			sum += cmplx.Rect(value, 2*math.Pi*hertz*float64(n)/1200)
		}
		return 2 * cmplx.Abs(sum) / float64(len(late))
	}
	expect.Within(t, "the hum in d", amplitude('d', 50), cmplx.Abs(0.6+cmplx.Rect(0.4, 2*math.Pi*50/1200)), 0.03)
	expect.Near(t, "the hum in e", amplitude('e', 50), 0, 0.01)
	expect.Within(t, "the rhythm in e", amplitude('e', 10), amplitude('d', 10), 0.01)
	want := errorsOfLMS(r, 0.0002, func(int, []float64) bool { return true })
	expect.AllNear(t, "e", r.Filters[0].FirstRun.E.Re, want, 1e-9)
}

func TestThePresetOfAMovingPlant(t *testing.T) {
	r := runPreset(t, "moving-plant")
	x, d := r.Signals.X.Re, r.Signals.D.Re
	var noise []float64
	for n := 2; n < len(d); n++ {
		h := []float64{-1, 2 - math.Pow(0.97, float64(n)), 0.3 * math.Cos(3*math.Pi*float64(n)/1000)}
		noise = append(noise, d[n]-h[0]*x[n]-h[1]*x[n-1]-h[2]*x[n-2])
	}
	expect.Within(t, "the power of d less the plant's output", stat.Variance(noise, nil), 0.02, 0.15)
	for i, window := range []int{20, 50} {
		// The last three rows are the filter's regulariser, δ = 0.01.
		rows, desired := mat.NewDense(window+3, 3, nil), mat.NewVecDense(window+3, nil)
		for k := range window {
			n := len(d) - 1 - k
			rows.SetRow(k, []float64{x[n], x[n-1], x[n-2]})
			desired.SetVec(k, d[n])
		}
		for k := range 3 {
			rows.Set(window+k, k, 0.1)
		}
		var fit mat.VecDense
		if err := fit.SolveVec(rows, desired); err != nil {
			t.Fatal(err)
		}
		expect.AllNear(t, fmt.Sprint("the fit to ", window), r.Filters[i].FirstRun.Weights.Re, fit.RawVector().Data, 1e-8)
	}
}

func TestThePresetOfClearingAndFreezing(t *testing.T) {
	r := runPreset(t, "clear-and-freeze")
	want := errorsOfLMS(r, 0.008, func(n int, w []float64) bool {
		if n == 3500 {
			clear(w)
		}
		return n < 1200 || n >= 2300
	})
	expect.AllNear(t, "e", r.Filters[0].FirstRun.E.Re, want, 1e-9)
}

func TestThePresetOfWeightSpectra(t *testing.T) {
	plan := presetPlan(t, "weight-spectra")
	expect.Near(t, "the input's power", plan.Problem().InputPower(), 1, 1e-12)
	var powers, stepPowers []float64
	for seed := range 32 {
		trace, err := simulate.WithSeed(plan, seed).TraceErrors(engine.ErrorChoice{Count: 1}, t.Context().Err)
		if err != nil {
			t.Fatal(err)
		}
		errors := trace.Entries[0]
		count := float64(len(errors))
		powers = append(powers, floats.Dot(errors, errors)/count)
		stepPowers = append(stepPowers, math.Pow(floats.Distance(errors[1:], errors[:len(errors)-1], 2), 2)/(count-1))
	}
	expect.Mean(t, "error power", powers, inNumPy(t, "error power"))
	expect.Mean(t, "step power", stepPowers, inNumPy(t, "step power"))
}

// NumPy's plant decays towards zero, and the preset's stays about its start. Only the transients differ.
func TestThePresetOfAMarkovPlant(t *testing.T) {
	repeats := simulate.RepeatPlan(t, presetPlan(t, "markov-plant"), engine.Detail{}, 6)
	for i, name := range []string{"tracking MSE at 0.05", "tracking MSE at 0.01"} {
		expect.Mean(t, name, repeats.SteadyMSE(i), inNumPy(t, name))
	}
}
