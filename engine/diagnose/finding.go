package diagnose

import (
	"adaptlab/engine/filter"
	"adaptlab/engine/theory"
)

// Outcome is what happened to a filter. A greater one needs the user's attention more.
type Outcome int

// The outcomes.
const (
	// Running means that the job has not finished.
	Running Outcome = iota
	// Settled means that the MSE in the window is within 1 dB of where it would stay in a longer
	// run. On a landscape, it means that the weights have come to rest.
	Settled
	// NoSteadyState means that the signals are not stationary, or that an event falls in the window.
	NoSteadyState
	// Undecided means that the evidence does not show whether the filter has settled.
	Undecided
	// Unsettled means that the MSE has further to go.
	Unsettled
	// Bursting, Growing and Diverged are the kinds of trouble.
	Bursting
	Growing
	Diverged
)

// Trouble reports whether the filter burst, grew or diverged.
func (o Outcome) Trouble() bool { return o >= Bursting }

// Cause is the checked reason for an outcome. Each constant's comment says what was checked.
type Cause int

// The causes of trouble.
const (
	// NoCause means that no explanation passed its check.
	NoCause Cause = iota
	// PastLimit: the step has reached Finding.Limit.
	PastLimit
	// PastLimitWithLuckyStart: so it has, but the start has no part along an unstable mode.
	PastLimitWithLuckyStart
	// NearLimit: the step is close to Finding.Limit, and a smaller one does better.
	NearLimit
	// StepTooLarge: the same runs with the step Finding.Tried have no trouble. A typed rule also learns in them.
	StepTooLarge
	// SilentRegressor: the same runs with ε = Finding.Tried, and the same mean step, have no trouble.
	SilentRegressor
	// WrongSign: the same runs of a typed rule learn with the negative step Finding.Tried.
	WrongSign
	// NoConjugate: the data are complex, a typed rule has no conj, and no other step that was tried makes it learn.
	NoConjugate
	// SuddenLeap: a typed rule diverged straight from an error of ordinary size, and no other step that was tried makes it learn.
	SuddenLeap
	// WrongEstimate: with a small step, the mean weights run away, since the estimate of the secondary path
	// is more than 90° out. IgnoredPath is the same for a filter that uses no estimate. Both set Finding.Runaway.
	WrongEstimate
	IgnoredPath
	// UndampedMomentum: the momentum is 1 or more.
	UndampedMomentum
)

// The reasons why a filter has not settled, or why the lab cannot tell.
const (
	// ZeroStep: μ is 0, or a typed rule ends with the weights that it started with.
	ZeroStep Cause = iota + UndampedMomentum + 1
	// StepTooSmall: the theory matches the measurement, and settles sooner with a larger step.
	StepTooSmall
	// SlowMode: the same, where the spread of R makes one mode much slower than the rest.
	SlowMode
	// StillFalling and StillRising: the curve, its matching theory or a longer run moves on.
	StillFalling
	StillRising
	// FarFromOptimum: most of the MSE is the error of the mean weights.
	FarFromOptimum
	// NeverForgets: the plant drifts, and the filter weights all samples alike.
	NeverForgets
	// NoFloor: Jmin is 0, and the MSE is far down and still falling.
	NoFloor
	// NeverRests: on a landscape, the weights do not come to rest in a longer run either.
	NeverRests
	// TroubleInTrial: the experiment shows none, but Finding.Trial bursts or diverges.
	TroubleInTrial
	// UnstableInTheory: the runs show no trouble, but the theory predicts growth.
	UnstableInTheory
	// ChangeInWindow: an event falls in the window, at Finding.At.
	ChangeInWindow
	// Frozen: an event holds the weights still, as Finding.Freeze says.
	Frozen
	// PlantMoves: the plant is a function of n.
	PlantMoves
	// TrainingEndsInWindow: the equaliser turns to its own decisions in the window, at Finding.At.
	TrainingEndsInWindow
	// NotStationary: the signals' statistics change with time.
	NotStationary
)

