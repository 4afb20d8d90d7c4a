package scenario

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// Beamform is a half-wavelength line array, with independent circular Gaussian snapshots:
//
//	R = Σ Pᵢ aᵢaᵢᴴ + σ²I        p = P₁a₁        d = the first source
type Beamform struct {
	Sources []Arrival `json:"sources" label:"Sources" block:"Sources" picture:"arrivals" length:"32" default:"[{\"angle\":10},{\"angle\":-30,\"power\":10},{\"angle\":45,\"power\":10}]" is:"required live" help:"The waves that arrive. The first is the wanted one."`
	Noise   float64   `json:"noise" label:"Noise" block:"Noise" symbol:"σ²" default:"0.1" range:"[0,1e30]" is:"live" help:"Variance of the white noise at each element."`
	ElementNoise
}

var _ Scenario = (*Beamform)(nil)

// Arrival is a plane wave.
type Arrival struct {
	Angle float64 `json:"angle" label:"Angle" symbol:"θ" default:"0" range:"[-90,90]" help:"Degrees from broadside."`
	Power float64 `json:"power" label:"Power" default:"1" range:"[0,1e30]" help:"Power at each element."`
}

// Steering returns a(θ)[m] = exp(−jπm sin θ).
func Steering(degrees float64, elements int) []complex128 {
	a := make([]complex128, elements)
	for m := range a {
		a[m] = cmplx.Rect(1, -math.Pi*float64(m)*math.Sin(degrees*math.Pi/180))
	}
	return a
}

// Shape implements Scenario.
func (s *Beamform) Shape() Shape {
	return Shape{Taps: 8, Complex: true, NoSpread: spreadOfArray}
}

// Resolve implements Scenario.
func (s *Beamform) Resolve(int) error { return nil }

// Blueprint implements Scenario.
func (s *Beamform) Blueprint(in Setting) (Blueprint, error) {
	array := &Array{Elements: in.Taps, Arrivals: s.Sources, Noise: s.Noise}
	return s.withLaw(givenMoments{
		in:      in,
		moments: func() theory.Moments { return s.moments(in.Taps) },
		sources: len(s.Sources),
		traits:  Traits{Array: array},
	}, array), nil
}

func (s *Beamform) moments(elements int) theory.Moments {
	// The first row of aaᴴ is conj(a), which is the steering vector of the opposite angle.
	firstRow := make([]complex128, elements)
	firstRow[0] = complex(s.Noise, 0)
	for _, arrival := range s.Sources {
		cmplxs.AddScaled(firstRow, complex(arrival.Power, 0), Steering(-arrival.Angle, elements))
	}
	wanted := s.Sources[0]
	p := Steering(wanted.Angle, elements)
	cmplxs.ScaleReal(wanted.Power, p)
	return theory.Moments{R: theory.Toeplitz(firstRow, 2), P: param.Interleave(p, 2), Power: wanted.Power}
}
