package scenario

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"adaptlab/engine/param"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// delayLine is the blueprint of a filter whose taps hold the last few samples of a mix.
type delayLine struct {
	in     Setting
	mix    mix
	traits Traits
	notes  []string
	// drift is the variance of each step of the plant, in each tap.
	drift float64
	// reversion is the share of the drift so far that each sample takes back.
	reversion float64
	// wantedSpread is the spread that the input was asked to have, or nil.
	wantedSpread *float64
}

// Model implements Blueprint.
func (l delayLine) Model() (*Model, error) {
	moments := l.moments()
	problem, err := newProblem(moments, l.in)
	if err != nil {
		return nil, err
	}
	model := &Model{
		Problem:       problem,
		Independent:   l.in.Taps == 1,
		Gaussian:      true,
		Stationary:    true,
		recipe:        l.mix,
		mix:           l.mix,
		imitatesPlant: moments.Optimum != nil,
		excessSlope:   sync.OnceValue(func() float64 { return l.mix.excessSlope(problem) }),
	}
	l.mix.checkAssumptions(model)
	l.annotate(model)
	model.Separation = newSeparation(model, l.mix, l.in, func() theory.Moments { return l.mix.kept().moments(l.in) })
	return model, nil
}

// checkAssumptions clears each of a model's assumptions that the mix breaks.
func (m mix) checkAssumptions(model *Model) {
	for _, b := range m {
		p := b.process
		model.Stationary = model.Stationary && p.Stationary()
		if b.x.exists() && !p.Silent() {
			white := p.OnlyNoise() && p.Memory() == 0 && len(b.x.taps) == 1
			model.Independent = model.Independent && white
			model.Gaussian = model.Gaussian && isGaussian(p)
		}
		if !b.x.exists() && !p.Silent() && !isGaussian(p) {
			model.NonGaussianNoise = true
		}
	}
}

func isGaussian(p *signal.Process) bool { return p.OnlyNoise() && p.ExcessKurtosis() == 0 }

// moments adds the optimum and Jmin where they are known exactly.
func (l delayLine) moments() theory.Moments {
	moments := l.mix.moments(l.in)
	moments.Drift = l.drift
	moments.Reversion = l.reversion
	if !l.imitatesPlant() {
		return moments
	}
	// The optimum is the conjugate of the plant. Subtracting from 0 keeps a real tap's zero positive.
	optimum := make([]complex128, l.in.Taps)
	for i, tap := range l.traits.Plant[:min(len(l.traits.Plant), l.in.Taps)] {
		optimum[i] = complex(real(tap), 0-imag(tap))
	}
	moments.Optimum = param.Interleave(optimum, l.in.Components)
	moments.Jmin = new(real(l.noise().process.Autocovariance(1)[0]))
	return moments
}

// noise returns what is added to the output of the plant. A mix with a plant has the input as its
// first branch, and this as its second.
func (l delayLine) noise() branch { return l.mix[1] }

// imitatesPlant reports whether the filter can equal the plant, and the rest of d is uncorrelated with x.
func (l delayLine) imitatesPlant() bool {
	plant := l.traits.Plant
	if plant == nil {
		return false
	}
	tail := plant[min(len(plant), l.in.Taps):]
	fits := !slices.ContainsFunc(tail, func(tap complex128) bool { return tap != 0 })
	noise := l.noise()
	return fits && !noise.x.exists() && noise.process.Mean == 0 && !noise.process.Recorded()
}

// annotate gives a model its traits and notes, and says so if R lacks the spread that was asked for.
func (l delayLine) annotate(model *Model) {
	model.Traits = l.traits
	wanted, actual := l.wantedSpread, model.Problem.Spread()
	if wanted != nil && *wanted != 1 && math.Abs(actual / *wanted - 1) > 1e-3 {
		reason := "spread shapes only the random part of that source, and more is added to it"
		if l.in.Taps == 1 {
			reason = "one tap has one eigenvalue, so the input is left white"
		}
		note := fmt.Sprintf("R has a spread of %s rather than %s: %s.", param.Brief(actual), param.Brief(*wanted), reason)
		model.Notes = append(model.Notes, note)
	}
	model.Notes = append(model.Notes, l.notes...)
}

// Cost implements Blueprint.
func (l delayLine) Cost() Cost {
	cost := solvingCost(l.in, l.structure())
	components := float64(l.in.Components)
	for _, b := range l.mix {
		cost.Analysis += b.momentsWork(l.in.Taps)
		cost.Held += b.heldValues(l.in)
		cost.Sample += b.sampleWork(l.in)
		cost.Past = max(cost.Past, float64(b.past(l.in.Taps)))
		cost.PerRow += 5 * components
	}
	if l.mix.hasRecording() {
		samples := float64(l.in.Samples)
		passes := 1.0
		if l.traits.Cleaned != "" {
			passes = 2 // The second is for the kept part alone.
		}
		cost.Analysis += passes * (averagingWork(l.in) + samples*cost.Sample)
		cost.Held += 2 * components * samples
	}
	if l.mix.keptReachesX() && !l.structure().realToeplitz {
		// The kept part has an R of its own.
		cost.Analysis += elementWork * l.in.size() * l.in.size()
		cost.Held += l.in.size() * l.in.size()
	}
	l.addDriftCost(&cost)
	return cost
}

func (l delayLine) addDriftCost(cost *Cost) {
	if l.drift > 0 {
		cost.Sample += 3 * drawWork * l.in.size()
		cost.PerRow += l.in.size()
	}
}

func (l delayLine) structure() structure {
	realToeplitz := l.in.Components == 1 && !l.mix.hasRecording()
	inputs := slices.DeleteFunc(slices.Clone(l.mix), func(b branch) bool { return !b.x.exists() || b.process.Silent() })
	return structure{
		realToeplitz: realToeplitz,
		markov:       realToeplitz && len(inputs) == 1 && len(inputs[0].x.taps) == 1 && inputs[0].process.Markov(),
		knownOptimum: l.imitatesPlant(),
	}
}

// momentsWork returns the cost of the source's autocovariance, and of taking it through the paths.
func (b branch) momentsWork(taps int) float64 {
	p := b.process
	lags := float64(taps + b.x.duration() + b.d.duration())
	// The products for one lag stop where the response ends, or where the autocovariance does.
	products := max(len(b.x.response), len(b.d.response))
	if len(p.AR) == 0 && len(p.Tones) == 0 {
		products = min(products, 2*len(p.MA)+1)
	}
	perLag := scalarWork*(products+3*p.Memory()+4) + sineWork*len(p.Tones)
	if len(p.AR) > 0 {
		lags += float64(len(p.MA)) / 3 // Each shift of the MA coefficients is then multiplied out.
	}
	return lags*float64(perLag) + 2*scalarWork*float64(taps*len(b.x.response))
}

// heldValues counts the responses, and any samples that were typed in and so belong to the model.
func (b branch) heldValues(in Setting) float64 {
	values := 2 * (len(b.x.response) + len(b.d.response))
	if b.process.Recording().Clip == nil {
		values += in.Components * b.process.Recording().Len()
	}
	return float64(values)
}

func (b branch) sampleWork(in Setting) float64 {
	p := b.process
	coefficients := len(p.AR) + len(p.MA) + len(b.x.taps) + len(b.d.taps) + len(b.d.feedback)
	return float64(in.Components * (drawWork*(1+len(p.Tones)) + in.Components*coefficients))
}
