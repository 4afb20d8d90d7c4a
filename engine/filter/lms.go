package filter

import (
	"math"

	"adaptlab/engine/lanes"
	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

// LMS is the least-mean-squares algorithm (Widrow and Hoff, 1960). It follows the gradient of one
// sample's squared error. With blocks, the weights hold still while that is averaged over B samples.
// Its theory is exact for independent Gaussian regressors. In this file's formulae, μ is the whole step.
type LMS struct {
	conventional

	Mu    *float64 `json:"mu" label:"Step size" symbol:"μ" range:"[0,1e100]" auto:"0.1/tr R" is:"live" help:"How far each update moves."`
	Leak  float64  `json:"leak" label:"Leakage" symbol:"γ" default:"0" range:"[0,1e30]" is:"live" help:"Shrinks the weights by 1 − μγ at each update, or by 1 − 2μγ with steps of 2μ."`
	Block int      `json:"block" label:"Block" symbol:"B" default:"1" range:"[1,1000000]" help:"Averages the gradient over this many samples, and updates once for them."`
}

var (
	_ Tuned          = (*LMS)(nil)
	_ Guarded        = (*LMS)(nil)
	_ StepSized      = (*LMS)(nil)
	_ Blockwise      = (*LMS)(nil)
	_ Leaky          = (*LMS)(nil)
	_ Limited        = (*LMS)(nil)
	_ Predictor      = (*LMS)(nil)
	_ UsualPredictor = (*LMS)(nil)
)

// RuleText implements Stated.
func (a *LMS) RuleText() rule.Text { return a.GuardedRule([]Algorithm{a}) }

// GuardedRule implements Guarded.
func (a *LMS) GuardedRule(stages []Algorithm) rule.Text {
	step := a.convention.stepInRule()
	kept := "w"
	if inAnyStage(stages, func(a *LMS) bool { return a.Leak != 0 }) {
		kept = "(1 - " + step + "*leak)*w"
	}
	if a.Block == 1 {
		return rule.Text{Update: "w = " + kept + " + " + step + "*conj(e)*x;"}
	}
	return rule.Text{
		Setup: "g = zeros(M, 1);",
		Update: `g = g + conj(e)*x;
if mod(n + 1, block) == 0
  w = ` + kept + ` + ` + step + `/block*g;
  g = zeros(M, 1);
end`,
	}
}

// isPlain reports whether this is LMS with neither leakage nor blocks.
func (a *LMS) isPlain() bool { return a.Block == 1 && a.Leak == 0 }

type lmsFilter struct {
	transversal
	*LMS
	steps    *lanes.GradientSteps
	gain     []float64 // μ/B
	gradient []float64 // Σ x e* over the block so far
}

// NewFilter implements Tuned.
func (a *LMS) NewFilter(ws *Workspace) Filter {
	f := &lmsFilter{transversal: newTransversal(ws), LMS: a, gain: ws.NewScalar(0)}
	if a.Block == 1 {
		f.steps = lanes.NewGradientSteps(f.w)
	} else {
		f.gradient = ws.newVector()
	}
	return f
}

func (f *lmsFilter) Adapt(from, to int) {
	lanes.Fill(f.gain, f.step(*f.Mu)/float64(f.Block))
	switch {
	case f.isPlain():
		f.steps.WithFixedGain(from, to, f.gain) // e(n) = d(n) − wᴴx(n), then w ← w + μ·x(n)·e*(n)
	case f.Block == 1:
		f.adaptWithLeak(from, to)
	default:
		f.adaptInBlocks(from, to)
	}
}

func (f *lmsFilter) adaptWithLeak(from, to int) {
	for n := from; n < to; n++ {
		f.w.ComputeError(n)      // e(n) = d(n) − wᴴx(n)
		f.leak()                 // w ← (1 − μγ)w
		f.w.AddUpdate(f.gain, n) // w ← w + μ·x(n)·e*(n)
	}
}

func (f *lmsFilter) adaptInBlocks(from, to int) {
	for n := from; n < to; n++ {
		f.w.ComputeError(n)
		f.AddGradient(f.gradient, f.E, n)
		if (n+1)%f.Block != 0 {
			continue
		}
		if f.Leak != 0 {
			f.leak()
		}
		lanes.AddScaled(f.w.Values(), f.gain, f.gradient) // w ← w + (μ/B) Σ x e*
		clear(f.gradient)
	}
}

func (f *lmsFilter) leak() {
	w := f.w.Values()
	lanes.Scale(w, 1-f.step(*f.Mu)*f.Leak, w)
}

// Describe implements Algorithm.
func (a *LMS) Describe(int) Description {
	switch {
	case a.Block > 1 && a.Leak > 0:
		return Description{Variant: "Leaky block LMS"}
	case a.Block > 1:
		return Description{Variant: "Block LMS"}
	case a.Leak > 0:
		return Description{Variant: "Leaky LMS"}
	}
	return Description{Classic: true}
}

// Resolve implements Algorithm.
func (a *LMS) Resolve(p *theory.Problem) error {
	a.Mu = orDefault(a.Mu, a.muOf(defaultMu(p)))
	return nil
}

// Predict implements Predictor. With k = 2 for real data and 1 for complex, and f = 1 − μ(λ+γ):
//
//	s ← (f² + (k−1)μ²λ²/B)s + μ²λJ/B        plus the terms of the leak's bias
func (a *LMS) Predict(p *theory.Problem) *theory.Dynamics {
	mu := a.step(*a.Mu)
	if p.Reversion > 0 && !a.isPlain() {
		return nil // The theory of a Markov drift allows for neither a leak nor blocks.
	}
	var optimum []float64 // in the coordinates of the modes
	if a.Leak != 0 {
		if !p.HasModes() {
			return nil
		}
		optimum = p.Project(p.Optimum)
	}
	return p.Modal("independence theory for Gaussian data", a.Block, func(i int, lambda float64) theory.Mode {
		mode := a.mode(p, mu, lambda)
		if optimum != nil {
			mode.LeakBias = mu * a.Leak * optimum[i]
		}
		return mode
	})
}

// mode returns the recursion of Predict for one mode, without the leak's bias.
func (a *LMS) mode(p *theory.Problem, mu, lambda float64) theory.Mode {
	factor := 1 - mu*(lambda+a.Leak)
	gradientNoise := mu * mu * lambda / float64(a.Block)
	return theory.Mode{
		Factor:        factor,
		VarianceDecay: factor*factor + (p.FourthMoment()-1)*gradientNoise*lambda,
		MSEGain:       gradientNoise / float64(p.Components),
	}
}

// PredictUsual implements UsualPredictor. It returns the small-step theory of most lecture courses,
// whose misadjustment is Σ μλ/(2 − μλ), or nil for the leaky and block forms.
func (a *LMS) PredictUsual(p *theory.Problem) *theory.Dynamics {
	if !a.isPlain() {
		return nil
	}
	mu := a.step(*a.Mu)
	return p.Modal("the usual small-step formula", 1, func(_ int, lambda float64) theory.Mode {
		factor := 1 - mu*lambda
		return theory.Mode{
			Factor:        factor,
			VarianceDecay: factor * factor,
			Floor:         mu * mu * lambda * p.Jmin / float64(p.Components),
		}
	})
}

// SmallStepMisadjustment returns ½μ·tr R, which the misadjustment of plain LMS tends to as μ → 0 if the
// optimal error is white. It reports false for any other filter, and where that formula means nothing.
func SmallStepMisadjustment(a Algorithm, p *theory.Problem) (misadjustment float64, ok bool) {
	lms, isLMS := a.(*LMS)
	if !isLMS || !lms.isPlain() || p.Drift > 0 || !(p.Jmin > 0) {
		return 0, false
	}
	return lms.step(*lms.Mu) * p.Trace / 2, true
}

// Limits implements Limited.
func (a *LMS) Limits(p *theory.Problem) []Limit {
	if a.isPlain() {
		limits := p.Limits()
		return []Limit{
			{Name: "2/tr R", Value: limits.Trace, Why: "the usual limit for this input"},
			{Name: "μms", Value: limits.MeanSquare, Why: meanSquareGrows},
		}
	}
	if p.Eigenvalues == nil || p.Trace == 0 {
		return nil
	}
	mean := Limit{Name: "2/(λmax + γ)", Value: 2 / (p.Eigenvalues[0] + a.Leak), Why: fastestModeGrows}
	if a.Leak == 0 {
		mean.Name = "2/λmax"
	}
	return []Limit{mean, {Name: "μms", Value: a.meanSquareLimit(p, mean.Value), Why: meanSquareGrows}}
}

// meanSquareLimit returns the μ at which the modes feed all of J back to themselves.
func (a *LMS) meanSquareLimit(p *theory.Problem, meanLimit float64) float64 {
	excited := p.Eigenvalues[:p.Rank()*p.Components]
	tinyStep := 1e-9 * min(meanLimit, 1/p.Trace)
	return theory.Root(tinyStep, meanLimit, func(mu float64) float64 {
		surplus := -1.0
		for _, lambda := range excited {
			mode := a.mode(p, mu, lambda)
			if mode.VarianceDecay >= 1 {
				return math.Inf(1)
			}
			surplus += lambda * mode.MSEGain / (1 - mode.VarianceDecay)
		}
		return surplus
	})
}

// StepSize implements StepSized.
func (a *LMS) StepSize() (mu float64, inUse bool) { return *a.Mu, true }

// SetStepSize implements StepSized.
func (a *LMS) SetStepSize(mu float64) { a.Mu = &mu }

// Leakage implements Leaky.
func (a *LMS) Leakage() float64 { return a.Leak }

// SetLeakage implements Leaky.
func (a *LMS) SetLeakage(gamma float64) { a.Leak = gamma }

// BlockLength implements Blockwise.
func (a *LMS) BlockLength() int { return a.Block }
