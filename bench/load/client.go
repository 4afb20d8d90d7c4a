package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"adaptlab/engine/view/chart"
)

const (
	readTimeout = 5 * time.Minute
	pongPeriod  = 20 * time.Second
	ack         = `{"type": "ack"}`
)

// client is one page. One goroutine may send while another receives.
type client struct {
	conn    *websocket.Conn
	writing sync.Mutex
	// message is the last one that was read.
	message bytes.Buffer
	lastID  int
}

// answer has the fields of a frame, or of a failure, that the trials read.
type answer struct {
	ID       int
	Progress float64
	Error    string
	Settings settings
}

// settings has the fields of a frame that say what its sliders can do.
type settings struct {
	Taps       int
	FixedTaps  bool
	SpreadPath string
}

func dial(addr string) (*client, error) {
	dialer := websocket.Dialer{ReadBufferSize: 64 << 10}
	conn, response, err := dialer.Dial("ws://"+addr+"/ws", nil)
	if err != nil {
		return nil, err
	}
	return &client{conn: conn}, response.Body.Close()
}

func (c *client) close() { _ = c.conn.Close() }

// keepAlive sends pongs until it is stopped. A browser answers the server's pings even while its page reads nothing.
func (c *client) keepAlive() (stop func()) {
	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(pongPeriod):
				_ = c.conn.WriteControl(websocket.PongMessage, nil, time.Now().Add(pongPeriod))
			}
		}
	}()
	return func() { close(stopped) }
}

func (c *client) send(format string, args ...any) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	return c.conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...))
}

func (c *client) show(experiment, view string) error {
	c.lastID++
	return c.send(`{"type": "show", "id": %d, "experiment": %s, "view": %s}`, c.lastID, experiment, view)
}

// read takes the next message into c.message, and does not acknowledge it.
func (c *client) read() error {
	if err := c.conn.SetReadDeadline(time.Now().Add(readTimeout)); err != nil {
		return err
	}
	_, reader, err := c.conn.NextReader()
	if err != nil {
		return err
	}
	c.message.Reset()
	_, err = io.Copy(&c.message, reader)
	return err
}

// receive reads and acknowledges a message. A failure becomes an error.
func (c *client) receive() (answer, error) {
	var a answer
	if err := c.read(); err != nil {
		return a, err
	}
	if _, err := chart.Decode(c.message.Bytes(), &a); err != nil {
		return a, err
	}
	err := c.send(ack)
	if a.Error != "" {
		return a, errors.New(a.Error)
	}
	return a, err
}

// discardMessages receives until the connection is closed.
func (c *client) discardMessages() {
	for {
		if _, err := c.receive(); err != nil {
			return
		}
	}
}

// timing is how long a request waited for its first frame and for its last, and the size of the last.
type timing struct {
	first, last time.Duration
	bytes       int
	settings    settings
}

// timeFrames asks for a picture, and waits for a frame of it that has at least this progress.
func (c *client) timeFrames(experiment, view string, progress float64) (timing, error) {
	var t timing
	start := time.Now()
	if err := c.show(experiment, view); err != nil {
		return t, err
	}
	for {
		a, err := c.receive()
		if err != nil {
			return t, err
		}
		if a.ID != c.lastID {
			continue
		}
		t.last = time.Since(start)
		t.bytes = c.message.Len()
		t.settings = a.Settings
		if t.first == 0 {
			t.first = t.last
		}
		if a.Progress >= progress {
			return t, nil
		}
	}
}
