package session

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"testing"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/view"
	"adaptlab/engine/view/plots"
	"adaptlab/export"
)

// TestATaskReservesWhatItAllocates counts all that is allocated, garbage included, on runs long enough for the samples to be most of it.
func TestATaskReservesWhatItAllocates(t *testing.T) {
	if _, ok := os.LookupEnv("ADAPTLAB_COSTS"); !ok {
		t.Skip("set ADAPTLAB_COSTS")
	}
	const samples = 500_000
	x, d := make([]float64, samples), make([]float64, samples)
	for n := 1; n < samples; n++ {
		x[n] = rand.Float64() - 0.5
		d[n] = x[n-1]/2 + 0.01*rand.Float64()
	}
	var file bytes.Buffer
	if err := dataset.WriteWAV(&file, 16000, x, d); err != nil {
		t.Fatal(err)
	}
	stored, err := dataset.Store(engine.Immediately{}, file.Bytes(), "")
	if err != nil {
		t.Fatal(err)
	}
	library := dataset.Library(func(string) *dataset.Stored { return stored })
	for _, scenario := range []string{
		`"recorded", "x": {"recording": "a"}, "d": {"recording": "a", "column": 2}`,
		`"cancel"`,
		`"equalise", "symbols": "qpsk"`,
	} {
		text := fmt.Sprintf(`{"scenario": {"kind": %s}, "taps": 8, "runs": 1, "samples": %d, "filters": [{"algorithm": "nlms"}]}`, scenario, samples)
		check := func(name string, ask func(Task) error) {
			task := newTask(t)
			task.Host.Library = library
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			err := ask(task)
			runtime.ReadMemStats(&after)
			allocated, reserved := float64(after.TotalAlloc-before.TotalAlloc), float64(task.Slot.(plainSlot).reserved.Load())
			if err != nil || allocated > 1.1*reserved+2e6 {
				t.Errorf("%s on %.12s: %.0f MB allocated, and %.0f reserved (%v)", name, scenario, allocated/1e6, reserved/1e6, err)
			}
		}
		experiment, _, err := sceneOf(text, "").parse()
		if err != nil {
			t.Fatal(err)
		}
		plan, err := engine.Prepare(experiment, engine.Host{Library: library})
		if err != nil {
			t.Fatal(err)
		}
		for _, plot := range plots.NewSubject(plan, plots.Options{}).Offered() {
			if plot == "stability" {
				continue // Its many short runs reuse their memory.
			}
			scene := sceneOf(text, fmt.Sprintf(`{"panels": [%q]}`, plot))
			check("the frame of "+plot, func(task Task) error {
				_, err := task.Frame(FrameRequest{SceneRequest: scene})
				return err
			})
			check("the table of "+plot, func(task Task) error {
				return task.Plot(scene, view.NewWholeScene, func([]*view.Frame) error { return nil })
			})
		}
		if plan.Components == 2 {
			continue
		}
		check("the sound", func(task Task) error {
			return task.Sound(SoundRequest{SceneRequest: sceneOf(text, ""), Signals: "de"}, func([]byte) error { return nil })
		})
		// JSON and the scripts are left out, since they make a little garbage for each number that they write.
		for _, format := range []string{"csv", "wav", "signals"} {
			check(format, func(task Task) error {
				plan, file, err := export.Prepare(experiment, task.Host, export.Request{Format: format})
				if err != nil {
					return err
				}
				return task.RunPlan(plan, file.Detail, file.Memory, func(result *engine.Result) error { return file.Write(io.Discard, result) })
			})
		}
	}
}
