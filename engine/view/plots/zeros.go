package plots

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/signal"
	"adaptlab/engine/view/chart"
)

// mostZeros bounds the degree of a polynomial that is solved. More zeros would merge into a ring anyway.
const mostZeros = 256

func hasZeros(s *Subject) bool {
	return hasDelayLine(s) && s.Plan.Taps <= mostZeros+1 && !hasOnlyGains(s)
}

// hasOnlyGains reports whether neither the filters nor the scenario's system have a pole or a zero.
func hasOnlyGains(s *Subject) bool {
	hasFeedback := func(d filter.Description) bool { return d.Denominator != "" }
	if s.Plan.Taps > 1 || s.predictionDelay() > 0 || slices.ContainsFunc(s.Plan.Descriptions, hasFeedback) {
		return false
	}
	marks, _ := s.systemRoots()
	return len(marks) == 0
}

// drawZeros draws the poles and zeros of each filter, and of the scenario's own system, with the unit circle.
func drawZeros(p plotData) chart.Plot {
	feedback := make([]param.List, len(p.filters))
	for i, f := range p.filters {
		feedback[i] = f.FirstRun.Feedback
	}
	ofSystem, systemNote := p.systemRoots()
	ofFilters := p.filterRoots(p.finalWeights(), feedback)

	// The axes follow the system and the optimum, so that they hold still as a step changes.
	optimum := rootMarks("", "", p.impulseResponse(p.problem.Optimum), nil)
	limit := rootsLimit(slices.Concat(ofSystem, optimum))
	angles := evenlySpaced(97, 0, 2*math.Pi)
	circle := line("axis", mapped(angles, math.Cos), mapped(angles, math.Sin))
	circle.Legend = "unit circle"
	c := chart.Chart{
		Key:   "zeros",
		X:     &chart.Axis{Label: "Re z", Min: -limit, Max: limit},
		Y:     &chart.Axis{Label: "Im z", Min: -limit, Max: limit},
		Equal: true,
		Marks: slices.Concat([]chart.Mark{chart.NewEdge(0, "zero", ""), zeroLine(), circle}, ofSystem, final(ofFilters...)),
	}
	caption := sentences(p.finalCaption(), systemNote, p.polesNote(), farRootsNote(slices.Concat(ofSystem, ofFilters), limit))
	return chart.Plot{Charts: []chart.Chart{c}, Caption: caption}
}

func liveZeros(s *Subject, instant engine.Instant) []chart.Chart {
	feedback := make([]param.List, len(instant.Filters))
	for i, f := range instant.Filters {
		feedback[i] = f.Feedback()
	}
	return []chart.Chart{{Marks: s.filterRoots(weightsAt(instant), feedback)}}
}

// systemRoots draws the poles and zeros of the channel, the plant or the input's model, or says why it cannot.
func (s *Subject) systemRoots() (marks []chart.Mark, note string) {
	system, ok := s.model.System()
	if !ok {
		return nil, ""
	}
	if len(signal.TrimZeros(system.B)) > mostZeros+1 {
		return nil, fmt.Sprintf("The %s has over %d zeros, which are not drawn.", system.Name, mostZeros)
	}
	marks = rootMarks("", system.Name, system.B, system.A)
	for k := range marks {
		marks[k].Legend = marks[k].Name
	}
	return marks, ""
}

// filterRoots draws the zeros of each visible filter's weights, and any poles that it has.
func (s *Subject) filterRoots(weights [][]float64, feedback []param.List) (marks []chart.Mark) {
	for _, i := range s.drawingOrder() {
		if weights[i] == nil {
			continue
		}
		h := s.impulseResponse(weights[i])
		var a []complex128
		for _, coefficient := range feedback[i].Values() {
			a = append(a, cmplx.Conj(coefficient))
		}
		if delay := s.predictionDelay(); delay > 0 && a == nil {
			// The model of the signal is 1/(1 − z^−Δ·H(z)).
			a = slices.Concat(make([]complex128, delay-1), h)
			cmplxs.ScaleReal(-1, a)
		}
		marks = append(marks, rootMarks(s.Styles[i], s.Plan.Names[i], h, a)...)
	}
	return marks
}

// predictionDelay is 0 unless the filters are predictors whose poles are few enough to draw.
func (s *Subject) predictionDelay() int {
	delay := scenario.PredictionDelay(s.Plan.Experiment.Scenario)
	if delay+s.Plan.Taps-1 > mostZeros {
		return 0
	}
	return delay
}

// rootMarks draws the zeros and the poles of b(z)/(1 + a₁z⁻¹ + …).
func rootMarks(style, name string, b, a []complex128) (marks []chart.Mark) {
	add := func(role string, roots []complex128) {
		if len(roots) == 0 {
			return
		}
		m := chart.Mark{Kind: chart.Dots, Role: role, Style: style, Name: name + ", " + role}
		m.X, m.Y = mapped(roots, realPart), mapped(roots, imaginaryPart)
		marks = append(marks, m)
	}
	add("zeros", signal.Zeros(b))
	add("poles", signal.Zeros(slices.Concat([]complex128{1}, a)))
	return marks
}

// rootsLimit returns the end of axes that hold the unit circle, and the roots that are not far outside it.
func rootsLimit(marks []chart.Mark) float64 {
	const farthest, margin = 4, 1.15
	limit := 1.1
	for _, m := range marks {
		for k := range m.X {
			if reach := max(math.Abs(m.X[k]), math.Abs(m.Y[k])); reach <= farthest {
				limit = max(limit, reach)
			}
		}
	}
	return margin * limit
}

func farRootsNote(marks []chart.Mark, limit float64) string {
	far := 0
	for _, m := range marks {
		for k := range m.X {
			if max(math.Abs(m.X[k]), math.Abs(m.Y[k])) > limit {
				far++
			}
		}
	}
	if far == 0 {
		return ""
	}
	return fmt.Sprintf("Roots beyond %s, which may be out of view: %d.", param.Brief(param.Round(limit, 2)), far)
}

// polesNote says what the crosses of the visible filters are.
func (s *Subject) polesNote() string {
	hasFeedback := func(i int) bool { return s.Plan.Descriptions[i].Denominator != "" }
	switch {
	case slices.ContainsFunc(s.Visible, hasFeedback):
		return "Crosses are the poles of the feedback."
	case s.predictionDelay() > 0:
		return "Crosses are the poles of the model that a predictor implies."
	}
	return ""
}
