package pgfplots

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"adaptlab/engine/view/chart"
)

func (p *picture) drawMark(c chart.Chart, m chart.Mark) {
	points := pointsOf(c, m)
	switch m.Kind {
	case chart.Line, chart.Level, chart.Edge:
		p.addPlot(c, lineLook(m), piecesOf(c, m)...)
	case chart.Arrow:
		p.addPlot(c, lineLook(m)+", -stealth", clip(points, 0)...)
	case chart.Dots:
		// A matrix's entry is its text alone, and the ring round a sweep's loaded case means nothing on paper.
		if m.Role != "entry" && m.Role != "loaded" {
			p.drawDots(c, m, points)
		}
	case chart.Stems:
		p.addPlot(c, lineLook(m), stems(c, points)...)
		p.drawDots(c, m, points)
	case chart.Bars:
		p.drawBars(c, m, points)
	case chart.Band:
		upper := pointsOf(c, chart.Mark{X: m.X, Y: m.Z})
		slices.Reverse(upper)
		p.drawArea(c, m, slices.Concat(points, upper))
	case chart.Shade:
		// A shade with no ends is only an entry for the legend.
		if len(m.X) == 2 {
			left, right := shareOf(c.X, m.X[0]), shareOf(c.X, m.X[1])
			p.drawArea(c, m, []point{{left, 0}, {left, 1}, {right, 1}, {right, 0}})
		}
	case chart.Image:
		p.drawImage(c, m)
	case chart.Mesh:
		p.addPlot(c, fmt.Sprintf("surf, mesh/cols=%d, faceted color=black!25, ultra thin, opacity=0.7", m.Columns), points)
	case chart.Handle:
		// Nothing can be dragged on paper.
	}
}

// piecesOf returns the visible parts of a line, a level or an edge.
func piecesOf(c chart.Chart, m chart.Mark) [][]point {
	line := pointsOf(c, m)
	switch m.Kind {
	case chart.Level:
		height := shareOf(c.Y, m.Y[0])
		line = []point{{0, height}, {1, height}}
	case chart.Edge:
		across := shareOf(c.X, m.X[0])
		line = []point{{across, 0}, {across, 1}}
	default:
		if m.Round {
			line = roundedOff(line)
		}
	}
	// The margin keeps a line that lies along the frame, whatever the rounding.
	return clip(line, 1e-9)
}

// roundedOff returns more points of an ellipse, which was given by a multiple of four at equal angles.
func roundedOff(corners []point) []point {
	const sides = 96
	quarter := (len(corners) - 1) / 4
	first, second := corners[0], corners[quarter]
	centre := first.towards(corners[2*quarter], 0.5)
	points := make([]point, sides+1)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		for k := range centre {
			points[i][k] = centre[k] + cos*(first[k]-centre[k]) + sin*(second[k]-centre[k])
		}
	}
	return points
}

func (p *picture) drawDots(c chart.Chart, m chart.Mark, points []point) {
	visible := slices.DeleteFunc(slices.Clone(points), func(at point) bool { return !at.isInFrame() })
	p.addPlot(c, "only marks, "+dotLook(m), visible)
}

func stems(c chart.Chart, points []point) (pieces [][]point) {
	for _, head := range points {
		pieces = append(pieces, clip([]point{{head[0], shareOf(c.Y, 0)}, head}, 0)...)
	}
	return pieces
}

func (p *picture) drawBars(c chart.Chart, m chart.Mark, points []point) {
	halfWidth := 0.36 * (shareOf(c.X, 1) - shareOf(c.X, 0))
	zero := shareOf(c.Y, 0)
	var outline []point
	for _, top := range points {
		left, right := top[0]-halfWidth, top[0]+halfWidth
		outline = append(outline, point{left, zero}, point{left, top[1]}, point{right, top[1]}, point{right, zero})
	}
	p.drawArea(c, m, outline)
}

func (p *picture) drawArea(c chart.Chart, m chart.Mark, outline []point) {
	var corners []point
	for _, corner := range outline {
		if corner.isDefined() {
			corners = append(corners, corner.nearest())
		}
	}
	p.addPlot(c, areaLook(m), corners)
}

// addPlot draws some pieces with one look. An empty line in the table parts each from the next.
func (p *picture) addPlot(c chart.Chart, look string, pieces ...[]point) {
	var tables []string
	for _, piece := range pieces {
		var table strings.Builder
		for _, at := range piece {
			table.WriteString(coordinates(c, at, " ") + "\n")
		}
		tables = append(tables, table.String())
	}
	rows := strings.Join(tables, "\n")
	if rows == "" {
		return
	}
	command := `\addplot`
	if isSpatial(c) {
		command = `\addplot3`
	}
	p.line("%s[forget plot, %s] table {\n%s};", command, look, rows)
}

func coordinates(c chart.Chart, at point, separator string) string {
	text := fmt.Sprintf("%.7g%s%.7g", valueAt(c.X, at[0]), separator, valueAt(c.Y, at[1]))
	if isSpatial(c) {
		text += fmt.Sprintf("%s%.7g", separator, valueAt(c.Z, at[2]))
	}
	return text
}

// drawLabel writes a mark's text beside its dot, or at the end of its line.
func (p *picture) drawLabel(c chart.Chart, m chart.Mark) {
	if m.Text == "" || m.Kind == chart.Handle {
		return
	}
	visible := slices.Concat(piecesOf(c, m)...)
	if m.Kind == chart.Dots {
		visible = slices.DeleteFunc(pointsOf(c, m), func(at point) bool { return !at.isInFrame() })
	}
	if len(visible) == 0 {
		return
	}
	at := visible[len(visible)-1]
	placement := "anchor=" + anchorAt(at, m.Role == "floor")
	switch m.Role {
	case "entry":
		placement = "fill=white, fill opacity=0.7, text opacity=1"
	case "contour", "through":
		at = visible[len(visible)/3]
		placement = "fill=white, inner sep=0.5pt"
	}
	p.line(`\node[%s, font=\scriptsize, inner sep=2pt, %s] at (axis cs:%s) {%s};`, colourOf(m), placement, coordinates(c, at, ","), escape(m.Text))
}

// anchorAt chooses the corner of a label that keeps it within the frame.
func anchorAt(at point, prefersBelow bool) string {
	vertical, horizontal := "south", "west"
	if at[1] > 0.9 || prefersBelow && at[1] > 0.1 {
		vertical = "north"
	}
	if at[0] > 0.7 {
		horizontal = "east"
	}
	return vertical + " " + horizontal
}
