package server

import (
	"encoding/json"
	"math"
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"adaptlab/api"
)

// refusal posts a request that must be refused with this status, and returns the server's explanation.
func (l lab) refusal(t *testing.T, wantStatus int, path, body string, headers ...string) api.ErrorResponse {
	t.Helper()
	status, header, text := l.request(t, http.MethodPost, path, body, headers...)
	var response api.ErrorResponse
	if err := json.Unmarshal([]byte(text), &response); err != nil || status != wantStatus || header.Get("Content-Type") != api.JSONType {
		t.Errorf("%s: got %d %.200s, want %d and JSON", path, status, text, wantStatus)
	}
	return response
}

func TestRunOverHTTP(t *testing.T) {
	l := startLab(t, 2)
	const byteOrderMark = "\ufeff"
	for query, wantErrors := range map[string]int{"": 3, "?summary=1": 0} {
		status, header, text := l.request(t, http.MethodPost, "/api/run"+query, byteOrderMark+byHand)
		var result struct {
			Filters []struct {
				FirstRun struct{ Weights, E []float64 }
			}
		}
		if err := json.Unmarshal([]byte(text), &result); err != nil || status != http.StatusOK || header.Get("Content-Type") != api.JSONType {
			t.Fatalf("%d, %v: %s", status, err, text)
		}
		if run := result.Filters[0].FirstRun; math.Abs(run.Weights[0]-0.618) > 1e-15 || len(run.E) != wantErrors {
			t.Errorf("%q: %+v", query, run)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	t.Parallel()
	l := startLab(t, 2)
	const unstable = `{"scenario": {"kind": "identify", "input": {"ar": [-2]}}, "filters": [{"algorithm": "lms"}]}`
	for _, c := range []struct {
		path, body string
		status     int
		says       string
	}{
		{"/api/run", unstable, 400, "scenario.input.ar: [-2] is unstable"},
		{"/api/run", ``, 400, "not valid JSON"},
		{"/api/run?summary=perhaps", small, 400, "summary"},
		{"/api/run", strings.Replace(small, `"runs": 8`, `"samples": 20000000`, 1), 400, "fewer samples"},
		{"/api/run", strings.Repeat(" ", largestBody+1), 413, "32 MB"},
		{"/api/validate", `{"experiment": ` + unstable + `}`, 400, "unstable"},
		{"/api/frame", `{"id": "first"}`, 400, `"id" cannot be a JSON string`},
		{"/api/frame", `[]`, 400, "it cannot be a JSON array"},
		{"/api/nothing", `{}`, 404, "nothing at this address"},
		{"/api/remedy", `{"experiment": ` + small + `, "filters": [4]}`, 400, "does not list filters"},
	} {
		if response := l.refusal(t, c.status, c.path, c.body); !strings.Contains(response.Error, c.says) {
			t.Errorf("%s: got %q, want %q", c.path, response.Error, c.says)
		}
	}
}

func TestARefusalIsWordedBothForProgramsAndForPages(t *testing.T) {
	response := startLab(t, 1).refusal(t, 400, "/api/run", strings.Replace(byHand, "0.1", "-1", 1))
	if response.Path != "filters.0.mu" || !strings.HasPrefix(response.Error, "filters.0.mu: ") || !strings.HasPrefix(response.Sentence, "Step size") {
		t.Errorf("%+v", response)
	}
}

func TestAWrongMethodIsToldTheRightOne(t *testing.T) {
	l := startLab(t, 1)
	for _, c := range []struct{ method, path, allowed string }{
		{http.MethodGet, "/api/run", "POST"},
		{http.MethodPost, "/healthz", "GET, HEAD"},
	} {
		status, header, text := l.request(t, c.method, c.path, "")
		if status != http.StatusMethodNotAllowed || header.Get("Allow") != c.allowed || !strings.Contains(text, c.allowed) {
			t.Errorf("%s %s: %d %s", c.method, c.path, status, text)
		}
	}
}

func TestValidateDoesNotRunTheExperiment(t *testing.T) {
	if status, _, text := startLab(t, 1).request(t, http.MethodPost, "/api/validate", `{"experiment": `+endless+`}`); status != http.StatusOK {
		t.Error(status, text)
	}
}

func TestOtherSitesCannotUseTheLab(t *testing.T) {
	l := startLab(t, 1)
	const origin = "http://other.example"
	_, response, err := websocket.DefaultDialer.Dial("ws://"+l.addr+"/ws", http.Header{"Origin": {origin}})
	if err == nil || response.StatusCode != http.StatusForbidden {
		t.Errorf("the socket: %v", err)
	}
	_ = response.Body.Close()
	if refused := l.refusal(t, http.StatusForbidden, "/api/run", small, "Origin", origin); !strings.Contains(refused.Error, "--public-url") {
		t.Errorf("api/run: %s", refused.Error)
	}
}
