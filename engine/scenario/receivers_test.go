package scenario_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/cmplx"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine"
	"adaptlab/engine/diagnose"
	"adaptlab/engine/filter"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
	"adaptlab/engine/param"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
	"adaptlab/examples"
)

// fromNumPy returns one case of what testdata/receivers.py prints.
func fromNumPy(t *testing.T, name string) map[string][]float64 {
	t.Helper()
	var answers map[string]map[string][]float64
	text, err := os.ReadFile("testdata/receivers.json")
	if err == nil {
		err = json.Unmarshal(text, &answers)
	}
	if err != nil || answers[name] == nil {
		t.Fatal(name, err)
	}
	return answers[name]
}

// runPreset runs one without its sweep, after the given changes.
func runPreset(t *testing.T, name string, changes map[string]any) engine.FilterResult {
	t.Helper()
	e, err := engine.Parse(examples.Experiment(name))
	if err != nil {
		t.Fatal(err)
	}
	e.Sweep = nil
	for path, value := range changes {
		if e, err = e.With(path, value); err != nil {
			t.Fatal(err)
		}
	}
	plan := simulate.Prepare(t, "%s", param.Encode(e))
	return simulate.RunPlan(t, plan, engine.Detail{Diagnosis: diagnose.Unfinished}).Filters[0]
}

func TestReceiverPresetsAgreeWithNumPy(t *testing.T) {
	t.Parallel()
	for name, changes := range map[string]map[string]any{
		"train-then-decide": nil, "qam-256": nil, "complex-correntropy": nil,
		"blind": nil, "blind-qam": nil,
		"decision-feedback":      {"samples": 5500},
		"symbol-errors at 16 dB": {"scenario.snr": 16},
		"symbol-errors at 19 dB": {"scenario.snr": 19},
	} {
		preset, _, _ := strings.Cut(name, " ")
		f := runPreset(t, preset, changes)
		got := map[string][]param.Number{
			"mse": {f.SteadyMSE, f.SteadyError},
			"ser": {*f.SymbolErrorRate, f.Receiver.SymbolErrorRateError},
			"isi": {f.Receiver.ISI, f.Receiver.ISIError},
		}
		for measure, want := range fromNumPy(t, name) {
			chance := math.Hypot(float64(got[measure][1]), want[1])
			expect.Near(t, name+": "+measure, got[measure][0], want[0], 4*chance)
		}
	}
}

func TestTheEqualisersZerosComeNearThoseOfTheWienerFilter(t *testing.T) {
	want := fromNumPy(t, "equaliser-zeros")
	exact := signal.Zeros(simulate.Prepare(t, `{"scenario": {"kind": "equalise", "delay": 7}, "filters": [{"algorithm": "sd"}]}`).
		Problem().Link.Channel)
	// The channel is s(z⁻¹ + z⁻³) + z⁻², so its zeros have the product 1 and the sum −1/s.
	expect.Near(t, "product", real(cmplxs.Prod(exact)), 1, 1e-12)
	expect.Near(t, "sum", real(cmplxs.Sum(exact)), -2/(1+math.Cos(2*math.Pi/3.1)), 1e-12)

	zeros := signal.Zeros(runPreset(t, "equaliser-zeros", nil).MeanWeights.Values())
	for k := range want["re"] {
		zero := complex(want["re"][k], want["im"][k])
		nearest := zeros[cmplxs.NearestIdx(zeros, zero)]
		expect.Near(t, zero, cmplx.Abs(nearest/zero-1), 0, 0.1)
	}
}

