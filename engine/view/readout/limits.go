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
			Name: "μms",
			Help: "The mean-square limit: the step above which the jitter of LMS grows without end. " +
				"It assumes a fresh Gaussian input in every tap at every step. A real filter reuses its samples, and can fail well below this.",
			Value: limits.MeanSquare,
		},
		{Name: "2/tr R", Help: "The textbooks’ rule of thumb for the largest step of LMS, from the total power in the taps. It is no guarantee.", Value: limits.Trace},
		{Name: "2/λmax", Help: "The largest step for steepest descent. Below it, descent always converges. Above it, each step overshoots the valley by more than the last.", Value: limits.Mean},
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
			Help:  "With a step as large as this, theory says that this filter fails.",
			Value: limit.Value,
		})
	}
	return limits
}
