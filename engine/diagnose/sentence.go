package diagnose

import (
	"fmt"
	"math"

	"adaptlab/engine/param"
)

// noisyMisadjustment is twice the 10% that designers usually allow.
const noisyMisadjustment = 0.2

// Label says the outcome in a word or two, for a table or a legend.
func (o Outcome) Label() string {
	switch o {
	case Settled:
		return "settled"
	case NoSteadyState:
		return "no steady state"
	case Undecided:
		return "cannot tell"
	case Unsettled:
		return "not settled"
	case Bursting:
		return "bursts"
	case Growing:
		return "grows"
	case Diverged:
		return "diverged"
	}
	return "running"
}

// Sentence says what happened to the filter of the given name, and why.
func (f Finding) Sentence(name string) string {
	return f.describeOutcome(name) + f.describeDecisions() + f.describeMisled()
}

func (f Finding) describeOutcome(name string) string {
	switch {
	case f.Outcome == Running:
		return "Running…"
	case f.Outcome.Trouble():
		return f.describeTrouble(name) + f.troubleCause() + "."
	case f.Cause == Frozen:
		return f.describeFrozen(name)
	case f.Cause == ZeroStep && f.Typed:
		return name + " leaves its weights where they started. Does the update assign to w, and can what it adds be other than 0?"
	case f.Cause == ZeroStep:
		return name + " has a step of 0, so its weights stay where they are."
	case f.Outcome == NoSteadyState:
		return f.describeNoSteadyState(name)
	case f.Outcome == Undecided:
		return f.describeUndecided(name)
	case f.Overshoot > 0:
		return f.describeZigzag(name)
	case f.Outcome == Unsettled:
		return f.describeUnsettled(name)
	case f.HasOwnFloor():
		return f.describeSettledReceiver(name)
	}
	return f.describeSettled(name)
}

func (f Finding) describeTrouble(name string) string {
	switch {
	case f.Outcome == Diverged:
		return fmt.Sprintf("%s diverged at n = %d%s", name, f.At, f.inAffectedRuns())
	case f.Outcome == Bursting:
		return fmt.Sprintf("%s bursts%s to over %d times the starting error", name, f.inAffectedRuns(), BurstRatio)
	case f.Deterministic:
		return fmt.Sprintf("The error of %s grows, and ends at %s", name, param.Brief(f.FinalMSE))
	}
	return fmt.Sprintf("The error of %s grows, and averages %s from n = %d", name, param.Brief(f.MSE.Value), f.WindowFrom)
}

func (f Finding) inAffectedRuns() string {
	switch {
	case f.Deterministic || f.Runs == 1:
		return ""
	case f.AffectedRuns == f.Runs:
		return " (in every run)"
	}
	return fmt.Sprintf(" (in %d of %d runs)", f.AffectedRuns, f.Runs)
}

// troubleCause returns a clause that starts with a colon, or "".
func (f Finding) troubleCause() string {
	step := "μ = " + param.Brief(f.Step)
	switch f.Cause {
	case UndampedMomentum:
		return ": a momentum of 1 or more never lets a step die away"
	case PastLimit:
		return ": " + f.pastLimit() + ", " + f.Limit.Why
	case PastLimitWithLuckyStart:
		return ": " + f.pastLimit() + ". The start has nothing of the unstable mode, but rounding put a trace there, and it grew"
	case NearLimit:
		return fmt.Sprintf(": %s%s is near %s", f.Limit.when(), step, f.Limit.formula(param.Brief(f.Limit.Value)))
	case StepTooLarge:
		return fmt.Sprintf(": %s is too large for these signals, and with μ = %s this does not happen", step, param.Brief(f.Tried))
	case WrongEstimate, IgnoredPath:
		return ": " + f.pastPhaseLimit()
	case WrongSign:
		return fmt.Sprintf(": it learns with μ = %s, so a sign in the update is probably wrong", param.Brief(f.Tried))
	case NoConjugate:
		return ". These data are complex, so check for a missing conj, as in w = w + mu*conj(e)*x"
	case SuddenLeap:
		return ", all at once. Look for a division by 0, a huge step, or a root or log of a negative number"
	case SilentRegressor:
		return fmt.Sprintf(": a nearly silent regressor makes the normalised step huge, and with ε = %s this does not happen", param.Brief(f.Tried))
	}
	return ""
}

func (f Finding) pastLimit() string {
	step, limit := param.Brief(f.Step), param.Brief(f.Limit.Value)
	if f.Step-f.Limit.Value <= 1e-9*f.Limit.Value {
		return fmt.Sprintf("%sμ = %s is at %s", f.Limit.when(), step, f.Limit.formula(limit))
	}
	// Both get as many digits as it takes to tell them apart.
	for digits := 4; step == limit; digits++ {
		step = param.Format(param.Round(f.Step, digits))
		limit = param.Format(param.Round(f.Limit.Value, digits))
	}
	return fmt.Sprintf("%sμ = %s is past %s", f.Limit.when(), step, f.Limit.formula(limit))
}

