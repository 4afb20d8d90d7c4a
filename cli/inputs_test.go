package cli

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// Here d(n) = 2A(n) − A(n−1) + 3B(n−1).
const twoInputs = "A,B,mic\n1,2,2\n0,1,5\n3,-1,9\n-2,0,-10\n1,4,4\n2,1,15\n"

func TestSeveralInputsShareTheTapsInTheOrderGiven(t *testing.T) {
	const experiment = `{"scenario": {"kind": "recorded"}, "taps": 4, "filters": [{"algorithm": "batch"}]}`
	for flags, want := range map[string][]float64{"--x A,B": {2, -1, 0, 3}, "--x 2,1 --d mic": {0, 3, 2, -1}} {
		args := append([]string{"-", "--data", file(t, twoInputs)}, strings.Fields(flags)...)
		if weights := run(t, experiment, args...).Filters[0].MeanWeights; !floats.EqualApprox(weights, want, 1e-8) {
			t.Errorf("%s: w = %v", flags, weights)
		}
	}
	for inputs, want := range map[string]string{"A,A": "given twice", "A,": "empty entry", "A,Q": "no column", "A,B,mic": "no signal is left"} {
		code, _, stderr := command(t, experiment, "run", "-", "--data", file(t, twoInputs), "--x", inputs)
		if code != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %s", inputs, code, stderr)
		}
	}
}
