package pgfplots

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adaptlab/engine/view/chart"
)

// colours and ramps are those of the page's light theme, under the same names.
var (
	colours = map[string]string{
		"f0": "16407a", "f1": "d55e00", "f2": "009e73", "f3": "b04d9c", "f4": "1f97fb", "f5": "7a5c00", "f6": "5e1f2a", "f7": "6d4fc2",
		"s0": "0072b2", "s1": "cc8401", "s2": "009d74", "s3": "aa3f87", "s4": "3a3a3a", "s5": "2298f5", "s6": "ca5700", "s7": "5d3db2",
		"unsettled": "e2e2de", "bursting": "facd6e", "diverging": "e08477", "wash": "f6f5f1",
	}
	ramps = map[string]string{
		"amount": "f0f9e8 bae4bc 6ec4c4 308cbe 0e448c",
		"power":  "fdfcf8 f7dea0 e28c52 963462 201042",
		"signed": "b24a0a eeb888 fcfcfa 96bee1 2c6ab0",
		"height": "6f9bd1 92b8e4 b9d4f1 deecfa fbfdff",
	}
)

// stateColours names the colour of each state of a map's cell, by the role of its entry in the legend.
var stateColours = map[string]string{"state1": "unsettled", "state2": "bursting", "state3": "diverging", "state4": "wash"}

// lineLooks has the options of each role that is not a plain line in its style's colour.
var lineLooks = map[string]string{
	"measured": "thin", "exact": "thick", "mean": "thick", "smoothed": "thick",
	"wide": "line width=2.4pt", "step": "line width=2.4pt",
	"predicted": "color=%s!55!black, dashed", "estimate": "thick, dashed",
	"usual": "black, thick, dotted", "plant": "black, dotted", "floor": "densely dotted", "target": "black, densely dotted",
	"median": "black", "tangent": "black", "true": "black, thick",
	"faint": "very thin, opacity=0.3", "single": "very thin, opacity=0.55", "through": "thin, opacity=0.55",
	"joining": "opacity=0.45", "pinned": "opacity=0.28",
	"contour": "black!40, thin", "curve": "black!45, thick", "zero": "black!35, thin", "wiener": "black!25, line width=2.6pt",
	"axis": "black!50, thin, dashdotted", "tone": "black!50, thin, dashdotted",
	"limit0": "black, thick", "limit1": "black, thick, dashed", "limit2": "black, thick, dotted",
}

// dotLooks has the options of each role whose dot is not its style's marker.
var dotLooks = map[string]string{
	"optimum":   "black, thick, mark=+, mark size=3.5pt",
	"diverged":  "thick, mark=x, mark size=3pt",
	"poles":     "mark=x, mark size=3pt",
	"zeros":     "mark=o, mark size=2.4pt",
	"unsettled": "mark options={solid, fill=white}",
}

// markers give each style a shape as well as a colour, so that a figure reads in grey.
var markers = []string{"*", "square*", "diamond*", "triangle*", "pentagon*", "halfcircle*", "halfsquare*", "oplus"}

// defineColours defines those that the charts use. They last only as long as the picture.
func (p *picture) defineColours(charts []chart.Chart) {
	var used []string
	for _, c := range charts {
		for _, m := range c.Marks {
			used = append(used, m.Style)
			if m.Role == "states" || stateColours[m.Role] != "" {
				used = append(used, "unsettled", "bursting", "diverging", "wash")
			}
		}
	}
	slices.Sort(used)
	for _, name := range slices.Compact(used) {
		if colours[name] != "" {
			p.line(`\definecolor{%s}{HTML}{%s}`, name, strings.ToUpper(colours[name]))
		}
	}
}

func colourMap(role string) string {
	var stops []string
	for stop := range strings.FieldsSeq(ramps[role]) {
		var red, green, blue int
		_, _ = fmt.Sscanf(stop, "%02x%02x%02x", &red, &green, &blue) // The table is well formed.
		stops = append(stops, fmt.Sprintf("rgb255=(%d,%d,%d)", red, green, blue))
	}
	return "colormap={" + role + "}{" + strings.Join(stops, " ") + "}"
}

// styleNumber returns the number in a style such as "f2" or "s2", or 0 if the mark has no style.
func styleNumber(m chart.Mark) int {
	number, _ := strconv.Atoi(strings.TrimLeft(m.Style, "fs"))
	return number
}

func colourOf(m chart.Mark) string { return cmp.Or(m.Style, "darkgray") }

func lineLook(m chart.Mark) string {
	own := strings.ReplaceAll(lineLooks[m.Role], "%s", colourOf(m))
	return joinOptions(colourOf(m), "semithick, line join=bevel", own)
}

func dotLook(m chart.Mark) string {
	const manyDots = 40
	size := "mark size=1.7pt"
	if len(m.X) > manyDots {
		size = "mark size=0.7pt"
	}
	return joinOptions(colourOf(m), "mark="+markers[styleNumber(m)], size, dotLooks[m.Role])
}

func areaLook(m chart.Mark) string {
	switch {
	case stateColours[m.Role] != "":
		return "draw=none, fill=" + stateColours[m.Role]
	case m.Kind == chart.Bars:
		return "draw=black!50, fill=black!10"
	}
	return "draw=none, fill opacity=0.15, fill=" + colourOf(m)
}

func joinOptions(options ...string) string {
	return strings.Join(slices.DeleteFunc(options, func(option string) bool { return option == "" }), ", ")
}
