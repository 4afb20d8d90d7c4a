package diagnose

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"adaptlab/engine/param"
)

// Reception describes an equaliser that is blind, feeds symbols back or learns from its own decisions.
type Reception struct {
	Blind, HasFeedback bool
	// TrainingEnd is the instant from which it learns from its own decisions, or math.MaxInt.
	TrainingEnd int
	// Floor is the least MSE of its structure, if its decisions are right. A blind filter has none.
	Floor float64
	// ISI is the intersymbol interference that its final weights leave.
	ISI float64
	// SymbolErrorRate is the share of wrong decisions, among the Symbols of all the runs' windows.
	SymbolErrorRate float64
	Symbols         int
}

// Floor returns the MSE from which the filter's misadjustment is measured. That is Jmin, unless the
// filter feeds symbols back or is blind. It is NaN for a blind one.
func (f Finding) Floor() float64 {
	if f.HasOwnFloor() {
		return f.Reception.Floor
	}
	return f.Jmin
}

// HasOwnFloor reports whether Jmin is the wrong yardstick, since the filter feeds symbols back or is blind.
func (f Finding) HasOwnFloor() bool {
	return f.Reception != nil && (f.Reception.Blind || f.Reception.HasFeedback)
}

// trainingEndsInWindow reports whether the window holds both training and decisions.
func (x *examination) trainingEndsInWindow() bool {
	r := x.Reception
	return r != nil && !r.Blind && r.TrainingEnd > x.Measured.WindowFrom && r.TrainingEnd < x.Measured.WindowTo
}

// mayLearnFromWrongDecisions reports whether over 1% of the decisions that the filter learns from may be wrong.
// They can hold it away from the optimum, or make it lose its lock long after it seems to have settled.
func (x *examination) mayLearnFromWrongDecisions() bool {
	r := x.Reception
	if r == nil || r.Blind || x.Description.Deterministic || r.TrainingEnd > x.Measured.WindowFrom {
		return false
	}
	// With no error among N symbols, the rate may still be 3/N.
	return r.SymbolErrorRate+3/float64(r.Symbols) > 0.01
}

// jumpAfterTraining returns the end of the training, if the MSE was then well below its final level, and otherwise 0.
func (x *examination) jumpAfterTraining() int {
	r := x.Reception
	if r == nil || r.Blind || r.TrainingEnd == 0 || r.TrainingEnd > x.Measured.WindowFrom {
		return 0
	}
	late := x.Measured.MSE[r.TrainingEnd*3/4 : r.TrainingEnd]
	if stat.Mean(late, nil) > x.finding.MSE.Value/oneDecibel {
		return 0
	}
	return r.TrainingEnd
}

// describeSettledReceiver is for a filter that HasOwnFloor.
func (f Finding) describeSettledReceiver(name string) string {
	r := f.Reception
	if r.Blind {
		return fmt.Sprintf("%s settles at an MSE of %s.", name, f.MSE)
	}
	comparison := "A linear equaliser's Jmin is"
	if f.MSE.Value+2*f.MSE.Error < f.Jmin {
		comparison = "That beats a linear equaliser's Jmin of"
	}
	return fmt.Sprintf("%s settles at an MSE of %s. %s %s. Its own floor, with right decisions, is %s.",
		name, f.MSE, comparison, param.Brief(f.Jmin), param.Brief(r.Floor))
}

// describeDecisions returns a sentence on the symbol errors, with a space before it, or "".
func (f Finding) describeDecisions() string {
	r := f.Reception
	if r == nil || math.IsNaN(r.SymbolErrorRate) || f.Outcome == Running || f.Outcome.Trouble() {
		return ""
	}
	subject := " It"
	switch {
	case r.Blind && r.ISI > 0:
		decibels := param.Brief(math.Round(10 * math.Log10(r.ISI)))
		subject = " It leaves " + decibels + " dB of intersymbol interference and, at its own delay and phase,"
	case r.Blind:
		subject = " At its own delay and phase, it"
	case r.TrainingEnd <= f.WindowFrom && f.IsFrozen:
	case r.TrainingEnd <= f.WindowFrom:
		subject = " Learning from its own decisions, it"
	case r.HasFeedback && f.Cause != TrainingEndsInWindow:
		subject = " Fed the true symbols, it"
	}
	if r.SymbolErrorRate == 0 {
		return fmt.Sprintf("%s gets none of %s symbols wrong.", subject, param.Brief(float64(r.Symbols)))
	}
	return fmt.Sprintf("%s gets %s%% of the symbols wrong.", subject, param.Brief(param.Round(100*r.SymbolErrorRate, 2)))
}
