package engine_test

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
)

func repeated(item string, n int) string { return strings.Repeat(item+", ", n-1) + item }

func TestEverySizeHasACap(t *testing.T) {
	for name, definition := range param.Describe(reflect.TypeFor[engine.Experiment](), reflect.TypeFor[view.View]()).Definitions {
		for _, f := range definition.Fields {
			if f.Type == "integer" && f.Field.Range.Max == param.Largest || (f.Type == "list" || f.Type == "array") && f.Field.Length == 0 {
				t.Errorf("%s.%s has no cap", name, f.Name)
			}
		}
	}
}

// sized writes an experiment. Rest may override its other fields.
func sized(scenario, algorithm, rest string) string {
	return fmt.Sprintf(`{"scenario": {"kind": %s}, "filters": [{"algorithm": %s}], "samples": 3, "runs": 1, %s}`, scenario, algorithm, rest)
}

// allocation returns the bytes that f allocates.
func allocation(f func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

// refused checks that an experiment is refused, with little more allocated than it takes to read it.
func refused(t *testing.T, text string, host engine.Host, want ...string) {
	t.Helper()
	var err error
	start := time.Now()
	bytes := allocation(func() {
		var e engine.Experiment
		var plan *engine.Plan
		if e, err = engine.Parse([]byte(text)); err == nil {
			plan, err = engine.Prepare(e, host)
		}
		if err == nil {
			_, err = engine.NewJob(plan, engine.Everything()).Run(t.Context(), 2)
		}
	})
	t.Logf("%v, %.0f kB: %.250v", time.Since(start).Round(10*time.Microsecond), bytes/1e3, err)
	if _, ok := errors.AsType[*param.Error](err); !ok {
		t.Fatalf("%.300s gave %v", text, err)
	}
	for _, part := range want {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%.300s\n got: %v\nwant: %s", text, err, part)
		}
	}
	if bytes > 4e6+100*float64(len(text)) {
		t.Errorf("refusing %.300s took %.0f bytes", text, bytes)
	}
}

// Each row of docs/limits.md that the engine enforces. A # stands for the size, and an @ for that many items.
func TestEachCapIsReachedAndEnforced(t *testing.T) {
	const identify, lms, none = `"identify"`, `"lms"`, `"seed": 1`
	for _, c := range []struct {
		most                      int
		scenario, algorithm, rest string
		item                      string
	}{
		{4096, identify, lms, `"taps": #`, ""},
		{2048, `"identify", "plant": [[0, 1]]`, lms, `"taps": #`, ""},
		{2048, identify, `"apa", "order": 32`, `"taps": #`, ""},
		{2048, identify, `"sd"`, `"taps": #`, ""},
		{2048, `"identify", "regressors": "independent"`, lms, `"taps": #`, ""},
		{1024, `"beamform"`, lms, `"taps": #`, ""},
		{256, identify, `"rls"`, `"taps": #`, ""},
		{256, identify, `"batch"`, `"taps": #`, ""},
		{256, identify, `"sd", "estimateFrom": 9`, `"taps": #`, ""},
		{256, `"equalise", "spread": 9`, lms, `"taps": #`, ""},
		{256, `"quadratic", "R": [[1]], "p": [@]`, lms, `"taps": 0`, "1"},
		{20_000_000, identify, lms, `"samples": #`, ""},
		{100_000, identify, lms, `"runs": #`, ""},
		{8, identify, lms, `"filters": [@]`, `{"algorithm": "lms"}`},
		{256, identify, lms, `"events": [@]`, `{"at": 1, "parameter": "filters.0.mu", "value": 0}`},
		{64, identify, lms, `"sweep": {"parameter": "seed", "values": [@]}`, "1"},
		{16, identify, lms, `"recordings": [@]`, `{"id": "a", "data": "MQ=="}`},
		{16384, `"identify", "plant": [@]`, lms, `"taps": 2`, "1"},
		{16384, `"identify", "plantLength": #`, lms, `"taps": 2`, ""},
		{16384, `"cancel", "path": [@]`, lms, `"taps": 2`, "1"},
		{4096, `"equalise", "channel": [@]`, lms, none, "1"},
		{64, `"identify", "feedback": [@]`, lms, none, "0.001"},
		{64, `"identify", "input": {"ar": [@]}`, lms, none, "0.001"},
		{1024, `"identify", "input": {"ma": [@]}`, lms, none, "1"},
		{16, `"identify", "input": {"tones": [@]}`, lms, none, "{}"},
		{32, `"beamform", "sources": [@]`, lms, none, "{}"},
		{4096, `"predict", "delay": #`, lms, none, ""},
		{8192, `"equalise", "delay": #`, lms, none, ""},
		{1_000_000, `"recorded", "x": [1, 2, 3], "delay": #`, lms, none, ""},
		{32, identify, `"apa", "order": #`, none, ""},
		{1_000_000, identify, `"lms", "block": #`, none, ""},
		{1_000_000, identify, `"sd", "estimateFrom": #`, none, ""},
	} {
		at := func(size int) string {
			text := sized(c.scenario, c.algorithm, c.rest)
			if c.item != "" {
				text = strings.Replace(text, "@", repeated(c.item, size), 1)
			}
			if strings.Contains(text, `"R"`) {
				text = strings.NewReplacer("[[1]]", "["+repeated("["+repeated("1", size)+"]", size)+"]", `"taps": 0`, none).Replace(text)
			}
			return strings.Replace(text, "#", fmt.Sprint(size), 1)
		}
		refused(t, at(c.most+1), engine.Host{}, fmt.Sprint(c.most))
		e, err := engine.Parse([]byte(at(c.most)))
		var work float64
		if err == nil {
			work, _, err = engine.Charged(e, engine.Host{})
		}
		// The larger ones are run through the server, in cli/limits_test.go.
		if err == nil && work < 3e9 {
			_, err = engine.Run(t.Context(), e)
		}
		if err != nil {
			t.Errorf("%.200s: %v", at(c.most), err)
		}
	}
	refused(t, sized(identify, lms, `"events": [`+repeated("{}", 100_000)+`]`), engine.Host{}, "at most 100000")
	refused(t, sized(`"identify", "feedback": [-0.9999]`, lms, none), engine.Host{}, "more than 16384 samples")
	refused(t, "["+strings.Repeat(",", 50_000_001), engine.Host{}, "at most 50000000")
	refused(t, sized(`"recorded", "x": [`+repeated("1", 16385)+`]`, lms, sweepOf("scenario.x.0", "2", 64)), engine.Host{}, "give the whole list")
}

