package filter

import (
	"math"

	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

// The sign algorithms replace the error, the input or both by their signs, to save multiplications.

// SignError is LMS with the sign of the error.
type SignError struct{ signStep }

// SignData is LMS with the sign of each input.
type SignData struct{ signStep }

// SignSign is LMS with both signs.
type SignSign struct{ signStep }

// signStep is the step size that the three have in common.
type signStep struct {
	conventional
	LevelledStep
}

// ruleAlong returns the rule that steps along a direction.
func (s *signStep) ruleAlong(direction string) rule.Text {
	return rule.Text{Update: "w = w + " + s.convention.stepInRule() + "*" + direction + ";"}
}

var _ Predictor = (*SignError)(nil)

// RuleText implements Stated.
func (a *SignError) RuleText() rule.Text { return a.ruleAlong("sign(e)*x") }

// RuleText implements Stated.
func (a *SignData) RuleText() rule.Text { return a.ruleAlong("e*sign(x)") }

// RuleText implements Stated.
func (a *SignSign) RuleText() rule.Text { return a.ruleAlong("sign(e)*sign(x)") }

// Describe implements Algorithm.
func (a *SignError) Describe(int) Description { return Description{} }

// Describe implements Algorithm.
func (a *SignData) Describe(int) Description { return Description{} }

// Describe implements Algorithm.
func (a *SignSign) Describe(int) Description { return Description{} }

// Resolve implements Algorithm.
func (a *SignError) Resolve(p *theory.Problem) error { return a.resolveSigned(p, math.Sqrt(p.Power)/4) }

// Resolve implements Algorithm.
func (a *SignData) Resolve(p *theory.Problem) error {
	return a.resolveSigned(p, math.Sqrt(inputLevel(p)))
}

// Resolve implements Algorithm.
func (a *SignSign) Resolve(p *theory.Problem) error {
	return a.resolveSigned(p, math.Sqrt(p.Power*inputLevel(p))/4)
}

// resolveSigned multiplies the default step of LMS by the typical size of what the signs have left out.
func (s *signStep) resolveSigned(p *theory.Problem, typicalSize float64) error {
	s.Mu = orDefault(s.Mu, s.muOf(defaultMu(p)*typicalSize))
	return needRealData(p, "the sign algorithms are")
}

// Predict implements Predictor: with α = √(π/8)·μ·tr R, the excess is (α/2)(α + √(α² + 4Jmin)).
// It stays above zero with no noise at all.
func (a *SignError) Predict(p *theory.Problem) *theory.Dynamics {
	if p.Drift > 0 {
		return nil
	}
	alpha := math.Sqrt(math.Pi/8) * a.step(*a.Mu) * p.Trace
	return &theory.Dynamics{
		Basis:              "a small-step approximation for Gaussian errors",
		NeedsGaussianNoise: true,
		Excess:             alpha / 2 * (alpha + math.Sqrt(alpha*alpha+4*p.Jmin)),
	}
}
