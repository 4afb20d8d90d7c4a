package schedule

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"adaptlab/internal/memory"
	"adaptlab/session"
)

// These tests run on synctest's clock, which moves only when every goroutine is waiting.

func newScheduler(cores int) *Scheduler {
	return New(Limits{Cores: cores, CoresPerJob: cores}, newPool())
}

func newPool() *memory.Pool { return memory.NewPool(memory.Limits{Total: 100e6, Jobs: 100e6}) }

// whileBusy calls meanwhile with one core taken, and then lets every waiting job run.
func whileBusy(t *testing.T, s *Scheduler, meanwhile func()) {
	t.Helper()
	err := s.Do(t.Context(), func(*Slot) error {
		meanwhile()
		return nil
	})
	synctest.Wait()
	if err != nil || !s.Idle() {
		t.Errorf("got %v; idle: %v", err, s.Idle())
	}
}

// enqueue starts a job that has already had some time, and returns once it is waiting for a core.
func enqueue(t *testing.T, s *Scheduler, used time.Duration, job func()) {
	go func() {
		slot := &Slot{scheduler: s, ctx: t.Context(), used: used}
		if slot.acquire(t.Context()) == nil {
			job()
			slot.Release()
		}
	}()
	synctest.Wait()
}

func TestTheJobThatHasHadLeastTimeGoesFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScheduler(1)
		var order []time.Duration
		whileBusy(t, s, func() {
			for _, used := range []time.Duration{time.Second, 0, 3 * quantum} {
				enqueue(t, s, used, func() { order = append(order, used) })
			}
		})
		if want := []time.Duration{0, 3 * quantum, time.Second}; !slices.Equal(order, want) {
			t.Errorf("served in the order %v, want %v", order, want)
		}
	})
}

func TestALongJobIsNotStarvedByShortOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScheduler(1)
		shortJobsDone, longJobRanAfter := 0, -1
		whileBusy(t, s, func() {
			enqueue(t, s, time.Second, func() { longJobRanAfter = shortJobsDone })
			for range 3 * longJobEvery {
				enqueue(t, s, 0, func() { shortJobsDone++ })
			}
		})
		if longJobRanAfter != longJobEvery-1 {
			t.Errorf("the long job ran after %d short ones, want %d", longJobRanAfter, longJobEvery-1)
		}
	})
}

func TestPauseLetsANewJobOvertakeALongOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScheduler(1)
		overtaken := false
		err := s.Do(t.Context(), func(slot *Slot) error {
			enqueue(t, s, 0, func() { overtaken = true })
			if err := slot.Pause(); err != nil || overtaken {
				t.Errorf("a job that has only just started gave way: %v", err)
			}
			time.Sleep(10 * quantum)
			if err := slot.Pause(); err != nil || overtaken {
				t.Errorf("a job that was held up once gave way: %v", err)
			}
			for range 2 * quantum / time.Millisecond {
				time.Sleep(time.Millisecond)
				if err := slot.Pause(); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil || !overtaken {
			t.Errorf("got %v; overtaken: %v", err, overtaken)
		}
	})
}

func TestAJobThatGivesUpLeavesTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScheduler(1)
		whileBusy(t, s, func() {
			impatient, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			err := s.Do(impatient, func(*Slot) error { return errors.New("it ran") })
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Error(err)
			}
		})
	})
}

func TestShareUsesFreeCoresUpToTheLimitForOneJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Limits{Cores: 4, CoresPerJob: 3}, newPool())
		var calls atomic.Int32
		err := s.Do(t.Context(), func(slot *Slot) error {
			return slot.Share(func(func() error) error {
				calls.Add(1)
				time.Sleep(time.Second)
				return nil
			})
		})
		if err != nil || calls.Load() != 3 || !s.Idle() {
			t.Errorf("got %v after %d calls; idle: %v", err, calls.Load(), s.Idle())
		}
	})
}

