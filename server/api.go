package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
)

const (
	largestBody  = 32 << 20
	transferTime = 2 * time.Minute
)

// endpoint answers one request in a turn. It must release the core before it writes much.
type endpoint func(t *turn, w http.ResponseWriter, r *http.Request, body []byte) error

func (s *Server) api(answer endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		deadlines := http.NewResponseController(w)
		_ = deadlines.SetReadDeadline(time.Now().Add(transferTime)) // unsupported only by test recorders
		body, err := dataset.ReadText(http.MaxBytesReader(w, r.Body, largestBody))
		_ = deadlines.SetReadDeadline(time.Time{})
		w.Header().Set("Content-Type", "application/json")
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			refuse(w, http.StatusRequestEntityTooLarge, fmt.Sprintf("the request is larger than %d MB; use fewer samples, or run it with adaptlab run", largestBody>>20))
			return
		} else if err != nil {
			refuse(w, http.StatusBadRequest, "the request could not be read: "+err.Error())
			return
		}
		if err := s.scheduler.do(r.Context(), func(t *turn) error { return answer(t, w, r, body) }); err != nil {
			status, failure := s.explain(err)
			refuse(w, status, failure.Error)
		}
	}
}

func refuse(w http.ResponseWriter, status int, message string) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": message}) // the client has gone
}

// explain words an error for the user. One that is not the user's fault is logged instead.
func (s *Server) explain(err error) (status int, failure view.Failure) {
	failure.Type = "error"
	if fault, ok := errors.AsType[*param.Error](err); ok {
		failure.Error, failure.Path = fault.Error(), fault.Path
		return http.StatusBadRequest, failure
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

// withResult runs an experiment, and keeps its memory reserved while use has the result.
func (s *Server) withResult(t *turn, e engine.Experiment, detail func(*engine.Plan) engine.Detail, use func(*engine.Result) error) error {
	plan, err := engine.Prepare(e, s.host)
	if err != nil {
		return err
	}
	release, err := t.reserve(plan.Memory())
	defer release()
	if err != nil {
		return err
	}
	result, err := t.compute(plan, detail(plan), nil)
	if err != nil {
		return err
	}
	return use(result)
}

func (s *Server) run(t *turn, w http.ResponseWriter, r *http.Request, body []byte) error {
	summary, err := strconv.ParseBool(cmp.Or(r.URL.Query().Get("summary"), "0"))
	if err != nil {
		return param.Errorf("summary", "%s is not 1 or 0", param.Quote(r.URL.Query().Get("summary")))
	}
	e, err := engine.Parse(body)
	if err != nil {
		return err
	}
	return s.withResult(t, e, func(*engine.Plan) engine.Detail { return engine.ReportDetail(summary) }, func(result *engine.Result) error {
		return respond(t, w, func() error { return result.Report(w, summary) })
	})
}

// frame answers a Request with the finished frame. Its stability map is blank, since that takes many jobs.
func (s *Server) frame(t *turn, w http.ResponseWriter, _ *http.Request, body []byte) error {
	request, err := parseRequest(body)
	if err != nil {
		return err
	}
	e, v, err := request.contents()
	if err != nil {
		return err
	}
	var scene *view.Scene
	return s.withResult(t, e, func(plan *engine.Plan) engine.Detail {
		scene = view.NewScene(plan, v)
		return scene.Detail()
	}, func(result *engine.Result) error {
		var survey *view.Map
		if scene.Shows("stability") {
			survey = view.NewMap(scene, e, s.host)
		}
		message, err := scene.Draw(result, survey).Encode()
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", "application/octet-stream")
		return respond(t, w, func() error { _, err := w.Write(message); return err })
	})
}

func (s *Server) settle(t *turn, w http.ResponseWriter, _ *http.Request, body []byte) error {
	request, err := parseRequest(body)
	if err != nil {
		return err
	}
	e, _, err := request.contents()
	if err != nil {
		return err
	}
	mu, err := view.Settle(e, request.Filters, func(e engine.Experiment) (result *engine.Result, err error) {
		err = s.withResult(t, e, func(*engine.Plan) engine.Detail { return engine.Detail{} }, func(r *engine.Result) error { result = r; return nil })
		return result, err
	})
	if err != nil {
		return err
	}
	return respond(t, w, func() error { return json.NewEncoder(w).Encode(map[string]float64{"mu": mu}) })
}
