package filter

import "adaptlab/engine/rule"

// Description is what the lab shows and needs to know of an algorithm.
type Description struct {
	// Variant names this setting of the algorithm, if the catalogue's label does not fit it.
	Variant string
	// Equation is the headline of the rule. Summarise fills it in.
	Equation string
	// Multiplications counts those for one sample of real data, divisions included. Summarise counts
	// them in the rule. An algorithm gives its own only if the textbook uses a symmetry that no rule can state.
	Multiplications float64
	// ActualMultiplications is the number that the lab really does, if it has a much cheaper form.
	ActualMultiplications float64
	// State is the number of values that one run keeps, if that is more than its weights.
	State int
	// Equations is the size of the system that is solved at each sample, if there is one.
	Equations int
	// MostTaps is the greatest length, for a rule that keeps or solves a matrix. Zero is no limit of its own.
	MostTaps int
	// Deterministic marks a rule that works on R and p rather than on samples. It has one lane, and
	// reports √J as its error.
	Deterministic bool
	// Normalised marks a step size that is not on the scale of 1/R.
	Normalised bool
	// Classic marks the plain forms of SD and LMS, which the three usual limits are about.
	Classic bool
	// Biased marks a rule that has no theory, and need not settle at the optimum.
	Biased bool
	// MovesWithoutStep marks a rule that goes on adapting when its μ is 0.
	MovesWithoutStep bool
	// NeedsDelayLine marks a rule that takes each regressor to be the last one, shifted by a sample.
	NeedsDelayLine bool
	// Unknown marks a rule that the user typed. The lab knows nothing of it but what it measures.
	Unknown bool
	// OwnOutput marks a rule that sets y itself. Its error is then not that of its weights alone, and
	// Jmin does not bound it.
	OwnOutput bool
	// Denominator names the variable that holds a₁, a₂, … of a feedback 1/(1 + a*₁z⁻¹ + …), if the rule has one.
	Denominator string
	// FedBackSymbols is the number of its taps, if that feedback is of symbols and not of y.
	FedBackSymbols int
	// Blind marks an equaliser that never learns from the symbols that were sent. It is judged at a
	// delay and a phase of its own.
	Blind bool
	// Program is the compiled rule, if that is what runs. Its Cost then replaces State and Equations.
	Program *rule.Program
}