func eventsOn(parameter string, count int) string {
	events := make([]string, count)
	for n := range events {
		events[n] = fmt.Sprintf(`{"at": %d, "parameter": %q, "value": 0.%d}`, n+1, parameter, n+1)
	}
	return `"events": [` + strings.Join(events, ", ") + "]"
}

func sweepOf(parameter, value string, count int) string {
	return fmt.Sprintf(`"sweep": {"parameter": %q, "values": [%s]}`, parameter, repeated(value, count))
}

func TestCappedSizesCannotCombineToExhaustMemory(t *testing.T) {
	eight := `"filters": [` + repeated(`{"algorithm": "lms"}`, 8) + "]"
	for _, c := range [][2]string{
		{sized(`"identify"`, `"lms"`, eight+`, "samples": 20000000, "runs": 100000`), "fewer samples or filters"},
		{sized(`"identify"`, `"lms"`, eight+`, "samples": 20000000`), "Ask for a summary"},
		{sized(`"identify"`, `"lms"`, `"samples": 20000000, `+sweepOf("seed", "2", 64)), "fewer sweep values, samples"},
		{sized(`"beamform"`, `"lms"`, `"taps": 1024, `+eventsOn("scenario.noise", 256)), "fewer taps or events"},
		{sized(`"recorded", "x": {"recording": "speech"}`, `"lms"`, `"taps": 4096, `+sweepOf("scenario.delay", "2", 64)), "fewer taps or sweep values"},
		{sized(`"identify"`, `"lms"`, `"filters": [`+repeated(`{"algorithm": "apa", "order": 32}`, 8)+`], "taps": 2048, "runs": 99, `+sweepOf("seed", "2", 64)), "taps or filters"},
	} {
		host := engine.Host{Library: dataset.Library(nil)}
		if _, err := host.Library(param.Clip{Recording: "speech"}, nil); err != nil {
			t.Fatal(err)
		}
		refused(t, c[0], host, "at most 4000 are allowed", c[1])
	}
}

