package diagnose

import (
	"fmt"
	"math"
	"strings"

	"adaptlab/engine/param"
)

// NeedsAttention reports whether the finding is worth a note even where its sentence is not shown.
func (f Finding) NeedsAttention() bool { return f.Outcome >= Undecided || f.Cause == ChangeInWindow }

// IsSurprising reports whether a filter that needs no attention still has figures that need explaining.
func (f Finding) IsSurprising() bool { return f.Misled.MSE > 0 || f.settlesBelowJmin() }

// TheoryNote says how the filter of the given name departs from its theory, or is "".
func (f Finding) TheoryNote(name string) string {
	d := f.Departure
	switch d.Kind {
	case NotApplicable:
		return fmt.Sprintf("The theory of %s assumes stationary signals, which these may not be, so the lab does not draw it.", name)
	case NoGrowthSeen:
		return fmt.Sprintf("The theory of %s predicts a mean square that grows without limit, and is wrong here. %s", name, d.assumptions())
	case SteadyGap:
		return fmt.Sprintf("%s departs from its theory: its misadjustment is %s against %s. %s",
			name, f.Misadjustment().Percent(), param.Percent(d.Predicted), d.assumptions())
	case TransientGap:
		side := "above"
		if d.Decibels < 0 {
			side = "below"
		}
		return fmt.Sprintf("%s departs from its theory: it is %.1f dB %s the predicted curve from n = %d to %d. %s",
			name, math.Abs(d.Decibels), side, d.From, d.To, d.assumptions())
	case OtherNoise:
		return fmt.Sprintf("The theory of %s is for Gaussian noise, which this is not, so its prediction may be far out.", name)
	case Approximate:
		return fmt.Sprintf("The predicted misadjustment of %s is only approximate: "+
			"the theory takes the optimal error to be white, and here it is coloured.", name)
	}
	return ""
}

// assumptions returns a sentence on those that fail. It does not say which of them made the gap,
// since that was not checked.
func (d Departure) assumptions() string {
	var failures []string
	if d.Failed.GaussianNoise {
		failures = append(failures, "the noise is not Gaussian")
	}
	if d.Failed.SmallDelta {
		failures = append(failures, "it assumes a small δ, and this one is above the input's power")
	}
	if d.Failed.WhiteError {
		failures = append(failures, "the optimal error is coloured rather than white")
	}
	if d.Failed.IndependentRegressors {
		failures = append(failures, "successive regressors are not independent")
	}
	if d.Failed.GaussianInput {
		failures = append(failures, "the input is not Gaussian")
	}
	if failures == nil {
		return "The prediction is " + d.Basis + "."
	}
	return "The theory's assumptions fail here: " + strings.Join(failures, "; ") + "."
}
