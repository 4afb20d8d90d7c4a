package lanes

// From this length on, ConvolveLong gives the assembly the taps in phases.
const longFilter = 128

// LongScratch returns the room that ConvolveLong needs for an x of n values and this many taps.
func LongScratch(n, taps int) int {
	if taps < longFilter {
		return 0
	}
	return n + taps/cacheLine + 1
}

// ConvolveLong is Convolve for a filter that may be long. It may take the taps in phases: a phase is
// every k-th tap. The order is the same for every stride, so that a run's signal does not depend on
// the width of its block.
func ConvolveLong(dst, h, x []float64, stride int, scratch []float64) {
	if active.convolve != nil && len(h) >= longFilter {
		convolveAligned(dst, h, x, stride, scratch)
	} else {
		Convolve(dst, h, x, stride)
	}
}

// convolveAligned takes every eighth tap at a time, against a copy of x that is aligned for them.
// Otherwise, with a narrow stride, seven loads in eight would straddle two cache lines and cost double.
func convolveAligned(dst, h, x []float64, stride int, scratch []float64) {
	for phase := range cacheLine {
		count := (len(h) - phase + cacheLine - 1) / cacheLine
		source := x[phase*stride:][:len(dst)+(count-1)*cacheLine*stride]
		taps := Lane(scratch[len(source):][:count], h, phase, cacheLine)
		if stride%cacheLine != 0 {
			copy(scratch, source)
			source = scratch[:len(source)]
		}
		Convolve(dst, taps, source, cacheLine*stride)
	}
}
