package course

import (
	"encoding/json"

	"adaptlab/course/question"
	"adaptlab/engine/view"
)

// Task is a prediction or a challenge. Unlike a Figure's, its JSON has what is needed to judge an attempt,
// so a published site can do that without the course's files. It never has a challenge's solution.
type Task struct {
	Figure *Figure
}

type taskJSON struct {
	Figure *Figure       `json:"figure"`
	Key    *question.Key `json:"key,omitzero"`
	Goals  []goalJSON    `json:"goals,omitzero"`
}

// goalJSON is a Goal with no field left out.
type goalJSON struct {
	Say     string   `json:"say"`
	Unit    string   `json:"unit"`
	Measure string   `json:"measure"`
	From    *float64 `json:"from"`
	To      *float64 `json:"to"`
}

// MarshalJSON implements json.Marshaler.
func (t Task) MarshalJSON() ([]byte, error) {
	whole := taskJSON{Figure: t.Figure, Key: t.Figure.Key}
	if challenge := t.Figure.Challenge; challenge != nil {
		for _, goal := range challenge.Goals {
			whole.Goals = append(whole.Goals, goalJSON(goal))
		}
	}
	return json.Marshal(whole)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (t *Task) UnmarshalJSON(text []byte) error {
	var whole taskJSON
	if err := json.Unmarshal(text, &whole); err != nil {
		return err
	}
	t.Figure = whole.Figure
	t.Figure.Key = whole.Key
	for i, goal := range whole.Goals {
		t.Figure.Challenge.Goals[i] = Goal(goal)
	}
	shown, err := view.Parse(t.Figure.View)
	t.Figure.editedFilter = shown.Editor
	return err
}
