package scenario

import (
	"slices"

	"adaptlab/engine/param"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// severalLines is the blueprint of a filter with several generated inputs. Their mixes have the same
// branches and the same paths to d, and differ only in the paths to x.
type severalLines struct {
	in     Setting
	mixes  []mix
	traits Traits
}

// Cost implements Blueprint.
func (s severalLines) Cost() Cost {
	cost := solvingCost(s.in, structure{})
	inputs := float64(len(s.mixes))
	each := s.in.forEachOf(len(s.mixes))
	for _, m := range s.mixes {
		for _, b := range m {
			// Each pair of inputs is correlated both ways, for the whole mix and for its kept part.
			cost.Analysis += 4 * inputs * b.momentsWork(each.Taps) * float64(1+len(b.x.taps)/each.Taps)
		}
		line := delayLine{in: each, mix: m}.Cost()
		cost.Held += line.Held
		cost.Sample += line.Sample
		cost.PerRow += line.PerRow
		cost.Past = max(cost.Past, inputs*line.Past)
	}
	cost.Held += s.in.size() * s.in.size() // the R of the kept part
	addStackCost(&cost, s.in)
	return cost
}

// Model implements Blueprint.
func (s severalLines) Model() (*Model, error) {
	problem, err := newProblem(s.moments(), s.in)
	if err != nil {
		return nil, err
	}
	recipe, err := s.recipe()
	if err != nil {
		return nil, err
	}
	model := &Model{Problem: problem, Gaussian: true, Stationary: true, Traits: s.traits, recipe: recipe}
	model.Independent = s.in.Taps == len(s.mixes)
	kept := s
	kept.mixes = nil
	for _, m := range s.mixes {
		m.checkAssumptions(model)
		kept.mixes = append(kept.mixes, m.kept())
	}
	model.Separation = newSeparation(model, s.mixes[0], s.in, kept.moments)
	return model, nil
}

func (s severalLines) moments() theory.Moments {
	each := s.in.forEachOf(len(s.mixes))
	lagged := func(i, j int) []complex128 {
		pair := slices.Clone(s.mixes[i])
		for k := range pair {
			pair[k].d = s.mixes[j][k].x
		}
		return param.Separate(pair.moments(each).P, each.Components).Values()
	}
	nothing := func(int, int, int, int) complex128 { return 0 }
	moments := theory.Moments{R: stackedMatrix(s.in, len(s.mixes), lagged, nothing)}
	for _, m := range s.mixes {
		own := m.moments(each)
		moments.P = append(moments.P, own.P...)
		moments.Power = own.Power
	}
	return moments
}

// recipe gives each input a mix of its own. They draw a shared source alike only if they start it at
// the same instant, so each gets a silent branch that reaches further back than any other.
func (s severalLines) recipe() (stack, error) {
	silence, err := signal.White(0).Process(s.in.Setting)
	if err != nil {
		return nil, err
	}
	past := 0
	for _, b := range slices.Concat(s.mixes...) {
		past = max(past, b.past(s.in.Taps/len(s.mixes)))
	}
	var inputs stack
	for i, m := range s.mixes {
		own := mix{{process: silence, d: delayed(past)}}
		for _, b := range m {
			if i > 0 {
				b.d = path{}
			}
			// An event may bring crosstalk, so the kept branch stays even if nothing reads it now.
			if b.x.exists() || b.d.exists() || b.keep {
				own = append(own, b)
			}
		}
		inputs = append(inputs, &Model{recipe: own})
	}
	inputs[0].Cleaned = s.traits.Cleaned
	return inputs, nil
}
