package diagnose

import (
	"math"
	"slices"

	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// BurstRatio is how many times the natural scale an |e|² must be to count as a burst.
const BurstRatio = 100

func (x *examination) findDivergence() bool {
	m := &x.Measured
	if m.DivergedRuns == 0 {
		return false
	}
	x.conclude(Diverged, NoCause)
	x.finding.At = m.DivergedAt
	x.finding.AffectedRuns = m.DivergedRuns
	return true
}

// findTrouble reports whether the filter diverged, grew or burst.
func (x *examination) findTrouble() bool {
	switch {
	case x.findDivergence():
	case x.grows():
		x.conclude(Growing, NoCause)
	case x.bursts(&x.Measured):
		x.conclude(Bursting, NoCause)
		x.finding.AffectedRuns = x.Measured.BurstRuns
	default:
		return false
	}
	return true
}

// bursts leaves out least-squares filters, whose error is large by nature while they have about as
// many samples as taps.
func (x *examination) bursts(m *Measurement) bool {
	_, hasStep := filter.StepOf(x.stage.Algorithm)
	return m.BurstRuns > 0 && hasStep
}

func (x *examination) hasTrouble(m *Measurement) bool { return m.DivergedRuns > 0 || x.bursts(m) }

func (x *examination) grows() bool {
	if landscape := x.problem.Landscape; landscape != nil && landscape.Ascend() {
		return false
	}
	m := &x.Measured
	early, late := x.windowHalves()
	if x.Description.Deterministic && late.Value > 1.01*early.Value && m.MSE[m.WindowTo-1] > late.Value {
		if _, passed := x.limitPassed(x.stageAt(m.WindowTo - 1)); passed {
			return true
		}
	}
	// A burst is not growth: the curve must stay above its start throughout the window.
	lowest := slices.Min(m.MSE[m.WindowFrom:m.WindowTo])
	return m.SteadyMSE > 10*x.Scale && late.Value > 1.2*early.Value && lowest > x.Scale
}

// limits returns the bounds on the step in one stage, from the largest down.
func (x *examination) limits(stage int) []Limit {
	limits := limitsIn(x.Stages[stage])
	for i := range limits {
		same := func(other Stage) bool {
			return slices.Contains(limitsIn(other), Limit{Name: limits[i].Name, Value: limits[i].Value, Why: limits[i].Why})
		}
		first, last := stage, stage
		for first > 0 && same(x.Stages[first-1]) {
			first--
		}
		for last+1 < len(x.Stages) && same(x.Stages[last+1]) {
			last++
		}
		limits[i].From = x.Stages[first].From
		if last+1 < len(x.Stages) {
			limits[i].To = x.Stages[last+1].From
		}
	}
	return limits
}

func limitsIn(stage Stage) (limits []Limit) {
	if stage.Control.Frozen {
		return nil
	}
	for _, limit := range filter.LimitsOf(stage.Algorithm, stage.Problem) {
		limits = append(limits, Limit{Name: limit.Name, Value: limit.Value, Why: limit.Why})
	}
	return limits
}

// limitPassed returns the largest limit that the step has reached in a stage.
func (x *examination) limitPassed(stage int) (limit Limit, passed bool) {
	mu, _ := filter.StepOf(x.Stages[stage].Algorithm)
	reached := func(limit Limit) bool { return mu >= limit.Value }
	index := slices.IndexFunc(limitsIn(x.Stages[stage]), reached)
	if index < 0 {
		return limit, false
	}
	return x.limits(stage)[index], true
}

// blameLimit looks for a limit that was passed at or before instant n. The latest one counts.
func (x *examination) blameLimit(n int) bool {
	for stage := x.stageAt(n); stage >= 0; stage-- {
		limit, passed := x.limitPassed(stage)
		if !passed {
			continue
		}
		x.finding.Cause = PastLimit
		x.finding.Limit = limit
		x.finding.Step, _ = filter.StepOf(x.Stages[stage].Algorithm)
		if stage == 0 && x.startsClearOfUnstableModes() {
			x.finding.Cause = PastLimitWithLuckyStart
		}
		return true
	}
	return false
}

func (x *examination) isPlainDescent() bool {
	return x.Description.Deterministic && x.Description.Classic && x.problem.Landscape == nil
}

func (x *examination) startsClearOfUnstableModes() bool {
	if !x.isPlainDescent() {
		return false
	}
	first := x.Stages[0]
	step := wholeStep(first.Algorithm)
	v := first.Problem.ToModes(x.Start)
	size := math.Sqrt(lanes.Inner(v, v) + lanes.Inner(x.Start, x.Start))
	for i, lambda := range first.Problem.Eigenvalues {
		if step*lambda >= 2 && math.Abs(v[i]) > 1e-12*size {
			return false
		}
	}
	return true
}

// explainTrouble names the first cause that passes its check.
func (x *examination) explainTrouble() {
	n := len(x.Measured.MSE) - 1
	if x.finding.Outcome == Diverged {
		n = x.finding.At
	}
	if momentumOf(x.Stages[x.stageAt(n)].Algorithm) >= 1 {
		x.finding.Cause = UndampedMomentum
		return
	}
	if x.blamePhase(n) || x.blameLimit(n) {
		return
	}
	// Trials end with the window, so they say nothing of events after it.
	if x.stageAt(n) > x.stageAt(x.Measured.WindowTo-1) {
		return
	}
	// Where the weights head for an error above that of the start, a smaller step only puts the trouble off.
	if x.finding.Misled.MSE > x.Scale {
		return
	}
	if !x.blameSilence() {
		x.blameStep()
	}
	if x.finding.Cause == NoCause && x.Description.Unknown {
		x.blameSlip()
	}
}

// isCuredBy reports whether the same runs have no trouble once the algorithm is changed.
func (x *examination) isCuredBy(change func(filter.Algorithm)) bool {
	trial := x.sameRuns()
	trial.Samples = len(x.Measured.MSE)
	trial.Change = change
	m, ok := x.try(trial)
	if !ok || x.hasTrouble(&m) {
		return false
	}
	// A typed rule may go the wrong way at any step, and then a small one only puts the trouble off.
	// So may any filter that is heard through a secondary path.
	if x.Description.Unknown || x.problem.SecondaryPath != nil {
		return x.hasLearnt(&m)
	}
	return m.SteadyMSE <= 10*x.Scale
}

// blameSilence tries a larger ε. That alone would also shorten every step, so μ is raised to keep
// the step on a regressor of the usual energy.
func (x *examination) blameSilence() bool {
	regularised, ok := x.stage.Algorithm.(filter.Regularised)
	if !ok {
		return false
	}
	energy := 0.0
	for _, stage := range x.Stages {
		energy = max(energy, stage.Problem.Trace)
	}
	eps := param.Round(energy/20, 1)
	if regularised.Regulariser() >= eps {
		return false
	}
	cured := x.isCuredBy(func(a filter.Algorithm) {
		regularised := a.(filter.Regularised)
		scaleStep(a, (energy+eps)/(energy+regularised.Regulariser()))
		regularised.SetRegulariser(eps)
	})
	if cured {
		x.finding.Cause = SilentRegressor
		x.finding.Tried = eps
	}
	return cured
}

// blameStep tries smaller steps, each held for the whole run.
func (x *examination) blameStep() {
	largest := 0.0
	for _, stage := range x.Stages {
		mu, _ := filter.StepOf(stage.Algorithm)
		largest = max(largest, mu)
	}
	if largest == 0 {
		return
	}
	for _, divisor := range []float64{2, 10, 1000} {
		smaller := param.Round(largest/divisor, 2)
		cured := x.isCuredBy(func(a filter.Algorithm) {
			mu, _ := filter.StepOf(a)
			a.(filter.StepSized).SetStepSize(min(mu, smaller))
		})
		if !cured {
			continue
		}
		x.finding.Cause = StepTooLarge
		x.finding.Step = largest
		x.finding.Tried = smaller
		if largest == x.stepInWindow() {
			x.blameNearLimit()
		}
		return
	}
}

func (x *examination) stepInWindow() float64 {
	mu, _ := filter.StepOf(x.stage.Algorithm)
	return mu
}

// blameNearLimit refines a cause that is known to be too large a step.
func (x *examination) blameNearLimit() {
	const nearShare = 0.75
	limits := x.limits(x.stageAt(x.Measured.WindowTo - 1))
	if len(limits) == 0 {
		return
	}
	lowest := limits[len(limits)-1]
	if x.stepInWindow() < nearShare*lowest.Value {
		return
	}
	x.finding.Cause = NearLimit
	x.finding.Limit = lowest
}

// wholeStep returns μ or 2μ, whichever the algorithm's update multiplies by.
func wholeStep(a filter.Algorithm) float64 {
	mu, _ := filter.StepOf(a)
	return filter.ConventionOf(a).Factor() * mu
}

func scaleStep(a filter.Algorithm, factor float64) {
	if mu, ok := filter.StepOf(a); ok {
		a.(filter.StepSized).SetStepSize(factor * mu)
	}
}

// findOvershoot notes a zigzag: the fastest mode changes sign at each step, and is large enough to see.
func (x *examination) findOvershoot() {
	if !x.isPlainDescent() || len(x.Stages) > 1 || x.problem.Trace == 0 {
		return
	}
	overshoot := wholeStep(x.stage.Algorithm) * x.problem.Eigenvalues[0]
	if overshoot > 1.2 && overshoot < 2 && fastestModePower(x.problem, x.Start) > 1e-4*x.Scale {
		x.finding.Overshoot = overshoot
		x.finding.Convention = filter.ConventionOf(x.stage.Algorithm)
	}
}

// fastestModePower returns the part of J(w) that lies in the fastest mode.
func fastestModePower(p *theory.Problem, w []float64) float64 {
	v := lanes.Inner(p.Mode(0), w) - lanes.Inner(p.Mode(0), p.Optimum)
	return p.Eigenvalues[0] * v * v
}
