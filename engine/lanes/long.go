package lanes

// longFilter is the length from which ConvolveLong takes the taps in phases.
const longFilter = 128

// LongScratch returns the room that ConvolveLong needs for an x of n values and this many taps.
func LongScratch(n, taps int) int {
	if taps < longFilter {
		return 0
	}
	return n + taps/cacheLine + 1
}

// ConvolveLong is Convolve for a filter that may be long. With a narrow stride, seven loads in
// eight would straddle two cache lines and cost double. So it takes every eighth tap at a time,
// against a copy of x that is aligned for them. Wide strides take the taps in the same order, so
// that a run's signal does not depend on the width of its block.
func ConvolveLong(dst, h, x []float64, stride int, scratch []float64) {
	if len(h) < longFilter {
		Convolve(dst, h, x, stride)
		return
	}
	for phase := range cacheLine {
		count := (len(h) - phase + cacheLine - 1) / cacheLine
		source := x[phase*stride:][:len(dst)+(count-1)*cacheLine*stride]
		taps := Lane(scratch[len(source):][:count], h, phase, cacheLine)
		if stride%cacheLine != 0 {
			source = scratch[:copy(scratch, source)]
		}
		Convolve(dst, taps, source, cacheLine*stride)
	}
}
