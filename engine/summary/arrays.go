package summary

import (
	"math"

	"adaptlab/engine"
	"adaptlab/engine/measure"
)

func hasArray(p *engine.Plan) bool { return p.Steady().Model.Array != nil }

func outputSINR(r *engine.Result, filter int) Value {
	sinr := r.Filters[filter].SINR
	return Value{
		Measured:  measure.Decibels(sinr.Value),
		Error:     10 / math.Ln10 * sinr.Error / sinr.Value,
		Predicted: measure.Decibels(r.Plan.Steady().Model.Array.SINR(r.Plan.Problem().Optimum)),
	}
}
