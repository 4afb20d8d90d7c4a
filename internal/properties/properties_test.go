package properties

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/view"
	"adaptlab/engine/view/chart"
	"adaptlab/engine/view/plots"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "100"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	m.Run()
}

func host() engine.Host {
	return engine.Host{Budget: engine.Budget{Work: 1e9, Memory: 2e7}, Library: dataset.Library(nil)}
}

// garbled matches what an unchecked number, or a wrong format, leaves in a sentence.
var garbled = regexp.MustCompile(`NaN|Inf\b|%!`)

// planIfValid returns the plan of an experiment. It returns nil if the experiment is refused, or is too large to try in full.
func planIfValid(t rapid.TB, experiment []byte) *engine.Plan {
	e, err := engine.Parse(experiment)
	if err != nil {
		checkRefusal(t, experiment, err)
		return nil
	}
	plan, err := engine.Prepare(e, host())
	if err != nil {
		checkRefusal(t, experiment, err)
		return nil
	}
	if plan.MemoryWith(engine.Everything()) > int(host().Budget.Memory) {
		return nil
	}
	return plan
}

// checkRefusal checks that an error is one for the user, and can be read. It may quote garbled text from the experiment.
func checkRefusal(t rapid.TB, experiment []byte, err error) {
	_, isForUser := errors.AsType[*param.Error](err)
	isGarbled := garbled.MatchString(err.Error()) && !garbled.Match(experiment)
	if !isForUser || isGarbled {
		t.Fatalf("a poor refusal: %v", err)
	}
}

// A property fails the generator's test if it does not hold for an experiment.
type property func(g *generator, experiment []byte, plan *engine.Plan)

// forEveryPlan tries a property on the generated experiments that are valid, and returns their share.
func forEveryPlan(t *testing.T, wild bool, check property) float64 {
	var tried, valid float64
	rapid.Check(t, func(t *rapid.T) {
		g := &generator{T: t, wild: wild}
		experiment := jsonOf(g.experiment())
		t.Logf("experiment %s", experiment)
		tried++
		if plan := planIfValid(t, experiment); plan != nil {
			valid++
			check(g, experiment, plan)
		}
	})
	return valid / tried
}

func tameAndWild(t *testing.T, check property) {
	t.Run("tame", func(t *testing.T) { forEveryPlan(t, false, check) })
	t.Run("wild", func(t *testing.T) { forEveryPlan(t, true, check) })
}

