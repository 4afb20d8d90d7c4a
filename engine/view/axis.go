package view

import (
	"math"

	"adaptlab/engine/param"
)

// extent is the range of some values.
type extent struct{ min, max float64 }

func extentOf(lists ...[]float64) extent {
	e := extent{math.Inf(1), math.Inf(-1)}
	for _, values := range lists {
		for _, v := range values {
			if param.Finite(v) {
				e.min, e.max = min(e.min, v), max(e.max, v)
			}
		}
	}
	if e.min > e.max {
		return extent{}
	}
	return e
}

// axis returns an axis over the extent, with a share of it added at each end.
func (e extent) axis(label string, margin float64) *Axis {
	span := e.max - e.min
	if size := max(-e.min, e.max); span <= 1e-6*size || size < 1e-30 {
		if span, margin = size, 0.5; size < 1e-30 {
			span = 2
		}
	}
	return &Axis{Label: label, Min: e.min - margin*span, Max: e.max + margin*span}
}

// include widens the axis to hold the values, with a share of its span to spare.
func (a *Axis) include(margin float64, values []float64) {
	if e, spare := extentOf(values), margin*(a.Max-a.Min); len(values) > 0 {
		a.Min, a.Max = min(a.Min, e.min-spare), max(a.Max, e.max+spare)
	}
}

// decibelAxis runs from bottom to top, widened to multiples of 5 dB.
func decibelAxis(label string, bottom, top float64) *Axis {
	return &Axis{Label: label, Min: 5 * math.Floor(min(bottom, top-5)/5), Max: 5 * math.Ceil(top/5)}
}
