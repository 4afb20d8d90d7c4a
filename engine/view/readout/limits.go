package readout

import (
	"cmp"
	"slices"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// Limit is a bound on the step size, as a slider or the stability map marks it.
type Limit struct {
	Name  string  `json:"name"`
	Help  string  `json:"help"`
	Value float64 `json:"value"`
}

// UsualLimits returns those of the three textbook limits that are known, from the smallest up.
func UsualLimits(p *theory.Problem, convention filter.Convention) []Limit {
	limits := p.Limits()
	all := []Limit{
		{
			Name:  "μms",
			Help:  "LMS converges in mean square below this if its inputs are independent Gaussian vectors. On a delay line it can fail well below it.",
			Value: limits.MeanSquare,
		},
		{Name: "2/tr R", Help: "The usual rule for LMS. It is no guarantee.", Value: limits.Trace},
		{Name: "2/λmax", Help: "Steepest descent converges exactly when μ is below this.", Value: limits.Mean},
	}
	if p.SecondaryPath != nil {
		all = all[2:] // The limits on LMS take no account of the path's delay.
	}
	for i, limit := range all {
		onMu := convention.LimitOnMu(filter.Limit{Name: limit.Name, Value: limit.Value})
		all[i].Name = onMu.Name
		all[i].Value = onMu.Value
	}
	return slices.DeleteFunc(all, func(l Limit) bool { return !param.Finite(l.Value) })
}

// OwnLimits returns the limits by which the diagnosis judges an algorithm, from the smallest up.
func OwnLimits(algorithm filter.Algorithm, p *theory.Problem) []Limit {
	limits := []Limit{}
	for _, limit := range slices.Backward(filter.LimitsOf(algorithm, p)) {
		limits = append(limits, Limit{
			Name:  cmp.Or(limit.Name, "limit"),
			Help:  "From here on, theory says that this filter fails.",
			Value: limit.Value,
		})
	}
	return limits
}
