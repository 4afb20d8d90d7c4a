package filter

import (
	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

// IIR is an output-error filter with feedback, w(z)/(1 + a₁z⁻¹ + …) (White, 1975; Shynk, "Adaptive IIR
// filtering", 1989). The gradients of y, u for w and v for a, pass through the same feedback. The step
// is normalised by their energy. Nothing keeps the poles stable, and the surface may have local minima.
type IIR struct {
	NormalisedStep
	Poles int      `json:"poles" label:"Poles" symbol:"K" default:"2" range:"[1,32]" help:"The number of feedback coefficients."`
	Ratio *float64 `json:"ratio" label:"Step of the feedback" symbol:"κ" range:"[0,1e100]" auto:"σx²/σd²" is:"live" help:"The step of the feedback coefficients, as a multiple of that of the weights."`
	Eps   *float64 `json:"eps" label:"Regulariser" symbol:"ε" range:"[1e-100,1e100]" auto:"0.001·tr R" is:"live" help:"Keeps the step bounded when the input is nearly silent."`
}

// RuleText implements Stated.
func (a *IIR) RuleText() rule.Text {
	return rule.Text{
		Setup: `a = zeros(poles, 1);
past = zeros(poles, 1);  % of y
U = zeros(M, poles);
V = zeros(poles, poles);`,
		Output: `y = w'*x - a'*past;`,
		Update: `u = x - U*a;
v = -past - V*a;
g = mu*e/(eps + norm(u)^2 + ratio*norm(v)^2);
w = w + g*u;
a = a + ratio*g*v;
past = [y; past(1:end-1)];
U = [u, U(:, 1:end-1)];
V = [v, V(:, 1:end-1)];`,
	}
}

// Describe implements Algorithm.
func (a *IIR) Describe(int) Description { return Description{Normalised: true, Denominator: "a"} }

// Resolve implements Algorithm.
func (a *IIR) Resolve(p *theory.Problem) error {
	a.Ratio = orBounded(a.Ratio, inputLevel(p)/desiredLevel(p))
	a.Eps = orBounded(a.Eps, defaultEps(p))
	return needRealData(p, "the IIR filter is")
}
