package engine

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestQuantilesAreThoseOfASortEvenWithTiesAndInfinities(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for length := 1; length <= SampledRuns; length++ {
		values := make([]float64, length)
		for i := range values {
			choices := []float64{rng.Float64(), 0, 0.5, math.Inf(1)}
			values[i] = choices[rng.IntN(1+length%len(choices))]
		}
		sorted := slices.Sorted(slices.Values(values))
		for _, share := range []float64{0.1, 0.5, 0.9} {
			if got, want := quantile(values, share), stat.Quantile(share, stat.Empirical, sorted, nil); got != want {
				t.Fatalf("the %v point of %d values is %v, want %v", share, length, got, want)
			}
		}
	}
}
