package memory

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
)

// The pool of these tests has 160 MB, of which 10 are spare for small jobs.
func newTestPool() (pool *Pool, leftForCache *int) {
	leftForCache = new(int)
	return NewPool(Limits{Total: 160e6, Jobs: 160e6, ResizeCache: func(bytes int) { *leftForCache = bytes }}), leftForCache
}

// job reserves some bytes. Its channel has the outcome once it has them, or has given up.
func job(t *testing.T, pool *Pool, bytes int) (*Lease, chan error) {
	lease := pool.NewLease()
	outcome := make(chan error, 1)
	go func() {
		_, err := lease.Reserve(bytes)
		if errors.Is(err, ErrMustWait) {
			err = lease.Wait(t.Context())
		}
		outcome <- err
	}()
	synctest.Wait()
	return lease, outcome
}

func TestALaterJobPassesAWaitingOneOnlyIfItDoesNotDelayIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, _ := newTestPool()
		job(t, pool, 60e6)
		_, large := job(t, pool, 120e6)
		_, passes := job(t, pool, 30e6)
		_, wouldDelay := job(t, pool, 30e6)
		_, small := job(t, pool, 5e6)
		if len(large) != 0 || len(passes) != 1 || len(wouldDelay) != 0 || len(small) != 1 {
			t.Errorf("started: %d, %d, %d, %d; want 0, 1, 0, 1", len(large), len(passes), len(wouldDelay), len(small))
		}
	})
	synctest.Test(t, func(t *testing.T) {
		pool, _ := newTestPool()
		first, _ := job(t, pool, 60e6)
		_, large := job(t, pool, 150e6)
		job(t, pool, 5e6)
		first.End()
		synctest.Wait()
		if len(large) != 1 {
			t.Error("a small job in the spare share keeps the largest job waiting")
		}
	})
}

func TestAnObjectIsChargedOnceWhoeverHoldsIt(t *testing.T) {
	pool, _ := newTestPool()
	model := Object{Pointer: new(int), Bytes: 100e6}
	maker, user := pool.NewLease(), pool.NewLease()
	release, err := maker.Reserve(110e6)
	if err != nil {
		t.Fatal(err)
	}
	release()
	if err := errors.Join(maker.Hold(model), user.Hold(model)); err != nil || pool.Used() != 110e6 {
		t.Errorf("got %v, with %d bytes used", err, pool.Used())
	}
	kept := NewKept[string](pool)
	kept.Put("a plan", 1e6, user.Held())
	maker.End()
	user.End()
	if pool.Used() != 101e6 {
		t.Errorf("%d bytes are used while a page keeps it", pool.Used())
	}
	kept.Drop()
	if pool.Used() != 0 {
		t.Errorf("%d bytes are used at the end", pool.Used())
	}
}

func TestCachesGiveWayToRecordingsAndJobs(t *testing.T) {
	pool, leftForCache := newTestPool()
	older, newer := NewKept[string](pool), NewKept[string](pool)
	older.Put("older", 40e6, nil)
	newer.Put("newer", 40e6, nil)
	pool.Pin(70e6)
	if *leftForCache != 10e6 || older.Get() != "older" {
		t.Errorf("the cache has %d bytes, and the page has %q", *leftForCache, older.Get())
	}
	if _, err := pool.NewLease().Reserve(30e6); err != nil || older.Get() != "" || newer.Get() != "newer" {
		t.Errorf("got %v, and the pages have %q and %q", err, older.Get(), newer.Get())
	}
	if older.Put("too large", 61e6, nil) {
		t.Error("a page keeps more than is left")
	}
}

func TestAJobThatCannotFitIsToldWhy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, _ := newTestPool()
		_, tooLarge := job(t, pool, 150e6+1)
		if err := <-tooLarge; err == nil || !strings.Contains(err.Error(), "needs 151 MB, and this server allows 150") {
			t.Error(err)
		}
		pool.Pin(80e6)
		_, crowded := job(t, pool, 100e6)
		if _, other := job(t, pool, 60e6); len(other) != 1 {
			t.Error("a job that cannot start holds another back")
		}
		if err := <-crowded; !errors.Is(err, PinnedError{Lacking: 30e6}) {
			t.Error(err)
		}
	})
}

func TestOnlyAJobThatNeedsTheHeadroomGetsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(Limits{Total: 160e6, Jobs: 200e6, Headroom: 20e6})
		first, _ := job(t, pool, 100e6)
		second, ordinary := job(t, pool, 60e6)
		if _, ok := first.ReserveIfFree(1e6); ok || len(ordinary) != 0 {
			t.Error("a job has taken what it should have left")
		}
		first.End()
		second.End()
		_, largest := job(t, pool, 170e6)
		_, small := job(t, pool, 8e6)
		if len(largest) != 1 || len(small) != 1 || pool.Used() != 178e6 {
			t.Errorf("%d bytes are used", pool.Used())
		}
	})
}

func TestALeaseThatHasEndedTakesNothingMore(t *testing.T) {
	pool, _ := newTestPool()
	lease := pool.NewLease()
	lease.End()
	_, reserved := lease.ReserveIfFree(1e6)
	err := lease.Hold(Object{Pointer: t, Bytes: 1e6})
	if reserved || err == nil || pool.Used() != 0 {
		t.Errorf("reserved %v, error %v, and %d bytes are used", reserved, err, pool.Used())
	}
}

func TestAReleaseFromBeforeAWaitFreesNothingAfterIt(t *testing.T) {
	pool, _ := newTestPool()
	lease := pool.NewLease()
	release, _ := lease.ReserveIfFree(1e6)
	if err := lease.Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	release()
	if _, err := lease.Reserve(3e6); err != nil || pool.Used() != 3e6 {
		t.Errorf("error %v, and %d bytes are used", err, pool.Used())
	}
}
