package summary

import "adaptlab/engine"

func hasFloor(p *engine.Plan) bool   { return p.Problem().Landscape == nil && p.Problem().Jmin > 0 }
func knowsClean(p *engine.Plan) bool { return p.Steady().Model.KnowsClean() }

func steadyMSE(r *engine.Result, filter int) Value {
	f := &r.Filters[filter]
	value := Value{Measured: float64(f.SteadyMSE), Error: f.Finding.MSE.Error, Predicted: unknown}
	if f.Theory != nil && (r.Plan.Steady().Model.Stationary || f.Finding.Deterministic) {
		value.Predicted = float64(f.Theory.SteadyMSE)
	}
	return value
}

func misadjustment(r *engine.Result, filter int) Value {
	mse, jmin := steadyMSE(r, filter), r.Plan.Problem().Jmin
	return Value{
		Measured:  float64(r.Filters[filter].Misadjustment),
		Error:     mse.Error / jmin,
		Predicted: mse.Predicted/jmin - 1,
	}
}

func cleanMSE(r *engine.Result, filter int) Value {
	return Value{Measured: orUnknown(r.Filters[filter].CleanMSE), Error: unknown, Predicted: unknown}
}