func TestTheFloorOfDecisionFeedbackIsTheJointWienerSolutions(t *testing.T) {
	want := fromNumPy(t, "floors")
	f := runPreset(t, "decision-feedback", map[string]any{"samples": 10})
	expect.Within(t, "Sayed's channel", f.Receiver.Floor, want["decision-feedback"][0], 1e-9)

	r := simulate.Run(t, `{"scenario": {"kind": "equalise", "channel": [[0.34, -0.27], [0.87, 0.43], [0.34, -0.21]],
		"delay": 2, "noise": 0.01, "symbols": "16qam"}, "taps": 4, "samples": 2000, "runs": 8,
		"filters": [{"algorithm": "dfe-rls", "feedback": 3, "forgetting": 1}]}`)
	f = r.Filters[0]
	expect.Within(t, "a complex channel", f.Receiver.Floor, want["complex"][0], 1e-9)
	expect.Within(t, "RLS reaches it", f.SteadyMSE, want["complex"][0], 0.08)
	best, floor := r.Plan.Problem().BestEqualiser(3)
	expect.AllNear(t, "b", param.Interleave(best.B, 2), want["complex b"], 1e-9)
	expect.Within(t, "its cost", r.Plan.Problem().CostWithFeedback(param.Interleave(best.W, 2), 3), floor, 1e-9)
}

// A filter that stays at w = 1, on a channel that only adds noise, is the ideal receiver.
func TestSymbolErrorsOnAnIdealChannelAreTheTextbooks(t *testing.T) {
	t.Parallel()
	q := func(x float64) float64 { return math.Erfc(x/math.Sqrt2) / 2 }
	qam := func(points, snr float64) float64 {
		return 1 - math.Pow(1-2*(1-1/math.Sqrt(points))*q(math.Sqrt(3*snr/(points-1))), 2)
	}
	for _, c := range []struct {
		symbols    string
		snr, exact float64
	}{
		{"bpsk", 0, q(1)}, {"pam4", 10, 1.5 * q(math.Sqrt2)}, {"qpsk", 0, qam(4, 1)},
		{"16qam", 10, qam(16, 10)}, {"64qam", 20, qam(64, 100)}, {"256qam", 20, qam(256, 100)},
	} {
		f := simulate.Run(t, `{"scenario": {"kind": "equalise", "channel": [2], "delay": 0, "snr": %v, "symbols": %q},
			"start": [0.5], "runs": 50, "samples": 2000, "window": {"from": 0}, "filters": [{"algorithm": "lms", "mu": 0}]}`,
			c.snr, c.symbols).Filters[0]
		expect.Within(t, c.symbols+", exact", f.Receiver.IdealSymbolErrorRate, c.exact, 1e-10)
		binomial := math.Sqrt(c.exact * (1 - c.exact) / 1e5)
		expect.Near(t, c.symbols, *f.SymbolErrorRate, c.exact, 4*binomial)
		expect.Within(t, c.symbols+", standard error", f.Receiver.SymbolErrorRateError, binomial, 0.4)
	}
}

func TestTheSymbolsChangeWhereTheTrainingEnds(t *testing.T) {
	r := simulate.Run(t, `{"scenario": {"kind": "equalise", "channel": [0, 1], "noise": 0, "delay": 3, "symbols": "16qam",
		"training": 101, "trainingSymbols": "bpsk"}, "start": [0, 0, 1], "runs": 1, "samples": 400, "window": {"from": 0},
		"filters": [{"algorithm": "lms", "mu": 0}]}`)
	seen := map[complex128]bool{}
	for n, d := range r.Signals.D.Values() {
		if isTraining := d == 1 || d == -1; isTraining != (n < 101) {
			t.Fatalf("d(%d) = %v", n, d)
		}
		seen[d] = true
	}
	expect.Near(t, "symbols seen", float64(len(seen)), 2+16, 0)
	expect.Near(t, "errors", *r.Filters[0].SymbolErrorRate, 0, 0)
}

// The SNR is low enough for many decisions to be wrong.
func TestEveryTunedAlgorithmLearnsFromDecisionsAsItsRuleDoes(t *testing.T) {
	t.Parallel()
	const format = `{"scenario": {"kind": "equalise", "symbols": %q, "snr": 12, "training": 70}, "taps": 5,
		"samples": 200, "runs": 3, "filters": [%s]}`
	for _, variant := range filter.Catalogue.Variants {
		if _, isTuned := variant.Zero.(filter.Tuned); !isTuned || variant.Name == "sd" {
			continue
		}
		for _, symbols := range []string{"pam4", "16qam"} {
			if symbols == "16qam" && (strings.HasPrefix(variant.Name, "sign") || variant.Name == "gngd") {
				continue
			}
			tuned := fmt.Sprintf(`{"algorithm": %q}`, variant.Name)
			restated := []filter.Algorithm{simulate.Prepare(t, format, symbols, tuned).AsTypedRules(0)[0]}
			r := simulate.Run(t, format, symbols, tuned+", "+strings.Trim(string(param.Encode(restated)), "[]"))
			expect.AllNear(t, variant.Name+", "+symbols, r.Filters[0].MSE, r.Filters[1].MSE, 1e-8)
			if *r.Filters[0].SymbolErrorRate == 0 || r.Filters[0].Theory != nil {
				t.Errorf("%s: no decision was wrong, or a theory is given for them", variant.Name)
			}
		}
	}
}

