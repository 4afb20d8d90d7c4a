package lanes

import (
	"unsafe"

	"gonum.org/v1/gonum/floats"
)

// The portable Vector kernels walk down four lanes at a time, which keeps the sums in registers.
// A single lane is an ordinary vector, which gonum has tuned for each architecture.

type quad = [4]float64

// quadAt has no bounds check, which would cost as much as the arithmetic. Its callers test i
// against the length of w, and x and u have been cut to that length.
func quadAt(values []float64, i int) *quad {
	return (*quad)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(values)), 8*i))
}

var portableKernels = func() (byWidth [MaxWidth + 1]laneKernels) {
	for width := range byWidth {
		byWidth[width] = laneKernels{portableKernel(width, true, false), portableKernel(width, false, true), portableKernel(width, true, true)}
	}
	return byWidth
}()

func portableKernel(width int, update, dot bool) laneKernel {
	row := func(values *float64, k, size int) []float64 { return unsafe.Slice(values, (k+1)*size)[k*size:] }
	return func(dst, base, w, x, a, b, u *float64, n, count int, sign float64) {
		for k := range count {
			switch w := row(w, k, n); {
			case !dot:
				addScaledGo(w, row(a, 0, width), row(b, k, width), row(u, 0, n))
			case !update:
				dotGo(row(dst, k, width), row(base, 0, width), w, row(x, 0, n), sign)
			default:
				addScaledDotGo(row(dst, k, width), row(base, 0, width), w, row(x, 0, n), row(a, 0, width), row(b, k, width), row(u, 0, n), sign)
			}
		}
	}
}

func dotGo(dst, base, w, x []float64, sign float64) {
	width := len(dst)
	if width == 1 {
		dst[0] = base[0] + sign*floats.Dot(w, x)
		return
	}
	lane := 0
	for ; lane+4 <= width; lane += 4 {
		var s0, s1, s2, s3 float64
		for i := lane; i+4 <= len(w); i += width {
			w, x := quadAt(w, i), quadAt(x, i)
			s0 += w[0] * x[0]
			s1 += w[1] * x[1]
			s2 += w[2] * x[2]
			s3 += w[3] * x[3]
		}
		finishQuad(dst[lane:], base[lane:], sign, s0, s1, s2, s3)
	}
	for ; lane < width; lane++ {
		var sum float64
		for i := lane; i < len(w); i += width {
			sum += w[i] * x[i]
		}
		dst[lane] = base[lane] + sign*sum
	}
}

func addScaledGo(w, a, b, u []float64) {
	width := len(a)
	if width == 1 {
		floats.AddScaled(w, a[0]*b[0], u)
		return
	}
	for lane := range width {
		gain := a[lane] * b[lane]
		for i := lane; i < len(w); i += width {
			w[i] += gain * u[i]
		}
	}
}

func addScaledDotGo(dst, base, w, x, a, b, u []float64, sign float64) {
	width := len(dst)
	if width%4 != 0 {
		addScaledGo(w, a, b, u)
		dotGo(dst, base, w, x, sign)
		return
	}
	for lane := 0; lane < width; lane += 4 {
		a, b := (*quad)(a[lane:]), (*quad)(b[lane:])
		g0, g1, g2, g3 := a[0]*b[0], a[1]*b[1], a[2]*b[2], a[3]*b[3]
		var s0, s1, s2, s3 float64
		for i := lane; i+4 <= len(w); i += width {
			w, x, u := quadAt(w, i), quadAt(x, i), quadAt(u, i)
			w[0] += g0 * u[0]
			s0 += w[0] * x[0]
			w[1] += g1 * u[1]
			s1 += w[1] * x[1]
			w[2] += g2 * u[2]
			s2 += w[2] * x[2]
			w[3] += g3 * u[3]
			s3 += w[3] * x[3]
		}
		finishQuad(dst[lane:], base[lane:], sign, s0, s1, s2, s3)
	}
}

func finishQuad(dst, base []float64, sign, s0, s1, s2, s3 float64) {
	d, b := (*quad)(dst), (*quad)(base)
	d[0], d[1], d[2], d[3] = b[0]+sign*s0, b[1]+sign*s1, b[2]+sign*s2, b[3]+sign*s3
}
