package lanes

// slidingDot takes inner products along a delay line, at a cost that does not grow with its length.
//
// A running sum would do that too, but it subtracts: after a loud passage its rounding error swamps
// a quiet one, and silence no longer reads as zero. Here each sum is made of its own terms alone.
// The rows are cut into segments as long as the window, so a window is the end of one segment and
// the start of the next (van Herk's method).
type slidingDot struct {
	terms, width int
	scratch      []float64 // only for rows that are narrower than a register
}

// newSlidingDot returns one for windows of this many terms, at up to the given number of places.
func newSlidingDot(arena *Arena, places, terms, width int) slidingDot {
	s := slidingDot{terms: terms, width: width}
	if width < cacheLine {
		s.scratch = arena.Floats((places + 4*cacheLine) * width)
	}
	return s
}

// dot sets row r of dst to Σₖ a[r+k]·b[r+k]. Origin is the number of row 0 along the whole signal.
// It fixes where the segments lie, so the bits are the same however the signal is cut at multiples of Group.
func (s slidingDot) dot(dst, a, b []float64, origin int) {
	n := len(dst) + (s.terms-1)*s.width
	if s.width >= active.register {
		slide(dst, a[:n], b[:n], origin, s.terms, s.width)
	} else {
		s.dotNarrow(dst, a[:n], b[:n], origin)
	}
}

// dotNarrow is for rows of which several share a register. It slides by whole registers, adds up
// the rows within each, and then adds the terms that are left over.
func (s slidingDot) dotNarrow(dst, a, b []float64, origin int) {
	clear(dst)
	rowsPerRegister := (active.register + s.width - 1) / s.width
	termsDone := 0
	if s.terms >= 4*rowsPerRegister {
		wideRow := rowsPerRegister * s.width
		wideRows := (len(dst) + 2*wideRow - s.width - 1) / wideRow
		partial := s.scratch[:wideRows*wideRow]
		wideTerms := (len(a)-len(partial))/wideRow + 1
		slide(partial, a, b, origin/rowsPerRegister, wideTerms, wideRow)
		Convolve(dst, ones[:rowsPerRegister], partial, s.width)
		termsDone = wideTerms * rowsPerRegister
	}
	if termsDone < s.terms {
		skipped := termsDone * s.width
		products := s.scratch[:len(a)-skipped]
		Mul(products, a[skipped:], b[skipped:])
		Convolve(dst, ones[:s.terms-termsDone], products, s.width)
	}
}

// slide calls a kernel for each segment in which some window starts.
func slide(dst, a, b []float64, origin, terms, width int) {
	kernel := slideGo
	if active.fits(width) {
		kernel = active.slide
	}
	window := terms * width
	rowInSegment := (origin%terms + terms) % terms // The origin may be negative.
	head := window - rowInSegment*width
	for at := 0; at < len(dst); {
		n := min(head, len(dst)-at)
		read := n + window - width
		kernel(&dst[at], first(a[at:], read), first(b[at:], read), n, head, window, width)
		at += head
		head = window
	}
}

// slideGo sums the windows that start in the first n values. They all start in one segment, of
// which head values are left.
func slideGo(dst, a, b *float64, n, head, window, width int) {
	lastRow := window - width
	lane := 0
	for ; lane+4 <= width; lane += 4 {
		slideQuad(offset(dst, lane), offset(a, lane), offset(b, lane), n, head, lastRow, width)
	}
	for ; lane < width; lane++ {
		dst, a, b := offset(dst, lane), offset(a, lane), offset(b, lane)
		// The part of each window that lies in this segment.
		sum := 0.0
		for i := head - width; i >= 0; i -= width {
			sum += valueAt(a, i) * valueAt(b, i)
			if i < n {
				*offset(dst, i) = sum
			}
		}
		// The part that lies in the next.
		sum = 0
		for i := head - lastRow; i < n; i += width {
			sum += valueAt(a, i+lastRow) * valueAt(b, i+lastRow)
			if i >= 0 {
				*offset(dst, i) += sum
			}
		}
	}
}

// slideQuad does for four lanes what slideGo does for each of the rest.
func slideQuad(dst, a, b *float64, n, head, lastRow, width int) {
	var s0, s1, s2, s3 float64
	for i := head - width; i >= 0; i -= width {
		s0, s1, s2, s3 = addProducts(s0, s1, s2, s3, quadAt(a, i), quadAt(b, i))
		if i < n {
			sums := quadAt(dst, i)
			sums[0], sums[1], sums[2], sums[3] = s0, s1, s2, s3
		}
	}
	s0, s1, s2, s3 = 0, 0, 0, 0
	for i := head - lastRow; i < n; i += width {
		s0, s1, s2, s3 = addProducts(s0, s1, s2, s3, quadAt(a, i+lastRow), quadAt(b, i+lastRow))
		if i >= 0 {
			finishQuad(quadAt(dst, i), quadAt(dst, i), 1, s0, s1, s2, s3)
		}
	}
}
