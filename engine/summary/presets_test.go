package summary

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/examples"
	"adaptlab/internal/slow"
)

// sweepPreset runs a preset as the page does, under the default budget, after some changes given by their paths.
func sweepPreset(t *testing.T, name string, changes map[string]any) []*engine.Result {
	t.Helper()
	e, err := engine.Parse(examples.Experiment(name))
	for path, value := range changes {
		if err == nil {
			e, err = e.With(path, value)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	plan, err := engine.Prepare(e, engine.Host{Budget: engine.Budget{Work: 2e11, Memory: 256e6}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := engine.NewJob(plan, engine.Detail{SweepSummaries: true}).Run(t.Context(), 2)
	if err != nil {
		t.Fatal(err)
	}
	return result.Sweep
}

// enhancerGap is one run of the line enhancer, written out with Go's own random numbers.
// It returns the mean squared gap between the tone and its estimate, over the samples 400 to 999.
func enhancerGap(random *rand.Rand, delay, taps int) (gap float64) {
	const past, samples, from, mu = 64, 1000, 400, 0.01
	phase := 2 * math.Pi * random.Float64()
	white, tone, noisy := make([]float64, past+samples), make([]float64, past+samples), make([]float64, past+samples)
	for n := range noisy {
		white[n] = random.NormFloat64()
		tone[n] = math.Sin(0.01*math.Pi*float64(n) + phase)
		noisy[n] = tone[n] + white[n] + 0.5*white[max(0, n-2)]
	}
	w := make([]float64, taps)
	for n := past; n < len(noisy); n++ {
		y := 0.0
		for k := range w {
			y += w[k] * noisy[n-delay-k]
		}
		for k := range w {
			w[k] += mu * (noisy[n] - y) * noisy[n-delay-k]
		}
		if n >= past+from {
			gap += (y - tone[n]) * (y - tone[n]) / (samples - from)
		}
	}
	return gap
}

func TestTheLineEnhancerNeedsADelayOfThree(t *testing.T) {
	const delays, presetRuns, ownRuns = 25, 64, 200
	cases := sweepPreset(t, "enhancer-delays", nil)
	random := rand.New(rand.NewPCG(1, 2))
	for row, taps := range []int{5, 10, 15, 20} {
		gapAt := func(delay int) float64 { return cleanMSE(cases[row*delays+delay-1], 0).Measured }
		// The noise is correlated up to lag 2, so a shorter delay lets the filter predict it too.
		if min(gapAt(1), gapAt(2)) <= gapAt(3) {
			t.Errorf("with %d taps the gaps at delays 1 to 3 are %v, %v and %v", taps, gapAt(1), gapAt(2), gapAt(3))
		}
		for _, delay := range []int{1, 2, 3, 25} {
			gaps := make([]float64, ownRuns)
			for run := range gaps {
				gaps[run] = enhancerGap(random, delay, taps)
			}
			mean, deviation := stat.MeanStdDev(gaps, nil)
			if chance := deviation * math.Sqrt(1.0/presetRuns+1.0/ownRuns); math.Abs(gapAt(delay)-mean) > 4*chance {
				t.Errorf("delay %d, %d taps: the gap is %v, but a plain loop gives %v ± %v", delay, taps, gapAt(delay), mean, chance)
			}
		}
	}
}

// Figures 16.2 and 16.3 of Sayed's Adaptive Filters set the steady MSE of a 10-tap LMS beside
// σ² + μσ²·tr R/(2 − μ·tr R). ADAPTLAB_SLOW runs all 30 steps with more runs, and otherwise three are enough.
func TestSteadyMSEFollowsTheFormulaOverTheSteps(t *testing.T) {
	const noise, trace = 0.001, 10
	for name, runs := range map[string]int{"mse-against-step-independent": 16, "mse-against-step-line": 100} {
		changes := map[string]any{"sweep.values": []float64{1e-4, 1e-3, 1e-2}}
		if slow.Wanted() {
			changes = map[string]any{"runs": runs}
		}
		for _, result := range sweepPreset(t, name, changes) {
			mu := *result.Experiment.Filters[0].(*filter.LMS).Mu
			excess := mu * noise * trace / (2 - mu*trace)
			// The formula takes ‖x‖² and the error as independent, which costs it a few per cent of the excess.
			got := steadyMSE(result, 0)
			if math.Abs(got.Measured-noise-excess) > 4*got.Error+0.05*excess || math.Abs(got.Predicted-noise-excess) > 0.05*excess {
				t.Errorf("%s at μ = %v: %+v, but the formula gives %v", name, mu, got, noise+excess)
			}
		}
	}
}

func TestTheNamesOfTheSummariesDiffer(t *testing.T) {
	for i, s := range Catalogue {
		if slices.ContainsFunc(Catalogue[:i], func(other Summary) bool { return other.Name == s.Name }) {
			t.Errorf("two summaries are called %s", s.Name)
		}
	}
}
