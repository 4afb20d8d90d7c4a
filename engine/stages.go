package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/theory"
)

// Stage is the experiment as it stands from one instant until the next event.
type Stage struct {
	From    int
	Model   *scenario.Model
	Filters []filter.Algorithm
	// Controls says for each filter whether its weights are cleared or frozen.
	Controls []filter.WeightControl

	// events are the indices of those that start the stage.
	events []int
	cost   scenario.Cost
	// key finds its model in the cache. It is nil if the model may not be kept there.
	key *cacheKey
	// The scenario and its blueprint are kept only until the stage is solved. They are nil if the
	// stage has the scenario of the one before.
	scenario  scenario.Scenario
	blueprint scenario.Blueprint
}

// An event costs this much to apply and to keep, besides the analysis of any new scenario.
const (
	eventWork  = 5e5
	eventBytes = 2e3
)

// lastEvent returns the one that is blamed if the stage as a whole is wrong.
func (s Stage) lastEvent() int { return s.events[len(s.events)-1] }

// searchStages returns the index of the first stage that starts at or after n, and whether it starts at n.
func searchStages(stages []Stage, n int) (index int, found bool) {
	return slices.BinarySearchFunc(stages, n, func(s Stage, n int) int { return cmp.Compare(s.From, n) })
}

// stagesOfEvents returns a stage for each instant that has events, in order of time.
func stagesOfEvents(events []Event) (stages []Stage) {
	for i, event := range events {
		k, found := searchStages(stages, event.At)
		if !found {
			stages = slices.Insert(stages, k, Stage{From: event.At})
		}
		stages[k].events = append(stages[k].events, i)
	}
	return stages
}

// outlineStages lays out a stage for the start, and one for each instant that has events.
// It checks their scenarios and charges for them, but solves nothing.
func (p *Plan) outlineStages(library Library, meter *meter, firstModelIsShared bool) error {
	first := Stage{Controls: make([]filter.WeightControl, len(p.Names))}
	if err := p.outlineScenario(&first, p.Experiment.Scenario); err != nil {
		return err
	}
	p.Experiment.Scenario = first.scenario
	p.Stages = []Stage{first}
	if !firstModelIsShared {
		if err := p.chargeAnalysis(meter, first); err != nil {
			return err
		}
	}
	current := p.Experiment
	for _, stage := range stagesOfEvents(current.Events) {
		if err := p.outlineStage(stage, &current, library, meter); err != nil {
			return err
		}
	}
	return nil
}

// outlineStage applies a stage's events to the current experiment, and appends the stage to the plan.
func (p *Plan) outlineStage(stage Stage, current *Experiment, library Library, meter *meter) error {
	if err := p.controlWeights(&stage, p.Stages[len(p.Stages)-1]); err != nil {
		return err
	}
	scenarioChanged := false
	for _, i := range stage.events {
		event := current.Events[i]
		if err := p.applyEvent(current, event, library); err != nil {
			return blameEvent(i, *current, err)
		}
		if err := meter.charge(p, usage{analysis: eventWork}, usage{analysis: eventBytes}); err != nil {
			return err
		}
		scenarioChanged = scenarioChanged || strings.HasPrefix(event.Parameter, "scenario.")
	}
	if err := param.Check(current.Filters); err != nil {
		return blameEvent(stage.lastEvent(), *current, param.Within("filters", err))
	}
	for i, algorithm := range current.Filters {
		if err := filter.CheckChange(p.Descriptions[i], algorithm); err != nil {
			return blameEvent(stage.lastEvent(), *current, param.Within(fmt.Sprint("filters.", i), err))
		}
	}
	if !scenarioChanged {
		stage.cost = p.Stages[len(p.Stages)-1].cost
		p.Stages = append(p.Stages, stage)
		return nil
	}
	if err := param.Check(current.Scenario); err != nil {
		return blameEvent(stage.lastEvent(), *current, param.Within("scenario", err))
	}
	if err := p.outlineScenario(&stage, current.Scenario); err != nil {
		return blameEvent(stage.lastEvent(), *current, err)
	}
	current.Scenario = stage.scenario
	p.Stages = append(p.Stages, stage)
	return p.chargeAnalysis(meter, stage)
}

func (p *Plan) applyEvent(e *Experiment, event Event, library Library) error {
	if event.actsOnWeights() {
		return nil
	}
	live, err := param.Set(e, event.Parameter, event.Value)
	if err != nil {
		return err
	}
	if !live {
		return param.Predicatef(event.Parameter, "cannot change during a run; step sizes, plants, channels and sources can")
	}
	if err := p.loadClips(e, library); err != nil {
		return err
	}
	shape := e.Scenario.Shape()
	p.Shape.Paths.Secondary = max(p.Shape.Paths.Secondary, shape.Paths.Secondary)
	p.Shape.Paths.Estimate = max(p.Shape.Paths.Estimate, shape.Paths.Estimate)
	switch {
	case shape.Complex && p.Components == 1:
		return param.Predicatef(event.Parameter, "would make the data complex in mid-run; make it complex from the start")
	case p.Shape.FixedTaps && shape.Taps != p.Taps:
		return param.Predicatef(event.Parameter, "would change the number of taps")
	}
	return nil
}

