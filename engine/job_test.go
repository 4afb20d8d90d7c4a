package engine_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
)

func TestSnapshotsGrowAndJobsCancel(t *testing.T) {
	t.Parallel()
	const format = `{"scenario": {"kind": "identify"}, "taps": 16, "samples": 20000, "runs": %d, "filters": [{"algorithm": "lms"}]}`
	firstBlock := simulate.RunPlan(t, simulate.Prepare(t, format, 32), engine.Detail{}).Filters[0].MSE
	job := engine.NewJob(simulate.Prepare(t, format, 96), engine.Everything())
	partial := 0
	err := job.Work(func() error {
		r := job.Snapshot()
		switch {
		case r == nil:
		case r.Runs > 32:
			return context.Canceled
		case r.Samples < 20000:
			partial++
			mse := r.Filters[0].MSE
			expect.AllNear(t, "so far", mse[:r.Samples], firstBlock[:r.Samples], 0)
			if !math.IsNaN(mse[r.Samples]) {
				t.Error("a snapshot shows samples that were not taken")
			}
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) || partial == 0 || job.Progress() != 2.0/3 {
		t.Errorf("error %v, %d partial pictures, progress %v", err, partial, job.Progress())
	}
}

// Each traced instant costs steepest descent M² multiplications, which at 1200 taps is 1.4 million.
func TestALongDescentPausesAmongItsTracedInstants(t *testing.T) {
	t.Parallel()
	const instants, mostBetweenPauses = 200, 4
	plan := simulate.Prepare(t, `{"scenario": {"kind": "identify"}, "taps": 1200, "samples": 400, "filters": [{"algorithm": "sd"}]}`)
	pauses := 0
	err := engine.NewJob(plan, engine.Detail{Instants: instants}).Work(func() error {
		pauses++
		return nil
	})
	if err != nil || pauses < instants/mostBetweenPauses {
		t.Errorf("%d pauses, and error %v", pauses, err)
	}
}

func TestBlocksDoNotPileUpBehindASlowOne(t *testing.T) {
	t.Parallel()
	e := mustParse(t, withFields(`"samples": 20000, "runs": 640`))
	plan, err := engine.Prepare(e, engine.Host{Budget: engine.Budget{Memory: 2e6}})
	if err != nil {
		t.Fatal(err)
	}
	job := engine.NewJob(plan, engine.Detail{})
	stalled := false
	progressMeanwhile := 0.0
	// The first block stalls while a second worker does all that it may.
	err = job.Work(func() error {
		if stalled {
			return nil
		}
		stalled = true
		err := job.Work(t.Context().Err)
		progressMeanwhile = job.Progress()
		return err
	})
	if err != nil || progressMeanwhile != 2.0/20 || job.Progress() != 1 {
		t.Errorf("error %v; the second worker got to %v, and the job to %v", err, progressMeanwhile, job.Progress())
	}
}

func TestASweepOverAFilterSolvesItsScenarioOnce(t *testing.T) {
	plan := simulate.Prepare(t, "%s", withFields(sweepOf("filters.0.mu", "0.1", 2)))
	if plan.Sweep[1].Problem() != plan.Problem() {
		t.Error("it was solved again")
	}
}
