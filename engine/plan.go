package engine

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

const (
	defaultTaps    = 2
	defaultSamples = 500
	defaultRuns    = 200
	maxComplexTaps = 1024

	// A run has diverged once |e|² is this many times its natural scale. A burst of that size might
	// have recovered, but would have ruined any use of the filter.
	divergenceRatio = 1e12
	burstRatio      = 100
)

// Plan is a valid experiment with its statistics worked out, ready to run. It does not change.
type Plan struct {
	// Experiment has every default filled in.
	Experiment Experiment
	scenario.Setting
	Runs                 int
	WindowFrom, WindowTo int
	Shape                scenario.Shape
	Start                []float64
	// Stages are the stretches between events. The first starts at 0.
	Stages       []Stage
	Names        []string
	Descriptions []filter.Description
	// Scale is the larger of σd² and J at the start. With drift, σd² is that at the end.
	Scale float64
	Sweep []*Plan
	// Clips are the recordings in use, and Rate is their sampling rate, or 0 if that is not known.
	Clips []param.Clip
	Rate  float64

	notes []string
}

// Stage is the experiment as it stands from one instant until the next event.
type Stage struct {
	From    int
	Model   *scenario.Model
	Filters []filter.Algorithm
}

// Host is what a long-running program brings to Prepare. The zero value has no cache, budget or recordings.
type Host struct {
	// Cache is shared by all users. Private takes what derives from one user's recordings.
	Cache, Private *Cache
	Budget         Budget
	Library        Library
}

// Prepare checks an experiment, fills in its defaults and solves its Wiener problem.
// An error that is the experiment's fault is a *param.Error.
func Prepare(e Experiment, host Host) (*Plan, error) {
	meter := &meter{budget: host.Budget}
	plan, err := prepare(e, host, meter)
	if err != nil || e.Sweep == nil {
		return plan, err
	}
	// Defaults that follow other fields must stay open, to follow the swept one.
	plan.Experiment = e
	sweep := e.Sweep
	e.Sweep = nil
	for i, value := range sweep.Values {
		variant, err := e.With(sweep.Parameter, value)
		var one *Plan
		if err == nil && variant.Sweep != nil {
			err = param.Errorf("", "a sweep cannot sweep itself")
		}
		if err == nil {
			one, err = prepare(variant, host, meter)
		}
		if err != nil {
			return nil, param.Blame(fmt.Sprint("sweep.values.", i), err)
		}
		plan.Sweep = append(plan.Sweep, one)
	}
	return plan, nil
}

func prepare(e Experiment, host Host, meter *meter) (*Plan, error) {
	p := &Plan{}
	if err := p.loadClips(&e, host.Library); err != nil {
		return nil, err
	}
	if err := param.Check(e); err != nil {
		return nil, err
	}
	p.Shape = e.Scenario.Shape()
	p.Rate = cmp.Or(p.Shape.Rate, p.Rate)
	if err := p.size(&e); err != nil {
		return nil, err
	}
	p.describe(e.Filters)
	if err := meter.addFilters(p); err != nil {
		return nil, err
	}
	builder := stageBuilder{p, host, meter}
	first, err := builder.build(&e, nil)
	if err != nil {
		return nil, err
	}
	p.Experiment, p.Stages = e, []Stage{first}
	if err := builder.addEvents(e); err != nil {
		return nil, err
	}
	p.Start = param.Interleave(e.Start.Values(), p.Planes)
	for _, stage := range p.Stages {
		// The last term is for a start that is wrong only where the input cannot see: e is then rounding.
		problem := stage.Model.Problem
		p.Scale = max(p.Scale, problem.Power+problem.Drift*problem.Trace*float64(p.Samples), problem.Cost(p.Start), 1e-24*problem.Trace*lanes.Inner(p.Start, p.Start))
	}
	return p, meter.addSignals(p)
}

