package engine

import (
	"cmp"

	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/scenario"
	"adaptlab/engine/theory"
)

// This file estimates the work of a plan from its sizes alone.

// These are what other operations cost, in multiplications.
const (
	callWork  = 150 // a call of a primitive, whatever the width
	modeWork  = 40  // one step of one mode, in theory or in steepest descent
	curveWork = 200 // summing, judging and thinning one sample of one curve
	setupWork = 2e4 // setting up one filter in one block
)

// Work returns the cost of running the plan and its sweep, in multiplications.
func (p *Plan) Work() float64 {
	work := p.ownWork()
	for _, swept := range p.Sweep {
		work += swept.ownWork()
	}
	return work
}

// ownWork returns the cost of running the plan without its sweep.
func (p *Plan) ownWork() float64 {
	work := p.blockWork(0) + p.curvesWork() + p.estimateWork()*float64(1+p.clearings())
	// The blocks between the first and the last are all alike.
	last := p.blocks() - 1
	if last > 0 {
		work += float64(last-1)*p.blockWork(1) + p.blockWork(last)
	}
	return work
}

// blockWork returns the cost of one block.
func (p *Plan) blockWork(i int) float64 {
	_, runs := p.blockRuns(i)
	width := lanes.Width(runs)
	filters := len(p.Names)
	setup := setupWork*float64(filters) + 10*p.blockValues(width) + p.ruleSetupWork(width)
	setup *= float64(1 + p.clearings())
	traces := float64(min(p.Samples, MaxInstants) * filters * (width*p.Size() + 4*callWork))
	// Signals are made in whole chunks, from before n = 0.
	samplesMade := float64(p.Samples+longestChunk(width)) + p.signalCost().Past
	traces += p.receiverWork(width)
	return setup + traces + float64(p.Samples)*p.filterWork(width, i == 0) + samplesMade*p.signalWork(width)
}

// ruleSetupWork returns what the rules of a block cost at the start and at events.
func (p *Plan) ruleSetupWork(width int) (work float64) {
	for _, d := range p.Descriptions {
		if d.Program != nil {
			cost := d.Program.Cost()
			work += cost.Start.On(width) + float64(len(p.Stages))*cost.Change.On(width)
		}
	}
	return work
}

// filterWork returns the cost of all the filters for one sample of a block.
func (p *Plan) filterWork(width int, firstBlock bool) (work float64) {
	size := float64(p.Size())
	complexFactor := p.Components * p.Components
	for i, d := range p.Descriptions {
		work += p.receiverSampleWork(i, width)
		switch {
		case d.Program != nil:
			work += d.Program.Cost().Sample.On(width) + callWork
		case !d.Deterministic:
			products := cmp.Or(d.ActualMultiplications, d.Multiplications) + 4
			calls := p.Components*(1+d.State/p.Taps) + complexFactor*d.Equations*d.Equations
			work += float64(width*complexFactor)*products + 2*callWork*float64(calls)
		case firstBlock && d.Biased:
			// Descent on an estimated surface needs its weights, and the true J, at every step.
			work += 4*size*size + callWork*(size+10)
		case firstBlock:
			work += modeWork * size
		}
	}
	return work
}

// signalWork returns the cost of the signals for one sample of a block.
func (p *Plan) signalWork(width int) float64 { return float64(width) * p.signalCost().Sample }

// signalCost returns the greatest of each cost of the signals, over the stages.
func (p *Plan) signalCost() (greatest scenario.Cost) {
	for _, stage := range p.Stages {
		greatest.Sample = max(greatest.Sample, stage.cost.Sample)
		greatest.Past = max(greatest.Past, stage.cost.Past)
		greatest.PerRow = max(greatest.PerRow, stage.cost.PerRow)
	}
	return greatest
}

// curvesWork returns the cost of the curves, both measured and predicted.
func (p *Plan) curvesWork() float64 {
	size, samples := float64(p.Size()), float64(p.Samples)
	perFilter := curveWork * samples
	if p.Modes || p.Taps <= theory.ModalTaps {
		// Each traced instant, and each event, converts between the modes and the weights.
		conversions := float64(min(p.Samples, MaxInstants) + 4*len(p.Stages))
		perFilter += modeWork*size*samples + 2*size*size*conversions
	}
	return perFilter * float64(len(p.Names))
}

// estimateWork returns the cost of estimating R and p from samples, for the filters that do.
func (p *Plan) estimateWork() (work float64) {
	size := float64(p.Size())
	for _, algorithm := range p.Experiment.Filters {
		samples := float64(filter.EstimationSamplesOf(algorithm))
		if samples > 0 {
			perSample := p.signalWork(1) + float64(p.Components)*size*(2*size+callWork)
			eigenvectors := 100 * size * size * size
			work += samples*perSample + eigenvectors
		}
	}
	return work
}
