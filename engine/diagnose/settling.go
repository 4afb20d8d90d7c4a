package diagnose

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/filter"
)

// This file decides whether the MSE in the window is within 1 dB of the level at which it would
// stay. A flat curve does not show that, since a very small step gives one too. So each test below
// needs some evidence of where the curve is going.

// An MSE below this share of the natural scale is only rounding.
const roundingShare = 1e-26

// judgeSettling gives the outcome of a filter that had no trouble.
func (x *examination) judgeSettling() {
	// The cheap tests come first. Each reports whether it has reached a conclusion.
	tests := []func() bool{
		x.hasNoSteadyState,
		x.judgeFrozen,
		x.judgeZeroStep,
		x.judgePhase,
		x.judgeMisled,
		x.judgeLongMemory,
		x.judgeLandscape,
		x.judgeUnstableDescent,
		x.judgeByFloor,
		x.judgeByTheory,
		x.judgeByOwnCurve,
		x.judgeByLongerRuns,
	}
	x.conclude(Undecided, NoCause)
	for _, test := range tests {
		if test() {
			break
		}
	}
	switch {
	case x.finding.Outcome == Settled:
		x.findSettlingTime()
		x.explainExcess()
	case x.finding.Outcome == Unsettled:
		x.explainSlowness()
	case x.finding.Outcome == Undecided && x.finding.Cause == NoCause && x.theoryPredictsGrowth():
		x.finding.Cause = UnstableInTheory
	}
}

func (x *examination) hasNoSteadyState() bool {
	switch {
	case x.stage.From > x.Measured.WindowFrom:
		x.conclude(NoSteadyState, ChangeInWindow)
		x.finding.At = x.stage.From
	case x.stage.Control.Frozen && (x.problem.Drift > 0 || !x.Signals.Stationary):
		x.conclude(NoSteadyState, Frozen)
	case x.problem.Motion != nil:
		x.conclude(NoSteadyState, PlantMoves)
	case x.trainingEndsInWindow():
		x.conclude(NoSteadyState, TrainingEndsInWindow)
		x.finding.At = x.Reception.TrainingEnd
	case !x.Signals.Stationary && !x.Description.Deterministic:
		x.conclude(NoSteadyState, NotStationary)
	default:
		return false
	}
	return true
}

// judgeFrozen needs no evidence: fixed weights on stationary signals have a fixed MSE.
func (x *examination) judgeFrozen() bool {
	if x.stage.Control.Frozen {
		x.conclude(Settled, Frozen)
	}
	return x.stage.Control.Frozen
}

func (x *examination) judgeZeroStep() bool {
	mu, hasStep := filter.StepOf(x.stage.Algorithm)
	hasZeroStep := hasStep && mu <= 0 && !x.movesWithoutStep()
	if !hasZeroStep && !x.typedRuleStandsStill() {
		return false
	}
	x.conclude(Unsettled, ZeroStep)
	if x.problem.Drift == 0 && compare(x.finding.MSE, exactly(x.problem.Jmin)) == near {
		x.finding.Outcome = Settled
	}
	return true
}

func (x *examination) movesWithoutStep() bool {
	return x.Description.MovesWithoutStep || x.Description.Unknown || momentumOf(x.stage.Algorithm) > 0
}

// judgeLongMemory catches a filter that weights all samples alike, on a plant that takes a random walk. Its lag
// grows with time, however small it still is.
func (x *examination) judgeLongMemory() bool {
	if x.problem.Drift == 0 || x.problem.Reversion > 0 || !x.forgetsNothing() {
		return false
	}
	x.conclude(Unsettled, NeverForgets)
	return true
}

// judgeUnstableDescent catches a mode that cannot shrink, however small it still is.
func (x *examination) judgeUnstableDescent() bool {
	if momentumOf(x.stage.Algorithm) >= 1 {
		x.conclude(Unsettled, UndampedMomentum)
		return true
	}
	_, passed := x.limitPassed(x.stageAt(x.Measured.WindowTo - 1))
	if !passed || !x.Description.Deterministic {
		return false
	}
	x.finding.Outcome = Unsettled
	return x.blameLimit(x.Measured.WindowTo - 1)
}

