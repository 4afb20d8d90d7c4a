package engine

import (
	"cmp"
	"fmt"

	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// Host is what a long-running program brings to Prepare. The zero value has no cache, budget or recordings.
type Host struct {
	// Cache is shared by all users.
	Cache   *Cache
	Budget  Budget
	Library Library
	// Owner names the user whose private recordings the Library serves. What comes from those is
	// cached for that user alone, or not at all if this is empty.
	Owner string
	// Scheduler may be nil, and then each model is solved at once.
	Scheduler Scheduler
}

// Prepare checks an experiment, fills in its defaults and solves its Wiener problem. It checks all
// of it, events and sweep too, against the limits and the budget before it solves anything.
// An error that is the experiment's fault is a *param.Error.
func Prepare(e Experiment, host Host) (*Plan, error) {
	plan, _, err := outlineWithSweep(e, host)
	if err != nil {
		return nil, e.label(err)
	}
	if err := plan.solveWithSweep(host); err != nil {
		return nil, e.label(err)
	}
	if e.Sweep != nil {
		// Defaults that depend on other fields must stay open, so that they follow the swept one.
		plan.Experiment = e
	}
	return plan, nil
}

// outlineWithSweep returns the outline of an experiment and of each value of its sweep, and what they cost.
func outlineWithSweep(e Experiment, host Host) (*Plan, *meter, error) {
	meter := &meter{Budget: host.Budget, hasSweep: e.Sweep != nil}
	plan, err := outline(e, host, meter, nil)
	if err != nil {
		return nil, nil, err
	}
	if e.Sweep != nil {
		plan.Sweep, err = plan.outlineSweep(e, host, meter)
		if err != nil {
			return nil, nil, err
		}
	}
	plan.modelBytes = meter.memory.analysis
	return plan, meter, nil
}

// outline returns a plan that has been checked and charged for, but has no models yet.
// SharesModel is given only for a case of a sweep, and reports whether an earlier plan has its model.
func outline(e Experiment, host Host, meter *meter, sharesModel func(*Plan) bool) (*Plan, error) {
	p := &Plan{budget: host.Budget, cache: host.Cache, trialHost: host.ForTrials()}
	if err := p.loadClips(&e, host.Library); err != nil {
		return nil, err
	}
	if err := param.Check(e); err != nil {
		return nil, err
	}
	isCase := sharesModel != nil
	if !isCase {
		p.written = e
		p.written.Sweep = nil
	}
	p.Experiment = e
	p.Experiment.Filters = e.filtersWithConvention()
	p.Shape = e.Scenario.Shape()
	p.resolveRate()
	if err := p.resolveSizes(); err != nil {
		return nil, err
	}
	if err := p.describeFilters(meter); err != nil {
		return nil, err
	}
	firstModelIsShared := isCase && sharesModel(p)
	firstPaths := p.Shape.Paths
	if err := p.outlineStages(host.Library, meter, firstModelIsShared); err != nil {
		return nil, err
	}
	// If an event has lengthened a path, the rules need room for it from the start.
	if p.Shape.Paths != firstPaths {
		if err := p.describeFilters(meter); err != nil {
			return nil, err
		}
	}
	return p, meter.chargeRun(p, isCase)
}

func (p *Plan) describeFilters(meter *meter) error {
	p.Names = filterNames(p.Experiment.Filters)
	p.Descriptions = nil
	for i, algorithm := range p.Experiment.Filters {
		most := algorithm.Describe(p.Taps).MostTaps
		if most > 0 && p.Taps > most {
			return &param.Error{
				Path:      fmt.Sprint("filters.", i),
				Reason:    fmt.Sprintf("%s takes at most %d taps; taps is %d", kindOf(algorithm), most, p.Taps),
				Predicate: fmt.Sprintf("takes at most %d taps, not %d", most, p.Taps),
			}
		}
		d, err := filter.Describe(algorithm, p.RuleSetting())
		if err != nil {
			return param.Within(fmt.Sprint("filters.", i), err)
		}
		if err := p.chargeCompiling(meter, d); err != nil {
			return err
		}
		p.Descriptions = append(p.Descriptions, filter.Summarise(algorithm, d, p.RuleSetting()))
		// A deterministic filter moves in the coordinates of the modes.
		p.Modes = p.Modes || d.Deterministic
	}
	return nil
}

// chargeCompiling charges for a rule as soon as it is compiled, so that a sweep cannot compile without limit.
func (p *Plan) chargeCompiling(meter *meter, d filter.Description) error {
	if d.Program == nil {
		return nil
	}
	cost := d.Program.Cost()
	return meter.charge(p, usage{analysis: cost.CompileWork}, usage{analysis: bytesPerValue * float64(cost.ProgramValues)})
}

// solveWithSweep completes an outline, and those of its sweep.
func (p *Plan) solveWithSweep(host Host) error {
	firstModel, err := p.solve(host, nil)
	if err != nil {
		return err
	}
	models := map[modelID]*scenario.Model{{setting: p.Setting}: firstModel}
	for i, swept := range p.Sweep {
		id := p.Experiment.Sweep.modelOf(i, swept.Setting)
		models[id], err = swept.solve(host, models[id])
		if isFromScheduler(err) {
			return err
		}
		if err != nil {
			return p.Experiment.blameCase(i, swept.Experiment, host, err)
		}
	}
	return nil
}

// solve completes an outline, and returns its model from before any event. If another plan has
// that model already, it is passed as shared.
func (p *Plan) solve(host Host, shared *scenario.Model) (*scenario.Model, error) {
	for i := range p.Stages {
		p.Stages[i].key = p.modelKey(p.Stages[i].scenario, host.Owner)
	}
	firstModel := shared
	if firstModel == nil {
		var err error
		firstModel, err = host.model(p, p.Stages[0])
		if err != nil {
			return nil, param.Within("scenario", err)
		}
	}
	if err := p.solveStages(host, firstModel); err != nil {
		return nil, err
	}
	if err := cmp.Or(p.checkDelayLine(), p.guardRules()); err != nil {
		return nil, err
	}
	p.Start = param.Interleave(p.Experiment.Start.Values(), p.Components)
	p.Scale = p.naturalScale()
	return firstModel, nil
}

// checkDelayLine rejects a filter that needs a delay line, where the regressors come from none.
func (p *Plan) checkDelayLine() error {
	const fault = "needs a tapped delay line, and here the regressors do not come from one"
	for i, d := range p.Descriptions {
		if d.NeedsDelayLine && !p.OnDelayLine() {
			return &param.Error{Path: fmt.Sprint("filters.", i), Reason: p.Names[i] + " " + fault, Predicate: fault}
		}
	}
	return nil
}

// naturalScale returns the size of |e|² against which bursts and divergence are judged.
func (p *Plan) naturalScale() (scale float64) {
	for _, stage := range p.Stages {
		problem := stage.Model.Problem
		finalPower := problem.Power + problem.DriftPower(p.Samples)
		if problem.Motion != nil {
			finalPower += problem.Motion.PeakPower
		}
		// If the start is wrong only in modes that the input does not excite, e is just rounding error.
		rounding := 1e-24 * problem.Trace * lanes.Inner(p.Start, p.Start)
		scale = max(scale, finalPower, problem.CostAt(stage.From, p.Start), rounding)
	}
	return scale
}
