package plots

import (
	"fmt"
	"math"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
	"adaptlab/engine/view/chart"
	"adaptlab/engine/view/readout"
)

// drawModes draws how the focused filter's mean weight error decays along some eigenvectors of R.
func drawModes(p plotData) chart.Plot {
	c := chart.Chart{Key: "modes", X: p.timeAxis(), Marks: []chart.Mark{chart.NewLevel(0, "target", "")}}
	heights := []float64{0}
	for k, mode := range p.followedModes() {
		v := p.alongMode(mode, p.filters[p.Focus].Trace.Mean)
		if p.plantMoves() || p.Plan.ControlsWeights(p.Focus) {
			heights = append(heights, v...)
		}
		for _, start := range p.problemStarts() {
			heights = append(heights, v[start])
		}
		if len(v) > 1 && v[0]*v[1] < 0 {
			heights = append(heights, -v[0]) // the mode changes sign at each step
		}
		curve := named(p.overInstants(p.Focus, "mean", v), subscript("v", mode+1))
		c.Marks = append(c.Marks, inSeries(curve, k))
		for _, m := range p.modeTheory(mode, v[0]) {
			c.Marks = append(c.Marks, inSeries(m, k))
		}
	}
	label := "v = Qᴴ(w − w₀)"
	if p.isComplex() {
		label = "|v|, " + label
	}
	c.Y = chart.ExtentOf(heights).Axis(label, 0.12)
	if p.options.ModeScale == "log" {
		c = onLogScale(c)
	}
	caption := p.modesCaption()
	if hasRole(c.Marks, "tau") {
		caption += " In theory a decaying mode falls to 1/e at n = τ."
		caption += " The MSE’s slowest τ is " + readout.Brief(orNaN(p.filters[p.Focus].Theory.MSETimeConstant)) + "."
	}
	controls := []chart.Control{control("modeScale", p.options.ModeScale)}
	return chart.Plot{Charts: []chart.Chart{c}, Controls: controls, Caption: caption}
}

// onLogScale redraws a chart of the modes with their sizes on a logarithmic axis.
func onLogScale(c chart.Chart) chart.Chart {
	// The axis spans whole decades, and a mode that reaches zero is drawn far below it.
	const fewestDecades, mostDecades, tiny, lowestTop = 2, 6, 1e-30, 1e-22
	c.Key = "modes log"
	c.Marks = keep(c.Marks, func(m chart.Mark) bool { return m.Role != "target" })
	top := math.Ceil(math.Log10(max(lowestTop, -c.Y.Min, c.Y.Max)))
	bottom := top - fewestDecades
	for i := range c.Marks {
		m := &c.Marks[i]
		m.Y = mapped(m.Y, func(v float64) float64 { return max(tiny, math.Abs(v)) })
		if m.Role == "mean" {
			bottom = min(bottom, math.Floor(math.Log10(max(tiny, chart.ExtentOf(m.Y).Min))))
		}
	}
	bottom = max(bottom, top-mostDecades)
	c.Y = &chart.Axis{Label: "|v|, v = Qᴴ(w − w₀)", Min: math.Pow(10, bottom), Max: math.Pow(10, top), Log: true}
	return c
}

// modeTheory returns a mode's predicted curve and a dot at its time constant, as far as theory gives them.
func (p plotData) modeTheory(mode int, start float64) (marks []chart.Mark) {
	f := p.filters[p.Focus]
	if f.Theory == nil || f.Theory.TimeConstants == nil || len(p.Plan.Stages) > 1 {
		return nil
	}
	if p.hasPrediction(p.Focus) && !f.Trace.PredictedMean.IsZero() {
		predicted := p.overInstants(p.Focus, "predicted", p.alongMode(mode, f.Trace.PredictedMean))
		marks = append(marks, asPrediction(predicted, "predicted"))
	}
	tau := f.Theory.TimeConstants[mode]
	if tau <= float64(p.Plan.Samples) && p.aimsAtOptimum(p.Focus) {
		marks = append(marks, chart.NewPoint(tau, start/math.E, "tau", subscript("τ", mode+1)+" = "+param.Brief(tau)))
	}
	return marks
}

// aimsAtOptimum is false for a filter whose modes do not fall to zero, and so are not at 1/e after τ.
func (s *Subject) aimsAtOptimum(i int) bool {
	if leaky, ok := s.Plan.Steady().Filters[i].(filter.Leaky); ok && leaky.Leakage() > 0 {
		return false
	}
	return !s.Plan.Descriptions[i].Biased
}

// followedModes returns up to four modes, evenly spaced from the fastest to the slowest.
func (s *Subject) followedModes() (modes []int) {
	slowest := s.problem.Rank() - 1
	for k := range mostSeries {
		modes = append(modes, (k*slowest+1)/(mostSeries-1))
	}
	return slices.Compact(modes)
}

// alongMode returns qᴴ(w − w₀) at each traced instant, where q and w₀ are the mode's eigenvector and
// the optimum at that instant. For complex data it returns the size of that.
func (p plotData) alongMode(mode int, w engine.Weights) []float64 {
	project := func(realMode int) []float64 {
		var problem *theory.Problem
		var q []float64
		var offset float64
		return tabulate(w.Len(), func(k int) float64 {
			now := p.problemAt(p.instants[k])
			if now != problem || now.Motion != nil {
				problem = now
				q = problem.Mode(realMode)
				offset = lanes.Inner(q, problem.OptimumAt(int(p.instants[k])))
			}
			return lanes.Inner(q, w.At(k)) - offset
		})
	}
	if !p.isComplex() {
		return project(mode)
	}
	re, im := project(2*mode), project(2*mode+1)
	return tabulate(w.Len(), func(k int) float64 { return math.Hypot(re[k], im[k]) })
}

func (s *Subject) followsEveryMode() bool { return s.problem.Rank() <= mostSeries }

func (p plotData) modesCaption() string {
	if p.followsEveryMode() {
		return "Modes of " + p.meanWeightsOf(p.Focus)
	}
	return fmt.Sprintf("%d of the %d modes of %s", mostSeries, p.Plan.Taps, p.meanWeightsOf(p.Focus))
}
