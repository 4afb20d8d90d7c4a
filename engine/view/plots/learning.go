package plots

import (
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
	"adaptlab/engine/view/readout"
)

const (
	// A curve from fewer runs than this dips far below Jmin.
	fewRuns = 10
	// A noisy curve is averaged over about this many blocks.
	averagedBlocks = 140
)

// drawLearning draws each filter's MSE against time, with what theory predicts.
func drawLearning(p plotData) chart.Plot {
	scale := p.learningScale()
	var curves []chart.Mark
	if p.hasSweepCurves() {
		curves = p.sweepCurves(scale)
	} else {
		curves = slices.Concat(p.measuredCurves(scale), p.predictedCurves(scale), p.floors(scale), p.trainingEdge())
	}
	c := chart.Chart{Key: scale.key, X: p.timeAxis(), Y: scale.axis, Marks: p.withWindow(curves)}
	controls := []chart.Control{control("scale", p.options.Scale)}
	if p.hasUsualTheory() && !p.hasSweepCurves() {
		controls = append(controls, control("usual", p.options.Usual))
	}
	return chart.Plot{Charts: []chart.Chart{c}, Controls: controls, Caption: p.learningCaption(curves)}
}

func (p plotData) learningScale() powerScale {
	room := 2.0
	if p.result.Runs < fewRuns && p.showsSamples() {
		room = 12
	}
	scale := p.powerScale("learning", "MSE", room)
	if p.isRecorded() && !p.isLinear() {
		// A recording's level comes and goes about its average.
		scale.axis.Min -= 15
		scale.axis.Max += 10
	}
	return scale
}

// withWindow puts the steady-state window under the curves, and its handle over them.
func (s *Subject) withWindow(curves []chart.Mark) []chart.Mark {
	if !isQuadratic(s) {
		return curves
	}
	window := chart.Mark{Kind: chart.Shade, Role: "window", X: s.windowEnds()}
	handle := chart.Mark{Kind: chart.Handle, Role: "window", Text: "steady", X: window.X[:1]}
	return slices.Concat([]chart.Mark{window}, curves, []chart.Mark{handle})
}

func (s *Subject) windowEnds() []float64 {
	return []float64{float64(s.Plan.WindowFrom), float64(s.Plan.WindowTo)}
}

// hasUsualTheory reports whether the usual formula would add a curve.
func (s *Subject) hasUsualTheory() bool {
	return s.model.Stationary && !s.problem.HasDecisions() && slices.ContainsFunc(s.Visible, func(i int) bool {
		_, ok := s.Plan.Steady().Filters[i].(filter.UsualPredictor)
		return ok
	})
}

// learningCaption describes the curves that were drawn.
func (p plotData) learningCaption(curves []chart.Mark) string {
	if p.hasSweepCurves() {
		one := p.sweepCases()[0]
		return sentences(one.filterName(one.Focus)+".", one.measuredCaption([]int{one.Focus}, curves),
			p.Plan.DefaultsNote([]int{p.Focus}), one.alignmentNote([]int{one.Focus}))
	}
	caption := sentences(p.sweepNote(), p.measuredCaption(p.Visible, curves))
	if hasRole(curves, "predicted") {
		caption += " " + p.theoryNote()
	}
	if t := readout.TheoryOf(p.result, p.Focus); t != nil && p.options.Usual {
		caption = sentences(caption, readout.SmallStepSentence(t, p.Plan, p.Focus))
	}
	return sentences(caption, p.alignmentNote(p.Visible))
}

func (p plotData) measuredCaption(filters []int, curves []chart.Mark) string {
	exact := keep(filters, p.isExact)
	switch {
	case len(filters) == 0:
		return "Every filter is hidden."
	case len(exact) == len(filters):
		return "The exact J at each step."
	}
	caption := "Mean of " + runs(p.result.Runs)
	if p.result.Runs == 1 {
		caption = "One run"
	}
	if hasRole(curves, "smoothed") {
		caption += " (pale), averaged over blocks"
	}
	if len(exact) > 0 {
		caption += "; exact for " + p.names(exact)
	}
	return caption + "."
}

// isNoisy reports whether the noise in a curve would fill a band, and so hide other curves.
// The curve is then drawn faintly, under its block means.
func (p plotData) isNoisy(key string) bool {
	from, to := p.samplesInView(key)
	if p.result.Runs < fewRuns {
		return to-from > 3*averagedBlocks
	}
	return to-from > 2*curvePoints
}

func (p plotData) measuredCurves(scale powerScale) (marks []chart.Mark) {
	for _, i := range p.drawingOrder() {
		faint, curve := p.learningCurve(i, p.Plan.Names[i], scale)
		marks = slices.Concat(faint, marks, []chart.Mark{curve})
	}
	return marks
}

