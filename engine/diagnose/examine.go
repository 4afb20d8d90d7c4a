package diagnose

import (
	"sync"

	"adaptlab/engine/filter"
	"adaptlab/engine/theory"
)

// examination is the work of Examine on one filter.
type examination struct {
	Evidence
	finding Finding

	// stage is the one in force at the end of the window, and problem is its problem.
	stage   Stage
	problem *theory.Problem
	// dynamics is the theory of that stage, or nil.
	dynamics *theory.Dynamics
	// timeConstant returns that of the predicted MSE. The dynamics must have modes.
	timeConstant func() float64

	// allowance is the work that is left for trials.
	allowance float64
	// err is set once the job has been abandoned. No more work is done after that.
	err error
}

// Depth says how much Examine is to find out.
type Depth int

// The depths. All give the same Outcome where they give one.
const (
	// WithCauses gives the whole finding but for its Advice.
	WithCauses Depth = iota
	// OutcomeOnly makes no trials for the sake of a cause, and looks for no departure from theory.
	OutcomeOnly
	// Unfinished is for a job that is under way. It reports divergence, and otherwise Running.
	Unfinished
	// WithAdvice gives the whole finding. On a recording that takes a dozen more runs, which is too
	// slow for a slider.
	WithAdvice
)

// Examine decides what happened to a filter. It fails only if the evidence's functions do.
func Examine(evidence Evidence, depth Depth) (Finding, error) {
	x := newExamination(evidence)
	if depth != Unfinished {
		x.finding.Misled = findMisled(x.stage)
	}
	switch {
	case depth == Unfinished:
		x.findDivergence()
	case x.findTrouble():
		if depth != OutcomeOnly {
			x.explainTrouble()
		}
	default:
		x.judgeSettling()
		if depth != OutcomeOnly {
			x.findOvershoot()
			x.findDeparture()
		}
	}
	if depth == WithAdvice {
		x.findAdvice()
	}
	return x.finding, x.err
}

func newExamination(evidence Evidence) *examination {
	x := &examination{Evidence: evidence}
	last := x.stageAt(x.Measured.WindowTo - 1)
	x.stage = x.Stages[last]
	x.problem = x.stage.Problem
	if !x.stage.Control.Frozen {
		x.dynamics = filter.DynamicsOf(x.stage.Algorithm, x.problem)
	}
	x.timeConstant = sync.OnceValue(func() float64 { return x.problem.MSETimeConstant(x.dynamics) })
	x.allowance = x.trialAllowance()
	x.finding = Finding{
		Runs:          x.Measured.Runs,
		Deterministic: x.Description.Deterministic,
		OwnOutput:     x.Description.OwnOutput,
		Reception:     x.Reception,
		Typed:         x.Description.Unknown,
		MSE:           x.steady(&x.Measured),
		WindowFrom:    x.Measured.WindowFrom,
		WindowTo:      x.Measured.WindowTo,
		StageFrom:     x.stage.From,
		WeightEvent:   x.weightEventAt(last),
		Jmin:          x.problem.Jmin,
		Scale:         x.Scale,
		FinalMSE:      x.Measured.MSE[len(x.Measured.MSE)-1],
	}
	if x.stage.Control.Frozen {
		x.finding.IsFrozen = true
		x.finding.Freeze = x.freezeAround(last)
	}
	x.finding.Step, _ = filter.StepOf(x.stage.Algorithm)
	return x
}

func (x *examination) conclude(outcome Outcome, cause Cause) {
	x.finding.Outcome = outcome
	x.finding.Cause = cause
}

// steady returns the level of a measurement in its window.
func (x *examination) steady(m *Measurement) Estimate {
	if x.Description.Deterministic {
		return exactly(m.SteadyMSE)
	}
	return m.steady()
}

// level returns that of a measurement over the samples from … to−1.
func (x *examination) level(m *Measurement, from, to int) Estimate {
	level := m.level(from, to)
	if x.Description.Deterministic {
		return exactly(level.Value)
	}
	// Blocks miss a scatter that lasts longer than they do, which the scatter between runs shows.
	level.Error = max(level.Error, level.Value*m.steady().relativeError())
	return level
}

// windowHalves returns the level in each half of the window, which it widens to two samples if need be.
func (x *examination) windowHalves() (early, late Estimate) {
	m := &x.Measured
	if m.WindowTo < 2 {
		return x.finding.MSE, x.finding.MSE
	}
	from := min(m.WindowFrom, m.WindowTo-2)
	middle := (from + m.WindowTo) / 2
	return x.level(m, from, middle), x.level(m, middle, m.WindowTo)
}

// predictedMSE returns the learning curve by theory, or nil.
func (x *examination) predictedMSE() []float64 {
	if x.err != nil || x.dynamics == nil {
		return nil
	}
	var curve []float64
	curve, x.err = x.PredictedMSE()
	return curve
}

func momentumOf(a filter.Algorithm) float64 {
	if withMomentum, ok := a.(filter.WithMomentum); ok {
		return withMomentum.MomentumFactor()
	}
	return 0
}

func leakageOf(a filter.Algorithm) float64 {
	if leaky, ok := a.(filter.Leaky); ok {
		return leaky.Leakage()
	}
	return 0
}
