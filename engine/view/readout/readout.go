// Package readout writes the numbers about a filter that both the status strip and the plots show.
// What it says of a measurement is a rendering of the filter's diagnose.Finding.
package readout

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"adaptlab/engine"
	"adaptlab/engine/diagnose"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// Unknown stands where there is no number.
const Unknown = "–"

// Pair is one quantity, by theory and as measured.
type Pair struct {
	Predicted string `json:"predicted"`
	Measured  string `json:"measured"`
}

// Extra is a pair with a heading of its own.
type Extra struct {
	Title string `json:"title"`
	Help  string `json:"help"`
	Value Pair   `json:"value"`
}

// Readout is one filter's row of the table.
type Readout struct {
	MSE           Pair `json:"mse"`
	Misadjustment Pair `json:"misadjustment"`
	Settling      Pair `json:"settling"`
	// TimeConstant is τ for the slowest mode of the mean weights.
	TimeConstant    string `json:"timeConstant"`
	Multiplications string `json:"multiplications"`
	// Extras are the quantities that only some scenarios have. All the filters of a result have the same ones.
	Extras []Extra `json:"extras,omitzero"`
	// Basis says what the prediction rests on, or that there is none.
	Basis string `json:"basis"`
}

// Brief writes a number in a few digits.
func Brief(v float64) string {
	if math.IsNaN(v) {
		return Unknown
	}
	return param.Brief(v)
}

// Percent writes a ratio as a percentage.
func Percent(ratio param.Number) string {
	if !param.Finite(float64(ratio)) {
		return Brief(float64(ratio))
	}
	return param.Percent(float64(ratio))
}

// EigenvalueRange returns λmax and λmin, or NaN if they are not known.
func EigenvalueRange(p *theory.Problem) (largest, least float64) {
	if values := p.Eigenvalues; values != nil {
		return values[0], values[len(values)-1]
	}
	return math.NaN(), math.NaN()
}

// Of returns the row of one filter.
func Of(result *engine.Result, i int) Readout {
	f := &result.Filters[i]
	r := Readout{
		MSE:             Pair{Predicted: Unknown, Measured: measuredMSE(f.Finding)},
		Misadjustment:   Pair{Predicted: Unknown, Measured: measuredMisadjustment(f.Finding)},
		Settling:        Pair{Predicted: Unknown, Measured: measuredSettling(f.Finding)},
		TimeConstant:    Unknown,
		Multiplications: Brief(float64(f.Multiplications)),
		Extras:          slices.Concat(snrExtras(result, i), receiverExtras(result, i)),
		Basis:           "The lab has no theory for this filter in this setting.",
	}
	if f.Finding.HasOwnFloor() {
		r.addOwnFloor(f)
	}
	if TheoryOf(result, i) != nil {
		r.addPredictions(f, result.Plan, i)
		r.Settling.Predicted = predictedSettling(result, i)
	}
	return r
}

// TheoryOf returns the theory of one filter, or nil if it has none that applies to the signals.
func TheoryOf(result *engine.Result, i int) *engine.Theory {
	if result.Plan.Steady().Model.Stationary || result.Plan.Descriptions[i].Deterministic {
		return result.Filters[i].Theory
	}
	return nil
}

// SmallStepSentence states the misadjustment of a filter by ½μ·tr R, or is "" if its theory has no such figure.
func SmallStepSentence(t *engine.Theory, plan *engine.Plan, i int) string {
	if t.SmallStep == nil {
		return ""
	}
	return fmt.Sprintf("The small-step approximation %s gives %s a misadjustment of %s.",
		plan.Experiment.StepConvention().SmallStepFormula(), plan.Names[i], Percent(*t.SmallStep))
}

