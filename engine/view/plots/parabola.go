package plots

import (
	"math"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
)

const parabolaKey = "parabola"

// drawParabola draws the error surface of a filter with one weight.
func drawParabola(p plotData) chart.Plot {
	start := p.Plan.Start[0]
	optimum := p.problem.Optimum[0]
	distance := p.parabolaDistance()

	w := evenlySpaced(121, optimum-4*distance, optimum+4*distance)
	for _, r := range p.options.Ranges {
		if r.Chart == parabolaKey && len(r.X) == 2 {
			w = append(w, evenlySpaced(81, r.X[0], r.X[1])...) // a close view needs closer points
			slices.Sort(w)
		}
	}
	marks := []chart.Mark{line("curve", w, mapped(w, p.costOf)), chart.NewLevel(p.problem.Jmin, "floor", "Jmin")}
	marks = append(marks, final(p.tangent(start))...)
	for _, i := range p.drawingOrder() {
		path := p.track(i, 0)
		marks = append(marks, p.pathMarks(i, path, mapped(path, p.costOf))...)
	}
	marks = append(marks, chart.NewPoint(optimum, p.problem.Jmin, "optimum", "w₀"), startHandle(start, p.costOf(start)))

	c := chart.Chart{
		Key:   parabolaKey,
		X:     &chart.Axis{Label: "w[0]", Min: optimum - 1.4*distance, Max: optimum + 1.4*distance},
		Y:     chart.ExtentOf([]float64{0, p.costOf(optimum + 1.3*distance)}).Axis("J", 0.04),
		Basis: [][]float64{{1}},
		Marks: marks,
	}
	caption := "With one tap, J is a parabola. Descent moves against its slope."
	return chart.Plot{Charts: []chart.Chart{c}, Caption: sentences(caption, p.optimumNote())}
}

// costOf returns J for a filter with one weight.
func (s *Subject) costOf(w float64) float64 { return s.problem.Cost([]float64{w}) }

// parabolaDistance returns the distance from the start to the optimum. Both axes of the plane are
// the one weight, so the plane's distance is √2 times too long.
func (s *Subject) parabolaDistance() float64 { return s.plane().startDistance() / math.Sqrt2 }

func (s *Subject) tangent(w float64) chart.Mark {
	slope := -2 * s.problem.Downhill([]float64{w})[0]
	half := 0.4 * s.parabolaDistance()
	cost := s.costOf(w)
	m := line("tangent", []float64{w - half, w + half}, []float64{cost - half*slope, cost + half*slope})
	m.Text = "slope " + param.Brief(slope)
	return m
}

func liveParabola(s *Subject, instant engine.Instant) []chart.Chart {
	var marks []chart.Mark
	for _, i := range s.drawingOrder() {
		w := instant.Filters[i].W
		if w == nil {
			continue
		}
		if i == s.Focus {
			marks = append(marks, s.tangent(w[0]))
		}
		marks = append(marks, s.nowMark(i, w[0], s.costOf(w[0])))
	}
	return []chart.Chart{{Marks: marks}}
}
