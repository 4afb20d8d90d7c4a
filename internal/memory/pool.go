// Package memory accounts for everything large that the lab holds, so that it stays under one ceiling.
//
// A Pool's bytes go to four kinds of use. Each gives way to those before it:
//
//   - pinned bytes, such as uploads, which cannot be made again;
//   - the Lease of each running job;
//   - what pages have Kept between their jobs;
//   - the cache that all pages share, which gets what is left.
package memory

import (
	"container/list"
	"sync"
)

const (
	// A job of at most smallJob bytes may use the spare share of the pool, so a slider's job seldom waits.
	smallJob   = 8e6
	spareShare = 1.0 / 16
	// Pages may keep this share, which leaves some for the shared cache.
	keptShare = 0.75
)

// Limits are the sizes of a Pool, in bytes.
type Limits struct {
	// Total is shared by all uses, and Jobs is the most for the jobs that are not small.
	Total, Jobs int
	// Headroom is left for garbage, beyond Total. Only a job that cannot run without it may use it.
	Headroom int
	// ResizeCache is told how many bytes are left, whenever that changes. It must not call the pool, and may be nil.
	ResizeCache func(bytes int)
}

// Object is something that several jobs and pages may hold at once. It is charged once for all of them.
type Object struct {
	// Pointer identifies it.
	Pointer any
	Bytes   int
}

// holders counts those who hold an Object.
type holders struct{ jobs, pages int }

// Pool shares out a fixed number of bytes. It is safe for concurrent use, and so are its leases.
type Pool struct {
	limits Limits

	mu sync.Mutex
	// An object counts as leased while any job holds it, and as kept while only pages do.
	pinned, leased, kept int
	objects              map[Object]holders
	leases               map[*Lease]struct{}
	leasesMade           int
	// waiting has the leases that wait for memory, the oldest first.
	waiting []*Lease
	// keptOrder has a *keptValue for each Kept that is not empty, the least recently used first.
	keptOrder list.List
}

// NewPool returns a pool with all its bytes free.
func NewPool(limits Limits) *Pool {
	return &Pool{limits: limits, objects: map[Object]holders{}, leases: map[*Lease]struct{}{}}
}

// Pin charges bytes until Unpin. It cannot fail, so each caller must bound what it pins.
func (p *Pool) Pin(bytes int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pinned += bytes
	p.settle()
}

// Unpin gives back pinned bytes.
func (p *Pool) Unpin(bytes int) { p.Pin(-bytes) }

// Used returns the bytes that are pinned, leased or kept.
func (p *Pool) Used() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.pinned + p.leased + p.kept
}

// IsContended reports whether a job is waiting for memory.
func (p *Pool) IsContended() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.waiting) > 0
}

// roomFor returns the bytes that all jobs together may have, if one of this size is among them.
func (p *Pool) roomFor(size int) int {
	room := p.usualRoom()
	switch {
	case size <= smallJob:
		// Small jobs keep their share even while a large one is using the headroom.
		return max(room, p.leased-p.smallJobBytes(nil)) + p.spare()
	case size > room:
		return min(p.limits.Jobs, room+p.limits.Headroom)
	}
	return room
}

func (p *Pool) usualRoom() int { return min(p.limits.Jobs, p.limits.Total-p.spare()-p.pinned) }

func (p *Pool) spare() int { return int(spareShare * float64(p.limits.Total)) }

// smallJobBytes returns what the small jobs have reserved, other than the given one.
func (p *Pool) smallJobBytes(except *Lease) (bytes int) {
	for lease := range p.leases {
		if lease != except && lease.size() <= smallJob {
			bytes += lease.own
		}
	}
	return bytes
}

// admits reports whether a lease may grow to a size, at the cost of this many more bytes.
//
// A job may pass one that is waiting, but only into memory that the waiting one does not need.
// So that one starts, at the latest, when the jobs that are older than it have ended.
func (p *Pool) admits(lease *Lease, size, cost int) bool {
	others := p.leased
	if size > smallJob {
		others -= min(p.spare(), p.smallJobBytes(lease))
	}
	if others+cost > p.roomFor(size) {
		return false
	}
	first := p.firstInLine()
	if first == nil || first.number >= lease.number {
		return true
	}
	passing := size
	for other := range p.leases {
		if other != lease && other.number > first.number {
			passing += other.size()
		}
	}
	left := p.roomFor(first.wanted) - first.wanted
	if size <= smallJob {
		left += p.spare()
	}
	return passing <= left
}

// firstInLine skips the jobs that must wait for pinned bytes, since holding others back would not help them.
func (p *Pool) firstInLine() *Lease {
	for _, lease := range p.waiting {
		if lease.wanted <= p.roomFor(lease.wanted) {
			return lease
		}
	}
	return nil
}

// settle follows every change. It starts the waiting jobs that now fit, and makes the caches give way.
func (p *Pool) settle() {
	for i := 0; i < len(p.waiting); {
		lease := p.waiting[i]
		if p.admits(lease, lease.wanted, lease.wanted) {
			lease.grant()
		} else {
			i++
		}
	}
	left := p.limits.Total - p.pinned - p.leased
	mostKept := min(left, int(keptShare*float64(p.limits.Total)))
	for p.kept > mostKept && p.keptOrder.Len() > 0 {
		p.keptOrder.Front().Value.(*keptValue).drop(p)
	}
	if p.limits.ResizeCache != nil {
		p.limits.ResizeCache(max(0, left-p.kept))
	}
}

// addHolders changes the numbers of an object's holders, and charges it to the kind of use that it then has.
func (p *Pool) addHolders(object Object, more holders) {
	count := p.objects[object]
	p.charge(count, -object.Bytes)
	count.jobs += more.jobs
	count.pages += more.pages
	p.charge(count, object.Bytes)
	p.objects[object] = count
	if count == (holders{}) {
		delete(p.objects, object)
	}
}

func (p *Pool) charge(count holders, bytes int) {
	switch {
	case count.jobs > 0:
		p.leased += bytes
	case count.pages > 0:
		p.kept += bytes
	}
}
