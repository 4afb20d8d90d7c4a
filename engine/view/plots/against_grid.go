package plots

import (
	"math"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/diagnose"
	"adaptlab/engine/param"
	"adaptlab/engine/summary"
	"adaptlab/engine/view/chart"
)

// caseGrid is one summary in every case of a sweep.
type caseGrid struct {
	plotData
	summary summary.Summary
	// scale is "log", "dB" or "linear".
	scale string
	// across is the first parameter. Up is the second, or nil.
	across, up *sweptAxis
	// series has one entry for each value of the second parameter or, without one, for each visible filter.
	series []caseSeries
}

// caseSeries is the summary of one filter at each value of the first parameter.
type caseSeries struct {
	name, style string
	filter      int
	points      []casePoint
	// isReference marks a filter that the sweep leaves as it is.
	isReference bool
}

// casePoint is one case, on the chart's scale. A number that is not known is NaN.
type casePoint struct {
	measured, low, high, standardError float64
	predicted, usual                   float64
	diverges, isUnsettled, isOffScale  bool
}

// scalesOf returns the scales that suit a summary, with the default first.
func scalesOf(s summary.Summary) []string {
	switch {
	case s.IsPower:
		return []string{"log", "dB", "linear"}
	case s.Log:
		return []string{"log", "linear"}
	}
	return []string{"linear"}
}

func (p plotData) newCaseGrid(chosen summary.Summary) caseGrid {
	scales := scalesOf(chosen)
	g := caseGrid{plotData: p, summary: chosen, scale: scales[max(0, slices.Index(scales, p.options.SummaryScale))]}
	parameters := p.sweep().Parameters()
	g.across = p.newSweptAxis(parameters[0])
	switch {
	case len(p.Visible) == 0:
	case len(parameters) == 2:
		g.up = p.newSweptAxis(parameters[1])
		for k, row := range g.up.order {
			name := p.settingLabel(g.up.Parameter, g.up.Values[row])
			g.addSeries(name, seriesStyle(k), p.sweptFilter(), row)
		}
	case chosen.OfProblem:
		g.addSeries(chosen.Title, seriesStyle(0), 0, 0)
	default:
		for _, i := range p.Visible {
			g.addSeries(p.caseFilterName(i), p.Styles[i], i, 0)
		}
	}
	return g
}

func (g *caseGrid) addSeries(name, style string, filter, row int) {
	series := caseSeries{name: name, style: style, filter: filter, isReference: g.up == nil && g.changesOnlyOthers(filter)}
	for _, column := range g.across.order {
		var result *engine.Result
		if k := row*len(g.across.order) + column; k < len(g.result.Sweep) {
			result = g.result.Sweep[k]
		}
		series.points = append(series.points, g.pointOf(result, filter))
	}
	g.series = append(g.series, series)
}

// pointOf takes nil for a case that has not been run yet.
func (g caseGrid) pointOf(result *engine.Result, filter int) casePoint {
	none := math.NaN()
	point := casePoint{measured: none, low: none, high: none, standardError: none, predicted: none, usual: none}
	if result == nil || filter >= len(result.Filters) {
		return point
	}
	value := g.summary.In(result, filter)
	point.predicted = g.scaled(value.Predicted)
	if g.summary.Usual != nil && g.options.Usual {
		point.usual = g.scaled(g.summary.Usual(result, filter))
	}
	if !g.summary.OfProblem {
		switch result.Filters[filter].Finding.Outcome {
		case diagnose.Running:
			return point
		case diagnose.Growing, diagnose.Diverged:
			point.diverges = true
			return point
		}
		point.isUnsettled = g.summary.IsUnsettled(result, filter)
	}
	point.measured = g.scaled(value.Measured)
	point.isOffScale = g.scale != "linear" && value.Measured <= 0
	if value.Error > 0 && param.Finite(point.measured) {
		point.low = g.scaled(value.Measured - value.Error)
		point.high = g.scaled(value.Measured + value.Error)
		point.standardError = value.Error
		if g.scale == "dB" {
			point.standardError = 10 / math.Ln10 * value.Error / value.Measured // to first order
		}
	}
	return point
}

// scaled returns NaN for a value that the scale cannot show.
func (g caseGrid) scaled(value float64) float64 {
	switch {
	case !param.Finite(value) || g.scale != "linear" && value <= 0:
		return math.NaN()
	case g.scale == "dB":
		return decibel(value)
	}
	return value
}

// all returns one number of every point, series by series.
func (g caseGrid) all(number func(casePoint) float64) (numbers []float64) {
	for _, series := range g.series {
		numbers = append(numbers, mapped(series.points, number)...)
	}
	return numbers
}

func (c casePoint) measurement() float64 { return c.measured }

// count returns the number of points that pass a test.
func (g caseGrid) count(passes func(casePoint) bool) (count int) {
	for _, series := range g.series {
		count += len(keep(series.points, passes))
	}
	return count
}

// summaryAxis returns an axis over some values, with a share of its length added at each end.
func (g caseGrid) summaryAxis(extent chart.Extent, margin float64) *chart.Axis {
	label := g.summary.Title
	if g.scale == "dB" {
		label += " (dB)"
	} else if g.summary.Unit != "" {
		label += " (" + g.summary.Unit + ")"
	}
	// Until there is a value, the axis must at least be one that the summary could lie on.
	if extent == (chart.Extent{}) && g.summary.Log && g.scale != "dB" {
		extent, margin = chart.Extent{Max: 1}, 0
		if g.scale == "log" {
			extent.Min = 0.001
		}
	}
	if g.scale != "log" || extent.Min <= 0 {
		return extent.Axis(label, margin)
	}
	// Marks are sent in single precision.
	const least, most = 1e-30, 1e30
	logs := chart.Extent{Min: math.Log(max(least, extent.Min)), Max: math.Log(min(most, extent.Max))}
	spare := margin * (logs.Max - logs.Min)
	if logs.Max-logs.Min < 1e-6 {
		spare = 1
	}
	return &chart.Axis{Label: label, Min: math.Exp(logs.Min - spare), Max: math.Exp(logs.Max + spare), Log: true}
}

// cases says what a click loads. Heights has a row for each value of the second parameter, if there is one.
func (g caseGrid) cases(heights []float64) *chart.Cases {
	cases := &chart.Cases{Across: chart.Setting{Parameter: g.across.Parameter, Values: g.across.values()}, X: g.across.positions}
	if g.up != nil {
		cases.Up = &chart.Setting{Parameter: g.up.Parameter, Values: g.up.values()}
		for _, height := range heights {
			cases.Y = append(cases.Y, param.Number(param.Round(height, 6)))
		}
	}
	return cases
}

// loadedMark rings the experiment as it is set.
func loadedMark(x, y float64) chart.Mark {
	return chart.Mark{Kind: chart.Dots, Role: "loaded", X: []float64{x}, Y: []float64{y}}
}
