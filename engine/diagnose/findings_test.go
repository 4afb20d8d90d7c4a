package diagnose_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/diagnose"
)

const (
	white    = `"scenario": {"kind": "identify"}`
	coloured = `"scenario": {"kind": "identify", "input": {"spread": 10}}`
	// bowl has the eigenvalues 3 and 1.
	bowl = `"scenario": {"kind": "quadratic", "R": [[2, 1], [1, 2]], "p": [6, 4], "jmin": 5}, "samples": 40`
)

// findingCase is one filter in one experiment, and the finding that it must get.
type findingCase struct {
	// setting is the experiment's fields other than "filters". Filter starts with the algorithm's name.
	setting, filter string
	outcome         diagnose.Outcome
	// says is a part of the sentence.
	says string
}

func checkFindings(t *testing.T, cases []findingCase) {
	t.Helper()
	for _, c := range cases {
		finding, sentence := findingOf(t, `{%s, "filters": [{"algorithm": %s}]}`, c.setting, c.filter)
		if finding.Outcome != c.outcome || !strings.Contains(sentence, c.says) {
			t.Errorf("%s, %s\n\tis %s: %s\n\twant %s: %s", c.setting, c.filter, finding.Outcome.Label(), sentence, c.outcome.Label(), c.says)
		}
	}
}

// Ten steps of descent leave an MSE of 0.5 + 0.9²⁰. Weights of zero leave all of d, whose power is 1.5.
func TestFindingsSayWhatEventsDidToTheWeights(t *testing.T) {
	frozenThen := func(event string, at int) string {
		return fmt.Sprintf(`"scenario": {"kind": "identify", "plant": [1], "noise": 0.5}, "window": {"from": 100, "to": 110}, "events": [
			{"at": 10, "parameter": "weights", "value": "freeze"}, {"at": %d, "parameter": "weights", "value": %q}]`, at, event)
	}
	const sd = `"sd", "mu": 0.1`
	checkFindings(t, []findingCase{
		{frozenThen("clear", 50), sd, diagnose.Settled, "n = 10, so it learns nothing more. They are cleared to zero at n = 50. Its MSE is 1.5 from n = 100,"},
		{frozenThen("clear", 300), sd, diagnose.Settled, "cleared to zero at n = 300. Its MSE is 0.622 from n = 100 to 110,"},
		{frozenThen("release", 300), sd, diagnose.Settled, "frozen from n = 10 to 300. Its MSE is 0.622 from n = 100 to 110,"},
		{frozenThen("clear", 105), sd, diagnose.NoSteadyState, "are cleared at n = 105, inside the steady-state window"},
		{frozenThen("release", 105), sd, diagnose.NoSteadyState, "are released at n = 105, inside the steady-state window"},
		{frozenThen("release", 99), `"sd", "mu": 0.01`, diagnose.Unsettled, "After its weights are released at n = 99, SD has not settled"},
	})
}

func TestFindingsOnSteepestDescent(t *testing.T) {
	checkFindings(t, []findingCase{
		{bowl, `"sd", "mu": 0.3`, diagnose.Settled, "settles on the optimum"},
		{bowl, `"sd", "mu": 0.55`, diagnose.Settled, "zigzags: μλmax = 1.65"},
		{bowl, `"sd", "mu": 0.665`, diagnose.Unsettled, "zigzags"},
		{bowl, `"sd", "mu": 0.68`, diagnose.Growing, "μ = 0.68 is past 2/λmax = 0.667"},
		{bowl, `"sd", "mu": 0.003`, diagnose.Unsettled, "too small"},
		{bowl, `"sd", "mu": 0`, diagnose.Unsettled, "a step of 0"},
		{
			bowl + `, "start": [5.666666666666666, -2.3333333333333335]`,
			`"sd", "mu": 1`, diagnose.Unsettled, "nothing of the unstable mode",
		},
		{white + `, "taps": 1`, `"sd", "mu": 2`, diagnose.Unsettled, "μ = 2 is at 2/λmax = 2"},
		{white + `, "taps": 1`, `"sd", "mu": 2.004`, diagnose.Growing, "μ = 2.004 is past 2/λmax = 2"},
		{white, `"sd", "mu": 0.1, "momentum": 1`, diagnose.Unsettled, "a momentum of 1"},
		{`"scenario": {"kind": "identify", "input": {"spread": 100}}`, `"sd", "mu": 0.05`, diagnose.Unsettled, "slow mode"},
		{
			`"scenario": {"kind": "landscape", "surface": "himmelblau"}`,
			`"sd", "mu": 0.06`, diagnose.Unsettled, "has not come to rest",
		},
		{`"scenario": {"kind": "landscape"}`, `"sd", "mu": 0.3`, diagnose.Settled, "comes to rest"},
	})
}

