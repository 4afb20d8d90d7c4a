package filter

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

// SD is steepest descent, which knows the error surface.
// Without momentum it converges from every start if and only if 0 < μ < 2/λmax.
// In this file's formulae, μ is the whole step.
type SD struct {
	conventional

	Mu           *float64 `json:"mu" label:"Step size" symbol:"μ" range:"[0,1e100]" auto:"0.1/tr R" is:"live" help:"How far each update moves."`
	Momentum     float64  `json:"momentum" label:"Momentum" symbol:"α" default:"0" range:"[0,2]" is:"live" help:"The share of the last step that is added to the next."`
	LineSearch   bool     `json:"lineSearch" label:"Line search" default:"false" is:"live" help:"Ignores the step size, and takes the best step along each gradient: gᴴg/gᴴRg."`
	EstimateFrom *int     `json:"estimateFrom" label:"Estimate from" symbol:"N" range:"[1,1000000]" help:"Descends on R and p as estimated from this many samples of the first run. The MSE reported is still the true one."`
}

var (
	_ Tuned             = (*SD)(nil)
	_ Guarded           = (*SD)(nil)
	_ StepSized         = (*SD)(nil)
	_ WithMomentum      = (*SD)(nil)
	_ Estimator         = (*SD)(nil)
	_ LandscapeFollower = (*SD)(nil)
	_ Limited           = (*SD)(nil)
	_ Predictor         = (*SD)(nil)
)

// RuleText implements Stated. With EstimateFrom, R and p stand for their estimates.
func (a *SD) RuleText() rule.Text {
	definitions, step := "", a.fixedStep()
	if a.LineSearch {
		definitions, step = "g = p - R*w;\n", "(g'*g)/real(g'*R*g)*g"
	}
	return descentRule(definitions, step, a.Momentum != 0)
}

// GuardedRule implements Guarded. A line search takes no step where the surface is flat.
func (a *SD) GuardedRule(stages []Algorithm) rule.Text {
	hasMomentum := inAnyStage(stages, func(a *SD) bool { return a.Momentum != 0 })
	if !inAnyStage(stages, func(a *SD) bool { return a.LineSearch }) {
		return descentRule("", a.fixedStep(), hasMomentum)
	}
	return descentRule(`g = p - R*w;
curvature = real(g'*R*g);
distance = (1 - lineSearch)*`+a.convention.stepInRule()+`;
if lineSearch && curvature > 0
  distance = (g'*g)/curvature;
end
`, "distance*g", hasMomentum)
}

func (a *SD) fixedStep() string { return a.convention.stepInRule() + "*(p - R*w)" }

func descentRule(definitions, step string, hasMomentum bool) rule.Text {
	if !hasMomentum {
		return rule.Text{Update: definitions + "w = w + " + step + ";"}
	}
	return rule.Text{
		Setup:  "Delta = zeros(M, 1);",
		Update: definitions + "Delta = " + step + " + momentum*Delta;\nw = w + Delta;",
	}
}

// isPlain reports whether this is descent on the true surface with a fixed step and no momentum.
func (a *SD) isPlain() bool { return a.Momentum == 0 && !a.LineSearch && a.EstimateFrom == nil }

// sdFilter moves in the coordinates v of the modes of the surface that it descends, where a step
// costs O(M). A landscape has no modes, so there v is simply w.
type sdFilter struct {
	*Workspace
	*SD
	// estimated is the surface that it descends, if that is not the true one.
	estimated *theory.Problem

	// stage is the one whose modes v refers to. The filter entered it at startW, which is startV.
	stage          *float64
	startW, startV []float64

	v, lastStep []float64
	g, w        []float64 // scratch space
}

// NewFilter implements Tuned.
func (a *SD) NewFilter(ws *Workspace) Filter {
	newVector := func() []float64 { return ws.Arena.Floats(ws.Size()) }
	f := &sdFilter{
		Workspace: ws,
		SD:        a,
		stage:     ws.Arena.Float(0),
		startW:    newVector(),
		startV:    newVector(),
		v:         newVector(),
		lastStep:  newVector(),
		g:         newVector(),
		w:         newVector(),
	}
	if a.EstimateFrom != nil {
		f.estimated = ws.Estimate(*a.EstimateFrom)
	}
	f.startAt(ws.Initial)
	return f
}

func (f *sdFilter) Adapt(from, to int) {
	const dropPeriod = 64
	f.followEvents()
	surface := f.surface()
	v := f.v
	g := f.g[:len(v)]
	step := f.lastStep[:len(v)]
	for n := from; n < to; n++ {
		cost := f.findDirection(surface, n)
		if f.estimated != nil {
			cost = f.problem().Cost(f.Weights())
			f.findDirection(surface, n) // Weights has used g as scratch space.
		}
		f.E[f.Index(n)] = math.Sqrt(cost)
		mu := f.step(*f.Mu)
		if f.LineSearch {
			mu = bestStep(g, surface.Eigenvalues)
		}
		for i := range v {
			step[i] = f.Momentum*step[i] + mu*g[i]
			v[i] += step[i]
		}
		if (n+1)%dropPeriod == 0 {
			lanes.DropNegligible(v)
			lanes.DropNegligible(step)
		}
	}
}

