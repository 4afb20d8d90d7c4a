package thumbnail

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"adaptlab/engine/view/chart"
)

// linePath leaves out each point that is too close to the last one to be seen.
func linePath(points []point) string {
	const closest = 3
	var path strings.Builder
	last := gap
	for i, p := range points {
		endsLine := i == len(points)-1 || points[i+1].isGap()
		switch {
		case p.isGap():
		case last.isGap():
			fmt.Fprintf(&path, "M%.0f %.0f", p.x, p.y)
		case endsLine || math.Hypot(p.x-last.x, p.y-last.y) >= closest:
			fmt.Fprintf(&path, " %.0f %.0f", p.x, p.y)
		default:
			continue
		}
		last = p
	}
	return path.String()
}

// dotsPath has a line of no length for each dot, which round ends make visible.
func dotsPath(points []point) string {
	const mostDots = 400
	var path strings.Builder
	for group := range slices.Chunk(points, 1+len(points)/mostDots) {
		if p := group[0]; !p.isGap() {
			fmt.Fprintf(&path, "M%.0f %.0fh0", p.x, p.y)
		}
	}
	return path.String()
}

func stemsPath(points []point, zero float64) string {
	var strokes []point
	for _, p := range points {
		strokes = append(strokes, point{p.x, zero}, p, gap)
	}
	return linePath(strokes)
}

// meshPath draws the rows of a surface.
func meshPath(points []point, columns int) string {
	var path strings.Builder
	for row := range slices.Chunk(points, columns) {
		path.WriteString(linePath(row))
	}
	return path.String()
}

// cellOutlines draws an image with fewer cells, and with an outline for each of a few levels or states.
func cellOutlines(m chart.Mark, a area) []Outline {
	const mostColumns, mostRows = 48, 32
	columns, rows := min(len(m.X), mostColumns), min(len(m.Y), mostRows)
	if columns == 0 || rows == 0 || a.z == nil {
		return nil
	}
	across, up := cellEdges(a.x, m.X, columns), cellEdges(a.y, m.Y, rows)
	var outlines []Outline
	for row := range rows {
		values := m.Z[(2*row+1)*len(m.Y)/(2*rows)*len(m.X):]
		lookAt := func(column int) string { return cellLook(m.Role, *a.z, values[(2*column+1)*len(m.X)/(2*columns)]) }
		// Neighbours in a row that look the same are one rectangle.
		for from, to := 0, 1; to <= columns; to++ {
			look := lookAt(from)
			if to < columns && lookAt(to) == look {
				continue
			}
			rectangle := fmt.Sprintf("M%.0f %.0fH%.0fV%.0fH%.0[1]fz", across[from], up[row], across[to], up[row+1])
			outlines = addToLook(outlines, look, rectangle)
			from = to
		}
	}
	return outlines
}

func addToLook(outlines []Outline, look, path string) []Outline {
	if look == "" {
		return outlines
	}
	i := slices.IndexFunc(outlines, func(outline Outline) bool { return outline.Look == look })
	if i < 0 {
		return append(outlines, Outline{Look: look, Path: path})
	}
	outlines[i].Path += path
	return outlines
}

// cellEdges divides the pixels that an image covers into some equal cells.
func cellEdges(s scale, centres []float64, cells int) []float64 {
	first, last := s.first, s.last
	if gaps := len(centres) - 1; gaps > 0 {
		half := (s.pixel(centres[gaps]) - s.pixel(centres[0])) / float64(2*gaps)
		first = s.pixel(centres[0]) - half
		last = s.pixel(centres[gaps]) + half
	}
	edges := make([]float64, cells+1)
	for i := range edges {
		edges[i] = first + (last-first)*float64(i)/float64(cells)
	}
	return edges
}

// cellLook is empty for a cell that has no value.
func cellLook(role string, colours chart.Axis, value float64) string {
	const levels = 6
	switch {
	case math.IsNaN(value):
		return ""
	case role == "states":
		return fmt.Sprintf("shade state%.0f", value)
	}
	level := min(share(colours, max(value, colours.Min))*levels, levels-1)
	return fmt.Sprintf("as-cells level%d", int(level))
}