func TestDivergenceAndBurstsNameTheirCause(t *testing.T) {
	checkFindings(t, []findingCase{
		{white + `, "taps": 8`, `"lms", "mu": 1`, diagnose.Diverged, "(in every run): μ = 1 is past 2/tr R = 0.25"},
		{white + `, "taps": 4`, `"lms", "mu": 0.05, "leak": 50`, diagnose.Diverged, "past 2/(λmax + γ) = 0.0392"},
		{white + `, "taps": 4, "samples": 5000`, `"lms", "mu": 2.5, "block": 64`, diagnose.Diverged, "past 2/λmax = 2"},
		{white + `, "taps": 4`, `"sign-error", "mu": 100`, diagnose.Bursting, "μ = 100 is too large for these signals"},
		{white + `, "taps": 2`, `"nlms", "mu": 1, "eps": 0`, diagnose.Bursting, "nearly silent regressor"},
		{
			`"scenario": {"kind": "identify", "input": {"law": "binary"}, "noise": 1}, "taps": 16`,
			`"nlms", "mu": 1.9`, diagnose.Bursting, "μ = 1.9 is near 2",
		},
		{
			white + `, "taps": 8, "samples": 600, "events": [{"at": 300, "parameter": "scenario.input.power", "value": 6}]`,
			`"lms", "mu": 0.05`, diagnose.Diverged, "from n = 300 on, μ = 0.05 is past 2/tr R = 0.0417",
		},
		{
			white + `, "events": [{"at": 100, "parameter": "scenario.input", "value": 1000}, {"at": 300, "parameter": "scenario.input", "value": 1}]`,
			`"sd"`, diagnose.Diverged, "from n = 100 to 300, μ = 0.05 is past 2/λmax = 0.002",
		},
	})
}

func TestSlowFiltersNameTheirCause(t *testing.T) {
	checkFindings(t, []findingCase{
		// With white input of unit power, J − Jmin shrinks by 1 − 2μ + (M + 2)μ² at each step.
		{
			white + `, "runs": 1`,
			`"lms", "mu": 0.001`, diagnose.Unsettled, "too small for so short a run. The MSE has a time constant of about 500 samples",
		},
		// For NLMS, J − Jmin shrinks by 1 − μ(2 − μ)/M.
		{
			`"scenario": {"kind": "identify", "noise": 0.001}, "taps": 16, "samples": 1200`,
			`"nlms", "mu": 1.99, "eps": 0`, diagnose.Unsettled, "μ = 1.99 is near 2. The MSE has a time constant of about 800 samples",
		},
		{`"scenario": {"kind": "identify", "drift": 1e-9}`, `"lms", "mu": 1e-4`, diagnose.Unsettled, "too small"},
		{
			`"scenario": {"kind": "identify", "input": {"ar": [-1.3, 0.6]}, "noise": 0.001}, "taps": 300, "runs": 1, "samples": 10000`,
			`"lms", "mu": 0.0005`, diagnose.Unsettled, "further to fall",
		},
		{
			`"scenario": {"kind": "identify", "noise": 0.001}, "taps": 32, "samples": 300`,
			`"nlms", "mu": 1.999, "eps": 0`, diagnose.Unsettled, "is near 2",
		},
		{`"scenario": {"kind": "identify", "drift": 1e-6}`, `"rls", "forgetting": 1`, diagnose.Unsettled, "forgets nothing"},
		{
			coloured + `, "taps": 16, "samples": 210, "events": [{"at": 40, "parameter": "filters.0.mu", "value": 0.004}]`,
			`"apa", "mu": 0.95`, diagnose.Unsettled, "further to fall",
		},
		{
			`"scenario": {"kind": "equalise", "noise": 0.0022, "symbols": "qpsk"}, "taps": 7, "samples": 460`,
			`"gngd", "mu": 1.99`, diagnose.Unsettled, "further to fall",
		},
		{coloured, `"sign-sign", "mu": 1e-5`, diagnose.Unsettled, "has not settled"},
		{coloured, `"apa", "mu": 1e-9`, diagnose.Unsettled, "far from the optimum"},
		{white + `, "start": [0.78, -0.62], "taps": 2, "samples": 300`, `"lms", "mu": 0`, diagnose.Settled, "a step of 0"},
		{`"scenario": {"kind": "identify", "noise": 0}, "samples": 60`, `"lms", "mu": 0.3`, diagnose.Unsettled, "no floor"},
		{`"scenario": {"kind": "identify", "noise": 0}, "samples": 2000`, `"lms", "mu": 0.2`, diagnose.Settled, "exact fit"},
	})
}

