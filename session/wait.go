package session

import (
	"context"
	"time"
)

// A wait that is shorter than this goes unmentioned.
const noticeableWait = 300 * time.Millisecond

type waitListenerKey struct{}

// WaitListener is told when a job has been waiting for a while. It returns a function for the end of that wait.
type WaitListener func() (ended func())

// WithWaitListener adds a listener to those of a job's context.
func WithWaitListener(ctx context.Context, listener WaitListener) context.Context {
	earlier, _ := ctx.Value(waitListenerKey{}).([]WaitListener)
	return context.WithValue(ctx, waitListenerKey{}, append([]WaitListener{listener}, earlier...))
}

// Wait calls wait. If that takes a while, it tells the listeners of the job's context.
func Wait(ctx context.Context, wait func() error) error {
	waited := make(chan struct{})
	defer close(waited)
	timer := time.AfterFunc(noticeableWait, func() {
		listeners, _ := ctx.Value(waitListenerKey{}).([]WaitListener)
		for _, listener := range listeners {
			ended := listener()
			defer ended()
		}
		<-waited
	})
	defer timer.Stop()
	return wait()
}
