package filter

import (
	"adaptlab/engine/param"
	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

// DecisionFeedback is the structure of a decision-feedback equaliser (Austin, 1967): y = wᴴx − bᴴs,
// where s holds the last K values of d. After the training those are its own decisions. The feedback
// cancels what earlier symbols leave behind, and unlike w it amplifies no noise in doing so.
type DecisionFeedback struct {
	Feedback int `json:"feedback" label:"Feedback taps" symbol:"K" default:"2" range:"[1,64]" help:"How many of the latest symbols are fed back."`
}

// ruleText completes a rule, given the statements that update w and b.
func (a *DecisionFeedback) ruleText(setup, update string) rule.Text {
	return rule.Text{
		Setup:  "b = zeros(feedback, 1);\ns = zeros(feedback, 1);" + setup,
		Output: "y = w'*x - b'*s;",
		Update: update + "\ns = [d; s(1:end-1)];",
	}
}

func (a *DecisionFeedback) describe() Description {
	return Description{FedBackSymbols: a.Feedback, Denominator: "b", MostTaps: theory.ModalTaps}
}

// needSymbols rejects a problem that is not an equaliser's.
func needSymbols(p *theory.Problem) error {
	if p.Link != nil {
		return nil
	}
	const fault = "is an equaliser, and this scenario sends no symbols; choose the scenario that equalises a channel"
	return &param.Error{Reason: "this filter " + fault, Predicate: fault}
}

// DFE is a decision-feedback equaliser that learns by LMS.
type DFE struct {
	Mu *float64 `json:"mu" label:"Step size" symbol:"μ" range:"[0,1e100]" auto:"0.1/(tr R + K)" is:"live" help:"How far each update moves."`
	DecisionFeedback
}

var _ StepSized = (*DFE)(nil)

// RuleText implements Stated.
func (a *DFE) RuleText() rule.Text {
	return a.ruleText("", `w = w + mu*conj(e)*x;
b = b - mu*conj(e)*s;`)
}

// Describe implements Algorithm.
func (a *DFE) Describe(int) Description { return a.describe() }

// Resolve implements Algorithm.
func (a *DFE) Resolve(p *theory.Problem) error {
	a.Mu = orBounded(a.Mu, 0.1/(p.Trace+float64(a.Feedback)))
	return needSymbols(p)
}

// StepSize implements StepSized.
func (a *DFE) StepSize() (mu float64, inUse bool) { return *a.Mu, true }

// SetStepSize implements StepSized.
func (a *DFE) SetStepSize(mu float64) { a.Mu = &mu }

// NormalisedDFE is a decision-feedback equaliser that learns by NLMS.
type NormalisedDFE struct {
	NormalisedStep
	DecisionFeedback
	Eps *float64 `json:"eps" label:"Regulariser" symbol:"ε" range:"[1e-100,1e100]" auto:"0.001·tr R" is:"live" help:"Keeps the step bounded when the input is nearly silent."`
}

// RuleText implements Stated.
func (a *NormalisedDFE) RuleText() rule.Text {
	return a.ruleText("", `g = mu*conj(e)/(eps + norm(x)^2 + norm(s)^2);
w = w + g*x;
b = b - g*s;`)
}

// Describe implements Algorithm.
func (a *NormalisedDFE) Describe(int) Description {
	d := a.describe()
	d.Normalised = true
	return d
}

// Resolve implements Algorithm.
func (a *NormalisedDFE) Resolve(p *theory.Problem) error {
	a.Eps = orBounded(a.Eps, defaultEps(p))
	return needSymbols(p)
}

// LeastSquaresDFE is a decision-feedback equaliser that learns by RLS.
type LeastSquaresDFE struct {
	Forgetting float64 `json:"forgetting" label:"Forgetting factor" symbol:"β" default:"0.99" range:"[0.01,1]" is:"live" help:"The weight of a sample falls by this factor at each step; 1 forgets nothing."`
	DecisionFeedback
	Delta *float64 `json:"delta" label:"Regulariser" symbol:"δ" range:"[1e-100,1e100]" auto:"0.01·tr R/taps" help:"P starts as I/δ. A smaller δ trusts the starting weights less."`
}

// RuleText implements Stated.
func (a *LeastSquaresDFE) RuleText() rule.Text {
	return a.ruleText("\nP = eye(M + feedback)/delta;", `u = [x; -s];
g = P*u;
k = g/(forgetting + real(u'*g));
w = w + conj(e)*k(1:M);
b = b + conj(e)*k(M+1:end);
P = (P - k*g')/forgetting;
if mod(n, 8) == 0
  P = (P + P')/2;  % rounding would otherwise grow a part that is not symmetric
end`)
}

// Describe implements Algorithm.
func (a *LeastSquaresDFE) Describe(int) Description { return a.describe() }

// Resolve implements Algorithm.
func (a *LeastSquaresDFE) Resolve(p *theory.Problem) error {
	a.Delta = orBounded(a.Delta, 0.01*inputLevel(p))
	return needSymbols(p)
}