// outlineScenario gives a stage a resolved copy of a scenario, with its blueprint and cost.
func (p *Plan) outlineScenario(stage *Stage, s scenario.Scenario) error {
	s = param.Clone(s)
	if err := s.Resolve(p.Taps); err != nil {
		return param.Within("scenario", err)
	}
	blueprint, err := s.Blueprint(p.Setting)
	if err != nil {
		return param.Within("scenario", err)
	}
	stage.scenario = s
	stage.blueprint = blueprint
	stage.cost = blueprint.Cost()
	mostTaps := theory.MaxModalSize / p.Components
	if stage.cost.Modes && p.Taps > mostTaps {
		rule := fmt.Sprintf("must be at most %d here: arrays, independent regressors and steepest descent need the modes of R", mostTaps)
		return &param.Error{Path: "taps", Reason: fmt.Sprintf("is %d, but %s", p.Taps, rule), Predicate: rule}
	}
	return nil
}

func (p *Plan) chargeAnalysis(meter *meter, stage Stage) error {
	return meter.charge(p, usage{analysis: stage.cost.Analysis}, usage{analysis: bytesPerValue * stage.cost.Held})
}

// solveStages gives each outlined stage its model and filters, and drops those that no sample falls in.
func (p *Plan) solveStages(host Host, firstModel *scenario.Model) error {
	outlined := p.Stages
	filters, err := p.resolveFilters(p.Experiment.Filters, firstModel.Problem)
	if err != nil {
		return err
	}
	p.Experiment.Filters = filters
	last := Stage{Model: firstModel, Filters: filters, Controls: outlined[0].Controls, cost: outlined[0].cost, key: outlined[0].key}
	p.Stages = []Stage{last}
	for _, stage := range outlined[1:] {
		last, err = p.solveStage(host, stage, last)
		if isFromScheduler(err) {
			return err
		}
		if err != nil {
			return blameEvent(stage.lastEvent(), p.Experiment, err)
		}
		switch {
		case stage.From >= p.Samples:
			note := fmt.Sprintf("The event at n = %d comes after the last sample, and changes nothing.", stage.From)
			p.notes = append(p.notes, note)
		case stage.From == 0:
			p.Stages[0] = last
		default:
			p.Stages = append(p.Stages, last)
		}
	}
	return nil
}

// solveStage solves the stage that follows previous. Its events act on filters whose defaults are
// filled in already, so a default step does not move when the scenario does.
func (p *Plan) solveStage(host Host, outlined, previous Stage) (Stage, error) {
	stage := Stage{From: outlined.From, Model: previous.Model, Controls: outlined.Controls, cost: outlined.cost, key: previous.key}
	var err error
	if outlined.blueprint != nil {
		stage.key = outlined.key
		stage.Model, err = host.model(p, outlined)
		if err != nil {
			return Stage{}, param.Within("scenario", err)
		}
	}
	changed := Experiment{Filters: previous.Filters}
	for _, i := range outlined.events {
		event := p.Experiment.Events[i]
		if !strings.HasPrefix(event.Parameter, "filters.") || event.actsOnWeights() {
			continue
		}
		if _, err := param.Set(&changed, event.Parameter, event.Value); err != nil {
			return Stage{}, err
		}
	}
	stage.Filters, err = p.resolveFilters(changed.Filters, stage.Model.Problem)
	return stage, err
}

// resolveFilters returns copies of the filters with their defaults filled in.
func (p *Plan) resolveFilters(filters []filter.Algorithm, problem *theory.Problem) ([]filter.Algorithm, error) {
	resolved := make([]filter.Algorithm, len(filters))
	for i, algorithm := range filters {
		if problem.Landscape != nil && !p.Descriptions[i].Deterministic {
			return nil, &param.Error{
				Path:      fmt.Sprint("filters.", i, ".algorithm"),
				Reason:    p.Names[i] + " needs samples, and a landscape has none; only sd can descend it",
				Predicate: "needs samples, and a landscape has none; only SD can descend it",
			}
		}
		if problem.Motion != nil && p.Descriptions[i].Program != nil && p.Descriptions[i].Program.ReadsP() {
			const fault = "reads p, which changes at every sample when the plant is text in n; use x and d"
			return nil, &param.Error{Path: fmt.Sprint("filters.", i), Reason: p.Names[i] + " " + fault, Predicate: fault}
		}
		resolved[i] = param.Clone(algorithm)
		if err := resolved[i].Resolve(problem); err != nil {
			return nil, param.Within(fmt.Sprint("filters.", i), err)
		}
	}
	return resolved, nil
}
