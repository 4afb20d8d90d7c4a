package endpoints

import (
	"encoding/json"
	"io"

	"adaptlab/api"
	"adaptlab/engine/tune"
	"adaptlab/session"
)

// TuneUpdate is one line of the answer to a session.TuneRequest. The last has the Result, or else a Refusal.
type TuneUpdate struct {
	Progress float64      `json:"progress"`
	Result   *tune.Tuning `json:"result,omitzero"`
	Refusal  string       `json:"refusal,omitzero"`
}

const (
	jsonLinesType = "application/x-ndjson"
	// progressStep keeps all the lines of progress small enough for a socket's buffer, so a client
	// that does not read them cannot hold up a core.
	progressStep = 0.05
)

func serveGoal(c *api.Call, request session.GoalRequest) error {
	suggestion, err := c.Task.SuggestGoal(request)
	if err != nil {
		return err
	}
	return c.RespondJSON(suggestion)
}

func serveTuning(c *api.Call, request session.TuneRequest) error {
	reported := 0.0
	result, err := c.Task.Tune(request, func(share float64) {
		if share >= reported+progressStep {
			reported = share
			line, _ := json.Marshal(TuneUpdate{Progress: share}) // A finite number always encodes.
			c.Response.SendPart(jsonLinesType, append(line, '\n'))
		}
	})
	last := TuneUpdate{Progress: 1, Result: result}
	if err != nil && reported == 0 {
		return err
	}
	if err != nil {
		// The status has been sent already.
		last.Refusal = session.Explain(err, c.Log).Error()
	}
	return c.Respond(jsonLinesType, func(w io.Writer) error { return json.NewEncoder(w).Encode(last) })
}
