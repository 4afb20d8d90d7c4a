package server

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"adaptlab/server/uploads"
)

// awaitFrameAndStep returns the relay of a frame, and the step of playback, whichever comes first.
func (p page) awaitFrameAndStep() (frame, step *message) {
	p.t.Helper()
	p.until(func(m message) bool {
		if m.Message != nil && m.Message.Type == "frame" {
			frame = &m
		} else if m.Message != nil {
			step = m.Message
		}
		return frame != nil && step != nil
	})
	return frame, step
}

func TestFollowersGetThePictureAndItsPlaybackAndLateOnesCatchUp(t *testing.T) {
	l := startLab(t, 2)
	ticket := l.ticket(t, "")
	presenter, _ := l.presenter(t, ticket, `{"caption": "Look"}`)
	early := l.follower(t, ticket)
	if status := early.next("followerStatus"); status.Status != "live" || status.Caption != "Look" {
		t.Error(status.text)
	}
	presenter.showToRoom(1, byHand)
	own := presenter.finished(1)
	presenter.send(`{"type": "transport", "id": 1, "at": 2}`)
	late := l.follower(t, ticket)
	for _, follower := range []page{early, late} {
		frame, step := follower.awaitFrameAndStep()
		if !reflect.DeepEqual(frame.Message.Verdict, own.Verdict) || !strings.Contains(string(frame.Experiment), `"mu":0.1`) {
			t.Error(frame.text)
		}
		// The third update of the worked example ends at w = [0.618, 0.352].
		if step.N != 2 || step.Worked[0].Value != "[0.618, 0.352]" {
			t.Errorf("%+v", step)
		}
	}
	presenter.send(`{"type": "transport", "id": 2}`)
	early.until(func(m message) bool { return m.Type == "relay" && m.Message == nil })

	early.send(`{"type": "follow", "follower": {"room": %q}}`, ticket.ID)
	presenter.until(func(m message) bool { return m.Present == 2 && m.Following == 1 })
	presenter.send(`{"type": "show", "id": 2, "generation": 2, "experiment": %s}`, bowl)
	presenter.finished(2)
	relay := l.follower(t, ticket).until(func(m message) bool { return m.Experiment != nil })
	if relay.Generation != 1 {
		t.Errorf("a picture that was not for the room reached it: %s", relay.Experiment)
	}
}

func TestAStalledFollowerDelaysNobodyAndSkipsToThePresent(t *testing.T) {
	l := startLab(t, 2)
	ticket := l.ticket(t, "")
	presenter, _ := l.presenter(t, ticket, `{}`)
	stalled := l.follower(t, ticket)
	others := []page{l.follower(t, ticket), l.follower(t, ticket)}
	const changes = 8
	for generation := 1; generation <= changes; generation++ {
		presenter.showToRoom(generation, bowl)
		presenter.finished(generation)
		for _, other := range others {
			other.awaitRelay(generation)
		}
	}
	l.follower(t, ticket).awaitRelay(changes)
	messages := 0
	stalled.until(func(m message) bool {
		messages++
		return m.Generation == changes
	})
	if messages > sendWindow+2 {
		t.Errorf("%d messages had queued up", messages)
	}
}

func TestOnlySharedRecordingsReachTheRoomAndNobodyElse(t *testing.T) {
	l := startLab(t, 2)
	ticket := l.ticket(t, "")
	shared := l.upload(t, mine, handTable)
	private := l.upload(t, mine, "1;1\n2;0\n3;9\n")
	l.presenter(t, ticket, fmt.Sprintf(`{"recordings": [%q]}`, shared))
	l.follower(t, ticket).sync()
	outsider := strings.Repeat("c", 32)
	for _, c := range []struct{ secret, recording, want string }{
		{theirs, shared, handErrors},
		{theirs, private, "missing"},
		{outsider, shared, "missing"},
	} {
		_, _, text := l.request(t, http.MethodPost, "/api/run", onRecording(c.recording), uploads.Header, c.secret)
		if !strings.Contains(text, c.want) {
			t.Errorf("%+v: %.200s", c, text)
		}
	}
}

