package server

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"

	"adaptlab/api"
	"adaptlab/server/schedule"
	"adaptlab/server/uploads"
	"adaptlab/session"
)

// apiHandler makes HTTP handlers of endpoints. It reads their bodies, schedules them and reports their errors.
type apiHandler struct {
	shared *resources
}

// json serves an endpoint whose body is JSON.
func (a *apiHandler) json(answer api.Handler) http.HandlerFunc {
	mostEntries := int(2 * a.shared.config.Budget.Memory / session.BytesToParseEntry)
	return a.upTo(largestBody, func(c *api.Call) error {
		entries := bytes.Count(c.Body, []byte(","))
		if entries > mostEntries {
			return api.Refuse(http.StatusRequestEntityTooLarge, fmt.Errorf(
				"the request lists %d entries, and this server reads %d. Send the samples as a recording, or use adaptlab run", entries, mostEntries))
		}
		if err := session.ReserveToParse(c.Task.Slot, c.Body); err != nil {
			return err
		}
		return answer(c)
	})
}

// upTo serves an endpoint whose body has at most this many bytes.
func (a *apiHandler) upTo(largest int64, answer api.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		response := &httpResponse{writer: w, pool: a.shared.memory}
		err := a.serve(response, r, largest, answer)
		if err != nil && response.started {
			// Breaking the connection is the only way left to say that the answer is not whole.
			panic(http.ErrAbortHandler)
		}
		if err != nil {
			writeError(w, err, a.shared.config.Log)
		}
	}
}

func (a *apiHandler) serve(response *httpResponse, r *http.Request, largest int64, answer api.Handler) error {
	secret := r.Header.Get(uploads.Header)
	ctx := a.shared.reportingWaits(r.Context(), secret)
	body, taken, err := readBody(ctx, response.writer, r, largest, a.shared.bodies)
	defer a.shared.bodies.giveBack(taken)
	if err != nil {
		return err
	}
	job := func(slot *schedule.Slot) error {
		response.begin(slot)
		return answer(&api.Call{
			Body:     body,
			Query:    r.URL.Query(),
			Task:     session.Task{Slot: slot, Host: a.shared.hostFor(secret, slot)},
			Secret:   secret,
			Response: response,
			Log:      a.shared.config.Log,
		})
	}
	for {
		if err := a.shared.run(ctx, secret, job); err != nil {
			return err
		}
		runAgain, err := response.finish()
		if !runAgain {
			return err
		}
	}
}

// refuseOtherOrigin answers a request that a page of another site has sent, or that a proxy has made to look like one.
func (a *apiHandler) refuseOtherOrigin(w http.ResponseWriter, _ *http.Request) {
	err := errors.New("this page's address is not the server's own. If the lab is behind a proxy, start it with --public-url")
	writeError(w, api.Refuse(http.StatusForbidden, err), a.shared.config.Log)
}
