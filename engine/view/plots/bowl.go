package plots

import (
	"math"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/view/chart"
)

// drawBowl draws the error surface in three dimensions, with each filter's path on it.
func drawBowl(p plotData) chart.Plot {
	plane := p.plane()
	mesh := plane.mesh()
	c := chart.Chart{
		Key:   "bowl",
		X:     chart.ExtentOf(mesh.X).Axis(plane.label(0), 0),
		Y:     chart.ExtentOf(mesh.Y).Axis(plane.label(1), 0),
		Z:     chart.ExtentOf(mesh.Z).Axis("J", 0),
		Marks: []chart.Mark{mesh},
	}
	for _, i := range p.drawingOrder() {
		x, y := plane.path(p, i)
		z := plane.heights(x, y)
		for _, m := range p.pathMarks(i, x, y) {
			m.Z = z[:len(m.X)]
			c.Marks = append(c.Marks, m)
		}
	}
	for _, m := range plane.optimumMark() {
		m.Z = []float64{p.problem.Jmin}
		c.Marks = append(c.Marks, m)
	}
	caption := sentences(plane.sliceCaption(), p.optimumNote(), "Drag to turn it.")
	return chart.Plot{Charts: []chart.Chart{c}, Controls: plane.controls(), Caption: caption}
}

func (p plane) heights(x, y []float64) []float64 {
	return tabulate(len(x), func(k int) float64 { return p.height(x[k], y[k]) })
}

func (p plane) mesh() chart.Mark {
	if isQuadratic(p.Subject) {
		return p.ringMesh()
	}
	g := p.sampleLandscape(p.acrossLandscape(33))
	m := chart.Mark{Kind: chart.Mesh, Columns: len(g.x), Z: g.z}
	for _, y := range g.y {
		m.X = append(m.X, g.x...)
		m.Y = append(m.Y, slices.Repeat([]float64{y}, len(g.x))...)
	}
	return m
}

// ringMesh returns a bowl as rings and spokes. It is cut off a little above the start, and a long
// valley is also cut off at its ends.
func (p plane) ringMesh() chart.Mark {
	const rings = 11
	axes := p.principalAxes()
	distance := p.startDistance()
	rim := 1.25 * max(p.excess(p.project(p.Plan.Start)), 0.1*axes.steep*distance*distance)
	radius := func(curvature float64) float64 {
		longest := 2 * distance
		if curvature*longest*longest <= rim {
			return longest
		}
		return math.Sqrt(rim / curvature)
	}
	m := chart.Mark{Kind: chart.Mesh, Columns: manySides + 1}
	for ring := range rings + 1 {
		share := float64(ring) / rings
		x, y := axes.ellipse(share*radius(axes.steep), share*radius(axes.shallow), manySides)
		m.X = append(m.X, x...)
		m.Y = append(m.Y, y...)
	}
	m.Z = p.heights(m.X, m.Y)
	return m
}

func liveBowl(s *Subject, instant engine.Instant) []chart.Chart {
	plane := s.plane()
	var marks []chart.Mark
	for _, i := range s.Visible {
		if w := instant.Filters[i].W; w != nil {
			x, y := plane.project(w)
			m := s.nowMark(i, x, y)
			m.Z = []float64{plane.height(x, y)}
			marks = append(marks, m)
		}
	}
	return []chart.Chart{{Marks: marks}}
}
