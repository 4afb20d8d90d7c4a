package engine

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// tally holds one filter's sums over some runs. Blocks' tallies are added in the order of their
// runs, so the total does not depend on which finished first.
type tally struct {
	// Sums over the runs, each a slice of sums.
	power       []float64 // |e|² at each sample
	weights     []float64 // w at each traced instant, or at the last
	weightError []float64 // ‖w − w₀‖² at each traced instant
	count       []float64 // indexed by the constants below
	sums        []float64

	divergedAt int
	note       string
}

const (
	countRuns = iota
	countDiverged
	countBursts
	countSteady        // each run's mean |e|² over the window
	countSteadySquared // and its square
	countClean         // |e − what ought to remain|² over the window
	countSymbolErrors
	counts
)

func newTally(storage func(int) []float64, samples, weights, weightErrors int) *tally {
	t := &tally{sums: storage(samples + weights + weightErrors + counts), divergedAt: math.MaxInt}
	rest := t.sums
	take := func(n int) (part []float64) {
		part, rest = rest[:n:n], rest[n:]
		return part
	}
	t.power, t.weights, t.weightError, t.count = take(samples), take(weights), take(weightErrors), take(counts)
	return t
}

func (t *tally) add(other *tally) {
	floats.Add(t.sums, other.sums)
	t.divergedAt = min(t.divergedAt, other.divergedAt)
	if t.note == "" {
		t.note = other.note
	}
}