func run(t rapid.TB, plan *engine.Plan, detail engine.Detail, threads int) *engine.Result {
	result, err := engine.NewJob(plan, detail).Run(context.Background(), threads)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTheGeneratorReachesEveryVariant(t *testing.T) {
	// Nothing is run here, so there is time for enough experiments to meet the rare pairs of scenario and algorithm.
	checks := flag.Lookup("rapid.checks").Value
	usual := checks.String()
	t.Cleanup(func() { _ = checks.Set(usual) })
	if err := checks.Set("600"); err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for _, wild := range []bool{false, true} {
		share := forEveryPlan(t, wild, func(_ *generator, _ []byte, plan *engine.Plan) {
			seen[scenario.Catalogue.Of(plan.Experiment.Scenario).Name] = true
			for _, algorithm := range plan.Experiment.Filters {
				seen[filter.Catalogue.Of(algorithm).Name] = true
			}
		})
		t.Logf("wild %v: %.2f are valid", wild, share)
		if share < 0.2 {
			t.Errorf("only %.2f of the experiments are valid", share)
		}
	}
	for _, variant := range slices.Concat(scenario.Catalogue.Variants, filter.Catalogue.Variants) {
		if !seen[variant.Name] {
			t.Errorf("no valid experiment has %s", variant.Name)
		}
	}
}

// hasUndefined reports whether any of the values holds a number that JSON writes as null.
func hasUndefined(values ...any) bool { return bytes.Contains(jsonOf(values), []byte("null")) }

// checkReport checks that a result is JSON, and that nothing in it is undefined without a reason.
func checkReport(t rapid.TB, plan *engine.Plan) {
	result := run(t, plan, engine.Everything(), 1)
	var report bytes.Buffer
	if err := result.Report(&report, false); err != nil || !json.Valid(report.Bytes()) {
		t.Fatalf("the report is not JSON (error %v)", err)
	}
	for _, r := range append(result.Sweep, result) {
		if w := r.Wiener; w != nil && hasUndefined(w.Weights, w.Jmin, w.DesiredPower, w.R, w.P) {
			t.Fatalf("the Wiener solution is undefined: %s", jsonOf(w))
		}
		for _, f := range r.Filters {
			if f.DivergedAt == nil && hasUndefined(f.MSE, f.SteadyMSE) {
				t.Fatalf("%s did not diverge, yet its MSE is undefined", f.Name)
			}
		}
		if i := slices.IndexFunc(r.Notes, garbled.MatchString); i >= 0 {
			t.Fatal(r.Notes[i])
		}
	}
}

func TestEveryValidExperimentRunsAndReports(t *testing.T) {
	tameAndWild(t, func(g *generator, _ []byte, plan *engine.Plan) { checkReport(g.T, plan) })
}

// stopAfter returns a pause function that abandons a job after so many pauses.
func stopAfter(pauses int) func() error {
	return func() error {
		if pauses == 0 {
			return errors.New("enough")
		}
		pauses--
		return nil
	}
}

// checkDrawing checks that a frame and some steps of playback can be sent, with no garbled text and no empty axis.
func checkDrawing(t rapid.TB, e engine.Experiment, scene *view.Scene) {
	var stabilityMap *plots.StabilityMap
	if scene.Shows("stability") {
		stabilityMap = view.NewStabilityMap(scene, e, host())
		_ = stabilityMap.Work(stopAfter(5)) // A few cells are enough to draw.
	}
	frame := scene.Draw(run(t, scene.Plan, scene.Detail(), 1), stabilityMap)
	messages := []interface{ Encode() ([]byte, error) }{frame}
	simulation := engine.NewSimulation(scene.Plan, scene.SteppedRuns())
	for _, ahead := range []int{0, 20, scene.Plan.Samples} {
		simulation.Advance(ahead)
		messages = append(messages, scene.DrawStep(simulation.Step()))
	}
	for _, m := range messages {
		var header json.RawMessage
		message, err := m.Encode()
		if err == nil {
			_, err = chart.Decode(message, &header)
		}
		if err != nil {
			t.Fatalf("%T of %v: %v", m, scene.View.Panels, err)
		}
		if at := garbled.FindIndex(header); at != nil && !garbled.Match(jsonOf(e)) {
			t.Fatalf("%T of %v shows %s", m, scene.View.Panels, header[max(0, at[0]-200):at[1]])
		}
	}
	for _, plot := range frame.Plots {
		for _, c := range plot.Charts {
			if c.X.Min == c.X.Max || c.Y.Min == c.Y.Max {
				t.Fatalf("%s has the axes %+v and %+v", plot.Name, *c.X, *c.Y)
			}
		}
	}
}

func TestEveryOfferedPlotDrawsAndPlays(t *testing.T) {
	tameAndWild(t, func(g *generator, experiment []byte, plan *engine.Plan) {
		shown := jsonOf(g.view())
		g.Logf("view %s", shown)
		v, err := view.Parse(shown)
		if err != nil {
			return
		}
		v.Panels = nil
		for _, plot := range plots.Catalogue() {
			v.Panels = append(v.Panels, plot.Name)
		}
		// Drawing all the plots in one scene is quick. But one plot could then rely on data that another asked for,
		// so one is also drawn alone.
		e := must(engine.Parse(experiment))
		checkDrawing(g.T, e, view.NewScene(plan, v))
		v.Panels = []string{pick(g, v.Panels...)}
		newScene := pick(g, view.NewScene, view.NewWholeScene)
		checkDrawing(g.T, e, newScene(plan, v))
	})
}

func sameJSON(a, b []byte) bool {
	var treeA, treeB any
	err := errors.Join(json.Unmarshal(a, &treeA), json.Unmarshal(b, &treeB))
	return err == nil && reflect.DeepEqual(treeA, treeB)
}

// alwaysRecorded encodes what a result has for a filter at every level of detail.
func alwaysRecorded(f engine.FilterResult) []byte {
	return jsonOf([]any{f.MSE, f.MeanWeights, f.Finding.Sentence(f.Name)})
}

func TestFilesThreadsAndDetailChangeNothing(t *testing.T) {
	tameAndWild(t, func(g *generator, experiment []byte, plan *engine.Plan) {
		file := jsonOf(must(engine.Parse(experiment)))
		if again := jsonOf(must(engine.Parse(file))); !bytes.Equal(again, file) {
			g.Fatalf("saved as %s, and then as %s", file, again)
		}
		want := run(g.T, plan, engine.Everything(), 1)
		encoded := param.Encode(want)
		if len(encoded) < 50_000 && !sameJSON(encoded, jsonOf(want)) {
			g.Fatal("the report differs from encoding/json's")
		}
		for name, saved := range map[string][]byte{"saved": file, "filled-in": jsonOf(want.Experiment)} {
			reread, err := engine.Prepare(must(engine.Parse(saved)), host())
			if err != nil {
				g.Fatalf("the %s experiment is refused: %v", name, err)
			}
			again := run(g.T, reread, engine.Everything(), 3)
			again.Notes = want.Notes
			if !bytes.Equal(param.Encode(again), encoded) {
				g.Fatalf("the %s experiment, on other threads, gives another result", name)
			}
		}
		for i, f := range run(g.T, plan, engine.Detail{}, 2).Filters {
			if !bytes.Equal(alwaysRecorded(f), alwaysRecorded(want.Filters[i])) {
				g.Fatalf("%s depends on the detail recorded", f.Name)
			}
		}
	})
}

func TestSteppingInAnyChunksReplaysTheFirstRun(t *testing.T) {
	tameAndWild(t, func(g *generator, _ []byte, plan *engine.Plan) {
		result := run(g.T, plan, engine.Everything(), 1)
		simulation := engine.NewSimulation(plan, 1)
		for _, chunk := range []int{1, 7, 300} {
			if err := simulation.Seek(0, g.Context().Err); err != nil {
				g.Fatal(err)
			}
			for simulation.N() < plan.Samples {
				simulation.Advance(chunk)
			}
			for i, f := range simulation.Step().Filters {
				got := jsonOf(engine.Weights{Values: f.W, Size: plan.Size(), Components: plan.Components})
				want := result.Filters[i].FirstRun.Weights
				if !want.IsZero() && !bytes.Equal(got, jsonOf([]any{want})) {
					g.Fatalf("chunks of %d: %s, want %s", chunk, got, jsonOf(want))
				}
			}
		}
	})
}
