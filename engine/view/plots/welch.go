package plots

import (
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
	"gonum.org/v1/gonum/floats"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

// welch estimates power densities by Welch's method: it averages the periodograms of Hann-windowed segments.
type welch struct {
	// window has unit energy, so white noise has its power as its density.
	window  []float64
	segment []complex128
}

// newWelch picks a segment that fits two to four times in the given number of samples.
func newWelch(samples int) welch {
	size := 16
	for size < transformSize && 4*size <= samples {
		size *= 2
	}
	return newWelchOfSegment(size)
}

// newWelchOfSegment pads a segment with zeros, up to a power of two.
func newWelchOfSegment(size int) welch {
	hann := window.Hann(slices.Repeat([]float64{1}, size))
	floats.Scale(1/floats.Norm(hann, 2), hann)
	return welch{window: hann, segment: make([]complex128, 1<<bits.Len(uint(size-1)))}
}

// density returns the mean density of segments spread over the samples from … to−1. A stretch
// shorter than a segment is lengthened.
func (w welch) density(values param.List, from, to int) []float64 {
	size := len(w.window)
	mostSegments := min(128, 128*transformSize/size)
	to = min(values.Len(), max(to, from+size))
	from = min(from, to-size)
	segments := min(mostSegments, 2*(to-from)/size-1)
	density := make([]float64, len(w.segment))
	for k := range segments {
		start := from + k*(to-from-size)/max(1, segments-1)
		clear(w.segment[size:])
		for i, weight := range w.window {
			w.segment[i] = values.At(start+i) * complex(weight, 0)
		}
		for i, bin := range fourier.CoefficientsRadix2(w.segment) {
			density[i] += squaredSize(bin) / float64(segments)
		}
	}
	return density
}

// analysisOf returns what analyse makes of one of the first run's signals. That of x or d is the same
// whatever the filters do, so it may come from the cache under the given name, and must not be modified.
func (p plotData) analysisOf(s runSignal, name string, analyse func() []float64) []float64 {
	if s.isOutput || p.result.Samples < p.Plan.Samples {
		return analyse()
	}
	return engine.FromSignals(p.Plan, name+" of "+s.name, func() ([]float64, int) {
		values := analyse()
		return values, len(values)
	})
}
