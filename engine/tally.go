package engine

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// tally holds one filter's sums over some runs. The tallies of blocks are added in the order of
// their runs, so the total does not depend on which block finished first.
type tally struct {
	// sums is the storage of the slices below, so that two tallies add in one pass.
	sums        []float64
	power       []float64 // |e|² at each sample
	weights     []float64 // w at each traced instant, or only at the last
	weightError []float64 // ‖w − w₀‖² at each traced instant
	isi         []float64 // the intersymbol interference at each traced instant
	totals      []float64 // indexed by the constants below

	// divergedAt is the first sample at which a run diverged, or math.MaxInt.
	divergedAt int
	// warning is the first that the filter gave.
	warning string
}

// The entries of tally.totals.
const (
	totalRuns = iota
	totalDiverged
	totalBursts
	totalSteadySquared // the square of each run's mean |e|² over the window
	totalCleanGap      // |e − what ought to remain|² over the window
	totalCleanGapSquared
	totalKept      // |what ought to remain|² over the window
	totalNotKept   // |the rest of d|² over the window
	totalErrorRate // each run's share of wrong symbols in the window
	totalErrorRateSquared
	totalISI // each run's intersymbol interference at the end
	totalISISquared
	totalSINR // each sampled run's SINR at the end
	totalSINRSquared
	totalCount
)

func newTally(storage func(int) []float64, samples, weights, weightErrors, isi int) *tally {
	t := &tally{sums: storage(samples + weights + weightErrors + isi + totalCount), divergedAt: math.MaxInt}
	rest := t.sums
	take := func(n int) []float64 {
		part := rest[:n:n]
		rest = rest[n:]
		return part
	}
	t.power = take(samples)
	t.weights = take(weights)
	t.weightError = take(weightErrors)
	t.isi = take(isi)
	t.totals = take(totalCount)
	return t
}

func (t *tally) add(other *tally) {
	floats.Add(t.sums, other.sums)
	t.divergedAt = min(t.divergedAt, other.divergedAt)
	if t.warning == "" {
		t.warning = other.warning
	}
}
