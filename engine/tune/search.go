package tune

import (
	"errors"
	"math"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/measure"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

const (
	// searchWork is the most multiplications in one search: about a second of one core.
	searchWork = 2.4e10
	// Solving for the optimum of M taps takes about this many multiplications for each M³.
	solvingWork = 0.5
	mostTaps    = 2048
	// A filter is given at least this many samples for each of its taps.
	samplesPerTap = 8
	// An error this far below the power of d, 100 dB, is as good as none.
	negligibleError = 1e-10
	// usualTrials is about how many a search makes. It only paces the progress that is reported.
	usualTrials = 40
)

// The values of μ, and of ε as a share of tr R, through which a search moves.
var (
	steps     = []float64{1e-5, 2e-5, 5e-5, 1e-4, 2e-4, 5e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1}
	epsShares = []float64{1e-5, 1e-4, 0.001, 0.01, 0.1, 1}
)

// method is an algorithm that a search may choose.
type method int

const (
	nlms method = iota
	affineProjection
	// leastSquares is RLS that forgets nothing. It has no step, and its δ takes the place of ε.
	leastSquares
)

// candidate is one set of settings.
type candidate struct {
	taps, delay int
	removeMean  bool
	method      method
	// step and eps are indices in steps and epsShares.
	step, eps int
}

// structure returns the part of a candidate that needs a plan of its own.
func (c candidate) structure() candidate {
	c.step = 0
	c.eps = 0
	return c
}

// trial is what a candidate did.
type trial struct {
	measure.Score
	// loss is what the search makes small, and eps is the ε that was run.
	loss, eps float64
}

// search runs candidates on a stretch of the recording, and keeps the best.
type search struct {
	tuner *Tuner
	// stretch has the signals, and span is the part of them that is scored.
	stretch scenario.Recorded
	span    measure.Span
	// power is the variance of the desired signal in the span.
	power  float64
	lossOf func(measure.Score) float64

	best   candidate
	trials map[candidate]trial

	// plan is the last that was prepared, for the structure planned.
	plan    *engine.Plan
	planned candidate
	// allowance is the work that a search may do, and spent is what it has done.
	allowance, spent float64
	// err is set once the work has been abandoned.
	err error
}

func heldError(score measure.Score) float64 { return score.Held }

// newSearch scores the last three quarters of a stretch, but for the samples that a delay may push out of it.
func (t *Tuner) newSearch(stretch scenario.Recorded, lossOf func(measure.Score) float64) *search {
	desired := stretch.X
	span := measure.Span{From: desired.Len() / 4, To: desired.Len()}
	if !stretch.D.IsZero() {
		desired = stretch.D
		span.To -= min(mostTaps, desired.Len()/samplesPerTap) / 2
	}
	if t.rate > 0 {
		stretch.Rate = &t.rate
	}
	s := &search{tuner: t, stretch: stretch, span: span, lossOf: lossOf, trials: map[candidate]trial{}, allowance: searchWork}
	s.power = measure.Variance(desired.Slice(span.From, span.To))
	if t.host.Budget.Work > 0 {
		s.allowance = min(s.allowance, t.host.Budget.Work)
	}
	return s
}

// start makes the first trial, without the mean if there is an offset and that does no harm.
func (s *search) start(first candidate) {
	s.best = first
	s.try(first)
	if measure.OffsetText(s.stretch.X, s.stretch.D) != "" {
		first.removeMean = true
		if s.try(first).loss <= 1.1*s.try(s.best).loss {
			s.best = first
		}
	}
	if s.err == nil && math.IsInf(s.try(s.best).loss, 1) {
		s.err = param.Errorf("", "no trial on this recording fits this server's budget; use fewer samples")
	}
}

// try runs a candidate, once. One that diverges, is refused or would take too much work has an infinite loss.
func (s *search) try(c candidate) trial {
	if known, ok := s.trials[c]; ok {
		return known
	}
	result := trial{Score: measure.Failed(), loss: math.Inf(1)}
	if !s.prepare(c.structure()) || !s.spend(s.plan.ScoreWork(0)*float64(s.stretch.X.Len())) {
		return result
	}
	result.eps = param.Round(epsShares[c.eps]*s.plan.Problem().Trace, 1)
	change := func(a filter.Algorithm) {
		if rls, ok := a.(filter.InitiallyRegularised); ok {
			rls.SetInitialRegulariser(result.eps)
			return
		}
		a.(filter.StepSized).SetStepSize(steps[c.step])
		a.(filter.Regularised).SetRegulariser(result.eps)
	}
	result.Score, s.err = s.plan.Score(0, change, s.span, s.tuner.pause)
	result.loss = max(s.lossOf(result.Score), negligibleError*s.power)
	s.trials[c] = result
	if s.tuner.Progress != nil {
		s.tuner.Progress(max(s.spent/s.allowance, 1-math.Exp(-float64(len(s.trials))/usualTrials)))
	}
	return result
}

// spend reports whether the search may go on to do some work.
func (s *search) spend(work float64) bool {
	if s.err != nil || s.spent+work > s.allowance {
		return false
	}
	s.spent += work
	return true
}

func (s *search) prepare(structure candidate) bool {
	if s.plan != nil && structure == s.planned {
		return true
	}
	taps := float64(structure.taps)
	if !s.wholeIsAffordable(structure) || !s.spend(solvingWork*taps*taps*taps+2*taps*float64(s.stretch.X.Len())) {
		return false
	}
	stretch := s.stretch
	stretch.Delay = &structure.delay
	stretch.RemoveMean = structure.removeMean
	e := engine.New(&stretch, s.algorithm(structure))
	e.Taps = &structure.taps
	plan, err := engine.Prepare(e, s.tuner.host)
	if _, refused := errors.AsType[*param.Error](err); err != nil && !refused {
		s.err = err
	}
	s.plan = plan
	s.planned = structure
	return err == nil
}

// wholeIsAffordable reports whether a candidate can be run on the whole recording, with room to spare.
func (s *search) wholeIsAffordable(c candidate) bool {
	budget, signals := s.tuner.host.Budget.Work, s.tuner.signals
	work := (s.algorithm(c).Describe(c.taps).Multiplications + 4*float64(c.taps)) * float64(signals.X.Len())
	if signals.Shape().Complex {
		work *= 4
	}
	return budget == 0 || work < budget/2
}

// algorithm returns a candidate's filter. It has its ε once the candidate has been tried.
func (s *search) algorithm(c candidate) filter.Algorithm {
	var eps *float64
	if tried, ok := s.trials[c]; ok {
		eps = &tried.eps
	}
	switch c.method {
	case affineProjection:
		return &filter.APA{Mu: steps[c.step], Order: projectionOrder, Eps: eps}
	case leastSquares:
		return &filter.RLS{Forgetting: 1, Delta: eps}
	}
	return &filter.NLMS{Mu: steps[c.step], Eps: eps}
}

// descend moves one index of a candidate down, or else up, for as long as the loss falls by more than a share.
func (s *search) descend(c candidate, index func(*candidate) *int, values int, share float64) candidate {
	start := c
	for _, direction := range []int{-1, 1} {
		for {
			next := c
			*index(&next) += direction
			if i := *index(&next); i < 0 || i >= values || !s.isBetter(next, c, share) {
				break
			}
			c = next
		}
		if c != start {
			break
		}
	}
	return c
}

// isBetter reports whether one candidate's loss is lower than another's by more than a share.
func (s *search) isBetter(c, than candidate, share float64) bool {
	limit := (1 - share) * s.try(than).loss
	return s.try(c).loss < limit
}

func (s *search) withBestStep(c candidate) candidate {
	return s.descend(c, func(c *candidate) *int { return &c.step }, len(steps), 0)
}

func (s *search) withBestEps(c candidate) candidate {
	return s.descend(c, func(c *candidate) *int { return &c.eps }, len(epsShares), 0.01)
}

// offer takes a candidate as the best if it is better by more than a share.
func (s *search) offer(c candidate, share float64) {
	if s.isBetter(c, s.best, share) {
		s.best = c
	}
}
