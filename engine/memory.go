package engine

import "adaptlab/engine/lanes"

// This file estimates the memory of a plan from its sizes alone. A value is a float64.

const bytesPerValue = 8

// fewestUnderWay is the number of blocks that may always be begun and not yet added up.
const fewestUnderWay = 3

// MemoryWith returns the bytes that a job on the plan and its sweep takes.
func (p *Plan) MemoryWith(detail Detail) int {
	return int(p.ownMemory(detail).total() + p.sweepMemory(detail))
}

// ownMemory returns the bytes for running the plan without its sweep.
func (p *Plan) ownMemory(detail Detail) usage {
	blocks := min(p.blocks(), fewestUnderWay)
	// The total is one tally, and each later block that is under way has its own.
	tallies := 1 + min(p.blocks()-1, fewestUnderWay)
	if p.clearings() > 0 {
		blocks *= 2 // A filter is cleared by making a new one beside it.
	}
	// The diagnosis may ask for the predicted curve even if the detail does not, but never on a recording.
	predictions := 0
	if detail.Theory || p.Shape.Samples == 0 {
		predictions = len(p.Names) * p.Samples
	}
	return usage{
		state: bytesPerValue * float64(blocks) * p.blockValues(p.firstBlockWidth()),
		run:   bytesPerValue * float64(predictions+tallies*p.tallyValues(detail)+p.detailValues(detail)),
	}
}

// blocksUnderWay returns how many blocks may be begun and not yet added up. Each holds its own
// curves, so a slow early block must not let later ones pile up.
func (p *Plan) blocksUnderWay(detail Detail) int {
	spareBytes := p.budget.memoryWithDetail() / 8
	blockBytes := bytesPerValue * (p.blockValues(p.firstBlockWidth()) + float64(p.tallyValues(detail)))
	return max(fewestUnderWay, int(spareBytes/blockBytes))
}

func (p *Plan) firstBlockWidth() int { return lanes.Width(min(p.Runs, p.blockWidth())) }

// blockValues returns the size of the signals and filters of a block.
func (p *Plan) blockValues(width int) float64 {
	// The sources, x, d and the scratch space of the paths each keep a copy of the past.
	const copiesOfPast = 4
	signals := p.signalCost()
	chunk := longestChunk(width)
	perRun := copiesOfPast*float64(p.Components)*signals.Past + signals.PerRow*float64(chunk)
	perRun += p.receiverValues(chunk)
	shared := 0.0
	for _, d := range p.Descriptions {
		perRun += float64(p.Components * (p.Components*d.State + 4*p.Taps + 4*chunk))
		if d.Program != nil {
			cost := d.Program.Cost()
			perRun += float64(cost.LaneValues + cost.ChunkValues*chunk)
			shared += float64(cost.BlockValues)
		}
	}
	return float64(width)*perRun + shared
}

// tallyValues returns the size of one block's sums.
func (p *Plan) tallyValues(detail Detail) int {
	perFilter := p.Samples + p.Size()
	if detail.Mean {
		perFilter += p.traceLength(detail) * p.Size()
	}
	return len(p.Names) * perFilter
}

func (p *Plan) traceLength(detail Detail) int { return min(detail.Instants, p.Samples) + 1 }

// detailValues returns the size of what a detail adds to the result.
func (p *Plan) detailValues(detail Detail) int {
	filters := len(p.Names)
	weightTrace := p.traceLength(detail) * p.Size()
	sampledRuns := min(p.Runs, SampledRuns)
	// A complex signal is held both interleaved and with its parts apart.
	signal := p.Samples * p.Components * p.Components

	values := (filters + 1) * weightTrace // the first run's weights, and the drift
	if detail.Instants > 0 && !p.isGiven() {
		values += filters * p.Samples // a curve on its way to a plot
	}
	if detail.Variable.Name != "" {
		values += 2 * p.Samples // the mean, and the first run
	}
	values += detail.Errors.Count * longestErrorTrace
	if detail.Usual {
		values += filters * p.Samples
	}
	if detail.Mean {
		values += 2 * filters * weightTrace // measured and predicted
	}
	if detail.Quantiles {
		values += filters * p.traceLength(detail) * sampledRuns
	}
	if detail.Cloud {
		values += filters * sampledRuns * p.Size()
	}
	if detail.Signals {
		values += 2 * filters * signal // y and e
	}
	if detail.Signals && !p.isGiven() {
		values += 2 * signal // x and d
	}
	return values
}
