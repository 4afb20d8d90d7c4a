package engine_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"adaptlab/engine"
	"adaptlab/engine/lanes"
)

func experiments(t *rapid.T) string {
	pick := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, label) }
	source := func() string {
		return fmt.Sprintf(`{"law": %q %s %s}`, pick("law", "gaussian", "uniform", "binary", "laplace"),
			pick("shape", "", `, "spread": 40`, `, "ar2Spread": 5`, `, "ar": [0.5, 0.2], "ma": [1, -1]`, `, "power": 0`),
			pick("extra", "", `, "tones": [{"frequency": 0.1}]`, `, "tones": [{"to": 0.4}], "mean": 1`, `, "impulse": 3`))
	}
	scenario := pick("scenario",
		`"identify", "input": `+source()+`, "noise": `+source(), `"identify", "regressors": "independent", "input": `+source(),
		`"identify", "plant": [1, [0, 1]], "feedback": [0.5], "input": `+source(), `"predict", "delay": 2, "input": `+source(),
		`"equalise", "spread": 20`, `"equalise", "symbols": "qpsk"`, `"beamform"`, `"cancel", "crosstalk": 0.1, "signal": `+source(),
		`"recorded", "removeMean": true, "x": `+toJSON(white(1400)))
	filters := pick("filter", `{"algorithm": "sd", "momentum": 0.3}`, `{"algorithm": "sd", "estimateFrom": 40}`, `{"algorithm": "nlms"}`, `{"algorithm": "rls", "forgetting": 0.9}`,
		`{"algorithm": "apa", "order": 3}`, `{"algorithm": "batch"}`, `{"algorithm": "lms", "block": 7, "leak": 0.1}`, `{"algorithm": "lms", "mu": 5}`)
	return fmt.Sprintf(`{"scenario": {"kind": %s}, "taps": %d, "samples": %d, "runs": %d, "seed": %d, "filters": [{"algorithm": "lms"}, %s], "events": [{"at": %d, "parameter": "filters.0.mu", "value": 0.001}]}`,
		scenario, rapid.IntRange(1, 13).Draw(t, "taps"), rapid.IntRange(1, 1400).Draw(t, "samples"), rapid.IntRange(1, 70).Draw(t, "runs"),
		rapid.IntRange(0, 1<<40).Draw(t, "seed"), filters, rapid.IntRange(0, 900).Draw(t, "event"))
}

func TestThreadsDetailAndEchoChangeNothing(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		plan := prepare(t, "%s", experiments(rt))
		want := runPlan(t, plan, engine.Everything())
		again, err := engine.NewJob(prepare(t, "%s", toJSON(want.Experiment)), engine.Everything()).Run(t.Context(), rapid.IntRange(1, 5).Draw(rt, "threads"))
		if err != nil {
			rt.Fatal(err)
		}
		var report bytes.Buffer
		if err := want.Report(&report, false); err != nil || parsed(t, report.Bytes()).String() != parsed(t, []byte(toJSON(want))).String() {
			rt.Fatalf("the report differs from encoding/json's (error %v)", err)
		}
		again.Notes = want.Notes
		if toJSON(again) != toJSON(want) {
			rt.Fatal("the filled-in experiment, on other threads, gave another result")
		}
		for i, f := range runPlan(t, plan, engine.Detail{}).Filters {
			if toJSON([]any{f.MSE, f.MeanWeights}) != toJSON([]any{want.Filters[i].MSE, want.Filters[i].MeanWeights}) {
				rt.Fatalf("%s depends on the detail recorded", f.Name)
			}
		}
	})
}

func TestSteppingReplaysTheEnsemble(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		plan := prepare(t, "%s", experiments(rt))
		want, simulation := runPlan(t, plan, engine.Everything()), engine.NewSimulation(plan, 1)
		for _, chunk := range []int{1, 7, 300} {
			if err := simulation.Seek(0, t.Context().Err); err != nil {
				rt.Fatal(err)
			}
			for simulation.N() < plan.Samples {
				simulation.Advance(chunk)
			}
			for i, f := range simulation.Step().Filters {
				if !slices.Equal(f.W, flat(want.Filters[i].FirstRun.Weights)) {
					rt.Fatalf("chunks of %d: %v, want %v", chunk, f.W, want.Filters[i].FirstRun.Weights)
				}
			}
		}
	})
}

func TestScrubbingRestoresCheckpoints(t *testing.T) {
	plan := prepare(t, `{"scenario": {"kind": "identify", "input": {"spread": 10}, "drift": 1e-6}, "taps": 24, "samples": 30000, "runs": 8, "filters": [{"algorithm": "rls"}, {"algorithm": "nlms"}],
		"events": [{"at": 9000, "parameter": "filters.1.mu", "value": 0.1}, {"at": 20000, "parameter": "scenario.plant", "value": [1]}]}`)
	want, simulation := runPlan(t, plan, engine.Detail{Signals: true}), engine.NewSimulation(plan, 1)
	for _, n := range []int{29999, 100, 20001, 8999, 9001, 25000, 0} {
		pauses := 0
		if err := simulation.Seek(n, func() error { pauses++; return nil }); err != nil {
			t.Fatal(err)
		}
		for i, f := range simulation.Step().Filters {
			if f.E[0] != want.Filters[i].FirstRun.E.Re[n] {
				t.Errorf("filter %d at %d: e = %v, want %v", i, n, f.E[0], want.Filters[i].FirstRun.E.Re[n])
			}
		}
		if n == 25000 && pauses > 20 {
			t.Errorf("seeking took %d slices, so it did not use a checkpoint", pauses)
		}
	}
}

