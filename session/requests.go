package session

import (
	"cmp"
	"encoding/json"

	"adaptlab/course/question"
	"adaptlab/engine"
	"adaptlab/engine/view"
)

// SceneRequest names an experiment and how to look at it. Both stay as text until a job has a core
// to parse them on, since most of a slider's requests are replaced before then.
type SceneRequest struct {
	Experiment json.RawMessage `json:"experiment" ts:"Experiment"`
	View       json.RawMessage `json:"view,omitzero" ts:"View"`
}

// FrameRequest asks for one frame.
type FrameRequest struct {
	SceneRequest
	// ID comes back in the frames, or the failure, that answer this request.
	ID int `json:"id,omitzero"`
	// Question asks for the frame on which this question is answered, which leaves out the results.
	Question *question.Question `json:"question,omitzero"`
}

// ShowRequest asks a Session for a frame.
type ShowRequest struct {
	Type string `json:"type" ts:"'show'"`
	FrameRequest
	// Relay sends the frame, and its playback, to the session's Audience too.
	Relay bool `json:"relay,omitzero"`
	// Generation is for the Audience. It changes when the page opens another experiment.
	Generation int `json:"generation,omitzero"`
}

// TransportRequest controls a Session's playback.
type TransportRequest struct {
	Type string `json:"type" ts:"'transport'"`
	// ID comes back as the Seq of the steps that answer this request.
	ID int `json:"id,omitzero"`
	// At is the sample to move to. Without it, playback ends.
	At *int `json:"at,omitzero"`
	// Speed is in samples a second, and 0 pauses.
	Speed float64 `json:"speed,omitzero"`
}

// SoundRequest asks for signals of the first run, to listen to.
type SoundRequest struct {
	SceneRequest
	// Signals has one letter for each signal, such as "de".
	Signals string `json:"signals"`
}

func (r SceneRequest) reserveToParse(slot Slot) error {
	return cmp.Or(ReserveToParse(slot, r.Experiment), ReserveToParse(slot, r.View))
}

func (r SceneRequest) parse() (engine.Experiment, view.View, error) {
	experiment, err := engine.Parse(r.Experiment)
	if err != nil {
		return experiment, view.View{}, err
	}
	shown, err := view.Parse(r.View)
	return experiment, shown, err
}
