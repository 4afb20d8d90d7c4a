package plots

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine/param"
	"adaptlab/engine/theory"
	"adaptlab/engine/view/chart"
)

// This file holds what several plots add for equalisers that decide, feed symbols back or are blind.

func (s *Subject) isBlind(i int) bool          { return s.Plan.Descriptions[i].Blind }
func (s *Subject) feedsSymbolsBack(i int) bool { return s.Plan.Descriptions[i].FedBackSymbols > 0 }

// trainingEdge marks the instant at which the filters turn to their own decisions, if that is within the run.
func (s *Subject) trainingEdge() []chart.Mark {
	if !s.problem.HasDecisions() || !slices.ContainsFunc(s.Visible, s.isTrained) {
		return []chart.Mark{}
	}
	end := s.problem.Link.TrainingEnd()
	if end >= s.Plan.Samples {
		return []chart.Mark{}
	}
	return []chart.Mark{chart.NewEdge(float64(end), "tone", "training ends")}
}

func (s *Subject) isTrained(i int) bool { return s.usesSamples(i) && !s.isBlind(i) }

// floors draws Jmin and the floors of decision feedback. Those lie so close under it that a label would seem
// to be theirs, so the legend then names it.
func (p plotData) floors(scale powerScale) []chart.Mark {
	jmin, others := p.jminLine(scale), p.feedbackFloors(scale)
	if len(others) > 0 {
		jmin[0].Text, jmin[0].Legend = "", "Jmin, with no feedback"
	}
	return append(jmin, others...)
}

// feedbackFloors draws the least MSE of each visible decision-feedback structure, while the steady problem lasts.
func (p plotData) feedbackFloors(scale powerScale) (marks []chart.Mark) {
	ends := []float64{float64(p.Plan.LastChange()), float64(p.Plan.Samples)}
	if p.problemChanges() {
		ends[1] = float64(p.Plan.WindowTo)
	}
	var drawn []int
	for _, i := range keep(p.Visible, p.feedsSymbolsBack) {
		taps := p.Plan.Descriptions[i].FedBackSymbols
		if slices.Contains(drawn, taps) {
			continue
		}
		drawn = append(drawn, taps)
		floor := float64(p.filters[i].Receiver.Floor)
		m := p.filterMark(i, chart.Line, "floor", ends, scale.apply([]float64{floor, floor}))
		marks = append(marks, named(m, fmt.Sprintf("DFE floor (K = %d), with right decisions", taps)))
	}
	return marks
}

// alignmentNote says how the errors of the blind ones among some filters are measured.
func (s *Subject) alignmentNote(filters []int) string {
	blind := keep(filters, s.isBlind)
	if len(blind) == 0 {
		return ""
	}
	return fmt.Sprintf("Each run of %s is measured at its own delay and phase; Jmin is for Δ = %d.", s.names(blind), s.problem.Link.Delay)
}

// equalised returns the sampled filter's output in the first run, and a sentence if it has been turned.
// A blind filter's is turned back by the phase of its final weights.
func (p plotData) equalised() (y runSignal, note string) {
	y = p.signalNamed('y')
	weights := p.filters[p.Sampled].FirstRun.Weights
	if !p.isBlind(p.Sampled) || weights.IsZero() {
		return y, ""
	}
	response := p.problem.Link.Response(theory.Equaliser{W: weights.Values()})
	delay := cmplxs.MaxAbsIdx(response)
	phase := cmplx.Phase(response[delay])
	turned := y.values.Values()
	cmplxs.Scale(cmplx.Rect(1, -phase), turned)
	y.values = param.Separate(param.Interleave(turned, p.Plan.Components), p.Plan.Components)
	note = fmt.Sprintf("It ends with a delay of %d", delay)
	if degrees := math.Round(phase * 180 / math.Pi); degrees != 0 {
		note += fmt.Sprintf(" and a phase of %s°, which is taken out here", param.Brief(degrees))
	}
	return y, note + "."
}
