package engine

import (
	"math"
	"slices"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/theory"
)

// Plan is a valid experiment with its statistics worked out, ready to run. It does not change.
type Plan struct {
	// Experiment has every default filled in, unless it has a sweep.
	Experiment Experiment
	scenario.Setting
	Runs                 int
	WindowFrom, WindowTo int
	Shape                scenario.Shape
	// Start holds the starting weights, with complex ones interleaved.
	Start []float64
	// Stages are the stretches between events. The first starts at 0.
	Stages []Stage
	// Names and Descriptions have an entry for each filter.
	Names        []string
	Descriptions []filter.Description
	// Scale is the larger of σd² and J at the start. With drift, σd² is that at the end.
	Scale float64
	// Sweep has a plan for each value of the experiment's sweep.
	Sweep []*Plan
	// Clips are the recordings in use, and Rate is their sampling rate, or 0 if that is not known.
	Clips []param.Clip
	Rate  float64

	// written is the experiment with its samples loaded, its defaults still open and no sweep. It is
	// empty for a value of a sweep.
	written Experiment

	budget     Budget
	cache      *Cache  // or nil
	clipBytes  int     // the memory of the samples of its clips
	trialHost  Host    // prepares the changes that advice tries
	modelBytes float64 // the memory of its models, and of those of its sweep
	notes      []string
}

// StageAt returns the index of the stage in force at instant n.
func (p *Plan) StageAt(n int) int {
	// Most plans have one stage, and a block asks at every traced instant.
	if last := len(p.Stages) - 1; n >= p.Stages[last].From {
		return last
	}
	next, _ := searchStages(p.Stages, n+1)
	return next - 1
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
	model := p.Steady().Model
	first := slices.IndexFunc(p.Stages, func(s Stage) bool { return s.Model == model })
	return p.Stages[first].From
}

// Problem returns the Wiener problem of the steady stage.
func (p *Plan) Problem() *theory.Problem { return p.Steady().Model.Problem }

// OptimumAt returns w₀ at instant n, before any drift. It must not be modified.
func (p *Plan) OptimumAt(n int) []float64 { return p.Stages[p.StageAt(n)].Model.Problem.OptimumAt(n) }

// Size returns the number of real dimensions of the weights.
func (p *Plan) Size() int { return p.Taps * p.Components }
