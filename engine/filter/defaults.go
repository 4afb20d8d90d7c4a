package filter

import (
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// defaultMu is the default for a step on the scale of 1/R. With μ·tr R = 0.1, LMS has a
// misadjustment near 5%, and bursts are rare whatever the spread.
func defaultMu(p *theory.Problem) float64 {
	if p.Trace == 0 {
		return 0.1
	}
	return 0.1 / p.Trace
}

// defaultEps is the default regulariser ε. It follows the signal's level.
func defaultEps(p *theory.Problem) float64 { return 0.001 * p.Trace }

// orDefault returns the given value, or the fallback if none was given.
func orDefault(given *float64, fallback float64) *float64 {
	if given == nil {
		return &fallback
	}
	return given
}

// inputLevel is the input's power, or 1 for silence, so that it is safe to divide by.
func inputLevel(p *theory.Problem) float64 {
	if p.Trace == 0 {
		return 1
	}
	return p.InputPower()
}

// desiredLevel is the power of d, or 1 for silence.
func desiredLevel(p *theory.Problem) float64 {
	power := p.Power
	if p.Motion != nil {
		power = p.Motion.PeakPower // The plant may end near zero.
	}
	if power == 0 {
		return 1
	}
	return power
}

// orBounded is orDefault for a positive fallback, which extreme levels of the data could take out of its field's range.
func orBounded(given *float64, fallback float64) *float64 {
	return orDefault(given, min(max(fallback, 1e-100), 1e100))
}

// needRealData rejects a complex problem. The subject ends with its verb, as in "the filter is".
func needRealData(p *theory.Problem, subject string) error {
	if p.Components == 1 {
		return nil
	}
	const fault = " defined for real data only, and this experiment is complex"
	return &param.Error{Reason: subject + fault, Predicate: "is" + fault}
}
