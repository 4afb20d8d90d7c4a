package diagnose

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"adaptlab/engine/filter"
)

// DepartureKind is the way in which a measurement and its theory differ.
type DepartureKind int

// The kinds of departure.
const (
	// NoDeparture means that they agree, or that there is no theory.
	NoDeparture DepartureKind = iota
	// NotApplicable: the theory needs stationary signals.
	NotApplicable
	// NoGrowthSeen: the theory predicts growth, but the runs show none.
	NoGrowthSeen
	// SteadyGap: a settled filter's misadjustment is not the predicted one.
	SteadyGap
	// TransientGap: the learning curves are apart for a while.
	TransientGap
	// Approximate: they agree within chance, but the theory is known to be off here.
	Approximate
	// OtherNoise: no gap was measured, but the theory needs Gaussian noise.
	OtherNoise
)

// Departure says where a measurement leaves its theory by more than chance, and which of the
// theory's assumptions do not hold.
type Departure struct {
	Kind DepartureKind
	// Predicted is the misadjustment by theory, for a SteadyGap.
	Predicted float64
	// For a TransientGap, the measured curve is Decibels above the predicted one over From … To−1.
	Decibels float64
	From, To int

	Failed FailedAssumptions
	// Basis names the theory.
	Basis string
}

// FailedAssumptions lists what the theory assumes that is not so.
type FailedAssumptions struct {
	WhiteError, IndependentRegressors, GaussianInput, GaussianNoise, SmallDelta bool
}

func (x *examination) findDeparture() {
	f := &x.finding
	if x.dynamics == nil || x.Description.Deterministic || f.Cause == ChangeInWindow || f.Cause == ZeroStep {
		return
	}
	d := &f.Departure
	switch {
	case f.Cause == NotStationary:
		d.Kind = NotApplicable
		return
	case x.theoryPredictsGrowth():
		// Any other finding says so itself, or has seen the filter misbehave.
		if f.Outcome == Settled {
			d.Kind = NoGrowthSeen
		}
	case x.hasSteadyGap():
		d.Kind = SteadyGap
		d.Predicted = x.dynamics.Excess / x.problem.Jmin
	case x.findTransientGap():
		d.Kind = TransientGap
	case x.dynamics.Modes != nil && x.Signals.ColouredError():
		d.Kind = Approximate
	case x.lacksGaussianNoise():
		d.Kind = OtherNoise
	}
	if d.Kind != NoDeparture {
		d.Failed = x.failedAssumptions()
		d.Basis = x.dynamics.Basis
	}
}

// hasSteadyGap compares the final values, and so only where the predicted curve has reached its own.
func (x *examination) hasSteadyGap() bool {
	f := &x.finding
	predicted := x.dynamics.Excess
	if f.Outcome != Settled || f.Runs < fewRuns || x.problem.Jmin == 0 {
		return false
	}
	// Runs that are all alike have no standard error, and differ from their theory by rounding.
	const rounding = 1e-6
	tolerance := 0.15*predicted + 4*f.MSE.Error + rounding*x.problem.Jmin
	if math.Abs(f.MSE.Value-x.predictedFinal()) <= tolerance {
		return false
	}
	inWindow := x.predictedInWindow()
	if math.IsNaN(inWindow) {
		// With no predicted curve, the mean weights must show that the transient is over.
		return f.Cause == Jitter
	}
	return math.Abs(inWindow-x.predictedFinal()) <= 0.1*predicted
}

// findTransientGap compares the two curves over stretches that double in length.
func (x *examination) findTransientGap() bool {
	const leastRuns = 50
	m, d := &x.Measured, &x.finding.Departure
	if m.Runs < leastRuns || !x.HasPredictedCurve {
		return false
	}
	curve := x.predictedMSE()
	worst, worstFrom := 0.0, 0
	for from := 8; 2*from <= len(curve); from *= 2 {
		measured := stat.Mean(m.MSE[from:2*from], nil)
		predicted := stat.Mean(curve[from:2*from], nil)
		gap := 10 * math.Log10(measured/predicted)
		if math.Abs(gap) > math.Abs(worst) && min(measured, predicted) > 1e-20*x.Scale {
			worst = gap
			worstFrom = from
		}
	}
	if math.Abs(worst) < 1+16/math.Sqrt(float64(m.Runs)) {
		return false
	}
	d.Decibels = worst
	d.From = worstFrom
	d.To = 2 * worstFrom
	return true
}

func (x *examination) lacksGaussianNoise() bool {
	return x.dynamics.NeedsGaussianNoise && x.Signals.NonGaussianNoise
}

func (x *examination) failedAssumptions() FailedAssumptions {
	failed := FailedAssumptions{
		WhiteError:            x.Signals.ColouredError(),
		IndependentRegressors: !x.Signals.Independent,
		GaussianInput:         !x.Signals.Gaussian,
		GaussianNoise:         x.lacksGaussianNoise(),
	}
	if regularised, ok := x.stage.Algorithm.(filter.InitiallyRegularised); ok {
		failed.SmallDelta = regularised.InitialRegulariser() > x.problem.InputPower()
	}
	return failed
}
