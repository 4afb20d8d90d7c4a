// Package scenario says how the input x and the desired signal d are made, and what their exact
// statistics are. Each scenario is one file.
package scenario

import (
	"adaptlab/engine/param"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// Catalogue lists the scenarios.
var Catalogue = param.Declare[Scenario]("kind",
	param.Variant{Name: "identify", Zero: &Identify{}, Label: "Identify a system", Help: "The filter learns to imitate an unknown plant from its input and its noisy output."},
	param.Variant{Name: "quadratic", Zero: &Quadratic{}, Label: "Given R and p", Help: "An error surface typed in directly. Stochastic filters get independent Gaussian vectors with these statistics."},
	param.Variant{Name: "predict", Zero: &Predict{}, Label: "Predict a signal", Help: "The filter predicts a signal from its own past. With tones in the input it is a line enhancer."},
	param.Variant{Name: "equalise", Zero: &Equalise{}, Label: "Equalise a channel", Help: "The filter undoes a channel, trained on a delayed copy of the symbols sent."},
	param.Variant{Name: "cancel", Zero: &Cancel{}, Label: "Cancel interference", Help: "The filter subtracts interference from a signal, given a reference for it. The error is the cleaned signal."},
	param.Variant{Name: "beamform", Zero: &Beamform{}, Label: "Steer an array", Help: "The weights of a half-wavelength line array learn to pass one source and reject the others."},
	param.Variant{Name: "landscape", Zero: &Landscape{}, Label: "Descend a landscape", Help: "A surface over two weights with several minima, for steepest descent alone."},
	param.Variant{Name: "recorded", Zero: &Recorded{}, Label: "Recorded signals", Help: "One run on given samples, from an empty delay line."},
)

// Scenario is one way of making x and d.
type Scenario interface {
	// Shape says what the scenario implies for the rest of the experiment.
	Shape() Shape
	// Resolve fills in the defaults that depend on other fields, and rejects contradictions.
	// It may replace the scenario's fields, but must not write through them.
	Resolve(taps int) error
	// Cost estimates what Model and the runs will take. The scenario is resolved.
	Cost(in Setting) Cost
	// Model works out the signals' recipe and statistics. The scenario is resolved.
	Model(in Setting) (*Model, error)
}

// Shape is what a scenario implies for the rest of its experiment.
type Shape struct {
	Taps      int     // the default, or 0 for no preference
	FixedTaps bool    // no other number of taps makes sense
	Samples   int     // the length of a recording, or 0
	Rate      float64 // samples a second, or 0
	Complex   bool
	// Spread is the parameter that sets the eigenvalue spread. If none does, NoSpread says why.
	Spread, NoSpread string
}

// Setting is what a scenario needs to know of its experiment.
type Setting struct {
	signal.Setting
	// Modes asks for the eigenvectors of R even when they are costly.
	Modes bool
}

// Model is a scenario worked out for one setting. It does not change, so jobs may share it.
type Model struct {
	Problem *theory.Problem

	// Which assumptions of the usual theory hold for the regressors.
	Independent, Gaussian, Stationary bool

	// Plant is the impulse response that the filter imitates, and Channel the one that it inverts.
	Plant, Channel []complex128
	// Arrivals are the directions of an array's sources.
	Arrivals []Arrival
	// Symbols is "bpsk" or "qpsk" if d holds symbols to be decided.
	Symbols string
	// Cleaned is "e" or "y" if that output is an estimate of a clean signal.
	Cleaned string
	// Shaper states the parameter that gave the spread, such as "pole ρ = 0.818".
	Shaper string
	Notes  []string

	recipe      recipe
	imitates    bool // the optimum equals the plant, so e₀ is the added noise
	copied      int  // samples held, other than the recording's own
	excessSlope func() float64
}

// KnowsClean reports whether the clean signal is known, so that the cleaned one can be measured against it.
func (m *Model) KnowsClean() bool {
	_, generated := m.recipe.(mix)
	return generated && m.Cleaned != ""
}

// OnDelayLine reports whether x is a time series, and not a fresh vector at each instant.
func (m *Model) OnDelayLine() bool {
	switch m.recipe.(type) {
	case mix, recording:
		return true
	}
	return false
}

// Bytes returns roughly the memory that a model on a recording holds, besides the recording.
func (m *Model) Bytes() int { return 8 * (m.copied + 2*m.Problem.Size()*m.Problem.Size()) }
