package session

import (
	"context"
	"time"

	"adaptlab/engine"
	"adaptlab/internal/guard"
)

const (
	// quickWork is the multiplications in a run of about four milliseconds. A smaller one is not worth sharing between cores.
	quickWork = 1e8

	// A job first reports after firstReport, and then at most once in each reportPeriod.
	firstReport  = 35 * time.Millisecond
	reportPeriod = 150 * time.Millisecond
	// A quick job that lasts this long is making extra runs for its diagnosis. Its curves are ready, so it reports sooner.
	firstQuickReport = 15 * time.Millisecond
	// If there was nothing to report yet, a job tries again after reportRetry.
	reportRetry = 5 * time.Millisecond
	// It works at least this many times as long as a report took, since drawing millions of samples is slow.
	workPerReport = 20
)

// compute runs a plan. If that takes long, and partial is not nil, partial is given the results so far.
func compute(slot Slot, plan *engine.Plan, detail engine.Detail, partial func(soFar *engine.Result, progress float64)) (*engine.Result, error) {
	job := engine.NewJob(plan, detail)
	work := func() error { return share(slot, job.WorkWith) }
	delay := firstReport
	if plan.Work() < quickWork {
		work = func() error { return job.Work(slot.Pause) }
		delay = firstQuickReport
	}
	report := func() bool {
		release, ok := slot.ReserveIfFree(plan.SnapshotMemory(detail))
		if !ok {
			return false
		}
		defer release()
		soFar := job.Snapshot()
		if soFar != nil {
			partial(soFar, job.Progress())
		}
		return soFar != nil
	}
	if partial == nil {
		report = nil
	}
	if err := workAndReport(work, delay, report); err != nil {
		return nil, err
	}
	return job.Result(), nil
}

// workAndReport calls work. After the delay, it calls report from time to time on another goroutine, unless report is nil.
// Report returns whether it had anything to show.
func workAndReport(work func() error, delay time.Duration, report func() bool) error {
	if report == nil {
		return work()
	}
	working, stop := context.WithCancel(context.Background())
	defer stop()
	reported := make(chan error, 1)
	// Most jobs end before the delay, and so never start the goroutine.
	timer := time.AfterFunc(delay, func() {
		reported <- guard.Run(func() error {
			reportUntil(working.Done(), report)
			return nil
		})
	})
	defer timer.Stop()
	err := work()
	stop()
	// After an error, the next job need not wait for a frame that nobody wants.
	if err != nil || timer.Stop() {
		return err
	}
	return <-reported
}

func reportUntil(done <-chan struct{}, report func() bool) {
	for {
		start := time.Now()
		wait := reportRetry
		if report() {
			wait = max(reportPeriod, workPerReport*time.Since(start))
		}
		select {
		case <-done:
			return
		case <-time.After(wait):
		}
	}
}
