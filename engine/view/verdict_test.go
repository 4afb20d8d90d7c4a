package view_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/diagnose"
	"adaptlab/engine/view"
)

var libraryHost = engine.Host{Library: dataset.Library(nil)}

func orPanic[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parsed(format string, args ...any) engine.Experiment {
	return orPanic(engine.Parse(fmt.Appendf(nil, format, args...)))
}

func preset(name string) engine.Experiment {
	return orPanic(engine.Parse(orPanic(os.ReadFile(filepath.Join("..", "..", "examples", name+".json")))))
}

func runJob(plan *engine.Plan, detail engine.Detail) (*engine.Result, error) {
	return engine.NewJob(plan, detail).Run(context.Background(), 1)
}

func drawFrame(e engine.Experiment, shown string) (*view.Frame, *engine.Result) {
	scene := view.NewScene(orPanic(engine.Prepare(e, libraryHost)), orPanic(view.Parse([]byte(shown))))
	result := orPanic(runJob(scene.Plan, scene.Detail()))
	return scene.Draw(result, nil), result
}

func TestTheSentenceAndNotesLeaveOutHiddenFilters(t *testing.T) {
	e := parsed(`{"scenario": {"kind": "identify"}, "filters": [{"algorithm": "sd"}, {"algorithm": "lms", "mu": 9}, {"algorithm": "nlms", "mu": 3}]}`)
	frame, _ := drawFrame(e, "")
	if !frame.Verdict.Trouble || len(frame.Notes) != 1 || !strings.Contains(frame.Notes[0], "NLMS diverged") {
		t.Errorf("with all shown: %+v, %q", frame.Verdict, frame.Notes)
	}
	frame, _ = drawFrame(e, `{"hidden": [1, 2]}`)
	if frame.Verdict != (view.Verdict{Text: "SD settles on the optimum."}) || len(frame.Notes) > 0 {
		t.Errorf("with only SD shown: %+v, %q", frame.Verdict, frame.Notes)
	}
}

func TestTheSentenceCoversASweepAndTheTableNamesItsCase(t *testing.T) {
	// The eigenvalues are 3 and 1, so steepest descent diverges from μ = 2/3.
	const bowl = `{"scenario": {"kind": "quadratic", "R": [[2, 1], [1, 2]], "p": [6, 4], "jmin": 5},
		"filters": [{"algorithm": "sd", "mu": 0.2}], "sweep": {"parameter": "filters.0.mu", "values": %s}}`
	frame, _ := drawFrame(parsed(bowl, "[0.0001, 0.3, 0.9]"), "")
	text := frame.Verdict.Text
	if !strings.HasPrefix(text, "With μ = 0.9: SD diverged") || !strings.HasSuffix(text, "at 1 of the 3 values.") || frame.Case != "μ = 0.2" {
		t.Errorf("%q, beside a table of %q", text, frame.Case)
	}
	if len(frame.Notes) != 1 || !strings.HasPrefix(frame.Notes[0], "With μ = 0.0001: SD has not settled") {
		t.Errorf("the notes are %q", frame.Notes)
	}
	frame, _ = drawFrame(parsed(bowl, "[0.2, 0.3]"), "")
	if want := "With μ = 0.2: SD settles on the optimum. It settles at all 2 values."; frame.Verdict.Text != want {
		t.Errorf("%q is not %q", frame.Verdict.Text, want)
	}
}

func TestAmongSettledFiltersTheSentenceFollowsTheFocus(t *testing.T) {
	// NLMS at μ = 1 has a misadjustment of over 100%, and LMS at its default about 5%.
	e := parsed(`{"scenario": {"kind": "identify"}, "taps": 8, "samples": 2000, "filters": [{"algorithm": "lms"}, {"algorithm": "nlms", "mu": 1}]}`)
	for shown, want := range map[string]int{"": 1, `{"focus": 0}`: 0} {
		if frame, _ := drawFrame(e, shown); frame.Verdict.Filter != want {
			t.Errorf("with the view %q: %s", shown, frame.Verdict.Text)
		}
	}
}

func TestEachNumberSaysWhenItHolds(t *testing.T) {
	frame, _ := drawFrame(preset("input-power"), "")
	if frame.Settings.LimitsUntil != 300 || frame.FactsScope != "from n = 300 on" || !strings.Contains(frame.Verdict.Text, "from n = 300 on") {
		t.Errorf("limits until %d, facts %q: %s", frame.Settings.LimitsUntil, frame.FactsScope, frame.Verdict.Text)
	}
}

func TestTheSentenceAgreesWithTheEndOfAGrowingCurve(t *testing.T) {
	frame, result := drawFrame(preset("modes-unstable"), "")
	if end := fmt.Sprintf("ends at %.3g:", slices.Max(result.Filters[0].MSE)); !strings.Contains(frame.Verdict.Text, end) {
		t.Errorf("%q lacks %q", frame.Verdict.Text, end)
	}
}

func TestACurveWithinOneDecibelHasASettlingTime(t *testing.T) {
	frame, result := drawFrame(preset("race"), "")
	row := frame.Filters[0].Readout
	if excess := result.Filters[0].Misadjustment; excess < 0.01 || excess > 0.25 || row.Settling.Measured != row.Settling.Predicted {
		t.Errorf("steepest descent is %v above Jmin, and its row is %+v", excess, row)
	}
}

// remedied follows the button, as a user would. It reports false if there is none.
func remedied(e engine.Experiment, filters []int) (engine.Experiment, view.Remedy, bool) {
	remedy := orPanic(view.RemedySearch{Experiment: e, Host: libraryHost, Filters: filters, Run: runJob}.Find())
	if remedy == nil {
		return e, view.Remedy{}, false
	}
	return orPanic(remedy.Apply(e, filters)), *remedy, true
}

func TestOneClickGivesARunThatSettles(t *testing.T) {
	const opening = `{"scenario": {"kind": "identify", "input": {"spread": %v}}, "samples": 600, "start": [-0.6, -0.9],
		"filters": [{"algorithm": "sd", "mu": %[2]v}, {"algorithm": "lms", "mu": %[2]v}, {"algorithm": "nlms", "mu": 0.2, "eps": 0.1}]}`
	for _, c := range []struct {
		spread, mu float64
		label      string
	}{
		{100, 0.7, "Use a step that settles"},
		{10, 5, "Use a step that settles"},
		{10, 0.002, "Run longer"},
		{10, 1e-7, "Use a step that settles"},
	} {
		after, remedy, _ := remedied(parsed(opening, c.spread, c.mu), []int{0, 1})
		frame, result := drawFrame(after, "")
		unsettled := slices.ContainsFunc(result.Filters, func(f engine.FilterResult) bool { return !f.Settled })
		if remedy.Label != c.label || unsettled || frame.Verdict.WantsRemedy {
			t.Errorf("χ = %v, μ = %v: after %+v, %s", c.spread, c.mu, remedy, frame.Verdict.Text)
		}
	}
}

func TestTheRemedyOfEveryPresetWorks(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs every preset")
	}
	offered := 0
	for _, path := range orPanic(filepath.Glob("../../examples/*.json")) {
		name := strings.TrimSuffix(filepath.Base(path), ".json")
		if view.IsTooLargeToTry(orPanic(engine.Prepare(preset(name), libraryHost))) {
			continue
		}
		frame, _ := drawFrame(preset(name), "")
		if !frame.Verdict.WantsRemedy {
			continue
		}
		after, remedy, found := remedied(preset(name), []int{frame.Verdict.Filter})
		if !found {
			continue
		}
		offered++
		_, result := drawFrame(after, "")
		for _, one := range append(result.Sweep, result) {
			if f := one.Filters[frame.Verdict.Filter]; !f.Settled {
				t.Errorf("%s: after %+v, %s", name, remedy, f.Finding.Sentence(f.Name))
			}
		}
		// Its limit is 1.11, and a step far below that would teach nothing.
		if name == "modes-unstable" && remedy.Mu < 0.5 {
			t.Errorf("%s drops to μ = %v", name, remedy.Mu)
		}
	}
	if offered < 8 {
		t.Errorf("only %d presets offer a remedy", offered)
	}
}

