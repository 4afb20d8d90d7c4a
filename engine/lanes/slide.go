package lanes

// Slider takes inner products along a delay line, at a cost that does not grow with its length.
//
// A running sum would do that too, but it subtracts: after a loud passage its rounding error swamps
// a quiet one, and silence no longer reads as zero. Here each sum is made of its own terms alone.
// The rows are cut into segments as long as the window, so a window is the end of one segment and
// the start of the next (van Herk's method).
type Slider struct {
	terms, width int
	scratch      []float64 // for narrow rows
}

// NewSlider returns one for windows of this many rows, at up to the given number of places.
func (a *Arena) NewSlider(places, terms, width int) Slider {
	s := Slider{terms: terms, width: width}
	if width < cacheLine {
		s.scratch = a.Floats((places + 4*cacheLine) * width)
	}
	return s
}

// Dot sets row r of dst to Σₖ a[r+k]·b[r+k].
func (s Slider) Dot(dst, a, b []float64) {
	width, n := s.width, len(dst)+(s.terms-1)*s.width
	a, b = a[:n], b[:n]
	if width >= active.register {
		slide(dst, a, b, s.terms, width)
		return
	}
	clear(dst)
	// Narrow rows share a register. Slide by whole registers, and then add the neighbours.
	shared, summed := (active.register+width-1)/width, 0
	if s.terms >= 4*shared {
		row := shared * width
		partial := s.scratch[:(len(dst)+2*row-width-1)/row*row]
		terms := (n-len(partial))/row + 1
		slide(partial, a, b, terms, row)
		Convolve(dst, ones[:shared], partial, width)
		summed = terms * shared
	}
	if rest := s.terms - summed; rest > 0 {
		products := s.scratch[:n-summed*width]
		Mul(products, a[summed*width:], b[summed*width:])
		Convolve(dst, ones[:rest], products, width)
	}
}

func slide(dst, a, b []float64, terms, width int) {
	kernel, segment := slideGo, terms*width
	if active.fits(width) {
		kernel = active.slide
	}
	for at := 0; at < len(dst); at += segment {
		n := min(segment, len(dst)-at)
		kernel(&dst[at], first(a[at:], n+segment-width), first(b[at:], n+segment-width), n, segment, width)
	}
}

// slideGo takes the windows that start in the first n values of one segment.
func slideGo(dst, a, b *float64, n, segment, width int) {
	for lane := range width {
		dst, a, b := offset(dst, lane), offset(a, lane), offset(b, lane)
		sum, i := 0.0, segment-width
		for ; i >= n; i -= width {
			sum += *offset(a, i) * *offset(b, i)
		}
		for ; i >= 0; i -= width {
			sum += *offset(a, i) * *offset(b, i)
			*offset(dst, i) = sum
		}
		sum = 0
		for i := width; i < n; i += width {
			sum += *offset(a, i+segment-width) * *offset(b, i+segment-width)
			*offset(dst, i) += sum
		}
	}
}
