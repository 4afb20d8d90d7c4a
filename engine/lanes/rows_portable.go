package lanes

// convolveGo takes four taps in each pass over dst, and then the rest one at a time.
func convolveGo(dst, x, h *float64, n, taps, stride int) {
	k := 0
	for ; k+4 <= taps; k += 4 {
		addFourTaps(dst, offset(x, k*stride), quadAt(h, k), n, stride)
	}
	for ; k < taps; k++ {
		addOneTap(dst, offset(x, k*stride), valueAt(h, k), n)
	}
}

func addFourTaps(dst, x0 *float64, h *quad, n, stride int) {
	h0, h1, h2, h3 := h[0], h[1], h[2], h[3]
	x1, x2, x3 := offset(x0, stride), offset(x0, 2*stride), offset(x0, 3*stride)
	i := 0
	for ; i+4 <= n; i += 4 {
		sums, a, b, c, d := quadAt(dst, i), quadAt(x0, i), quadAt(x1, i), quadAt(x2, i), quadAt(x3, i)
		sums[0] = sums[0] + h0*a[0] + h1*b[0] + h2*c[0] + h3*d[0]
		sums[1] = sums[1] + h0*a[1] + h1*b[1] + h2*c[1] + h3*d[1]
		sums[2] = sums[2] + h0*a[2] + h1*b[2] + h2*c[2] + h3*d[2]
		sums[3] = sums[3] + h0*a[3] + h1*b[3] + h2*c[3] + h3*d[3]
	}
	for ; i < n; i++ {
		*offset(dst, i) = valueAt(dst, i) + h0*valueAt(x0, i) + h1*valueAt(x1, i) + h2*valueAt(x2, i) + h3*valueAt(x3, i)
	}
}

func addOneTap(dst, x *float64, tap float64, n int) {
	i := 0
	for ; i+4 <= n; i += 4 {
		sums, values := quadAt(dst, i), quadAt(x, i)
		sums[0] += tap * values[0]
		sums[1] += tap * values[1]
		sums[2] += tap * values[2]
		sums[3] += tap * values[3]
	}
	for ; i < n; i++ {
		*offset(dst, i) += tap * valueAt(x, i)
	}
}

// recurGo goes from the oldest value to the newest. The conversions stop the compiler from fusing a product with a sum.
func recurGo(x *float64, a []float64, n, width int) {
	// In rows of four lanes or more, none of four neighbours depends on another.
	for ; width >= 4 && n >= 4; n -= 4 {
		values := quadAt(x, n-4)
		v0, v1, v2, v3 := values[0], values[1], values[2], values[3]
		for k, coefficient := range a {
			past := quadAt(x, n-4+(k+1)*width)
			v0 -= float64(coefficient * past[0])
			v1 -= float64(coefficient * past[1])
			v2 -= float64(coefficient * past[2])
			v3 -= float64(coefficient * past[3])
		}
		values[0], values[1], values[2], values[3] = v0, v1, v2, v3
	}
	for i := n - 1; i >= 0; i-- {
		value := valueAt(x, i)
		for k, coefficient := range a {
			value -= float64(coefficient * valueAt(x, i+(k+1)*width))
		}
		*offset(x, i) = value
	}
}

// sumRowPowersGo takes four rows at a time, since each row's sum waits for its last term.
func sumRowPowersGo(dst, a, mask []float64) {
	width := len(mask)
	r := 0
	for ; r+4 <= len(dst); r += 4 {
		var s0, s1, s2, s3 float64
		for lane, weight := range mask {
			at := &a[r*width+lane]
			v0, v1, v2, v3 := *at, valueAt(at, width), valueAt(at, 2*width), valueAt(at, 3*width)
			s0 += weight * v0 * v0
			s1 += weight * v1 * v1
			s2 += weight * v2 * v2
			s3 += weight * v3 * v3
		}
		sums := (*quad)(dst[r:])
		finishQuad(sums, sums, 1, s0, s1, s2, s3)
	}
	for ; r < len(dst); r++ {
		var sum float64
		for lane, value := range a[r*width:][:width] {
			sum += mask[lane] * value * value
		}
		dst[r] += sum
	}
}
