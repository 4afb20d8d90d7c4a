package scenario

import (
	"math"

	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// Landscape is a surface over two weights that is not a bowl. It has no signals.
type Landscape struct {
	Surface string `json:"surface" label:"Surface" block:"Surface" words:"Hills|Himmelblau’s function" default:"\"hills\"" options:"hills himmelblau" help:"The hills have three hollows and two summits. Himmelblau’s function is (a² + b − 11)² + (a + b² − 7)², with four equal minima."`
	Climb   bool   `json:"ascend" label:"Ascend" block:"Surface" default:"false" help:"Climbs the surface instead."`
}

var (
	_ Scenario         = (*Landscape)(nil)
	_ Blueprint        = (*Landscape)(nil)
	_ theory.Landscape = (*Landscape)(nil)
)

// surface is a height over the weights (a, b).
type surface struct {
	at func(a, b float64) (height, slopeA, slopeB float64)
	// extent is the half-width of the square worth drawing.
	extent float64
	// curvature is typical of its hollows. It stands in for tr R in the default step.
	curvature float64
}

var surfaces = map[string]surface{
	"hills":      {at: hills, extent: 3.2, curvature: 1},
	"himmelblau": {at: himmelblau, extent: 5, curvature: 50},
}

// bumps are the Gaussian hollows and summits that hills adds to a plain.
var bumps = [...]struct{ a, b, radius, height float64 }{
	{a: -1.5, b: -1.1, radius: 1.3, height: -2.6},
	{a: 1.7, b: -1.2, radius: 1.1, height: -1.5},
	{a: 0.9, b: 1.8, radius: 1.1, height: -2},
	{a: -1.4, b: 1.4, radius: 1.2, height: 2},
	{a: 0.5, b: 0, radius: 0.9, height: 1.3},
}

func hills(a, b float64) (height, slopeA, slopeB float64) {
	height = 3
	for _, bump := range bumps {
		u, v := (a-bump.a)/bump.radius, (b-bump.b)/bump.radius
		h := bump.height * math.Exp(-u*u-v*v)
		height += h
		slopeA -= 2 * u * h / bump.radius
		slopeB -= 2 * v * h / bump.radius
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

// Blueprint implements Scenario. A landscape does not depend on the setting, so it is its own.
func (s *Landscape) Blueprint(Setting) (Blueprint, error) { return s, nil }

// Cost implements Blueprint.
func (s *Landscape) Cost() Cost { return Cost{Sample: 2.5 * sineWork} }

// Model implements Blueprint.
func (s *Landscape) Model() (*Model, error) {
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

// newRenderer implements recipe. There are no signals to make.
func (s *Landscape) newRenderer(*signal.Span, []*Model) renderer {
	return func(*Model, signal.Stretch) {}
}