func TestThePresenterKey(t *testing.T) {
	var log bytes.Buffer
	l := startLab(t, 2, func(c *Config) {
		c.PresenterKey = "sesame"
		c.Log = slog.New(slog.NewTextHandler(&log, nil))
	})
	for _, path := range []string{"/api/tickets", "/api/library"} {
		status, _, text := l.request(t, http.MethodPost, path, `{"key": "guess"}`)
		if status != http.StatusForbidden || !strings.Contains(text, "presenter key") {
			t.Error(path, status, text)
		}
	}

	ticket := l.ticket(t, "sesame")
	another := l.ticket(t, "sesame")
	for _, c := range []struct {
		ticket Ticket
		want   string
	}{
		{Ticket{Secret: ticket.Secret}, "refused"},
		{Ticket{Secret: ticket.Secret, Permit: another.Permit, ID: another.ID}, "refused"},
		{ticket, "live"},
	} {
		if _, status := l.presenter(t, c.ticket, `{}`); status.Status != c.want {
			t.Errorf("%+v: %s", c.ticket, status.text)
		}
	}

	status := 0
	for i := 0; i < 1000 && status != http.StatusTooManyRequests; i++ {
		status, _, _ = l.request(t, http.MethodPost, "/api/tickets", `{"key": "guess"}`)
	}
	if status != http.StatusTooManyRequests {
		t.Errorf("a thousand wrong keys ended with status %d", status)
	}
	if err := l.stop(); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(log.String(), ticket.Secret) || strings.Contains(log.String(), "sesame") {
		t.Errorf("the log has a secret: %s", &log)
	}
}

func withPublicURL(c *Config) { c.PublicURL = "https://Lab.example:443/dsp" }

func TestWhatThePresentersPageLearnsOfTheServer(t *testing.T) {
	plain := startLab(t, 1)
	public := startLab(t, 1, withPublicURL)
	for _, c := range []struct {
		lab     lab
		headers []string
		want    string
	}{
		{plain, nil, `"loopback":true`},
		{plain, []string{"X-Forwarded-For", "192.0.2.1"}, `"loopback":false`},
		{public, nil, `"https://lab.example/dsp/","loopback":false`},
	} {
		if _, _, text := c.lab.request(t, http.MethodGet, "/api/server", "", c.headers...); !strings.Contains(text, c.want) {
			t.Errorf("%s lacks %s", text, c.want)
		}
	}
}

// A proxy may change the Host header, so the origin is all that shows the public address.
func TestASocketOpensFromThePublicAddress(t *testing.T) {
	l := startLab(t, 1, withPublicURL)
	conn, response, err := websocket.DefaultDialer.Dial("ws://"+l.addr+"/ws", http.Header{"Origin": {"https://lab.example"}})
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	_ = conn.Close()
}

func TestAProxyMayWriteTheDefaultPortInTheHost(t *testing.T) {
	l := startLab(t, 1)
	for _, c := range []struct {
		host, origin string
		isOwn        bool
	}{
		{"lab.test:443", "https://lab.test", true},
		{"lab.test:80", "http://lab.test", true},
		{"[::1]:443", "https://[::1]", true},
		{"lab.test:443", "http://lab.test", false},
		{"lab.test:8443", "https://lab.test", false},
		{"lab.test:443", "https://other.test", false},
	} {
		conn, response, err := websocket.DefaultDialer.Dial("ws://"+l.addr+"/ws", http.Header{"Host": {c.host}, "Origin": {c.origin}})
		_ = response.Body.Close()
		if err == nil {
			_ = conn.Close()
		}
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+c.host+"/api/tickets", strings.NewReader("{}"))
		request.Header.Set("Origin", c.origin)
		answer := httptest.NewRecorder()
		l.ServeHTTP(answer, request)
		if (err == nil) != c.isOwn || (answer.Code == http.StatusOK) != c.isOwn {
			t.Errorf("%s from %s: the socket got %v, and a request %d", c.host, c.origin, err, answer.Code)
		}
	}
}

func TestThePresentersPageCannotBeFramed(t *testing.T) {
	l := startLab(t, 1)
	for path, mayBeFramed := range map[string]bool{"/teach": false, "/embed": true} {
		_, header, _ := l.request(t, http.MethodGet, path, "")
		policy := header.Get("Content-Security-Policy")
		if strings.Contains(policy, "frame-ancestors 'none'") == mayBeFramed {
			t.Errorf("%s has the wrong rule for frames: %s", path, policy)
		}
		if !strings.Contains(policy, "default-src 'self'") || header.Get("Set-Cookie") != "" {
			t.Errorf("%s: %v", path, header)
		}
	}
}

func TestLimitsOnRoomsAndConnections(t *testing.T) {
	l := startLab(t, 1, func(c *Config) {
		c.Rooms = 1
		c.Connections = 3
	})
	first := l.ticket(t, "")
	l.presenter(t, first, `{}`)
	student := l.open(t)
	student.send(`{"type": "follow", "follower": {"room": %q}}`, first.ID)
	student.next("followerStatus")
	second, status := l.presenter(t, l.ticket(t, ""), `{}`)
	if !strings.Contains(status.Error, "as many rooms") {
		t.Error(status.text)
	}
	if _, _, err := l.open(t).ReadMessage(); !websocket.IsCloseError(err, websocket.CloseTryAgainLater) {
		t.Errorf("a fourth connection got %v", err)
	}
	_ = student.Close()
	ticket := l.ticket(t, "")
	eventually(t, "a room with no followers gives way", func() bool {
		second.present(ticket, `{}`)
		return second.next("presenterStatus").Status == "live"
	})
}
