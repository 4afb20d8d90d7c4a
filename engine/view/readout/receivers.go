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

// receiverMeasures returns the symbol errors and the intersymbol interference, where they matter most.
func receiverMeasures(result *engine.Result, i int) []Measure {
	if !isAboutReception(result.Plan) {
		return nil
	}
	f := &result.Filters[i]
	rate := Unknown
	if f.SymbolErrorRate != nil {
		rate = Brief(param.Round(float64(*f.SymbolErrorRate), 2))
	}
	return []Measure{
		{Title: "Symbol errors", Value: rate, Help: "The share of wrong decisions in the steady-state window"},
		{
			Title: "ISI, dB", Value: Decibels(10 * math.Log10(float64(f.Receiver.ISI))),
			Help: "The intersymbol interference that the final weights leave",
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
