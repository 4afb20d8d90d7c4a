package engine_test

import (
	"bytes"
	"math"
	"testing"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/diagnose"
	"adaptlab/engine/param"
	"adaptlab/examples"
	"adaptlab/internal/slow"
)

func noPause() error { return nil }

// runWith runs an experiment on one goroutine, so that all its blocks go to the helper if there is one.
func runWith(t *testing.T, e engine.Experiment, host engine.Host, helper engine.Helper) []byte {
	t.Helper()
	plan, err := engine.Prepare(e, host)
	if err != nil {
		t.Fatal(err)
	}
	detail := engine.Everything()
	detail.Cloud = true
	detail.Diagnosis = diagnose.OutcomeOnly
	job := engine.NewJob(plan, detail)
	if err := job.WorkWith(noPause, helper); err != nil {
		t.Fatal(err)
	}
	return param.Encode(job.Result())
}

// countingHelper answers in this same program, but with nothing of the sender's.
func countingHelper(t *testing.T, blocks *int) engine.Helper {
	return func(request []byte) ([]byte, error) {
		*blocks++
		answer, err := engine.AnswerBlock(request, engine.Host{}, noPause)
		if err != nil {
			t.Error(err)
		}
		return answer, err
	}
}

func TestAHelperChangesNoPreset(t *testing.T) {
	engine.SendEveryBlock(t)
	host := engine.Host{Library: dataset.Library(nil)}
	mostWork := 5e7
	if slow.Wanted() {
		mostWork = math.Inf(1)
	}
	blocks := 0
	for _, group := range examples.Groups() {
		for _, preset := range group.Presets {
			e := mustParse(t, string(preset.Experiment))
			plan, err := engine.Prepare(e, host)
			if err != nil {
				t.Fatal(err)
			}
			if plan.Work() > mostWork {
				continue
			}
			if !bytes.Equal(runWith(t, e, host, countingHelper(t, &blocks)), runWith(t, e, host, nil)) {
				t.Errorf("%s has another result with a helper", preset.Name)
			}
		}
	}
	if blocks == 0 {
		t.Error("no block was sent")
	}
}

func TestAHelperSkipsTheFiltersThatAreCached(t *testing.T) {
	engine.SendEveryBlock(t)
	withStep := func(mu string) engine.Experiment {
		return mustParse(t, withFields(`"runs": 70, "convention": "2mu", "filters": [{"algorithm": "nlms"}, {"algorithm": "lms", "mu": `+mu+`}]`))
	}
	host := engine.Host{Cache: engine.NewCache(32e6)}
	runWith(t, withStep("0.01"), host, nil)
	blocks := 0
	// With this step, the runs diverge.
	helped := runWith(t, withStep("0.9"), host, countingHelper(t, &blocks))
	if !bytes.Equal(helped, runWith(t, withStep("0.9"), engine.Host{}, nil)) || blocks != 3 {
		t.Errorf("the result differs, or %d blocks were sent and not 3", blocks)
	}
}
