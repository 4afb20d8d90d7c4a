package thumbnail

import (
	"math"

	"adaptlab/engine/view/chart"
)

// point is a place in a picture.
type point struct{ x, y float64 }

// gap breaks a line.
var gap = point{math.NaN(), math.NaN()}

func (p point) isGap() bool { return math.IsNaN(p.x) || math.IsNaN(p.y) }

// scale maps an axis to the pixels from first to last.
type scale struct {
	axis        chart.Axis
	first, last float64
}

// share returns 0 for an axis's least value, and 1 for its greatest.
func share(axis chart.Axis, value float64) float64 {
	if axis.Log {
		return math.Log(value/axis.Min) / math.Log(axis.Max/axis.Min)
	}
	return (value - axis.Min) / (axis.Max - axis.Min)
}

// pixel keeps a diverging value at a finite distance outside the picture.
func (s scale) pixel(value float64) float64 {
	const farthest = 10 * width
	return min(max(s.first+share(s.axis, value)*(s.last-s.first), -farthest), farthest)
}

func (s scale) pixelsPerUnit() float64 {
	return math.Abs((s.last - s.first) / (s.axis.Max - s.axis.Min))
}

// shrink scales the pixels about their middle.
func (s *scale) shrink(factor float64) {
	middle, half := (s.first+s.last)/2, (s.last-s.first)/2
	s.first = middle - factor*half
	s.last = middle + factor*half
}

// area places one chart's values in its part of a picture.
type area struct {
	x, y scale
	// z is the height of a three-dimensional chart, or the colour scale of an image.
	z       *chart.Axis
	isSolid bool
}

func newArea(c chart.Chart, across, down int) area {
	a := area{
		x:       scale{axis: *c.X, first: margin, last: float64(across - margin)},
		y:       scale{axis: *c.Y, first: float64(down - margin), last: margin},
		z:       c.Z,
		isSolid: len(c.Marks) > 0 && c.Marks[0].Kind == chart.Mesh,
	}
	if c.Equal {
		ratio := a.x.pixelsPerUnit() / a.y.pixelsPerUnit()
		a.x.shrink(min(1, 1/ratio))
		a.y.shrink(min(1, ratio))
	}
	return a
}

func (a area) points(m chart.Mark) []point {
	points := make([]point, min(len(m.X), len(m.Y)))
	for i := range points {
		x, y := m.X[i], m.Y[i]
		if a.isSolid && i < len(m.Z) {
			x, y = a.fromTheSide(x, y, m.Z[i])
		}
		points[i] = point{a.x.pixel(x), a.y.pixel(y)}
	}
	return points
}

// fromTheSide returns the values at which a point in three dimensions is drawn, as seen from above one corner.
func (a area) fromTheSide(x, y, z float64) (across, up float64) {
	u, v := share(a.x.axis, x)-0.5, share(a.y.axis, y)-0.5
	valueAt := func(axis chart.Axis, share float64) float64 { return axis.Min + share*(axis.Max-axis.Min) }
	return valueAt(a.x.axis, 0.5+0.65*u-0.3*v), valueAt(a.y.axis, 0.14+0.15*u+0.35*v+0.66*share(*a.z, z))
}
