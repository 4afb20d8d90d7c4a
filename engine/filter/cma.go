package filter

import (
	"math"

	"adaptlab/engine/param"
	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

// CMA is the constant-modulus algorithm (Godard, 1980; Treichler and Agee, 1983). It descends
// E(|y|² − γ)², and so needs no training symbols. That cost is blind to the delay and the phase of y.
// It is flat at w = 0, so a filter that would start there starts with one tap set instead.
type CMA struct {
	Mu      *float64 `json:"mu" label:"Step size" symbol:"μ" range:"[0,1e100]" auto:"0.02/tr R" is:"live" help:"How far each update moves."`
	Modulus *float64 `json:"modulus" label:"Modulus" symbol:"γ" range:"[1e-100,1e100]" auto:"E|s|⁴/E|s|²" is:"live" help:"The value towards which |y|² is drawn."`
	Tap     *int     `json:"tap" label:"Starting tap" symbol:"k" range:"[0,4095]" auto:"the middle one" help:"If the start is all zeros, this tap is set first. It decides which delay the filter finds."`
	Spike   *float64 `json:"spike" label:"Its starting weight" symbol:"c" range:"[1e-100,1e100]" auto:"1/σx" help:"The weight that the starting tap is given."`
}

var _ StepSized = (*CMA)(nil)

// RuleText implements Stated.
func (a *CMA) RuleText() rule.Text {
	return rule.Text{
		Setup:  "w = w + (norm(w) == 0)*spike*((0:M-1)' == tap);",
		Update: "w = w + mu*(modulus - abs(y)^2)*conj(y)*x;",
	}
}

// Describe implements Algorithm.
func (a *CMA) Describe(int) Description { return Description{Biased: true} }

// Resolve implements Algorithm.
func (a *CMA) Resolve(p *theory.Problem) error {
	if err := needSymbols(p); err != nil {
		return err
	}
	a.Mu = orBounded(a.Mu, defaultMu(p)/5)
	a.Modulus = orDefault(a.Modulus, p.Link.Alphabet.Modulus())
	a.Spike = orBounded(a.Spike, 1/math.Sqrt(inputLevel(p)))
	if a.Tap == nil {
		a.Tap = new((p.Taps - 1) / 2)
	}
	if *a.Tap >= p.Taps {
		return param.Predicatef("tap", "is %d, but the taps are numbered from 0 to %d", *a.Tap, p.Taps-1)
	}
	return nil
}

// StepSize implements StepSized.
func (a *CMA) StepSize() (mu float64, inUse bool) { return *a.Mu, true }

// SetStepSize implements StepSized.
func (a *CMA) SetStepSize(mu float64) { a.Mu = &mu }
