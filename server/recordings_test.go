package server

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"adaptlab/server/uploads"
)

// These are the secrets of two pages.
var (
	mine   = strings.Repeat("a", 32)
	theirs = strings.Repeat("b", 32)
)

// On handTable, LMS with μ = 1/8 has the errors 1, −0.25 and 1.875.
const (
	handTable  = "x;d\n1;1\n2;0\n3;2\n"
	handErrors = `"e":[1,-0.25,1.875]`
)

func onRecording(id string) string {
	return fmt.Sprintf(`{"scenario": {"kind": "recorded", "x": {"recording": %[1]q}, "d": {"recording": %[1]q, "column": 2}},
		"filters": [{"algorithm": "lms", "mu": 0.125}]}`, id)
}

func (l lab) upload(t *testing.T, secret, file string) (id string) {
	t.Helper()
	status, _, text := l.request(t, http.MethodPost, "/api/recordings", file, uploads.Header, secret)
	var response struct{ ID string }
	if err := json.Unmarshal([]byte(text), &response); err != nil || status != http.StatusOK {
		t.Fatal(status, text)
	}
	return response.ID
}

// Links hold these ids. This one is from the shell: printf '%s' "$(sha256sum FILE | cut -c-64)" | sha256sum | cut -c-20
func TestARecordingsIDNeverChanges(t *testing.T) {
	if id := startLab(t, 1).upload(t, mine, handTable); id != "0b1b7e0f136ad7da2f4a" {
		t.Error(id)
	}
}

func TestOnlyItsOwnerCanUseARecording(t *testing.T) {
	l := startLab(t, 2)
	id := l.upload(t, mine, handTable)
	l.upload(t, theirs, "1\n2\n")

	if _, _, text := l.request(t, http.MethodPost, "/api/run", onRecording(id), uploads.Header, mine); !strings.Contains(text, handErrors) {
		t.Errorf("its owner got %.300s", text)
	}
	for path, body := range map[string]string{"/api/run": onRecording(id), "/api/preview": `{"files": [{"id": "` + id + `"}]}`} {
		for _, secret := range []string{theirs, ""} {
			if refused := l.refusal(t, http.StatusBadRequest, path, body, uploads.Header, secret); refused.Missing != id {
				t.Errorf("%s, with the secret %q: %+v", path, secret, refused)
			}
		}
	}
	for secret, want := range map[string]string{mine: "frame", theirs: "error"} {
		p := l.open(t)
		p.send(`{"type": "show", "id": 1, "desk": %q, "experiment": %s}`, secret, onRecording(id))
		if m := p.finished(1); m.Type != want {
			t.Errorf("on a socket with the secret %q: %s %s", secret, m.Type, m.Error)
		}
	}
	l.shared.cache.Forget(mine)
	if l.shared.cache.Bytes() != 0 {
		t.Error("the cache holds something of a user's recording that is not filed under their secret")
	}
}

func TestRecordingsGoWhenTheirPageClosesButNotWhenItsConnectionDrops(t *testing.T) {
	l := startLab(t, 2)
	id := l.upload(t, mine, handTable)
	l.upload(t, theirs, handTable)
	pages := map[string]page{}
	for _, secret := range []string{mine, theirs} {
		pages[secret] = l.open(t)
		pages[secret].send(`{"type": "ping", "desk": %q}`, secret)
		pages[secret].next("pong")
	}

	_ = pages[theirs].Close()
	goodbye := websocket.FormatCloseMessage(websocket.CloseGoingAway, "")
	if err := pages[mine].WriteMessage(websocket.CloseMessage, goodbye); err != nil {
		t.Fatal(err)
	}
	eventually(t, "both sockets have ended", func() bool { return l.sockets.places.TryAcquire(int64(l.shared.config.Connections)) })
	if l.shared.uploads.Get(mine, id) != nil {
		t.Error("a recording outlasted its page")
	}
	if l.shared.uploads.Get(theirs, id) == nil {
		t.Error("a recording did not outlast a dropped connection")
	}
}

func TestARefusedUploadSaysWhy(t *testing.T) {
	l := startLab(t, 1, func(c *Config) { c.Recordings = 1000 })
	if refused := l.refusal(t, http.StatusBadRequest, "/api/recordings", "0,5\n1,25\n", uploads.Header, mine); refused.Ambiguous != "decimal" {
		t.Errorf("a table with an ambiguous comma: %+v", refused)
	}
	if refused := l.refusal(t, http.StatusServiceUnavailable, "/api/recordings", handTable, uploads.Header, mine); !strings.Contains(refused.Error, "no room") {
		t.Errorf("on a full server: %+v", refused)
	}
}

func TestAnExperimentFileCarriesItsRecording(t *testing.T) {
	l := startLab(t, 2)
	encode := func(file string) string { return base64.StdEncoding.EncodeToString([]byte(file)) }
	for data, want := range map[string]string{
		encode(handTable):         handErrors,
		encode("x,d\n1,1\n2,?\n"): "scenario.d: row 3, column 2",
		"!":                       "its data is damaged",
	} {
		experiment := strings.Replace(onRecording("mine"), "{", `{"recordings": [{"id": "mine", "data": "`+data+`"}], `, 1)
		if _, _, text := l.request(t, http.MethodPost, "/api/run", experiment); !strings.Contains(text, want) {
			t.Errorf("want %s, got %.300s", want, text)
		}
	}
	if l.shared.uploads.Pages() != 0 || l.shared.cache.Bytes() != 0 {
		t.Error("the server kept something of it")
	}
}