// judgeByFloor finds a curve that has less than 1 dB left to fall, and no reason to rise.
func (x *examination) judgeByFloor() bool {
	if x.finding.MSE.Value <= roundingShare*x.Scale && x.problem.Drift == 0 {
		x.conclude(Settled, ExactFit)
		return true
	}
	if !x.restsOnFloor(x.finding.MSE) {
		return false
	}
	// A run that starts near the optimum may yet climb to a higher level.
	if x.dynamics != nil && !(x.predictedFinal() <= oneDecibel*x.finding.MSE.Value) {
		return false
	}
	if x.dynamics == nil && !x.Description.Deterministic && !x.hasFallen() {
		return false
	}
	if x.Description.Biased || !x.knowsFloor() || x.mayLearnFromWrongDecisions() {
		return false
	}
	x.conclude(Settled, NoCause)
	return true
}

func (x *examination) restsOnFloor(level Estimate) bool {
	return x.problem.Drift == 0 && compare(level, exactly(x.finding.Floor())) == near
}

// predictedFinal returns J(∞) by theory. The dynamics must not be nil.
func (x *examination) predictedFinal() float64 { return x.problem.Jmin + x.dynamics.Excess }

func (x *examination) theoryPredictsGrowth() bool {
	return x.dynamics != nil && math.IsInf(x.dynamics.Excess, 1)
}

// predictedInWindow returns the mean of the predicted curve over the window, or NaN.
func (x *examination) predictedInWindow() float64 {
	if x.transientIsOver() {
		return x.predictedFinal()
	}
	curve := x.predictedMSE()
	if curve == nil {
		return math.NaN()
	}
	window := curve[x.Measured.WindowFrom:x.Measured.WindowTo]
	return floats.Sum(window) / float64(len(window))
}

// transientIsOver reports whether, by theory, nothing is left of the start in the window. That
// saves stepping the predicted curve through a long run.
func (x *examination) transientIsOver() bool {
	if x.dynamics == nil || x.dynamics.Modes == nil || len(x.Stages) > 1 || x.problem.Reversion > 0 {
		return false
	}
	left := max(x.Scale, x.predictedFinal()) * math.Exp(-float64(x.Measured.WindowFrom)/x.timeConstant())
	return left < 1e-4*x.dynamics.Excess
}

// theoryMatches reports whether the measurement bears the predicted curve out in the window.
func (x *examination) theoryMatches() bool {
	predicted := x.predictedInWindow()
	gap := math.Abs(math.Log(x.finding.MSE.Value / predicted))
	return gap <= math.Log(oneDecibel)+2*min(0.3, x.finding.MSE.relativeError())
}

// judgeByTheory trusts a theory only where the measurement agrees with it.
func (x *examination) judgeByTheory() bool {
	if x.dynamics == nil || x.theoryPredictsGrowth() {
		return false
	}
	if math.IsNaN(x.predictedInWindow()) {
		return x.judgeByTimeConstant()
	}
	if !x.theoryMatches() {
		return false
	}
	// The theory of steepest descent is exact. The others leave a margin, in which trials decide.
	settledWithin, unsettledBeyond := 1.1, 2.0
	if x.Description.Deterministic {
		settledWithin, unsettledBeyond = oneDecibel, oneDecibel
	}
	final := x.predictedFinal()
	switch ratio := x.predictedInWindow() / final; {
	case ratio > unsettledBeyond && compare(x.finding.MSE, exactly(final)) == above:
		x.conclude(Unsettled, StillFalling)
	case 1/ratio > unsettledBeyond && compare(x.finding.MSE, exactly(final)) == below:
		x.conclude(Unsettled, StillRising)
	case max(ratio, 1/ratio) <= settledWithin && compare(x.finding.MSE, exactly(final)) == near:
		x.conclude(Settled, NoCause)
	default:
		return false
	}
	return true
}

