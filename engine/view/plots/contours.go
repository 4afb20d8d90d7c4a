package plots

import (
	"math"

	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
)

const (
	// The page rounds off an ellipse, and so needs fewer of its points than an export or a mesh does.
	fewSides     = 24
	manySides    = 72
	mostContours = 10
)

// ellipse returns the points of an ellipse with the given radii along the steep and the shallow axis. The last is the first.
func (axes principalAxes) ellipse(short, long float64, sides int) (x, y []float64) {
	x = make([]float64, sides+1)
	y = make([]float64, sides+1)
	for k := range x {
		sin, cos := math.Sincos(2 * math.Pi * float64(k%sides) / float64(sides))
		x[k], y[k] = axes.point(short*cos, long*sin)
	}
	return x, y
}

// contour returns the curve on which J − Jmin equals excess. Where R is singular that is two
// lines, which a very long ellipse stands for.
func (p plane) contour(excess float64) (x, y []float64) {
	axes := p.principalAxes()
	sides := fewSides
	if p.options.Whole {
		sides = manySides
	}
	return axes.ellipse(math.Sqrt(excess/axes.steep), math.Sqrt(excess/max(axes.shallow, 1e-8*axes.steep)), sides)
}

// contourMark returns closed curves that enclose all that is lower than a level. The page shades what they enclose.
func contourMark(x, y []float64, level float64) chart.Mark {
	m := line("contour", x, y)
	m.Z = []float64{level}
	m.Text = param.Brief(level)
	return m
}

// ellipses returns labelled contours, from well inside the start to well outside it.
func (p plane) ellipses() (marks []chart.Mark) {
	axes := p.principalAxes()
	if axes.steep == 0 {
		return nil
	}
	distance := p.startDistance()
	squared := distance * distance
	lowest := max(axes.shallow, 1e-3*axes.steep) * squared / 30
	for _, excess := range roundLevels(lowest, 5*axes.steep*squared) {
		x, y := p.contour(excess)
		m := contourMark(x, y, excess)
		m.Round = true
		marks = append(marks, m)
	}
	return marks
}

// roundLevels returns round numbers between low and high, evenly spaced in ratio.
func roundLevels(low, high float64) (levels []float64) {
	if low <= 0 || !param.Finite(low+high) {
		return nil
	}
	for _, mantissas := range [][]float64{{1, 2, 5}, {1, 3}, {1}} {
		levels = nil
		for exponent := int(math.Floor(math.Log10(low))); math.Pow10(exponent) <= high; exponent++ {
			for _, mantissa := range mantissas {
				level := mantissa * math.Pow10(exponent)
				if level >= low && level <= high {
					levels = append(levels, level)
				}
			}
		}
		if len(levels) <= mostContours {
			break
		}
	}
	return levels
}

// principalLines returns the principal axes through the optimum.
func (p plane) principalLines() []chart.Mark {
	if p.overModes {
		return []chart.Mark{
			p.principalLine(1, 0, p.curvature[0], p.index[0]),
			p.principalLine(0, 1, p.curvature[1], p.index[1]),
		}
	}
	axes := p.principalAxes()
	return []chart.Mark{
		p.principalLine(axes.cos, axes.sin, axes.steep, 0),
		p.principalLine(axes.sin, -axes.cos, axes.shallow, 1),
	}
}

// principalLine is labelled only if it is an eigenvector of R, which it is not for two taps out of more.
func (p plane) principalLine(dx, dy, curvature float64, mode int) chart.Mark {
	length := 50 * p.startDistance()
	x := []float64{p.centre[0] - length*dx, p.centre[0] + length*dx}
	y := []float64{p.centre[1] - length*dy, p.centre[1] + length*dy}
	m := line("axis", x, y)
	if p.overModes || p.Plan.Taps == 2 && !p.isComplex() {
		m.Text = subscript("λ", mode+1) + " = " + param.Brief(curvature)
	}
	return m
}
