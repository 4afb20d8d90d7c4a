package plots

import (
	"math"
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/signal"
	"adaptlab/engine/view/chart"
)

// drawBeam draws an array's gain against the angle of arrival.
func drawBeam(p plotData) chart.Plot {
	array := p.model.Array
	degrees, optimum := p.beamPattern(p.impulseResponse(p.problem.Optimum))
	name := "optimum"
	if array.IsConstrained() {
		name = "MVDR optimum"
	}
	marks := append([]chart.Mark{named(line("wiener", degrees, optimum), name)}, directionMarks(array)...)
	top := max(-60, chart.ExtentOf(optimum).Max)
	c := chart.Chart{
		Key:   "beam",
		X:     &chart.Axis{Label: "angle from broadside (degrees)", Min: -90, Max: 90},
		Y:     chart.DecibelAxis("gain (dB)", top-55, top+6),
		Marks: append(marks, final(p.gainCurves(p.finalWeights(), p.beamPattern)...)...),
	}
	if array.Look != nil {
		c.Marks = append(c.Marks, chart.NewPoint(*array.Look, 0, "constraint", "held at 0 dB"))
	}
	return chart.Plot{Charts: []chart.Chart{c}, Caption: sentences(p.finalCaption(), p.sinrCaption())}
}

// directionMarks returns a labelled line at each angle that has a source or a null constraint.
func directionMarks(array *scenario.Array) (marks []chart.Mark) {
	add := func(angle float64, label string) {
		if i := slices.IndexFunc(marks, func(m chart.Mark) bool { return m.X[0] == angle }); i >= 0 {
			marks[i].Text += ", " + label
			return
		}
		marks = append(marks, chart.NewEdge(angle, "tone", label))
	}
	add(array.Arrivals[0].Angle, "wanted")
	for _, source := range array.Arrivals[1:] {
		add(source.Angle, "interferer")
	}
	for _, angle := range array.Nulls {
		add(angle, "null")
	}
	return marks
}

// sinrCaption gives the SINR of the optimum, and of each filter's first run. Mean weights would hide the jitter.
func (p plotData) sinrCaption() string {
	best := decibel(p.model.Array.SINR(p.problem.Optimum))
	if !param.Finite(best) || best <= noPowerDB || p.problem.Jmin == 0 {
		return ""
	}
	caption := "The optimum's SINR is " + param.Brief(best) + " dB"
	var finals []string
	for _, i := range p.Visible {
		if weights := p.filters[i].FirstRun.Weights; !weights.IsZero() {
			sinr := decibel(p.model.Array.SINR(param.Interleave(weights.Values(), 2)))
			finals = append(finals, param.Brief(sinr)+" dB for "+p.Plan.Names[i])
		}
	}
	if finals == nil {
		return caption + "."
	}
	return caption + "; the first run ends at " + strings.Join(finals, ", ") + "."
}

// beamPattern returns |wᴴa(θ)|² in dB, at every half degree. The sensors are half a wavelength
// apart, so wᴴa(θ) is the transfer function of h at the frequency ½ sin θ.
func (s *Subject) beamPattern(h []complex128) (degrees, dB []float64) {
	// Conjugating turns an impulse response into weights, and back.
	weights := param.Interleave(s.impulseResponse(param.Interleave(h, 2)), 2)
	h = s.impulseResponse(param.Interleave(s.model.Array.Weights(weights), 2))
	degrees = evenlySpaced(361, -90, 90)
	return degrees, mapped(degrees, func(angle float64) float64 {
		return gainInDB(signal.Transfer(h, math.Sin(angle*math.Pi/180)/2))
	})
}

func liveBeam(s *Subject, instant engine.Instant) []chart.Chart {
	return []chart.Chart{{Marks: s.gainCurves(weightsAt(instant), s.beamPattern)}}
}