// findDirection sets g to the direction of travel, which is half as long as the gradient.
// It returns the height of the surface.
func (f *sdFilter) findDirection(surface *theory.Problem, n int) float64 {
	if surface.Landscape != nil {
		copy(f.g, surface.Downhill(f.v))
		if surface.Landscape.Ascend() {
			floats.Scale(-1, f.g)
		}
		return surface.Cost(f.v)
	}
	v, g := f.v[:len(surface.Eigenvalues)], f.g[:len(surface.Eigenvalues)]
	if surface.Motion != nil {
		v = floats.SubTo(g, v, surface.ToModes(surface.OptimumAt(n)))
	}
	excess := 0.0
	for i, lambda := range surface.Eigenvalues {
		offset := v[i]
		g[i] = -lambda * offset
		excess -= g[i] * offset
	}
	return surface.Jmin + excess
}

// bestStep returns gᴴg/gᴴRg, or 0 where the surface is flat.
func bestStep(g, eigenvalues []float64) float64 {
	var squaredLength, curvature float64
	for i, lambda := range eigenvalues {
		squaredLength += g[i] * g[i]
		curvature += lambda * g[i] * g[i]
	}
	if curvature == 0 {
		return 0
	}
	return squaredLength / curvature
}

// Weights implements Filter. It adds the distance travelled to the start, so the start itself is exact.
func (f *sdFilter) Weights() []float64 {
	surface := f.surface()
	if surface.Landscape != nil {
		return f.v
	}
	travelled := floats.SubTo(f.g, f.v, f.startV)
	copy(f.w, f.startW)
	return surface.AddModes(f.w, travelled)
}

// surface returns the problem that is being descended.
func (f *sdFilter) surface() *theory.Problem {
	if f.estimated != nil {
		return f.estimated
	}
	return f.Problems[int(*f.stage)]
}

func (f *sdFilter) startAt(w []float64) {
	v := w
	if f.surface().Landscape == nil {
		v = f.surface().ToModes(w)
	}
	copy(f.startW, w)
	copy(f.startV, v)
	copy(f.v, v)
}

// followEvents changes to the coordinates of a new surface, if an event has brought one.
func (f *sdFilter) followEvents() {
	old := f.surface()
	if f.estimated != nil || old == f.problem() {
		return
	}
	w := slices.Clone(f.Weights())
	stepInW := old.AddModes(make([]float64, len(w)), f.lastStep)
	*f.stage = float64(f.Stage)
	f.startAt(w)
	copy(f.lastStep, f.surface().Project(stepInW))
}

// Describe implements Algorithm.
func (a *SD) Describe(int) Description {
	d := Description{Deterministic: true, Classic: a.isPlain()}
	if a.EstimateFrom != nil {
		d.Variant = "SD est."
		d.MostTaps = theory.ModalTaps
		d.Biased = true
	}
	if a.LineSearch {
		d.Variant = "Line search"
	}
	if a.Momentum != 0 {
		d.Variant = "Momentum"
	}
	return d
}

// Resolve implements Algorithm.
func (a *SD) Resolve(p *theory.Problem) error {
	if p.Landscape != nil && (a.LineSearch || a.EstimateFrom != nil) {
		return &param.Error{
			Reason:    "lineSearch and estimateFrom need a quadratic surface, not a landscape",
			Predicate: "cannot descend a landscape: a line search and estimates of R and p need a quadratic surface",
		}
	}
	if p.Drift > 0 {
		const fault = "needs one known p, but drift moves it differently in every run; remove the drift or this filter"
		return &param.Error{Reason: "steepest descent " + fault, Predicate: fault}
	}
	if p.Motion != nil && (p.Motion.MovesJmin || a.EstimateFrom != nil) {
		const fault = "follows a plant in n only with the true R and p, and with as many taps as the plant; add taps or remove this filter"
		return &param.Error{Reason: "steepest descent " + fault, Predicate: fault}
	}
	a.Mu = orDefault(a.Mu, a.muOf(defaultMu(p)))
	return nil
}

// Predict implements Predictor: each mode is multiplied by 1 − μλ at each step.
func (a *SD) Predict(p *theory.Problem) *theory.Dynamics {
	if !a.isPlain() {
		return nil
	}
	return p.Modal("exact", 1, func(_ int, lambda float64) theory.Mode {
		factor := 1 - a.step(*a.Mu)*lambda
		return theory.Mode{Factor: factor, VarianceDecay: factor * factor}
	})
}

// Limits implements Limited.
func (a *SD) Limits(p *theory.Problem) []Limit {
	switch {
	case p.Landscape != nil || a.LineSearch || a.EstimateFrom != nil:
		return nil
	case a.Momentum != 0:
		return []Limit{{Name: "2(1 + α)/λmax", Value: p.Limits().Mean * (1 + a.Momentum), Why: fastestModeGrows}}
	}
	return []Limit{{Name: "2/λmax", Value: p.Limits().Mean, Why: fastestModeGrows}}
}

// StepSize implements StepSized.
func (a *SD) StepSize() (mu float64, inUse bool) { return *a.Mu, !a.LineSearch }

// SetStepSize implements StepSized.
func (a *SD) SetStepSize(mu float64) { a.Mu = &mu }

// MomentumFactor implements WithMomentum.
func (a *SD) MomentumFactor() float64 { return a.Momentum }

// EstimationSamples implements Estimator.
func (a *SD) EstimationSamples() int {
	if a.EstimateFrom == nil {
		return 0
	}
	return *a.EstimateFrom
}

// LandscapeEquation implements LandscapeFollower.
func (a *SD) LandscapeEquation(ascend bool) string {
	step := "½ μ ∇J"
	if a.convention == TwoMu {
		step = "μ ∇J"
	}
	equation := "w(n+1) = w(n) − " + step
	if ascend {
		equation = "w(n+1) = w(n) + " + step
	}
	if a.Momentum != 0 {
		equation += " + α (w(n) − w(n−1))"
	}
	return equation
}
