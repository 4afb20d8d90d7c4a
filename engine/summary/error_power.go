package summary

import "adaptlab/engine"

func isQuadratic(p *engine.Plan) bool { return p.Problem().Landscape == nil }
func hasFloor(p *engine.Plan) bool    { return isQuadratic(p) && p.Problem().Jmin > 0 }
func knowsClean(p *engine.Plan) bool  { return p.Steady().Model.KnowsClean() }

// hasTheory reports whether a filter has a theory that applies to these signals.
func hasTheory(r *engine.Result, filter int) bool {
	f := &r.Filters[filter]
	return f.Theory != nil && (r.Plan.Steady().Model.Stationary || f.Finding.Deterministic)
}

func steadyMSE(r *engine.Result, filter int) Value {
	f := &r.Filters[filter]
	value := Value{Measured: float64(f.SteadyMSE), Error: f.Finding.MSE.Error, Predicted: unknown}
	if hasTheory(r, filter) {
		value.Predicted = float64(f.Theory.SteadyMSE)
	}
	return value
}

func excessMSE(r *engine.Result, filter int) Value {
	mse, jmin := steadyMSE(r, filter), r.Filters[filter].Finding.Floor()
	// An event in the window changes Jmin there, so no one excess is defined.
	if r.Plan.LastChange() > r.Plan.WindowFrom {
		mse.Measured = unknown
	}
	return Value{Measured: mse.Measured - jmin, Error: mse.Error, Predicted: mse.Predicted - jmin}
}

func misadjustment(r *engine.Result, filter int) Value {
	excess, jmin := excessMSE(r, filter), r.Filters[filter].Finding.Floor()
	return Value{Measured: excess.Measured / jmin, Error: excess.Error / jmin, Predicted: excess.Predicted / jmin}
}

func usualMSE(r *engine.Result, filter int) float64 {
	t := r.Filters[filter].Theory
	if t == nil || t.Usual == nil || !r.Plan.Steady().Model.Stationary {
		return unknown
	}
	return float64(t.Usual.SteadyMSE)
}

func usualExcess(r *engine.Result, filter int) float64 {
	return usualMSE(r, filter) - r.Plan.Problem().Jmin
}

func usualMisadjustment(r *engine.Result, filter int) float64 {
	return usualExcess(r, filter) / r.Plan.Problem().Jmin
}

func cleanMSE(r *engine.Result, filter int) Value {
	f := &r.Filters[filter]
	return Value{Measured: orUnknown(f.CleanMSE), Error: orUnknown(f.CleanError), Predicted: unknown}
}
