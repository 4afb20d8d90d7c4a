package checker

import (
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/rule"
)

// loop runs one filter of a plan as a student might have written it. The lab's own filter makes
// each update, and a slip in the update is made by altering the x and d that the filter is given.
type loop struct {
	plan  *engine.Plan
	index int
	pause func() error
	// arena serves one variant after another.
	arena lanes.Arena

	// programs holds the compiled rule for each number of taps that is tried, if the filter runs as a rule.
	programs map[int]*rule.Program
	// refusals counts the numbers of taps for which it could not be used.
	refusals int

	isDescent, onDelayLine bool
	// inputs is empty for steepest descent.
	inputs engine.Inputs
	// emptyLine and fullLine hold x newest first, after one zero for x(N). They end with zeros for
	// the time before the run, or with the lab's own past. Complex values are interleaved.
	emptyLine, fullLine []float64
}

func newLoop(p *engine.Plan, index int, pause func() error) *loop {
	l := &loop{plan: p, index: index, pause: pause, isDescent: p.Descriptions[index].Deterministic}
	l.programs = map[int]*rule.Program{p.Taps: l.description().Program}
	if l.isDescent {
		return l
	}
	l.onDelayLine = p.OnDelayLine()
	l.inputs = p.Inputs(p.Samples)
	l.emptyLine = l.delayLine(nil)
	l.fullLine = l.delayLine(l.inputs.Past.Values())
	return l
}

func (l *loop) description() filter.Description { return l.plan.Descriptions[l.index] }

// hidesOutput reports whether the error is other than d − wᴴx, so that only the filter can find it.
func (l *loop) hidesOutput() bool {
	return l.description().OwnOutput || l.plan.Shape.Paths.Secondary > 0
}

func (l *loop) delayLine(past []complex128) []float64 {
	// There must be zeros enough for the longest filter that is tried.
	zeros := make([]complex128, max(shortFilter, 2*l.plan.Taps))
	line := slices.Concat(zeros, past, l.inputs.X.Values(), []complex128{0})
	slices.Reverse(line)
	return param.Interleave(line, l.plan.Components)
}

func (l *loop) hasStart() bool { return floats.Norm(l.plan.Start, 1) > 0 }

// run calls visit after each update of a variant, until it returns false.
func (l *loop) run(v variant, visit func(*runState) bool) error {
	const samplesBetweenPauses = 64
	plan := l.planFor(v)
	l.arena.Reset()
	stepper := plan.NewStepper(l.index, &l.arena)
	s := &runState{loop: l, variant: v, stepper: stepper, scratch: make([]float64, plan.Size())}
	for s.n = v.habit.firstSample; s.n < plan.Samples; s.n++ {
		if (s.n-v.habit.firstSample)%samplesBetweenPauses == 0 {
			if err := l.pause(); err != nil {
				return err
			}
		}
		if l.isDescent {
			s.descend()
		} else {
			s.adapt()
		}
		if !visit(s) {
			break
		}
	}
	return nil
}

// planFor returns a copy of the plan with a variant's taps, start and settings.
func (l *loop) planFor(v variant) *engine.Plan {
	plan := *l.plan
	plan.Taps = v.taps
	start := make([]complex128, v.taps)
	if !v.habit.fromZero {
		copy(start, param.Separate(l.plan.Start, plan.Components).Values())
	}
	if v.slip.reversesStart {
		slices.Reverse(start)
	}
	if v.habit.conjugatesWeights {
		for i := range start {
			start[i] = cmplx.Conj(start[i])
		}
	}
	plan.Start = param.Interleave(start, plan.Components)

	plan.Descriptions = slices.Clone(plan.Descriptions)
	plan.Descriptions[l.index].Program = l.programs[v.taps]

	plan.Stages = slices.Clone(plan.Stages)
	for k := range plan.Stages {
		plan.Stages[k].Filters = make([]filter.Algorithm, len(plan.Names))
		plan.Stages[k].Filters[l.index] = v.settings.byStage[k]
	}
	return &plan
}

