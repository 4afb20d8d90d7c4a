package engine_test

import (
	"runtime"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/internal/simulate"
)

// allocations returns what f allocates. It counts the whole process, so its callers cannot be parallel tests.
func allocations(f func()) (bytes, objects float64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc), float64(after.Mallocs - before.Mallocs)
}

func TestMemoryDoesNotFollowRunsTimesSamples(t *testing.T) {
	const (
		runs    = 320
		samples = 10000
	)
	plan := simulate.Prepare(t, `{"scenario": {"kind": "identify"}, "taps": 8, "runs": %d, "samples": %d,
		"filters": [{"algorithm": "lms"}, {"algorithm": "nlms"}, {"algorithm": "rls"}]}`, runs, samples)
	bytes, objects := allocations(func() {
		if _, err := engine.NewJob(plan, engine.Detail{}).Run(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
	})
	if bytes > runs*samples*8/2 || objects > 2000 {
		t.Errorf("%v bytes in %v allocations", bytes, objects)
	}
}

func TestPlaybackKeepsToItsMemory(t *testing.T) {
	// All 256 runs of RLS would be 134 MB, and as much again for each checkpoint.
	for algorithm, sizes := range map[string]string{
		`"rls"`:  `"taps": 256, "samples": 20`,
		`"nlms"`: `"taps": 200, "samples": 5000`,
		`"lms"`:  `"taps": 2, "samples": 100000`,
	} {
		plan := simulate.Prepare(t, "%s", tiny(`"identify"`, algorithm, sizes+`, "runs": 256`))
		bytes, _ := allocations(func() { engine.NewSimulation(plan, 256).Advance(plan.Samples) })
		if bytes > 50e6 {
			t.Errorf("%s took %.1f MB", algorithm, bytes/1e6)
		}
	}
}