// judgeByTimeConstant serves where the theory has a final level, but no curve that leads to it.
func (x *examination) judgeByTimeConstant() bool {
	const timeConstants = 5
	if x.dynamics.Modes == nil || compare(x.finding.MSE, exactly(x.predictedFinal())) != near {
		return false
	}
	if timeConstants*x.timeConstant() > float64(x.Measured.WindowFrom-x.stage.From) {
		return false
	}
	x.conclude(Settled, NoCause)
	return true
}

// judgeByOwnCurve looks at the curve's slope, and at how far the mean weights are from the optimum.
func (x *examination) judgeByOwnCurve() bool {
	m := &x.Measured
	early, late := x.windowHalves()
	// The window's mean is more than 1 dB above its own second half.
	isFalling := compare(exactly((early.Value+late.Value)/2), late) == above && compare(early, late) == above
	// A few runs rise and fall by more than their blocks suggest, so trials judge those.
	if isFalling && (m.Runs >= fewRuns || x.Description.Deterministic) {
		x.conclude(Unsettled, StillFalling)
		return true
	}
	if x.Description.Deterministic && !x.Description.Biased {
		// It is within its limits, so it ends at Jmin, and it is not there yet.
		x.conclude(Unsettled, StillFalling)
		return true
	}
	if x.mayChangeLater() || x.needsLongLook() {
		return false
	}
	if x.isFlat(m) && x.meanIsAtOptimum(m) && x.hasFallen() && !x.theoryObjects(m) {
		x.conclude(Settled, NoCause)
		return true
	}
	return false
}

// mayChangeLater is true of a typed rule that reads n. Only a longer run can speak for it.
func (x *examination) mayChangeLater() bool {
	return x.Description.Unknown && x.Description.Program.Rule().Mentions("n")
}

// isFlat reports whether the level in the window is that of the second quarter of the last stage.
func (x *examination) isFlat(m *Measurement) bool {
	quarter := (m.WindowTo - x.stage.From) / 4
	from, to := x.stage.From+quarter, x.stage.From+2*quarter
	if quarter < 10 || to > m.WindowFrom {
		return false
	}
	earlier, steady := x.level(m, from, to), x.steady(m)
	chance := math.Hypot(earlier.relativeError(), steady.relativeError())
	return compare(earlier, steady) == near && math.Abs(earlier.Value/steady.Value-1) < 0.05+chance
}

// hasFallen reports whether the present settings have brought the MSE down by 3 dB from the start.
// A curve that has not fallen, or that fell before an event, may be flat only because it is slow.
func (x *examination) hasFallen() bool {
	return x.stage.From == 0 && x.finding.MSE.Value < x.problem.Cost(x.Start)/2
}

// needsLongLook reports whether a filter with no theory has room for its MSE to halve. Such a filter
// may be adapting something else, such as its own step, far more slowly than its weights.
// Wrong decisions may also take long to do their harm.
func (x *examination) needsLongLook() bool {
	hasRoom := !x.knowsFloor() || x.finding.MSE.Value > 2*x.finding.Floor()
	return x.dynamics == nil && !x.Description.Deterministic && hasRoom || x.mayLearnFromWrongDecisions()
}

// theoryObjects reports whether the theory, rough as it may be here, speaks against calling a flat
// run settled: it predicts growth, or another level that so short a run could not have reached.
func (x *examination) theoryObjects(m *Measurement) bool {
	switch {
	case x.theoryPredictsGrowth():
		return x.Signals.Gaussian
	case x.dynamics == nil || x.dynamics.Modes == nil:
		return false
	case withinOneDecibel(m.SteadyMSE, x.predictedFinal(), oneDecibel):
		return false
	}
	return x.timeConstant() > float64(m.WindowTo-x.stage.From)/2
}