func TestFindingsOnTheSteadyState(t *testing.T) {
	checkFindings(t, []findingCase{
		{
			coloured + `, "taps": 32, "samples": 3000`,
			`"lms", "mu": 0.012`, diagnose.Settled, "a large step keeps the weights jittering",
		},
		// The optimal error of a predictor is part of the next regressor, which pulls APA off the optimum for good.
		{
			`"scenario": {"kind": "predict", "input": {"ar": [-0.9]}}, "taps": 11, "samples": 1000`,
			`"apa", "mu": 0.6`, diagnose.Settled, "above Jmin",
		},
		{coloured + `, "taps": 8, "samples": 2500`, `"lms", "mu": 0.01, "leak": 0.1`, diagnose.Settled, "the leak holds"},
		// The excess is μ·tr R·Jmin/2 from jitter and q·M/(2μ) from lag, which are equal here.
		{
			`"scenario": {"kind": "identify", "drift": 1e-6}, "taps": 4, "samples": 4000`,
			`"lms", "mu": 0.01`, diagnose.Settled, "50% of that is lag",
		},
		{
			white + `, "events": [{"at": 450, "parameter": "scenario.noise", "value": 1}]`,
			`"lms"`, diagnose.NoSteadyState, "inside the steady-state window",
		},
		{
			white + `, "events": [{"at": 450, "parameter": "filters.0.mu", "value": 0.2}]`,
			`"lms"`, diagnose.NoSteadyState, "inside the steady-state window",
		},
		{`"scenario": {"kind": "recorded", "x": {"recording": "sunspots"}}`, `"nlms"`, diagnose.NoSteadyState, "no steady state"},
		{
			`"scenario": {"kind": "identify", "input": {"ar": [-1.3, 0.6]}}, "taps": 2048, "runs": 1, "samples": 60000`,
			`"nlms", "mu": 1`, diagnose.Undecided, "Cannot tell from one run",
		},
	})
}

func notesOf(experiment string) string {
	return strings.Join(runPlan(must(prepare(experiment)), engine.Everything()).Notes, "\n")
}

func TestNotesSayWhereTheTheoryOrTheProblemIsUnusual(t *testing.T) {
	for _, c := range []struct{ experiment, says string }{
		{white + `, "taps": 8, "filters": [{"algorithm": "rls", "delta": 1e6}]`, "assumes a small δ"},
		{
			`"scenario": {"kind": "equalise"}, "samples": 12000, "runs": 32,
				"filters": [{"algorithm": "lms", "mu": 0.0075}]`,
			"coloured",
		},
		{
			`"scenario": {"kind": "cancel", "interference": {"ar": [-0.9]}}, "taps": 8, "samples": 5000, "runs": 32,
				"filters": [{"algorithm": "lms", "mu": 0.002}]`,
			"coloured",
		},
		{
			`"scenario": {"kind": "identify", "input": {"law": "binary"}}, "taps": 1,
				"filters": [{"algorithm": "lms", "mu": 1}]`,
			"is wrong here. The theory's assumptions fail here: the input is not Gaussian",
		},
		{
			`"scenario": {"kind": "identify", "input": {"spread": 10, "mean": 1}},
				"filters": [{"algorithm": "lms"}]`,
			"a spread of 21 rather than 10",
		},
		{
			`"scenario": {"kind": "recorded", "x": [1, 2, 3], "d": [1, 0, 2]}, "taps": 8,
				"filters": [{"algorithm": "lms"}]`,
			"3 samples for 8 taps",
		},
		{
			`"scenario": {"kind": "identify", "noise": {"law": "impulsive", "power": 0.01}}, "taps": 8, "samples": 10000,
				"filters": [{"algorithm": "sign-error", "mu": 0.005}]`,
			"assumptions fail here: the noise is not Gaussian",
		},
		{
			`"scenario": {"kind": "identify", "noise": {"law": "impulsive", "power": 1}, "regressors": "independent"}, "taps": 8,
				"filters": [{"algorithm": "sign-error", "mu": 0.005}]`,
			"is for Gaussian noise, which this is not",
		},
		// The three taps of the channel and the eleven of the filter reach back twelve symbols or so.
		{`"scenario": {"kind": "equalise", "delay": 40}, "taps": 11, "filters": [{"algorithm": "lms"}]`, "in none of the taps"},
		{`"scenario": {"kind": "anc", "delayError": -5}, "filters": [{"algorithm": "fxlms"}]`, "no taps left but zeros"},
		{
			`"scenario": {"kind": "cancel", "interference": {"power": 0, "tones": [{"frequency": 0.05}]}}, "samples": 3000, "runs": 20,
				"filters": [{"algorithm": "nlms", "mu": 0.2, "eps": 0.1}]`,
			"below Jmin, which bounds only weights that hold still",
		},
	} {
		if notes := notesOf("{" + c.experiment + "}"); !strings.Contains(notes, c.says) {
			t.Errorf("%s\nno note says %q in: %s", c.experiment, c.says, notes)
		}
	}
}