func TestNoRemedyIsOfferedWhereNoneWorks(t *testing.T) {
	e := parsed(`{"scenario": {"kind": "identify"}, "filters": [{"algorithm": "sd", "momentum": 1.5}]}`)
	if _, remedy, found := remedied(e, []int{0}); found {
		t.Errorf("with a momentum above 1: %+v", remedy)
	}
}

func TestTheoryIsInfiniteOnlyForAnErrorThatGrows(t *testing.T) {
	// R = I, so each step of steepest descent multiplies the weight error by 1 − μ.
	for filter, want := range map[string]string{
		`{"algorithm": "lms", "mu": 0}`:  "–",
		`{"algorithm": "sd", "mu": 2}`:   "–",
		`{"algorithm": "sd", "mu": 2.1}`: "∞",
		`{"algorithm": "sd", "mu": 1}`:   "0.01",
	} {
		frame, _ := drawFrame(parsed(`{"scenario": {"kind": "identify", "noise": 0.01}, "runs": 8, "filters": [%s]}`, filter), "")
		if got := frame.Filters[0].Readout.MSE.Predicted; got != want {
			t.Errorf("%s: the predicted MSE is %s, want %s", filter, got, want)
		}
	}
}

func TestTheSweepsTableGivesANumberOnlyWhereTheFilterSettles(t *testing.T) {
	frame, result := drawFrame(preset("equaliser-widths"), `{"panels": ["sweep"]}`)
	rows := frame.Plots[0].Table.Rows
	measured := rows[slices.IndexFunc(rows, func(row []string) bool { return row[0] == "𝓜 measured" })][1:]
	for k, swept := range result.Sweep {
		outcome := swept.Filters[0].Finding.Outcome
		if strings.HasSuffix(measured[k], "%") != (outcome == diagnose.Settled) {
			t.Errorf("case %d is %q, and the table says %q", k, outcome.Label(), measured[k])
		}
	}
}