// runState is a variant of the loop just after its update at sample n.
type runState struct {
	loop    *loop
	variant variant
	stepper *engine.Stepper
	n       int
	// storedError is what the student would have stored as e(n), or as J(n).
	storedError complex128
	// scratch has room for one regressor.
	scratch []float64
}

// storedWeight returns what the student would have stored for one tap.
func (s *runState) storedWeight(tap int) complex128 {
	if s.variant.slip.reversesWeights {
		tap = s.variant.taps - 1 - tap
	}
	if s.variant.habit.conjugatesWeights {
		return cmplx.Conj(s.entry(s.stepper.Weights(), tap))
	}
	return s.entry(s.stepper.Weights(), tap)
}

func (s *runState) descend() {
	plan := s.loop.plan
	problem := plan.Stages[plan.StageAt(s.n)].Model.Problem
	cost := problem.Cost(s.stepper.Weights())
	if s.variant.habit.storesExcess {
		cost -= problem.Jmin
	}
	s.storedError = complex(cost, 0)
	// Steepest descent ignores the samples that it is given.
	s.update(s.scratch, 0)
}

func (s *runState) adapt() {
	slip := &s.variant.slip
	x := s.regressor(s.n - slip.inputLag)
	d := s.loop.inputs.D.At(s.n)
	e := d - s.output(x, slip.plainOutput)

	if s.loop.hidesOutput() {
		// Only the filter knows its output.
		s.stepper.Update(s.n, x, d)
		e = s.stepper.LastError()
	} else {
		s.update(s.alteredForUpdate(x, d, e))
	}

	switch {
	case slip.errorAfterUpdate:
		e = d - s.output(x, false)
	case slip.negatesError:
		e = -e
	case slip.squaresError:
		e *= cmplx.Conj(e)
	}
	s.storedError = e
}

// alteredForUpdate returns the x and d with which the lab's filter makes the student's update.
func (s *runState) alteredForUpdate(x []float64, d, e complex128) ([]float64, complex128) {
	slip := &s.variant.slip
	switch {
	case slip.reversesUpdate:
		x = s.reversed(x)
	case slip.negatesUpdate:
		e = -e
	case slip.conjugatesUpdate:
		e = cmplx.Conj(e)
	case !slip.plainOutput:
		return x, d
	}
	// The filter finds its own error as d − wᴴx, so this d gives it e.
	return x, s.output(x, false) + e
}

func (s *runState) update(x []float64, d complex128) {
	isLast := s.n == s.loop.plan.Samples-1
	if !isLast || !s.variant.slip.skipsLastUpdate {
		s.stepper.Update(s.n, x, d)
	}
}

func (s *runState) regressor(n int) []float64 {
	l := s.loop
	if !l.onDelayLine {
		return l.inputs.Vectors.At(n)
	}
	line := l.emptyLine
	if s.variant.habit.fullDelayLine {
		line = l.fullLine
	}
	components := l.plan.Components
	return line[(l.plan.Samples-n)*components:][:s.variant.taps*components]
}

// reversed returns a regressor oldest first. The result is valid until the next call.
func (s *runState) reversed(x []float64) []float64 {
	components, taps := s.loop.plan.Components, s.variant.taps
	for tap := range taps {
		copy(s.scratch[tap*components:][:components], x[(taps-1-tap)*components:])
	}
	return s.scratch
}

// output returns wᴴx, or wᵀx if it is to be plain.
func (s *runState) output(x []float64, plain bool) complex128 {
	if s.loop.plan.Components == 1 {
		return complex(floats.Dot(s.stepper.Weights(), x), 0)
	}
	var y complex128
	for tap := range s.variant.taps {
		w := s.entry(s.stepper.Weights(), tap)
		if !plain {
			w = cmplx.Conj(w)
		}
		y += w * s.entry(x, tap)
	}
	return y
}

// entry returns one tap's value from a vector whose complex values are interleaved.
func (s *runState) entry(vector []float64, tap int) complex128 {
	if s.loop.plan.Components == 1 {
		return complex(vector[tap], 0)
	}
	return complex(vector[2*tap], vector[2*tap+1])
}
