package param

import "reflect"

// List is a list of real or complex numbers. Im is nil for real ones.
// In JSON an entry is a number or [re, im], and one that is not finite is null.
type List struct {
	Re, Im []float64
	// Clip names the recording that the numbers come from, if there is one. It is then written in
	// their place, and they are absent until Load has fetched them.
	Clip *Clip
	// Formula is text in n that stands for the numbers. Only a field with the flag formula takes one.
	Formula string
}

var listType = reflect.TypeFor[List]()

// Real returns a list of real numbers.
func Real(values ...float64) List { return List{Re: values} }

// Len returns the number of entries.
func (l List) Len() int { return len(l.Re) }

// IsZero reports whether the list is absent.
func (l List) IsZero() bool { return l.Re == nil && l.Clip == nil && l.Formula == "" }

// Complex reports whether the list has imaginary parts.
func (l List) Complex() bool { return l.Im != nil }

// At returns entry i.
func (l List) At(i int) complex128 {
	if l.Im == nil {
		return complex(l.Re[i], 0)
	}
	return complex(l.Re[i], l.Im[i])
}

// Slice returns the entries from … to−1, sharing their storage.
func (l List) Slice(from, to int) List {
	if l.Im == nil {
		return List{Re: l.Re[from:to]}
	}
	return List{Re: l.Re[from:to], Im: l.Im[from:to]}
}

// Values returns the entries as complex numbers, or nil for an absent list.
func (l List) Values() []complex128 {
	if l.IsZero() {
		return nil
	}
	values := make([]complex128, l.Len())
	for i := range values {
		values[i] = l.At(i)
	}
	return values
}

// Interleave writes values as the engine holds them: with two components, each real part is followed
// by its imaginary part.
func Interleave(values []complex128, components int) []float64 {
	flat := make([]float64, len(values)*components)
	for i, v := range values {
		flat[i*components] = real(v)
		if components == 2 {
			flat[2*i+1] = imag(v)
		}
	}
	return flat
}

// Separate undoes Interleave. A real list shares the storage of flat.
func Separate(flat []float64, components int) List {
	if components == 1 || flat == nil {
		return List{Re: flat}
	}
	l := List{Re: make([]float64, len(flat)/2), Im: make([]float64, len(flat)/2)}
	for i := range l.Re {
		l.Re[i] = flat[2*i]
		l.Im[i] = flat[2*i+1]
	}
	return l
}

// MarshalJSON implements json.Marshaler.
func (l List) MarshalJSON() ([]byte, error) { return Encode(l), nil }
