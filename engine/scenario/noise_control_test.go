package scenario_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine"
	"adaptlab/engine/diagnose"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
	"adaptlab/engine/param"
	"adaptlab/examples"
)

// duct is the textbook's loop of active noise control, written apart from the engine.
type duct struct {
	// path gives the secondary path at each instant. With no estimate, the update is along x itself.
	path          func(n int) []complex128
	estimate      []complex128
	mu, leak, eps float64
	normalised    bool
}

func fixedPath(taps ...complex128) func(int) []complex128 {
	return func(int) []complex128 { return taps }
}

// convolveAt returns (h∗signal)(n), where the signal is zero before n = 0.
func convolveAt(h, signal []complex128, n int) (sum complex128) {
	for k, tap := range h[:min(len(h), n+1)] {
		sum += tap * signal[n-k]
	}
	return sum
}

// errors returns e for the first run of a plan.
func (c duct) errors(plan *engine.Plan) (e []complex128) {
	in := plan.Inputs(plan.Samples)
	x, d := in.X.Values(), in.D.Values()
	line := slices.Concat(in.Past.Values(), x)
	w := make([]complex128, plan.Taps)
	u := make([]complex128, plan.Taps)
	var y []complex128
	for n := range x {
		regressor := slices.Clone(line[n:][:plan.Taps])
		slices.Reverse(regressor)
		y = append(y, cmplxs.Dot(w, regressor))
		e = append(e, d[n]-convolveAt(c.path(n), y, n))
		u = slices.Insert(u[:plan.Taps-1], 0, convolveAt(c.estimate, x, n))
		if c.estimate == nil {
			u = regressor
		}
		step := c.mu
		if c.normalised {
			step /= c.eps + real(cmplxs.Dot(u, u))
		}
		cmplxs.ScaleReal(1-c.mu*c.leak, w)
		cmplxs.AddScaled(w, complex(step, 0)*cmplx.Conj(e[n]), u)
	}
	return e
}

func (c duct) expectErrors(t *testing.T, what string, r *engine.Result, filter int) {
	t.Helper()
	got := r.Filters[filter].FirstRun.E.Values()
	expect.AllNear(t, what, param.Interleave(got, 2), param.Interleave(c.errors(r.Plan), 2), 1e-8)
}

func TestOutputsTravelAlongTheSecondaryPathAsTheyWereMade(t *testing.T) {
	for text, last := range map[string]complex128{"-0.3": -0.3, "[-0.3, 0.2]": -0.3 + 0.2i} {
		path := fixedPath(0, 0.9, last)
		estimate := []complex128{0, 0, 1, 0.1}
		for filter, loop := range map[string]duct{
			`"fxlms", "mu": 0.01, "leak": 0.2`:                               {path: path, estimate: estimate, mu: 0.01, leak: 0.2},
			`"fxnlms", "mu": 0.05, "eps": 0.1, "leak": 0.1`:                  {path: path, estimate: estimate, mu: 0.05, leak: 0.1, eps: 0.1, normalised: true},
			`"lms", "mu": 0.01`:                                              {path: path, mu: 0.01},
			`"nlms", "mu": 0.05, "eps": 0.1`:                                 {path: path, mu: 0.05, eps: 0.1, normalised: true},
			`"rule", "update": "w = w + 0.01*conj(e)*x*(1 + abs(y - w'*x))"`: {path: path, mu: 0.01},
		} {
			r := simulate.Run(t, `{"scenario": {"kind": "anc", "secondary": [0, 0.9, %s], "estimate": [0, 1, 0.1], "delayError": 1},
				"taps": 6, "samples": 150, "runs": 3, "filters": [{"algorithm": %s}]}`, text, filter)
			loop.expectErrors(t, filter+" with "+text, r, 0)
		}
	}
}

func TestAnEventMayLengthenTheSecondaryPath(t *testing.T) {
	r := simulate.Run(t, `{"scenario": {"kind": "anc", "secondary": [0, 1, 0, 0], "estimate": [0, 1]}, "samples": 150, "runs": 1,
		"filters": [{"algorithm": "fxlms", "mu": 0.01}],
		"events": [{"at": 70, "parameter": "scenario.secondary", "value": [0, 0.5, 0, 0, 0, 0.4]}]}`)
	path := func(n int) []complex128 {
		if n < 70 {
			return []complex128{0, 1}
		}
		return []complex128{0, 0.5, 0, 0, 0, 0.4}
	}
	duct{path: path, estimate: []complex128{0, 1}, mu: 0.01}.expectErrors(t, "e", r, 0)
}

func TestAnEventTurnsTheLeakOnBehindASecondaryPath(t *testing.T) {
	for _, algorithm := range []string{"lms", "fxlms"} {
		r := simulate.Run(t, `{"scenario": {"kind": "anc"}, "samples": 100, "runs": 1, "filters": [{"algorithm": %q, "mu": 1e-9}],
			"start": [1, 0], "events": [{"at": 90, "parameter": "filters.0.leak", "value": 5e8}]}`, algorithm)
		expect.Near(t, algorithm, r.Filters[0].FirstRun.Weights.Re[0], math.Pow(0.5, 10), 1e-7)
	}
}

// With white noise and s = 2z⁻², the filter can make all of the primary path but its first two taps.
func TestTheOptimumCannotCancelWhatArrivesFirst(t *testing.T) {
	problem := simulate.Prepare(t, `{"scenario": {"kind": "anc", "signal": 0.1, "primary": [0.3, 0.4, 1, -0.5], "secondary": [0, 0, 2]},
		"taps": 3, "filters": [{"algorithm": "fxlms"}]}`).Problem()
	expect.AllNear(t, "w₀", problem.Optimum, []float64{0.5, -0.25, 0}, 1e-12)
	expect.Near(t, "Jmin", problem.Jmin, 0.1+0.3*0.3+0.4*0.4, 1e-12)
}

