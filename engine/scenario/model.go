package scenario

import "adaptlab/engine/theory"

// Model is a scenario worked out for one setting. It does not change, so jobs may share it.
type Model struct {
	Problem *theory.Problem

	// These say which assumptions of the usual theory hold for the regressors.
	Independent, Gaussian, Stationary bool
	// NonGaussianNoise is set if d has such a part that x does not hold.
	NonGaussianNoise bool

	Traits
	Notes []string
	// Separation is set if the clean signal is known.
	Separation *Separation

	recipe recipe
	// mix is the one whose moments the problem has, if it has those of a mix.
	mix mix
	// imitatesPlant is set if the optimum equals the plant, so that e₀ is just the added noise.
	imitatesPlant bool
	excessSlope   func() float64
}

// Traits are what the plots can show of a scenario, besides its statistics. Each may be absent.
type Traits struct {
	// Plant is the impulse response that the filter imitates, and Channel the one that it inverts.
	Plant, Channel []complex128
	// Array is set if the inputs come from a line of sensors.
	Array *Array
	// Symbols is "bpsk" or "qpsk" if d holds symbols to be decided.
	Symbols string
	// Cleaned is "e" or "y" if that output is an estimate of a clean signal.
	Cleaned string
	// Shaper states the parameter that gave the spread, such as "AR(1) input, pole 0.8182".
	Shaper string
}

// KnowsClean reports whether the clean signal is known, so that the cleaned one can be measured against it.
func (m *Model) KnowsClean() bool { return m.Separation != nil }

// OnDelayLine reports whether x is a time series, and not a fresh vector at each instant.
func (m *Model) OnDelayLine() bool {
	switch m.recipe.(type) {
	case mix, recording:
		return true
	}
	return false
}

// Given returns x and d if they are real samples that the model holds, and otherwise nil.
// They must not be modified.
func (m *Model) Given() (x, d []float64) {
	if r, ok := m.recipe.(recording); ok && !r.x.Complex() {
		return r.x.Re, r.d.Re
	}
	return nil, nil
}
