// Package sketch makes the small pictures that show what a block of the diagram is: a source's spectrum, a
// plant's impulse response, and so on. A parameter's picture tag chooses among them.
package sketch

import (
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// Sketch is one small chart.
type Sketch struct {
	Title  string  `json:"title"`
	X      Bounds  `json:"x"`
	Y      Bounds  `json:"y"`
	Traces []Trace `json:"traces"`
}

// Bounds are the ends of an axis, which has no other ticks.
type Bounds struct {
	Label string  `json:"label,omitzero"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
}

// Trace is a set of points. Stems rise from zero, and spikes from the foot of the chart.
type Trace struct {
	Kind string    `json:"kind" ts:"'line' | 'stems' | 'spikes' | 'dots'"`
	X    []float64 `json:"x"`
	Y    []float64 `json:"y"`
}

// subject is one parameter of a plan, at the start of the run.
type subject struct {
	plan  *engine.Plan
	model *scenario.Model
	field param.Field
	value any
}

// pictures has a function for each value of the picture tag.
var pictures = map[string]func(subject) []Sketch{
	"source":      drawSource,
	"samples":     drawSamples,
	"symbols":     drawSymbols,
	"taps":        drawTaps,
	"plant":       drawPlant,
	"channel":     drawChannel,
	"estimate":    drawEstimate,
	"references":  drawReferences,
	"optimum":     drawOptimum,
	"arrivals":    drawArrivals,
	"beam":        drawFixedBeam,
	"eigenvalues": drawEigenvalues,
}

// OfBlock returns the pictures of the parameters that declare a block as theirs.
func OfBlock(plan *engine.Plan, block string) []Sketch {
	var sketches []Sketch
	for _, owner := range []any{&plan.Experiment, plan.Experiment.Scenario} {
		for _, field := range param.Fields(reflect.TypeOf(owner).Elem()) {
			if field.Block == block && field.Picture != "" {
				drawn := pictures[field.Picture](subject{plan, plan.Stages[0].Model, field, field.Of(owner)})
				sketches = append(sketches, drawn...)
			}
		}
	}
	for i := range sketches {
		if plan.Rate > 0 && sketches[i].X.Label == cyclesLabel {
			sketches[i].putInHertz(plan.Rate)
		}
	}
	return sketches
}

const cyclesLabel = "cycles a sample"

func (s *Sketch) putInHertz(rate float64) {
	s.X = Bounds{Label: "Hz", Min: rate * s.X.Min, Max: rate * s.X.Max}
	for _, trace := range s.Traces {
		floats.Scale(rate, trace.X)
	}
}

// valueAxis spans some values and zero.
func valueAxis(values []float64) Bounds {
	axis := Bounds{Min: min(0, slices.Min(values)), Max: max(0, slices.Max(values))}
	if axis.Min == axis.Max {
		axis.Max = 1
	}
	return axis
}

// decibelAxis spans some levels in whole tens of decibels, from 20 to 60 of them.
func decibelAxis(levels []float64) Bounds {
	top := 10 * math.Ceil(slices.Max(levels)/10+0.1)
	bottom := 10 * math.Floor(slices.Min(levels)/10-0.1)
	return Bounds{Min: min(top-20, max(top-60, bottom)), Max: top}
}

// decibels keeps a power of zero finite.
func decibels(power float64) float64 { return 10 * math.Log10(max(power, 1e-300)) }

// curve samples a function evenly along an axis.
func curve(along Bounds, f func(float64) float64) Trace {
	const intervals = 240
	trace := Trace{Kind: "line"}
	for i := range intervals + 1 {
		x := along.Min + (along.Max-along.Min)*float64(i)/intervals
		trace.X = append(trace.X, x)
		trace.Y = append(trace.Y, f(x))
	}
	return trace
}

// sequence draws values against their index. Of a long one it keeps the least and the greatest of each stretch.
func sequence(title, index string, values []float64) Sketch {
	const mostStems, stretches = 40, 200
	trace := Trace{Kind: "line"}
	if len(values) <= mostStems {
		trace.Kind = "stems"
	}
	length := (len(values) + stretches - 1) / stretches
	for from := 0; from < len(values); from += length {
		stretch := values[from:min(from+length, len(values))]
		for _, extreme := range slices.Compact([]float64{slices.Min(stretch), slices.Max(stretch)}) {
			trace.X = append(trace.X, float64(from))
			trace.Y = append(trace.Y, extreme)
		}
	}
	along := Bounds{Label: index, Max: float64(max(1, len(values)-1))}
	return Sketch{Title: title, X: along, Y: valueAxis(trace.Y), Traces: []Trace{trace}}
}

// frequencyAxis is in cycles a sample. OfBlock turns that into hertz.
func (s subject) frequencyAxis() Bounds {
	axis := Bounds{Label: cyclesLabel, Max: 0.5}
	if s.plan.Components == 2 {
		axis.Min = -0.5
	}
	return axis
}
