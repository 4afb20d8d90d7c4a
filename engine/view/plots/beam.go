package plots

import (
	"fmt"
	"math"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/param"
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
	marks := []chart.Mark{named(line("wiener", degrees, optimum), name)}
	for k, source := range array.Arrivals {
		label := "interferer"
		if k == 0 {
			label = "wanted"
		}
		marks = append(marks, chart.NewEdge(source.Angle, "tone", label))
	}
	if array.Look != nil && *array.Look != array.Arrivals[0].Angle {
		marks = append(marks, chart.NewEdge(*array.Look, "tone", "look"))
	}
	top := max(-60, chart.ExtentOf(optimum).Max)
	c := chart.Chart{
		Key:   "beam",
		X:     &chart.Axis{Label: "angle from broadside (degrees)", Min: -90, Max: 90},
		Y:     chart.DecibelAxis("gain (dB)", top-55, top+6),
		Marks: append(marks, final(p.gainCurves(p.finalWeights(), p.beamPattern)...)...),
	}
	return chart.Plot{Charts: []chart.Chart{c}, Caption: sentences(p.finalCaption(), p.sinrCaption(), p.mvdrCaption())}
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

// mvdrCaption lists the optimal weights of a small constrained array.
func (p plotData) mvdrCaption() string {
	const mostListed = 5
	array := p.model.Array
	if !array.IsConstrained() || array.Elements > mostListed {
		return ""
	}
	var entries []string
	for _, weight := range array.Weights(p.problem.Optimum) {
		entries = append(entries, strings.ReplaceAll(fmt.Sprintf("%.3f%+.3fj", real(weight), imag(weight)), "-", "−"))
	}
	return "Optimal element weights: " + strings.Join(entries, ", ") + "."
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
