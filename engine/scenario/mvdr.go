package scenario

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// MVDR is a half-wavelength line array that has no training signal. Its weights g minimise the output
// power E|gᴴu|² of the snapshots u, while the gain stays 1 for the steering vector and 0 at each null.
//
// It is built as a generalised sidelobe canceller (Griffiths and Jim, 1982). With q the shortest
// weights that meet the constraints, and B an orthonormal basis of all that leaves them alone,
//
//	g = q − Bw        d = qᴴu        x = Bᴴu        e = d − wᴴx = gᴴu
//
// So every filter keeps the constraints, and LMS takes exactly the steps of Frost's algorithm (1972).
type MVDR struct {
	Elements int       `json:"elements" label:"Elements" block:"Array" picture:"beam" default:"8" range:"[2,256]" help:"The number of sensors. Each constraint leaves one weight fewer to adapt."`
	Sources  []Arrival `json:"sources" label:"Sources" block:"Sources" picture:"arrivals" length:"32" default:"[{\"angle\":10},{\"angle\":-30,\"power\":10},{\"angle\":45,\"power\":10}]" is:"required live" help:"The waves that arrive. The first is the wanted one."`
	Noise    float64   `json:"noise" label:"Noise" block:"Noise" symbol:"σ²" default:"0.1" range:"[0,1e30]" is:"live" help:"Variance of the white noise at each element."`
	ElementNoise
	Look     *float64   `json:"look" replaces:"steering" label:"Look direction" block:"Array" symbol:"θ₀" range:"[-90,90]" auto:"that of the first source" help:"The angle at which the gain is held at 1, in degrees from broadside."`
	Steering param.List `json:"steering" replaces:"look" label:"Steering vector" block:"Array" symbol:"a" length:"256" auto:"exp(−jπm sin θ₀), for m = 0, 1, …" help:"The vector for which the gain is held at 1, with an entry for each element."`
	Nulls    param.List `json:"nulls" label:"Nulls" block:"Array" length:"32" help:"Angles at which the gain is held at 0, in degrees."`
}

var _ Scenario = (*MVDR)(nil)

// Shape implements Scenario.
func (s *MVDR) Shape() Shape {
	return Shape{Taps: max(1, s.Elements-1-s.Nulls.Len()), FixedTaps: true, Complex: true, NoSpread: spreadOfArray}
}

// Resolve implements Scenario. It fixes the look direction, which then stays if an event moves the source.
func (s *MVDR) Resolve(int) error {
	isOutside := func(degrees float64) bool { return math.Abs(degrees) > 90 }
	switch {
	case s.Nulls.Complex() || slices.ContainsFunc(s.Nulls.Re, isOutside):
		return param.Predicatef("nulls", "must be angles from −90 to 90 degrees")
	case s.Nulls.Len() > s.Elements-2:
		return param.Predicatef("nulls", "would leave no weight to adapt; %d elements allow at most %d", s.Elements, s.Elements-2)
	case s.Steering.IsZero() && s.Look == nil:
		s.Look = new(s.Sources[0].Angle)
	case s.Steering.IsZero():
	case s.Look != nil:
		return param.Predicatef("steering", "takes the place of the look direction; give only one of them")
	case s.Steering.Len() != s.Elements:
		return param.Predicatef("steering", "has %d entries, but needs one for each of the %d elements", s.Steering.Len(), s.Elements)
	}
	return nil
}

// Blueprint implements Scenario.
func (s *MVDR) Blueprint(in Setting) (Blueprint, error) {
	array := &Array{Elements: s.Elements, Arrivals: s.Sources, Noise: s.Noise, Look: s.Look, Nulls: s.Nulls.Re}
	var basis [][]complex128
	for _, degrees := range s.Nulls.Re {
		direction, isNew := orthonormalised(Steering(degrees, s.Elements), basis)
		if !isNew {
			return nil, param.Predicatef("nulls", "has %s°, which the array cannot tell from the nulls before it", param.Format(degrees))
		}
		basis = append(basis, direction)
	}
	field, steering := "steering", s.Steering.Values()
	if s.Look != nil {
		field, steering = "look", Steering(*s.Look, s.Elements)
	}
	direction, isNew := orthonormalised(steering, basis)
	if !isNew {
		return nil, param.Predicatef(field, "cannot have a gain of 1, since it is zero or the array cannot tell it from the nulls")
	}
	array.quiescent = cmplxs.ScaleTo(make([]complex128, s.Elements), 1/cmplxs.Dot(steering, direction), direction)
	moments := func() theory.Moments {
		array.blocking = complement(append(basis, direction))
		return array.cancellerMoments()
	}
	gaussian := constrainedArray{givenMoments{in: in, moments: moments, sources: len(s.Sources), traits: Traits{Array: array}}}
	return s.withLaw(gaussian, array), nil
}

