package lanes

// pairs is the portable pairKernel. It goes down the weights one lane at a time.
func (p portable) pairs(e, d, w, x, gain, overlap *float64, n, count, gainStride int) {
	width := p.width
	for pair := range count {
		for lane := range width {
			// Rows are stored newest first, so each pair lies two rows before the last.
			at := lane - 2*pair*width
			e := offset(e, at)
			gain := offset(gain, lane-2*pair*gainStride)
			var newerY, olderY float64
			if pair == 0 {
				newerY, olderY = pairOutputs(offset(w, lane), offset(x, at), n, width)
			} else {
				step2 := valueAt(gain, gainStride) * valueAt(e, 2*width)
				step3 := valueAt(gain, 2*gainStride) * valueAt(e, 3*width)
				newerY, olderY = updateThenPairOutputs(offset(w, lane), offset(x, at), n, width, step2, step3)
			}
			olderError := valueAt(d, at+width) - olderY
			*offset(e, width) = olderError
			*e = valueAt(d, at) - newerY - *gain*valueAt(overlap, at)*olderError
		}
	}
}

func (p portable) nextPair(e, d, w, x, gain, _ *float64, n, _, gainStride int) {
	for lane := range p.width {
		step2 := valueAt(gain, lane+gainStride)
		step3 := valueAt(gain, lane+2*gainStride)
		newerY, olderY := updateThenPairOutputs(offset(w, lane), offset(x, lane), n, p.width, step2, step3)
		*offset(e, lane) = valueAt(d, lane) - newerY
		*offset(e, lane+p.width) = valueAt(d, lane+p.width) - olderY
	}
}

// pairOutputs returns one lane's products of w with x, and with x from its second row on.
// Each is the total of two sums, over alternate taps, so that a tap need not wait for the one before.
func pairOutputs(w, x *float64, n, width int) (newer, older float64) {
	var oddNewer, oddOlder float64
	i := 0
	// The taps are grouped as updateThenPairOutputs groups them, so that the two give the same bits.
	for inFours := n - n%(4*width); i < inFours; i += 2 * width {
		newer += valueAt(w, i) * valueAt(x, i)
		older += valueAt(w, i) * valueAt(x, i+width)
		oddNewer += valueAt(w, i+width) * valueAt(x, i+width)
		oddOlder += valueAt(w, i+width) * valueAt(x, i+2*width)
	}
	for ; i < n; i += width {
		newer += valueAt(w, i) * valueAt(x, i)
		older += valueAt(w, i) * valueAt(x, i+width)
	}
	return newer + oddNewer, older + oddOlder
}

// updateThenPairOutputs is pairOutputs after the two updates of the last pair. Their regressors
// start 2 and 3 rows into x, and step2 and step3 are their gains times their errors.
func updateThenPairOutputs(w, x *float64, n, width int, step2, step3 float64) (newer, older float64) {
	x0 := *x
	x1 := valueAt(x, width)
	x2 := valueAt(x, 2*width)
	ahead := offset(x, 3*width)
	var oddNewer, oddOlder float64
	i := 0
	// The loop is unrolled four times, so that each value of x stays in one register.
	for ; i+3*width < n; i += width {
		x3 := valueAt(ahead, i)
		newer, older = updateTap(offset(w, i), step2, step3, x0, x1, x2, x3, newer, older)
		i += width
		x0 = valueAt(ahead, i)
		oddNewer, oddOlder = updateTap(offset(w, i), step2, step3, x1, x2, x3, x0, oddNewer, oddOlder)
		i += width
		x1 = valueAt(ahead, i)
		newer, older = updateTap(offset(w, i), step2, step3, x2, x3, x0, x1, newer, older)
		i += width
		x2 = valueAt(ahead, i)
		oddNewer, oddOlder = updateTap(offset(w, i), step2, step3, x3, x0, x1, x2, oddNewer, oddOlder)
	}
	for ; i < n; i += width {
		x3 := valueAt(ahead, i)
		newer, older = updateTap(offset(w, i), step2, step3, x0, x1, x2, x3, newer, older)
		x0, x1, x2 = x1, x2, x3
	}
	return newer + oddNewer, older + oddOlder
}

// updateTap updates one weight, and adds its share to the two outputs.
func updateTap(w *float64, step2, step3, x0, x1, x2, x3, newer, older float64) (_, _ float64) {
	tap := *w + step3*x3 + step2*x2
	*w = tap
	return newer + tap*x0, older + tap*x1
}
