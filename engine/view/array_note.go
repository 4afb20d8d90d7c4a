package view

import (
	"fmt"
	"math"
	"strings"
)

// arrayNote lists the optimal weights of a small constrained array, since its plots show those of the
// sidelobe canceller. It is "" for any other experiment.
func (s *Scene) arrayNote() string {
	const mostListed = 5
	model := s.Plan.Steady().Model
	array := model.Array
	if array == nil || !array.IsConstrained() || array.Elements > mostListed {
		return ""
	}
	var entries []string
	for _, weight := range array.Weights(model.Problem.Optimum) {
		entries = append(entries, fmt.Sprintf("%.3f%+.3fj", withoutDust(real(weight)), withoutDust(imag(weight))))
	}
	return "The optimal weights of the elements are " + strings.ReplaceAll(strings.Join(entries, ", "), "-", "−") + "."
}

// withoutDust keeps a tiny negative number from being written as −0.000.
func withoutDust(v float64) float64 {
	if math.Abs(v) < 0.0005 {
		return 0
	}
	return v
}
