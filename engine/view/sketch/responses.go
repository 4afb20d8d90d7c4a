package sketch

import (
	"fmt"
	"math/cmplx"
	"slices"

	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/signal"
)

func drawTaps(s subject) []Sketch {
	return s.responses("Impulse response", s.value.(param.List).Values())
}

// drawPlant includes the feedback. The model of a plant that is text in n has its last taps.
func drawPlant(s subject) []Sketch {
	if s.value.(param.List).Formula != "" {
		return s.responses("Taps at the last sample", s.model.Plant)
	}
	return s.responses("Impulse response", s.model.Plant)
}

func drawChannel(s subject) []Sketch { return s.responses("Impulse response", s.model.Channel) }

func drawEstimate(s subject) []Sketch {
	return s.responses("Taps, with the errors", s.model.Problem.SecondaryPath.Estimate)
}

func drawReferences(s subject) (sketches []Sketch) {
	for i, reference := range s.value.([]scenario.Reference) {
		// The plan has worked out this response already, so it cannot fail.
		h, _ := signal.Response(reference.Path.Values(), reference.Feedback.Values())
		sketches = append(sketches, s.responses(fmt.Sprint("Path of reference ", i+1), h)...)
	}
	return sketches
}

// drawOptimum draws what the filters are to learn. Only the weights of one delay line have a frequency response.
func drawOptimum(s subject) []Sketch {
	if s.model.Problem.Landscape != nil {
		return nil
	}
	weights := param.Separate(s.model.Problem.OptimumAt(0), s.plan.Components).Values()
	const title = "Best weights"
	if !s.model.OnDelayLine() || s.plan.Shape.Inputs > 1 {
		return []Sketch{taps(title, weights)}
	}
	// The output is wᴴx, so the impulse response is the conjugate of the weights.
	for k, w := range weights {
		weights[k] = cmplx.Conj(w)
	}
	return s.responses(title, weights)
}

// responses draws an impulse response, without a tail that is too small to see, and its gain at each frequency.
func (s subject) responses(title string, h []complex128) []Sketch {
	gain := gainSketch("Gain, dB", s.frequencyAxis(), func(f float64) complex128 { return signal.Transfer(h, f) })
	return []Sketch{taps(title, withoutTail(h)), gain}
}

func withoutTail(h []complex128) []complex128 {
	const shortest, smallestShare = 16, 1e-3
	peak := 0.0
	for _, tap := range h {
		peak = max(peak, cmplx.Abs(tap))
	}
	for len(h) > shortest && cmplx.Abs(h[len(h)-1]) < smallestShare*peak {
		h = h[:len(h)-1]
	}
	return h
}

// taps draws real taps as they are, and complex ones by their size.
func taps(title string, h []complex128) Sketch {
	height := func(tap complex128) float64 { return real(tap) }
	if slices.ContainsFunc(h, func(tap complex128) bool { return imag(tap) != 0 }) {
		height = cmplx.Abs
		title += ", magnitude"
	}
	values := make([]float64, len(h))
	for k, tap := range h {
		values[k] = height(tap)
	}
	return sequence(title, "tap", values)
}

func gainSketch(title string, along Bounds, gainAt func(float64) complex128) Sketch {
	gain := curve(along, func(x float64) float64 { return 2 * decibels(cmplx.Abs(gainAt(x))) })
	return Sketch{Title: title, X: along, Y: decibelAxis(gain.Y), Traces: []Trace{gain}}
}