func TestARunsSignalsDependOnNothingElse(t *testing.T) {
	const scenario = `"scenario": {"kind": "identify", "input": {"ar": [-0.9, 0.2], "tones": [{}]}, "noise": {"law": "laplace"}}, "taps": 5`
	want := run(t, `{%s, "samples": 1500, "runs": 1, "filters": [%s]}`, scenario, frozen).Signals
	for _, rest := range []string{`"samples": 100, "runs": 3, "filters": [{"algorithm": "nlms"}]`, `"samples": 1500, "runs": 77, "filters": [{"algorithm": "rls"}, {"algorithm": "sd"}]`} {
		got := run(t, `{%s, %s}`, scenario, rest).Signals
		allNear(t, "x", got.X.Re, want.X.Re[:got.X.Len()], 0)
		allNear(t, "d", got.D.Re, want.D.Re[:got.D.Len()], 0)
	}
	// Run 40 sits in a different lane of a different width as the ensemble grows.
	var weights []float64
	for _, runs := range []int{41, 48, 200} {
		got := runPlan(t, prepare(t, `{%s, "runs": %d, "filters": [{"algorithm": "lms"}]}`, scenario, runs), engine.Detail{Cloud: true}).Filters[0].Cloud.At(40)
		if weights == nil {
			weights = got
		}
		allNear(t, "run 40", got, weights, 1e-12)
	}
}

func TestEveryInstructionSetAgrees(t *testing.T) {
	defer lanes.Select(lanes.Paths()[0])
	var want *engine.Result
	for _, path := range lanes.Paths() {
		lanes.Select(path)
		got := run(t, `{"scenario": {"kind": "identify", "input": {"spread": 10}}, "taps": 11, "runs": 35, "filters": [{"algorithm": "lms"}, {"algorithm": "nlms"}, {"algorithm": "rls"}, {"algorithm": "apa"}, {"algorithm": "sd"}]}`)
		if want == nil {
			want = got
		}
		allNear(t, "x", got.Signals.X.Re, want.Signals.X.Re, 0)
		for i, f := range got.Filters {
			allNear(t, path+" "+f.Name, f.MSE, want.Filters[i].MSE, 1e-10)
		}
	}
}

func TestMemoryDoesNotFollowRunsTimesSamples(t *testing.T) {
	allocated := func(runs, samples int) (bytes, objects float64) {
		plan := prepare(t, `{"scenario": {"kind": "identify"}, "taps": 8, "runs": %d, "samples": %d, "filters": [{"algorithm": "lms"}, {"algorithm": "nlms"}, {"algorithm": "rls"}]}`, runs, samples)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if _, err := engine.NewJob(plan, engine.Detail{}).Run(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc), float64(after.Mallocs - before.Mallocs)
	}
	if bytes, objects := allocated(320, 10000); bytes > 320*10000*8/2 || objects > 2000 {
		t.Errorf("%v bytes in %v allocations", bytes, objects)
	}
}

func TestNoiseFreeWeightsReachZeroNotDenormals(t *testing.T) {
	r := run(t, `{"scenario": {"kind": "identify", "plant": [0], "noise": 0}, "start": [1, 1], "samples": 20000, "runs": 8, "filters": [{"algorithm": "lms"}, {"algorithm": "sd"}, {"algorithm": "nlms"}]}`)
	for _, f := range r.Filters {
		slow := 0
		for _, power := range f.MSE {
			if power > 0 && power < 0x1p-1022 {
				slow++
			}
		}
		if slow > 512 || f.MSE[19999] != 0 {
			t.Errorf("%s: %d denormal powers, ending at %v", f.Name, slow, f.MSE[19999])
		}
	}
}

func TestSnapshotsGrowAndJobsCancel(t *testing.T) {
	plan := prepare(t, `{"scenario": {"kind": "identify"}, "taps": 16, "samples": 20000, "runs": 96, "filters": [{"algorithm": "lms"}]}`)
	first := runPlan(t, prepare(t, `{"scenario": {"kind": "identify"}, "taps": 16, "samples": 20000, "runs": 32, "filters": [{"algorithm": "lms"}]}`), engine.Detail{})
	job, partial := engine.NewJob(plan, engine.Everything()), 0
	err := job.Work(func() error {
		switch r := job.Snapshot(); {
		case r == nil:
		case r.Runs > 32:
			return context.Canceled
		case r.Samples < 20000:
			partial++
			allNear(t, "so far", r.Filters[0].MSE[:r.Samples], first.Filters[0].MSE[:r.Samples], 0)
			if !math.IsNaN(r.Filters[0].MSE[r.Samples]) {
				t.Error("a snapshot shows samples that were not taken")
			}
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) || partial == 0 || job.Progress() != 2.0/3 {
		t.Errorf("error %v, %d partial pictures, progress %v", err, partial, job.Progress())
	}
}
