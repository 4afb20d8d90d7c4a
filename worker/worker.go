// Package worker answers a published page from a worker in the same browser, as a server would.
//
// It is built into two programs. The one in cmd/sliders/ is small, and only draws frames. The one in cmd/whole/ is loaded
// later, and has every endpoint and the recordings. web/net/engine.ts is the other end of their messages.
package worker

import (
	"context"
	"sync"

	"adaptlab/api"
	"adaptlab/engine"
	"adaptlab/internal/guard"
	"adaptlab/internal/mailbox"
	"adaptlab/internal/memory"
	"adaptlab/server/schedule"
	"adaptlab/session"
)

// Budget suits a phone. A browser computes about ten times more slowly than a program with vector instructions.
var Budget = engine.Budget{Work: 1e11, Memory: 96e6, Place: "the lab in a browser"}

// These sizes are in bytes. All but the cached result are limits on the whole worker.
const (
	totalMemory  = 320e6
	cacheMemory  = 48e6
	cachedResult = 16e6
)

// Program is what one of the two programs can do.
type Program struct {
	// Handlers holds each endpoint under its path.
	Handlers map[string]api.Handler
	// Library returns the recordings for one job.
	Library func(engine.Scheduler) engine.Library
}

// Worker is the state of one page's worker.
type Worker struct {
	port      Port
	program   Program
	scheduler *schedule.Scheduler
	memory    *memory.Pool
	cache     *engine.Cache
	session   *session.Session
	frames    *session.Outbox

	recruiting sync.Once
	// recruited is closed when helpers, the number of other workers, is known.
	recruited chan struct{}
	helpers   int

	mu sync.Mutex
	// cancelCall has an entry for each of the page's calls that is being answered.
	cancelCall map[int]context.CancelFunc
	// replies has an entry for each question to the page that has had no reply.
	replies      map[int]chan Message
	lastQuestion int
}

// New returns a worker that can ask the page for files. It answers nothing until Run is called.
func New(port Port) *Worker {
	cache := engine.NewCache(cacheMemory)
	pool := memory.NewPool(memory.Limits{
		Total:       totalMemory,
		Jobs:        totalMemory,
		ResizeCache: func(left int) { cache.SetLimit(min(left, cacheMemory)) },
	})
	return &Worker{
		port:       port,
		scheduler:  schedule.New(schedule.Limits{Cores: 1, CoresPerJob: 1}, pool),
		memory:     pool,
		cache:      cache,
		recruited:  make(chan struct{}),
		cancelCall: map[int]context.CancelFunc{},
		replies:    map[int]chan Message{},
	}
}

// Run tells the page that the worker is ready, and answers it until ctx ends. It returns an error only after a panic.
func (w *Worker) Run(ctx context.Context, program Program) error {
	w.program = program
	w.program.Handlers[blockPath] = serveBlock
	bell := mailbox.NewBell()
	w.frames = mailbox.New[[]byte](bell)
	steps := mailbox.New[[]byte](bell)
	w.session = session.New(session.Config{
		Scheduler:           w.schedule,
		Host:                w.host,
		Memory:              w.memory,
		LargestCachedResult: cachedResult,
		Audience:            nobody{},
		Log:                 console{},
	}, w.frames, steps)
	go w.forward(ctx, bell, w.frames, steps)
	w.port.Post(Message{Kind: kindReady})
	return w.session.Run(ctx)
}

func (w *Worker) host(slot session.Slot) engine.Host {
	return engine.Host{Budget: Budget, Cache: w.cache, Library: w.program.Library(slot), Owner: "the page", Scheduler: slot}
}

// forward sends the page whatever the session puts in its outboxes.
func (w *Worker) forward(ctx context.Context, bell mailbox.Bell, outboxes ...*session.Outbox) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-bell:
		}
		for _, outbox := range outboxes {
			if message, ok := outbox.Take(); ok {
				w.port.Post(Message{Kind: kindSocket, Bytes: message})
			}
		}
	}
}

// Receive handles a message from the page. It does not block.
func (w *Worker) Receive(message Message) {
	switch message.Kind {
	case kindSocket:
		if err := guard.Run(func() error { return w.takeRequest(message) }); err != nil {
			session.Post(w.frames, session.NewFailure(message.ID, err, console{}))
		}
	case kindCall:
		w.startCall(message)
	case kindAbort:
		w.endCall(message.ID)
	case kindReply:
		w.takeReply(message)
	}
}

// takeRequest passes on what a page would have sent on its socket. The message's path is the request's type.
func (w *Worker) takeRequest(message Message) error {
	if message.Path == "transport" {
		return decodeFor(w.session.Transport, message.Bytes)
	}
	return decodeFor(w.session.Show, message.Bytes)
}

func decodeFor[Request any](take func(Request), text []byte) error {
	request, err := api.Decode[Request](text)
	if err == nil {
		take(request)
	}
	return err
}

// nobody is the audience of a page that has no room.
type nobody struct{}

func (nobody) ShowFrame(session.ShowRequest, []byte) {}
func (nobody) ShowStep(float64, []byte)              {}