const toneWithPhaseError = `{"scenario": {"kind": "anc", "noise": {"power": 0, "tones": [{"frequency": 0.2}], "complex": %v},
	"phaseError": %v}, "taps": 10, "samples": 3000, "runs": 8, "filters": [{"algorithm": %s}]}`

func TestFilteredXFailsPastNinetyDegreesAndSaysSo(t *testing.T) {
	for _, isComplex := range []bool{false, true} {
		for _, degrees := range []float64{0, -75, 75, 93, -120, 180} {
			for _, filter := range []string{`"fxlms", "mu": 0.001`, `"fxnlms", "mu": 0.01`} {
				finding := simulate.Diagnose(t, toneWithPhaseError, isComplex, degrees, filter).Filters[0].Finding
				sentence := finding.Sentence("it")
				isPast := math.Abs(degrees) > 90
				saysSo := strings.Contains(sentence, fmt.Sprint(math.Abs(degrees), "° out of phase at 0.2 cycles"))
				if saysSo != isPast || isPast == (finding.MSE.Value < finding.Scale/4) {
					t.Errorf("%s at %v°: %s", filter, degrees, sentence)
				}
			}
		}
	}
}

func TestThePhaseIsBlamedOnlyWhenItIsTheCause(t *testing.T) {
	for _, c := range []struct {
		degrees float64
		filter  string
		want    diagnose.Cause
	}{
		{40, `"fxlms", "mu": 0.2`, diagnose.StepTooLarge},
		// The path itself turns this tone by 3·72° + 18.7°, which is 125° the other way.
		{0, `"lms", "mu": 0.002`, diagnose.IgnoredPath},
		{100, `"fxlms", "mu": 0.002`, diagnose.WrongEstimate},
	} {
		finding := simulate.Diagnose(t, toneWithPhaseError, false, c.degrees, c.filter).Filters[0].Finding
		if finding.Cause != c.want || !finding.Outcome.Trouble() {
			t.Errorf("%s at %v°: %s", c.filter, c.degrees, finding.Sentence("it"))
		}
	}
	// Each mode has λ = 2.5·|S|² = 3.5, so a leak above 3.5·|cos 100°| = 0.61 holds it.
	leaky := simulate.Diagnose(t, toneWithPhaseError, false, 100, `"fxlms", "mu": 0.002, "leak": 2`).Filters[0].Finding
	if leaky.Outcome != diagnose.Settled {
		t.Error(leaky.Sentence("the leaky filter"))
	}
}

func TestAWrongEstimateLeadsToTheWrongWeights(t *testing.T) {
	const experiment = `{"scenario": {"kind": "anc", %s}, "samples": 20000, "runs": 8, "filters": [{"algorithm": "fxlms", "mu": %v}]}`
	// One tap stops where E[x(n)e(n)] = 1 − w/2 = 0. Then e(n) = −2x(n−1), plus noise of power 0.01.
	finding := simulate.Diagnose(t, experiment, `"primary": [1], "secondary": [0.5, 1], "estimate": [1]`, 0.002).Filters[0].Finding
	if math.Abs(finding.Misled.MSE-4.01) > 1e-6 || math.Abs(finding.MSE.Value/4.01-1) > 0.03 {
		t.Error(finding.Sentence("it"))
	}
	// Stepping the mean equation in NumPy ends at an MSE of 41, so no step is to blame.
	finding = simulate.Diagnose(t, experiment, `"estimate": [0, 0, 0, 0.4, 1]`, 0.0086).Filters[0].Finding
	if sentence := finding.Sentence("it"); !strings.Contains(sentence, "an MSE of 41 ") || strings.Contains(sentence, "too large") {
		t.Error(sentence)
	}
	// Where all the noise can be cancelled, e is then uncorrelated with any u.
	finding = simulate.Diagnose(t, experiment, `"primary": [0, 1, 0.4], "secondary": [1, 0.4], "estimate": [1]`, 0.002).Filters[0].Finding
	if finding.Misled.MSE != 0 {
		t.Error(finding.Sentence("it"))
	}
}

func TestPlainLMSHasNoTheoryBehindASecondaryPath(t *testing.T) {
	r := simulate.Diagnose(t, "%s", examples.Experiment("anc-plain-lms"))
	filtered, plain := r.Filters[0], r.Filters[2]
	expect.Within(t, "FxLMS", filtered.SteadyMSE, float64(filtered.Theory.SteadyMSE), 0.05)
	if plain.Theory != nil || plain.Finding.Cause != diagnose.IgnoredPath {
		t.Error(plain.Finding.Sentence(plain.Name))
	}
}

// The secondary path is half of the primary, so the optimum is a gain of 2.
func TestTheLongPresetMatchesAnIndependentLoop(t *testing.T) {
	r := simulate.Run(t, "%s", examples.Experiment("anc-long"))
	optimum := make([]float64, 128)
	optimum[0] = 2
	expect.AllNear(t, "w₀", r.Wiener.Weights.Re, optimum, 1e-8)
	ramp := make([]complex128, 128)
	for k := range ramp {
		ramp[k] = complex(float64(k)/4, 0)
	}
	eps := 0.01 * 128 * 0.0625 * real(cmplxs.Dot(ramp, ramp))
	duct{path: fixedPath(ramp...), estimate: ramp, mu: 0.01, eps: eps, normalised: true}.expectErrors(t, "e", r, 1)
	if r.Filters[2].DivergedRuns == 0 {
		t.Error("the largest step ought to diverge")
	}
}