func TestAQuietRunHasNoNotes(t *testing.T) {
	const experiment = `{"scenario": {"kind": "identify"}, "taps": 6, "samples": 3000, "runs": 64, "seed": %d, "filters": [
		{"algorithm": "sd"}, {"algorithm": "lms"}, {"algorithm": "rls"}, {"algorithm": "apa"},
		{"algorithm": "sign-error"}, {"algorithm": "sign-sign"}, {"algorithm": "batch"}]}`
	for seed := range 10 {
		if notes := notesOf(fmt.Sprintf(experiment, seed)); notes != "" {
			t.Errorf("seed %d: %s", seed, notes)
		}
	}
}

func TestAFindingDependsOnlyOnItsOwnFilter(t *testing.T) {
	const experiment = `{"scenario": {"kind": "identify", "input": {"spread": 30}}, "taps": 4, "runs": 3,
		"filters": [{"algorithm": "nlms", "mu": %v}%s]}`
	const others = `, {"algorithm": "rls"}, {"algorithm": "lms", "mu": 9}],
		"events": [{"at": 450, "parameter": "filters.1.forgetting", "value": 0.9}`
	for mu := 0.01; mu < 2.5; mu *= 1.5 {
		alone, sentence := findingOf(t, experiment, mu, "")
		plan := must(prepare(fmt.Sprintf(experiment, mu, others)))
		beside := runPlan(plan, engine.Everything()).Filters[0]
		if got := beside.Finding.Sentence(beside.Name); got != sentence {
			t.Errorf("alone: %s\nbeside others, in full detail: %s", sentence, got)
		}
		quick := runPlan(plan, engine.Detail{Diagnosis: diagnose.OutcomeOnly}).Filters[0]
		if quick.Finding.Outcome != alone.Outcome {
			t.Errorf("%s\nbut the outcome alone is %s", sentence, quick.Outcome)
		}
	}
}

// The misadjustment of LMS on independent white regressors is η/(1 − η), with η = Mμ/(2 − 2μ).
func TestTheStatedErrorCoversTheTrueValue(t *testing.T) {
	const (
		experiment = `{"scenario": {"kind": "identify", "regressors": "independent"}, "taps": 4, "samples": 2000,
			"runs": %d, "seed": %d, "filters": [{"algorithm": "lms", "mu": 0.05}]}`
		eta   = 4 * 0.05 / (2 - 2*0.05)
		seeds = 200
	)
	for _, runs := range []int{1, 3, 16} {
		covered := 0.0
		for seed := range seeds {
			finding, _ := findingOf(t, experiment, runs, seed)
			if measured := finding.Misadjustment(); math.Abs(measured.Value-eta/(1-eta)) <= measured.Error {
				covered++
			}
		}
		// One standard error covers 68%. With 200 seeds, that share has a standard deviation of 3.3%.
		if share := covered / seeds; math.Abs(share-0.68) > 0.12 {
			t.Errorf("with %d runs, the error covers the true value in %.0f%% of cases", runs, 100*share)
		}
	}
}

