package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"adaptlab/engine/view"
)

// client is one page. One goroutine may ask while another receives.
type client struct {
	conn    *websocket.Conn
	writing sync.Mutex
	message bytes.Buffer
	lastID  int
}

type answer struct {
	ID       int
	Progress float64
	Error    string
	size     int
}

func dial(url string) (*client, error) {
	conn, response, err := (&websocket.Dialer{ReadBufferSize: 1 << 16}).Dial(url, nil)
	if err != nil {
		return nil, err
	}
	return &client{conn: conn}, response.Body.Close()
}

func (c *client) send(text string) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	return c.conn.WriteMessage(websocket.TextMessage, []byte(text))
}

func (c *client) ask(experiment, shown string) error {
	c.lastID++
	return c.send(fmt.Sprintf(`{"type": "show", "id": %d, "experiment": %s, "view": %s}`, c.lastID, experiment, shown))
}

// read takes the next message into c.message.
func (c *client) read() error {
	const patience = time.Minute
	if err := c.conn.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	_, reader, err := c.conn.NextReader()
	if c.message.Reset(); err == nil {
		_, err = io.Copy(&c.message, reader)
	}
	return err
}

func (c *client) receive() (a answer, err error) {
	if err = c.read(); err == nil {
		_, err = view.Decode(c.message.Bytes(), &a)
	}
	if a.size = c.message.Len(); err == nil && a.Error != "" {
		err = errors.New(a.Error)
	}
	if err != nil {
		return a, err
	}
	return a, c.send(`{"type": "ack"}`)
}

// time asks for a picture, and waits until it is at least this far along.
func (c *client) time(experiment, shown string, progress float64) (first, last time.Duration, size int, err error) {
	start := time.Now()
	for err = c.ask(experiment, shown); err == nil; {
		var a answer
		if a, err = c.receive(); a.ID != c.lastID {
			continue
		}
		if last = time.Since(start); first == 0 {
			first = last
		}
		if a.Progress >= progress {
			return first, last, a.size, err
		}
	}
	return 0, 0, 0, err
}
