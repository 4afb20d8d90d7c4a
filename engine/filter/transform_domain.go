package filter

import "adaptlab/engine/theory"

// TransformSteps are the parameters of an algorithm that gives each output of a transform of the taps
// a step divided by that output's own power.
type TransformSteps struct {
	NormalisedStep
	Beta  float64  `json:"beta" label:"Memory of the powers" symbol:"β" default:"0.99" range:"[0,1]" is:"live" help:"The share of each power estimate that is kept at each sample."`
	Power *float64 `json:"power" label:"Starting power" symbol:"P(0)" range:"[1e-100,1e100]" auto:"tr R/taps" help:"The first guess at each power."`
	Eps   *float64 `json:"eps" label:"Regulariser" symbol:"ε" range:"[1e-100,1e100]" auto:"0.001·tr R/taps" is:"live" help:"Keeps the step bounded when the input is nearly silent."`
}

// Resolve implements Algorithm.
func (a *TransformSteps) Resolve(p *theory.Problem) error {
	a.Power = orBounded(a.Power, inputLevel(p))
	a.Eps = orBounded(a.Eps, 0.001*inputLevel(p))
	return nil
}
