package engine

import (
	"slices"

	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/signal"
)

// Inputs are what the filters of the first run are given.
type Inputs struct {
	X, D param.List
	// Past is what the delay line holds before n = 0: the Taps − 1 samples before X, oldest first.
	Past param.List
	// Vectors holds every regressor instead, where they do not come from a delay line.
	Vectors Weights
}

// Inputs returns the first samples of the first run. A landscape has none. They must not be modified.
func (p *Plan) Inputs(samples int) Inputs {
	if p.isGiven() {
		x, d := p.given()
		return Inputs{X: param.Real(x[:samples]...), D: param.Real(d[:samples]...)}
	}
	components := p.Components
	onDelayLine := p.OnDelayLine()
	x := make([]float64, 0, samples*components)
	d := make([]float64, 0, samples*components)
	var past, vectors []float64
	p.visitFirstRun(samples, func(span *signal.Span, n int) {
		regressor := span.Regressor(n, 0)[:p.Size()]
		x = append(x, regressor[:components]...)
		for component := range components {
			d = append(d, span.At(span.D, n, component)[0])
		}
		if !onDelayLine {
			vectors = append(vectors, regressor...)
		} else if n == 0 {
			past = pastOf(regressor, components)
		}
	})
	return Inputs{
		X:       param.Separate(x, components),
		D:       param.Separate(d, components),
		Past:    param.Separate(past, components),
		Vectors: Weights{Values: vectors, Size: p.Size(), Components: components},
	}
}

// pastOf returns all but the newest sample of a regressor, oldest first, or nil if they are all zero.
func pastOf(regressor []float64, components int) (past []float64) {
	if !slices.ContainsFunc(regressor[components:], isNotZero) {
		return nil
	}
	for i := len(regressor) - components; i > 0; i -= components {
		past = append(past, regressor[i:i+components]...)
	}
	return past
}

// InputValues returns how many real numbers Inputs holds for each sample.
func (p *Plan) InputValues() int {
	if p.OnDelayLine() {
		return 2 * p.Components
	}
	return 2*p.Components + p.Size()
}

// OnDelayLine reports whether each regressor is the last one, shifted by a sample.
func (p *Plan) OnDelayLine() bool { return p.Taps == 1 || p.Stages[0].Model.OnDelayLine() }

// visitFirstRun makes the first run's signals, and calls visit at each instant.
func (p *Plan) visitFirstRun(samples int, visit func(span *signal.Span, n int)) {
	generator := p.newGenerator(new(lanes.Arena), 0, 1)
	chunkEnd := 0
	for n := range samples {
		if n == chunkEnd {
			chunkEnd = p.makeChunk(generator, n)
		}
		visit(&generator.Span, n)
	}
}

// IsRecorded reports whether the filters get given samples, with nothing simulated added.
func (p *Plan) IsRecorded() bool {
	_, recorded := p.Experiment.Scenario.(*scenario.Recorded)
	return recorded
}

// isGiven reports whether the first run's x and d are real recorded samples, which need not be made or copied.
func (p *Plan) isGiven() bool { return p.IsRecorded() && p.Components == 1 && p.Shape.Inputs <= 1 }

// given returns those samples.
func (p *Plan) given() (x, d []float64) { return p.Stages[0].Model.Given() }