func TestNoStepIsOfferedThatRuinsAReceiver(t *testing.T) {
	// The eye is shut when the training ends, so the decisions mislead the filter at any step.
	e := parsed(`{"scenario": {"kind": "equalise", "channel": [0.407, 0.815, 0.407], "snr": 18, "symbols": "pam4", "training": 300},
		"taps": 11, "samples": 2000, "runs": 50, "filters": [{"algorithm": "lms"}]}`)
	after, remedy, _ := remedied(e, []int{0})
	_, present := drawFrame(e, "")
	_, result := drawFrame(after, "")
	if was, is := present.Filters[0].SteadyMSE, result.Filters[0].SteadyMSE; remedy.Mu > 0 && is > 1.3*was {
		t.Errorf("%+v raises the MSE from %v to %v", remedy, was, is)
	}
}

func TestTheSentenceBesideASweepIsAboutTheFilterThatItChanges(t *testing.T) {
	e := parsed(`{"scenario": {"kind": "identify"}, "runs": 4, "filters": [{"algorithm": "lms", "mu": 1e-5}, {"algorithm": "rls"}],
		"sweep": {"parameter": "filters.1.forgetting", "values": [0.9, 0.99]}}`)
	if frame, _ := drawFrame(e, `{"panels": ["against"]}`); frame.Verdict.Filter != 1 || !strings.Contains(strings.Join(frame.Notes, " "), "LMS") {
		t.Errorf("the sentence is %q, and the notes are %q", frame.Verdict.Text, frame.Notes)
	}
	if frame, _ := drawFrame(e, `{"panels": ["against"], "focus": 0}`); !strings.HasPrefix(frame.Verdict.Text, "LMS") {
		t.Errorf("LMS has no forgetting, but the sentence is %q", frame.Verdict.Text)
	}
}
