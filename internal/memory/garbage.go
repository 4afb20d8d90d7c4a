package memory

import (
	"runtime"
	"runtime/metrics"
)

// Go's own limit is enough for allocations smaller than this.
const largeAllocation = 16e6

// collectFor collects the garbage now, if the heap may lack room for a large allocation that is reserved already.
// Go would allocate first and collect afterwards, and so pass its limit by the size of the allocation.
func (p *Pool) collectFor(bytes int) {
	if bytes < largeAllocation {
		return
	}
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	p.mu.Lock()
	// Any of the leased bytes may be still to come.
	mayOverflow := int(heap[0].Value.Uint64())+p.leased > p.limits.Total
	p.mu.Unlock()
	if mayOverflow {
		runtime.GC()
	}
}
