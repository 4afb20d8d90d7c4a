package engine

import (
	"math"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/param"
)

// PredictedSettling returns the instant from which a filter's predicted curve stays within 1 dB of
// its steady level. It is +Inf if that is after the window, and NaN if there is no such curve.
func (r *Result) PredictedSettling(filter int) float64 {
	f := &r.Filters[filter]
	if f.predictedSettling != nil {
		return *f.predictedSettling
	}
	if !f.hasPredictedCurve() {
		return math.NaN()
	}
	curve, final := f.Theory.MSE[:r.Plan.WindowTo], float64(f.Theory.SteadyMSE)
	if !param.Finite(final) || final == 0 || math.IsNaN(curve[len(curve)-1]) {
		return math.NaN()
	}
	n, settles := diagnose.SettlingTime(curve, f.Finding.StageFrom, final)
	if !settles {
		return math.Inf(1)
	}
	return float64(n)
}
