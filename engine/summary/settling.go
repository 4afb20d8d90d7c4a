package summary

import (
	"adaptlab/engine"
	"adaptlab/engine/diagnose"
)

// settlingTime is the instant from which the learning curve stays within 1 dB of its steady level.
func settlingTime(r *engine.Result, filter int) Value {
	value := Value{Measured: unknown, Error: unknown, Predicted: unknown}
	if finding := r.Filters[filter].Finding; finding.Outcome == diagnose.Settled && finding.Cause != diagnose.AtRest {
		value.Measured = float64(finding.At)
	}
	if hasTheory(r, filter) {
		value.Predicted = r.PredictedSettling(filter)
	}
	return value
}