func measuredMSE(f diagnose.Finding) string {
	switch {
	case f.Outcome == diagnose.Diverged:
		return f.Outcome.Label()
	case math.IsNaN(f.MSE.Value):
		return Unknown
	case f.Outcome == diagnose.NoSteadyState || f.Outcome.Trouble() || !(f.MSE.Error > roundingError*f.MSE.Value):
		// A standard error describes chance about a level, and here there is no level.
		return param.Brief(f.MSE.Value)
	}
	// As a share, the error takes less room than in the units of the MSE.
	share := param.Round(100*f.MSE.Error/f.MSE.Value, 1)
	return param.Brief(f.MSE.Value) + " ± " + param.Brief(max(0.01, share)) + "%"
}

// roundingError bounds the relative standard error that rounding alone gives to runs that are all the same.
// Whether that comes out as 0 depends on the processor.
const roundingError = 1e-7

// measuredMisadjustment gives a number only for an MSE that may be the final one.
func measuredMisadjustment(f diagnose.Finding) string {
	const leastWorthSaying = 0.001
	excess := f.Misadjustment()
	switch {
	case f.Outcome >= diagnose.Unsettled:
		return f.Outcome.Label()
	case f.Outcome == diagnose.Running || f.Outcome == diagnose.NoSteadyState || !(f.Floor() > 0):
		return Unknown
	case f.OwnOutput && !f.HasOwnFloor() && excess.Value < -4*excess.Error:
		return "below Jmin"
	case f.Cause == diagnose.Transient && excess.Value > max(leastWorthSaying, 2*excess.Error):
		return param.Percent(excess.Value) + ", falling"
	}
	return excess.Percent()
}

func measuredSettling(f diagnose.Finding) string {
	switch {
	case f.Outcome == diagnose.Settled && f.Cause != diagnose.AtRest:
		return strconv.Itoa(f.At)
	case f.Outcome == diagnose.Undecided:
		return f.Outcome.Label()
	case f.Outcome == diagnose.Unsettled:
		return "not yet"
	}
	return Unknown
}

func (r *Readout) addPredictions(f *engine.FilterResult, plan *engine.Plan, i int) {
	t := f.Theory
	if !isFalselyInfinite(f) {
		r.MSE.Predicted = Brief(float64(t.SteadyMSE))
		r.Misadjustment.Predicted = Percent(t.Misadjustment)
	}
	if rank := plan.Problem().Rank(); t.TimeConstants != nil && rank > 0 {
		r.TimeConstant = Brief(slices.Max(t.TimeConstants[:rank]))
	}
	r.Basis = "Prediction: " + t.Basis + "."
	if t.MSETimeConstant != nil {
		r.Basis += " The longest time constant is " + r.TimeConstant + " for the weights, and " + Brief(float64(*t.MSETimeConstant)) + " for the learning curve."
	}
	if t.Usual != nil {
		r.Basis += " The usual formula gives a misadjustment of " + Percent(t.Usual.Misadjustment) + "."
	}
	if t.SmallStep != nil {
		r.Basis += " " + SmallStepSentence(t, plan, i)
	}
	if t.FirstOrder != nil {
		r.Basis += " To first order in μ, with no independence assumption, it is " + Percent(*t.FirstOrder) + "."
	}
}

// isFalselyInfinite reports whether the theory gives ∞ for an error that stays bounded. It does so
// whenever a mode fails to shrink. But with a step of 0, or with steepest descent exactly at its
// limit or started with nothing of that mode, the mode does not grow either.
func isFalselyInfinite(f *engine.FilterResult) bool {
	mayGrow := f.Finding.Outcome.Trouble() || f.Finding.Outcome == diagnose.Running
	isBounded := f.Finding.Cause == diagnose.ZeroStep || f.Finding.Deterministic && !mayGrow
	return isBounded && math.IsInf(float64(f.Theory.SteadyMSE), 1)
}

func predictedSettling(result *engine.Result, filter int) string {
	n := result.PredictedSettling(filter)
	switch {
	case math.IsNaN(n):
		return Unknown
	case math.IsInf(n, 1):
		return fmt.Sprint("> ", result.Plan.WindowTo)
	}
	return strconv.Itoa(int(n))
}
