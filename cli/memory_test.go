package cli

import "testing"

func TestTheCeilingFollowsTheFlagThenTheContainerThenTheMachine(t *testing.T) {
	for _, c := range []struct {
		flags serveCommand
		has   hardware
		want  float64
	}{
		{serveCommand{Memory: 512}, hardware{container: 2000, machine: 16000}, 512},
		{serveCommand{}, hardware{container: 536, machine: 16000}, 536},
		{serveCommand{}, hardware{container: 8000, machine: 16000}, 8000},
		{serveCommand{MaxMemory: 2000, MaxRecordings: 2000}, hardware{container: 536, machine: 16000}, 536},
		{serveCommand{}, hardware{machine: 16000}, 1000},
		{serveCommand{}, hardware{machine: 2000}, 500},
		{serveCommand{}, hardware{machine: 512}, leastCeiling},
		{serveCommand{}, hardware{}, 1000},
	} {
		budgets := c.flags.memoryBudgets(c.has)
		if budgets.ceiling != c.want || budgets.pool+budgets.headroom >= c.want || budgets.recordings > budgets.pool/2 {
			t.Errorf("%+v: got %+v, want a ceiling of %v", c.has, budgets, c.want)
		}
	}
}

func TestAMachinesShareGrowsToHoldWhatTheFlagsAskFor(t *testing.T) {
	flags := serveCommand{MaxMemory: 1000, MaxRecordings: 3000}
	budgets := flags.memoryBudgets(hardware{machine: 16000})
	if budgets.request != 1000 || budgets.recordings < 2999.9 || budgets.pool < 2*1000+3000 {
		t.Errorf("%+v", budgets)
	}
}
