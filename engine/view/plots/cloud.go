package plots

import (
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/view/chart"
)

// drawCloud draws the final weights of each run as a dot.
func drawCloud(p plotData) chart.Plot {
	clouds := make([]engine.Weights, len(p.filters))
	for i, f := range p.filters {
		clouds[i] = f.Cloud
	}
	dots := final(p.cloudMarks(clouds)...)
	caption := sentences(p.cloudCaption(), p.optimumNote())
	if !hasTwoWeights(p.Subject) {
		return chart.Plot{Charts: []chart.Chart{p.cloudOfOneWeight(dots)}, Caption: caption}
	}
	plane := p.plane()
	c := plane.backdrop("cloud")
	// Runs may jitter further than the start is from the optimum.
	if !slices.ContainsFunc(p.Visible, p.inTrouble) {
		for _, m := range dots {
			c.X.Include(0.1, withoutOutliers(m.X))
			c.Y.Include(0.1, withoutOutliers(m.Y))
		}
	}
	c.Marks = slices.Concat(c.Marks, dots, plane.optimumMark())
	caption = sentences(caption, plane.sliceCaption())
	return chart.Plot{Charts: []chart.Chart{c}, Controls: plane.controls(), Caption: caption}
}

func (p plotData) cloudCaption() string {
	if !p.showsSamples() {
		return "No visible filter works on samples, so there are no runs to draw."
	}
	which := "each run"
	if p.sampledRuns() < p.result.Runs {
		which = "each of the first " + runs(p.sampledRuns())
	}
	caption := "Final weights of " + which + "; playback shows them on their way."
	if diverged := keep(p.Visible, func(i int) bool { return p.usesSamples(i) && p.diverged(i) }); len(diverged) > 0 {
		caption += " Runs of " + p.names(diverged) + " that diverged have none."
	}
	return caption
}

// cloudOfOneWeight gives each run a row.
func (s *Subject) cloudOfOneWeight(dots []chart.Mark) chart.Chart {
	start := s.Plan.Start[0]
	optimum := s.problem.Optimum[0]
	return chart.Chart{
		Key:   "cloud",
		X:     chart.ExtentOf([]float64{start, optimum, 2*optimum - start}).Axis("w[0]", 0.1),
		Y:     &chart.Axis{Label: "run", Min: -1, Max: float64(min(s.Plan.Runs, engine.SampledRuns)), Whole: true},
		Marks: append(dots, chart.NewEdge(optimum, "target", "w₀")),
	}
}

// withoutOutliers returns the values without the highest and lowest twentieth.
func withoutOutliers(values []float64) []float64 {
	outliers := len(values) / 20
	return slices.Sorted(slices.Values(values))[outliers : len(values)-outliers]
}

func (s *Subject) cloudMarks(clouds []engine.Weights) (marks []chart.Mark) {
	plane := s.plane()
	for _, i := range s.drawingOrder() {
		if s.isExact(i) {
			continue
		}
		x, y := plane.projectAll(clouds[i])
		if !hasTwoWeights(s) {
			y = counting(0, len(x))
		}
		marks = append(marks, s.filterMark(i, chart.Dots, "cloud", x, y))
	}
	return marks
}

func liveCloud(s *Subject, instant engine.Instant) []chart.Chart {
	clouds := make([]engine.Weights, len(instant.Filters))
	for i, f := range instant.Filters {
		clouds[i] = f.Cloud
	}
	return []chart.Chart{{Marks: s.cloudMarks(clouds)}}
}
