package server

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"adaptlab/server/uploads"
)

// takeAllMemory stands for another page's job that leaves only the share for small jobs.
func (l lab) takeAllMemory(t *testing.T) (end func()) {
	t.Helper()
	lease := l.shared.memory.NewLease()
	if _, err := lease.Reserve(l.shared.config.JobMemory); err != nil {
		if err := lease.Wait(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	return lease.End
}

// long needs more memory than a small job has.
const long = `{"scenario": {"kind": "identify"}, "runs": 1, "samples": 400000, "filters": [{"algorithm": "lms"}]}`

func TestAPageIsToldThatItWaitsAndIsThenServed(t *testing.T) {
	t.Parallel()
	l := startLab(t, 1)
	end := l.takeAllMemory(t)
	p, bystander := l.open(t), l.open(t)
	p.show(1, long)
	if !p.next("waiting").Waiting {
		t.Error("the page is not told that it waits")
	}
	bystander.show(1, small)
	if m := bystander.finished(1); m.Type != "frame" {
		t.Error(m.Error)
	}
	end()
	isWaiting, isServed := true, false
	p.until(func(m message) bool {
		isWaiting = isWaiting && m.Type != "waiting"
		isServed = isServed || m.Progress == 1
		return isServed && !isWaiting
	})
}

func TestASmallerRequestEndsTheWaitOfALargeOne(t *testing.T) {
	t.Parallel()
	l := startLab(t, 1)
	defer l.takeAllMemory(t)()
	p := l.open(t)
	p.show(1, long)
	eventually(t, "the job waits", l.shared.memory.IsContended)
	p.show(2, small)
	if m := p.finished(2); m.Type != "frame" {
		t.Error(m.Error)
	}
}

func TestAPageIsToldThatItsRequestOverHTTPWaits(t *testing.T) {
	t.Parallel()
	l := startLab(t, 1)
	end := l.takeAllMemory(t)
	secret := strings.Repeat("s", uploads.LongestSecret)
	p := l.open(t)
	p.send(`{"type": "ping", "desk": %q}`, secret)
	p.next("pong")
	var asking sync.WaitGroup
	asking.Go(func() {
		if status, _, text := l.request(t, http.MethodPost, "/api/run?summary=1", long, uploads.Header, secret); status != http.StatusOK {
			t.Error(text)
		}
	})
	if !p.next("waiting").Waiting {
		t.Error("the page is not told that it waits")
	}
	end()
	asking.Wait()
}

// stallingClient reads nothing until it is resumed.
type stallingClient struct {
	*httptest.ResponseRecorder

	stalled func()
	resumed chan struct{}
}

func (c stallingClient) Write(data []byte) (int, error) {
	c.stalled()
	<-c.resumed
	return c.ResponseRecorder.Write(data)
}

func TestAStalledDownloadGivesWayAndStillArrivesWhole(t *testing.T) {
	t.Parallel()
	const experiment = `{"scenario": {"kind": "identify"}, "runs": 1, "samples": 60000, "filters": [{"algorithm": "lms"}, {"algorithm": "nlms"}, {"algorithm": "rls"}]}`
	l := startLab(t, 1)
	download := func(w http.ResponseWriter) {
		l.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/run", strings.NewReader(experiment)))
	}
	stalled := make(chan struct{})
	client := stallingClient{httptest.NewRecorder(), sync.OnceFunc(func() { close(stalled) }), make(chan struct{})}
	var downloading sync.WaitGroup
	downloading.Go(func() { download(client) })
	<-stalled
	held := l.shared.memory.Used()
	end := l.takeAllMemory(t)
	if used := l.shared.memory.Used(); used != l.shared.config.JobMemory {
		t.Errorf("the download held %d bytes, and still holds %d", held, used-l.shared.config.JobMemory)
	}
	end()
	close(client.resumed)
	downloading.Wait()

	prompt := httptest.NewRecorder()
	download(prompt)
	if prompt.Code != http.StatusOK || !bytes.Equal(client.Body.Bytes(), prompt.Body.Bytes()) {
		t.Errorf("the stalled client got %d bytes, and a prompt one %d", client.Body.Len(), prompt.Body.Len())
	}
}
