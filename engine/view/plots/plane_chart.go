package plots

import (
	"fmt"

	"adaptlab/engine/view/chart"
)

// backdrop returns a chart of the plane with its contours and principal axes.
func (p plane) backdrop(name string) chart.Chart {
	c := chart.Chart{Key: name + " " + p.coordinates(), X: p.axis(0), Y: p.axis(1), Equal: true}
	if isQuadratic(p.Subject) {
		c.Marks = append(p.ellipses(), p.principalLines()...)
	} else {
		c.Marks = p.landscapeContours()
	}
	return c
}

// axis holds the start and the optimum, and the path of descent between them.
func (p plane) axis(axis int) *chart.Axis {
	shown := []float64{p.coordinate(axis, p.Plan.Start), p.turningPoint()[axis], p.centre[axis]}
	margin := 0.22 * p.startDistance()
	if landscape := p.problem.Landscape; landscape != nil {
		shown = append(shown, -landscape.Extent(), landscape.Extent())
		margin = 0
	}
	extent := chart.ExtentOf(shown)
	return &chart.Axis{Label: p.label(axis), Min: extent.Min - margin, Max: extent.Max + margin}
}

func (p plane) label(axis int) string {
	i := p.index[axis]
	if !p.overModes {
		return p.entryName("w", i)
	}
	label := subscript("v", i+1)
	if p.isComplex() {
		label = "Re " + label
	}
	switch i {
	case 0:
		label += " (fastest mode)"
	case p.problem.Rank() - 1:
		label += " (slowest)"
	}
	return label
}

// optimumMark returns a cross at the optimum. A landscape has none.
func (p plane) optimumMark() []chart.Mark {
	if !isQuadratic(p.Subject) {
		return nil
	}
	return []chart.Mark{chart.NewPoint(p.centre[0], p.centre[1], "optimum", "w₀")}
}

// coordinates returns the value of the view's field of that name.
func (p plane) coordinates() string {
	if p.overModes {
		return "v"
	}
	return "w"
}

// controls lets the user choose another plane, where there is one.
func (p plane) controls() (controls []chart.Control) {
	if p.hasTwoModes() {
		controls = append(controls, control("coordinates", p.coordinates()))
	}
	switch {
	case p.overModes && p.Plan.Taps > 2:
		controls = append(controls,
			numberControl("modeX", p.index[0]+1, 1, p.Plan.Taps),
			numberControl("modeY", p.index[1]+1, 1, p.Plan.Taps))
	case !p.overModes && p.isSlice():
		controls = append(controls,
			numberControl("tapX", p.index[0], 0, p.Plan.Size()-1),
			numberControl("tapY", p.index[1], 0, p.Plan.Size()-1))
	}
	return controls
}

func (p plane) isSlice() bool { return p.Plan.Size() > 2 }

// sliceCaption warns that the plane is only part of the surface.
func (p plane) sliceCaption() string {
	if !p.isSlice() {
		return ""
	}
	return fmt.Sprintf("Projected on a slice through w₀, in 2 of %d dimensions.", p.Plan.Size())
}
