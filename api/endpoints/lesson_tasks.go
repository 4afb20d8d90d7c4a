package endpoints

import (
	"bytes"
	"encoding/json"

	"adaptlab/api"
	"adaptlab/course"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/session"
)

// addLessonTasks adds the endpoints of each prediction and each challenge. Their answers and goals are in no page.
func addLessonTasks(table map[string]Endpoint, tasks map[string]course.Task) {
	for name, lessonTask := range tasks {
		figure := lessonTask.Figure
		path := "lessons/" + name
		task := taskHandlers{figure: figure}
		if figure.Question != nil {
			table[path+"/question"] = Endpoint{Answer: task.questionFrame}
			table[path+"/guess"] = Endpoint{Answer: task.guess}
		}
		if figure.Challenge != nil {
			table[path+"/judge"] = Endpoint{Answer: task.judge}
		}
	}
}

// taskHandlers are the endpoints of one figure.
type taskHandlers struct {
	figure *course.Figure
}

// questionFrame answers with the frame on which a prediction is made.
func (h taskHandlers) questionFrame(c *api.Call) error {
	scene := session.SceneRequest{Experiment: h.figure.Experiment, View: h.figure.View}
	return api.ServeFrame(c, session.FrameRequest{SceneRequest: scene, Question: h.figure.Question})
}

func (h taskHandlers) guess(c *api.Call) error {
	values, err := parseAttempt(c.Body)
	if err != nil {
		return err
	}
	feedback, err := h.figure.Key.Grade(*h.figure.Question, values)
	if err != nil {
		return err
	}
	return c.RespondJSON(feedback)
}

// ruleAttempt is an attempt at a challenge that has an editor. At any other, it is just the list of values.
type ruleAttempt struct {
	Values []float64      `json:"values"`
	Rule   map[string]any `json:"rule"`
}

func (h taskHandlers) judge(c *api.Call) error {
	var attempt ruleAttempt
	var err error
	if bytes.HasPrefix(bytes.TrimSpace(c.Body), []byte("{")) {
		attempt, err = api.Decode[ruleAttempt](c.Body)
	} else {
		attempt.Values, err = parseAttempt(c.Body)
	}
	if err != nil {
		return err
	}
	figure, err := h.figure.WithRule(attempt.Rule)
	if err != nil {
		return err
	}
	judgement, err := figure.Judge(attempt.Values, func(experiment engine.Experiment) (*engine.Result, error) {
		return c.Task.Run(experiment, engine.Everything())
	})
	if err != nil {
		return err
	}
	return c.RespondJSON(judgement)
}

func parseAttempt(body []byte) ([]float64, error) {
	var values []float64
	if err := json.Unmarshal(body, &values); err != nil {
		return nil, param.Errorf("", "an attempt is a JSON list of numbers: %v", err)
	}
	return values, nil
}
