package theory

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/lanes"
)

// Moments are the second moments of x and d, which define a Problem.
type Moments struct {
	R     Matrix
	P     []float64 // E[x d*]
	Power float64   // E|d|²

	// A scenario that knows an optimum or Jmin exactly gives them, which avoids cancellation.
	// With Jmin given, Power is derived.
	Optimum []float64
	Jmin    *float64

	Drift float64 // variance of each step of the optimum, per tap
	// Reversion is the share of the drift so far that each sample takes back. It is 0 for a random walk.
	Reversion float64
}

// Problem is an error surface J(w) = Jmin + (w − w₀)ᴴR(w − w₀), or else a Landscape.
// It does not change, and is safe for concurrent use.
type Problem struct {
	Taps, Components int
	R                Matrix
	P                []float64 // E[x d*]
	Power            float64   // E|d|²
	Trace            float64   // tr R
	Optimum          []float64 // w₀; the shortest one if R is singular
	Jmin             float64
	Drift, Reversion float64
	Motion           *Motion // nil unless the optimum is a function of n
	Landscape        Landscape
	// Link is set if the problem is to equalise a channel.
	Link *Link
	// SecondaryPath is set if the filter's output reaches the error along one.
	SecondaryPath *SecondaryPath

	// Eigenvalues descend, one for each real dimension. They are nil above ModalTaps taps,
	// unless they have a closed form or the problem was made with modes.
	Eigenvalues []float64
	// vectors returns the eigenvectors, one after another. It is nil if they are not available.
	vectors func() []float64
	shares  func() []float64
}

// Landscape is an error surface over two weights that is not quadratic.
type Landscape interface {
	// At returns the height, which is never negative, and the gradient.
	At(w0, w1 float64) (height, slope0, slope1 float64)
	// Extent returns the half-width of the square worth drawing.
	Extent() float64
	// Ascend reports whether to climb.
	Ascend() bool
}

// epsilon is the gap between 1 and the next float64.
const epsilon = 0x1p-52

// NewProblem solves the Wiener problem. With wantModes set, it finds the eigenvectors at any size.
func NewProblem(m Moments, wantModes bool) *Problem {
	p := &Problem{
		Taps:       m.R.Size / m.R.Components,
		Components: m.R.Components,
		R:          m.R,
		P:          m.P,
		Power:      m.Power,
		Trace:      m.R.Trace(),
		Drift:      m.Drift,
		Reversion:  m.Reversion,
	}
	p.findModes(wantModes || p.Taps <= ModalTaps)
	p.shares = sync.OnceValue(p.integrateShares)
	p.Optimum = p.solve(m.Optimum)

	explained := lanes.Inner(p.P, p.Optimum)
	if m.Jmin != nil {
		p.Jmin = *m.Jmin
		p.Power = p.Jmin + explained
		return p
	}
	// If no more is left than the rounding error of the subtraction, the fit is perfect and Jmin is 0.
	magnitude := p.Power + p.InputPower()*lanes.Inner(p.Optimum, p.Optimum)
	rounding := 8 * epsilon * math.Sqrt(float64(p.Size())) * magnitude
	if p.Power-explained > rounding {
		p.Jmin = p.Power - explained
	}
	return p
}

// NewLandscape returns the problem of descending l. Its curvature stands in for tr R.
func NewLandscape(l Landscape, curvature float64) *Problem {
	return &Problem{Taps: 2, Components: 1, Trace: curvature, Landscape: l, Jmin: math.NaN()}
}

// Size returns the number of real dimensions.
func (p *Problem) Size() int { return p.Taps * p.Components }

// InputPower returns the mean power of a tap's input.
func (p *Problem) InputPower() float64 { return p.Trace / float64(p.Taps) }

// Cost returns J(w).
func (p *Problem) Cost(w []float64) float64 {
	if p.Landscape != nil {
		height, _, _ := p.Landscape.At(w[0], w[1])
		return height
	}
	// The usual start needs no product with R, which is slow for a long filter.
	if floats.Norm(w, 1) == 0 {
		return p.Power
	}
	offset := floats.SubTo(make([]float64, len(w)), w, p.Optimum)
	excess := lanes.Inner(offset, p.R.Apply(make([]float64, len(w)), offset))
	return p.Jmin + max(0, excess)
}

// Downhill returns p − Rw, which is −½ times the gradient of J.
func (p *Problem) Downhill(w []float64) []float64 {
	if p.Landscape != nil {
		_, slope0, slope1 := p.Landscape.At(w[0], w[1])
		return []float64{-slope0 / 2, -slope1 / 2}
	}
	g := p.R.Apply(make([]float64, len(w)), w)
	return floats.SubTo(g, p.P, g)
}
