package engine

import (
	"math/bits"
	"slices"

	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/scenario"
)

// This file cuts a plan's runs into blocks, and its time into chunks, that fit the processor's caches.

// These sizes count float64 values.
const (
	// firstLevelCache should hold the state of a block's largest filter.
	firstLevelCache = 4096
	// chunkValues is the size of a chunk of one signal, so that a few fit the first-level cache.
	chunkValues = lanes.Group * lanes.MaxWidth
	// vectorChunkValues bounds a signal with a whole vector in each row, to fit the second-level cache.
	vectorChunkValues = 1 << 15
	// narrowestBlock fills the widest register.
	narrowestBlock = 8
)

// blockWidth returns the number of runs in a full block.
func (p *Plan) blockWidth() int {
	state := 2 * p.Size()
	for _, d := range p.Descriptions {
		state = max(state, d.State*p.Components*p.Components)
		if d.Program != nil {
			// The regressor shares the cache with the rule's variables.
			state = max(state, p.Size()+d.Program.Cost().BusyValues)
		}
	}
	width := lanes.MaxWidth
	for width > narrowestBlock && width*state > firstLevelCache {
		width /= 2
	}
	return width
}

// blocks returns the number of blocks that have anything to do.
func (p *Plan) blocks() int {
	needsSamples := slices.ContainsFunc(p.Descriptions, func(d filter.Description) bool { return !d.Deterministic })
	if !needsSamples {
		return 1
	}
	return (p.Runs-1)/p.blockWidth() + 1
}

// blockRuns returns the first run of block i, and how many it has.
func (p *Plan) blockRuns(i int) (first, count int) {
	first = i * p.blockWidth()
	return first, min(p.blockWidth(), p.Runs-first)
}

// longestChunk returns the most instants that a block of this width makes at a time. It is a power of two.
func longestChunk(width int) int { return chunkValues >> bits.Len(uint(width-1)) }

// chunk returns the number of instants that a block of this width makes at a time.
func (p *Plan) chunk(width int) int {
	rows := longestChunk(width)
	hasVectorRows := slices.ContainsFunc(p.Stages, func(s Stage) bool {
		return !s.Model.OnDelayLine() || s.Model.Problem.Drift > 0
	})
	for hasVectorRows && rows > lanes.Group && rows*width*p.Size() > vectorChunkValues {
		rows /= 2
	}
	return rows
}

// newGenerator returns what makes the signals of the runs first … first+count−1.
func (p *Plan) newGenerator(arena *lanes.Arena, first, count int) *scenario.Generator {
	models := make([]*scenario.Model, len(p.Stages))
	for i, stage := range p.Stages {
		models[i] = stage.Model
	}
	return scenario.NewGenerator(p.newLanes(arena, first, count), models)
}

// newLanes returns the layout and the random numbers of the runs first … first+count−1.
func (p *Plan) newLanes(arena *lanes.Arena, first, count int) *lanes.Block {
	width := lanes.Width(count)
	return &lanes.Block{
		Width:      width,
		Components: p.Components,
		Chunk:      p.chunk(width),
		Arena:      arena,
		Noise:      arena.Noise(uint64(p.Experiment.Seed), first, count, width),
	}
}

// makeChunk makes the chunk of signals from the instant start on, and returns where it ends.
func (p *Plan) makeChunk(g *scenario.Generator, start int) (end int) {
	g.Span.Start = start
	end = start + g.Span.Chunk
	for n := start; n < end; {
		// Events that change only the filters do not interrupt the signals.
		stage := p.StageAt(n)
		model := p.Stages[stage].Model
		for stage+1 < len(p.Stages) && p.Stages[stage+1].Model == model {
			stage++
		}
		to := min(end, p.stageEnd(stage))
		g.Render(model, n, to)
		n = to
	}
	return end
}
