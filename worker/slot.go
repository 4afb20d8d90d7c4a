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
		return job(&yieldingSlot{Slot: slot, port: w.port, yieldedAt: time.Now()})
	})
}

// yieldingSlot lets a job be interrupted. In a browser nothing preempts a goroutine, and while one runs no message
// arrives and no timer fires.
type yieldingSlot struct {
	session.Slot

	port      Port
	yieldedAt time.Time
}

func (s *yieldingSlot) Pause() error {
	if time.Since(s.yieldedAt) > yieldPeriod {
		s.port.Yield()
		s.yieldedAt = time.Now()
	}
	return s.Slot.Pause()
}

func (s *yieldingSlot) Share(work func(pause func() error) error) error { return work(s.Pause) }
