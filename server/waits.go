package server

import (
	"sync"

	"adaptlab/session"
)

// Waiting tells a page whether any of its requests, on the socket or over HTTP, is waiting its turn.
type Waiting struct {
	Type    string `json:"type" ts:"'waiting'"`
	Waiting bool   `json:"waiting"`
}

// waitReporter keeps one page told of its waits. It is safe for concurrent use.
type waitReporter struct {
	outbox *session.Outbox

	mu    sync.Mutex
	waits int
}

// began is a session.WaitListener.
func (w *waitReporter) began() (ended func()) {
	w.count(1)
	return func() { w.count(-1) }
}

func (w *waitReporter) count(change int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waits += change
	session.Post(w.outbox, Waiting{Type: "waiting", Waiting: w.waits > 0})
}
