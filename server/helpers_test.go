package server

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"adaptlab/course/question"
	"adaptlab/engine"
	"adaptlab/engine/view"
	"adaptlab/engine/view/chart"
	"adaptlab/server/room"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience is how long a test waits before it calls something stuck. Nothing is timed against it.
const patience = time.Minute

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// eventually waits for something that the server does in its own time.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for !holds() {
		if time.Now().After(deadline) {
			t.Fatal("never true: " + what)
		}
		time.Sleep(time.Millisecond)
	}
}

// lab is a server on a loopback port, which stops when its test ends.
type lab struct {
	*Server
	addr string
	stop func() error
}

func startLab(t testing.TB, cores int, changes ...func(*Config)) lab {
	t.Helper()
	config := Config{
		Budget:           engine.Budget{Work: 1e14, Memory: 128e6},
		ConnectionCores:  cores,
		ConnectionMemory: 4e6,
		Cores:            cores,
		Memory:           300e6,
		JobMemory:        256e6,
		Recordings:       4e6,
		Connections:      2000,
		Rooms:            100,
		RoomIdle:         time.Hour,
		Log:              slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	for _, change := range changes {
		change(&config)
	}
	s := must(New(config))
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Serve(ctx, listener) }()
	stop := sync.OnceValue(func() error {
		cancel()
		return <-done
	})
	t.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		if err := stop(); err != nil {
			t.Error(err)
		}
	})
	return lab{Server: s, addr: listener.Addr().String(), stop: stop}
}

// request takes its headers as pairs of a name and a value.
func (l lab) request(t *testing.T, method, path, body string, headers ...string) (status int, header http.Header, text string) {
	t.Helper()
	request := must(http.NewRequestWithContext(t.Context(), method, "http://"+l.addr+path, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))
}

// page is the browser's end of a socket.
type page struct {
	t *testing.T
	*websocket.Conn
}

func (l lab) open(t *testing.T) page {
	t.Helper()
	conn, response, err := websocket.DefaultDialer.Dial("ws://"+l.addr+"/ws", nil)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	t.Cleanup(func() { _ = conn.Close() })
	return page{t, conn}
}

func (p page) send(format string, args ...any) {
	p.t.Helper()
	if err := p.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)); err != nil {
		p.t.Fatal(err)
	}
}

func (p page) show(id int, experiment string) {
	p.t.Helper()
	p.send(`{"type": "show", "id": %d, "experiment": %s}`, id, experiment)
}

// message has the fields that the tests read, of every kind of message from the server.
type message struct {
	Type, Error, Path string
	ID, Seq, N        int
	Progress          float64
	Playing, Waiting  bool
	Verdict           view.Verdict
	Worked            []view.Piece
	Plots             []chart.Plot

	// These are from a follower's or a presenter's status.
	Status, Caption    string
	Locked             bool
	Calls              int
	Present, Following int
	Poll               *room.Poll
	Counted            *room.Answer
	Feedback           *question.Feedback
	Ballots            []room.Ballot
	Right              *int

	// These are from a relay.
	Generation int
	Experiment json.RawMessage
	Message    *message

	// text is the whole message, unpacked.
	text string
}

// peek takes a message without acknowledging it.
func (p page) peek() (m message) {
	p.t.Helper()
	_ = p.SetReadDeadline(time.Now().Add(patience))
	_, data, err := p.ReadMessage()
	if err == nil {
		data, err = room.Inflate(data)
	}
	if err == nil {
		_, err = chart.Decode(data, &m)
	}
	m.text = string(data)
	if err != nil {
		p.t.Fatal(err)
	}
	return m
}

// until acknowledges and drops messages until the wanted one comes.
func (p page) until(wanted func(message) bool) message {
	p.t.Helper()
	for {
		m := p.peek()
		p.send(`{"type": "ack"}`)
		if wanted(m) {
			return m
		}
	}
}

// finished waits for a request's finished frame, or its failure.
func (p page) finished(id int) message {
	p.t.Helper()
	return p.until(func(m message) bool { return m.ID == id && (m.Progress == 1 || m.Type == "error") })
}

const (
	small = `{"scenario": {"kind": "identify"}, "runs": 8, "filters": [{"algorithm": "lms"}]}`
	// endless would take many minutes.
	endless = `{"scenario": {"kind": "identify"}, "taps": 200, "runs": 100000, "samples": 200000, "filters": [{"algorithm": "lms"}]}`
	// By hand, the weights of byHand end at [0.618, 0.352].
	byHand = `{"scenario": {"kind": "recorded", "x": [1, 2, 3], "d": [1, 0, 2]}, "filters": [{"algorithm": "lms", "mu": 0.1}]}`
)