// Here x is the symbols themselves. Every decision is −s, so w ← w + μ(−1 − w), which ends at −1.
func TestDecisionsLeaveTheInputOfAPerfectChannelAlone(t *testing.T) {
	r := simulate.Run(t, `{"scenario": {"kind": "equalise", "channel": [1], "delay": 0, "noise": 0, "training": 0},
		"start": [-0.25], "runs": 1, "samples": 10, "filters": [{"algorithm": "lms", "mu": 0.1}]}`)
	expect.Near(t, "w", r.Filters[0].FirstRun.Weights.Re[0], -1+0.75*math.Pow(0.9, 10), 1e-12)
}

// With x = s/2 and w = 1, y is ±1/2 or ±3/2 over √5. So each decision is the inner symbol, whatever was sent.
func TestAfterTheTrainingAnUpdateUsesTheDecision(t *testing.T) {
	plan := simulate.Prepare(t, `{"scenario": {"kind": "equalise", "channel": [0.5], "delay": 0, "noise": 0, "symbols": "pam4",
		"training": 1}, "start": [1], "runs": 1, "samples": 30, "filters": [{"algorithm": "lms", "mu": 0.01}]}`)
	simulation := engine.NewSimulation(plan, 1)
	simulation.Step()
	for range 20 {
		instant := simulation.Step()
		f, x := instant.Filters[0], instant.X[0]
		y := f.W[0] * x
		decisionError := math.Copysign(1/math.Sqrt(5), y) - y
		expect.Near(t, "w", f.Next[0], f.W[0]+0.01*decisionError*x, 1e-15)
		expect.Near(t, "the reported error", f.E[0], instant.D[0]-y, 1e-15)
		expect.Near(t, "the worked error", f.Terms()[2].Value.Re[0], decisionError, 1e-15)
	}
}

func TestABlindEqualiserIsNotMarkedDownForItsDelayOrPhase(t *testing.T) {
	t.Parallel()
	const format = `{"scenario": {"kind": "equalise", "channel": %s, "delay": %d, "noise": 0, "symbols": "qpsk"},
		"taps": 7, "samples": 1500, "runs": 5, "filters": [%s]}`
	const typed = `{"algorithm": "rule", "setup": "w(4) = 1;", "update": "e = y*(1 - abs(y)^2); w = w + 0.02*x*conj(e);"}`
	const cma = `{"algorithm": "cma", "mu": 0.02, "spike": 1}`
	plain := simulate.Diagnose(t, format, "[1, 0.3]", 3, cma).Filters[0]
	turned := simulate.Diagnose(t, format, "[[0.6, 0.8], [0.18, 0.24]]", 7, typed).Filters[0]
	// The two have different pasts before n = 0, which are soon forgotten.
	expect.Within(t, "MSE", turned.SteadyMSE, float64(plain.SteadyMSE), 0.05)
	for _, f := range []engine.FilterResult{plain, turned} {
		// With no noise, the MSE is just the interference.
		expect.Within(t, "ISI", f.Receiver.ISI, float64(f.SteadyMSE), 0.3)
		expect.Near(t, "errors", *f.SymbolErrorRate, 0, 0)
		expect.Notes(t, []string{f.Finding.Sentence("It")}, "at its own delay and phase")
		if !math.IsNaN(float64(f.Misadjustment)) {
			t.Errorf("it has a misadjustment of %v", f.Misadjustment)
		}
	}
}

