package theory

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/lanes"
)

// solve returns the shortest w with Rw = p, which is where descent from zero ends.
func (p *Problem) solve(known []float64) []float64 {
	switch {
	case known != nil && p.Rank() == p.Taps:
		return known
	case p.Trace == 0:
		return make([]float64, p.Size())
	case p.HasModes():
		return p.refine(2, p.applyPseudoInverse)
	case p.Eigenvalues != nil:
		return p.refine(2, p.applyMarkovInverse)
	}
	return p.refine(4, p.dampedInverse())
}

// refine applies an approximate inverse to what is left of the equation, some number of times.
func (p *Problem) refine(times int, inverse func(residual []float64) []float64) []float64 {
	w := make([]float64, p.Size())
	for range times {
		floats.Add(w, inverse(p.Downhill(w)))
	}
	return w
}

func (p *Problem) applyPseudoInverse(u []float64) []float64 {
	v := p.Project(u)
	for i, value := range p.Eigenvalues {
		if value > 0 {
			v[i] /= value
		} else {
			v[i] = 0
		}
	}
	return p.AddModes(make([]float64, len(u)), v)
}

// applyMarkovInverse uses that the inverse of ρ^|i−j| is tridiagonal.
func (p *Problem) applyMarkovInverse(u []float64) []float64 {
	pole, _ := p.R.MarkovPole()
	w := make([]float64, len(u))
	w[0] = (1 - pole*pole) * u[0]
	for i := 1; i < len(u); i++ {
		innovation := u[i] - pole*u[i-1]
		w[i] += innovation
		w[i-1] -= pole * innovation
	}
	floats.Scale(1/((1-pole*pole)*p.InputPower()), w)
	return w
}

// dampedInverse factors R + δI, which exists even when R is singular. Refinement then removes the
// damping from every mode well above δ, and leaves the unexcited ones near zero.
func (p *Problem) dampedInverse() func([]float64) []float64 {
	for damping := 1e-13 * p.Trace; ; damping *= 100 {
		if lower, ok := p.cholesky(damping); ok {
			return func(u []float64) []float64 {
				for i, row := range lower {
					u[i] = (u[i] - floats.Dot(row[:i], u[:i])) / row[i]
				}
				for i, row := range slices.Backward(lower) {
					u[i] /= row[i]
					floats.AddScaled(u[:i], -u[i], row[:i])
				}
				return u
			}
		}
	}
}

// cholesky returns the rows of L, where LLᵀ = R + δI. It is several times as fast as gonum's,
// whose kernels are two wide.
func (p *Problem) cholesky(damping float64) (lower [][]float64, ok bool) {
	// So many rows advance together, and stay in the cache while the earlier ones pass by.
	const band = 16
	lower, sum := make([][]float64, p.Size()), new(lanes.Arena).Floats(1)
	for from := 0; from < len(lower); from += band {
		to := min(len(lower), from+band)
		for i := from; i < to; i++ {
			lower[i] = slices.Clone(p.R.Row(i)[:i+1])
			lower[i][i] += damping
		}
		for j := range to {
			for i := max(from, j); i < to; i++ {
				if sum[0] = 0; j > 0 {
					lanes.Dot(sum, lower[i][:j], lower[j][:j])
				}
				switch rest := lower[i][j] - sum[0]; {
				case i > j:
					lower[i][j] = rest / lower[j][j]
				case rest > 0:
					lower[j][j] = math.Sqrt(rest)
				default:
					return nil, false
				}
			}
		}
	}
	return lower, true
}

// Unsolved returns the share of p that R cannot produce. Above zero, the surface has no minimum.
func (p *Problem) Unsolved() float64 {
	g := p.Downhill(p.Optimum)
	if size := lanes.Inner(p.P, p.P); size > 0 {
		return math.Sqrt(lanes.Inner(g, g) / size)
	}
	return 0
}
