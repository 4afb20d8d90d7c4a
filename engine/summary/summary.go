// Package summary lists the single numbers that sum up what a filter did, such as its steady MSE.
// Any of them can be plotted against a setting, or written as a column beside it.
package summary

import (
	"math"
	"slices"

	"adaptlab/engine"
)

// Summary is one number about a filter.
type Summary struct {
	// Name is what a view and a CSV file call it, and Title is what the user reads.
	Name, Title string
	// Unit is "dB", "samples" or "".
	Unit string
	// Log is set for a positive number that may span decades.
	Log bool
	// IsPower is set if it may also be shown in decibels.
	IsPower bool
	// OfProblem is set for a number that comes from R and p, whatever the filter does.
	OfProblem bool
	// ShowsExcess is set for a number that may depend mostly on the excess over Jmin, however small that is.
	ShowsExcess bool
	// Theory says what the predicted value is, as in "ideal channel". It defaults to "theory".
	Theory string
	// Suits reports whether the plan has this number. If it is nil, every plan has.
	Suits func(*engine.Plan) bool
	// Of returns the number for one filter. It may read only the plan and the final numbers and weights,
	// since a large sweep keeps no curves, traces or signals.
	Of func(r *engine.Result, filter int) Value
	// Usual returns the prediction of the small-step theory, if the result has that. It may be nil.
	Usual func(r *engine.Result, filter int) float64
}

// Value is a summary of one filter in one case. A part that is not known is NaN.
type Value struct {
	Measured float64
	// Error is the standard error of Measured.
	Error     float64
	Predicted float64
}

var unknown = math.NaN()

// OfSweep returns the summaries that suit any case of a plan's sweep.
func OfSweep(plan *engine.Plan) []Summary {
	return slices.DeleteFunc(slices.Clone(Catalogue), func(s Summary) bool { return !slices.ContainsFunc(plan.Sweep, s.suits) })
}

func (s Summary) suits(plan *engine.Plan) bool { return s.Suits == nil || s.Suits(plan) }

// In returns the summary of a filter in a result. It is unknown if the result has no such filter or number.
func (s Summary) In(r *engine.Result, filter int) Value {
	if filter >= len(r.Filters) || !s.suits(r.Plan) {
		return Value{Measured: unknown, Error: unknown, Predicted: unknown}
	}
	return s.Of(r, filter)
}

// orUnknown returns the value of an optional number.
func orUnknown[T ~int | ~float64](value *T) float64 {
	if value == nil {
		return unknown
	}
	return float64(*value)
}
