package export

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"adaptlab/engine"
	"adaptlab/engine/diagnose"
	"adaptlab/examples"
)

const lmsAndNLMS = `"filters": [{"algorithm": "lms", "mu": 0.02}, {"algorithm": "nlms", "mu": 0.3, "eps": 0.5}]`

// curveCases returns experiments, by name, that between them make every kind of signal.
func curveCases() map[string]string {
	cases := map[string]string{}
	for name, scenario := range map[string]string{
		"coloured":  `{"kind": "identify", "input": {"ar": [-0.95]}, "noise": {"ma": [1, 1], "power": 0.1}}, "taps": 3, "start": [1, 0, -1]`,
		"feedback":  `{"kind": "identify", "plant": [1, 0.5], "feedback": [-0.9], "input": {"law": "uniform", "mean": 0.5}}`,
		"one tap":   `{"kind": "identify", "input": {"law": "binary", "impulse": 3}, "noise": {"law": "laplace", "power": 0.3}}, "taps": 1`,
		"impulsive": `{"kind": "identify", "input": {"band": [0.1, 0.3]}, "noise": {"law": "impulsive", "power": 0.05}}`,
		"plant in n": `{"kind": "identify", "plant": "1, 2 - 0.97^n, cos(3*pi*n/100)", "input": {"spread": 5}},
			"events": [{"at": 80, "parameter": "scenario.plant", "value": "[0; 1; sign(n - 100)]"}]`,
		"complex plant in n": `{"kind": "identify", "plant": "[1; exp(j*n/20)]", "input": {"ar": [[0, 0.7]]}}`,
		"Markov plant": `{"kind": "identify", "drift": 0.01, "pole": 0.9, "input": {"complex": true}},
			"events": [{"at": 70, "parameter": "scenario.drift", "value": 0.05}]`,
		"events": `{"kind": "identify", "plant": [1, 0.5], "input": {"ar": [-0.8]}, "noise": 0},
			"events": [{"at": 20, "parameter": "filters.0.mu", "value": 0.05}, {"at": 40, "parameter": "scenario.plant", "value": [-1, 0.2]},
				{"at": 60, "parameter": "scenario.input.power", "value": 3}, {"at": 80, "parameter": "scenario.noise", "value": 0.5},
				{"at": 100, "parameter": "weights", "value": "clear"}, {"at": 105, "parameter": "weights", "value": "freeze"}]`,
		"independent": `{"kind": "identify", "regressors": "independent", "input": {"law": "binary"}, "noise": {"ar": [-0.9], "power": 0.1}},
			"taps": 3`,
		"given R": `{"kind": "quadratic", "R": [[2, 1], [1, 2]], "p": [6, 4], "jmin": 1},
			"events": [{"at": 70, "parameter": "scenario.R", "value": [[1, 1], [1, 3]]}]`,
		"tones": `{"kind": "predict", "delay": 3, "input": {"power": 0.05, "tones": [{"frequency": 0.1}, {"frequency": 0.2, "to": 0.3}]}},
			"taps": 6`,
		"complex tone": `{"kind": "predict", "input": {"power": 0.1, "ar": [[0, 0.8]], "tones": [{"frequency": -0.25, "amplitude": 2}]}}`,
		"equaliser":    `{"kind": "equalise", "symbols": "pam4", "noise": 0.05}, "taps": 5`,
		"decisions": `{"kind": "equalise", "channel": [1, [0.2, 0.3]], "symbols": "16qam", "snr": 18, "training": 60,
			"trainingSymbols": "bpsk"}, "taps": 3`,
		"crosstalk": `{"kind": "cancel", "crosstalk": 0.5, "path": [1, -0.5]}`,
		"references": `{"kind": "cancel", "signal": 0.01, "path": [1, -0.5], "interference": {"spread": 3},
			"references": [{"path": [0, 1], "noise": 0.1}, {"path": [0.5], "feedback": [-0.5], "noise": 0.2}]}`,
		"array":         `{"kind": "beamform", "sources": [{"angle": 10}, {"angle": -40, "power": 3}]}, "taps": 3`,
		"array, binary": `{"kind": "beamform", "sources": [{"angle": 10}, {"angle": -40}], "law": "binary", "noise": 0.5}, "taps": 3`,
		"MVDR":          `{"kind": "mvdr", "elements": 4, "sources": [{"angle": 10, "power": 0.1}, {"angle": 30, "power": 3}]}`,
	} {
		cases[name] = fmt.Sprintf(`{"scenario": %s, "samples": 120, %s}`, scenario, lmsAndNLMS)
	}
	cases["secondary path"] = `{"scenario": {"kind": "anc", "secondary": [0, 1, 0.3], "primary": [0, 0, 1, 0.5]}, "samples": 120,
		"filters": [{"algorithm": "fxlms", "mu": 0.02}]}`
	cases["decision feedback"] = `{"scenario": {"kind": "equalise", "channel": [1, 0.8], "snr": 12, "training": 40}, "taps": 2,
		"samples": 120, "filters": [{"algorithm": "dfe", "mu": 0.05}]}`
	cases["rules with the script's names"] = `{"scenario": {"kind": "identify", "input": {"ar": [-0.5]}}, "samples": 120, "filters": [
		{"algorithm": "sd", "mu": 0.05}, {"algorithm": "dft-lms"},
		{"algorithm": "rule", "name": "'); disp(2) %{ \"); print(1) #", "parameters": {"L": 0.05, "a_input": 2},
			"setup": "run = 0; filter = 1; t = 3; lead = 1; rng = 0; mse = 0; randn = 0; pi = 1;", "update": "w = w + L*e*x/a_input;"}]}`
	return cases
}

