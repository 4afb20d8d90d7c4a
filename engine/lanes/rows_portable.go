package lanes

// convolveGo keeps eight sums in registers while it goes through the taps, two at a time.
func convolveGo(dst, x, h *float64, n, taps, stride int) {
	i := 0
	for ; i+8 <= n; i += 8 {
		low, high := quadAt(dst, i), quadAt(dst, i+4)
		s0, s1, s2, s3, s4, s5, s6, s7 := low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3]
		k := 0
		for ; k+2 <= taps; k += 2 {
			at := offset(x, i+k*stride)
			s0, s1, s2, s3 = addScaledQuad(s0, s1, s2, s3, valueAt(h, k), quadAt(at, 0))
			s4, s5, s6, s7 = addScaledQuad(s4, s5, s6, s7, valueAt(h, k), quadAt(at, 4))
			at = offset(at, stride)
			s0, s1, s2, s3 = addScaledQuad(s0, s1, s2, s3, valueAt(h, k+1), quadAt(at, 0))
			s4, s5, s6, s7 = addScaledQuad(s4, s5, s6, s7, valueAt(h, k+1), quadAt(at, 4))
		}
		if k < taps {
			at := offset(x, i+k*stride)
			s0, s1, s2, s3 = addScaledQuad(s0, s1, s2, s3, valueAt(h, k), quadAt(at, 0))
			s4, s5, s6, s7 = addScaledQuad(s4, s5, s6, s7, valueAt(h, k), quadAt(at, 4))
		}
		low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3] = s0, s1, s2, s3, s4, s5, s6, s7
	}
	for ; i < n; i++ {
		sum := valueAt(dst, i)
		for k := range taps {
			sum += valueAt(h, k) * valueAt(x, i+k*stride)
		}
		*offset(dst, i) = sum
	}
}

func addScaledQuad(s0, s1, s2, s3, scale float64, x *quad) (_, _, _, _ float64) {
	return s0 + scale*x[0], s1 + scale*x[1], s2 + scale*x[2], s3 + scale*x[3]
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
