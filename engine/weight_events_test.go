package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
)

const freezeThenClear = `{"scenario": {"kind": "identify", "plant": [1, -0.5, 0.2]}, "samples": 400, "runs": 9, "filters": [%s],
	"events": [{"at": 30, "parameter": "weights", "value": "freeze"}, {"at": 60, "parameter": "weights", "value": "release"},
		{"at": 90, "parameter": "filters.0.weights", "value": "clear"}]}`

func TestEveryAlgorithmCanBeFrozenAndCleared(t *testing.T) {
	for _, variant := range filter.Catalogue.Variants {
		text := fmt.Sprintf(freezeThenClear, fmt.Sprintf(`{"algorithm": %q}`, variant.Name))
		without := mustParse(t, text)
		without.Events = nil
		if _, err := engine.Prepare(without, engine.Host{}); err != nil {
			continue // It needs another scenario, or the text of a rule.
		}
		t.Run(variant.Name, func(t *testing.T) {
			r := simulate.Run(t, "%s", text)
			w := r.Filters[0].Trace.FirstRun // It has every instant.
			expect.AllNear(t, "w(60)", w.At(60), w.At(30), 0)
			expect.AllNear(t, "w(90)", w.At(90), make([]float64, 3), 0)
			if slices.Equal(w.At(89), w.At(60)) && variant.Name != "set-membership" || slices.Equal(w.At(400), w.At(90)) {
				t.Error("it does not adapt again")
			}

			simulation := engine.NewSimulation(r.Plan, 1)
			for _, n := range []int{200, 45, 90, 120} {
				if err := simulation.Seek(n, t.Context().Err); err != nil {
					t.Fatal(err)
				}
				expect.AllNear(t, fmt.Sprint("playback at ", n), simulation.Step().Filters[0].W, w.At(n), 1e-9)
			}
		})
	}
}

// If only w were held, the feedback of this filter would go on learning. If its update were skipped, its past would stop.
func TestAFrozenFilterWithFeedbackIsAFixedFilter(t *testing.T) {
	r := simulate.Run(t, `{"scenario": {"kind": "identify", "plant": [1], "feedback": [-0.8]}, "samples": 80, "runs": 1,
		"filters": [{"algorithm": "iir", "poles": 1}], "events": [{"at": 30, "parameter": "weights", "value": "freeze"}]}`)
	first, x := r.Filters[0].FirstRun, r.Signals.X.Re
	for n := 30; n < 80; n++ {
		expect.Near(t, "y", first.Y.Re[n], first.Weights.Re[0]*x[n]-first.Feedback.Re[0]*first.Y.Re[n-1], 1e-12)
	}
}

func TestTheTheoryFollowsFreezingAndClearing(t *testing.T) {
	text := strings.Replace(freezeThenClear, `"identify"`, `"identify", "regressors": "independent"`, 1)
	repeats := simulate.Repeat(t, engine.Detail{Theory: true}, strings.Replace(text, `"runs": 9`, `"runs": 64`, 1), `{"algorithm": "lms"}`)
	for _, n := range []int{29, 59, 89, 90, 120} {
		expect.TrueMean(t, fmt.Sprint("J at ", n), repeats.MSE(0, n), repeats[0].Filters[0].Theory.MSE[n])
	}
}

// Ten steps of descent leave 0.9¹⁰ of the weight's error.
func TestAFrozenFilterIsSaidToBeFrozen(t *testing.T) {
	r := simulate.Diagnose(t, `{"scenario": {"kind": "identify", "plant": [1], "noise": 0.5},
		"filters": [{"algorithm": "sd", "mu": 0.1}, {"algorithm": "sd", "mu": 0.1}],
		"events": [{"at": 10, "parameter": "filters.1.weights", "value": "freeze"}]}`)
	expect.Near(t, "the other filter's MSE", r.Filters[0].SteadyMSE, 0.5, 1e-9)
	f := r.Filters[1]
	expect.Near(t, "MSE", f.SteadyMSE, 0.6215767, 1e-6)
	expect.Near(t, "predicted MSE", f.Theory.SteadyMSE, 0.6215767, 1e-6)
	expect.Notes(t, []string{f.Finding.Sentence("SD")}, "frozen from n = 10")
}

func TestABadEventOnWeightsIsRefused(t *testing.T) {
	for event, want := range map[string]string{
		`"parameter": "weights", "value": 0`:                  "events.0.value",
		`"parameter": "filters.1.weights", "value": "freeze"`: "events.0.parameter",
	} {
		text := `{"scenario": {"kind": "identify"}, "filters": [{"algorithm": "lms"}], "events": [{` + event + `}]}`
		if fault := faultOf(t, text, engine.Host{}); fault.Path != want {
			t.Errorf("%s gave %v, want a fault in %s", event, fault, want)
		}
	}
}