// Each seed is set by replacing the first text of its pair with the second.
var seeding = map[string][2]string{
	"python": {"default_rng()", "default_rng(1)"},
	"matlab": {"\nM = ", "\nrand('state', 1); randn('state', 2);\nM = "},
}

// labCurves returns the lab's learning curves for as many runs as the script has, with each of several seeds.
func labCurves(t *testing.T, experiment engine.Experiment) (results []*engine.Result) {
	t.Helper()
	const seeds = 100
	detail := engine.ReportDetail(false)
	detail.Diagnosis = diagnose.Unfinished
	for experiment.Seed = range seeds {
		plan := must(engine.Prepare(experiment, host()))
		results = append(results, must(engine.NewJob(plan, detail).Run(t.Context(), 1)))
	}
	return results
}

// expectLabsCurve compares the means over stretches of a curve, from its first sample alone to its last
// sixth. The script's must lie within the scatter that the lab's own have from one seed to another.
func expectLabsCurve(t *testing.T, curve []float64, lab []*engine.Result, filter int) {
	t.Helper()
	const allowedErrors = 4.5
	edges := []int{0, 1, 5, 20, 40, 60, 80, 100, 120}
	for k := range len(edges) - 1 {
		var means []float64
		for _, r := range lab {
			means = append(means, stat.Mean(r.Filters[filter].MSE[edges[k]:edges[k+1]], nil))
		}
		want, standardError := stat.MeanStdDev(means, nil)
		got := stat.Mean(curve[edges[k]:edges[k+1]], nil)
		if !(math.Abs(got-want) <= allowedErrors*standardError+1e-9) {
			t.Errorf("filter %d, from n = %d: the MSE is %.4g, and the lab has %.4g ± %.2g", filter, edges[k], got, want, standardError)
		}
	}
}

