package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// stageBuilder turns an experiment and its events into the stages of a plan.
type stageBuilder struct {
	*Plan
	host  Host
	meter *meter
}

// build resolves e in place, without touching what its caller shares with it.
// If model is not nil, the scenario has not changed and keeps it.
func (b stageBuilder) build(e *Experiment, model *scenario.Model) (Stage, error) {
	if model == nil {
		e.Scenario = param.Clone(e.Scenario)
		err := e.Scenario.Resolve(b.Taps)
		if err == nil {
			err = b.meter.addAnalysis(b.Plan)
		}
		if err == nil {
			model, err = b.host.model(b.Plan, e)
		}
		if err != nil {
			return Stage{}, param.Within("scenario", err)
		}
	}
	e.Filters = slices.Clone(e.Filters)
	for i := range e.Filters {
		e.Filters[i] = param.Clone(e.Filters[i])
		err := e.Filters[i].Resolve(model.Problem)
		if model.Problem.Landscape != nil && !b.Descriptions[i].Exact {
			err = param.Errorf("algorithm", "%s needs samples, and a landscape has none; only sd can descend it", b.Names[i])
		}
		if err != nil {
			return Stage{}, param.Within(fmt.Sprint("filters.", i), err)
		}
	}
	return Stage{Model: model, Filters: e.Filters}, nil
}

// addEvents applies the events in order of time. Those at one instant make one stage.
func (b stageBuilder) addEvents(e Experiment) error {
	events := e.Events
	order := make([]int, len(events))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(events[i].At, events[j].At) })
	model := b.Stages[0].Model
	for k, i := range order {
		event := events[i]
		err := b.apply(&e, event)
		if strings.HasPrefix(event.Parameter, "scenario.") {
			model = nil
		}
		if err == nil && (k+1 == len(order) || events[order[k+1]].At > event.At) {
			err = b.addStage(&e, model, event.At)
			model = b.Stages[len(b.Stages)-1].Model
		}
		if err != nil {
			return param.Blame(fmt.Sprint("events.", i), err)
		}
	}
	return nil
}

func (b stageBuilder) apply(e *Experiment, event Event) error {
	live, err := param.Set(e, event.Parameter, event.Value)
	if err == nil {
		err = b.loadClips(e, b.host.Library)
	}
	switch {
	case err != nil:
		return err
	case !live:
		return param.Errorf(event.Parameter, "cannot change during a run; step sizes, plants, channels and sources can")
	case e.Scenario.Shape().Complex && b.Planes == 1:
		return param.Errorf(event.Parameter, "would make the data complex in mid-run; make it complex from the start")
	case b.Shape.FixedTaps && e.Scenario.Shape().Taps != b.Taps:
		return param.Errorf(event.Parameter, "would change the number of taps")
	}
	return nil
}

func (b stageBuilder) addStage(e *Experiment, model *scenario.Model, from int) error {
	if model == nil {
		if err := param.Check(e.Scenario); err != nil {
			return param.Within("scenario", err)
		}
	}
	if err := param.Check(e.Filters); err != nil {
		return param.Within("filters", err)
	}
	stage, err := b.build(e, model)
	switch stage.From = from; {
	case err != nil:
	case from >= b.Samples:
		b.notes = append(b.notes, fmt.Sprintf("The event at n = %d comes after the last sample, and changes nothing.", from))
	case from == 0:
		b.Stages[0] = stage
	default:
		b.Stages = append(b.Stages, stage)
	}
	return err
}