// formula returns the limit's value, as the caller has written it, after its name if it has one.
func (l Limit) formula(value string) string {
	if l.Name == "" {
		return value
	}
	return l.Name + " = " + value
}

// when returns the words that open a clause about a limit that holds for only part of the run.
func (l Limit) when() string {
	switch {
	case l.From > 0 && l.To > 0:
		return fmt.Sprintf("from n = %d to %d, ", l.From, l.To)
	case l.From > 0:
		return fmt.Sprintf("from n = %d on, ", l.From)
	case l.To > 0:
		return fmt.Sprintf("until n = %d, ", l.To)
	}
	return ""
}

func (f Finding) describeNoSteadyState(name string) string {
	if f.Cause == ChangeInWindow && f.WeightEvent != "" {
		return fmt.Sprintf("The weights of %s are %s at n = %d, inside the steady-state window, so it has no steady state to measure.",
			name, f.WeightEvent, f.At)
	}
	if f.Cause == ChangeInWindow {
		return fmt.Sprintf("A setting changes at n = %d, inside the steady-state window, so %s has no steady state to measure.", f.At, name)
	}
	if f.Cause == PlantMoves {
		return fmt.Sprintf("%s has an MSE of %s from n = %d. The plant changes with n, so that may be no steady state; "+
			"weights that kept up with it would end at %s.", name, param.Brief(f.MSE.Value), f.WindowFrom, param.Brief(f.Jmin))
	}
	if f.Cause == TrainingEndsInWindow {
		return fmt.Sprintf("The training ends at n = %d, inside the steady-state window, so %s has no steady state to measure.", f.At, name)
	}
	best := "filter"
	if f.OwnOutput {
		best = "weighted sum of the taps"
	}
	return fmt.Sprintf("%s has an MSE of %s from n = %d. "+
		"The signals may change with time, so that may be no steady state; the best fixed %s gives %s over the whole run.",
		name, param.Brief(f.MSE.Value), f.WindowFrom, best, param.Brief(f.Jmin))
}

func (f Finding) describeFrozen(name string) string {
	freeze := f.Freeze
	text := fmt.Sprintf("The weights of %s are frozen from n = %d", name, freeze.From)
	if freeze.To > 0 {
		text += fmt.Sprintf(" to %d.", freeze.To)
	} else {
		text += ", so it learns nothing more."
	}
	if freeze.ClearedAt > 0 {
		text += fmt.Sprintf(" They are cleared to zero at n = %d.", freeze.ClearedAt)
	}
	text += fmt.Sprintf(" Its MSE is %s from n = %d", param.Brief(f.MSE.Value), f.WindowFrom)
	if max(freeze.To, freeze.ClearedAt) >= f.WindowTo {
		text += fmt.Sprintf(" to %d", f.WindowTo)
	}
	if f.Outcome == Settled && param.Finite(f.Jmin) {
		text += ", and Jmin is " + param.Brief(f.Jmin)
	}
	return text + "."
}

func (f Finding) describeUndecided(name string) string {
	switch f.Cause {
	case TroubleInTrial:
		return fmt.Sprintf("Cannot tell whether %s is safe: it is calm here, but it burst or diverged when the lab tried %s of %d samples.",
			name, countRuns(f.Trial.Runs), f.Trial.Samples)
	case WrongEstimate, IgnoredPath:
		return fmt.Sprintf("Cannot tell yet when %s will blow up, but by theory it will: %s.", name, f.pastPhaseLimit())
	case UnstableInTheory:
		return fmt.Sprintf("Cannot tell from %s whether %s is safe: by theory its mean square grows without limit, but rare runs carry that growth.",
			countRuns(f.Runs), name)
	}
	if f.Deterministic {
		return fmt.Sprintf("Cannot tell whether %s has settled by n = %d.", name, f.WindowFrom)
	}
	return fmt.Sprintf("Cannot tell from %s whether %s has settled by n = %d.", countRuns(f.Runs), name, f.WindowFrom)
}

func countRuns(count int) string {
	if count == 1 {
		return "one run"
	}
	return fmt.Sprint(count, " runs")
}

func (f Finding) describeZigzag(name string) string {
	end := fmt.Sprintf("It has not settled by n = %d.", f.WindowFrom)
	if f.Outcome == Settled {
		end = fmt.Sprintf("It settles by n = %d.", f.At)
	}
	return fmt.Sprintf("%s zigzags: %sλmax = %s is above 1, so each step overshoots in the steepest direction, yet J falls at every one. %s",
		name, f.Convention.Step(), param.Brief(f.Overshoot), end)
}