func TestCurveScriptsGiveTheLabsLearningCurves(t *testing.T) {
	runs := map[string]int{"python": 300, "matlab": 60}
	// This puts one filter's curve after another in mse.
	flatten := map[string]string{"python": "mse = mse.ravel()\n"}
	t.Setenv("MPLBACKEND", "agg")
	for language, in := range interpreters {
		t.Run(language, func(t *testing.T) {
			if os.Getenv(in.programVariable) == "" {
				t.Skip(in.programVariable + " is not set")
			}
			for name, text := range curveCases() {
				t.Run(name, func(t *testing.T) {
					text = strings.Replace(text, "{", fmt.Sprintf(`{"runs": %d, `, runs[language]), 1)
					script := written(t, text, Request{Format: language + "-curve"})
					script = strings.Replace(script, seeding[language][0], seeding[language][1], 1)
					var curves []float64
					for _, entry := range in.run(t, script+flatten[language], map[string][]complex128{"mse": nil})["mse"] {
						curves = append(curves, real(must(strconv.ParseComplex(entry, 128))))
					}
					lab := labCurves(t, parse(text))
					samples := lab[0].Plan.Samples
					for i := range lab[0].Filters {
						expectLabsCurve(t, curves[i*samples:][:samples], lab, i)
					}
				})
			}
		})
	}
}

// With d = 2x and x = ±1, LMS halves its error at each sample in every run. So e² is 4, 1 and 0.25.
func TestACurveScriptPrintsItsSteadyMSEBesideTheLabs(t *testing.T) {
	const experiment = `{"scenario": {"kind": "identify", "input": {"law": "binary"}, "plant": [2], "noise": 0},
		"filters": [{"algorithm": "lms", "mu": 0.5}], "samples": 3, "runs": 4, "window": {"from": 1}}`
	for language, in := range interpreters {
		t.Run(language, func(t *testing.T) {
			if os.Getenv(in.programVariable) == "" {
				t.Skip(in.programVariable + " is not set")
			}
			got := strings.Join(in.run(t, written(t, experiment, Request{Format: language + "-curve"}), nil)["LMS:"], " ")
			if want := "steady MSE 0.625 +/- 0; in the lab, 0.625"; got != want {
				t.Errorf("it printed %q, and not %q", got, want)
			}
		})
	}
}

func TestACurveScriptHoldsNoSamples(t *testing.T) {
	for name, experiment := range curveCases() {
		for _, format := range []string{"python-curve", "matlab-curve"} {
			short := written(t, strings.Replace(experiment, `"samples": 120`, `"runs": 2, "samples": 120`, 1), Request{Format: format})
			long := written(t, strings.Replace(experiment, `"samples": 120`, `"runs": 2, "samples": 900`, 1), Request{Format: format})
			if len(long) > len(short)+100 {
				t.Errorf("%s, %s: 780 more samples take %d more bytes", name, format, len(long)-len(short))
			}
		}
	}
}

func TestCurvesThatAScriptWouldGetWrongAreRefused(t *testing.T) {
	withLMS := func(scenario string) string { return `{"scenario": ` + scenario + `, ` + lmsAndNLMS + `}` }
	for reason, experiment := range map[string]string{
		"the signals are recorded":  byHand,
		"the input has a recording": string(examples.Experiment("speech-echo")),
		"CMA is blind":              `{"scenario": {"kind": "equalise"}, "filters": [{"algorithm": "cma"}]}`,
		"a landscape":               string(examples.Experiment("landscape")),
		"one run's estimates":       `{"scenario": {"kind": "identify"}, "filters": [{"algorithm": "sd", "estimateFrom": 50}]}`,
		"optimum at every sample":   `{"scenario": {"kind": "identify", "plant": "[n; 1]"}, "filters": [{"algorithm": "sd"}]}`,
		"near the unit circle":      withLMS(`{"kind": "identify", "input": {"ar": [-0.99999]}}`),
		"neither Gaussian nor":      withLMS(`{"kind": "identify", "regressors": "independent", "input": {"law": "binary", "spread": 5}}`),
		"the poles of the input":    withLMS(`{"kind": "identify"}, "events": [{"at": 9, "parameter": "scenario.input.spread", "value": 5}]`),
		"a plant that has feedback": withLMS(`{"kind": "identify"}, "events": [{"at": 9, "parameter": "scenario.feedback", "value": [0.5]}]`),
	} {
		_, _, err := Prepare(parse(experiment), host(), Request{Format: "python-curve"})
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("want a refusal with %q, got %v", reason, err)
		}
	}
}
