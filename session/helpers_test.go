package session

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"adaptlab/engine"
	"adaptlab/engine/view"
	"adaptlab/engine/view/chart"
	"adaptlab/internal/mailbox"
	"adaptlab/internal/memory"
)

const (
	small = `{"scenario": {"kind": "identify"}, "runs": 8, "samples": 500, "filters": [{"algorithm": "lms"}]}`
	// endless would take many minutes.
	endless = `{"scenario": {"kind": "identify"}, "taps": 200, "runs": 100000, "samples": 200000, "filters": [{"algorithm": "lms"}]}`
	// By hand, the errors of byHand are 1, −0.2 and 1.86, and its weights end at [0.618, 0.352].
	byHand = `{"scenario": {"kind": "recorded", "x": [1, 2, 3], "d": [1, 0, 2]}, "filters": [{"algorithm": "lms", "mu": 0.1}]}`
)

var testHost = engine.Host{Budget: engine.Budget{Work: 1e14, Memory: 128e6}}

// plainSlot never waits, and adds up the bytes that it is asked to reserve.
type plainSlot struct {
	engine.Immediately
	ctx      context.Context
	reserved *atomic.Int64
	// pauseTime makes a job as slow as a test needs.
	pauseTime time.Duration
}

func (s plainSlot) Pause() error {
	time.Sleep(s.pauseTime)
	return s.ctx.Err()
}

func (s plainSlot) ReserveIfFree(int) (func(), bool)                { return func() {}, true }
func (s plainSlot) Held() []memory.Object                           { return nil }
func (s plainSlot) Context() context.Context                        { return s.ctx }
func (s plainSlot) Share(work func(pause func() error) error) error { return work(s.Pause) }

func (s plainSlot) Reserve(bytes int) (func(), error) {
	s.reserved.Add(int64(bytes))
	return func() {}, nil
}

func newTask(t *testing.T) Task {
	return Task{Slot: plainSlot{ctx: t.Context(), reserved: new(atomic.Int64)}, Host: testHost}
}

func sceneOf(experiment, shown string) SceneRequest {
	return SceneRequest{Experiment: json.RawMessage(experiment), View: json.RawMessage(shown)}
}

// message has the fields of a frame, a step and a failure that the tests read.
type message struct {
	Type, Error, Path string
	ID, Seq, N        int
	Progress          float64
	Playing           bool
	Plots             []chart.Plot
	Worked            []view.Piece

	encoded []byte
}

func decode(t *testing.T, encoded []byte) message {
	t.Helper()
	m := message{encoded: encoded}
	if _, err := chart.Decode(encoded, &m); err != nil {
		t.Fatal(err)
	}
	return m
}

// testAudience records the ids of the frames that it is shown, and whether it last saw a step or the end of playback.
type testAudience struct {
	mu       sync.Mutex
	frameIDs []int
	playing  bool
}

func (a *testAudience) ShowFrame(request ShowRequest, _ []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.frameIDs = append(a.frameIDs, request.ID)
}

func (a *testAudience) ShowStep(_ float64, message []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.playing = message != nil
}

// page is a running Session, seen from the page that it serves.
type page struct {
	*Session
	t        *testing.T
	bell     mailbox.Bell
	frames   *Outbox
	steps    *Outbox
	audience *testAudience
	pool     *memory.Pool
	reserved *atomic.Int64
	// pauseTime is given to each job's slot. Set it before the first request.
	pauseTime time.Duration
}

// openPage starts a session that may keep this many bytes. When the test ends, it must have given them all back.
func openPage(t *testing.T, bytes int) *page {
	p := &page{t: t, bell: mailbox.NewBell(), audience: &testAudience{}, reserved: new(atomic.Int64)}
	p.frames = mailbox.New[[]byte](p.bell)
	p.steps = mailbox.New[[]byte](p.bell)
	pool := memory.NewPool(memory.Limits{Total: bytes, Jobs: bytes})
	p.pool = pool
	p.Session = New(Config{
		Scheduler: func(ctx context.Context, job func(Slot) error) error {
			return job(plainSlot{ctx: ctx, reserved: p.reserved, pauseTime: p.pauseTime})
		},
		Host:                func(Slot) engine.Host { return testHost },
		Memory:              pool,
		LargestCachedResult: bytes,
		Audience:            p.audience,
		Log:                 slog.New(slog.NewTextHandler(t.Output(), nil)),
	}, p.frames, p.steps)

	ended := make(chan error)
	go func() { ended <- p.Run(t.Context()) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil || pool.Used() != 0 {
			t.Errorf("the session ended with %v, and kept %d bytes", err, pool.Used())
		}
	})
	return p
}

func (p *page) show(id int, experiment, shown string) {
	p.Show(ShowRequest{FrameRequest: FrameRequest{SceneRequest: sceneOf(experiment, shown), ID: id}})
}

// next waits for an outbox's next message.
func (p *page) next(outbox *Outbox) message {
	p.t.Helper()
	for {
		if encoded, ok := outbox.Take(); ok {
			return decode(p.t, encoded)
		}
		<-p.bell
	}
}

// answer waits for a request's finished frame, or its failure.
func (p *page) answer(id int) message {
	p.t.Helper()
	for {
		m := p.next(p.frames)
		if m.ID == id && (m.Progress == 1 || m.Type == "error") {
			return m
		}
	}
}