func (f Finding) describeUnsettled(name string) string {
	text := fmt.Sprintf("%s has not settled by n = %d", name, f.WindowFrom)
	if f.WeightEvent != "" {
		text = fmt.Sprintf("After its weights are %s at n = %d, %s", f.WeightEvent, f.StageFrom, text)
	}
	switch f.Cause {
	case NoFloor:
		fall := math.Round(10 * math.Log10(f.Scale/f.MSE.Value))
		return fmt.Sprintf("Jmin is 0, so there is no floor: %s is %s dB down, and is still falling.", name, param.Brief(fall))
	case NoCause:
		return name + " has not come to rest by the end of the run."
	case NeverRests:
		return fmt.Sprintf("%s has not come to rest by the end of the run, and does not in %d steps either.", name, f.Trial.Samples)
	case PastLimitWithLuckyStart:
		return text + ": " + f.pastLimit() + ". The start has nothing of the unstable mode, but the least trace of it would grow."
	case StepTooSmall:
		text += ": the step is too small for so short a run"
	case SlowMode:
		text += ": the step is too small for its slow mode, along the valley floor"
	case StillFalling:
		text += ": its error has further to fall"
	case StillRising:
		text += ": its error has further to rise"
	case NeverForgets:
		text += ", and never will: it forgets nothing, so in the end it falls ever further behind the moving plant"
	case FarFromOptimum:
		text += ": its weights are still far from the optimum"
	default:
		text += f.troubleCause()
	}
	if f.TimeConstant >= 1 {
		subject := "The MSE"
		if f.HasSlowerMode {
			subject = "For now, the MSE"
		}
		text += fmt.Sprintf(". %s has a time constant of about %s samples", subject, param.Brief(param.Round(math.Round(f.TimeConstant), 2)))
	}
	return text + "."
}

func (f Finding) describeSettled(name string) string {
	excess := f.Misadjustment()
	switch {
	case f.Cause == AtRest:
		return fmt.Sprintf("%s comes to rest at (%s, %s), at height %s. It feels only the slope where it stands, so another start may end elsewhere.",
			name, param.Brief(f.Position[0]), param.Brief(f.Position[1]), param.Brief(f.FinalMSE))
	case f.Cause == ExactFit && f.Jmin > 0:
		return name + " reaches an exact fit: only rounding is left."
	case f.Cause == ExactFit:
		return name + " reaches an exact fit: Jmin is 0, and only rounding is left."
	case f.Jmin == 0:
		return fmt.Sprintf("%s settles at an MSE of %s, although Jmin is 0%s.", name, f.MSE, f.excessCause())
	case f.Deterministic && excess.Value < 0.001:
		return name + " settles on the optimum."
	case excess.Value <= 2*excess.Error && !f.settlesBelowJmin():
		return fmt.Sprintf("%s settles at Jmin, as nearly as %s can measure: its misadjustment is %s.", name, countRuns(f.Runs), excess.Percent())
	case excess.Value < 0 && f.OwnOutput:
		return fmt.Sprintf("%s settles at an MSE of %s. That is below Jmin = %s, which bounds only a fixed weighted sum of the taps.",
			name, f.MSE, param.Brief(f.Jmin))
	case excess.Value < 0:
		excess.Value = -excess.Value
		return fmt.Sprintf("%s settles %s below Jmin, which bounds only weights that hold still.", name, excess.Percent())
	case f.Cause == Transient:
		return fmt.Sprintf("%s settles, to within 1 dB: it is %s above Jmin, and still closing in on the optimum.", name, excess.Percent())
	}
	return fmt.Sprintf("%s settles %s above Jmin%s.", name, excess.Percent(), f.excessCause())
}

// excessCause returns a clause that starts with a colon, or "".
func (f Finding) excessCause() string {
	switch f.Cause {
	case LargeStep:
		return ": each update follows the noise in its data, so a large step keeps the weights jittering"
	case Jitter:
		if f.Misadjustment().Value > noisyMisadjustment {
			return ": its weights keep jittering about the optimum"
		}
		return ": its weights come close to the optimum, then keep jittering"
	case Lag:
		return fmt.Sprintf(": by theory, %.0f%% of that is lag behind the moving plant, and the rest is jitter", 100*f.LagShare)
	case Leak:
		return ": the leak holds its weights short of the optimum"
	case Bias:
		return ": its weights end somewhere other than the true optimum"
	}
	return ""
}

// settlesBelowJmin reports whether the filter does so by more than chance and rounding.
func (f Finding) settlesBelowJmin() bool {
	excess := f.Misadjustment()
	isMeasured := f.Outcome == Settled && !f.Deterministic && !f.HasOwnFloor() && f.Cause != ExactFit && f.Cause != Frozen
	return isMeasured && excess.Value < -max(4*excess.Error, 1e-6)
}

// IsNoisy reports whether the filter settles well above Jmin.
func (f Finding) IsNoisy() bool {
	excess := f.Misadjustment()
	return f.Outcome == Settled && f.Cause != ExactFit && excess.Value > max(noisyMisadjustment, 2*excess.Error)
}
