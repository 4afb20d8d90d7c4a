// Package thumbnail reduces a plot to a small picture, with no axes and no text, for the lab's galleries.
// A picture names its looks and not its colours, so the page's theme applies to it.
package thumbnail

import (
	"math"
	"slices"

	"adaptlab/engine/view/chart"
)

// A picture has this size, and whole coordinates that start at its top left corner. web/ui/thumbnail.ts has the size too.
const (
	width  = 320
	height = 200
	margin = 10
)

// Outline is one path of a picture.
type Outline struct {
	// Look is a class of static/panes/gallery.css, and Style is that of the mark.
	Look  string `json:"look"`
	Style string `json:"style,omitzero"`
	// Path is SVG path data.
	Path string `json:"path"`
}

// Pane is what is drawn in one rectangle, outside which nothing shows.
type Pane struct {
	// Box is the rectangle's left, top, width and height. The outlines' coordinates start at its corner.
	Box      [4]int    `json:"box"`
	Outlines []Outline `json:"outlines"`
}

// Picture has a pane for each of a plot's charts.
type Picture []Pane

// Of returns the picture of a plot, whose charts are arranged and zoomed as they are on the page.
func Of(plot chart.Plot, ranges []chart.Range) Picture {
	if plot.Table != nil {
		return Picture{{Box: [4]int{0, 0, width, height}, Outlines: tableOutlines(*plot.Table)}}
	}
	columns := int(math.Ceil(math.Sqrt(float64(len(plot.Charts)))))
	if plot.Stacked {
		columns = 1
	}
	picture := Picture{}
	for i, c := range plot.Charts {
		if c.X == nil || c.Y == nil {
			continue
		}
		rows := (len(plot.Charts) + columns - 1) / columns
		across, down := width/columns, height/rows
		box := [4]int{i % columns * across, i / columns * down, across, down}
		picture = append(picture, Pane{Box: box, Outlines: chartOutlines(c, newArea(zoomed(c, ranges), across, down))})
	}
	return picture
}

// zoomed applies the horizontal range of a chart. Stacked charts share that, and keep their own heights.
func zoomed(c chart.Chart, ranges []chart.Range) chart.Chart {
	for _, r := range ranges {
		if r.Chart == c.Key && len(r.X) == 2 {
			c.X = &chart.Axis{Min: r.X[0], Max: r.X[1], Log: c.X.Log}
		}
	}
	return c
}

func chartOutlines(c chart.Chart, a area) []Outline {
	outlines := []Outline{}
	isSmoothed := slices.ContainsFunc(c.Marks, func(m chart.Mark) bool { return m.Role == "smoothed" })
	for _, m := range c.Marks {
		// At this size, the raw curve behind a smoothed one would hide it.
		if isSmoothed && m.Role == "faint" {
			continue
		}
		for _, outline := range markOutlines(m, a) {
			if outline.Path != "" {
				outlines = append(outlines, outline)
			}
		}
	}
	return outlines
}

// Lines with these roles are there to be compared with, and are drawn lightly.
var guideRoles = []string{"axis", "floor", "target", "zero", "tone", "predicted", "usual", "through", "plant", "wiener"}

func markOutlines(m chart.Mark, a area) []Outline {
	outline := Outline{Style: m.Style}
	switch m.Kind {
	case chart.Image:
		return cellOutlines(m, a)
	case chart.Mesh:
		outline.Look, outline.Path = "as-mesh", meshPath(a.points(m), m.Columns)
	case chart.Line, chart.Arrow:
		outline.Look, outline.Path = lineLook(m.Role), linePath(a.points(thinned(m)))
	case chart.Dots:
		outline.Look, outline.Path = "as-dots", dotsPath(a.points(m))
	case chart.Stems:
		outline.Look, outline.Path = "as-stems", stemsPath(a.points(m), a.y.pixel(0))
	case chart.Bars:
		outline.Look, outline.Path = "as-bars", stemsPath(a.points(m), a.y.pixel(0))
	case chart.Band:
		outline.Look, outline.Path = "as-band", linePath(bandEdge(m, a))
	case chart.Level:
		if len(m.Y) > 0 {
			y := a.y.pixel(m.Y[0])
			outline.Look, outline.Path = "as-guide", linePath([]point{{0, y}, {width, y}})
		}
	case chart.Edge, chart.Shade, chart.Handle:
		// These mean nothing without their labels.
	}
	return []Outline{outline}
}

func lineLook(role string) string {
	switch {
	case role == "contour":
		return "as-contour"
	case role == "faint" || role == "single":
		return "as-faint"
	case slices.Contains(guideRoles, role):
		return "as-guide"
	}
	return "as-line"
}

// thinned returns a curve that runs from left to right with fewer points. Any other line is left as it is.
func thinned(m chart.Mark) chart.Mark {
	const mostPoints = 200
	if len(m.Z) > 0 || len(m.X) != len(m.Y) || !slices.IsSorted(m.X) {
		return m
	}
	indices, y := chart.Thin(m.Y, 0, len(m.Y), mostPoints)
	x := make([]float64, len(indices))
	for k, index := range indices {
		x[k] = m.X[int(index)]
	}
	return chart.Mark{X: x, Y: y}
}

func bandEdge(m chart.Mark, a area) []point {
	back := a.points(thinned(chart.Mark{X: m.X, Y: m.Z}))
	slices.Reverse(back)
	return append(a.points(thinned(chart.Mark{X: m.X, Y: m.Y})), back...)
}

// tableOutlines draws a stroke for the text of each of a table's first cells.
func tableOutlines(table chart.Table) []Outline {
	const mostRows, mostColumns, rowHeight, letterWidth = 6, 5, 29, 5
	columns := min(len(table.Head), mostColumns)
	strokes := func(row int, cells []string) string {
		var points []point
		columnWidth := (width - 4*margin) / float64(columns)
		for column, text := range cells[:min(columns, len(cells))] {
			left := 2*margin + float64(column)*columnWidth
			y := float64(rowHeight * (row + 1))
			length := min(letterWidth*float64(len(text)), columnWidth-2*margin)
			points = append(points, point{left, y}, point{left + length, y}, gap)
		}
		return linePath(points)
	}
	outlines := []Outline{{Look: "as-text", Style: "f0", Path: strokes(0, table.Head)}}
	for i, row := range table.Rows[:min(len(table.Rows), mostRows-1)] {
		outlines = append(outlines, Outline{Look: "as-text", Path: strokes(i+1, row)})
	}
	return outlines
}
