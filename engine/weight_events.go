package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// This file reads the events that act on weights. Their parameter is "weights" for every filter, or
// "filters.K.weights" for one, and their value is an action.

// weightActions gives the words of each action, for a caption.
var weightActions = map[string]string{"clear": "cleared", "freeze": "frozen", "release": "released"}

// actsOnWeights reports whether the event clears, freezes or releases weights.
func (e Event) actsOnWeights() bool {
	steps := strings.Split(e.Parameter, ".")
	return e.Parameter == "weights" || len(steps) == 3 && steps[0] == "filters" && steps[2] == "weights"
}

// weightCaption describes an event that acts on weights, once it has been checked.
func (e Event) weightCaption() string {
	owner := strings.TrimSuffix(strings.TrimSuffix(e.Parameter, "weights"), ".")
	if owner != "" {
		owner = " of " + owner
	}
	return fmt.Sprintf("At n = %d, the weights%s are %s", e.At, owner, weightActions[e.Value.(string)])
}

// actOnWeights applies an event to the controls of a stage, which has one for each filter.
func actOnWeights(controls []filter.WeightControl, event Event) error {
	if steps := strings.Split(event.Parameter, "."); len(steps) > 1 {
		index, err := strconv.Atoi(steps[1])
		if err != nil || index < 0 || index >= len(controls) {
			return &param.Error{
				Path:      "parameter",
				Reason:    fmt.Sprintf("%s names no filter; there are %d, counted from 0", param.Quote(event.Parameter), len(controls)),
				Predicate: fmt.Sprintf("must name one of the %d filters, counted from 0", len(controls)),
			}
		}
		controls = controls[index : index+1]
	}
	action, _ := event.Value.(string)
	if weightActions[action] == "" {
		const rule = "must be clear, freeze or release"
		return &param.Error{Path: "value", Reason: "is " + param.Quote(event.Value) + ", but for weights it " + rule, Predicate: rule}
	}
	for i := range controls {
		if action == "clear" {
			controls[i].Cleared = true
		} else {
			controls[i].Frozen = action == "freeze"
		}
	}
	return nil
}

// controlWeights sets the controls of a stage from its events. Weights stay frozen until they are released.
func (p *Plan) controlWeights(stage *Stage, previous Stage) error {
	stage.Controls = slices.Clone(previous.Controls)
	for i := range stage.Controls {
		stage.Controls[i].Cleared = false
	}
	for _, i := range stage.events {
		if event := p.Experiment.Events[i]; event.actsOnWeights() {
			if err := actOnWeights(stage.Controls, event); err != nil {
				return param.Within(fmt.Sprint("events.", i), err)
			}
		}
	}
	return nil
}

// ControlsWeights reports whether any event clears or freezes the weights of a filter.
func (p *Plan) ControlsWeights(index int) bool {
	return slices.ContainsFunc(p.Stages, func(s Stage) bool { return s.Controls[index] != filter.WeightControl{} })
}

// clearsAt reports whether an event clears a filter's weights at instant n, and returns the stage that starts there.
func (p *Plan) clearsAt(index, n int) (stage int, ok bool) {
	stage, found := searchStages(p.Stages, n)
	return stage, found && p.Stages[stage].Controls[index].Cleared
}

// clearings counts the stages that start by clearing any filter's weights.
func (p *Plan) clearings() (count int) {
	for _, stage := range p.Stages {
		if slices.ContainsFunc(stage.Controls, func(c filter.WeightControl) bool { return c.Cleared }) {
			count++
		}
	}
	return count
}
