package pgfplots

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"adaptlab/engine/view/chart"
)

// legendEntries returns a mark for each entry. The page names the filters in its table, so here they are added.
func legendEntries(charts []chart.Chart, filterNames map[string]string) []chart.Mark {
	var filters, others []chart.Mark
	for _, c := range charts {
		for _, m := range c.Marks {
			isNewStyle := !slices.ContainsFunc(filters, func(known chart.Mark) bool { return known.Style == m.Style })
			if isNewStyle && filterNames[m.Style] != "" && m.Legend == "" {
				entry := m
				entry.Legend = filterNames[m.Style]
				filters = append(filters, entry)
			}
			// On the page, its handle names the window.
			if m.Kind == chart.Shade && m.Role == "window" {
				m.Legend = "steady window"
			}
			if m.Legend == "" || m.Kind == chart.Image {
				continue
			}
			i := slices.IndexFunc(others, func(known chart.Mark) bool { return known.Legend == m.Legend })
			if i < 0 {
				others = append(others, m)
			} else if others[i].Style != m.Style {
				// A text that marks of several colours share is drawn in none.
				others[i].Style = ""
			}
		}
	}
	slices.SortFunc(filters, func(a, b chart.Mark) int { return strings.Compare(a.Style, b.Style) })
	return append(filters, others...)
}

// legendOptions put the legend under the charts, where it covers nothing.
func legendOptions(plot chart.Plot, entries []chart.Mark) string {
	// About this many characters fit on a line, and the sample before an entry takes the room of a few.
	const lineLength, sampleLength = 75, 8
	longest := 0
	for _, entry := range entries {
		longest = max(longest, utf8.RuneCountInString(entry.Legend))
	}
	corner := "anchor=north, at={(0.5,0)}"
	if columns := columnsOf(plot); columns > 1 {
		corner = "anchor=north west, at={(0,0)}"
		if len(plot.Charts)%columns != 1 {
			corner = "anchor=north east, at={(1,0)}"
		}
	}
	const format = `legend style={%s, yshift=-3em, draw=none, font=\footnotesize, column sep=0.4em}, legend columns=%d, legend cell align=left`
	return fmt.Sprintf(format, corner, max(1, lineLength/(longest+sampleLength)))
}

func (p *picture) drawLegend(entries []chart.Mark) {
	for _, entry := range entries {
		sample := lineLook(entry)
		switch entry.Kind {
		case chart.Dots, chart.Stems:
			sample = "only marks, " + dotLook(entry)
		case chart.Band, chart.Shade, chart.Bars:
			sample = "area legend, " + areaLook(entry)
		default:
		}
		p.line(`\addlegendimage{%s}\addlegendentry{{%s}}`, sample, escape(entry.Legend))
	}
}