// sweepCurves draws the focused filter's curve in each case of the sweep.
func (p plotData) sweepCurves(scale powerScale) (marks []chart.Mark) {
	for k, one := range p.sweepCases() {
		faint, curve := one.learningCurve(one.Focus, p.CaseLabel(k), scale)
		curve.Legend = p.CaseLabel(k)
		for i := range faint {
			faint[i].Style = seriesStyle(k)
		}
		marks = slices.Concat(faint, marks, []chart.Mark{inSeries(curve, k)})
	}
	return marks
}

// learningCurve returns a filter's curve. If that is averaged, the raw one goes faintly under it.
func (p plotData) learningCurve(i int, name string, scale powerScale) (faint []chart.Mark, curve chart.Mark) {
	f := p.filters[i]
	switch {
	// Only a filter with a theory is known not to ring, and a diverging curve must be drawn up to its end.
	case p.isExact(i) && f.Theory != nil && !p.diverged(i):
		curve = p.smoothCurve(i, "exact", f.MSE, scale)
	case p.usesSamples(i) && p.isNoisy(scale.key) && !p.diverged(i):
		raw, averaged := p.averagedCurve(i, name, scale)
		return []chart.Mark{raw}, averaged
	default:
		curve = p.overSamples(scale.key, i, p.curveRole(i), f.MSE, scale.apply)
	}
	curve.Name = name
	return nil, curve
}

// averagedCurve returns a noisy curve and its block means. On the page the raw curve is only a
// backdrop, with few points and no name. An export has it whole, under the filter's name.
func (p plotData) averagedCurve(i int, name string, scale powerScale) (raw, averaged chart.Mark) {
	mse := p.filters[i].MSE
	from, to := p.samplesInView(scale.key)
	middles, means := chart.BlockMeans(mse, from, to, averagedBlocks)
	averaged = p.timeLine(i, "smoothed", middles, scale.apply(means))
	averaged.Name = name
	if !p.options.Whole {
		n, kept := chart.Thin(mse, from, to, curvePoints*3/8)
		return p.timeLine(i, "faint", n, scale.apply(kept)), averaged
	}
	raw = p.overSamples(scale.key, i, "faint", mse, scale.apply)
	raw.Name = name
	averaged.Name += ", averaged over blocks"
	return raw, averaged
}

// smoothCurve draws a curve that has no spikes. Where the traced instants are enough, it uses only
// those, which keeps the frame small.
func (p plotData) smoothCurve(i int, role string, values []float64, scale powerScale) chart.Mark {
	from, to := p.samplesInView(scale.key)
	zoomed := to-from < p.Plan.Samples
	if zoomed || p.options.Whole || len(p.Plan.Stages) > 1 || len(p.instants) > len(values) {
		return p.overSamples(scale.key, i, role, values, scale.apply)
	}
	return p.overInstants(i, role, scale.apply(p.atInstants(values)))
}

// hasPrediction reports whether a filter has a predicted curve besides its measured one.
func (p plotData) hasPrediction(i int) bool {
	return p.filters[i].Theory != nil && p.usesSamples(i) && p.model.Stationary
}

func (p plotData) predictedCurves(scale powerScale) (marks []chart.Mark) {
	for _, i := range p.Visible {
		if !p.hasPrediction(i) {
			continue
		}
		predicted := p.filters[i].Theory
		marks = append(marks, p.predictedCurve(i, predicted, "predicted", "predicted", scale))
		if predicted.Usual != nil && p.options.Usual {
			marks = append(marks, p.predictedCurve(i, predicted.Usual, "usual", "usual formula", scale))
		}
	}
	// A theory that has only a steady level has nothing to draw if it predicts divergence.
	return keep(marks, func(m chart.Mark) bool { return slices.ContainsFunc(m.Y, param.Finite) })
}

// predictedCurve draws a theory's curve or, if it has only a steady level, that level across the window.
func (p plotData) predictedCurve(i int, t *engine.Theory, role, legend string, scale powerScale) chart.Mark {
	var m chart.Mark
	if t.MSE != nil {
		m = p.smoothCurve(i, role, t.MSE, scale)
	} else {
		steady := float64(t.SteadyMSE)
		m = p.timeLine(i, role, p.windowEnds(), scale.apply([]float64{steady, steady}))
	}
	m.Name = p.Plan.Names[i] + ", " + legend
	return asPrediction(m, legend)
}

func liveLearning(s *Subject, instant engine.Instant) []chart.Chart {
	var marks []chart.Mark
	for _, i := range s.drawingOrder() {
		height := s.powerScaling()([]float64{instant.Filters[i].MSE})[0]
		marks = append(marks, s.nowMark(i, float64(instant.N), height))
	}
	if s.showsSamples() && s.Plan.Runs > 1 {
		marks[0].Legend = "now, in the first " + runs(instant.Runs)
	}
	return []chart.Chart{{Marks: marks}}
}

// theoryNote says what the predicted curves rest on.
func (s *Subject) theoryNote() string {
	if s.problem.SecondaryPath != nil {
		return "Theory assumes independent inputs, and ignores the secondary path's delay."
	}
	return "Theory assumes independent inputs."
}
