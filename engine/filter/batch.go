package filter

import (
	"adaptlab/engine/lanes"
	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

// Batch forms the weights afresh at each sample, from R̂ = Σxxᴴ and p̂ = Σxd* so far. It keeps R̂
// as triangular factors, so it does far less work than the textbook count.
// While R̂ is singular, solve fits as many of the first taps as the samples determine.
type Batch struct {
	Method string `json:"method" label:"Method" words:"Solve the equations|Assume white input" default:"\"solve\"" options:"solve white" help:"Solving gives R̂⁻¹p̂. Assuming white input divides p̂ by the input's true power, which is right only for white input."`
}

var (
	_ Tuned       = (*Batch)(nil)
	_ Guarded     = (*Batch)(nil)
	_ Remembering = (*Batch)(nil)
	_ Predictor   = (*Batch)(nil)
)

const batchSums = `R_hat = R_hat + x*x';
p_hat = p_hat + conj(d)*x;
`

// RuleText implements Stated.
func (a *Batch) RuleText() rule.Text {
	if a.isShortcut() {
		return rule.Text{
			Setup: "p_hat = zeros(M, 1);",
			Update: `p_hat = p_hat + conj(d)*x;
w = p_hat/((n + 1)*real(trace(R))/M);`,
		}
	}
	return rule.Text{Setup: "R_hat = zeros(M, M);\np_hat = zeros(M, 1);", Update: batchSums + `w = R_hat\p_hat;`}
}

// GuardedRule implements Guarded. R̂ is always singular at first, so this solves by an elimination that allows for it.
func (a *Batch) GuardedRule([]Algorithm) rule.Text {
	text := a.RuleText()
	if !a.isShortcut() {
		text.Update = batchSums + `% This is w = R_hat\p_hat, but it leaves out a tap that so far only repeats earlier ones.
A = [R_hat, p_hat];
for k = 1:M
  scale = 0;
  if real(A(k, k)) > 1e-11*real(R_hat(k, k))
    scale = 1/real(A(k, k));
  end
  row = scale*A(k, :);
  A = A - A(:, k)*row;
  A(k, :) = row;
end
w = A(:, end);`
	}
	return text
}

// ForgetsNothing implements Remembering.
func (a *Batch) ForgetsNothing() bool { return true }

// isShortcut reports whether R is taken to be σ²I, so that nothing is solved.
func (a *Batch) isShortcut() bool { return a.Method == "white" }

// NewFilter implements Tuned.
func (a *Batch) NewFilter(ws *Workspace) Filter {
	if a.isShortcut() {
		return &shortcutFilter{transversal: newTransversal(ws), crossSum: ws.newVector()}
	}
	return &batchFilter{transversal: newTransversal(ws), factors: newFactors(ws.Block, ws.Size())}
}

type batchFilter struct {
	transversal
	factors *factors
}

func (f *batchFilter) Adapt(from, to int) {
	for n := from; n < to; n++ {
		f.w.ComputeError(n)
		for component := range f.Components {
			f.factors.add(f.Regressor(n, component), f.At(f.D, n, component))
		}
		f.factors.solve(f.w.Values()) // w = R̂⁻¹p̂
	}
}

type shortcutFilter struct {
	transversal
	crossSum []float64 // Σ x d*
}

func (f *shortcutFilter) Adapt(from, to int) {
	power := inputLevel(f.problem())
	for n := from; n < to; n++ {
		f.w.ComputeError(n)
		f.AddGradient(f.crossSum, f.D, n)
		lanes.Scale(f.w.Values(), 1/(float64(n+1)*power), f.crossSum) // w = p̂/σ²
	}
}

// Describe implements Algorithm.
func (a *Batch) Describe(taps int) Description {
	m := float64(taps)
	if a.isShortcut() {
		return Description{Variant: "Shortcut", Biased: true}
	}
	return Description{
		// A textbook uses the symmetry of R̂. That takes M each for y and p̂, M(M+1)/2 for R̂, and
		// M(M² + 9M − 4)/6 for the solution by LDLᵀ.
		Multiplications:       m * (m*m + 12*m + 11) / 6,
		ActualMultiplications: 4*m*m + 4*m,
		State:                 taps * taps,
		MostTaps:              256,
	}
}

// Resolve implements Algorithm.
func (a *Batch) Resolve(*theory.Problem) error { return nil }

// Predict implements Predictor.
func (a *Batch) Predict(p *theory.Problem) *theory.Dynamics {
	if a.isShortcut() || p.Rank() < p.Taps || p.Drift > 0 {
		return nil
	}
	return leastSquaresDynamics(p, "least-squares theory for independent Gaussian data")
}
