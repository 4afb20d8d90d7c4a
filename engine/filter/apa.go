package filter

import (
	"adaptlab/engine/lanes"
	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

// APA is the affine projection algorithm (Ozeki and Umeda, 1984). The columns of U are the last
// few regressors, and each update removes a share of all their errors under the present weights.
// Order 1 is NLMS. Regressors from before n = 0 count as zero.
type APA struct {
	Mu    float64  `json:"mu" label:"Step size" symbol:"μ" default:"0.2" range:"[0,1e30]" is:"live" help:"The share of the recent errors that each update removes."`
	Order int      `json:"order" label:"Order" symbol:"K" default:"2" range:"[1,32]" help:"How many regressors each update takes."`
	Eps   *float64 `json:"eps" label:"Regulariser" symbol:"ε" range:"[0,1e100]" auto:"0.001·tr R" is:"live" help:"Keeps the step bounded when the regressors are nearly dependent."`
}

var (
	_ Tuned       = (*APA)(nil)
	_ Guarded     = (*APA)(nil)
	_ StepSized   = (*APA)(nil)
	_ Regularised = (*APA)(nil)
	_ Limited     = (*APA)(nil)
)

// RuleText implements Stated.
func (a *APA) RuleText() rule.Text { return apaRule("eps") }

// GuardedRule implements Guarded. With ε = 0 it lets a regressor of zeros be, but not one that repeats others.
func (a *APA) GuardedRule(stages []Algorithm) rule.Text {
	if inAnyStage(stages, func(a *APA) bool { return *a.Eps < smallestEps }) {
		return apaRule("max(eps, 1e-200)")
	}
	return a.RuleText()
}

func apaRule(regulariser string) rule.Text {
	return rule.Text{
		Setup: `U = zeros(M, order);
D = zeros(order, 1);`,
		Update: `U = [x, U(:, 1:end-1)];
D = [d; D(1:end-1)];
E = D - (w'*U).';
w = w + mu*U*((U'*U + ` + regulariser + `*eye(order))\conj(E));`,
	}
}

// apaFilter keeps the columns of U in a ring, so only the newest one's products change in UᴴU.
// A complex regressor takes two columns: x and −j·x.
type apaFilter struct {
	transversal
	*APA
	u    [][]float64
	gram *solver // UᴴU
	// oldest is the place in the ring of the next sample. It is not n mod K, since freezing skips samples.
	oldest *float64
	// These have an entry for each column of U.
	desired, errors, solution []float64
	gain                      []float64
}

// NewFilter implements Tuned.
func (a *APA) NewFilter(ws *Workspace) Filter {
	columns := a.Order * ws.Components
	f := &apaFilter{
		transversal: newTransversal(ws),
		APA:         a,
		gram:        newSolver(ws.Block, columns),
		oldest:      ws.Arena.Float(0),
		desired:     ws.NewColumn(columns),
		errors:      ws.NewColumn(columns),
		solution:    ws.NewColumn(columns),
		gain:        ws.NewScalar(0),
	}
	for range columns {
		f.u = append(f.u, ws.newVector())
	}
	return f
}

func (f *apaFilter) Adapt(from, to int) {
	lanes.Fill(f.gain, f.Mu)
	for n := from; n < to; n++ {
		f.w.ComputeError(n)
		place := int(*f.oldest)
		*f.oldest = float64((place + 1) % f.Order)
		newest := place * f.Components
		f.storeSample(n, newest)
		// The older samples' errors are measured again, with the present weights.
		for i, u := range f.u {
			if i < newest || i >= newest+f.Components {
				f.w.Residual(f.Entry(f.errors, i), f.Entry(f.desired, i), u)
			}
		}
		f.gram.solve(f.solution, f.errors, *f.Eps) // solution = (UᴴU + εI)⁻¹e*
		for i, u := range f.u {
			f.w.AddProduct(f.gain, f.Entry(f.solution, i), u) // w ← w + μU·solution
		}
	}
}

// storeSample puts sample n in the ring, from the given column on.
func (f *apaFilter) storeSample(n, column int) {
	for component := range f.Components {
		i := column + component
		copy(f.u[i], f.Regressor(n, component))
		copy(f.Entry(f.desired, i), f.At(f.D, n, component))
		copy(f.Entry(f.errors, i), f.At(f.E, n, component))
		for j, u := range f.u {
			lanes.Dot(f.gram.entry(i, j), f.u[i], u)
		}
	}
}

// Describe implements Algorithm.
func (a *APA) Describe(taps int) Description {
	m, k := float64(taps), float64(a.Order)
	return Description{
		// A textbook keeps most of UᴴU from the last sample, and solves by LDLᵀ. That takes KM each for the
		// errors, the new row and the update, and the rest for μe and the solution.
		Multiplications: 3*k*m + k*(k*k+9*k+2)/6,
		State:           taps * (a.Order + 1),
		Equations:       a.Order,
		MostTaps:        2048,
		Normalised:      true,
	}
}

// Resolve implements Algorithm.
func (a *APA) Resolve(p *theory.Problem) error {
	a.Eps = orDefault(a.Eps, defaultEps(p))
	return nil
}

// Limits implements Limited.
func (a *APA) Limits(*theory.Problem) []Limit { return projectionLimits }

// StepSize implements StepSized.
func (a *APA) StepSize() (mu float64, inUse bool) { return a.Mu, true }

// SetStepSize implements StepSized.
func (a *APA) SetStepSize(mu float64) { a.Mu = mu }

// Regulariser implements Regularised.
func (a *APA) Regulariser() float64 { return *a.Eps }

// SetRegulariser implements Regularised.
func (a *APA) SetRegulariser(eps float64) { a.Eps = &eps }
