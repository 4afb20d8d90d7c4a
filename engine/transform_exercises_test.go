package engine_test

import (
	"fmt"
	"testing"

	"gonum.org/v1/gonum/stat"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
	"adaptlab/examples"
)

// meanMSE returns a filter's MSE over the samples from … to−1, in each repeat.
func meanMSE(repeats simulate.Repeats, filter, from, to int) []float64 {
	return repeats.Measure(func(r *engine.Result) float64 { return stat.Mean(r.Filters[filter].MSE[from:to], nil) })
}

// shortenedPreset returns the plan of a preset's first samples, with this many runs.
func shortenedPreset(t *testing.T, name string, samples, runs int) *engine.Plan {
	t.Helper()
	experiment, err := engine.Parse(examples.Experiment(name))
	if err != nil {
		t.Fatal(err)
	}
	experiment.Samples = &samples
	experiment.Runs = &runs
	plan, err := engine.Prepare(experiment, engine.Host{Library: dataset.Library(nil)})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// The surface has R = ½[1.02 cos θ; cos θ 1.02] and p = [0; −sin θ], with θ = 2π/16, and σd² = 2.
func TestThePresetOfNewtonOnATone(t *testing.T) {
	repeats := simulate.RepeatPlan(t, shortenedPreset(t, "newton-tone", 60, 200), engine.Detail{}, 12)
	expect.AllNear(t, "w₀", repeats[0].Wiener.Weights.Re, []float64{3.785, -4.178}, 1e-3)
	expect.Near(t, "Jmin", repeats[0].Wiener.Jmin, 0.401, 1e-3)
	for i, name := range []string{"lms", "lms-newton"} {
		expect.Mean(t, name, meanMSE(repeats, i, 20, 60), inNumPy(t, name+" on a tone"))
	}
}

func TestThePresetOfTransforms(t *testing.T) {
	repeats := simulate.RepeatPlan(t, shortenedPreset(t, "dft-lms", 400, 50), engine.Detail{}, 12)
	for i, name := range []string{"lms", "lms-newton", "dct-lms", "dft-lms"} {
		expect.Mean(t, name, meanMSE(repeats, i, 200, 400), inNumPy(t, name+" on AR(1)"))
	}
}

func TestThePresetOfALongRoom(t *testing.T) {
	const taps = 1500
	repeats := simulate.RepeatPlan(t, shortenedPreset(t, "long-room", 20*taps, 8), engine.Detail{}, 6)
	for _, block := range []int{5, 19} {
		name := fmt.Sprint("room in block ", block)
		expect.Mean(t, name, meanMSE(repeats, 1, block*taps, (block+1)*taps), inNumPy(t, name))
	}
}
