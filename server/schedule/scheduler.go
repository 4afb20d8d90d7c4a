// Package schedule shares the server's cores and memory between jobs.
//
// The job that has had the least time goes first, and equals go in order of arrival. So a slider's
// small job overtakes a heavy one as soon as the heavy one pauses. If none pauses, it borrows a core.
//
// A job that cannot have the memory that it asks for fails, drops all that it has made, and waits.
// It then starts again, with that memory already its own.
package schedule

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"adaptlab/internal/memory"
	"adaptlab/session"
)

const (
	// A job's rank is the number of quanta that it has used, and rank 0 goes first. Most jobs end within one quantum.
	quantum  = 5 * time.Millisecond
	lastRank = 20

	// Once in this many handovers, the core goes to the longest-running job instead.
	// So a busy class slows a large job without stopping it.
	longJobEvery = 16

	// If a short job waits, and no core changes hands for this long, the running jobs are in steps that cannot pause.
	stuckTime = 2 * quantum
)

// Limits are what a Scheduler shares out.
type Limits struct {
	// Cores is how many goroutines compute at once, and CoresPerJob how many of them may work on one job.
	Cores, CoresPerJob int
	// Loans is how many more goroutines may compute while those on the cores cannot pause.
	Loans int
}

// Scheduler runs jobs within its Limits. It is safe for concurrent use.
type Scheduler struct {
	limits Limits
	memory *memory.Pool
	// solvers has a unit for each of the cores that long solves may have, which is half of them.
	solvers *semaphore.Weighted

	mu sync.Mutex
	// freeCores is negative while cores are borrowed.
	freeCores    int
	handovers    int
	lastHandover time.Time
	// watching is set while a call of lendIfStuck is due.
	watching bool
	// queues has the waiting jobs of each rank. Closing a job's channel gives it a core.
	queues [lastRank + 1][]chan struct{}
}

// New returns a scheduler whose jobs take their memory from the pool.
func New(limits Limits, pool *memory.Pool) *Scheduler {
	limits.CoresPerJob = min(limits.Cores, limits.CoresPerJob)
	return &Scheduler{
		limits:    limits,
		memory:    pool,
		solvers:   semaphore.NewWeighted(int64(max(1, limits.Cores/2))),
		freeCores: limits.Cores,
	}
}

// Do waits for a core, and then runs the job on the calling goroutine. A panic in the job becomes an error.
// If the job has to wait for memory, it is run again, whatever it returned.
func (s *Scheduler) Do(ctx context.Context, job func(*Slot) error) error {
	lease := s.memory.NewLease()
	defer lease.End()
	for {
		slot := &Slot{scheduler: s, ctx: ctx, lease: lease}
		if err := slot.acquire(ctx); err != nil {
			return err
		}
		err := slot.run(job)
		if !lease.MustWait() {
			return err
		}
		if err := session.Wait(ctx, func() error { return lease.Wait(ctx) }); err != nil {
			return err
		}
	}
}

// Idle reports whether all the cores are free.
func (s *Scheduler) Idle() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.freeCores == s.limits.Cores
}

func rankAfter(used time.Duration) int { return min(lastRank, int(used/quantum)) }

// takeCore waits in the queue of the given rank until it is given a core, or ctx ends.
func (s *Scheduler) takeCore(ctx context.Context, rank int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.mu.Lock()
	if s.freeCores > 0 {
		s.freeCores--
		s.mu.Unlock()
		return nil
	}
	granted := make(chan struct{})
	s.queues[rank] = append(s.queues[rank], granted)
	s.watchLocked()
	s.mu.Unlock()

	select {
	case <-granted:
		return nil
	case <-ctx.Done():
		if !s.leaveQueue(rank, granted) {
			// The core was granted just as the job gave up.
			s.returnCore()
		}
		return ctx.Err()
	}
}

// leaveQueue reports whether the job was still waiting.
func (s *Scheduler) leaveQueue(rank int, granted chan struct{}) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.Index(s.queues[rank], granted)
	if i < 0 {
		return false
	}
	s.queues[rank] = slices.Delete(s.queues[rank], i, i+1)
	return true
}

// returnCore hands a core to the next job, if one is waiting.
func (s *Scheduler) returnCore() {
	s.mu.Lock()
	defer s.mu.Unlock()
	rank := s.firstRankLocked()
	if rank > lastRank || s.freeCores < 0 {
		s.freeCores++
		return
	}
	s.handovers++
	if s.handovers%longJobEvery == 0 {
		rank = lastRank
		for len(s.queues[rank]) == 0 {
			rank--
		}
	}
	s.handOverLocked(rank)
}

func (s *Scheduler) handOverLocked(rank int) {
	s.lastHandover = time.Now()
	close(s.queues[rank][0])
	s.queues[rank] = s.queues[rank][1:]
}

// watchLocked has lendIfStuck called soon, if a short job is waiting.
func (s *Scheduler) watchLocked() {
	if !s.watching && s.limits.Loans > 0 && s.firstRankLocked() < lastRank {
		s.watching = true
		time.AfterFunc(stuckTime, s.lendIfStuck)
	}
}

// lendIfStuck lets a short job run beside jobs that do not pause. The next core that is returned repays the loan.
func (s *Scheduler) lendIfStuck() {
	s.mu.Lock()
	defer s.mu.Unlock()
	rank := s.firstRankLocked()
	if rank < lastRank && time.Since(s.lastHandover) >= stuckTime && -s.freeCores < s.limits.Loans {
		s.freeCores--
		s.handOverLocked(rank)
	}
	s.watching = false
	s.watchLocked()
}

// firstRank returns the rank of the job that is next in line, or lastRank + 1 if no job is waiting.
func (s *Scheduler) firstRank() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.firstRankLocked()
}

func (s *Scheduler) firstRankLocked() int {
	for rank := range s.queues {
		if len(s.queues[rank]) > 0 {
			return rank
		}
	}
	return lastRank + 1
}
