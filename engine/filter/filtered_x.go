package filter

import (
	"slices"

	"adaptlab/engine/rule"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// FxLMS is filtered-x LMS (Morgan, 1980; Widrow and Stearns, 1985). A secondary path s lies between
// y and the error, so the gradient of |e|² is along s∗x. The rule has only an estimate of s, and with
// a small step it converges if that is less than 90° out of phase wherever x has power.
type FxLMS struct {
	Mu   *float64 `json:"mu" label:"Step size" symbol:"μ" range:"[0,1e100]" auto:"0.1/tr R, or less if the secondary path has a delay" is:"live" help:"How far each update moves."`
	Leak float64  `json:"leak" label:"Leakage" symbol:"γ" default:"0" range:"[0,1e30]" is:"live" help:"Shrinks the weights by 1 − μγ at each update."`
}

// FxNLMS is filtered-x LMS with its step divided by the energy of the filtered input.
type FxNLMS struct {
	NormalisedStep
	Leak float64  `json:"leak" label:"Leakage" symbol:"γ" default:"0" range:"[0,1e30]" is:"live" help:"Shrinks the weights by 1 − μγ at each update."`
	Eps  *float64 `json:"eps" label:"Regulariser" symbol:"ε" range:"[1e-100,1e100]" auto:"0.01·tr R" is:"live" help:"Keeps the step bounded when the filtered input is nearly silent."`
}

var (
	_ Guarded     = (*FxLMS)(nil)
	_ StepSized   = (*FxLMS)(nil)
	_ Leaky       = (*FxLMS)(nil)
	_ Predictor   = (*FxLMS)(nil)
	_ Guarded     = (*FxNLMS)(nil)
	_ Leaky       = (*FxNLMS)(nil)
	_ Regularised = (*FxNLMS)(nil)
)

// filteredXRule returns the rule that adds a term in u, the filtered input, to the weights.
func filteredXRule(stages []Algorithm, term string) rule.Text {
	kept := "w"
	if slices.ContainsFunc(stages, func(a Algorithm) bool { return a.(Leaky).Leakage() != 0 }) {
		kept = "(1 - mu*leak)*w"
	}
	return rule.Text{
		Setup: `r = zeros(numel(s_hat), 1);  % the latest inputs
u = zeros(M, 1);  % x, filtered by the estimate s_hat of the secondary path`,
		Update: `r = [x(1); r(1:end-1)];
u = [s_hat.'*r; u(1:end-1)];
w = ` + kept + ` + ` + term + `;`,
	}
}

// RuleText implements Stated.
func (a *FxLMS) RuleText() rule.Text { return a.GuardedRule([]Algorithm{a}) }

// GuardedRule implements Guarded.
func (a *FxLMS) GuardedRule(stages []Algorithm) rule.Text {
	return filteredXRule(stages, "mu*conj(e)*u")
}

// Describe implements Algorithm.
func (a *FxLMS) Describe(int) Description {
	d := Description{NeedsDelayLine: true}
	if a.Leak > 0 {
		d.Variant = "Leaky FxLMS"
	}
	return d
}

// Resolve implements Algorithm. An update that is felt Δ samples late needs μλΔ well below 1.
func (a *FxLMS) Resolve(p *theory.Problem) error {
	mu := defaultMu(p)
	if p.SecondaryPath != nil && p.Trace > 0 {
		largest := p.Trace
		if p.Eigenvalues != nil {
			largest = p.Eigenvalues[0]
		}
		mu /= max(1, p.SecondaryPath.Delay()*largest/p.Trace)
	}
	a.Mu = orBounded(a.Mu, mu)
	return nil
}

// Predict implements Predictor. With a perfect estimate and a small step, this is LMS on s∗x.
func (a *FxLMS) Predict(p *theory.Problem) *theory.Dynamics {
	s := p.SecondaryPath
	if s == nil || !slices.Equal(signal.TrimZeros(s.Path), signal.TrimZeros(s.Estimate)) {
		return nil
	}
	dynamics := (&LMS{Mu: a.Mu, Leak: a.Leak, Block: 1}).Predict(p)
	if dynamics != nil {
		dynamics.Basis = "an approximation for small steps, which ignores the delay of the secondary path"
	}
	return dynamics
}

// StepSize implements StepSized.
func (a *FxLMS) StepSize() (mu float64, inUse bool) { return *a.Mu, true }

// SetStepSize implements StepSized.
func (a *FxLMS) SetStepSize(mu float64) { a.Mu = &mu }

// Leakage implements Leaky.
func (a *FxLMS) Leakage() float64 { return a.Leak }

// SetLeakage implements Leaky.
func (a *FxLMS) SetLeakage(gamma float64) { a.Leak = gamma }

// RuleText implements Stated.
func (a *FxNLMS) RuleText() rule.Text { return a.GuardedRule([]Algorithm{a}) }

// GuardedRule implements Guarded.
func (a *FxNLMS) GuardedRule(stages []Algorithm) rule.Text {
	return filteredXRule(stages, "mu*conj(e)*u/(eps + norm(u)^2)")
}

// Describe implements Algorithm.
func (a *FxNLMS) Describe(int) Description {
	d := Description{NeedsDelayLine: true, Normalised: true}
	if a.Leak > 0 {
		d.Variant = "Leaky FxNLMS"
	}
	return d
}

// Resolve implements Algorithm. Its ε is ten times that of NLMS, since u is silent at the start.
func (a *FxNLMS) Resolve(p *theory.Problem) error {
	a.Eps = orBounded(a.Eps, 10*defaultEps(p))
	return nil
}

// Leakage implements Leaky.
func (a *FxNLMS) Leakage() float64 { return a.Leak }

// SetLeakage implements Leaky.
func (a *FxNLMS) SetLeakage(gamma float64) { a.Leak = gamma }

// Regulariser implements Regularised.
func (a *FxNLMS) Regulariser() float64 { return *a.Eps }

// SetRegulariser implements Regularised.
func (a *FxNLMS) SetRegulariser(eps float64) { a.Eps = &eps }

// GradientOf describes the update of LMS, NLMS and their filtered-x forms. It reports false for any other algorithm.
func GradientOf(a Algorithm) (theory.Gradient, bool) {
	switch a := a.(type) {
	case *LMS:
		return theory.Gradient{Leak: a.Leak}, true
	case *NLMS:
		return theory.Gradient{Normalised: true, Eps: *a.Eps}, true
	case *FxLMS:
		return theory.Gradient{Filtered: true, Leak: a.Leak}, true
	case *FxNLMS:
		return theory.Gradient{Filtered: true, Leak: a.Leak, Normalised: true, Eps: *a.Eps}, true
	}
	return theory.Gradient{}, false
}

// ignoresSecondaryPath reports whether the problem has a secondary path that the algorithm's theory and
// limits take no account of. Steepest descent needs none, since it works on R and p.
func ignoresSecondaryPath(a Algorithm, p *theory.Problem) bool {
	_, isFiltered := a.(*FxLMS)
	return p.SecondaryPath != nil && !isFiltered && !a.Describe(p.Taps).Deterministic
}
