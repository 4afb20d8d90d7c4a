package engine

import (
	"math"
	"slices"

	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/rule"
	"adaptlab/engine/signal"
)

// Instant is the state of a Simulation at one instant. Complex values are interleaved.
type Instant struct {
	N     int
	Stage Stage
	// Runs is the number of runs in the first block.
	Runs int
	// X and D are the first run's regressor and desired sample. They are nil at the end of the run.
	X, D    []float64
	Filters []FilterInstant
}

// FilterInstant is one filter at one instant.
type FilterInstant struct {
	// W is the first run's weights, or nil if that run diverged earlier.
	W []float64
	// E is its error at this instant, and Next its weights after the update.
	E, Next []float64
	// MSE is the mean of |e|² over the first block's runs.
	MSE float64
	// Cloud holds the weights of each run being stepped; NaN for one that has diverged.
	Cloud Weights

	algorithm   filter.Algorithm
	description filter.Description
	update      filter.Update
	// overridden says that Next comes from an event, and not from the rule.
	overridden bool
}

// Terms works out the right side of w(n+1) = …, from the filter's rule. It returns nil if there is nothing to show.
func (f FilterInstant) Terms() []rule.Term {
	if f.Next == nil || f.overridden {
		return nil
	}
	return filter.WorkUpdate(f.algorithm, f.description, f.update)
}

// Decision returns the symbol and the error from which an equaliser learns after its training, or else nil.
func (f FilterInstant) Decision() (symbol, e []float64) { return f.update.Decision() }

// Step takes one instant, and returns all that happened in it. At the end it returns the final weights.
func (s *Simulation) Step() Instant {
	p, n := s.plan, s.N()
	instant := Instant{N: n, Stage: p.Stages[p.StageAt(n)], Filters: make([]FilterInstant, len(p.Names))}
	_, instant.Runs = p.blockRuns(0)
	for i := range instant.Filters {
		instant.Filters[i] = FilterInstant{MSE: math.NaN(), Cloud: Weights{Size: p.Size(), Components: p.Components}}
	}
	for _, b := range s.blocks {
		for _, m := range b.members {
			f := &instant.Filters[m.index]
			f.Cloud.Values = append(f.Cloud.Values, m.weightsByRun(n)...)
			if b.first == 0 && m.stoppedAt(0) >= n {
				f.W = slices.Clone(f.Cloud.At(0))
			}
		}
	}
	if n < p.Samples {
		s.advance(n+1, newStepObserver(&instant, s.blocks[0]))
	}
	return instant
}

// stepObserver fills in an Instant from a single step of the first block.
type stepObserver struct {
	noObserver
	instant    *Instant
	firstBlock *block
	// before holds the variables of each filter that runs as a rule, as they were before the step.
	before map[*member]rule.Values
}

func newStepObserver(instant *Instant, firstBlock *block) stepObserver {
	o := stepObserver{instant: instant, firstBlock: firstBlock, before: map[*member]rule.Values{}}
	for _, m := range firstBlock.members {
		o.before[m] = filter.VariablesOf(m.Filter, firstBlock.plan.Descriptions[m.index])
	}
	return o
}

func (o stepObserver) sawErrors(m *member, at signal.Stretch, power []float64) {
	if !slices.Contains(o.firstBlock.members, m) {
		return
	}
	f := &o.instant.Filters[m.index]
	if !slices.ContainsFunc(m.stopped, isNotZero) {
		f.MSE = power[0] / float64(m.runs)
	}
	// A landscape has no signals.
	if m.D != nil {
		o.instant.X = firstLane(m.Regressor(at.From, 0), m.Size(), m.Width)
		o.instant.D = firstLane(at.Of(m.D, m.Row()), m.Components, m.Width)
	}
	if m.stoppedAt(0) != math.MaxInt {
		return
	}
	f.Next = firstLane(m.Weights(), m.Size(), m.width)
	if !m.deterministic {
		f.E = firstLane(at.Of(m.E, m.Row()), m.Components, m.Width)
	}
	description := o.firstBlock.plan.Descriptions[m.index]
	f.algorithm = o.instant.Stage.Filters[m.index]
	f.description = description
	_, cleared := o.firstBlock.plan.clearsAt(m.index, o.instant.N+1)
	f.overridden = cleared || o.instant.Stage.Controls[m.index].Frozen
	f.update = filter.Update{
		N:       o.instant.N,
		Problem: o.instant.Stage.Model.Problem,
		W:       f.W,
		Next:    f.Next,
		X:       o.instant.X,
		D:       o.instant.D,
		E:       f.E,
		Before:  o.before[m],
		After:   filter.VariablesOf(m.Filter, description),
	}
}

// firstLane returns a copy of the first lane of some rows.
func firstLane(rows []float64, count, width int) []float64 {
	return lanes.Lane(make([]float64, count), rows, 0, width)
}