// constrainedArray is givenMoments, with the work of finding B and a note on what the weights are.
type constrainedArray struct{ givenMoments }

// Model implements Blueprint.
func (c constrainedArray) Model() (*Model, error) {
	model, err := c.givenMoments.Model()
	if err != nil {
		return nil, err
	}
	const format = "The array has %d elements, and its constraints leave %d of their dimensions free. " +
		"w, R and p are about those, and e is the array's output. LMS here takes exactly the steps of Frost's algorithm."
	model.Notes = []string{fmt.Sprintf(format, c.traits.Array.Elements, c.in.Taps)}
	return model, nil
}

// Cost implements Blueprint.
func (c constrainedArray) Cost() Cost {
	cost := c.givenMoments.Cost()
	elements := float64(c.traits.Array.Elements)
	cost.Analysis += scalarWork * elements * elements * (4*elements + float64(c.sources))
	cost.Held += 2 * elements * elements
	return cost
}

// orthonormalised returns the part of v that is orthogonal to an orthonormal basis, at unit length.
// It reports false if next to nothing is left.
func orthonormalised(v []complex128, basis [][]complex128) ([]complex128, bool) {
	rest := slices.Clone(v)
	// The second pass removes what rounding left of the basis in the first.
	for range 2 {
		for _, b := range basis {
			cmplxs.AddScaled(rest, -cmplxs.Dot(b, rest), b)
		}
	}
	length := cmplxs.Norm(rest, 2)
	cmplxs.ScaleReal(1/length, rest)
	return rest, length > 1e-6*cmplxs.Norm(v, 2)
}

// complement returns the vectors that complete an orthonormal basis. Each starts from the element
// that the basis so far covers least, so enough of it is always left.
func complement(basis [][]complex128) [][]complex128 {
	given, size := len(basis), len(basis[0])
	covered := make([]float64, size)
	for k := range size {
		if k >= given {
			element := make([]complex128, size)
			element[leastCovered(covered)] = 1
			direction, _ := orthonormalised(element, basis)
			basis = append(basis, direction)
		}
		for m, entry := range basis[k] {
			covered[m] += real(entry * cmplx.Conj(entry))
		}
	}
	return basis[given:]
}

// leastCovered takes the first of those that only rounding tells apart, so that all processors agree.
func leastCovered(covered []float64) int {
	least := slices.Min(covered)
	return slices.IndexFunc(covered, func(share float64) bool { return share <= least+1e-9 })
}

// cancellerMoments returns R = Σ Pᵢbᵢbᵢᴴ + σ²I and p = Σ Pᵢbᵢ·aᵢᴴq, where bᵢ = Bᴴaᵢ.
func (a *Array) cancellerMoments() theory.Moments {
	taps := len(a.blocking)
	blocked := make([][]complex128, len(a.Arrivals))
	p := make([]complex128, taps)
	for i, arrival := range a.Arrivals {
		wave := Steering(arrival.Angle, a.Elements)
		cmplxs.ScaleReal(math.Sqrt(arrival.Power), wave)
		for _, b := range a.blocking {
			blocked[i] = append(blocked[i], cmplxs.Dot(b, wave))
		}
		cmplxs.AddScaled(p, cmplxs.Dot(wave, a.quiescent), blocked[i])
	}
	r := theory.Hermitian(taps, 2, func(i, j int) (entry complex128) {
		if i == j {
			entry = complex(a.Noise, 0)
		}
		for _, b := range blocked {
			entry += b[i] * cmplx.Conj(b[j])
		}
		return entry
	})
	wanted, rest := a.outputPowers(a.quiescent)
	return theory.Moments{R: r, P: param.Interleave(p, 2), Power: wanted + rest}
}
