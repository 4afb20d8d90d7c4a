package theory

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// This file is about an optimum that moves.

// Motion describes an optimum that follows a known path, the same in every run. The Problem that has
// it is the one of the last sample.
type Motion struct {
	// OptimumAt returns w₀(n), in storage of its own.
	OptimumAt func(n int) []float64
	// MovesJmin says that Jmin may differ from one instant to the next.
	MovesJmin bool
	// PeakPower is roughly the greatest E|d|² of the run.
	PeakPower float64
}

// OptimumAt returns w₀ at instant n, before any drift. It must not be modified.
func (p *Problem) OptimumAt(n int) []float64 {
	if p.Motion == nil {
		return p.Optimum
	}
	return p.Motion.OptimumAt(n)
}

// CostAt returns J(w) at instant n, before any drift. It takes Jmin to be the same at every instant.
func (p *Problem) CostAt(n int, w []float64) float64 {
	if p.Motion == nil {
		return p.Cost(w)
	}
	shifted := floats.SubTo(make([]float64, len(w)), w, p.OptimumAt(n))
	floats.Add(shifted, p.Optimum)
	return p.Cost(shifted)
}

// OptimumFor returns the optimum that the same R would have with another p.
func (p *Problem) OptimumFor(crossCorrelation []float64) []float64 {
	other := *p
	other.P = crossCorrelation
	return other.solve(nil)
}

// The drift θ of the optimum starts at zero, and follows θ ← aθ + a step of variance q in each tap.
// With a = 1 that is a random walk, and otherwise a first-order Markov process.

// DriftPole returns a.
func (p *Problem) DriftPole() float64 { return 1 - p.Reversion }

// DriftPower returns E[θᴴRθ] after some number of steps.
func (p *Problem) DriftPower(steps int) float64 {
	variance := p.Drift * float64(steps)
	if a := p.DriftPole(); a < 1 {
		variance = p.Drift * (1 - math.Pow(a, 2*float64(steps))) / (1 - a*a)
	}
	return variance * p.Trace
}

// DriftShare returns what the drift adds to the power of a mode at each sample in the steady state, as
// a share of q. The filter multiplies the mode's mean by factor at each sample.
//
// It is 1 + 2(1−a)·factor·E[vθ]/q + (1−a)²·E[θ²]/q, at the fixed point of driftMoments.
func (p *Problem) DriftShare(factor float64) float64 {
	a := p.DriftPole()
	if a == 1 {
		return 1
	}
	return 2 * (1 - factor) / ((1 + a) * (1 - a*factor))
}

// driftMoments follows the moments that tie a Markov drift to the modes. A mode moves as
// v ← factor·v + (1−a)θ − step, besides its jitter.
type driftMoments struct {
	power float64   // E[θ²], in each real dimension
	cross []float64 // E[vθ], for each mode
}

// advance takes one step, and adds to each mode's power what the return of θ brings.
func (m *driftMoments) advance(modePowers []float64, p *Problem, modes []Mode) {
	a, q := p.DriftPole(), p.Drift/float64(p.Components)
	for i, mode := range modes {
		shrunk := mode.Factor * m.cross[i]
		modePowers[i] += p.Reversion * (2*shrunk + p.Reversion*m.power)
		m.cross[i] = a*(shrunk+p.Reversion*m.power) - q
	}
	m.power = a*a*m.power + q
}
