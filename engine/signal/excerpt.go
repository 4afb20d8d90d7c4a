package signal

import "adaptlab/engine/lanes"

// Excerpt returns the real parts of the first samples of one realisation. They are not those of any run.
func (p *Process) Excerpt(count int) []float64 {
	arena := new(lanes.Arena)
	block := &lanes.Block{Width: 1, Components: p.Components, Chunk: lanes.Group, Arena: arena, Noise: arena.Noise(1, 0, 1, 1)}
	// The shaping filter is full of its input by n = 0.
	origin := -block.Chunk * (p.Memory()/block.Chunk + 1)
	stream := NewStream(block, 0, []*Process{p}, 0, origin)
	var samples []float64
	for start := origin; start < count; start += block.Chunk {
		at := WholeChunk(start, block.Chunk)
		stream.Render(p, at)
		for n := max(0, start); n < min(count, at.To); n++ {
			samples = append(samples, stream.outputAt(at, n, 0)[0])
		}
	}
	return samples
}
