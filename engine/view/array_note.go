package view

import (
	"fmt"
	"math"
	"math/cmplx"
	"strings"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine"
	"adaptlab/engine/measure"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/view/readout"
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

// cancelledSource returns a sentence, with a space before it, if a constrained array's optimum takes away most of
// the wanted source. Its MSE is then all the lower, so nothing else in the verdict would show the harm.
func cancelledSource(plan *engine.Plan) string {
	array := plan.Steady().Model.Array
	if array == nil || !array.IsConstrained() {
		return ""
	}
	wave := scenario.Steering(array.Arrivals[0].Angle, array.Elements)
	gain := func(w []float64) float64 { return cmplx.Abs(cmplxs.Dot(array.Weights(w), wave)) }
	optimum := plan.Problem().Optimum
	sinr := measure.Decibels(array.SINR(optimum))
	if !param.Finite(sinr) || gain(optimum) >= gain(make([]float64, len(optimum)))/2 {
		return ""
	}
	return " The optimum takes the wanted source for interference, and its SINR is " + readout.Decibels(sinr) + " dB."
}

// withoutDust keeps a tiny negative number from being written as −0.000.
func withoutDust(v float64) float64 {
	if math.Abs(v) < 0.0005 {
		return 0
	}
	return v
}
