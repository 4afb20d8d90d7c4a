package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"adaptlab/engine/param"
	"adaptlab/engine/view"
)

const (
	largestBody = 32 << 20
	// A body may take transferTime in all, but may not stop for stallTime: it holds memory that others wait for.
	transferTime, stallTime = 2 * time.Minute, 15 * time.Second
	// Large bodies wait until those in memory come to less than this.
	smallBody, allBodies = 1 << 20, 200 << 20
)

// refusal is an error for the user that is no fault of their experiment.
type refusal struct {
	status int
	error
}

func busy(purpose string) error {
	return refusal{http.StatusServiceUnavailable, errors.New("there is no room " + purpose)}
}

// endpoint answers one request in a turn. It must release the core before it writes much.
type endpoint func(t *turn, w http.ResponseWriter, r *http.Request, body []byte) error

// api serves an endpoint whose requests are JSON.
func (s *Server) api(answer endpoint) http.HandlerFunc {
	return s.apiUpTo(largestBody, func(t *turn, w http.ResponseWriter, r *http.Request, body []byte) error {
		// An entry takes about this many bytes while it is parsed, however short it is.
		const perEntry = 72
		if entries, most := bytes.Count(body, []byte(",")), int(2*s.host.Budget.Memory/perEntry); entries > most {
			return refusal{http.StatusRequestEntityTooLarge, fmt.Errorf("the request lists %d entries, and this server reads %d. Send the samples as a recording, or use adaptlab run", entries, most)}
		}
		return answer(t, w, r, body)
	})
}

func (s *Server) apiUpTo(largest int64, answer endpoint) http.HandlerFunc {
	tooLarge := view.Failure{Error: fmt.Sprintf("the request is larger than %d MB; use fewer samples, or run it with adaptlab run", largest>>20)}
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		size := r.ContentLength
		if size > largest {
			refuse(w, http.StatusRequestEntityTooLarge, tooLarge)
			return
		} else if size < 0 {
			size = largest
		}
		if size > smallBody {
			// A client that has gone is not noticed while its body is unread.
			wait, stop := context.WithTimeout(r.Context(), 2*stallTime)
			defer stop()
			if s.bodies.Acquire(wait, size) != nil {
				status, failure := s.explain(busy("for so large a request just now. Try again soon"))
				refuse(w, status, failure)
				return
			}
			defer s.bodies.Release(size)
		}
		deadlines, body := http.NewResponseController(w), bytes.NewBuffer(make([]byte, 0, max(0, r.ContentLength)+bytes.MinRead))
		_, err := body.ReadFrom(steadyReader{http.MaxBytesReader(w, r.Body, largest), deadlines, time.Now().Add(transferTime)})
		// The job may wait for its turn, and answering has a deadline of its own.
		if err == nil {
			_, _ = deadlines.SetReadDeadline(time.Time{}), deadlines.SetWriteDeadline(time.Time{})
		}
		if _, over := errors.AsType[*http.MaxBytesError](err); over {
			refuse(w, http.StatusRequestEntityTooLarge, tooLarge)
		} else if err != nil {
			refuse(w, http.StatusBadRequest, view.Failure{Error: "the request could not be read: " + err.Error()})
		} else if err := s.scheduler.do(r.Context(), func(t *turn) error { return answer(t, w, r, body.Bytes()) }); err != nil {
			status, failure := s.explain(err)
			refuse(w, status, failure)
		}
	}
}

type steadyReader struct {
	body      io.Reader
	deadlines *http.ResponseController
	end       time.Time
}

func (s steadyReader) Read(data []byte) (int, error) {
	_ = s.deadlines.SetReadDeadline(time.Now().Add(min(stallTime, time.Until(s.end)))) // unsupported only by test recorders
	return s.body.Read(data)
}

func refuse(w http.ResponseWriter, status int, failure view.Failure) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(struct { // the client has gone
		Error   string `json:"error"`
		Missing string `json:"missing,omitzero"`
	}{failure.Error, failure.Missing})
}

// explain words an error for the user. One that is not the user's fault is logged instead.
func (s *Server) explain(err error) (status int, failure view.Failure) {
	failure.Type = "error"
	if fault, ok := errors.AsType[*param.Error](err); ok {
		failure.Error, failure.Path, failure.Missing = fault.Error(), fault.Path, fault.Missing
		return http.StatusBadRequest, failure
	}
	if refused, ok := errors.AsType[refusal](err); ok {
		failure.Error = refused.Error()
		return refused.status, failure
	}
	if errors.Is(err, context.Canceled) {
		failure.Error = "the server is shutting down"
		return http.StatusServiceUnavailable, failure
	}
	s.log.Error("a job failed", "error", err)
	failure.Error = "the lab failed on this experiment, which is a fault in the lab; the server's log has the details"
	return http.StatusInternalServerError, failure
}

// respond gives up the core, and allows the client a limited time to take the answer.
func respond(t *turn, w http.ResponseWriter, write func() error) error {
	t.release()
	deadlines := http.NewResponseController(w)
	_ = deadlines.SetWriteDeadline(time.Now().Add(transferTime))
	_ = write() // it fails only if the client has gone
	_ = deadlines.Flush()
	_ = deadlines.SetWriteDeadline(time.Time{})
	return nil
}
