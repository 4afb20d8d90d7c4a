package server

import "golang.org/x/sync/semaphore"

// holding is memory that a connection keeps between requests, out of a budget that all of them share.
// One goroutine uses it.
type holding struct {
	budget *semaphore.Weighted
	bytes  int64
}

// resize reports whether the budget had that much. If not, nothing is held.
func (h *holding) resize(bytes int) bool {
	h.budget.Release(h.bytes)
	if h.bytes = int64(bytes); bytes > 0 && !h.budget.TryAcquire(h.bytes) {
		h.bytes = 0
	}
	return h.bytes == int64(bytes)
}
