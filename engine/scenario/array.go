package scenario

import (
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine/param"
)

const spreadOfArray = "The sources' powers and the noise set the spread."

// Array is a half-wavelength line array, and what arrives at it.
type Array struct {
	Elements int
	// The first of the Arrivals is the wanted one.
	Arrivals []Arrival
	Noise    float64
	// Look is the angle at which a constraint holds the gain at 1, or nil.
	Look *float64
	// Nulls are the angles at which constraints hold it at 0.
	Nulls []float64

	// A constrained array has the weights quiescent − Σₖ w[k]·blocking[k].
	quiescent []complex128
	blocking  [][]complex128
}

// IsConstrained reports whether the filter's weights are those of a sidelobe canceller, and not the elements' own.
func (a *Array) IsConstrained() bool { return a.quiescent != nil }

// Weights returns those of the elements, given the filter's in real form.
func (a *Array) Weights(w []float64) []complex128 {
	adapted := param.Separate(w, 2).Values()
	if !a.IsConstrained() {
		return adapted
	}
	weights := slices.Clone(a.quiescent)
	for k, b := range a.blocking {
		cmplxs.AddScaled(weights, -adapted[k], b)
	}
	return weights
}

// SINR returns the power of the wanted source over that of all else, at the output of a filter with the weights w.
func (a *Array) SINR(w []float64) float64 {
	wanted, rest := a.outputPowers(a.Weights(w))
	return wanted / rest
}

// outputPowers splits the output of the elements' weights into the wanted source and all else.
func (a *Array) outputPowers(weights []complex128) (wanted, rest float64) {
	rest = a.Noise * real(cmplxs.Dot(weights, weights))
	for i, arrival := range a.Arrivals {
		gain := cmplx.Abs(cmplxs.Dot(weights, Steering(arrival.Angle, a.Elements)))
		if i == 0 {
			wanted = arrival.Power * gain * gain
		} else {
			rest += arrival.Power * gain * gain
		}
	}
	return wanted, rest
}
