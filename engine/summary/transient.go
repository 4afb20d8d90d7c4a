package summary

import (
	"math"

	"adaptlab/engine"
	"adaptlab/engine/diagnose"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// IsUnsettled reports whether a filter's value may not be its steady one. A filter has settled when its
// MSE is within 1 dB of the final level, but the small excess over Jmin can then be many times its own.
func (s Summary) IsUnsettled(r *engine.Result, index int) bool {
	switch r.Filters[index].Finding.Outcome {
	case diagnose.Undecided, diagnose.Unsettled, diagnose.Bursting:
		return !s.OfProblem
	}
	return s.ShowsExcess && mayHaveTransientLeft(r, index) && !s.isNearPrediction(s.In(r, index))
}

func (s Summary) isNearPrediction(value Value) bool {
	gap := value.Measured - value.Predicted
	if s.Unit != "dB" {
		gap = 10 * math.Log10(value.Measured/value.Predicted)
	}
	return math.Abs(gap) <= 1
}

// mayHaveTransientLeft reports whether much of a settled filter's excess over Jmin may be what is left of its start.
func mayHaveTransientLeft(r *engine.Result, index int) bool {
	const rounding = 1e-9
	finding := r.Filters[index].Finding
	if finding.Outcome != diagnose.Settled || !(finding.Misadjustment().Value > rounding) {
		return false
	}
	return finding.Cause == diagnose.Transient || finding.Cause == diagnose.NoCause && meanIsShortOfOptimum(r, index)
}

// meanIsShortOfOptimum serves where no theory matches. It reports whether the error of the mean weights is a
// third of the excess, beyond what the jitter of so many runs would leave, in a filter that ends at the optimum.
func meanIsShortOfOptimum(r *engine.Result, index int) bool {
	f, description, problem := &r.Filters[index], r.Plan.Descriptions[index], r.Plan.Problem()
	leaky, isLeaky := r.Plan.Steady().Filters[index].(filter.Leaky)
	mayEndElsewhere := description.Biased || description.OwnOutput || description.Blind || isLeaky && leaky.Leakage() > 0
	if mayEndElsewhere || f.Finding.Misled.MSE > 0 || !isQuadratic(r.Plan) || problem.Drift > 0 || f.MeanWeights.IsZero() {
		return false
	}
	shared := problem.Cost(param.Interleave(f.MeanWeights.Values(), r.Plan.Components)) - problem.Jmin
	excess := f.Finding.MSE.Value - problem.Jmin
	return shared > (1.0/3+4/float64(r.Runs))*excess
}
