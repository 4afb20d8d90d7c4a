package pgfplots

import (
	"math"

	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
)

// TeX cannot hold a length of more than a few metres, so whatever lies far outside the axes is cut off here.

// point is a position in a chart, as a share of each axis: the frame runs from 0 to 1.
type point [3]float64

// reach is how far a point may lie outside the frame. Pgfplots hides the rest.
const reach = 0.5

func shareOf(a *chart.Axis, value float64) float64 {
	share := (value - a.Min) / (a.Max - a.Min)
	if a.Log {
		share = math.Log(max(value, 0)/a.Min) / math.Log(a.Max/a.Min)
	}
	// An infinite value has a direction, which arithmetic on it would lose.
	const far = 1e9
	return max(-far, min(share, far))
}

func valueAt(a *chart.Axis, share float64) float64 {
	if a.Log {
		return a.Min * math.Pow(a.Max/a.Min, share)
	}
	value := a.Min + share*(a.Max-a.Min)
	// Going to a share and back leaves a trace of rounding where there was a zero.
	if math.Abs(value) < 1e-12*math.Abs(a.Max-a.Min) {
		return 0
	}
	return value
}

// isSpatial reports whether a chart's third axis is a height, and not a colour.
func isSpatial(c chart.Chart) bool {
	_, hasImage := imageOf(c)
	return c.Z != nil && !hasImage
}

func pointsOf(c chart.Chart, m chart.Mark) []point {
	points := make([]point, min(len(m.X), len(m.Y)))
	hasHeight := isSpatial(c)
	for i := range points {
		points[i] = point{shareOf(c.X, m.X[i]), shareOf(c.Y, m.Y[i])}
		if hasHeight {
			points[i][2] = shareOf(c.Z, m.Z[i])
		}
	}
	return points
}

func (p point) isDefined() bool { return param.Finite(p[0] + p[1] + p[2]) }

func (p point) isInFrame() bool {
	const rounding = 1e-9
	return min(p[0], p[1], p[2]) >= -rounding && max(p[0], p[1], p[2]) <= 1+rounding
}

// nearest returns the closest point that is within reach.
func (p point) nearest() point {
	for k := range p {
		p[k] = max(-reach, min(p[k], 1+reach))
	}
	return p
}

func (p point) towards(other point, share float64) point {
	if share == 1 {
		return other
	}
	for k := range p {
		p[k] += share * (other[k] - p[k])
	}
	return p
}

// clip returns the pieces of a line that are within a margin of the frame. An undefined point breaks the line.
func clip(line []point, margin float64) (pieces [][]point) {
	isJoined := false
	for i := 1; i < len(line); i++ {
		from, to := line[i-1], line[i]
		enters, leaves := visibleShares(from, to, margin)
		if !from.isDefined() || !to.isDefined() || enters > leaves {
			isJoined = false
			continue
		}
		if !isJoined {
			pieces = append(pieces, []point{from.towards(to, enters)})
		}
		pieces[len(pieces)-1] = append(pieces[len(pieces)-1], from.towards(to, leaves))
		isJoined = leaves == 1
	}
	return pieces
}

// visibleShares returns how far along a segment it enters and leaves the box, by Liang and Barsky's method.
func visibleShares(from, to point, margin float64) (enters, leaves float64) {
	enters, leaves = 0, 1
	for k := range from {
		step := to[k] - from[k]
		if step == 0 {
			if from[k] < -margin || from[k] > 1+margin {
				return 1, 0
			}
			continue
		}
		low, high := (-margin-from[k])/step, (1+margin-from[k])/step
		enters = max(enters, min(low, high))
		leaves = min(leaves, max(low, high))
	}
	return enters, leaves
}
