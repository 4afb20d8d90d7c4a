package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"adaptlab/engine/summary"
	"adaptlab/engine/view/chart"
)

// drawAgainst plots one summary against the first parameter of the sweep. A second parameter gives
// a curve for each of its values, or a map.
func drawAgainst(p plotData) chart.Plot {
	offered := summary.OfSweep(p.Plan)
	g := p.newCaseGrid(p.chosenSummary(offered))
	plot := chart.Plot{Controls: g.controls(offered)}
	if g.isMap() {
		plot.Charts = []chart.Chart{g.mapChart()}
	} else {
		plot.Charts = []chart.Chart{g.curvesChart()}
	}
	plot.Caption = g.caption(plot.Charts[0].Marks)
	return plot
}

func (s *Subject) chosenSummary(offered []summary.Summary) summary.Summary {
	isChosen := func(one summary.Summary) bool { return s.options.Summary != nil && one.Name == *s.options.Summary }
	return offered[max(0, slices.IndexFunc(offered, isChosen))]
}

// filterOf returns the filter that a path leads into, if there is one.
func filterOf(path string) (index int, ok bool) {
	number, _, _ := strings.Cut(strings.TrimPrefix(path, "filters."), ".")
	index, err := strconv.Atoi(number)
	return index, err == nil
}

// changesOnlyOthers reports whether the first swept parameter is another visible filter's.
func (s *Subject) changesOnlyOthers(filter int) bool {
	i, ok := filterOf(s.sweep().Parameter)
	return ok && i != filter && slices.Contains(s.Visible, i)
}

// sweptFilter returns the filter to show when there is room for only one: the user's choice, or
// else one that the sweep changes.
func (s *Subject) sweptFilter() int {
	if s.options.Focus != nil {
		return s.Focus
	}
	for _, swept := range s.sweep().Parameters() {
		if i, ok := filterOf(swept.Parameter); ok && slices.Contains(s.Visible, i) {
			return i
		}
	}
	return s.Focus
}

// isMap reports whether the second parameter goes up a map. By default it does if its curves would share colours.
func (g caseGrid) isMap() bool {
	switch {
	case g.up == nil:
		return false
	case g.options.SecondAs != nil:
		return *g.options.SecondAs == "map"
	}
	return len(g.up.order) > colours
}

func (g caseGrid) controls(offered []summary.Summary) []chart.Control {
	menu := control("summary", g.summary.Name)
	for _, one := range offered {
		menu.Options = append(menu.Options, one.Name)
		menu.Titles = append(menu.Titles, one.Title)
	}
	controls := []chart.Control{menu}
	if scales := scalesOf(g.summary); len(scales) > 1 {
		scale := control("summaryScale", g.scale)
		scale.Options = scales
		controls = append(controls, scale)
	}
	if g.isMap() {
		return append(controls, control("secondAs", "map"))
	}
	if g.up != nil {
		controls = append(controls, control("secondAs", "curves"))
	}
	if g.summary.Usual != nil && g.hasUsualTheory() {
		controls = append(controls, control("usual", g.options.Usual))
	}
	return controls
}

func (g caseGrid) caption(marks []chart.Mark) string {
	if len(g.series) == 0 {
		return "Every filter is hidden."
	}
	var progress, errorBars, offScale, missing string
	if done, all := len(g.result.Sweep), len(g.Plan.Sweep); done < all {
		progress = fmt.Sprintf("%d of %d cases so far.", done, all)
	}
	if hasRole(marks, "error") {
		errorBars = "Bars are ± one standard error."
	}
	if count := g.count(func(c casePoint) bool { return c.isOffScale }); count > 0 {
		offScale = fmt.Sprintf("Values of 0 or less need the linear scale; there are %d.", count)
	}
	if g.count(func(c casePoint) bool { return c.isUnsettled && !c.isOffScale && math.IsNaN(c.measured) }) > 0 {
		missing = "Cases that were " + unsettledLegend + " have no value."
	}
	return sentences(progress, g.sizesNote(), g.defaultsNote(), errorBars, offScale, missing, g.theoryNote(marks), "Click a case to load it.")
}

// sizesNote names the filter if the legend does not, and the runs if every case has as many.
func (g caseGrid) sizesNote() (note string) {
	if g.summary.OfProblem {
		return "Worked out from R and p."
	}
	filter := g.series[0].filter
	if name := g.caseFilterName(filter); g.up != nil || len(g.series) == 1 {
		note = name + "."
	}
	first := g.Plan.Sweep[0]
	for _, swept := range g.Plan.Sweep {
		if swept.Runs != first.Runs || swept.Samples != first.Samples {
			return note
		}
	}
	if !slices.ContainsFunc(g.series, func(s caseSeries) bool { return g.usesSamples(s.filter) }) {
		return note
	}
	return sentences(note, fmt.Sprintf("Each case is %s of %d samples.", runs(first.Runs), first.Samples))
}

// defaultsNote covers the filters that are drawn, unless the summary does not depend on them.
func (g caseGrid) defaultsNote() string {
	var filters []int
	if !g.summary.OfProblem {
		for _, series := range g.series {
			filters = append(filters, series.filter)
		}
	}
	return g.Plan.DefaultsNote(slices.Compact(filters))
}

// caseFilterName names a filter by its number if the sweep changes what it is.
func (s *Subject) caseFilterName(i int) string {
	for _, swept := range s.Plan.Sweep {
		if i >= len(swept.Names) || swept.Names[i] != s.Plan.Names[i] {
			return fmt.Sprint("Filter ", i+1)
		}
	}
	return s.Plan.Names[i]
}

func (g caseGrid) theoryName() string { return cmp.Or(g.summary.Theory, "theory") }

// theoryNote says what the filters' predictions rest on.
func (g caseGrid) theoryNote(marks []chart.Mark) string {
	if g.summary.Theory != "" || !hasRole(marks, "predicted") {
		return ""
	}
	var bases []string
	for _, result := range g.result.Sweep {
		for _, series := range g.series {
			if series.filter >= len(result.Filters) || series.isReference {
				continue
			}
			if t := result.Filters[series.filter].Theory; t != nil && !slices.Contains(bases, t.Basis) {
				bases = append(bases, t.Basis)
			}
		}
	}
	return "Theory: " + strings.Join(bases, "; or ") + "."
}
