package session

import (
	"encoding/json"

	"adaptlab/engine"
	"adaptlab/engine/tune"
)

// GoalRequest asks what the signals of a recorded experiment are likely to be for.
type GoalRequest struct {
	Experiment json.RawMessage `json:"experiment" ts:"Experiment"`
}

// TuneRequest asks for settings with which those signals reach a goal.
type TuneRequest struct {
	GoalRequest
	Goal tune.Goal `json:"goal"`
}

// SuggestGoal returns the likely goal.
func (t Task) SuggestGoal(request GoalRequest) (suggestion tune.Suggestion, err error) {
	err = t.withTuner(request, func(tuner *tune.Tuner) error {
		suggestion = tuner.Suggest()
		return nil
	})
	return suggestion, err
}

// Tune chooses the settings. It tells progress what share of the work is done.
func (t Task) Tune(request TuneRequest, progress func(share float64)) (result *tune.Tuning, err error) {
	err = t.withTuner(request.GoalRequest, func(tuner *tune.Tuner) error {
		tuner.Progress = progress
		result, err = tuner.Choose(request.Goal)
		return err
	})
	return result, err
}

func (t Task) withTuner(request GoalRequest, use func(*tune.Tuner) error) error {
	experiment, err := engine.Parse(request.Experiment)
	if err != nil {
		return err
	}
	tuner, err := tune.New(experiment, t.Host)
	if err != nil {
		return err
	}
	release, err := t.Slot.Reserve(tuner.Bytes())
	if err != nil {
		return err
	}
	defer release()
	tuner.Pause = t.Slot.Pause
	return use(tuner)
}
