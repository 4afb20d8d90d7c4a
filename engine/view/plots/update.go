package plots

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine"
	"adaptlab/engine/lanes"
	"adaptlab/engine/signal"
	"adaptlab/engine/view/chart"
)

// drawUpdate draws the focused filter's first update. Playback replaces it with later ones.
func drawUpdate(p plotData) chart.Plot {
	c := liveUpdate(p.Subject, engine.NewSimulation(p.Plan, 1).Step())[0]
	c.Marks = final(c.Marks...)
	plane := p.plane()
	caption := p.filterName(p.Focus) + " at n = 0, or at the sample being played."
	if plane.isSlice() {
		caption += fmt.Sprintf(" 2 of %d dimensions.", p.Plan.Size())
	}
	return chart.Plot{Charts: []chart.Chart{c}, Controls: plane.controls(), Caption: caption}
}

func liveUpdate(s *Subject, instant engine.Instant) []chart.Chart {
	plane := s.plane()
	arrows := plane.updateArrows(instant)
	longest := 0.0
	for _, m := range arrows {
		longest = max(longest, math.Abs(m.X[1]), math.Abs(m.Y[1]))
	}
	extent := chart.ExtentOf([]float64{-longest, longest})
	return []chart.Chart{{
		Key:   "update",
		X:     extent.Axis("change in "+plane.label(0), 0.1),
		Y:     extent.Axis("change in "+plane.label(1), 0.1),
		Equal: true,
		Marks: arrows,
	}}
}

// updateArrows returns the true way downhill, one sample's estimate of it, and the step that was taken.
func (p plane) updateArrows(instant engine.Instant) []chart.Mark {
	f := instant.Filters[p.Focus]
	if f.Next == nil {
		return []chart.Mark{}
	}
	style := p.Styles[p.Focus]
	downhill, estimate := "true: p − Rw", "estimate: e(n) x(n)"
	if !isQuadratic(p.Subject) {
		downhill = "downhill: −½∇J"
	}
	if p.isComplex() {
		estimate = "estimate: e*(n) x(n)"
	}
	arrows := []chart.Mark{p.arrow("true", "", downhill, instant.Stage.Model.Problem.Downhill(f.W))}
	// Behind a secondary path, e·x is no estimate of the way downhill.
	if f.E != nil && p.problem.SecondaryPath == nil {
		decision, e := f.Decision()
		if decision == nil {
			e = f.E
		}
		arrows = append(arrows, p.arrow("estimate", style, estimate, estimatedDownhill(instant.X, e)))
	}
	step := floats.SubTo(make([]float64, len(f.W)), f.Next, f.W)
	return append(arrows, p.arrow("step", style, "step taken", step))
}

func (p plane) arrow(role, style, legend string, direction []float64) chart.Mark {
	return chart.Mark{
		Kind:   chart.Arrow,
		Role:   role,
		Style:  style,
		Legend: legend,
		X:      []float64{0, lanes.Inner(p.basis[0], direction)},
		Y:      []float64{0, lanes.Inner(p.basis[1], direction)},
	}
}

// estimatedDownhill returns x·e*. For complex data that is Re(e)·x + Im(e)·(−jx).
func estimatedDownhill(x, e []float64) []float64 {
	estimate := floats.ScaleTo(make([]float64, len(x)), e[0], x)
	if len(e) == 2 {
		minusJX := make([]float64, len(x))
		signal.MulMinusJ(minusJX, x, 1)
		floats.AddScaled(estimate, e[1], minusJX)
	}
	return estimate
}
