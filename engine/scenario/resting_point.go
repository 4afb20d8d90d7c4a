package scenario

import (
	"math"
	"slices"

	"adaptlab/engine/lanes"
	"adaptlab/engine/theory"
)

// restingMSE returns J(w) for the weights at which the mean update is zero: Aw = E[u d*], with the
// rows of A from meanUpdate. Unless u is s∗x or d can be cancelled exactly, those are not the optimum.
// It returns NaN if A is zero, or covers only part of the filter.
func (c controlLoop) restingMSE(problem *theory.Problem, assumed []complex128, rows [][]float64, bound float64) float64 {
	size := len(rows)
	if bound == 0 || size < problem.Size() {
		return math.NaN()
	}
	// Tones leave A singular. This picks short weights from among those that are all as good.
	ridge := 1e-9 * bound
	columns := make([]float64, size*size)
	for i, row := range rows {
		for j, entry := range row {
			columns[j*size+i] = entry
		}
		columns[i*size+i] += ridge
	}
	update := slices.Clone(c.filtered.mix)
	update[0].x = fir(assumed)
	weights := make([]float64, size)
	lanes.NewSolver(size, 1).Solve(weights, columns, update.moments(c.searchSetting()).P, 1)
	return problem.Cost(weights)
}
