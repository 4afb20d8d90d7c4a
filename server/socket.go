package server

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"adaptlab/engine/param"
)

const (
	largestMessage = 4 << 20
	writeTime      = 10 * time.Second
	closeTime      = time.Second
	pongTime       = 60 * time.Second
	// Pings also keep a paused page open through a proxy that drops idle connections after a minute.
	pingPeriod = pongTime / 3
	// This many messages may be unacknowledged, so that one round trip does not set the frame rate.
	window = 2
)

// The upgrader keeps gorilla's origin check, and leaves compression off.
var upgrader = websocket.Upgrader{WriteBufferSize: 32 << 10, WriteBufferPool: &sync.Pool{}}

// socket is one page's connection. It has one goroutine that reads and one that writes.
// Nothing queues: a message that is still waiting when a newer one of its kind comes is dropped.
type socket struct {
	conn          *websocket.Conn
	frames, steps *latest[[]byte]
	unacked       atomic.Int32
	acks          *latest[struct{}]
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	s.sockets.Add(1)
	defer s.sockets.Done()
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // the upgrader has answered
	}
	sock := &socket{conn: conn, frames: newLatest[[]byte](), steps: newLatest[[]byte](), acks: newLatest[struct{}]()}
	player := newPlayer(s, sock)
	painter := newPainter(s, sock, player)

	ctx, cancel := context.WithCancel(r.Context())
	var others sync.WaitGroup
	others.Go(func() { sock.write(ctx) })
	others.Go(func() { painter.run(ctx) })
	others.Go(func() { player.run(ctx) })
	// Closing frees a reader whose peer does not answer the goodbye, and a writer that has stalled.
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(closeTime, func() { _ = conn.Close() }) })

	var leave func(goodbye bool)
	ending := sock.read(func(request Request, err error) {
		if leave == nil && request.Desk != "" && len(request.Desk) <= longestSecret {
			leave = s.desks.sit(request.Desk)
		}
		switch {
		case err != nil:
			painter.fail(request.ID, err)
		case request.Type == "show":
			painter.ask(request)
		case request.Type == "transport":
			player.commands.put(request)
		default:
			painter.fail(request.ID, param.Errorf("type", "%s is unknown; allowed: show, transport, ack", param.Quote(request.Type)))
		}
	})
	stop()
	_ = conn.Close()
	cancel()
	others.Wait()
	if leave != nil {
		leave(websocket.IsCloseError(ending, websocket.CloseNormalClosure, websocket.CloseGoingAway, websocket.CloseNoStatusReceived))
	}
}

// read runs until the connection ends, and returns why.
func (s *socket) read(handle func(Request, error)) error {
	extend := func(string) error { return s.conn.SetReadDeadline(time.Now().Add(pongTime)) }
	s.conn.SetReadLimit(largestMessage)
	s.conn.SetPongHandler(extend)
	for {
		_ = extend("") // the read then fails too
		_, text, err := s.conn.ReadMessage()
		if err != nil {
			return err
		}
		request, err := parseRequest(text)
		if err != nil || request.Type != "ack" {
			handle(request, err)
		} else if s.unacked.Load() > 0 {
			s.unacked.Add(-1)
			s.acks.put(struct{}{})
		}
	}
}

// write runs until ctx ends or the connection fails.
func (s *socket) write(ctx context.Context) {
	pings := time.NewTicker(pingPeriod)
	defer pings.Stop()
	for {
		var err error
		select {
		case <-ctx.Done():
			_ = s.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseGoingAway, "the server is stopping"), time.Now().Add(closeTime))
			return
		case <-pings.C:
			err = s.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTime))
		case <-s.frames.ready:
		case <-s.steps.ready:
		case <-s.acks.ready:
		}
		if err != nil || s.send(s.frames) != nil || s.send(s.steps) != nil {
			_ = s.conn.Close()
			return
		}
	}
}

func (s *socket) send(from *latest[[]byte]) error {
	if s.unacked.Load() >= window {
		return nil
	}
	message, fresh := from.take()
	if !fresh {
		return nil
	}
	s.unacked.Add(1)
	if err := s.conn.SetWriteDeadline(time.Now().Add(writeTime)); err != nil {
		return err
	}
	return s.conn.WriteMessage(websocket.BinaryMessage, message)
}
