package lanes

// Convolve adds Σₖ h[k]·x[i + k·stride] to dst[i]. With the width as stride, and the newest row
// first, that is an FIR filter in every lane.
func Convolve(dst, h, x []float64, stride int) {
	if len(dst) == 0 || len(h) == 0 {
		return
	}
	x = x[:len(dst)+(len(h)-1)*stride]
	if active.convolve != nil {
		active.convolve(&dst[0], &x[0], &h[0], len(dst), len(h), stride)
		return
	}
	convolveGo(&dst[0], &x[0], &h[0], len(dst), len(h), stride)
}

// Recur runs the all-pole filter x(n) ← x(n) − Σₖ a[k]·x(n−1−k) over the first rows of x, whose
// newest row is first. The len(a) rows that follow them hold the past.
func Recur(x, a []float64, rows, width int) {
	n := rows * width
	if n == 0 || len(a) == 0 {
		return
	}
	x = x[:n+len(a)*width]
	if active.fits(width) {
		active.recur(&x[0], &a[0], n, len(a), width)
		return
	}
	recurGo(&x[0], a, n, width)
}

// SumRows adds Σₗ mask[l]·a[r][l] to dst[r].
func SumRows(dst, a, mask []float64) {
	width := len(mask)
	if len(dst) > 0 && active.fits(width) {
		active.sumRows(&dst[0], first(a, len(dst)*width), &mask[0], len(dst), width)
		return
	}
	for r := range dst {
		var sum float64
		for lane, value := range a[r*width:][:width] {
			sum += mask[lane] * value
		}
		dst[r] += sum
	}
}

// SumRowPowers adds Σₗ mask[l]·a[r][l]² to dst[r].
func SumRowPowers(dst, a, mask []float64) {
	width := len(mask)
	switch {
	case width == 1:
		for r, value := range a[:len(dst)] {
			dst[r] += mask[0] * value * value
		}
	case len(dst) > 0 && active.fits(width):
		active.sumRowPowers(&dst[0], first(a, len(dst)*width), &mask[0], len(dst), width)
	default:
		sumRowPowersGo(dst, a[:len(dst)*width], mask)
	}
}

// Lane copies one lane of a into dst and returns dst.
func Lane(dst, a []float64, lane, width int) []float64 {
	for r := range dst {
		dst[r] = a[r*width+lane]
	}
	return dst
}

// Broadcast copies column into every lane of dst and returns dst.
func Broadcast(dst, column []float64, width int) []float64 {
	for r, value := range column {
		Fill(dst[r*width:][:width], value)
	}
	return dst
}
