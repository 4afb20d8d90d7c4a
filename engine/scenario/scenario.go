package scenario

import (
	"adaptlab/engine/rule"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// Scenario is one way of making x and d.
type Scenario interface {
	// Shape says what the scenario implies for the rest of the experiment.
	Shape() Shape
	// Resolve fills in the defaults that depend on other fields, and rejects contradictions.
	// It may replace a pointer or list field, but must not change the values that one refers to.
	Resolve(taps int) error
	// Blueprint describes the signals of a resolved scenario. It must be quick, so it leaves
	// everything that involves R or the samples of a recording to Blueprint.Model.
	Blueprint(in Setting) (Blueprint, error)
}

// Blueprint is the description of a scenario's signals in one setting.
type Blueprint interface {
	// Cost estimates what Model and the runs will take, so that too much can be refused beforehand.
	Cost() Cost
	// Model works out the statistics and solves the Wiener problem.
	Model() (*Model, error)
}

// Shape is what a scenario implies for the rest of its experiment.
type Shape struct {
	Taps      int     // the default, or 0 for no preference
	FixedTaps bool    // no other number of taps makes sense
	Samples   int     // the length of a recording, or 0
	Rate      float64 // samples a second, or 0
	Complex   bool
	// Link is set if d holds symbols. It has only the alphabets, the training and the length of the channel.
	Link *theory.Link
	// Inputs, if it is above 1, is the number of delay lines that share the taps evenly.
	Inputs int
	// Paths has the lengths of a secondary path and of its estimate.
	Paths rule.Paths
	// Spread is the parameter that sets the eigenvalue spread. If none does, NoSpread says why.
	Spread, NoSpread string
}

// Setting is what a scenario needs to know of its experiment.
type Setting struct {
	signal.Setting
	// Modes asks for the eigenvectors of R even when they are costly.
	Modes bool
}

// size returns the number of real dimensions of the weights.
func (in Setting) size() float64 { return float64(in.Taps * in.Components) }
