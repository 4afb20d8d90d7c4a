package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"adaptlab/api"
	"adaptlab/engine/param"
	"adaptlab/server/schedule"
	"adaptlab/server/uploads"
	"adaptlab/session"
)

const (
	largestBody = 32 << 20
	// A body larger than smallBody waits until all such bodies in memory come to less than allBodies.
	smallBody = 1 << 20
	allBodies = 200 << 20

	// A request or a response may take transferTime in all.
	transferTime = 2 * time.Minute
	// A request's body may not stop for stallTime, since it holds memory that others wait for.
	stallTime = 15 * time.Second
	// The wait for that memory needs a limit, since nothing shows that a client has gone while its body is unread.
	bodyWait = 2 * stallTime

	// An entry of a JSON list takes about this many bytes while it is parsed, however short it is.
	bytesPerEntry = 72
)

// apiHandler makes HTTP handlers of endpoints. It reads their bodies, schedules them and reports their errors.
type apiHandler struct {
	shared     *resources
	bodyMemory *semaphore.Weighted
}

// json serves an endpoint whose body is JSON.
func (a *apiHandler) json(answer api.Handler) http.HandlerFunc {
	mostEntries := int(2 * a.shared.config.Budget.Memory / bytesPerEntry)
	return a.upTo(largestBody, func(c *api.Call) error {
		entries := bytes.Count(c.Body, []byte(","))
		if entries > mostEntries {
			return api.Refuse(http.StatusRequestEntityTooLarge, fmt.Errorf(
				"the request lists %d entries, and this server reads %d. Send the samples as a recording, or use adaptlab run", entries, mostEntries))
		}
		return answer(c)
	})
}

// upTo serves an endpoint whose body has at most this many bytes.
func (a *apiHandler) upTo(largest int64, answer api.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if err := a.serve(w, r, largest, answer); err != nil {
			writeError(w, err, a.shared.config.Log)
		}
	}
}

func (a *apiHandler) serve(w http.ResponseWriter, r *http.Request, largest int64, answer api.Handler) error {
	size := r.ContentLength
	if size > largest {
		return bodyTooLarge(largest)
	}
	if size < 0 {
		// The client has not said how much it will send.
		size = largest
	}
	if size > smallBody {
		waiting, stopWaiting := context.WithTimeout(r.Context(), bodyWait)
		defer stopWaiting()
		if a.bodyMemory.Acquire(waiting, size) != nil {
			return session.Refusal("there is no room for so large a request just now. Try again soon")
		}
		defer a.bodyMemory.Release(size)
	}
	body, err := readBody(w, r, largest)
	if err != nil {
		return err
	}
	return a.shared.scheduler.Do(r.Context(), func(slot *schedule.Slot) error {
		secret := r.Header.Get(uploads.Header)
		task := session.Task{Slot: slot, Host: a.shared.hostFor(secret), MemoryLimit: a.shared.config.Memory}
		return answer(&api.Call{
			Body:       body,
			Query:      r.URL.Query(),
			Task:       task,
			Recordings: pageRecordings{store: a.shared.uploads, secret: secret},
			Response:   httpResponse{writer: w, slot: slot},
			Log:        a.shared.config.Log,
		})
	})
}

// refuseOtherOrigin answers a request that a page of another site has sent, or that a proxy has made to look like one.
func (a *apiHandler) refuseOtherOrigin(w http.ResponseWriter, _ *http.Request) {
	err := errors.New("this page's address is not the server's own. If the lab is behind a proxy, start it with --public-url")
	writeError(w, api.Refuse(http.StatusForbidden, err), a.shared.config.Log)
}

func bodyTooLarge(largest int64) error {
	return api.Refuse(http.StatusRequestEntityTooLarge,
		fmt.Errorf("the request is larger than %d MB; use fewer samples, or run it with adaptlab run", largest>>20))
}

func readBody(w http.ResponseWriter, r *http.Request, largest int64) ([]byte, error) {
	controller := http.NewResponseController(w)
	body := bytes.NewBuffer(make([]byte, 0, max(0, r.ContentLength)+bytes.MinRead))
	_, err := body.ReadFrom(deadlineReader{
		body:       http.MaxBytesReader(w, r.Body, largest),
		controller: controller,
		end:        time.Now().Add(transferTime),
	})
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, bodyTooLarge(largest)
	}
	if err != nil {
		return nil, param.Errorf("", "the request could not be read: it stalled, or was cut short")
	}
	// The job may now wait long for a core, and its response sets a deadline of its own.
	_ = controller.SetReadDeadline(time.Time{})
	_ = controller.SetWriteDeadline(time.Time{})
	return body.Bytes(), nil
}

// deadlineReader fails once the body has stalled, or the time for all of it has ended.
type deadlineReader struct {
	body       io.Reader
	controller *http.ResponseController
	end        time.Time
}

func (r deadlineReader) Read(data []byte) (int, error) {
	allowed := min(stallTime, time.Until(r.end))
	_ = r.controller.SetReadDeadline(time.Now().Add(allowed)) // Only a test's recorder has no deadlines.
	return r.body.Read(data)
}
