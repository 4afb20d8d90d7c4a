package server

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

const (
	// A job's rank is the number of these that it has used. A usual job ends within its first.
	quantum    = 5 * time.Millisecond
	lowestRank = 20

	// One turn in this many goes to the lowest rank that is waiting, for at least leastTurn, so
	// that a busy class slows a large job without stopping it.
	charityEvery = 16
	leastTurn    = 500 * time.Microsecond

	// A job that needs fewer bytes than this does not queue for them.
	smallMemory = 8 << 20
)

// scheduler shares the cores. The job that has had the least time goes first, and equals go in
// order of arrival, so a slider's small job overtakes a heavy one at that one's next pause.
type scheduler struct {
	// spread is the most cores that one job takes.
	cores, spread int
	memory        *semaphore.Weighted // in bytes
	bytes         int64

	mu          sync.Mutex
	free, turns int
	waiting     [lowestRank + 1][]chan struct{}
}

func newScheduler(cores, spread, bytes int) *scheduler {
	return &scheduler{cores: cores, spread: min(cores, spread), free: cores, bytes: int64(bytes), memory: semaphore.NewWeighted(int64(bytes))}
}

// turn is one goroutine's claim on a core.
type turn struct {
	*scheduler
	ctx     context.Context
	used    time.Duration
	since   time.Time
	holding bool
}

// do runs a job when its turn comes. A panic in it becomes an error.
func (s *scheduler) do(ctx context.Context, job func(*turn) error) error {
	t := &turn{scheduler: s, ctx: ctx}
	if err := t.acquire(ctx); err != nil {
		return err
	}
	return t.finish(job)
}

func (t *turn) finish(job func(*turn) error) error {
	defer t.release()
	return guard(func() error { return job(t) })
}

func guard(job func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
	}()
	return job()
}

func rank(used time.Duration) int { return min(lowestRank, int(used/quantum)) }

func (t *turn) acquire(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	t.mu.Lock()
	if t.free > 0 {
		t.free--
		t.mu.Unlock()
		t.since, t.holding = time.Now(), true
		return nil
	}
	granted, queue := make(chan struct{}), &t.waiting[rank(t.used)]
	*queue = append(*queue, granted)
	t.mu.Unlock()

	select {
	case <-granted:
		t.since, t.holding = time.Now(), true
		return nil
	case <-ctx.Done():
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.Index(*queue, granted); i >= 0 {
		*queue = slices.Delete(*queue, i, i+1)
	} else {
		t.handOver() // it was granted just as it gave up
	}
	return ctx.Err()
}

func (t *turn) release() {
	if t.holding {
		t.used, t.holding = t.used+time.Since(t.since), false
		t.mu.Lock()
		defer t.mu.Unlock()
		t.handOver()
	}
}

// firstWaiting returns the best rank that has a job waiting, or one past the lowest.
func (s *scheduler) firstWaiting() (rank int) {
	for rank <= lowestRank && len(s.waiting[rank]) == 0 {
		rank++
	}
	return rank
}

func (s *scheduler) handOver() {
	rank := s.firstWaiting()
	if rank > lowestRank {
		s.free++
		return
	}
	if s.turns++; s.turns%charityEvery == 0 {
		for rank = lowestRank; len(s.waiting[rank]) == 0; {
			rank--
		}
	}
	close(s.waiting[rank][0])
	s.waiting[rank] = s.waiting[rank][1:]
}

// pause gives the core to a job with a better claim, if one is waiting.
func (t *turn) pause() error {
	held := time.Since(t.since)
	t.mu.Lock()
	first, mine := t.firstWaiting(), rank(t.used+held)
	t.mu.Unlock()
	if first < mine && held > leastTurn || first == mine && held > quantum {
		return t.aside(func() error { return nil })
	}
	return t.ctx.Err()
}

// aside waits for something without holding a core.
func (t *turn) aside(wait func() error) error {
	t.release()
	if err := wait(); err != nil {
		return err
	}
	return t.acquire(t.ctx)
}

// reserve waits until there is memory for a job of this many bytes.
func (t *turn) reserve(bytes int) (release func(), err error) {
	if bytes < smallMemory {
		return func() {}, nil
	}
	size := min(int64(bytes), t.bytes)
	t.release()
	if err := t.memory.Acquire(t.ctx, size); err != nil {
		return func() {}, err
	}
	done := beThrifty(bytes)
	return func() { done(); t.memory.Release(size) }, t.acquire(t.ctx)
}

// share runs work here, and on each other core that comes free before it is done.
func (t *turn) share(work func(pause func() error) error) error {
	wanted, enough := context.WithCancel(t.ctx)
	defer enough()
	var helpers errgroup.Group
	for range t.spread - 1 {
		// A helper queues behind every job that has only just arrived.
		helper := &turn{scheduler: t.scheduler, ctx: t.ctx, used: t.used + quantum}
		helpers.Go(func() error {
			if helper.acquire(wanted) == nil {
				return helper.finish(func(helper *turn) error { return work(helper.pause) })
			}
			return nil
		})
	}
	err := guard(func() error { return work(t.pause) })
	enough()
	return t.aside(func() error { return cmp.Or(err, helpers.Wait()) })
}
