package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"adaptlab/internal/mailbox"
	"adaptlab/session"
)

const (
	largestMessage = 4 << 20
	// A message of longMessage bytes or more needs memory from the server's budget.
	longMessage = 64 << 10
	// The socket is not read while a message waits for that memory.
	messageWait = 10 * time.Second
	// socketBytes is about what a connection takes for its buffers, its goroutines and the frames on their way.
	socketBytes = 100e3

	writeTime = 10 * time.Second
	closeTime = time.Second
	pongTime  = 60 * time.Second
	// Pings also keep a paused page open through a proxy that drops idle connections after a minute.
	pingPeriod = pongTime / 3

	// This many messages may be unacknowledged, so that one round trip does not set the frame rate.
	sendWindow = 2
)

// messageSource gives its newest message, if it has one that has not been taken.
type messageSource func() (message []byte, ok bool)

// socket carries one page's messages. One goroutine reads from it, and one writes.
// Nothing queues: the writer takes from its sources only when the page is ready for more.
type socket struct {
	conn *websocket.Conn
	// sources are all added before the writer starts.
	sources []messageSource
	// bell wakes the writer when a source has a message, or the page has acknowledged one.
	bell           mailbox.Bell
	unacknowledged atomic.Int32

	memory transferMemory
	// taken belongs to the reader. It is the memory for the copies of a long message that stay in use.
	taken int

	// nextSource belongs to the writer.
	nextSource int
}

func newSocket(conn *websocket.Conn, memory transferMemory) *socket {
	s := &socket{conn: conn, bell: mailbox.NewBell(), memory: memory}
	conn.SetReadLimit(largestMessage)
	conn.SetPongHandler(func(string) error { return s.extendReadDeadline() })
	return s
}

// addOutbox adds a source in which a message that is still waiting gives way to a newer one.
func (s *socket) addOutbox() *session.Outbox {
	outbox := mailbox.New[[]byte](s.bell)
	s.sources = append(s.sources, outbox.Take)
	return outbox
}

func (s *socket) extendReadDeadline() error { return s.conn.SetReadDeadline(time.Now().Add(pongTime)) }

// read returns the next message. After any error but errNoTransferMemory, the connection has ended.
func (s *socket) read(ctx context.Context) ([]byte, error) {
	if err := s.extendReadDeadline(); err != nil {
		return nil, err
	}
	_, message, err := s.conn.NextReader()
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	_, err = io.CopyN(&text, message, longMessage)
	if errors.Is(err, io.EOF) {
		return text.Bytes(), nil
	}
	if err != nil {
		return nil, err
	}
	if err := s.memory.take(ctx, largestMessage); err != nil {
		return nil, err
	}
	s.taken += largestMessage
	_, err = text.ReadFrom(message)
	s.keepOnly(2 * text.Len())
	return text.Bytes(), err
}

// keepOnly gives back the memory for long messages beyond this many bytes. Only the reader calls it.
func (s *socket) keepOnly(bytes int) {
	surplus := max(0, s.taken-bytes)
	s.memory.giveBack(surplus)
	s.taken -= surplus
}

// acknowledge lets the writer send one more message. Only the reader calls it.
func (s *socket) acknowledge() {
	if s.unacknowledged.Load() > 0 {
		s.unacknowledged.Add(-1)
		s.bell.Ring()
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
			sayGoodbye(s.conn, websocket.CloseGoingAway, "the server is stopping")
			return
		case <-pings.C:
			err = s.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTime))
		case <-s.bell:
			err = s.fillWindow()
		}
		if err != nil {
			s.close()
			return
		}
	}
}

func (s *socket) fillWindow() error {
	for s.unacknowledged.Load() < sendWindow {
		message, ok := s.nextMessage()
		if !ok {
			return nil
		}
		s.unacknowledged.Add(1)
		if err := s.conn.SetWriteDeadline(time.Now().Add(writeTime)); err != nil {
			return err
		}
		if err := s.conn.WriteMessage(websocket.BinaryMessage, message); err != nil {
			return err
		}
	}
	return nil
}

// nextMessage asks the sources in rotation, so that a busy one cannot use up the window.
func (s *socket) nextMessage() ([]byte, bool) {
	for range s.sources {
		take := s.sources[s.nextSource]
		s.nextSource = (s.nextSource + 1) % len(s.sources)
		if message, ok := take(); ok {
			return message, true
		}
	}
	return nil, false
}

// close may be called from any goroutine, and more than once. It makes the reader and the writer fail.
func (s *socket) close() { _ = s.conn.Close() }

// sayGoodbye ignores a failure to write, since the connection is about to be closed anyway.
func sayGoodbye(conn *websocket.Conn, code int, reason string) {
	_ = conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, reason), time.Now().Add(closeTime))
}
