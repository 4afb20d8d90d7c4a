package worker

import (
	"context"
	"time"

	"adaptlab/server/schedule"
	"adaptlab/session"
)

// A job computes for about this long before it lets the page's messages in.
const yieldPeriod = 10 * time.Millisecond

// schedule runs a job on the worker's one thread.
func (w *Worker) schedule(ctx context.Context, job func(session.Slot) error) error {
	return w.scheduler.Do(ctx, func(slot *schedule.Slot) error {
		return job(&browserSlot{Slot: slot, worker: w, yield: w.newYield()})
	})
}

// newYield returns a function that one goroutine calls often while it computes. In a browser nothing preempts
// a goroutine, and while one runs no message arrives and no timer fires.
func (w *Worker) newYield() func() {
	yieldedAt := time.Now()
	return func() {
		if time.Since(yieldedAt) > yieldPeriod {
			w.port.Yield()
			yieldedAt = time.Now()
		}
	}
}

// browserSlot lets a job be interrupted, and be shared with other workers.
type browserSlot struct {
	*schedule.Slot

	worker *Worker
	yield  func()
}

var _ session.HelpedSlot = (*browserSlot)(nil)

func (s *browserSlot) Pause() error {
	s.yield()
	return s.Slot.Pause()
}

func (s *browserSlot) Share(work func(pause func() error) error) error { return work(s.Pause) }
