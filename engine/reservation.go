package engine

import (
	"adaptlab/engine/diagnose"
	"adaptlab/engine/lanes"
)

// This file says how much memory to reserve before a job starts. That is more than its budget counts,
// since the budget leaves out what is bounded anyway.

// ForTrials returns a host for the many short-lived plans of one job, which has reserved their memory already.
// Their solves still take turns with those of other jobs.
func (h Host) ForTrials() Host {
	trials := Host{Budget: h.Budget}
	if h.Scheduler != nil {
		trials.Scheduler = reservedAlready{h.Scheduler}
	}
	return trials
}

type reservedAlready struct{ Scheduler }

func (s reservedAlready) RunSolve(work float64, _ int, solve func()) error {
	return s.Scheduler.RunSolve(work, 0, solve)
}

func (reservedAlready) Hold(any, int) error { return nil }

// MemoryToRun returns the most bytes that a job on the plan takes besides its models, or the error with which
// the job would be refused.
func (p *Plan) MemoryToRun(detail Detail) (int, error) {
	extra := p.extraMemory(detail)
	for _, swept := range p.Sweep {
		extra = max(extra, swept.extraMemory(detail))
	}
	return p.MemoryWith(detail) + int(extra), p.affords(detail)
}

// SnapshotMemory returns the bytes that each Job.Snapshot of unfinished work takes.
func (p *Plan) SnapshotMemory(detail Detail) int {
	values := len(p.Names) * p.Samples
	return bytesPerValue * (values + p.detailValues(detail))
}

// MemoryToPrepareAndRun returns the bytes of an experiment's models and its job, or 0 if it would be refused. It solves nothing.
func MemoryToPrepareAndRun(e Experiment, host Host, detail Detail) int {
	plan, meter, err := outlineWithSweep(e, host)
	if err != nil {
		return 0
	}
	return int(meter.memory.total() + plan.extraMemory(detail))
}

// extraMemory returns the bytes of blocks that wait for an earlier one, or else of the diagnosis, which comes after them.
func (p *Plan) extraMemory(detail Detail) float64 {
	waitingBlocks := max(0, min(p.blocks(), p.blocksUnderWay(detail))-fewestUnderWay)
	blockValues := p.blockValues(p.firstBlockWidth()) + float64(p.tallyValues(detail))
	return bytesPerValue * max(float64(waitingBlocks)*blockValues, p.diagnosisValues(detail.Diagnosis))
}

// diagnosisValues returns the size of the extra runs that a diagnosis makes, one at a time.
func (p *Plan) diagnosisValues(depth diagnose.Depth) float64 {
	switch {
	case depth == diagnose.Unfinished:
		return 0
	case p.Shape.Samples == 0:
		oneFilter := p.blockValues(lanes.MaxWidth) / float64(len(p.Names))
		return oneFilter + float64(diagnose.LongestTrialOf(p.Samples))
	case depth == diagnose.WithAdvice:
		// Advice holds one changed model while it solves the next. Each may copy x and d, and each run has a curve.
		copies := float64((2*p.Components + 1) * p.Samples)
		return 2*p.Stages[0].cost.Held + copies
	}
	return 0
}

// SimulationMemory returns the most bytes that a Simulation of this many runs takes, with its checkpoints.
func (p *Plan) SimulationMemory(runs int) int {
	block := p.blockValues(p.firstBlockWidth())
	state := min(block*float64(p.simulatedBlocks(runs)), simulationValues+block)
	checkpoints := max(state, min(maxCheckpoints*state, simulationValues))
	return int(bytesPerValue * (state + checkpoints))
}
