package sketch

import (
	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine/scenario"
)

var angleAxis = Bounds{Label: "degrees", Min: -90, Max: 90}

func drawArrivals(s subject) []Sketch {
	spikes := Trace{Kind: "spikes"}
	for _, arrival := range s.model.Array.Arrivals {
		if arrival.Power > 0 {
			spikes.X = append(spikes.X, arrival.Angle)
			spikes.Y = append(spikes.Y, decibels(arrival.Power))
		}
	}
	if spikes.Y == nil {
		return nil
	}
	return []Sketch{{Title: "Power of each wave, dB", X: angleAxis, Y: decibelAxis(spikes.Y), Traces: []Trace{spikes}}}
}

// drawFixedBeam draws the beam that a constrained array has while its adaptive weights are zero.
func drawFixedBeam(s subject) []Sketch {
	array := s.model.Array
	weights := array.Weights(make([]float64, s.plan.Size()))
	return []Sketch{gainSketch("Gain of the fixed beam, dB", angleAxis, func(degrees float64) complex128 {
		return cmplxs.Dot(weights, scenario.Steering(degrees, array.Elements))
	})}
}
