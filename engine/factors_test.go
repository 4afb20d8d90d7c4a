package engine_test

import (
	"testing"

	"gonum.org/v1/gonum/mat"

	"adaptlab/engine"
)

// The batch filter updates its factors. It must still end at the least-squares solution, here
// found by QR, with the taps that the input cannot tell apart left at zero.
func TestBatchIsLeastSquares(t *testing.T) {
	const taps, samples = 24, 400
	for _, c := range []struct {
		input string
		rank  int
	}{
		{`1`, taps}, {`{"spread": 1e9}`, taps}, {`{"ar2Spread": 100, "power": 1e12}`, taps},
		{`{"power": 0, "tones": [{"frequency": 0.05}, {"frequency": 0.2}]}`, 4},
	} {
		plan := prepare(t, `{"scenario": {"kind": "identify", "input": %s}, "taps": %d, "samples": %d, "runs": 3, "filters": [{"algorithm": "batch"}]}`, c.input, taps, samples)
		simulation, x, d := engine.NewSimulation(plan, 1), mat.NewDense(samples, c.rank, nil), mat.NewVecDense(samples, nil)
		for n := range samples {
			moment := simulation.Step()
			x.SetRow(n, moment.X[:c.rank])
			d.SetVec(n, moment.D[0])
		}
		want := make([]float64, taps)
		if err := mat.NewVecDense(c.rank, want[:c.rank]).SolveVec(x, d); err != nil {
			t.Fatal(err)
		}
		allNear(t, c.input, simulation.Step().Filters[0].W, want, 1e-9)
	}
}
