package chart

import (
	"math"

	"adaptlab/engine/param"
)

// Axis is a label and the range that is worth showing.
type Axis struct {
	Label string  `json:"label"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Log   bool    `json:"log,omitzero"`
	// Whole means that only whole numbers have a meaning, and Time that they are instants.
	Whole bool `json:"whole,omitzero"`
	Time  bool `json:"time,omitzero"`
	// Names, if given, are written in the place of the whole numbers 0, 1, 2 and so on.
	Names []string `json:"names,omitzero"`
}

// Include widens the axis to hold the values, with a share of its length to spare.
func (a *Axis) Include(margin float64, values []float64) {
	if len(values) == 0 {
		return
	}
	extent := ExtentOf(values)
	spare := margin * (a.Max - a.Min)
	a.Min = min(a.Min, extent.Min-spare)
	a.Max = max(a.Max, extent.Max+spare)
}

// DecibelAxis runs from bottom to top, widened to multiples of 5 dB.
func DecibelAxis(label string, bottom, top float64) *Axis {
	const step = 5
	bottom = min(bottom, top-step)
	return &Axis{Label: label, Min: step * math.Floor(bottom/step), Max: step * math.Ceil(top/step)}
}

// Extent is the range of some values.
type Extent struct{ Min, Max float64 }

// ExtentOf returns the range of the finite values in the lists. It is zero if there are none.
func ExtentOf(lists ...[]float64) Extent {
	e := Extent{Min: math.Inf(1), Max: math.Inf(-1)}
	for _, values := range lists {
		for _, v := range values {
			if param.Finite(v) {
				e.Min = min(e.Min, v)
				e.Max = max(e.Max, v)
			}
		}
	}
	if e.Min > e.Max {
		return Extent{}
	}
	return e
}

// Axis returns an axis over the extent, with a share of its length added at each end.
// An extent too narrow to draw in single precision is widened around its value.
func (e Extent) Axis(label string, margin float64) *Axis {
	length := e.Max - e.Min
	size := max(-e.Min, e.Max)
	spare := margin * length
	switch {
	case size < 1e-30:
		spare = 1
	case length <= 1e-6*size:
		spare = size / 2
	}
	return &Axis{Label: label, Min: e.Min - spare, Max: e.Max + spare}
}