func TestResidualISIIsThatOfTheWeightsAndTheFeedback(t *testing.T) {
	r := simulate.Run(t, `{"scenario": {"kind": "equalise", "channel": [1, 0.5], "delay": 0}, "start": [1, -0.5],
		"runs": 3, "filters": [{"algorithm": "lms", "mu": 0}, {"algorithm": "sd", "mu": 0}]}`)
	for _, f := range r.Filters {
		expect.Near(t, "1 − z⁻²/4", f.Receiver.ISI, 1.0/16, 1e-15)
		expect.Near(t, "over time", slices.Max(f.Trace.ISI), 1.0/16, 1e-15)
	}
	r = simulate.Run(t, `{"scenario": {"kind": "equalise", "channel": [1, [0.5, 0.4], [0, -0.3]], "delay": 1}, "taps": 3,
		"runs": 1, "samples": 60, "filters": [{"algorithm": "dfe", "feedback": 6}]}`)
	run := r.Filters[0].FirstRun
	want := r.Plan.Problem().Link.ISI(theory.Equaliser{W: run.Weights.Values(), B: run.Feedback.Values()})
	expect.Within(t, "in lanes and alone", r.Filters[0].Receiver.ISI, want, 1e-12)
}

func TestWhatIsSaidOfReceivers(t *testing.T) {
	t.Parallel()
	const format = `{"scenario": {"kind": "equalise", "channel": [0.407, 0.815, 0.407], "delay": 8, "snr": 18%s},
		"samples": 3000, "runs": 16, "filters": [{"algorithm": %q, "mu": 0.02}]}`
	for _, c := range []struct{ training, algorithm, words string }{
		{"", "dfe", "That beats a linear equaliser's Jmin of 0.211"},
		{"", "dfe", "Fed the true symbols"},
		{`, "training": 1000`, "dfe", "Learning from its own decisions"},
		{`, "training": 2600`, "lms", "The training ends at n = 2600, inside"},
	} {
		f := simulate.Diagnose(t, format, c.training, c.algorithm).Filters[0]
		expect.Notes(t, []string{f.Finding.Sentence("It")}, c.words)
	}
}

func TestAReceiverWhoseErrorJumpsAfterTrainingSettlesNoSooner(t *testing.T) {
	f := simulate.Diagnose(t, `{"scenario": {"kind": "equalise", "channel": [0.407, 0.815, 0.407], "delay": 8, "snr": 10,
		"training": 1000}, "samples": 3000, "runs": 32, "filters": [{"algorithm": "dfe", "mu": 0.01}]}`).Filters[0]
	if !f.Settled || f.Finding.At < 1000 {
		t.Errorf("it is %s, by n = %d", f.Outcome, f.Finding.At)
	}
}

// LMS takes 2M + 1 multiplications. The feedback is a second such filter, of K taps.
func TestDecisionsAddNoMultiplications(t *testing.T) {
	for _, symbols := range []string{"pam4", "16qam"} {
		plan := simulate.Prepare(t, `{"scenario": {"kind": "equalise", "symbols": %q, "training": 9}, "taps": 13,
			"filters": [{"algorithm": "lms"}, {"algorithm": "dfe", "feedback": 3}]}`, symbols)
		expect.Near(t, "LMS", plan.Descriptions[0].Multiplications, 27, 0)
		expect.Near(t, "DFE", plan.Descriptions[1].Multiplications, 34, 0)
	}
}

func TestReceiversRefuseWhatHasNoMeaning(t *testing.T) {
	for fields, words := range map[string]string{
		`{"kind": "identify"}, "filters": [{"algorithm": "dfe"}]`:                                 "sends no symbols",
		`{"kind": "equalise"}, "filters": [{"algorithm": "cma", "tap": 11}]`:                      "from 0 to 10",
		`{"kind": "equalise", "trainingSymbols": "qpsk"}, "filters": [{"algorithm": "lms"}]`:      "training length",
		`{"kind": "equalise", "snr": 9, "noise": {"mean": 1}}, "filters": [{"algorithm": "lms"}]`: "give its power instead",
	} {
		e, err := engine.Parse([]byte(`{"scenario": ` + fields + `}`))
		if err == nil {
			_, err = engine.Prepare(e, engine.Host{})
		}
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v", fields, err)
		}
	}
}
