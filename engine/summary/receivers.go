package summary

import (
	"math"

	"adaptlab/engine"
)

func sendsSymbols(p *engine.Plan) bool { return p.Shape.Link != nil }

func symbolErrorRate(r *engine.Result, filter int) Value {
	f := &r.Filters[filter]
	return Value{
		Measured:  orUnknown(f.SymbolErrorRate),
		Error:     float64(f.Receiver.SymbolErrorRateError),
		Predicted: float64(f.Receiver.IdealSymbolErrorRate),
	}
}

func residualISI(r *engine.Result, filter int) Value {
	receiver := r.Filters[filter].Receiver
	return Value{
		Measured:  10 * math.Log10(float64(receiver.ISI)),
		Error:     10 / math.Ln10 * float64(receiver.ISIError/receiver.ISI),
		Predicted: 10 * math.Log10(float64(receiver.OptimumISI)),
	}
}
