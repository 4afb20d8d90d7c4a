package engine

import "math"

// quantile returns the least of the values that at least this share of them do not exceed. It reorders
// them, by Hoare's selection, which is several times as fast as a sort. A NaN counts as infinite.
func quantile(values []float64, share float64) float64 {
	rank := int(math.Ceil(share*float64(len(values)))) - 1
	for {
		pivot := values[rank]
		if math.IsNaN(pivot) {
			pivot = math.Inf(1)
		}
		below := moveToFront(values, pivot)
		if rank < below {
			values = values[:below]
			continue
		}
		upToPivot := below + moveToFront(values[below:], math.Nextafter(pivot, math.Inf(1)))
		if rank < upToPivot || math.IsInf(pivot, 1) {
			return pivot
		}
		values = values[upToPivot:]
		rank -= upToPivot
	}
}

// moveToFront moves the values that are below a bound to the front, and counts them. It swaps
// at every step, since a branch on random values would be mispredicted.
func moveToFront(values []float64, bound float64) (count int) {
	for i, value := range values {
		values[i] = values[count]
		values[count] = value
		isBelow := 0
		if value < bound {
			isBelow = 1
		}
		count += isBelow
	}
	return count
}
