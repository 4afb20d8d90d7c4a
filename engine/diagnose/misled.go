package diagnose

import (
	"fmt"

	"adaptlab/engine/param"
)

// Misled describes a filter that does not run away behind a secondary path, but heads for the wrong weights.
type Misled struct {
	// MSE is that of the weights at which a small step comes to rest. It is 0 if the filter is not misled.
	MSE float64
	// HasEstimate is false for a filter that ignores the path.
	HasEstimate bool
}

// findMisled leaves out a leaky filter, whose leak may be what keeps it from the optimum.
func findMisled(stage Stage) Misled {
	gradient, outlook, isKnown := outlookOf(stage)
	if !isKnown || stage.Control.Frozen || gradient.Leak > 0 || outlook.RunsAway {
		return Misled{}
	}
	problem := stage.Problem
	const rounding = 1e-9
	if outlook.RestingMSE > oneDecibel*problem.Jmin+rounding*problem.Power {
		return Misled{MSE: outlook.RestingMSE, HasEstimate: gradient.Filtered}
	}
	return Misled{}
}

// judgeMisled catches a curve that is passing through a low level on its way to the wrong weights.
// It may do so too slowly for any trial to see, so the filter is never called settled there.
func (x *examination) judgeMisled() bool {
	if !(oneDecibel*x.finding.MSE.Value < x.finding.Misled.MSE) {
		return false
	}
	if x.judgeByLongerRuns() && x.finding.Outcome == Settled {
		x.conclude(Undecided, NoCause)
	}
	return true
}

// describeMisled returns a sentence with a space before it, or "".
func (f Finding) describeMisled() string {
	if f.Misled.MSE == 0 || f.Outcome == Running {
		return ""
	}
	reason := "It ignores the secondary path"
	if f.Misled.HasEstimate {
		reason = "Its estimate of the secondary path is wrong"
	}
	return fmt.Sprintf(" %s, so by theory, however small the step, its mean weights head for an MSE of %s and not for Jmin = %s.",
		reason, param.Brief(param.Round(f.Misled.MSE, 2)), param.Brief(f.Jmin))
}
