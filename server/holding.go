package server

import (
	"sync"
)

// store is the memory that all connections may keep between requests.
type store struct {
	mu   sync.Mutex
	free int
	// holders counts the connections that keep each thing. One that many keep is charged once.
	holders map[kept]int
}

type kept struct {
	thing any
	bytes int
}

// holding is one thing that a connection keeps. One goroutine uses it.
type holding struct {
	store *store
	kept  kept
}

// resize holds memory that is the connection's own, and reports whether the store had that much. If not, nothing is held.
func (h *holding) resize(bytes int) bool { return h.hold(h, bytes) }

// hold is resize for a thing that other connections may keep too.
func (h *holding) hold(thing any, bytes int) bool {
	s, wanted := h.store, kept{thing, bytes}
	s.mu.Lock()
	defer s.mu.Unlock()
	if h.kept.bytes > 0 {
		if s.holders[h.kept]--; s.holders[h.kept] == 0 {
			delete(s.holders, h.kept)
			s.free += h.kept.bytes
		}
	}
	if h.kept = (kept{}); bytes == 0 || s.holders[wanted] == 0 && bytes > s.free {
		return bytes == 0
	}
	if s.holders[wanted]++; s.holders[wanted] == 1 {
		s.free -= bytes
	}
	h.kept = wanted
	return true
}
