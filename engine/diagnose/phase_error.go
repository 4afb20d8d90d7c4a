package diagnose

import (
	"fmt"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// This file finds and states the 90° limit of a filter that is heard through a secondary path.

// outlookOf knows the outlook only of a gradient rule behind a secondary path.
func outlookOf(stage Stage) (gradient theory.Gradient, outlook theory.Outlook, isKnown bool) {
	gradient, isKnown = filter.GradientOf(stage.Algorithm)
	if !isKnown || stage.Problem.SecondaryPath == nil {
		return gradient, outlook, false
	}
	return gradient, stage.Problem.SecondaryPath.OutlookOf(gradient), true
}

// findRunaway reports whether the mean weights move away from the optimum in a stage, however small the step.
func findRunaway(stage Stage) (cause Cause, runaway theory.Runaway, found bool) {
	gradient, outlook, _ := outlookOf(stage)
	cause = IgnoredPath
	if gradient.Filtered {
		cause = WrongEstimate
	}
	return cause, outlook.Runaway, outlook.RunsAway
}

// blamePhase looks for a runaway that has had the time to show by instant n. The latest one counts.
// A slower one would not explain the trouble, which a large step may have caused.
func (x *examination) blamePhase(n int) bool {
	const margin = 4
	end := n + 1
	for k := x.stageAt(n); k >= 0; k-- {
		stage := x.Stages[k]
		cause, runaway, found := findRunaway(stage)
		if found && runaway.Steps <= margin*wholeStep(stage.Algorithm)*float64(end-stage.From) {
			x.finding.Cause = cause
			x.finding.Runaway = runaway
			return true
		}
		end = stage.From
	}
	return false
}

// judgePhase catches a runaway that is still too small to count as trouble.
func (x *examination) judgePhase() bool {
	cause, runaway, found := findRunaway(x.stage)
	if found {
		x.conclude(Undecided, cause)
		x.finding.Runaway = runaway
	}
	return found
}

// pastPhaseLimit returns the clause that states a runaway.
func (f Finding) pastPhaseLimit() string {
	degrees := fmt.Sprintf("%.0f°", f.Runaway.Degrees)
	if degrees == "90°" {
		degrees = "just over 90°"
	}
	frequency := param.Brief(f.Runaway.Frequency) + " cycles a sample"
	const limit = "That is past the 90° limit, so no step is small enough"
	if f.Cause == IgnoredPath {
		return fmt.Sprintf("it ignores the secondary path, which turns the phase by %s at %s. %s", degrees, frequency, limit)
	}
	return fmt.Sprintf("its estimate of the secondary path is %s out of phase at %s. %s", degrees, frequency, limit)
}
