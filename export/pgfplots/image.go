package pgfplots

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"adaptlab/engine/view/chart"
)

// Cells are drawn as runs of rectangles in this many colours. A matrix plot of a spectrogram would fill TeX's memory.
const shades = 32

// mostCells lets two images fit in that memory.
const mostCells = 6500

// imageOf returns the mark that the chart's colour bar explains.
func imageOf(c chart.Chart) (chart.Mark, bool) {
	i := slices.IndexFunc(c.Marks, func(m chart.Mark) bool { return m.Kind == chart.Image && m.Role != "states" })
	if i < 0 || c.Z == nil {
		return chart.Mark{}, false
	}
	return c.Marks[i], true
}

func colourBarOptions(z *chart.Axis, role string) string {
	low, high, ticks := z.Min, z.Max, ""
	if z.Log {
		low, high = math.Log10(low), math.Log10(high)
		ticks = `, yticklabel={$10^{\pgfmathprintnumber{\tick}}$}`
	}
	const format = "%s,\n  axis on top, grid=none, point meta min=%.7g, point meta max=%.7g, colorbar, colorbar style={width=0.8em, ylabel={%s}%s}"
	return fmt.Sprintf(format, colourMap(role), low, high, escape(z.Label), ticks)
}

// drawImage draws in a frame of its own, in which each cell is a square of 1 pt.
func (p *picture) drawImage(c chart.Chart, m chart.Mark) {
	left, width := cellsAlong(c.X, m.X)
	bottom, height := cellsAlong(c.Y, m.Y)
	for len(m.Z) > mostCells && len(m.Y) > 1 {
		m = withRowsPaired(m)
		height *= 2
	}
	corner := func(columns, rows float64) string {
		return `{\pgfplotspointaxisxy{` + coordinates(c, point{left + columns*width, bottom + rows*height}, "}{") + "}}"
	}
	p.line(`\pgfplotsextra{\begin{scope}\pgftransformtriangle%s%s%s`, corner(0, 0), corner(1, 0), corner(0, 1))
	runs := runsByColour(c, m)
	for _, colour := range slices.Sorted(maps.Keys(runs)) {
		// The outline closes the seams that a viewer would show between cells.
		p.line("\\filldraw[%s, line width=0.2pt]\n%s;", colour, strings.Join(runs[colour], "\n"))
	}
	p.line(`\end{scope}}`)
}

// withRowsPaired halves an image's rows. Each cell keeps the higher of two values, so that no tone is lost.
func withRowsPaired(m chart.Mark) chart.Mark {
	columns := len(m.X)
	paired := m
	paired.Y, paired.Z = nil, nil
	for row := 0; row < len(m.Y); row += 2 {
		next := min(row+1, len(m.Y)-1)
		paired.Y = append(paired.Y, m.Y[row])
		for column := range columns {
			paired.Z = append(paired.Z, max(m.Z[row*columns+column], m.Z[next*columns+column]))
		}
	}
	return paired
}

// cellsAlong returns where the first cell starts, and the length of each, as shares of the axis.
func cellsAlong(a *chart.Axis, centres []float64) (start, length float64) {
	first := shareOf(a, centres[0])
	length = shareOf(a, centres[0]+1) - first
	if gaps := len(centres) - 1; gaps > 0 {
		length = (shareOf(a, centres[gaps]) - first) / float64(gaps)
	}
	return first - length/2, length
}

// runsByColour joins neighbours in a row that have one colour, and returns the rectangles of each colour.
func runsByColour(c chart.Chart, m chart.Mark) map[string][]string {
	runs := map[string][]string{}
	for row := range m.Y {
		cells := m.Z[row*len(m.X):][:len(m.X)]
		for start, end := 0, 0; start < len(cells); start = end {
			colour := cellColour(c, m, cells[start])
			for end < len(cells) && cellColour(c, m, cells[end]) == colour {
				end++
			}
			if colour != "" {
				runs[colour] = append(runs[colour], fmt.Sprintf("(%dpt,%dpt) rectangle (%dpt,%dpt)", start, row, end, row+1))
			}
		}
	}
	return runs
}

// cellColour returns "" for a cell that is left clear.
func cellColour(c chart.Chart, m chart.Mark, value float64) string {
	if math.IsNaN(value) {
		return ""
	}
	if m.Role == "states" {
		return stateColours[fmt.Sprint("state", value)]
	}
	const wholeMap = 1000
	shade := math.Round(shades * max(0, min(shareOf(c.Z, value), 1)))
	return fmt.Sprintf("/pgfplots/color of colormap=%.0f", wholeMap*shade/shades)
}
