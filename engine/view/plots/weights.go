package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/view/chart"
)

// mostSeries is the most weights, modes or correlations that a chart follows over time.
const mostSeries = 4

// drawWeights draws each filter's weights in the first run.
func drawWeights(p plotData) chart.Plot {
	c := p.optimumChart("weights", p.filters[0].Trace.Drift)
	entries := p.followedWeights()
	var curves []chart.Mark
	for _, i := range p.drawingOrder() {
		for _, entry := range entries {
			m := p.overInstants(i, p.curveRole(i), p.track(i, entry))
			m.Name = p.Plan.Names[i] + " " + p.entryName("w", entry)
			if !isQuadratic(p.Subject) {
				m.Text = p.entryName("w", entry) // a landscape has no optimum to carry the label
			}
			if !p.inTrouble(i) {
				c.Y.Include(0.04, m.Y[len(m.Y)-1:])
			}
			curves = append(curves, m)
		}
	}
	c.Marks = append(curves, c.Marks...)
	return chart.Plot{Charts: []chart.Chart{c}, Caption: sentences(p.weightsCaption(), p.followedCaption())}
}

func (p plotData) weightsCaption() string {
	caption := "The weights"
	if p.showsManyRuns() {
		caption = "The first run"
	}
	if len(p.instants) <= p.Plan.Samples {
		caption += fmt.Sprintf(", at %d instants", len(p.instants))
	}
	return caption + "."
}

// largestEntries returns the indices of the values that are largest in size, as many as a chart follows.
func largestEntries(values []float64) []int {
	entries := make([]int, len(values))
	for i := range entries {
		entries[i] = i
	}
	if len(entries) <= mostSeries {
		return entries
	}
	slices.SortStableFunc(entries, func(i, j int) int { return cmp.Compare(math.Abs(values[j]), math.Abs(values[i])) })
	return entries[:mostSeries]
}

// followedWeights returns the entries of w that are largest at the optimum, or that become so if it moves.
func (s *Subject) followedWeights() []int {
	if !isQuadratic(s) {
		return []int{0, 1}
	}
	if !s.plantMoves() {
		return largestEntries(s.problem.Optimum)
	}
	const looks = 61
	peaks := make([]float64, s.Plan.Size())
	for _, n := range evenlySpaced(looks, 0, float64(s.Plan.Samples-1)) {
		for entry, value := range s.Plan.OptimumAt(int(n)) {
			peaks[entry] = max(peaks[entry], math.Abs(value))
		}
	}
	return largestEntries(peaks)
}

func (s *Subject) followedCaption() string { return s.largestNote("weights", "in w₀") }

// optimumChart returns a chart with the optimum of each followed weight. The drift may be empty.
func (p plotData) optimumChart(key string, drift engine.Weights) chart.Chart {
	c := chart.Chart{Key: key, X: p.timeAxis()}
	heights := []float64{0}
	for _, entry := range p.followedWeights() {
		heights = append(heights, p.Plan.Start[entry])
		if landscape := p.problem.Landscape; landscape != nil {
			heights = append(heights, -landscape.Extent(), landscape.Extent())
			continue
		}
		optimum := p.optimumOverTime(entry, drift)
		c.Marks = append(c.Marks, optimum)
		heights = append(heights, optimum.Y...)
	}
	c.Y = chart.ExtentOf(heights).Axis("weight", 0.18)
	return c
}

// optimumOverTime draws one entry of the optimum, as events, drift and a plant in n move it.
func (p plotData) optimumOverTime(entry int, drift engine.Weights) chart.Mark {
	m := chart.NewLevel(p.problem.Optimum[entry], "target", p.entryName("w", entry))
	m.Legend = "optimum"
	if drift.IsZero() && !p.problemChanges() && !p.plantMoves() {
		return m
	}
	m.Kind = chart.Line
	m.X = p.instants
	m.Y = mapped(p.instants, func(n float64) float64 { return p.Plan.OptimumAt(int(n))[entry] })
	for k := range drift.Len() {
		m.Y[k] += drift.At(k)[entry]
	}
	return m
}

func liveWeights(s *Subject, instant engine.Instant) []chart.Chart {
	entries := s.followedWeights()
	var marks []chart.Mark
	for _, i := range s.drawingOrder() {
		w := instant.Filters[i].W
		if w == nil {
			continue
		}
		for _, entry := range entries {
			m := s.nowMark(i, float64(instant.N), w[entry])
			m.Name += " " + s.entryName("w", entry)
			marks = append(marks, m)
		}
	}
	return []chart.Chart{{Marks: marks}}
}
