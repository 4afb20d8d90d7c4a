package signal

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/window"

	"adaptlab/engine/param"
)

const (
	// narrowestBand is the least width, in cycles a sample, for which the longest filter is sharp enough.
	narrowestBand = 0.001
	// A band's filter has at least one more tap than shortestBandFilter, and at most one more than longestBandFilter.
	shortestBandFilter, longestBandFilter = 512, 8192
)

// band is the frequencies from low to high, in cycles a sample. For real data it has a mirror image.
type band struct {
	low, high float64
	mirrored  bool
}

// bandFilter returns the FIR filter that confines white noise to the source's band, or nil if it has none.
func (s Source) bandFilter(components int) ([]complex128, error) {
	if s.Band.IsZero() {
		return nil, nil
	}
	if s.Band.Len() != 2 || s.Band.Complex() {
		return nil, param.Predicatef("band", "must be two frequencies, the lowest and the highest, such as [0.1, 0.2]")
	}
	b := band{low: s.Band.Re[0], high: s.Band.Re[1], mirrored: components == 1}
	switch {
	case b.low >= b.high:
		return nil, param.Predicatef("band", "must have its lower frequency first, and a higher one second")
	case b.mirrored && b.low < 0:
		return nil, param.Predicatef("band", "cannot have a negative frequency unless the data are complex")
	case b.high-b.low < narrowestBand*(1-1e-9):
		return nil, param.Predicatef("band", "must be at least %g cycles a sample wide; use a tone for a narrower one", narrowestBand)
	}
	return b.filter(), nil
}

// edges returns the number of frequencies at which the spectrum steps, negative ones included.
func (b band) edges() (count int) {
	switch {
	case b.width() == 1:
		return 0
	case !b.mirrored:
		return 2
	}
	if b.low > 0 {
		count += 2
	}
	if b.high < 0.5 {
		count += 2
	}
	return count
}

// width returns the share of all frequencies that the band passes.
func (b band) width() float64 {
	if b.mirrored {
		return 2 * (b.high - b.low)
	}
	return b.high - b.low
}

// widened moves each edge outwards.
func (b band) widened(by float64) band {
	if !b.mirrored || b.low > 0 {
		b.low -= by
	}
	if !b.mirrored || b.high < 0.5 {
		b.high += by
	}
	return b
}

// filter returns a windowed sinc, long enough for its edges to be a small part of the band.
//
// A window rounds the edges, which loses power inside the band. The edges are moved out until the
// filter passes as much as an ideal one, and its autocorrelation is then close to the ideal sinc.
func (b band) filter() []complex128 {
	if b.edges() == 0 {
		return nil
	}
	const cyclesOfWidth = 32
	order := min(longestBandFilter, max(shortestBandFilter, cyclesOfWidth/(b.high-b.low)))
	taper := window.Blackman(slices.Repeat([]float64{1}, 2*int(order/2)+1))
	h := b.windowedSinc(taper)
	lost := b.width() - real(cmplxs.Dot(h, h))
	return b.widened(lost / float64(b.edges())).windowedSinc(taper)
}

// windowedSinc returns the middle of the ideal filter, times the taper.
func (b band) windowedSinc(taper []float64) []complex128 {
	width, centre := b.high-b.low, (b.high+b.low)/2
	h := make([]complex128, len(taper))
	for i, weight := range taper {
		lag := float64(i - len(taper)/2)
		lowPass := width
		if lag != 0 {
			lowPass = math.Sin(math.Pi*width*lag) / (math.Pi * lag)
		}
		h[i] = cmplx.Rect(weight*lowPass, 2*math.Pi*centre*lag)
		if b.mirrored {
			h[i] = complex(2*real(h[i]), 0)
		}
	}
	return h
}
