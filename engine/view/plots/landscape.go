package plots

import (
	"fmt"
	"math"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/view/chart"
)

// grid holds the heights z of a landscape at the columns x and the rows y, row by row.
type grid struct{ x, y, z []float64 }

// sampleLandscape takes the heights over a square grid, which has the same positions across and up.
func (p plane) sampleLandscape(positions []float64) grid {
	g := grid{x: positions, y: positions}
	for _, y := range g.y {
		for _, x := range g.x {
			g.z = append(g.z, p.height(x, y))
		}
	}
	return g
}

// acrossLandscape returns evenly spaced positions from one side of the landscape's square to the other.
func (p plane) acrossLandscape(count int) []float64 {
	half := p.problem.Landscape.Extent()
	return evenlySpaced(count, -half, half)
}

// beyondLandscape returns positions that reach far outside the landscape's square, where they grow sparse.
func (p plane) beyondLandscape() []float64 {
	const evenUpTo = 1.3
	positions := evenlySpaced(104, -1.75, 1.75)
	for k, t := range positions {
		spreading := 40 * math.Pow(max(0, math.Abs(t)-evenUpTo), 3)
		positions[k] = p.problem.Landscape.Extent() * (t + math.Copysign(spreading, t))
	}
	return positions
}

func (p plane) landscapeContours() []chart.Mark {
	marks := engine.FromSignals(p.Plan, fmt.Sprint("contours over ", p.index), p.followLandscapeContours)
	return slices.Clone(marks)
}

func (p plane) followLandscapeContours() (marks []chart.Mark, numbers int) {
	// A panel of any shape, even zoomed out a little, shows nothing of the grid's edge.
	g := p.sampleLandscape(p.beyondLandscape())
	g.raiseEdge()
	for _, level := range landscapeLevels(chart.ExtentOf(p.sampleLandscape(p.acrossLandscape(24)).z)) {
		x, y := g.contour(level)
		marks = append(marks, contourMark(x, y, level))
		numbers += cap(x) + cap(y)
	}
	return marks, numbers
}

// raiseEdge puts the outermost points above every level, so that every contour is closed.
func (g grid) raiseEdge() {
	columns := len(g.x)
	for i := range g.z {
		column, row := i%columns, i/columns
		if column == 0 || column == columns-1 || row == 0 || row == len(g.y)-1 {
			g.z[i] = math.MaxFloat32
		}
	}
}

// landscapeLevels are in equal ratios if the heights span decades, and otherwise in equal steps.
func landscapeLevels(heights chart.Extent) (levels []float64) {
	if heights.Max > 100*heights.Min {
		return roundLevels(heights.Max/300, heights.Max)
	}
	step := roundLevels((heights.Max-heights.Min)/14, heights.Max)[0]
	// Half-steps avoid the level of a flat surround, whose contour is all noise.
	for level := (math.Floor(heights.Min/step) + 0.5) * step; level < heights.Max; level += step {
		levels = append(levels, level)
	}
	return levels
}

// side is one side of a square of the grid, as the indices in z of its ends.
type side [2]int

// contour follows a level by marching squares. It returns closed curves, with a NaN after each.
func (g grid) contour(level float64) (x, y []float64) {
	crossed, links := g.crossings(level)
	for _, first := range crossed {
		if len(links[first]) == 0 {
			continue
		}
		for _, s := range takeCurve(links, first) {
			atX, atY := g.crossingPoint(s, level)
			x = append(x, atX)
			y = append(y, atY)
		}
		x = append(x, math.NaN())
		y = append(y, math.NaN())
	}
	return x, y
}

// crossings returns the sides that a level crosses, and links each to the one or two next to it on the contour.
func (g grid) crossings(level float64) (crossed []side, links map[side][]side) {
	links = map[side][]side{}
	columns := len(g.x)
	for corner := 0; corner+columns+1 < len(g.z); corner++ {
		if corner%columns == columns-1 {
			continue
		}
		right, above, opposite := corner+1, corner+columns, corner+columns+1
		var inSquare []side
		for _, s := range [4]side{{corner, right}, {right, opposite}, {above, opposite}, {corner, above}} {
			if (g.z[s[0]] < level) != (g.z[s[1]] < level) {
				inSquare = append(inSquare, s)
			}
		}
		for pair := range slices.Chunk(inSquare, 2) {
			links[pair[0]] = append(links[pair[0]], pair[1])
			links[pair[1]] = append(links[pair[1]], pair[0])
		}
		crossed = append(crossed, inSquare...)
	}
	return crossed, links
}

// takeCurve returns the sides along one curve, and removes the links that it followed.
func takeCurve(links map[side][]side, s side) []side {
	curve := []side{s}
	for len(links[s]) > 0 {
		next := links[s][0]
		links[s] = links[s][1:]
		back := slices.Index(links[next], s)
		links[next] = slices.Delete(links[next], back, back+1)
		curve = append(curve, next)
		s = next
	}
	return curve
}

// crossingPoint returns where on a side the height equals the level, by linear interpolation.
func (g grid) crossingPoint(s side, level float64) (x, y float64) {
	share := (level - g.z[s[0]]) / (g.z[s[1]] - g.z[s[0]])
	between := func(from, to float64) float64 { return from + share*(to-from) }
	columns := len(g.x)
	return between(g.x[s[0]%columns], g.x[s[1]%columns]), between(g.y[s[0]/columns], g.y[s[1]/columns])
}
