package signal

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"
)

// Zeros returns those of h₀ + h₁z⁻¹ + …, but for any at 0 or at infinity, which only delay.
// It uses the Aberth–Ehrlich iteration, which takes complex coefficients and about 20·len(h)² operations.
func Zeros(h []complex128) []complex128 {
	const mostSweeps = 200
	p := newPolynomial(h)
	degree := len(p.forwards) - 1
	if degree < 1 {
		return nil
	}
	// The start is a circle of the zeros' mean radius, turned so that it is not symmetric about the real axis.
	radius := math.Pow(cmplx.Abs(p.forwards[degree]/p.forwards[0]), 1/float64(degree))
	zeros := make([]complex128, degree)
	for k := range zeros {
		zeros[k] = cmplx.Rect(radius, (2*math.Pi*float64(k)+0.7)/float64(degree))
	}
	isFound := make([]bool, degree)
	for sweep := 0; sweep < mostSweeps && slices.Contains(isFound, false); sweep++ {
		for k := range zeros {
			if !isFound[k] {
				zeros[k], isFound[k] = p.improve(zeros, k)
			}
		}
	}
	return zeros
}

// polynomial holds coefficients from the highest power down, and from the lowest up.
type polynomial struct{ forwards, backwards []complex128 }

// newPolynomial scales the largest coefficient to 1, and drops those at each end that are negligible.
func newPolynomial(h []complex128) polynomial {
	largest := cmplxs.Norm(h, math.Inf(1))
	matters := func(c complex128) bool { return cmplx.Abs(c) > 1e-30*largest }
	first := slices.IndexFunc(h, matters)
	if first < 0 {
		return polynomial{}
	}
	backwards := slices.Clone(h[first:])
	slices.Reverse(backwards)
	backwards = backwards[slices.IndexFunc(backwards, matters):]
	cmplxs.ScaleReal(1/largest, backwards)
	forwards := slices.Clone(backwards)
	slices.Reverse(forwards)
	return polynomial{forwards: forwards, backwards: backwards}
}

// improve takes Newton's step for one zero, on the polynomial with all the other zeros divided out.
func (p polynomial) improve(zeros []complex128, k int) (zero complex128, isFound bool) {
	z := zeros[k]
	slope, isFound := p.logSlope(z)
	if isFound {
		return z, true
	}
	for _, other := range zeros {
		if gap := z - other; gap != 0 {
			scale := 1 / (real(gap)*real(gap) + imag(gap)*imag(gap))
			slope -= complex(real(gap)*scale, -imag(gap)*scale)
		}
	}
	return z - 1/slope, false
}

// logSlope returns p′(z)/p(z), and whether p(z) is 0 to within rounding. Outside the unit circle it
// works in 1/z, so that no power overflows.
func (p polynomial) logSlope(z complex128) (slope complex128, isZero bool) {
	if cmplx.Abs(z) <= 1 {
		return horner(p.forwards, z)
	}
	slope, isZero = horner(p.backwards, 1/z)
	degree := complex(float64(len(p.forwards)-1), 0)
	return (degree - slope/z) / z, isZero
}

func horner(coefficients []complex128, z complex128) (logSlope complex128, isZero bool) {
	var value, slope complex128
	radius, magnitude := cmplx.Abs(z), 0.0
	for _, c := range coefficients {
		slope = slope*z + value
		value = value*z + c
		magnitude = magnitude*radius + roughAbs(c)
	}
	return slope / value, roughAbs(value) <= 1e-14*magnitude
}
