package signal

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"gonum.org/v1/gonum/cmplxs"
)

func expectZeros(t *testing.T, h, want []complex128, tolerance float64) {
	t.Helper()
	got := Zeros(h)
	if len(got) != len(want) {
		t.Fatalf("got %v, want %v", got, want)
	}
	for _, zero := range want {
		k := cmplxs.NearestIdx(got, zero)
		if !(cmplx.Abs(got[k]-zero) <= tolerance*max(1, cmplx.Abs(zero))) {
			t.Errorf("the nearest to %v is %v", zero, got[k])
		}
		got = slices.Delete(got, k, k+1)
	}
}

func withZeros(zeros []complex128) []complex128 {
	h := []complex128{1}
	for _, zero := range zeros {
		h = Convolve(h, []complex128{1, -zero})
	}
	return h
}

func TestZerosAreThoseThatMadeThePolynomial(t *testing.T) {
	for _, zeros := range [][]complex128{{0.5}, {1i, -1i}, {0.3 + 0.4i, -2, 5i, 0.01}, {1e12, 1e-9, -1, 0.5}} {
		expectZeros(t, withZeros(zeros), zeros, 1e-10)
	}
	// Rounding moves a triple zero by its cube root.
	triple := []complex128{-1, -1, -1, 2}
	expectZeros(t, withZeros(triple), triple, 1e-4)
}

func TestDelaysAndSilenceHaveNoZeros(t *testing.T) {
	expectZeros(t, []complex128{0, 0, 2, -1, 0}, []complex128{0.5}, 1e-12)
	for _, h := range [][]complex128{nil, {0, 0}, {0, 3, 0}} {
		expectZeros(t, h, nil, 0)
	}
}

// The sum of (az⁻¹)ᵏ over k < M is zero at a times each M-th root of 1, but for a itself.
func TestZerosOfALongFilter(t *testing.T) {
	const taps, a = 257, -0.8
	var h, zeros []complex128
	for k := range taps {
		h = append(h, complex(math.Pow(a, float64(k)), 0))
		zeros = append(zeros, cmplx.Rect(a, 2*math.Pi*float64(k)/taps))
	}
	expectZeros(t, h, zeros[1:], 1e-9)
}
