package plots

import (
	"cmp"
	"math"

	"adaptlab/engine"
	"adaptlab/engine/view/chart"
)

// powerScale is the vertical axis of a chart of squared errors.
type powerScale struct {
	// key names the chart.
	key   string
	apply scaling
	axis  *chart.Axis
}

func (s *Subject) isLinear() bool { return s.options.Scale == "linear" }

// powerScaling returns the scaling that the user chose for squared errors.
func (s *Subject) powerScaling() scaling {
	if s.isLinear() {
		return unscaled
	}
	return decibels
}

// powerScale depends on the problem and not on the steps, so the axis holds still as they change
// and a diverging curve leaves by the top. Room is how far below Jmin the curves may dip, in dB.
func (p plotData) powerScale(name, label string, room float64) powerScale {
	scale := powerScale{key: name + " " + p.options.Scale, apply: p.powerScaling()}
	top := p.highestPower()
	if p.isLinear() {
		scale.axis = &chart.Axis{Label: label, Max: 1.15 * top}
	} else {
		scale.axis = chart.DecibelAxis(label+" (dB)", decibel(p.lowestPower(top))-room, decibel(top)+2)
	}
	return scale
}

// results returns the result, and that of each case of its sweep whose curve is drawn.
func (p plotData) results() []*engine.Result {
	if !p.hasSweepCurves() {
		return []*engine.Result{p.result}
	}
	return append([]*engine.Result{p.result}, p.result.Sweep...)
}

func (p plotData) highestPower() float64 {
	top := 0.0
	for _, r := range p.results() {
		top = max(top, r.Plan.Scale)
	}
	if landscape := p.problem.Landscape; landscape != nil && landscape.Ascend() && !p.diverged(0) {
		top = max(top, chart.ExtentOf(p.filters[0].MSE).Max)
	}
	return cmp.Or(top, 1)
}

// lowestPower returns the least Jmin, or the level of a filter that beats it.
// If that is all but zero, it returns how low the curves go.
func (p plotData) lowestPower(top float64) float64 {
	negligible := 1e-10 * top
	jmin := math.Inf(1)
	for _, r := range p.results() {
		for _, stage := range r.Plan.Stages {
			jmin = min(jmin, stage.Model.Problem.Jmin)
		}
	}
	if jmin > negligible {
		return max(negligible, min(jmin, p.lowestOwnOutputMSE()))
	}
	lowest := top / 100
	for _, i := range p.Visible {
		if mse := p.filters[i].MSE; !p.diverged(i) {
			lowest = min(lowest, chart.ExtentOf(mse[len(mse)/2:]).Min)
		}
	}
	return max(lowest, negligible)
}

// lowestOwnOutputMSE returns the least steady MSE of the visible filters that Jmin does not bound, or +Inf.
func (p plotData) lowestOwnOutputMSE() float64 {
	lowest := math.Inf(1)
	for _, r := range p.results() {
		for _, i := range p.Visible {
			if i >= len(r.Filters) || !r.Plan.Descriptions[i].OwnOutput && !r.Plan.Descriptions[i].Blind {
				continue
			}
			for _, level := range []float64{float64(r.Filters[i].SteadyMSE), r.Filters[i].Finding.Floor()} {
				if level < lowest {
					lowest = level
				}
			}
		}
	}
	return lowest
}

// jminLine draws Jmin, which events may move. A landscape has none.
func (p plotData) jminLine(scale powerScale) []chart.Mark {
	if !isQuadratic(p.Subject) {
		return nil
	}
	var n, jmin []float64
	for k, stage := range p.Plan.Stages {
		end := p.Plan.Samples
		if k+1 < len(p.Plan.Stages) {
			end = p.Plan.Stages[k+1].From
		}
		n = append(n, float64(stage.From), float64(end))
		jmin = append(jmin, stage.Model.Problem.Jmin, stage.Model.Problem.Jmin)
	}
	m := line("floor", n, scale.apply(jmin))
	m.Text = "Jmin"
	return []chart.Mark{m}
}
