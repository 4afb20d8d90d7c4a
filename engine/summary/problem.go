package summary

import "adaptlab/engine"

func hasEigenvalues(p *engine.Plan) bool { return isQuadratic(p) && p.Problem().Eigenvalues != nil }

func exactly(value float64) Value { return Value{Measured: value, Error: unknown, Predicted: unknown} }

func leastMSE(r *engine.Result, _ int) Value { return exactly(r.Plan.Problem().Jmin) }
func spread(r *engine.Result, _ int) Value   { return exactly(r.Plan.Problem().Spread()) }
