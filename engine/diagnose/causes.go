package diagnose

import (
	"math"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// This file explains the outcomes that are not trouble.

// explainSlowness sharpens the reason why a filter has not settled, where its theory holds.
func (x *examination) explainSlowness() {
	f := &x.finding
	if f.Cause != StillFalling && f.Cause != StillRising && f.Cause != FarFromOptimum {
		return
	}
	hasNoFloor := x.problem.Jmin == 0 && x.problem.Drift == 0 && !x.isBiased()
	if f.Cause == StillFalling && hasNoFloor && f.MSE.Value < 1e-4*x.Scale {
		f.Cause = NoFloor
		return
	}
	if x.dynamics == nil || x.dynamics.Modes == nil || !x.theoryMatches() {
		return
	}
	timeConstant := x.timeConstant()
	if !param.Finite(timeConstant) {
		return
	}
	f.TimeConstant = timeConstant
	// The start may have little or nothing of the slowest mode, as in an array.
	if present := x.timeConstantInWindow(); present > 0 && present < timeConstant/2 {
		f.TimeConstant = present
		f.HasSlowerMode = true
	}
	const clearlyShorter = 0.95
	switch {
	case x.hasLongBlockStep():
	case x.timeConstantWithStep(1.25) < clearlyShorter*timeConstant && x.problem.Jmin+x.dynamicsWithStep(1.25).Excess > f.MSE.Value:
		// A larger step would be faster, but would end above the present level.
	case x.timeConstantWithStep(1.25) < clearlyShorter*timeConstant:
		f.Cause = StepTooSmall
		if x.hasSlowMode() {
			f.Cause = SlowMode
		}
	case x.timeConstantWithStep(0.8) < clearlyShorter*timeConstant:
		x.blameNearLimit()
	}
}

// timeConstantInWindow returns the one with which the predicted curve closes on its final value
// across the window. It is NaN, or not positive, if the curve does not.
func (x *examination) timeConstantInWindow() float64 {
	curve := x.predictedMSE()
	// The curve moves only at updates, so the two instants are a whole number of periods apart.
	period := max(1, x.dynamics.Period)
	from := x.Measured.WindowFrom
	span := (x.Measured.WindowTo - 1 - from) / period * period
	if curve == nil || span == 0 {
		return math.NaN()
	}
	final := x.predictedFinal()
	return float64(span) / math.Log((curve[from]-final)/(curve[from+span]-final))
}

// hasLongBlockStep reports whether the theory cannot say what a larger step would do. It takes the
// regressors of a block to be independent, and on a delay line that puts its limit far too high.
func (x *examination) hasLongBlockStep() bool {
	blockwise, ok := x.stage.Algorithm.(filter.Blockwise)
	return ok && blockwise.BlockLength() > 1 && !x.Signals.Independent && x.stepInWindow()*x.problem.Trace > 1
}

// dynamicsWithStep returns the theory of the filter if μ were scaled.
func (x *examination) dynamicsWithStep(factor float64) *theory.Dynamics {
	algorithm := param.Clone(x.stage.Algorithm)
	scaleStep(algorithm, factor)
	return filter.DynamicsOf(algorithm, x.problem)
}

func (x *examination) timeConstantWithStep(factor float64) float64 {
	return x.problem.MSETimeConstant(x.dynamicsWithStep(factor))
}

// hasSlowMode reports whether the fastest mode has died away while the slowest has not.
func (x *examination) hasSlowMode() bool {
	fastest := float64(x.dynamics.Period) * theory.TimeConstant(x.dynamics.Modes[0].Factor)
	elapsed := float64(x.Measured.WindowFrom - x.stage.From)
	return x.problem.Spread() > 2 && fastest < elapsed/2
}

// explainExcess finds what keeps a settled filter above Jmin.
func (x *examination) explainExcess() {
	f, m := &x.finding, &x.Measured
	if f.Cause != NoCause {
		return
	}
	if x.problem.Jmin == 0 && f.MSE.Value <= 1e6*roundingShare*x.Scale {
		f.Cause = ExactFit
		return
	}
	excess := f.MSE.Value - x.problem.Jmin
	if excess <= 0 || x.Description.OwnOutput || x.Description.Blind {
		return
	}
	// The share of the excess that the mean weights explain lies between these.
	jitter, drift := x.chanceWeightError(m)
	mostShared := x.meanWeightError(m) / excess
	leastShared := mostShared - 4*(jitter+drift)/excess

	switch {
	case x.isBiased() && x.Description.Program != nil:
		// With no theory of the rule, an error in the mean weights may be a bias, or the last of the transient.
	case x.isBiased() && leastShared > 0.5:
		f.Cause = Bias
		if leakageOf(x.stage.Algorithm) > 0 {
			f.Cause = Leak
		}
	case x.isBiased():
	case x.Description.Deterministic:
		f.Cause = Transient
	case x.theoryMatchesExcess():
		x.explainByTheory()
	case x.problem.Drift == 0 && m.Runs >= fewRuns && mostShared < 0.25 && x.keepsAdapting():
		f.Cause = Jitter
	}
}

func (x *examination) forgetsNothing() bool {
	remembering, ok := x.stage.Algorithm.(filter.Remembering)
	return ok && remembering.ForgetsNothing()
}

// keepsAdapting is true if the weights are known never to come to rest.
func (x *examination) keepsAdapting() bool {
	_, isForgetful := x.stage.Algorithm.(filter.Forgetful)
	_, hasStep := filter.StepOf(x.stage.Algorithm)
	return hasStep || isForgetful && !x.forgetsNothing()
}

// theoryMatchesExcess is a finer check than theoryMatches, since Jmin is taken off both sides.
func (x *examination) theoryMatchesExcess() bool {
	if x.dynamics == nil || x.theoryPredictsGrowth() {
		return false
	}
	predicted := x.predictedInWindow()
	if math.IsNaN(predicted) {
		return false
	}
	measured := x.finding.MSE
	return math.Abs(measured.Value-predicted) <= 0.3*(predicted-x.problem.Jmin)+3*measured.Error
}

// explainByTheory splits the excess as the theory does.
func (x *examination) explainByTheory() {
	f := &x.finding
	final := x.dynamics.Excess
	switch {
	case x.predictedInWindow()-x.problem.Jmin > 1.5*final:
		f.Cause = Transient
	case x.problem.Drift > 0:
		still := *x.problem
		still.Drift = 0
		f.Cause = Lag
		f.LagShare = 1 - filter.DynamicsOf(x.stage.Algorithm, &still).Excess/final
	case final > noisyMisadjustment*x.problem.Jmin && x.dynamicsWithStep(0.5).Excess < 0.75*final:
		f.Cause = LargeStep
	default:
		f.Cause = Jitter
	}
}
