package engine

import "testing"

// Charged returns the work and the bytes that Prepare counts against a budget.
func Charged(e Experiment, host Host) (work, memory float64, err error) {
	_, meter, err := outlineWithSweep(e, host)
	if err != nil {
		return 0, 0, err
	}
	return meter.work.total(), meter.memory.total(), nil
}

// SendEveryBlock has even the smallest blocks sent to a helper, until the test ends.
func SendEveryBlock(t *testing.T) {
	usual := leastSentWork
	leastSentWork = 0
	t.Cleanup(func() { leastSentWork = usual })
}
