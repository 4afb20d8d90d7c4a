package scenario

import (
	"math"

	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// Landscape is a surface over two weights that is not a bowl. It has no signals.
type Landscape struct {
	Surface string `json:"surface" label:"Surface" default:"\"hills\"" options:"hills himmelblau" help:"hills has three hollows and two summits. himmelblau is (a² + b − 11)² + (a + b² − 7)², with four equal minima."`
	Climb   bool   `json:"ascend" label:"Ascend" default:"false" help:"Climbs the surface instead."`
}

var surfaces = map[string]struct {
	at                func(a, b float64) (height, slopeA, slopeB float64)
	extent, curvature float64
}{
	"hills":      {hills, 3.2, 1},
	"himmelblau": {himmelblau, 5, 50},
}

func hills(a, b float64) (height, slopeA, slopeB float64) {
	height = 3
	for _, bump := range [...]struct{ a, b, radius, height float64 }{
		{-1.5, -1.1, 1.3, -2.6}, {1.7, -1.2, 1.1, -1.5}, {0.9, 1.8, 1.1, -2}, {-1.4, 1.4, 1.2, 2}, {0.5, 0, 0.9, 1.3},
	} {
		u, v := (a-bump.a)/bump.radius, (b-bump.b)/bump.radius
		h := bump.height * math.Exp(-u*u-v*v)
		height, slopeA, slopeB = height+h, slopeA-2*u*h/bump.radius, slopeB-2*v*h/bump.radius
	}
	return height, slopeA, slopeB
}

func himmelblau(a, b float64) (height, slopeA, slopeB float64) {
	u, v := a*a+b-11, a+b*b-7
	return u*u + v*v, 4*a*u + 2*v, 2*u + 4*b*v
}

// Shape implements Scenario.
func (s *Landscape) Shape() Shape {
	return Shape{Taps: 2, FixedTaps: true, NoSpread: "A landscape has no correlation matrix."}
}

// Resolve implements Scenario.
func (s *Landscape) Resolve(int) error { return nil }

// Cost implements Scenario.
func (s *Landscape) Cost(Setting) Cost { return Cost{Sample: 5 * sineWork / 2} }

// Model implements Scenario.
func (s *Landscape) Model(Setting) (*Model, error) {
	return &Model{Problem: theory.NewLandscape(s, surfaces[s.Surface].curvature), recipe: s}, nil
}

// At implements theory.Landscape.
func (s *Landscape) At(w0, w1 float64) (height, slope0, slope1 float64) {
	return surfaces[s.Surface].at(w0, w1)
}

// Extent implements theory.Landscape.
func (s *Landscape) Extent() float64 { return surfaces[s.Surface].extent }

// Ascend implements theory.Landscape.
func (s *Landscape) Ascend() bool { return s.Climb }

func (s *Landscape) generator(*signal.Span, []*Model) renderer {
	return func(*Model, signal.Stretch) {}
}
