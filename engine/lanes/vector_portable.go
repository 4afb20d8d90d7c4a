package lanes

import (
	"unsafe"

	"gonum.org/v1/gonum/floats"
)

// The portable kernels take four lanes at a time, which keeps the sums in registers and gives the
// processor independent work. In WebAssembly each turn of a loop, each call and each bounds check costs
// more than a product, so they use pointers, and do much in each turn.
// A single lane is an ordinary vector, which gonum has tuned for each architecture.

type quad = [4]float64

// quadAt returns the four values that start n values on from p.
func quadAt(p *float64, n int) *quad { return (*quad)(unsafe.Add(unsafe.Pointer(p), 8*n)) }

// portable holds the Go kernels for one width. They are methods because closures would be slower:
// once the compiler has inlined the function that makes a closure, it inlines no calls inside it.
type portable struct{ width int }

var portableKernels = func() (byWidth [MaxWidth + 1]laneKernels) {
	for width := range byWidth {
		p := portable{width}
		byWidth[width] = laneKernels{
			addScaled:    p.addScaled,
			dot:          p.dot,
			addScaledDot: p.addScaledDot,
			steps:        p.steps,
			pairs:        p.pairs,
			nextPair:     p.nextPair,
		}
	}
	return byWidth
}()

// offset returns the address n values on from p, which must lie in the same array.
func offset(p *float64, n int) *float64 { return (*float64)(unsafe.Add(unsafe.Pointer(p), 8*n)) }

// valueAt returns the value at that address.
func valueAt(p *float64, n int) float64 { return *offset(p, n) }

func (p portable) addScaled(_, _, w, _, a, b, u *float64, n, count int, _ float64) {
	for k := range count {
		addScaledGo(offset(w, k*n), a, offset(b, k*p.width), u, n, p.width)
	}
}

func (p portable) dot(dst, base, w, x, _, _, _ *float64, n, count int, sign float64) {
	for k := range count {
		dotGo(offset(dst, k*p.width), base, offset(w, k*n), x, n, p.width, sign)
	}
}

func (p portable) addScaledDot(dst, base, w, x, a, b, u *float64, n, count int, sign float64) {
	width := p.width
	for k := range count {
		addScaledDotGo(offset(dst, k*width), base, offset(w, k*n), x, a, offset(b, k*width), u, n, width, sign)
	}
}

func (p portable) steps(dst, base, w, x, a *float64, n, count, xStride, aStride int, sign float64) {
	width := p.width
	for k := range count {
		lastX, lastError := offset(x, -k*xStride), offset(dst, -k*width)
		nextX, nextError := offset(lastX, -xStride), offset(lastError, -width)
		gain := offset(a, -k*aStride)
		addScaledDotGo(nextError, offset(base, -(k+1)*width), w, nextX, gain, lastError, lastX, n, width, sign)
	}
}

func dotGo(dst, base, w, x *float64, n, width int, sign float64) {
	if width == 1 {
		*dst = *base + sign*floats.Dot(unsafe.Slice(w, n), unsafe.Slice(x, n))
		return
	}
	lane := 0
	for ; lane+4 <= width; lane += 4 {
		var s0, s1, s2, s3 float64
		for i := lane; i < n; i += width {
			s0, s1, s2, s3 = addProducts(s0, s1, s2, s3, quadAt(w, i), quadAt(x, i))
		}
		finishQuad(quadAt(dst, lane), quadAt(base, lane), sign, s0, s1, s2, s3)
	}
	for ; lane < width; lane++ {
		var sum float64
		for i := lane; i < n; i += width {
			sum += valueAt(w, i) * valueAt(x, i)
		}
		*offset(dst, lane) = valueAt(base, lane) + sign*sum
	}
}

func addScaledGo(w, a, b, u *float64, n, width int) {
	if width == 1 {
		floats.AddScaled(unsafe.Slice(w, n), *a**b, unsafe.Slice(u, n))
		return
	}
	lane := 0
	for ; lane+4 <= width; lane += 4 {
		a, b := quadAt(a, lane), quadAt(b, lane)
		g0, g1, g2, g3 := a[0]*b[0], a[1]*b[1], a[2]*b[2], a[3]*b[3]
		for i := lane; i < n; i += width {
			w, u := quadAt(w, i), quadAt(u, i)
			w[0] += g0 * u[0]
			w[1] += g1 * u[1]
			w[2] += g2 * u[2]
			w[3] += g3 * u[3]
		}
	}
	for ; lane < width; lane++ {
		gain := valueAt(a, lane) * valueAt(b, lane)
		for i := lane; i < n; i += width {
			*offset(w, i) += gain * valueAt(u, i)
		}
	}
}

func addScaledDotGo(dst, base, w, x, a, b, u *float64, n, width int, sign float64) {
	if width == 1 {
		addScaledGo(w, a, b, u, n, width)
		dotGo(dst, base, w, x, n, width, sign)
		return
	}
	lane := 0
	for ; lane+4 <= width; lane += 4 {
		a, b := quadAt(a, lane), quadAt(b, lane)
		g0, g1, g2, g3 := a[0]*b[0], a[1]*b[1], a[2]*b[2], a[3]*b[3]
		var s0, s1, s2, s3 float64
		for i := lane; i < n; i += width {
			w, x, u := quadAt(w, i), quadAt(x, i), quadAt(u, i)
			s0 += updated(&w[0], g0, u[0]) * x[0]
			s1 += updated(&w[1], g1, u[1]) * x[1]
			s2 += updated(&w[2], g2, u[2]) * x[2]
			s3 += updated(&w[3], g3, u[3]) * x[3]
		}
		finishQuad(quadAt(dst, lane), quadAt(base, lane), sign, s0, s1, s2, s3)
	}
	for ; lane < width; lane++ {
		gain := valueAt(a, lane) * valueAt(b, lane)
		sum := 0.0
		for i := lane; i < n; i += width {
			sum += updated(offset(w, i), gain, valueAt(u, i)) * valueAt(x, i)
		}
		*offset(dst, lane) = valueAt(base, lane) + sign*sum
	}
}

func addProducts(s0, s1, s2, s3 float64, a, b *quad) (_, _, _, _ float64) {
	return s0 + a[0]*b[0], s1 + a[1]*b[1], s2 + a[2]*b[2], s3 + a[3]*b[3]
}

// updated adds gain·u to a weight, and returns the new weight.
func updated(w *float64, gain, u float64) float64 {
	weight := *w + gain*u
	*w = weight
	return weight
}

func finishQuad(dst, base *quad, sign, s0, s1, s2, s3 float64) {
	dst[0], dst[1], dst[2], dst[3] = base[0]+sign*s0, base[1]+sign*s1, base[2]+sign*s2, base[3]+sign*s3
}
