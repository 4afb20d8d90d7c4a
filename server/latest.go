package server

import "sync"

// latest passes values from one goroutine to another, and keeps only the newest.
type latest[T any] struct {
	mu    sync.Mutex
	value T
	fresh bool
	// ready receives after put.
	ready chan struct{}
}

func newLatest[T any]() *latest[T] { return &latest[T]{ready: make(chan struct{}, 1)} }

func (l *latest[T]) put(value T) {
	l.mu.Lock()
	l.value, l.fresh = value, true
	l.mu.Unlock()
	signal(l.ready)
}

// signal wakes whoever waits on a channel that has room for one, and never blocks.
func signal(ready chan struct{}) {
	select {
	case ready <- struct{}{}:
	default:
	}
}

// take returns the newest value, if there is one that has not been taken.
func (l *latest[T]) take() (value T, fresh bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	value, fresh, l.value, l.fresh = l.value, l.fresh, value, false
	return value, fresh
}

// waiting reports whether take would return a value.
func (l *latest[T]) waiting() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.fresh
}
