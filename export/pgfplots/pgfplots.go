// Package pgfplots writes a plot for LaTeX, from the same marks that the page draws.
package pgfplots

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
)

// ContentType is that of what Write writes.
const ContentType = "text/x-tex; charset=utf-8"

const opening = `% Put \usepackage{pgfplots} in your preamble, and \input this file where the figure is to stand.
% It is as wide as the line, so a minipage sets its size.
\begin{tikzpicture}
\pgfplotsset{compat=1.16}
`

// instructions matches what a caption says of the pointer and the keys, which means nothing in print.
var instructions = regexp.MustCompile(`\b(Drag|Click|Step through)\b[^.]*\. ?`)

// Write writes a plot as one tikzpicture, with the name of each filter's style in its legend.
// The captions go above it as comments, to be copied into \caption.
func Write(w io.Writer, plot chart.Plot, filterNames map[string]string, captions ...string) error {
	if len(plot.Charts) == 0 {
		reason := strings.TrimSpace("has no chart to draw for this experiment; if it is a table, use the format csv. " + plot.Caption)
		return param.Errorf("plot", "%s %s", param.Quote(plot.Name), reason)
	}
	var p picture
	for _, caption := range captions {
		caption = strings.TrimSpace(instructions.ReplaceAllString(caption, ""))
		if caption != "" {
			p.line("%% %s", escape(caption))
		}
	}
	p.WriteString(opening)
	p.defineColours(plot.Charts)
	legend := legendEntries(plot.Charts, filterNames)
	for i, c := range plot.Charts {
		isLast := i+1 == len(plot.Charts)
		options := slices.Concat(placeOptions(plot, i), axisOptions(c, plot.Stacked && !isLast))
		if isLast {
			options = append(options, legendOptions(plot, legend))
		}
		p.line("\\begin{axis}[\n  %s]", strings.Join(options, ",\n  "))
		for _, m := range c.Marks {
			p.drawMark(c, m)
		}
		for _, m := range c.Marks {
			p.drawLabel(c, m)
		}
		if isLast {
			p.drawLegend(legend)
		}
		p.line(`\end{axis}`)
	}
	p.line(`\end{tikzpicture}`)
	_, err := io.WriteString(w, p.String())
	return err
}

// picture collects the text of a tikzpicture.
type picture struct{ strings.Builder }

func (p *picture) line(format string, args ...any) {
	_, _ = fmt.Fprintf(p, format+"\n", args...) // A builder takes all that is written to it.
}

// columnsOf returns how many charts stand in each row.
func columnsOf(plot chart.Plot) int {
	const mostColumns = 3
	switch count := len(plot.Charts); {
	case plot.Stacked:
		return 1
	case count == 4:
		return 2
	default:
		return min(count, mostColumns)
	}
}

// placeOptions size the chart at an index, and put it beside the one before, or at the start of a new row.
func placeOptions(plot chart.Plot, index int) []string {
	// These are shares of the line's width, which leave room for the labels and a colour bar.
	const frameWidth, frameHeight, stackHeight, gap, colourBar = 0.8, 0.5, 0.6, 0.14, 0.18
	columns := columnsOf(plot)
	width := (frameWidth+gap)/float64(columns) - gap
	if _, ok := imageOf(plot.Charts[index]); ok {
		width = max(width/2, width-colourBar)
	}
	height := min(frameHeight, width)
	if plot.Stacked {
		height = min(frameHeight, max(gap, stackHeight/float64(len(plot.Charts))))
	}
	options := []string{fmt.Sprintf(`name=chart%d, scale only axis, width=%.3g\linewidth, height=%.3g\linewidth`, index, width, height)}
	switch {
	case index%columns > 0:
		options = append(options, fmt.Sprintf("at={(chart%d.right of east)}, anchor=left of west", index-1))
	case index > 0:
		options = append(options, fmt.Sprintf("at={(chart%d.below south west)}, anchor=above north west, yshift=-1ex", index-columns))
	}
	return options
}

// axisOptions describe a chart's axes. In a stack, only the lowest labels the horizontal one.
func axisOptions(c chart.Chart, sharesHorizontal bool) []string {
	options := []string{
		`font=\small, tick label style={font=\footnotesize}, grid=major, grid style={black!8}, enlargelimits=false`,
		`/pgf/number format/1000 sep={}, clip mode=individual`,
		oneAxisOptions("x", c.X),
		oneAxisOptions("y", c.Y),
	}
	if sharesHorizontal {
		options = append(options, "xlabel={}, xticklabels={}, scaled x ticks=false")
	}
	if c.Title != "" {
		options = append(options, "title={"+escape(c.Title)+"}")
	}
	if image, ok := imageOf(c); ok {
		options = append(options, colourBarOptions(c.Z, image.Role))
	} else if c.Z != nil {
		options = append(options, oneAxisOptions("z", c.Z), colourMap("height"), "view={-35}{40}")
	}
	if c.Equal {
		options = append(options, "axis equal image")
	}
	return options
}

func oneAxisOptions(letter string, a *chart.Axis) string {
	// The ends of an axis need more digits than a point, since they may be close together.
	text := fmt.Sprintf("%[1]slabel={%s}, %[1]smin=%.10[3]g, %[1]smax=%.10[4]g", letter, escape(a.Label), min(a.Min, a.Max), max(a.Min, a.Max))
	if a.Min > a.Max {
		text += ", " + letter + " dir=reverse"
	}
	// Pgfplots takes logarithms too coarsely for a narrow axis, which is all but linear anyway.
	const narrowestLogAxis = 2
	if a.Log && max(a.Max/a.Min, a.Min/a.Max) >= narrowestLogAxis {
		text += ", " + letter + "mode=log"
	}
	// On a longer axis, pgfplots chooses whole numbers by itself.
	const fewWholeNumbers = 10
	if a.Whole && !a.Log && max(a.Max-a.Min, a.Min-a.Max) <= fewWholeNumbers {
		text += ", " + letter + "tick distance=1"
	}
	if len(a.Names) > 0 {
		var names []string
		for _, name := range a.Names {
			names = append(names, "{"+escape(name)+"}")
		}
		text += fmt.Sprintf(", %[1]stick={0,...,%d}, %[1]sticklabels={%[3]s}", letter, len(names)-1, strings.Join(names, ","))
	}
	return text
}
