package plots

import (
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
)

// dottedSteps is how many of steepest descent's first steps are dots.
const dottedSteps = 20

// drawSurface draws the contours of the error surface, and each filter's path over them.
func drawSurface(p plotData) chart.Plot {
	if !hasTwoWeights(p.Subject) {
		return drawParabola(p)
	}
	plane := p.plane()
	c := plane.backdrop("surface")
	c.Basis = plane.basis[:]
	for _, i := range p.drawingOrder() {
		p.addPath(&c, plane, i)
	}
	c.Marks = append(c.Marks, plane.optimumMark()...)
	c.Marks = append(c.Marks, startHandle(plane.project(p.Plan.Start)))
	return chart.Plot{Charts: []chart.Chart{c}, Controls: p.surfaceControls(plane), Caption: p.surfaceCaption(plane)}
}

func (p plotData) surfaceControls(plane plane) []chart.Control {
	if !isQuadratic(p.Subject) {
		return nil
	}
	controls := plane.controls()
	if p.exactFilter() >= 0 {
		controls = append(controls, control("stepContours", p.options.StepContours))
	}
	if p.showsManyRuns() {
		controls = append(controls, control("meanPath", p.options.MeanPath))
	}
	return controls
}

func (p plotData) surfaceCaption(plane plane) string {
	if !isQuadratic(p.Subject) {
		return "Contours of J; bluer is lower. Drag the start."
	}
	caption := sentences("Contours of J − Jmin.", plane.sliceCaption())
	if p.showsManyRuns() {
		caption += " Noisy paths are the first run."
	}
	return sentences(caption, p.optimumNote())
}

func startHandle(x, y float64) chart.Mark {
	return chart.Mark{Kind: chart.Handle, Role: "start", Text: "start", X: []float64{x}, Y: []float64{y}}
}

// addPath adds a filter's path to a chart of the plane, with what the options ask for.
func (p plotData) addPath(c *chart.Chart, plane plane, i int) {
	x, y := plane.path(p, i)
	if p.isExact(i) && !p.runsAway(i) {
		// A zigzag may overshoot the optimum.
		steps := min(len(x), dottedSteps)
		c.X.Include(0.06, x[:steps])
		c.Y.Include(0.06, y[:steps])
	}
	if p.options.StepContours && isQuadratic(p.Subject) && i == p.exactFilter() {
		c.Marks = slices.DeleteFunc(c.Marks, func(m chart.Mark) bool { return m.Role == "contour" })
		c.Marks = append(c.Marks, plane.stepContours(i, x, y)...)
	}
	c.Marks = append(c.Marks, p.pathMarks(i, x, y)...)
	if mean := p.filters[i].Trace.Mean; p.options.MeanPath && p.usesSamples(i) && !mean.IsZero() {
		meanX, meanY := plane.projectAll(mean)
		m := p.filterMark(i, chart.Line, "mean", meanX, meanY)
		m.N = p.instants
		m.Legend = "mean path"
		c.Marks = append(c.Marks, m)
	}
}

// stepContours returns the contours through the first points of a filter's path.
func (p plane) stepContours(i int, x, y []float64) (marks []chart.Mark) {
	const labelled = 4
	for k := range min(len(x), mostContours) {
		m := p.contourThrough(i, x[k], y[k])
		level := p.excess(x[k], y[k])
		m.Z = []float64{level}
		if k < labelled {
			m.Text = param.Brief(level)
		}
		marks = append(marks, m)
	}
	return marks
}

func (p plane) contourThrough(i int, x, y float64) chart.Mark {
	aroundX, aroundY := p.contour(p.excess(x, y))
	m := line("through", aroundX, aroundY)
	m.Round = true
	m.Style = p.Styles[i]
	return m
}

// exactFilter returns a visible exact filter, the focus for choice, or −1 if there is none.
func (s *Subject) exactFilter() int {
	k := slices.IndexFunc(s.Visible, s.isExact)
	switch {
	case k < 0:
		return -1
	case s.isExact(s.Focus):
		return s.Focus
	}
	return s.Visible[k]
}

// pathMarks returns a filter's path. That of an exact filter has a dot at each of its first steps.
func (p plotData) pathMarks(i int, x, y []float64) []chart.Mark {
	path := p.filterMark(i, chart.Line, p.curveRole(i), x, y)
	path.N = p.instants
	path.Name = p.Plan.Names[i]
	if p.usesSamples(i) {
		return []chart.Mark{path}
	}
	count := min(len(x), dottedSteps+1)
	dots := p.filterMark(i, chart.Dots, "steps", x[:count], y[:count])
	dots.N = p.instants[:count]
	return []chart.Mark{path, dots}
}

func liveSurface(s *Subject, instant engine.Instant) []chart.Chart {
	if !hasTwoWeights(s) {
		return liveParabola(s, instant)
	}
	plane := s.plane()
	var marks []chart.Mark
	for _, i := range s.drawingOrder() {
		w := instant.Filters[i].W
		if w == nil {
			continue
		}
		x, y := plane.project(w)
		if i == s.Focus && isQuadratic(s) && instant.Stage.Model == s.model {
			marks = append(marks, plane.contourThrough(i, x, y))
		}
		marks = append(marks, s.nowMark(i, x, y))
	}
	return []chart.Chart{{Marks: marks}}
}