// What keeps a settled filter from Jmin.
const (
	// ExactFit: nothing does. Jmin is 0, and only rounding is left.
	ExactFit Cause = iota + NotStationary + 1
	// Jitter: the mean weights are close to the optimum, or the theory of jitter matches.
	Jitter
	// LargeStep: the same, where the excess is large and the matching theory has less with a smaller step.
	LargeStep
	// Transient: the start has not quite died away, by the matching theory or the mean weights.
	Transient
	// Lag: the matching theory puts Finding.LagShare of the excess down to the drift.
	Lag
	// Leak and Bias: most of the excess is the error of the mean weights, which have stopped moving.
	Leak
	Bias
	// AtRest: on a landscape, the slope is zero at Finding.Position.
	AtRest
)

// Finding is what happened to one filter, why, and the figures that say so.
// A figure that does not apply is zero.
type Finding struct {
	Outcome Outcome
	Cause   Cause

	// Runs is the size of the ensemble. Deterministic marks a filter whose runs are all alike.
	Runs          int
	Deterministic bool
	// OwnOutput marks a filter whose output is not wᴴx, so that Jmin does not bound its error.
	OwnOutput bool
	// Reception is the evidence's.
	Reception *Reception
	// Typed marks a rule that the user wrote.
	Typed bool
	// MSE is the mean over the steady-state window, which is the samples WindowFrom … WindowTo−1.
	MSE                  Estimate
	WindowFrom, WindowTo int
	Jmin                 float64
	// Scale is the natural size of |e|².
	Scale float64

	// StageFrom is the instant of the last event, up to the end of the window, that affects the filter.
	StageFrom int
	// WeightEvent is "cleared", "frozen" or "released", if that is what the event did to the weights.
	WeightEvent string
	// IsFrozen says that the weights hold still at the end of the window, and Freeze for how long.
	IsFrozen bool
	Freeze   Freeze
	// At is the instant of divergence, of a change in the window, or of settling.
	At int
	// AffectedRuns counts the runs that diverged or burst.
	AffectedRuns int
	// FinalMSE is the last point of the learning curve.
	FinalMSE float64

	// Step is μ, in the stage that the cause is about.
	Step float64
	// Limit is the bound on the step that the cause names.
	Limit Limit
	// Tried is the value of μ or ε with which the trouble went away.
	Tried   float64
	Runaway theory.Runaway
	Misled  Misled
	// Trial is the extra run in which trouble appeared.
	Trial Trial
	// TimeConstant is the longest of the predicted MSE, in samples. Where the curve moves over twice as fast
	// as that, it is the one across the window, and HasSlowerMode is set.
	TimeConstant  float64
	HasSlowerMode bool
	// LagShare is the part of the excess MSE that is due to drift.
	LagShare float64
	// Overshoot is the step times λmax, if steepest descent zigzags. Convention then says how the step is written.
	Overshoot  float64
	Convention filter.Convention
	// Position holds the weights at rest on a landscape.
	Position []float64

	// Departure is set if the measurement and the theory disagree, or the theory has a caveat.
	Departure Departure
	// Advice is set only at the depth WithAdvice.
	Advice Advice
}

// Freeze is the samples From … To−1, over which a filter does not learn. To is 0 for the end of the run.
type Freeze struct {
	From, To int
	// ClearedAt is the first of them at which the weights are cleared, or 0.
	ClearedAt int
}

// Limit is a bound on the step size, and when it holds.
type Limit struct {
	// Name is its formula, or "" if it is a plain number.
	Name  string
	Value float64
	// Why says what goes wrong from that step on, as a clause.
	Why string
	// If events change the bound, it is the one for the samples From … To−1. To is 0 for the end of the run.
	From, To int
}

// Misadjustment returns MSE/Floor − 1. It is not finite if the floor is 0, or if there is none.
func (f Finding) Misadjustment() Estimate {
	return Estimate{Value: f.MSE.Value/f.Floor() - 1, Error: f.MSE.Error / f.Floor()}
}
