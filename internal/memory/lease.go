package memory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"adaptlab/engine/param"
)

// Pinned bytes may stay for hours, so a job that does not fit beside them waits only about this long.
const pinnedWait = 5 * time.Second

// ErrMustWait tells a job to drop all that it has made, to call Wait, and to start again.
var ErrMustWait = errors.New("the job must wait for memory")

// PinnedError ends the wait of a job that does not fit beside the pinned bytes. It is worded for the user.
type PinnedError struct {
	// Lacking is how many bytes would have to be unpinned.
	Lacking int
}

func (PinnedError) Error() string {
	return "this needs more memory than the server has left beside its recordings. Use fewer samples, taps or filters, or run it with adaptlab run"
}

// Lease is the memory of one job. It only grows until the job ends or waits.
//
// A job never waits while it holds memory, since two that did might wait for each other for ever.
type Lease struct {
	pool *Pool
	// number is its place in the order of arrival.
	number int

	// The pool's lock guards the rest.
	// own is what is charged besides the objects, and inUse is how much of that the job has reserved now.
	own, inUse  int
	objects     []Object
	objectBytes int
	// wanted is the size to which the lease failed to grow, or 0.
	wanted  int
	granted chan struct{}
	// A job that fails does not wait for its last report, which may still reserve or release afterwards.
	// So the lease notes that it has ended, and counts the times that it has been emptied.
	ended   bool
	emptied int
}

// NewLease returns a lease that holds nothing yet.
func (p *Pool) NewLease() *Lease {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.leasesMade++
	return &Lease{pool: p, number: p.leasesMade}
}

func (l *Lease) size() int { return l.own + l.objectBytes }

// Reserve takes bytes that the job is about to allocate. After release, the job may reserve them for something else.
// It never waits: it returns ErrMustWait, or a *param.Error if the job can never have so much.
func (l *Lease) Reserve(bytes int) (release func(), err error) {
	return l.reserve(bytes, func(more int) error { return l.checkGrowth(more, more) })
}

// ReserveIfFree is Reserve for something that the job can do without. It takes nothing that another job waits for.
func (l *Lease) ReserveIfFree(bytes int) (release func(), ok bool) {
	pool := l.pool
	release, err := l.reserve(bytes, func(more int) error {
		if more > 0 && (len(pool.waiting) > 0 || pool.leased+more > pool.usualRoom()) {
			return ErrMustWait
		}
		return nil
	})
	return release, err == nil
}

// reserve asks check, under the pool's lock, whether the lease may grow by as much as it must.
func (l *Lease) reserve(bytes int, check func(more int) error) (release func(), err error) {
	pool := l.pool
	pool.mu.Lock()
	if l.ended {
		pool.mu.Unlock()
		return nil, context.Canceled
	}
	emptied := l.emptied
	more := max(0, l.inUse+bytes-l.own)
	if err := check(more); err != nil {
		pool.mu.Unlock()
		return nil, err
	}
	l.inUse += bytes
	l.addOwn(more)
	pool.settle()
	pool.mu.Unlock()

	pool.collectFor(bytes)
	return func() {
		pool.mu.Lock()
		defer pool.mu.Unlock()
		if l.emptied == emptied {
			l.inUse -= bytes
		}
	}, nil
}

// Hold charges an object to the job until it ends. It fails as Reserve does.
func (l *Lease) Hold(object Object) error {
	pool := l.pool
	pool.mu.Lock()
	defer pool.mu.Unlock()
	if l.ended {
		return context.Canceled
	}
	if slices.Contains(l.objects, object) {
		return nil
	}
	// The object takes over any bytes that were reserved to make it.
	unused := min(object.Bytes, l.own-l.inUse)
	cost := -unused
	if pool.objects[object].jobs == 0 {
		cost += object.Bytes
	}
	if err := l.checkGrowth(object.Bytes-unused, cost); err != nil {
		return err
	}
	l.addOwn(-unused)
	l.objects = append(l.objects, object)
	l.objectBytes += object.Bytes
	pool.addHolders(object, holders{jobs: 1})
	pool.settle()
	return nil
}