func TestAPanicFailsOneJobAndFreesItsCores(t *testing.T) {
	s := newScheduler(2)
	for range 5 {
		err := s.Do(t.Context(), func(slot *Slot) error {
			return slot.Share(func(func() error) error { panic("oops") })
		})
		if err == nil || !strings.Contains(err.Error(), "oops") {
			t.Fatal(err)
		}
	}
	if !s.Idle() {
		t.Error("a core was not given back")
	}
}

// start runs a job in the background, and returns once it has ended or is waiting.
func start(ctx context.Context, t *testing.T, s *Scheduler, job func(*Slot) error) {
	go func() {
		if err := s.Do(ctx, job); err != nil {
			t.Error(err)
		}
	}()
	synctest.Wait()
}

func TestAJobThatWaitsForMemoryHoldsNothingAndIsThenRunAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScheduler(2)
		firstMayEnd := make(chan struct{})
		start(t.Context(), t, s, func(slot *Slot) error {
			_, err := slot.Reserve(60e6)
			return cmp.Or(err, slot.Await(firstMayEnd))
		})
		var isWaiting atomic.Bool
		listening := session.WithWaitListener(t.Context(), func() func() {
			isWaiting.Store(true)
			return func() { isWaiting.Store(false) }
		})
		var outcomes []error
		start(listening, t, s, func(slot *Slot) error {
			_, fits := slot.Reserve(20e6)
			_, passes := slot.Reserve(40e6)
			outcomes = append(outcomes, cmp.Or(fits, passes))
			// Even a job that hides the error is run again.
			return nil
		})
		time.Sleep(time.Minute)
		if !s.Idle() || s.memory.Used() != 60e6 || !isWaiting.Load() {
			t.Errorf("idle: %v, with %d bytes used; the page knows: %v", s.Idle(), s.memory.Used(), isWaiting.Load())
		}
		close(firstMayEnd)
		synctest.Wait()
		if !slices.Equal(outcomes, []error{memory.ErrMustWait, nil}) || s.memory.Used() != 0 || isWaiting.Load() {
			t.Errorf("the runs got %v, and left %d bytes; still said to wait: %v", outcomes, s.memory.Used(), isWaiting.Load())
		}
	})
}

func TestLongSolvesTakeHalfOfTheCoresAndShortOnesDoNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScheduler(4)
		var started atomic.Int32
		solve := func(work float64) {
			start(t.Context(), t, s, func(slot *Slot) error {
				return slot.RunSolve(work, 1e6, func() {
					started.Add(1)
					time.Sleep(time.Second)
				})
			})
		}
		for range 5 {
			solve(longSolve)
		}
		if started.Load() != 2 || s.memory.Used() != 2e6 {
			t.Errorf("%d long solves have started on 4 cores, with %d bytes", started.Load(), s.memory.Used())
		}
		solve(longSolve / 2)
		if started.Load() != 3 {
			t.Error("a short solve waits")
		}
		time.Sleep(4 * time.Second)
		if started.Load() != 6 || !s.Idle() {
			t.Errorf("%d of 6 have run; idle: %v", started.Load(), s.Idle())
		}
	})
}

func TestAShortJobBorrowsACoreWhileNoJobPauses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Limits{Cores: 1, CoresPerJob: 1, Loans: 3}, newPool())
		var running atomic.Int32
		for range 6 {
			start(t.Context(), t, s, func(*Slot) error {
				running.Add(1)
				time.Sleep(time.Second)
				return nil
			})
		}
		time.Sleep(stuckTime + time.Millisecond)
		if running.Load() != 2 {
			t.Errorf("%d jobs run after the first loan", running.Load())
		}
		time.Sleep(time.Second / 2)
		if running.Load() != 4 {
			t.Errorf("%d jobs run on one core and three loans", running.Load())
		}
		time.Sleep(time.Minute)
		if running.Load() != 6 || !s.Idle() {
			t.Errorf("%d of 6 have run; idle: %v", running.Load(), s.Idle())
		}
	})
}