func TestSettlingTimeIsWhenTheCurveStaysWithinOneDecibel(t *testing.T) {
	// From zero weights, J − Jmin = 0.81ⁿ on white input at μ = 0.1. It is below 0.2589·Jmin from n = 29.
	descent, _ := findingOf(t, `{%s, "filters": [{"algorithm": "sd", "mu": 0.1}]}`, white)
	if descent.At != 29 {
		t.Errorf("steepest descent settles by %d", descent.At)
	}
	// LMS at μ = 0.01 has J − J∞ = 0.9804ⁿ and J∞ = 0.0101, so it is within 1 dB from n = 300.
	lms, _ := findingOf(t, `{%s, "samples": 1000, "filters": [{"algorithm": "lms", "mu": 0.01}]}`, white)
	if math.Abs(float64(lms.At)-300) > 20 {
		t.Errorf("LMS settles by %d", lms.At)
	}
	// The curve is at its final level just as the input grows, and has a spike only after that.
	plan := must(prepare(string(must(os.ReadFile("../../examples/input-power.json")))))
	nlms := runPlan(plan, engine.Detail{}).Filters[1]
	spike := slices.Index(nlms.MSE, slices.Max(nlms.MSE[300:]))
	if nlms.MSE[spike] < 1.5*float64(nlms.SteadyMSE) || !nlms.Settled || nlms.Finding.At <= spike {
		t.Errorf("NLMS has a spike of %v at %d, and settles by %d", nlms.MSE[spike], spike, nlms.Finding.At)
	}
}

func TestEstimatesShowOnlyTheDigitsThatTheyHave(t *testing.T) {
	for want, estimate := range map[string]diagnose.Estimate{
		"0.0106 ± 0.0002": {Value: 0.010612, Error: 0.000221},
		"5.8 ± 1.2":       {Value: 5.83, Error: 1.16},
		"−10 ± 30":        {Value: -12, Error: 34},
		"1.23 ± 0.01":     {Value: 1.2345, Error: 0.00001},
		"24.0 ± 0.7":      {Value: 24.02, Error: 0.71},
		"(2.2 ± 0.4)e-9":  {Value: 2.16e-9, Error: 4.1e-10},
		"0.25":            {Value: 0.25},
	} {
		if got := estimate.String(); got != want {
			t.Errorf("%v ± %v is written %q, not %q", estimate.Value, estimate.Error, got, want)
		}
	}
}

func TestTheTimeConstantIsThatOfTheCurve(t *testing.T) {
	// The start has nothing of the mode with λ = 0.001, so J − Jmin shrinks by (1 − μ)² and τ is 1/(2μ).
	const flatValley = `"scenario": {"kind": "quadratic", "R": [[1, 0], [0, 0.001]], "p": [1, 0], "jmin": 0.01}`
	checkFindings(t, []findingCase{
		{flatValley, `"sd", "mu": 0.001`, diagnose.Unsettled, "For now, the MSE has a time constant of about 500 samples"},
		{flatValley, `"lms", "mu": 0.001`, diagnose.Unsettled, "For now, the MSE has a time constant of about 500 samples"},
		{flatValley, `"lms", "mu": 0.007, "block": 7`, diagnose.Unsettled, "For now, the MSE has a time constant of about 500 samples"},
		{flatValley + `, "start": [1, 10]`, `"sd", "mu": 0.1`, diagnose.Unsettled, ". The MSE has a time constant of about 5000 samples"},
	})
}

func TestNoSentenceContradictsItsOwnFigures(t *testing.T) {
	checkFindings(t, []findingCase{
		// The misadjustment is μ/(2 − μ), or 300%.
		{white + `, "taps": 16, "samples": 2000`, `"apa", "mu": 1.5, "order": 1`, diagnose.Settled, "keep jittering about the optimum"},
		{
			`"scenario": {"kind": "equalise", "training": 200}, "events": [{"at": 300, "parameter": "weights", "value": "freeze"}]`,
			`"rls"`, diagnose.Settled, ". It gets none",
		},
	})
	// With no input, e is a tone of whole periods in every run, and both misadjustments are 0.
	finding, _ := findingOf(t, `{"scenario": {"kind": "cancel", "signal": {"power": 0, "tones": [{}]}, "interference": 0},
		"taps": 2, "samples": 400, "runs": 10, "filters": [{"algorithm": "lms"}]}`)
	if finding.Departure.Kind == diagnose.SteadyGap {
		t.Error(finding.TheoryNote("LMS"))
	}
}
