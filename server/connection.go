package server

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"adaptlab/api"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/internal/guard"
	"adaptlab/server/room"
	"adaptlab/server/schedule"
	"adaptlab/server/uploads"
	"adaptlab/session"
)

// connection joins one page's socket to its session, and to the room that it follows or presents to.
type connection struct {
	shared *resources
	rooms  *roomHandlers

	socket    *socket
	session   *session.Session
	follower  *room.Follower
	presenter *room.Presenter
	// frames holds the next frame to send, or the failure that takes its place, as for a message that could not be read.
	frames *session.Outbox
	// replies holds the next pong, or refusal of a request to present.
	replies *session.Outbox
	waits   waitReporter
	workers sync.WaitGroup

	// secret names the page's recordings in the uploads store. The goroutine that reads messages sets it, and the session reads it.
	secret atomic.Pointer[string]

	// Only the goroutine that reads messages uses the rest.
	checkedTicket Ticket
	broadcasting  bool
}

func newConnection(conn *websocket.Conn, shared *resources, rooms *roomHandlers) *connection {
	sock := newSocket(conn, shared.messages)
	c := &connection{
		shared:    shared,
		rooms:     rooms,
		socket:    sock,
		follower:  rooms.registry.NewFollower(sock.bell.Ring),
		presenter: rooms.registry.NewPresenter(sock.bell.Ring),
	}
	c.secret.Store(new(""))
	c.replies = sock.addOutbox()
	c.waits.outbox = sock.addOutbox()
	steps := sock.addOutbox()
	c.frames = sock.addOutbox()
	sock.sources = append(sock.sources, c.follower.Take, c.presenter.Take)

	c.session = session.New(session.Config{
		Scheduler: func(ctx context.Context, job func(session.Slot) error) error {
			return shared.run(ctx, c.pageSecret(), func(slot *schedule.Slot) error { return job(slot) })
		},
		Host:                func(slot session.Slot) engine.Host { return shared.hostFor(c.pageSecret(), slot) },
		Memory:              shared.memory,
		LargestCachedResult: shared.config.ConnectionMemory,
		Audience:            roomAudience{presenter: c.presenter},
		Log:                 shared.config.Log,
	}, c.frames, steps)
	return c
}

func (c *connection) pageSecret() string { return *c.secret.Load() }

// serve returns when the page has gone or ctx has ended, and all that the connection held has been given back.
func (c *connection) serve(ctx context.Context) {
	c.shared.memory.Pin(socketBytes)
	defer c.shared.memory.Unpin(socketBytes)
	ctx, cancel := context.WithCancel(session.WithWaitListener(ctx, c.waits.began))
	c.startWorker(func() error { return c.session.Run(ctx) })
	c.startWorker(func() error {
		c.socket.write(ctx)
		return nil
	})
	// At shutdown, closing frees a reader whose page does not answer the goodbye, and a writer that has stalled.
	cancelForcedClose := context.AfterFunc(ctx, func() { time.AfterFunc(closeTime, c.socket.close) })

	ending := c.readMessages(ctx)

	cancelForcedClose()
	c.socket.close()
	cancel()
	c.workers.Wait()
	c.socket.keepOnly(0)
	c.follower.Leave()
	c.presenter.Leave()
	if secret := c.pageSecret(); secret != "" {
		pageClosed := websocket.IsCloseError(ending, websocket.CloseNormalClosure, websocket.CloseGoingAway, websocket.CloseNoStatusReceived)
		c.shared.waitReporters.CompareAndDelete(secret, &c.waits)
		c.shared.uploads.Detach(secret, pageClosed)
	}
}

// startWorker runs work on its own goroutine. If it fails, the socket is closed, and the page opens another.
func (c *connection) startWorker(work func() error) {
	c.workers.Go(func() {
		if err := guard.Run(work); err != nil {
			c.shared.config.Log.Error("a connection failed", "error", err)
			c.socket.close()
		}
	})
}

// readMessages handles messages until the connection ends, and returns why it did. A bad message only gets a failure.
func (c *connection) readMessages(ctx context.Context) error {
	for {
		text, err := c.socket.read(ctx)
		if errors.Is(err, errNoTransferMemory) {
			c.fail(0, err)
			continue
		}
		if err != nil {
			return err
		}
		envelope, err := api.Decode[Envelope](text)
		if err == nil {
			err = guard.Run(func() error { return c.handle(ctx, envelope, text) })
		}
		if err != nil {
			c.fail(envelope.ID, err)
		}
	}
}

func (c *connection) fail(id int, err error) {
	session.Post(c.frames, session.NewFailure(id, err, c.shared.config.Log))
}

func (c *connection) handle(ctx context.Context, envelope Envelope, text []byte) error {
	c.adoptSecret(envelope.Secret)
	switch envelope.Type {
	case "show":
		return c.show(text)
	case "transport":
		return c.transport(text)
	case "follow":
		return c.follow(text)
	case "present":
		return c.present(ctx, text)
	case "ping":
		session.Post(c.replies, Pong{Type: "pong"})
		return nil
	case "ack":
		c.socket.acknowledge()
		return nil
	}
	return param.Errorf("type", "%s is unknown; allowed: show, transport, follow, present, ping, ack", param.Quote(envelope.Type))
}

func (c *connection) adoptSecret(secret string) {
	if c.pageSecret() == "" && secret != "" && len(secret) <= uploads.LongestSecret {
		c.secret.Store(&secret)
		c.shared.uploads.Attach(secret)
		c.shared.waitReporters.Store(secret, &c.waits)
	}
}

func (c *connection) show(text []byte) error {
	request, err := api.Decode[session.ShowRequest](text)
	if err != nil {
		return err
	}
	if len(text) < longMessage {
		// This request replaces any long one that the session has kept.
		c.socket.keepOnly(0)
	}
	c.session.Show(request)
	return nil
}

func (c *connection) transport(text []byte) error {
	request, err := api.Decode[session.TransportRequest](text)
	if err != nil {
		return err
	}
	c.session.Transport(request)
	return nil
}
