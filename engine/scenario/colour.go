package scenario

import (
	"math"

	"adaptlab/engine/theory"
)

// colouring turns independent z of unit variance into x with the correlation matrix R. It works on
// a table whose rows are z, then x, then any terms in between. Each factor that it uses changes
// smoothly with R, so signals glide as a slider moves.
type colouring struct {
	rows  int
	steps []mixStep
}

// mixStep adds Σₖ weights[k]·row[from+k] to row[to].
type mixStep struct {
	to, from int
	weights  []float64
}

func newColouring(p *theory.Problem) colouring {
	n := p.Size()
	c := colouring{rows: 2 * n}
	add := func(to, from int, weights ...float64) {
		if len(weights) > 0 {
			c.steps = append(c.steps, mixStep{to, from, weights})
		}
	}

	// An AR(1) recursion along the taps costs O(M).
	if pole, ok := p.R.MarkovPole(); ok {
		add(n, 0, math.Sqrt(p.InputPower()))
		for i := 1; i < n; i++ {
			add(n+i, i, math.Sqrt(p.InputPower()*(1-pole*pole)))
			add(n+i, n+i-1, pole)
		}
		return c
	}

	// Otherwise R^½ = √λmin·I + Σ (√λ − √λmin) q qᵀ, in which an array's few sources give few terms.
	floor, strong := math.Sqrt(max(0, p.Eigenvalues[n-1])), 0
	for strong < n && p.Eigenvalues[strong]-p.Eigenvalues[n-1] > 1e-13*p.Eigenvalues[0] {
		strong++
	}
	column := func(i int) []float64 {
		weights := make([]float64, strong)
		for k := range weights {
			weights[k] = (math.Sqrt(max(0, p.Eigenvalues[k])) - floor) * p.Mode(k)[i]
		}
		return weights
	}
	if 2*strong < n {
		c.rows += strong
		for k := range strong {
			add(2*n+k, 0, p.Mode(k)...)
		}
		for i := range n {
			add(n+i, i, floor)
			add(n+i, 2*n, column(i)...)
		}
		return c
	}
	for i := range n {
		row := p.AddModes(make([]float64, n), column(i))
		row[i] += floor
		add(n+i, 0, row...)
	}
	return c
}
