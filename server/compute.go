package server

import (
	"time"

	"golang.org/x/sync/errgroup"

	"adaptlab/engine"
)

const (
	// quickWork is a job of about four milliseconds. It is not worth sharing, watching or interrupting.
	quickWork = 1e8

	firstReport = 35 * time.Millisecond
	nextReport  = 150 * time.Millisecond
)

// compute runs a plan in the turn. If it takes long, partial is given what there is so far.
func (t *turn) compute(plan *engine.Plan, detail engine.Detail, partial func(r *engine.Result, progress float64)) (*engine.Result, error) {
	job := engine.NewJob(plan, detail)
	var err error
	if plan.Work() < quickWork {
		err = job.Work(t.ctx.Err)
	} else {
		err = t.shareReporting(job.Work, func() bool {
			if partial == nil {
				return true
			}
			snapshot := job.Snapshot()
			if snapshot != nil {
				partial(snapshot, min(0.99, job.Progress()))
			}
			return snapshot != nil
		})
	}
	if err != nil {
		return nil, err
	}
	return job.Result(), nil
}

// shareReporting calls report from time to time while the work goes on. Report says whether it had
// anything to show.
func (t *turn) shareReporting(work func(pause func() error) error, report func() bool) error {
	done := make(chan struct{})
	var reporter errgroup.Group
	reporter.Go(func() error {
		return guard(func() error {
			for wait := firstReport; ; {
				select {
				case <-done:
					return nil
				case <-time.After(wait):
				}
				if start := time.Now(); report() {
					// A picture of millions of samples must not eat the time that it reports on.
					wait = max(nextReport, 20*time.Since(start))
				} else {
					wait = quantum
				}
			}
		})
	})
	err := t.share(work)
	close(done)
	if err != nil {
		// The next job need not wait for a picture that nobody wants.
		return err
	}
	return reporter.Wait()
}
