package scenario

import (
	"fmt"
	"math/cmplx"

	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// This file gives a recording several inputs.

const mostMoreInputs = 15

func (s *Recorded) checkMoreInputs(taps int) error {
	if len(s.MoreInputs) == 0 {
		return nil
	}
	if len(s.MoreInputs) > mostMoreInputs {
		return param.Predicatef("moreInputs", "has %d inputs, but at most %d can follow x", len(s.MoreInputs), mostMoreInputs)
	}
	if s.D.IsZero() {
		return param.Predicatef("d", "must be given with several inputs")
	}
	for i, input := range s.MoreInputs {
		if input.Len() != s.X.Len() {
			const format = "has %d samples but x has %d; they must have the same length"
			return param.Predicatef(fmt.Sprint("moreInputs.", i), format, input.Len(), s.X.Len())
		}
	}
	return checkSharedTaps("moreInputs", taps, s.inputCount())
}

func (s *Recorded) inputCount() int { return 1 + len(s.MoreInputs) }

// severalInputsModel is Model for a recording with more inputs than x.
func (g givenSamples) severalInputsModel() (*Model, error) {
	d := g.prepare(g.D, g.DelayOfD())
	each := g.in.forEachOf(g.inputCount())
	var recipe stack
	var inputs []param.List
	var moments theory.Moments
	for _, given := range append([]param.List{g.X}, g.MoreInputs...) {
		x := g.prepare(given, max(0, -*g.Delay))
		inputs = append(inputs, x)
		recipe = append(recipe, &Model{recipe: recording{x: x, d: d}})
		moments.P = append(moments.P, param.Interleave(crossCorrelation(x, d, each.Taps), each.Components)...)
	}
	samples := g.in.Samples
	lagged := func(i, j int) []complex128 { return crossCorrelation(inputs[i], inputs[j], each.Taps) }
	// These are the samples that have not yet reached those taps when the record ends.
	lost := func(i, a, j, b int) complex128 {
		if max(a, b) > samples {
			return 0
		}
		return inputs[i].At(samples-a) * cmplx.Conj(inputs[j].At(samples-b)) / complex(float64(samples), 0)
	}
	moments.R = stackedMatrix(g.in, len(inputs), lagged, lost)
	moments.Power = real(crossCorrelation(d, d, 1)[0])
	problem, err := newProblem(moments, g.in)
	if err != nil {
		return nil, err
	}
	return &Model{Problem: problem, Traits: Traits{Cleaned: "e"}, recipe: recipe}, nil
}
