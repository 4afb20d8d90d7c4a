package scenario

import "adaptlab/engine/theory"

// givenMoments is the blueprint of independent Gaussian regressors with given statistics.
type givenMoments struct {
	in Setting
	// moments is a function because writing R out is part of the work that Cost must come before.
	moments func() theory.Moments
	// sources is the number of plane waves that R is made of, or 0 if R may be anything.
	sources int
	traits  Traits
}

// Model implements Blueprint.
func (g givenMoments) Model() (*Model, error) {
	model, err := newVectorModel(g.moments(), g.in)
	if err != nil {
		return nil, err
	}
	model.Traits = g.traits
	return model, nil
}

// Cost implements Blueprint.
func (g givenMoments) Cost() Cost {
	products := g.in.size()
	if g.sources > 0 {
		products = min(products, float64(4*g.sources+4))
	}
	return vectorCost(g.in, structure{}, products)
}

// independentRegressors is the blueprint of a fresh vector at each instant, with the statistics,
// the law and the noise of a delay line that has a plant.
type independentRegressors struct{ line delayLine }

// Model implements Blueprint.
func (r independentRegressors) Model() (*Model, error) {
	model, err := newVectorModel(r.line.moments(), r.line.in)
	if err != nil {
		return nil, err
	}
	input, noise := r.line.mix[0].process, r.line.noise().process
	recipe := model.recipe.(*vectors)
	recipe.law = input.Law
	recipe.noise = noise
	recipe.residualPower = max(0, recipe.residualPower-real(noise.Autocovariance(1)[0]))
	model.Gaussian = input.ExcessKurtosis() == 0
	model.NonGaussianNoise = !noise.Silent() && !isGaussian(noise)
	model.Stationary = noise.Stationary()
	r.line.annotate(model)
	return model, nil
}

// Cost implements Blueprint.
func (r independentRegressors) Cost() Cost {
	const markovProducts = 6
	line := r.line
	known := line.structure()
	products := line.in.size()
	if known.markov {
		products = markovProducts
	}
	cost := vectorCost(line.in, known, products)
	for _, b := range line.mix {
		cost.Analysis += b.momentsWork(line.in.Taps)
		cost.Held += b.heldValues(line.in)
	}
	cost.Sample += line.noise().sampleWork(line.in)
	line.addDriftCost(&cost)
	return cost
}

// vectorCost returns the cost of independent regressors whose colouring takes this many products for each entry.
func vectorCost(in Setting, known structure, products float64) Cost {
	in.Modes = true
	size := in.size()
	colouring := size * products
	cost := solvingCost(in, known)
	cost.Analysis += 2 * colouring * size
	cost.Held += colouring
	cost.Sample = colouring + 3*drawWork*(size+1)
	cost.PerRow = 5 * size
	return cost
}
