package server

import (
	"bytes"
	"context"
	"io"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"adaptlab/engine/view"
)

const (
	// A message longer than usualMessage needs memory from the server's budget.
	usualMessage, largestMessage = 64 << 10, 4 << 20

	writeTime = 10 * time.Second
	closeTime = time.Second
	pongTime  = 60 * time.Second
	// Pings also keep a paused page open through a proxy that drops idle connections after a minute.
	pingPeriod = pongTime / 3
	// This many messages may be unacknowledged, so that one round trip does not set the frame rate.
	window = 2
)

// source gives its newest message, if it has one that has not been taken.
type source func() (message []byte, fresh bool)

// socket is one page's connection. It has one goroutine that reads and one that writes.
// Nothing queues: the writer takes from its sources only when the page is ready for more.
type socket struct {
	conn    *websocket.Conn
	sources []source
	unacked atomic.Int32
	ready   chan struct{}
	// large is held from a long message on, for the copies of it that stay in use.
	large holding
}

// wake tells the writer that a source has a message.
func (s *socket) wake() { signal(s.ready) }

// outbox adds a source in which a message that is still waiting gives way to a newer one.
func (s *socket) outbox() *latest[[]byte] {
	box := &latest[[]byte]{ready: s.ready}
	s.sources = append(s.sources, box.take)
	return box
}

// post puts a message of plain text and whole numbers, which always encodes, in an outbox.
func post(outbox *latest[[]byte], header any) {
	if message, err := view.Encode(header); err == nil {
		outbox.put(message)
	}
}

// read runs until the connection ends, and returns why.
func (s *socket) read(handle func(Request, error)) error {
	extend := func(string) error { return s.conn.SetReadDeadline(time.Now().Add(pongTime)) }
	s.conn.SetReadLimit(largestMessage)
	s.conn.SetPongHandler(extend)
	for {
		_ = extend("") // the read then fails too
		_, message, err := s.conn.NextReader()
		if err != nil {
			return err
		}
		var text bytes.Buffer
		if _, err = io.CopyN(&text, message, usualMessage); err == nil {
			if !s.large.resize(largestMessage) {
				handle(Request{}, busy("for so long a message just now. Try again later, or use adaptlab run"))
				continue
			}
			_, err = text.ReadFrom(message)
		}
		if err != nil && err != io.EOF { //nolint:errorlint // CopyN returns it bare
			return err
		}
		request, err := parseRequest(text.Bytes())
		if request.Type == "show" && text.Len() < usualMessage {
			s.large.resize(0)
		}
		if err != nil || request.Type != "ack" {
			handle(request, err)
		} else if s.unacked.Load() > 0 {
			s.unacked.Add(-1)
			s.wake()
		}
	}
}

// write runs until ctx ends or the connection fails.
func (s *socket) write(ctx context.Context) {
	pings := time.NewTicker(pingPeriod)
	defer pings.Stop()
	for next := 0; ; {
		var err error
		select {
		case <-ctx.Done():
			_ = s.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseGoingAway, "the server is stopping"), time.Now().Add(closeTime))
			return
		case <-pings.C:
			err = s.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTime))
		case <-s.ready:
		}
		// The sources take turns, so that a busy one cannot use up the window.
		for idle := 0; err == nil && idle < len(s.sources) && s.unacked.Load() < window; next = (next + 1) % len(s.sources) {
			message, fresh := s.sources[next]()
			if idle++; fresh {
				idle, err = 0, s.send(message)
			}
		}
		if err != nil {
			_ = s.conn.Close()
			return
		}
	}
}

func (s *socket) send(message []byte) error {
	s.unacked.Add(1)
	if err := s.conn.SetWriteDeadline(time.Now().Add(writeTime)); err != nil {
		return err
	}
	return s.conn.WriteMessage(websocket.BinaryMessage, message)
}
