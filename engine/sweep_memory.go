package engine

import "cmp"

// This file estimates the memory of a sweep, which depends on whether its cases keep their curves.

// sweepMemory returns the bytes that the cases of the sweep take in a job.
func (p *Plan) sweepMemory(detail Detail) (bytes float64) {
	if !detail.SweepSummaries {
		for _, swept := range p.Sweep {
			bytes += swept.ownMemory(detail).total()
		}
		return bytes
	}
	for _, swept := range p.Sweep {
		bytes += swept.summaryMemory()
	}
	return bytes + float64(p.casesUnderWay(detail))*p.largestCaseMemory(detail)
}

// summaryMemory returns the bytes of the plan's result without its curves.
func (p *Plan) summaryMemory() float64 {
	const fixedBytes, vectors = 2000, 4
	return float64(1+len(p.Names)) * float64(fixedBytes+vectors*bytesPerValue*p.Size())
}

func (p *Plan) largestCaseMemory(detail Detail) (bytes float64) {
	for _, swept := range p.Sweep {
		bytes = max(bytes, swept.ownMemory(detail.ofSummarisedCase()).total())
	}
	return bytes
}

// casesUnderWay returns how many cases may hold their curves at once, if only summaries are kept.
func (p *Plan) casesUnderWay(detail Detail) int {
	const fewest, most = 2, 16
	spareBytes := p.budget.memoryWithDetail() / 8
	fitting := int(min(most, spareBytes/p.largestCaseMemory(detail)))
	return min(len(p.Sweep), max(fewest, fitting))
}

// CanKeepSweepCurves reports whether the budget has room for the learning curves of all the cases at once.
func (p *Plan) CanKeepSweepCurves() bool {
	return p.modelBytes+float64(p.MemoryWith(Detail{})) <= cmp.Or(p.budget.Memory, MaxMemory)
}

// chargeRun charges for running a plan. A case of a sweep need keep only its summary, so the rest
// of its memory must fit but is not added up.
func (m *meter) chargeRun(p *Plan, isCase bool) error {
	work, memory := usage{run: p.ownWork()}, p.ownMemory(Detail{})
	if !isCase {
		return m.charge(p, work, memory)
	}
	whileRunning := *m
	if err := whileRunning.charge(p, work, memory); err != nil {
		return err
	}
	return m.charge(p, work, usage{run: p.summaryMemory()})
}
