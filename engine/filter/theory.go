package filter

import (
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// DynamicsOf returns the best theory of an algorithm on a problem, or nil if there is none.
func DynamicsOf(a Algorithm, p *theory.Problem) *theory.Dynamics {
	if predictor, ok := a.(Predictor); ok && p.Landscape == nil && theoryApplies(a, p) {
		return predictor.Predict(p)
	}
	return nil
}

// UsualDynamicsOf returns the simpler theory that lectures give, or nil if there is none.
func UsualDynamicsOf(a Algorithm, p *theory.Problem) *theory.Dynamics {
	if predictor, ok := a.(UsualPredictor); ok && theoryApplies(a, p) {
		return predictor.PredictUsual(p)
	}
	return nil
}

func theoryApplies(a Algorithm, p *theory.Problem) bool {
	return p.Motion == nil && !learnsFromDecisions(a, p) && !ignoresSecondaryPath(a, p)
}

// learnsFromDecisions reports whether the filter's d may be wrong, which none of the theories allows for.
func learnsFromDecisions(a Algorithm, p *theory.Problem) bool {
	return p.HasDecisions() && !a.Describe(p.Taps).Deterministic
}

// FrozenDynamics returns the theory of weights that hold still, or nil if the modes are unknown.
func FrozenDynamics(p *theory.Problem) *theory.Dynamics {
	return p.Modal("weights that hold still", 1, func(int, float64) theory.Mode { return theory.Mode{Factor: 1, VarianceDecay: 1} })
}

// LimitsOf returns the limits on an algorithm's μ that are known, from the largest down.
func LimitsOf(a Algorithm, p *theory.Problem) []Limit {
	limited, ok := a.(Limited)
	if !ok || ignoresSecondaryPath(a, p) {
		return nil
	}
	var known []Limit
	for _, limit := range limited.Limits(p) {
		if param.Finite(limit.Value) {
			known = append(known, ConventionOf(a).LimitOnMu(limit))
		}
	}
	return known
}

// DefaultStep returns the step size that an algorithm of this kind has when none is given, or 0.
func DefaultStep(a Algorithm, p *theory.Problem) float64 {
	var plain Algorithm
	name := map[string]any{Catalogue.Key: Catalogue.Of(a).Name}
	if param.Decode(name, &plain) != nil || plain.Resolve(p) != nil {
		return 0
	}
	step, _ := StepOf(plain)
	return step / ConventionOf(a).Factor()
}