// Held returns the objects that the job holds.
func (l *Lease) Held() []Object {
	l.pool.mu.Lock()
	defer l.pool.mu.Unlock()
	return slices.Clone(l.objects)
}

func (l *Lease) addOwn(bytes int) {
	l.own += bytes
	l.pool.leased += bytes
	l.pool.leases[l] = struct{}{}
}

// checkGrowth reports why the lease cannot grow by some bytes, at this cost to the pool.
func (l *Lease) checkGrowth(bytes, cost int) error {
	limits := l.pool.limits
	size := l.size() + bytes
	largest := min(limits.Jobs, limits.Total+limits.Headroom-l.pool.spare())
	switch {
	case size > largest:
		return tooLarge(size, largest)
	case bytes == 0 || l.pool.admits(l, size, cost):
		return nil
	}
	l.wanted = max(l.wanted, size)
	return ErrMustWait
}

func tooLarge(needed, allowed int) error {
	const format = "needs %v MB, and this server allows %v. Use fewer samples, taps or filters, choose other plots, or run it with adaptlab run"
	predicate := fmt.Sprintf(format, math.Ceil(float64(needed)/1e6), math.Floor(float64(allowed)/1e6))
	return &param.Error{Reason: "this " + predicate, Predicate: predicate}
}

// MustWait reports whether the job has been told ErrMustWait since it last waited.
func (l *Lease) MustWait() bool {
	l.pool.mu.Lock()
	defer l.pool.mu.Unlock()
	return l.wanted > 0
}

// Wait gives back all that the lease holds, and waits until it can have all that the job has asked for so far.
func (l *Lease) Wait(ctx context.Context) error {
	granted := l.joinLine()
	checks := time.NewTicker(pinnedWait)
	defer checks.Stop()
	for {
		select {
		case <-granted:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-checks.C:
			if lacking := l.lackingBesidePinned(); lacking > 0 {
				return PinnedError{Lacking: lacking}
			}
		}
	}
}

func (l *Lease) joinLine() (granted <-chan struct{}) {
	pool := l.pool
	pool.mu.Lock()
	defer pool.mu.Unlock()
	l.empty()
	l.granted = make(chan struct{})
	pool.waiting = append(pool.waiting, l)
	slices.SortFunc(pool.waiting, func(a, b *Lease) int { return cmp.Compare(a.number, b.number) })
	pool.settle()
	return l.granted
}

func (l *Lease) lackingBesidePinned() int {
	l.pool.mu.Lock()
	defer l.pool.mu.Unlock()
	if l.wanted == 0 {
		return 0
	}
	return l.wanted - l.pool.roomFor(l.wanted)
}

func (l *Lease) grant() {
	l.addOwn(l.wanted)
	l.leaveLine()
	close(l.granted)
}

func (l *Lease) leaveLine() {
	l.wanted = 0
	l.pool.waiting = slices.DeleteFunc(l.pool.waiting, func(other *Lease) bool { return other == l })
}

// End gives back all that the lease holds, and its place in the line.
func (l *Lease) End() { l.endAndPin(0) }

// PinWhenFree is Pin for bytes that are not allocated yet. It waits for them as a job does.
func (p *Pool) PinWhenFree(ctx context.Context, bytes int) error {
	lease := p.NewLease()
	_, err := lease.Reserve(bytes)
	if errors.Is(err, ErrMustWait) {
		err = lease.Wait(ctx)
		p.collectFor(bytes)
	}
	if err != nil {
		lease.End()
		return err
	}
	lease.endAndPin(bytes)
	return nil
}

// endAndPin does both in one step, so that no other job can take the bytes in between.
func (l *Lease) endAndPin(bytes int) {
	l.pool.mu.Lock()
	defer l.pool.mu.Unlock()
	l.empty()
	l.leaveLine()
	l.ended = true
	l.pool.pinned += bytes
	l.pool.settle()
}

func (l *Lease) empty() {
	l.addOwn(-l.own)
	for _, object := range l.objects {
		l.pool.addHolders(object, holders{jobs: -1})
	}
	l.emptied++
	l.inUse = 0
	l.objects = nil
	l.objectBytes = 0
	delete(l.pool.leases, l)
}
