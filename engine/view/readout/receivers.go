package readout

import (
	"math"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// isAboutReception reports whether an equaliser's experiment goes beyond learning from endless training.
func isAboutReception(plan *engine.Plan) bool {
	link := plan.Shape.Link
	isReceiver := func(d filter.Description) bool { return d.Blind || d.FedBackSymbols > 0 }
	return link != nil && (link.Training != nil || link.Alphabet.Levels > 2 || slices.ContainsFunc(plan.Descriptions, isReceiver))
}

// receiverExtras returns the symbol errors and the intersymbol interference, where they matter most.
// Neither has a prediction, so each has a yardstick in its place, with a word that says which.
func receiverExtras(result *engine.Result, i int) []Extra {
	if !isAboutReception(result.Plan) {
		return nil
	}
	f := &result.Filters[i]
	rate := func(share param.Number) string { return Brief(param.Round(float64(share), 2)) }
	level := func(power param.Number) string { return Decibels(10 * math.Log10(float64(power))) }

	errors := Pair{Predicted: Unknown, Measured: Unknown}
	if ideal := f.Receiver.IdealSymbolErrorRate; ideal >= 0 {
		errors.Predicted = "ideal channel " + rate(ideal)
	}
	if f.SymbolErrorRate != nil {
		errors.Measured = rate(*f.SymbolErrorRate)
	}
	isi := Pair{Predicted: Unknown, Measured: level(f.Receiver.ISI)}
	if optimum := f.Receiver.OptimumISI; optimum >= 0 {
		isi.Predicted = "optimum " + level(optimum)
	}
	return []Extra{
		{
			Title: "Symbol error rate", Value: errors,
			Help: "The share of wrong decisions in the steady-state window, beside that of an ideal channel with the same SNR",
		},
		{
			Title: "ISI, dB", Value: isi,
			Help: "The intersymbol interference that the final weights leave, beside what the optimum leaves",
		},
	}
}

// addOwnFloor says what the row of a blind or a decision-feedback equaliser is measured against.
func (r *Readout) addOwnFloor(f *engine.FilterResult) {
	if f.Finding.Reception.Blind {
		r.Basis = "It is blind, so each run is measured at its own delay and phase, and Jmin does not apply."
		return
	}
	r.MSE.Predicted = "floor " + Brief(f.Finding.Floor())
	r.Basis = "The floor is the least MSE of this structure, if its decisions are right. The misadjustment is measured from that."
}
