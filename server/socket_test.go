package server

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
)

func TestARequestGetsTheWholePictureAndItsPlayback(t *testing.T) {
	p := startLab(t, 2).open(t)
	p.show(7, small)
	var names []string
	for _, plot := range p.finished(7).Plots {
		names = append(names, plot.Name)
	}
	if got := strings.Join(names, " "); got != "surface learning weights taps" {
		t.Errorf("plots: %s", got)
	}
	p.send(`{"type": "transport", "id": 3, "at": 20}`)
	if step := p.next("step"); step.Seq != 3 || step.N != 20 {
		t.Errorf("got step %d, at n = %d", step.Seq, step.N)
	}
}

func TestAHeavyJobCannotStarveOthersEvenOnOneCore(t *testing.T) {
	l := startLab(t, 1)
	for range 2 {
		heavy := l.open(t)
		heavy.show(1, endless)
		heavy.next("frame")
	}
	student := l.open(t)
	for id := 1; id <= 20; id++ {
		student.show(id, strings.Replace(small, `"runs": 8`, fmt.Sprint(`"runs": `, id), 1))
		student.finished(id)
	}
	if status, _, _ := l.request(t, http.MethodPost, "/api/run", small); status != http.StatusOK {
		t.Errorf("api/run answered %d", status)
	}
}

func TestABadMessageGetsAFailureAndKeepsTheSocket(t *testing.T) {
	p := startLab(t, 2).open(t)
	const noTaps = `{"scenario": {"kind": "identify"}, "taps": -1, "filters": [{"algorithm": "sd"}]}`
	for text, want := range map[string]string{
		`not JSON`:                           "not a valid request",
		`{"type": "dance"}`:                  `"dance" is unknown`,
		`{"type": "transport", "at": "end"}`: `"at" cannot be a JSON string`,
		`{"type": "show"}`:                   "not valid JSON",

		`{"type": "show", "experiment": ` + noTaps + `}`:                               "Taps must be",
		`{"type": "show", "experiment": ` + small + `, "view": {"scale": "furlongs"}}`: "Scale must be",
	} {
		p.send("%s", text)
		if m := p.next("error"); !strings.Contains(m.Error, want) {
			t.Errorf("%s: got %q", text, m.Error)
		}
	}
	p.show(1, small)
	if m := p.finished(1); m.Type != "frame" {
		t.Error(m.Error)
	}
}

func TestExtremeNumbersStillGiveFramesAndSteps(t *testing.T) {
	p := startLab(t, 2).open(t)
	ones := "[" + strings.Repeat("1, ", 1999) + "1]"
	diverging := `{"scenario": {"kind": "recorded", "x": ` + ones + `, "d": ` + ones + `}, "taps": 1, "filters": [{"algorithm": "lms", "mu": 3}]}`
	silent := `{"scenario": {"kind": "recorded", "x": [0, 0], "d": [0, 0]}, "filters": [{"algorithm": "nlms"}]}`
	for id, experiment := range []string{diverging, silent} {
		p.show(id, experiment)
		if m := p.finished(id); m.Type != "frame" || m.Verdict.Trouble != (experiment == diverging) {
			t.Errorf("got %s: %s%s", m.Type, m.Error, m.Verdict.Text)
		}
		p.send(`{"type": "transport", "at": -5, "speed": 1e300}`)
		p.next("step")
	}
}

func TestAStalledClientDelaysNobodyAndSkipsStaleFrames(t *testing.T) {
	const lastID = 30
	l := startLab(t, 2)
	stalled := l.open(t)
	others := []page{l.open(t), l.open(t)}
	for id := 1; id <= sendWindow; id++ {
		stalled.show(id, small)
		stalled.peek()
	}
	for id := sendWindow + 1; id <= lastID; id++ {
		stalled.show(id, small)
		for _, other := range others {
			other.show(id, small)
			other.finished(id)
		}
	}
	late := l.open(t)
	late.show(1, small)
	late.finished(1)

	stalled.send(`{"type": "ack"}`)
	frames := 0
	stalled.until(func(m message) bool {
		frames++
		return m.ID == lastID
	})
	if frames > 3 {
		t.Errorf("%d frames had queued up", frames)
	}
}

func TestAClassSharesOneAddress(t *testing.T) {
	l := startLab(t, 2)
	pages := make([]page, 300)
	for i := range pages {
		pages[i] = l.open(t)
		pages[i].show(1, small)
	}
	for i, p := range pages {
		if m := p.finished(1); m.Type != "frame" {
			t.Fatalf("student %d got: %s", i, m.Error)
		}
	}
}

func TestShutdownSaysGoodbye(t *testing.T) {
	t.Parallel()
	l := startLab(t, 2)
	busy := l.open(t)
	busy.show(1, endless)
	busy.peek()
	// This page never reads, and so never answers the goodbye.
	l.open(t)

	stopped := make(chan error)
	go func() { stopped <- l.stop() }()
	var err error
	for err == nil {
		_, _, err = busy.ReadMessage()
	}
	if stopErr := <-stopped; !websocket.IsCloseError(err, websocket.CloseGoingAway) || stopErr != nil {
		t.Errorf("the socket ended with %v, and the server with %v", err, stopErr)
	}
}

func TestALongMessageIsRefusedWhenThereIsNoMemoryForIt(t *testing.T) {
	p := startLab(t, 2, func(c *Config) { c.Memory = largestMessage - 1 }).open(t)
	p.send(`{"type": "show", "id": 1, "experiment": [%*s]}`, 2*longMessage, "")
	if m := p.next("error"); !strings.Contains(m.Error, "so large a request") {
		t.Error(m.Error)
	}
	p.show(2, byHand)
	if m := p.finished(2); m.Type != "frame" {
		t.Error(m.Error)
	}
}
