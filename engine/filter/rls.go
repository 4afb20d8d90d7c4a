package filter

import (
	"math"

	"adaptlab/engine/lanes"
	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

// RLS is exponentially weighted recursive least squares, from P = I/δ.
//
// With β < 1, P grows without limit along any mode that the input does not excite. This filter
// holds it below a ceiling that an exciting input never reaches.
type RLS struct {
	Forgetting float64  `json:"forgetting" label:"Forgetting factor" symbol:"β" default:"0.99" range:"[0.01,1]" is:"live" help:"The weight of a sample falls by this factor at each step; 1 forgets nothing."`
	Delta      *float64 `json:"delta" label:"Regulariser" symbol:"δ" range:"[1e-100,1e100]" auto:"0.01·tr R/taps" help:"P starts as I/δ. A smaller δ trusts the starting weights less."`
}

var (
	_ Tuned                = (*RLS)(nil)
	_ Guarded              = (*RLS)(nil)
	_ Remembering          = (*RLS)(nil)
	_ Forgetful            = (*RLS)(nil)
	_ InitiallyRegularised = (*RLS)(nil)
	_ Predictor            = (*RLS)(nil)
	_ Warner               = (*rlsFilter)(nil)
)

// RuleText implements Stated.
func (a *RLS) RuleText() rule.Text {
	return rule.Text{
		Setup: "P = eye(M)/delta;",
		Update: `g = P*x;
k = g/(forgetting + real(x'*g));
w = w + conj(e)*k;
P = (P - k*g')/forgetting;`,
	}
}

// GuardedRule implements Guarded. It has no ceiling on P, so Warning tells the user when that was reached.
func (a *RLS) GuardedRule([]Algorithm) rule.Text {
	text := a.RuleText()
	text.Update += "\nP = (P + P')/2;  % rounding would otherwise grow a part that is not symmetric"
	return text
}

const (
	// windUpCeiling bounds each diagonal entry of P times the input's power.
	windUpCeiling = 1e9
	// largestScale is how far s may grow before it is folded into Q.
	largestScale = 10
)

// rlsFilter keeps P as sQ, so that dividing P by β costs one operation on the number s.
// In terms of Q, the recursion is the same with β/s in place of β.
// A complex sample is two real ones, x and −j·x, which P leaves orthogonal.
type rlsFilter struct {
	transversal
	*RLS
	q       *lanes.SymmetricMatrix
	scale   *float64 // s
	woundUp *float64 // 1 once P has been held at the ceiling

	g      []float64
	factor []float64 // one value for each lane, which ends as 1/√γ
}

// NewFilter implements Tuned.
func (a *RLS) NewFilter(ws *Workspace) Filter {
	return &rlsFilter{
		transversal: newTransversal(ws),
		RLS:         a,
		q:           lanes.NewSymmetricMatrix(ws.Block, ws.Size(), 1 / *a.Delta),
		scale:       ws.Arena.Float(1),
		woundUp:     ws.Arena.Float(0),
		g:           ws.newVector(),
		factor:      ws.NewScalar(0),
	}
}

// Adapt works with k = g/√γ, so that the matrix it subtracts is exactly symmetric.
func (f *rlsFilter) Adapt(from, to int) {
	for n := from; n < to; n++ {
		f.w.ComputeError(n)
		beta := f.Forgetting / *f.scale
		for component := range f.Components {
			x := f.Regressor(n, component)
			e := f.At(f.E, n, component)
			f.q.Apply(f.g, x)                              // g = Qx
			lanes.Dot(f.factor, f.g, x)                    // xᴴg
			lanes.Reciprocal(f.factor, 1, beta, f.factor)  // 1/γ
			lanes.Sqrt(f.factor, f.factor)                 // 1/√γ
			k := f.q.Downdate(f.factor, f.g)               // Q ← Q − ggᴴ/γ
			lanes.AddProduct(f.w.Values(), f.factor, e, k) // w ← w + g e*/γ
		}
		*f.scale /= f.Forgetting // P ← P/β
		if *f.scale > largestScale {
			f.q.Scale(*f.scale)
			*f.scale = 1
			f.limitWindUp()
		}
	}
}

// limitWindUp looks for diagonal entries of P above the ceiling. For each, it feeds the filter a
// faint made-up sample on that tap alone, with no error: P shrinks there, and w does not move.
func (f *rlsFilter) limitWindUp() {
	ceiling := windUpCeiling / inputLevel(f.problem())
	for i := range f.Size() {
		row := f.q.Row(i)
		tooLarge := false
		clear(f.factor)
		for lane, diagonal := range f.Entry(row, i) {
			if diagonal > ceiling {
				f.factor[lane] = math.Sqrt(1 / (diagonal + ceiling/10))
				tooLarge = true
			}
		}
		if tooLarge {
			f.q.Downdate(f.factor, row)
			*f.woundUp = 1
		}
	}
}

// Warning implements Warner.
func (f *rlsFilter) Warning() string {
	if *f.woundUp == 0 {
		return ""
	}
	return "the input excites too few modes within its memory, so P would have grown without limit (wind-up). " +
		"The lab held P at a ceiling; the textbook recursion would have broken down."
}

// Describe implements Algorithm.
func (a *RLS) Describe(taps int) Description { return Description{State: taps * taps, MostTaps: 256} }

// Resolve implements Algorithm.
func (a *RLS) Resolve(p *theory.Problem) error {
	a.Delta = orDefault(a.Delta, 0.01*inputLevel(p))
	return nil
}

// Predict implements Predictor. The excess is Jmin·M/N, where N is the number of samples in the
// filter's memory: n − M − 1 if β = 1, tending to (1+β)/(1−β) otherwise. Drift adds
// q·tr R/(2(1−β)) to the final value, or a share of that if it is a Markov drift.
func (a *RLS) Predict(p *theory.Problem) *theory.Dynamics {
	beta := a.Forgetting
	switch {
	case p.Rank() < p.Taps, beta == 1 && p.Drift > 0:
		return nil
	case beta == 1:
		return leastSquaresDynamics(p, "least-squares theory for independent Gaussian data, with a small δ")
	}
	lag := p.DriftShare(beta) * p.Drift * p.Trace / (2 * (1 - beta))
	excess := p.Jmin*float64(p.Taps)*(1-beta)/(1+beta) + lag
	return &theory.Dynamics{
		Basis:  "an approximation for β near 1 and a small δ",
		Excess: excess,
		Curve: func(n int) float64 {
			faded := math.Pow(beta, spareSamples(p, n))
			return p.Jmin + (excess-lag)*(1+faded)/(1-faded) + lag*(1-faded)
		},
	}
}

// ForgettingFactor implements Forgetful.
func (a *RLS) ForgettingFactor() float64 { return a.Forgetting }

// ForgetsNothing implements Remembering.
func (a *RLS) ForgetsNothing() bool { return a.Forgetting == 1 }

// SetForgettingFactor implements Forgetful.
func (a *RLS) SetForgettingFactor(beta float64) { a.Forgetting = beta }

// InitialRegulariser implements InitiallyRegularised.
func (a *RLS) InitialRegulariser() float64 { return *a.Delta }

// SetInitialRegulariser implements InitiallyRegularised.
func (a *RLS) SetInitialRegulariser(delta float64) { a.Delta = &delta }