// size settles the taps, samples, runs, start and window.
func (p *Plan) size(e *Experiment) error {
	given := func(value *int) int {
		if value == nil {
			return 0
		}
		return *value
	}
	shape := p.Shape
	p.Setting.Setting = signal.Setting{
		Taps:    cmp.Or(given(e.Taps), e.Start.Len(), shape.Taps, defaultTaps),
		Samples: cmp.Or(given(e.Samples), shape.Samples, defaultSamples),
		Planes:  1,
	}
	p.Runs = cmp.Or(given(e.Runs), defaultRuns)
	if shape.FixedTaps && e.Taps == nil {
		p.Taps = shape.Taps
	}
	if shape.Complex || e.Start.Complex() {
		p.Planes = 2
	}
	if shape.Samples > 0 {
		if p.Runs = 1; given(e.Runs) > 1 {
			p.notes = append(p.notes, fmt.Sprintf("A recording is one run, so runs is 1 rather than %d.", *e.Runs))
		}
	}
	window := *cmp.Or(e.Window, &Window{})
	p.WindowTo = cmp.Or(given(window.To), p.Samples)
	if p.WindowFrom = p.WindowTo * 4 / 5; window.From != nil {
		p.WindowFrom = *window.From
	}
	_, isLandscape := e.Scenario.(*scenario.Landscape)
	switch {
	case shape.FixedTaps && p.Taps != shape.Taps:
		return param.Errorf("taps", "is %d, but this scenario has %d; leave taps out", p.Taps, shape.Taps)
	case p.Taps > 4096:
		return param.Errorf("taps", "would be %d to match the scenario, but must be at most 4096; give taps", p.Taps)
	case p.Planes == 2 && p.Taps > maxComplexTaps:
		return param.Errorf("taps", "is %d, but complex data takes at most %d", p.Taps, maxComplexTaps)
	case shape.Samples > 0 && p.Samples > shape.Samples:
		return param.Errorf("samples", "is %d, but the recording has only %d", p.Samples, shape.Samples)
	case !e.Start.IsZero() && e.Start.Len() != p.Taps:
		return param.Errorf("start", "has %d weights, but taps is %d; it needs one for each", e.Start.Len(), p.Taps)
	case isLandscape && p.Planes == 2:
		return param.Errorf("start", "is complex, but a landscape is real")
	case p.WindowTo > p.Samples:
		return param.Errorf("window.to", "is %d, past the end of the run; it must be at most samples, %d", p.WindowTo, p.Samples)
	case p.WindowFrom >= p.WindowTo:
		return param.Errorf("window.from", "is %d, but must be below the window's end, %d", p.WindowFrom, p.WindowTo)
	}
	if e.Start.IsZero() {
		e.Start = param.Real(make([]float64, p.Taps)...)
	}
	e.Taps, e.Samples, e.Runs, e.Window = &p.Taps, &p.Samples, &p.Runs, &Window{&p.WindowFrom, &p.WindowTo}
	return nil
}

func (p *Plan) describe(filters []filter.Algorithm) {
	var labels []string
	for _, algorithm := range filters {
		d := algorithm.Describe(p.Taps)
		p.Descriptions, p.Modes = append(p.Descriptions, d), p.Modes || d.Exact
		labels = append(labels, cmp.Or(d.Variant, filter.Catalogue.Of(algorithm).Label))
	}
	seen := map[string]int{}
	for i, label := range labels {
		if seen[label]++; seen[label] > 1 || slices.Contains(labels[i+1:], label) {
			label = fmt.Sprint(label, " ", seen[label])
		}
		p.Names = append(p.Names, label)
	}
}

// StageAt returns the index of the stage in force at instant n.
func (p *Plan) StageAt(n int) int {
	i, _ := slices.BinarySearchFunc(p.Stages, n+1, func(s Stage, n int) int { return cmp.Compare(s.From, n) })
	return i - 1
}

// stageEnd returns the first instant after stage i.
func (p *Plan) stageEnd(i int) int {
	if i+1 < len(p.Stages) {
		return p.Stages[i+1].From
	}
	return math.MaxInt
}

// Steady returns the stage in force at the end of the window. Results refer to its optimum.
func (p *Plan) Steady() Stage { return p.Stages[p.StageAt(p.WindowTo-1)] }

// LastChange returns the instant from which the steady stage's problem has been in force.
func (p *Plan) LastChange() int {
	return p.Stages[slices.IndexFunc(p.Stages, func(s Stage) bool { return s.Model == p.Steady().Model })].From
}

// straddles reports whether the problem changes inside the window.
func (p *Plan) straddles() bool { return p.LastChange() > p.WindowFrom }

// Problem returns the Wiener problem of the steady stage.
func (p *Plan) Problem() *theory.Problem { return p.Steady().Model.Problem }

// problems returns that of each stage.
func (p *Plan) problems() []*theory.Problem {
	problems := make([]*theory.Problem, len(p.Stages))
	for i, stage := range p.Stages {
		problems[i] = stage.Model.Problem
	}
	return problems
}

// Size returns the number of real dimensions of the weights.
func (p *Plan) Size() int { return p.Taps * p.Planes }
