package scenario

import (
	"math"

	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// newProblem solves the Wiener problem, unless its signals are too strong or too faint.
func newProblem(moments theory.Moments, in Setting) (*theory.Problem, error) {
	trace := 0.0
	for i := range moments.R.Size {
		trace += moments.R.Row(i)[i]
	}
	if err := checkPower("the input x", trace/float64(moments.R.Size)); err != nil {
		return nil, err
	}
	problem := theory.NewProblem(moments, in.Modes)
	return problem, checkPower("the desired signal d", problem.Power)
}

// checkPower keeps the products and ratios of powers that filters and theories form within double precision.
func checkPower(signal string, power float64) error {
	const most = param.Largest * param.Largest
	if size := math.Abs(power); size == 0 || size >= 1/most && size <= most {
		return nil
	}
	return param.Errorf("", "%s has a power of %s, but it must be 0 or from %g to %g; change its units", signal, param.Brief(power), 1/most, most)
}
