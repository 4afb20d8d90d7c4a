package scenario

import (
	"slices"
	"sync"

	"adaptlab/engine/lanes"
	"adaptlab/engine/theory"
)

// Powers are those of the clean signal and of the noise, at one place.
type Powers struct{ Signal, Noise float64 }

// Separation follows the clean signal and the noise apart, through a filter whose weights hold still.
// One of the two is the part of d that ought to stay in e, which is called the kept part.
type Separation struct {
	// KeptReachesX says that the filter acts on the kept part too, as it does with crosstalk.
	KeptReachesX bool

	problem *theory.Problem
	cleansY bool
	// kept returns the moments of the kept part alone. Unless it reaches x, only their Power counts.
	kept func() theory.Moments
}

// newSeparation returns nil unless the model has a cleaned output.
func newSeparation(model *Model, m mix, in Setting, keptMoments func() theory.Moments) *Separation {
	if model.Cleaned == "" {
		return nil
	}
	s := &Separation{KeptReachesX: m.keptReachesX(), problem: model.Problem, cleansY: model.Cleaned == "y"}
	if !s.KeptReachesX {
		in.Taps = 1
		keptMoments = func() theory.Moments { return m.kept().moments(in) }
	}
	s.kept = sync.OnceValue(keptMoments)
	return s
}

func (m mix) kept() mix {
	return slices.DeleteFunc(slices.Clone(m), func(b branch) bool { return !b.keep })
}

func (m mix) keptReachesX() bool {
	return slices.ContainsFunc(m, func(b branch) bool { return b.keep && b.x.exists() })
}

// Named says which is the signal and which the noise, of the kept part and the rest.
func (s *Separation) Named(kept, rest float64) Powers {
	if s.cleansY {
		return Powers{Signal: rest, Noise: kept}
	}
	return Powers{Signal: kept, Noise: rest}
}

// restOf returns a total less its kept part, or 0 if that is only rounding.
func (s *Separation) restOf(total, kept float64) float64 {
	if total-kept < 1e-13*s.problem.Power {
		return 0
	}
	return total - kept
}

// InD returns the powers in d.
func (s *Separation) InD() Powers {
	kept := s.kept().Power
	return s.Named(kept, s.restOf(s.problem.Power, kept))
}

// InX returns the powers at the first tap. The kept part must reach x.
func (s *Separation) InX() Powers {
	kept := real(s.kept().R.At(0, 0))
	return s.Named(kept, s.restOf(real(s.problem.R.At(0, 0)), kept))
}

// InOutput returns the powers in the cleaned output of the weights w. Distortion is the mean squared
// gap between the clean signal and what the filter makes of it.
func (s *Separation) InOutput(w []float64) (powers Powers, distortion float64) {
	kept := s.kept()
	keptInY, keptInE := 0.0, kept.Power
	if s.KeptReachesX {
		keptInY = outputPower(kept.R, w)
		keptInE = max(0, kept.Power-2*lanes.Inner(w, kept.P)+keptInY)
	}
	restInE := s.restOf(s.problem.Cost(w), keptInE)
	if s.cleansY {
		return s.Named(keptInY, s.restOf(outputPower(s.problem.R, w), keptInY)), restInE
	}
	return s.Named(keptInE, restInE), keptInY
}

// outputPower returns wᴴRw.
func outputPower(r theory.Matrix, w []float64) float64 {
	return lanes.Inner(w, r.Apply(make([]float64, len(w)), w))
}
