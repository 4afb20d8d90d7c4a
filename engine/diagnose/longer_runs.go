package diagnose

// This file judges settling by trials, where the experiment and its theory cannot tell.

// judgeByLongerRuns runs on, with a larger ensemble if the experiment has few runs.
func (x *examination) judgeByLongerRuns() bool {
	if !x.Signals.Stationary {
		return false // a recording cannot be made longer
	}
	for _, times := range x.trialLengths() {
		trial, longer, ok := x.tryLonger(times)
		if !ok {
			break
		}
		if x.hasTrouble(&longer) {
			x.conclude(Undecided, TroubleInTrial)
			x.finding.Trial = trial
			return true
		}
		// Whether one run keeps its lock is a matter of luck.
		if longer.Runs < fewRuns && x.mayLearnFromWrongDecisions() {
			break
		}
		if x.judgeBy(trial, &longer) {
			return true
		}
	}
	// Some algorithms end away from the optimum on some signals. Those with a theory do not.
	isNearStart := x.finding.MSE.Value > x.problem.Cost(x.Start)/2
	if (x.dynamics != nil || isNearStart) && x.meanIsFarFromOptimum(&x.Measured) {
		x.conclude(Unsettled, FarFromOptimum)
		return true
	}
	return false
}

// trialLengths lists the multiples of the run's length to try, until one of them decides.
func (x *examination) trialLengths() []int {
	const longLook = 32
	if x.needsLongLook() && x.affords(x.longerTrial(longLook, fewRuns), 2) {
		return []int{longLook, longestLook}
	}
	// A receiver that gets so many symbols wrong may still be sliding away after a short look.
	const manyErrors = 0.3
	if x.mayLearnFromWrongDecisions() && x.Reception.SymbolErrorRate > manyErrors {
		return []int{16, longestLook}
	}
	return []int{4, 16, longestLook}
}

// judgeBy compares the window with the end of a longer run.
func (x *examination) judgeBy(trial Trial, longer *Measurement) bool {
	own := &x.Measured
	now, later := x.finding.MSE, x.steady(longer)
	if longer.Runs > own.Runs {
		now = x.level(longer, own.WindowFrom, own.WindowTo)
	}
	switch compare(now, later) {
	case above:
		x.conclude(Unsettled, StillFalling)
		return true
	case below:
		if x.finding.MSE.Value >= later.Value {
			return false // The user's own runs are already there.
		}
		x.conclude(Unsettled, StillRising)
		return true
	case near:
		return x.isFlat(longer) && x.judgeFlatRun(trial, longer)
	}
	return false
}

// judgeFlatRun asks whether a longer run is flat because it has arrived, or because it is too slow
// to see. If nothing simpler tells, it starts the filter from the optimum too: at the final level,
// the start makes no difference.
func (x *examination) judgeFlatRun(trial Trial, longer *Measurement) bool {
	level := x.steady(longer)
	hasArrived := !x.isBiased() && (x.restsOnFloor(level) || x.meanIsAtOptimum(longer) && x.hasFallen())
	if x.Description.Blind {
		// Another start would lead to another delay, with another level, and so would prove nothing.
		const clearlyBelowStart = 0.5
		hasArrived = level.Value < clearlyBelowStart*x.level(longer, 0, min(len(longer.MSE), 16)).Value
	} else if !hasArrived {
		// Such a rule may take no notice of w, so that another start would prove nothing.
		if x.Description.OwnOutput && !x.hasFallen() {
			return false
		}
		fromOptimum, ok := x.try(trial.fromOptimum(x.stage.From))
		if !ok {
			return false
		}
		gap := compare(level, x.steady(&fromOptimum))
		if gap == above && x.meanIsFarFromOptimum(longer) {
			x.conclude(Unsettled, FarFromOptimum)
			return true
		}
		hasArrived = gap == near
	}
	if !hasArrived || x.theoryObjects(longer) {
		return false
	}
	// A few runs may be far from the level that a larger ensemble has reached.
	if withinOneDecibel(x.Measured.SteadyMSE, level.Value, oneDecibel) {
		x.conclude(Settled, NoCause)
	}
	return true
}
