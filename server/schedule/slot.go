package schedule

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"adaptlab/internal/guard"
	"adaptlab/internal/memory"
	"adaptlab/session"
)

const (
	// A job keeps a core for at least this long, so that it always makes some progress.
	shortestHold = 500 * time.Microsecond
	// A job is charged at most this for the time between two pauses. It pauses much more often than that, so a longer
	// gap is usually the collector's or the system's doing, and should not send a short job behind all the new ones.
	mostChargePerPause = 2 * time.Millisecond
	// A solve of this many multiplications takes about 25 ms. A shorter one does not queue behind the long ones.
	longSolve = 5e8
)

// Slot is one goroutine's claim on a core, with the memory of its job. It is safe for concurrent use.
type Slot struct {
	scheduler *Scheduler
	ctx       context.Context
	lease     *memory.Lease

	mu sync.Mutex
	// used is the time that the job has been charged for, and held is the part since it took its present core.
	used, held   time.Duration
	chargedUntil time.Time
	hasCore      bool
}

var _ session.Slot = (*Slot)(nil)

// Context ends when the job is no longer wanted.
func (s *Slot) Context() context.Context { return s.ctx }

// Pause lets a waiting job with a better claim go first. It returns with a core, or with an error if this job is no longer wanted.
func (s *Slot) Pause() error {
	if s.mayGoOn() {
		return s.ctx.Err()
	}
	s.Release()
	return s.acquire(s.ctx)
}

func (s *Slot) mayGoOn() bool {
	next := s.scheduler.firstRank()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.hasCore {
		return false
	}
	s.chargeLocked()
	mine := rankAfter(s.used)
	outranked := next < mine && s.held > shortestHold
	equalIsDue := next == mine && s.held > quantum
	return !outranked && !equalIsDue
}

func (s *Slot) chargeLocked() {
	now := time.Now()
	charge := min(mostChargePerPause, now.Sub(s.chargedUntil))
	s.used += charge
	s.held += charge
	s.chargedUntil = now
}

// Reserve implements session.Slot.
func (s *Slot) Reserve(bytes int) (release func(), err error) { return s.lease.Reserve(bytes) }

// ReserveIfFree implements session.Slot.
func (s *Slot) ReserveIfFree(bytes int) (release func(), ok bool) {
	return s.lease.ReserveIfFree(bytes)
}

// Hold implements engine.Scheduler.
func (s *Slot) Hold(object any, bytes int) error {
	return s.lease.Hold(memory.Object{Pointer: object, Bytes: bytes})
}

// Held implements session.Slot.
func (s *Slot) Held() []memory.Object { return s.lease.Held() }

// RunSolve implements engine.Scheduler. Long solves take turns, so that they leave half of the cores to other jobs.
func (s *Slot) RunSolve(work float64, bytes int, solve func()) error {
	if work >= longSolve {
		if err := s.becomeSolver(); err != nil {
			return err
		}
		defer s.scheduler.solvers.Release(1)
		if err := s.Pause(); err != nil {
			return err
		}
	}
	release, err := s.Reserve(bytes)
	if err != nil {
		return err
	}
	defer release()
	solve()
	return nil
}

// becomeSolver gives up the core if it has to wait.
func (s *Slot) becomeSolver() error {
	solvers := s.scheduler.solvers
	if solvers.TryAcquire(1) {
		return nil
	}
	s.Release()
	return session.Wait(s.ctx, func() error { return solvers.Acquire(s.ctx, 1) })
}

// Await implements engine.Scheduler. It holds no core meanwhile.
func (s *Slot) Await(done <-chan struct{}) error {
	s.Release()
	return session.Wait(s.ctx, func() error {
		select {
		case <-done:
			return s.acquire(s.ctx)
		case <-s.ctx.Done():
			return s.ctx.Err()
		}
	})
}

// Share calls work on this goroutine, and again on each other core that comes free before that call returns.
// Each call is given its own pause function. Share returns when all the calls have.
func (s *Slot) Share(work func(pause func() error) error) error {
	recruiting, stopRecruiting := context.WithCancel(s.ctx)
	defer stopRecruiting()
	var helpers errgroup.Group
	for range s.scheduler.limits.CoresPerJob - 1 {
		// The extra quantum puts a helper behind every job that has only just arrived.
		helper := &Slot{scheduler: s.scheduler, ctx: s.ctx, lease: s.lease, used: s.timeUsed() + quantum}
		helpers.Go(func() error {
			if helper.acquire(recruiting) == nil {
				return helper.run(func(helper *Slot) error { return work(helper.Pause) })
			}
			return nil
		})
	}
	err := guard.Run(func() error { return work(s.Pause) })
	stopRecruiting()
	s.Release()
	if err := cmp.Or(err, helpers.Wait()); err != nil {
		return err
	}
	return s.acquire(s.ctx)
}

// Release gives up the core until the next Pause. A job does so before it writes to a client, which may be slow.
func (s *Slot) Release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.hasCore {
		return
	}
	s.hasCore = false
	s.chargeLocked()
	s.scheduler.returnCore()
}

func (s *Slot) timeUsed() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.used
}

func (s *Slot) acquire(ctx context.Context) error {
	if err := s.scheduler.takeCore(ctx, rankAfter(s.timeUsed())); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hasCore {
		// A helper that solves a model uses the job's first slot too, and has been given a core for it meanwhile.
		s.scheduler.returnCore()
		return nil
	}
	s.hasCore = true
	s.held = 0
	s.chargedUntil = time.Now()
	return nil
}

func (s *Slot) run(job func(*Slot) error) error {
	defer s.Release()
	return guard.Run(func() error { return job(s) })
}
