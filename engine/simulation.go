package engine

import (
	"math"

	"adaptlab/engine/lanes"
	"adaptlab/engine/signal"
)

const (
	maxCheckpoints = 16
	// checkpointWork is the least work between two checkpoints: about two milliseconds.
	checkpointWork = 4e7
	// simulationValues bounds the state of the blocks after the first. Checkpoints may take as much again.
	simulationValues = 2 << 20
)

// Simulation steps through the first runs of a plan. They are the very runs that a Job averages.
// It is not safe for concurrent use.
type Simulation struct {
	plan   *Plan
	blocks []*block
	// checkpoints[k] is the state at the instant k·interval.
	checkpoints []checkpoint
	interval    int
}

// checkpoint holds a copy of each block's arena.
type checkpoint [][]float64

// NewSimulation starts at least the given number of runs at n = 0, or as many as the plan has
// and a modest memory holds.
func NewSimulation(p *Plan, runs int) *Simulation {
	s := &Simulation{plan: p}
	values := 0
	for len(s.blocks) < p.simulatedBlocks(runs) && values < simulationValues {
		b := newBlock(p, len(s.blocks), new(lanes.Arena))
		s.blocks = append(s.blocks, b)
		values += b.arena.Len()
	}
	checkpoints := max(1, min(maxCheckpoints, simulationValues/values))
	samples := max(p.Samples/checkpoints, s.blocks[0].sliceLength()*checkpointWork/sliceWork)
	// A checkpoint must fall between chunks. The last block is the narrowest and has the longest
	// chunks, so where its chunks start, those of all the others do.
	chunk := s.blocks[len(s.blocks)-1].signals.Span.Chunk
	s.interval = (samples/chunk + 1) * chunk
	s.saveCheckpoint()
	return s
}

// simulatedBlocks returns how many blocks hold this many runs.
func (p *Plan) simulatedBlocks(runs int) int {
	return min(p.blocks(), (max(1, runs)-1)/p.blockWidth()+1)
}

// N returns the next instant to be taken.
func (s *Simulation) N() int { return s.blocks[0].n }

// Bytes returns the memory that its state and its checkpoints take now.
func (s *Simulation) Bytes() int {
	values := 0
	for _, b := range s.blocks {
		values += b.arena.Len()
	}
	return bytesPerValue * values * (1 + len(s.checkpoints))
}

func (s *Simulation) saveCheckpoint() {
	var saved checkpoint
	for _, b := range s.blocks {
		saved = append(saved, b.arena.Save())
	}
	s.checkpoints = append(s.checkpoints, saved)
}

func (s *Simulation) restoreCheckpoint(k int) {
	for i, b := range s.blocks {
		b.arena.Restore(s.checkpoints[k][i])
		b.n = k * s.interval
		b.signalsEnd = b.n
	}
}

// Advance takes the next k instants, or as many as are left.
func (s *Simulation) Advance(k int) { s.advance(min(s.plan.Samples, s.N()+k), noObserver{}) }

func (s *Simulation) advance(to int, watch observer) {
	for s.N() < to {
		nextCheckpoint := len(s.checkpoints) * s.interval
		for _, b := range s.blocks {
			b.advance(min(to, nextCheckpoint), watch)
		}
		if s.N() == nextCheckpoint {
			s.saveCheckpoint()
		}
	}
}

// Seek moves to instant n, from a checkpoint if that is nearer. It calls pause as Job.Work does.
func (s *Simulation) Seek(n int, pause func() error) error {
	n = max(0, min(n, s.plan.Samples))
	latest := min(n/s.interval, len(s.checkpoints)-1)
	if n < s.N() || latest*s.interval > s.N() {
		s.restoreCheckpoint(latest)
	}
	slice := s.blocks[0].sliceLength()
	for s.N() < n {
		if err := pause(); err != nil {
			return err
		}
		s.Advance(min(slice, n-s.N()))
	}
	return nil
}

// noObserver is the observer that wants to see nothing.
type noObserver struct{}

func (noObserver) nextStop(int) int                             { return math.MaxInt }
func (noObserver) sawInputs(*signal.Span, signal.Stretch)       {}
func (noObserver) sawWeights(*member, int, []float64)           {}
func (noObserver) sawErrors(*member, signal.Stretch, []float64) {}
