package filter

import (
	"adaptlab/engine/lanes"
	"adaptlab/engine/theory"
)

// Batch forms the weights afresh at each sample, from R̂ = Σxxᴴ and p̂ = Σxd* so far.
// While R̂ is singular, solve fits as many of the first taps as the samples determine.
type Batch struct {
	Method string `json:"method" label:"Method" default:"\"solve\"" options:"solve white" help:"solve gives R̂⁻¹p̂. white divides p̂ by the input's true power, which is right only for white input."`
}

// Describe implements Algorithm.
func (a *Batch) Describe(taps int) Description {
	m := float64(taps)
	if a.Method == "white" {
		return Description{Variant: "Shortcut", Equation: "w(n) = p̂(n) / σ²", Multiplications: 3 * m, Biased: true}
	}
	return Description{Equation: "w(n) = R̂(n)⁻¹ p̂(n)", Multiplications: m * (m*m + 12*m + 11) / 6, State: taps * taps, Equations: taps, MostTaps: 256}
}

// Resolve implements Algorithm.
func (a *Batch) Resolve(*theory.Problem) error { return nil }

type batchFilter struct {
	transversal
	p lanes.Vector
	r *solver // nil for the shortcut
}

// NewFilter implements Algorithm.
func (a *Batch) NewFilter(s *Steps) Filter {
	f := &batchFilter{transversal: newTransversal(s), p: s.NewVector()}
	if a.Method == "solve" {
		f.r = newSolver(s, s.Size())
	}
	return f
}

func (f *batchFilter) Adapt(from, to int) {
	for n := from; n < to; n++ {
		f.measure(n)
		for plane := range f.Planes {
			x := f.Regressor(n, plane)
			f.p.AddScaled(lanes.Ones(f.Width), f.At(f.D, n, plane), x)
			for i := 0; f.r != nil && i < f.Size(); i++ {
				lanes.AddScaled(f.r.a[i], f.r.at(x, i), x)
			}
		}
		if f.r != nil {
			f.r.solve(f.w.Values(), f.p.Values(), 0)
		} else {
			lanes.Scale(f.w.Values(), 1/(float64(n+1)*level(f.Problems[f.Stage])), f.p.Values())
		}
	}
}

// Predict implements Predictor.
func (a *Batch) Predict(p *theory.Problem) *theory.Dynamics {
	if a.Method == "white" || p.Rank() < p.Taps || p.Drift > 0 {
		return nil
	}
	d := leastSquares(p)
	d.Basis = "least-squares theory for independent Gaussian data"
	return d
}
