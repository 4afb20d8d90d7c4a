// Package session turns one page's requests into frames and playback steps.
//
// A [Session] serves a stream of requests, such as a slider makes, and answers the newest. A [Task]
// answers a single request. Both build their frames with the same code.
//
// The package knows nothing of HTTP, sockets or rooms, and compiles to WebAssembly. Its caller
// carries the messages, and decides through a [Scheduler] when work may run.
package session

import (
	"context"

	"golang.org/x/sync/errgroup"

	"adaptlab/engine"
	"adaptlab/internal/guard"
	"adaptlab/internal/mailbox"
	"adaptlab/internal/memory"
)

// Config is what a Session needs from its surroundings.
type Config struct {
	Scheduler Scheduler
	// Host returns the budget and the recordings that the job on this slot may use.
	Host func(Slot) engine.Host
	// Memory is shared by all sessions, for what they keep between requests.
	Memory *memory.Pool
	// LargestCachedResult is the most bytes of a result that are kept to redraw it without running it again.
	LargestCachedResult int
	// Audience gets the frames and steps that the page asks to have relayed.
	Audience Audience
	// Log is told of failures that are the lab's fault.
	Log Logger
}

// Audience is whoever watches a presenter's page. Its methods must not block.
type Audience interface {
	// ShowFrame passes on the encoded frame that answers a request.
	ShowFrame(request ShowRequest, message []byte)
	// ShowStep passes on an encoded step. A nil message means that playback has ended.
	ShowStep(speed float64, message []byte)
}

// Outbox holds the newest encoded message of one kind that the page has not been sent yet.
type Outbox = mailbox.Mailbox[[]byte]

// Session is the state of one page. Its methods are safe for concurrent use.
type Session struct {
	frameWorker *frameWorker
	player      *player
}

// New returns a session that puts its frames and its steps, or the failures that take their place, in the two outboxes.
func New(config Config, frames, steps *Outbox) *Session {
	player := newPlayer(config, steps)
	return &Session{frameWorker: newFrameWorker(config, frames, player), player: player}
}

// Run answers requests until ctx ends, and then gives back the session's memory. It returns an error only after a panic.
func (s *Session) Run(ctx context.Context) error {
	defer s.player.prepared.Drop()
	workers, ctx := errgroup.WithContext(ctx)
	for _, work := range []func(context.Context){s.frameWorker.run, s.player.run} {
		workers.Go(func() error {
			return guard.Run(func() error {
				work(ctx)
				return nil
			})
		})
	}
	return workers.Wait()
}

// Show asks for a frame, in place of any that was asked for before. It does not block.
func (s *Session) Show(request ShowRequest) { s.frameWorker.submit(request) }

// Transport starts, moves, pauses or ends playback of the scene that was last shown. It does not block.
func (s *Session) Transport(request TransportRequest) { s.player.requests.Put(request) }