func TestABudgetRefusesBeforeAnythingIsSolved(t *testing.T) {
	host := engine.Host{Budget: engine.Budget{Work: 1e10, Memory: 24e6}}
	for _, c := range [][4]string{
		{`"predict"`, `"lms"`, `"runs": 100000, "samples": 100000`, "fewer runs, samples"},
		{`"predict"`, `"lms"`, `"samples": 2000000`, "fewer samples"},
		{`"predict"`, `"lms"`, `"samples": 1000000`, "Ask for a summary"},
		{`"predict"`, `"lms"`, `"taps": 4096`, "R and p at 4096 taps"},
		{`"predict"`, `"sd"`, `"taps": 900`, "the modes of R"},
		{`"predict"`, `"sd", "estimateFrom": 1000000`, `"taps": 256`, "multiplications"},
		{`"predict"`, `"lms"`, `"taps": 256, ` + eventsOn("scenario.input.power", 200), "fewer taps or events"},
		{`"identify", "plantLength": 16384, "feedback": [0.5]`, `"lms"`, `"taps": 1000, "runs": 10000`, "fewer runs"},
		// Only the last value is too much.
		{`"predict"`, `"lms"`, `"taps": 1000, "sweep": {"parameter": "runs", "values": [1, 2, 100000]}, "samples": 500`, "sweep.values.2"},
	} {
		refused(t, sized(c[0], c[1], c[2]), host, "this server allows", c[3])
	}
}

func TestFiveMillionSamplesFitTheDefaultBudget(t *testing.T) {
	for _, c := range []struct {
		filters, runs int
		fits          bool
	}{{3, 1, true}, {4, 1, false}, {1, 200, true}, {2, 200, false}} {
		e, err := engine.Parse([]byte(sized(`"identify"`, `"lms"`, fmt.Sprintf(`"samples": 5000000, "taps": 8, "runs": %d, "filters": [%s]`, c.runs, repeated(`{"algorithm": "lms"}`, c.filters)))))
		if err == nil {
			_, err = engine.Prepare(e, engine.Host{Budget: engine.Budget{Work: 2e11, Memory: 256e6}})
		}
		if (err == nil) != c.fits {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestASweepOverAFilterSolvesItsScenarioOnce(t *testing.T) {
	plan := prepare(t, "%s", sized(`"predict"`, `"lms"`, sweepOf("filters.0.mu", "0.1", 2)))
	if plan.Sweep[1].Problem() != plan.Problem() {
		t.Error("it was solved again")
	}
}

func TestBlocksDoNotPileUpBehindASlowOne(t *testing.T) {
	e, err := engine.Parse([]byte(sized(`"identify"`, `"lms"`, `"samples": 20000, "runs": 640`)))
	if err != nil {
		t.Fatal(err)
	}
	plan, err := engine.Prepare(e, engine.Host{Budget: engine.Budget{Memory: 2e6}})
	if err != nil {
		t.Fatal(err)
	}
	job, ahead := engine.NewJob(plan, engine.Detail{}), 0.0
	var stalled atomic.Bool
	// The first block stalls while a second worker does all that it may.
	err = job.Work(func() (err error) {
		if !stalled.Swap(true) {
			err, ahead = job.Work(t.Context().Err), job.Progress()
		}
		return err
	})
	if err != nil || ahead != 2.0/20 || job.Progress() != 1 {
		t.Errorf("error %v; the second worker got to %v, and the job to %v", err, ahead, job.Progress())
	}
}

func TestPlaybackKeepsToItsMemory(t *testing.T) {
	// All 256 runs of the first would be 134 MB, and as much again for each checkpoint.
	for _, c := range [][2]string{{`"rls"`, `"taps": 256, "samples": 20`}, {`"nlms"`, `"taps": 200, "samples": 5000`}, {`"lms"`, `"taps": 2, "samples": 100000`}} {
		plan := prepare(t, "%s", sized(`"identify"`, c[0], c[1]+`, "runs": 256`))
		bytes := allocation(func() { engine.NewSimulation(plan, 256).Advance(plan.Samples) })
		if bytes > 50e6 {
			t.Errorf("%s took %.1f MB", c, bytes/1e6)
		}
	}
}

func TestAPlanKnowsWhatItHolds(t *testing.T) {
	// Each of the 21 problems keeps 200² eigenvectors.
	if held := prepare(t, "%s", sized(`"identify"`, `"sd"`, `"taps": 200, "samples": 50, `+eventsOn("scenario.noise", 20))).HeldMemory(); held < 21*8*200*200 || held > 42*8*200*200 {
		t.Errorf("%d bytes", held)
	}
}
