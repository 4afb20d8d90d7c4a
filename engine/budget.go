package engine

import (
	"math"

	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// Budget limits one experiment, its sweep included. A zero field sets no limit.
type Budget struct {
	// Work is counted in multiplications; a core with AVX-512 does about 2·10¹⁰ a second.
	Work float64
	// Memory is counted in bytes, for the curves. The signals and traces of a full result are extra.
	Memory float64
}

// meter adds up what an experiment will cost as it is prepared, so that a refusal comes before
// the costly part.
type meter struct {
	budget       Budget
	work, memory float64
}

const (
	// A call of a primitive costs as much as this many multiplications, whatever the width.
	callWork = 150
	// Dense algebra takes about these many multiplications' time for each M³.
	eigenWork, factorWork = 200, 5
)

// filterWork returns the cost of all the filters for one sample of a block.
func (p *Plan) filterWork(width int, first bool) (work float64) {
	for _, d := range p.Descriptions {
		calls := float64(p.Planes * (1 + d.State/p.Taps))
		switch {
		case !d.Exact:
			work += float64(width*p.Planes*p.Planes)*(d.Multiplications+4) + 2*callWork*calls
		case first && d.Variant != "":
			work += 2*d.Multiplications + callWork*float64(p.Size())
		case first:
			work += 30 * float64(p.Size())
		}
	}
	return work
}

func (p *Plan) signalWork(width int) (work float64) {
	for _, stage := range p.Stages {
		work = max(work, float64(width)*stage.Model.Work)
	}
	return work
}

// overBlocks sums a cost per sample over the whole ensemble.
func (p *Plan) overBlocks(work func(width int, first bool) float64) (total float64) {
	for i := range p.blocks() {
		_, count := p.blockRuns(i)
		total += work(lanes.Width(count), i == 0)
	}
	return total * float64(p.Samples)
}

// Work returns the cost of running the plan and its sweep, in multiplications.
func (p *Plan) Work() float64 {
	work := p.overBlocks(func(width int, first bool) float64 { return p.filterWork(width, first) + p.signalWork(width) })
	for _, one := range p.Sweep {
		work += one.Work()
	}
	return work
}

// Memory returns the bytes that the curves of the plan and its sweep take while it runs: each
// filter's total, prediction and snapshot, and the sums of the blocks that are under way.
func (p *Plan) Memory() int {
	copies := 3
	if p.blocks() > 1 {
		copies += 5
	}
	bytes := 8 * copies * p.Samples * len(p.Names)
	for _, one := range p.Sweep {
		bytes += one.Memory()
	}
	return bytes
}

func (m *meter) addFilters(p *Plan) error {
	if m.memory += float64(p.Memory()); m.budget.Memory > 0 && m.memory > m.budget.Memory {
		return param.Errorf("samples", "%d samples of %d filters need %s MB with any sweep, and this server allows %s. Use fewer samples or filters, or run it with adaptlab run",
			p.Samples, len(p.Names), param.Brief(m.memory/1e6), param.Brief(m.budget.Memory/1e6))
	}
	return m.add(p.overBlocks(p.filterWork))
}

func (m *meter) addSignals(p *Plan) error {
	return m.add(p.overBlocks(func(width int, _ bool) float64 { return p.signalWork(width) }))
}

func (m *meter) addAnalysis(p *Plan) error {
	cube := math.Pow(float64(p.Size()), 3)
	if p.Modes || p.Taps <= theory.ModalTaps {
		return m.add(eigenWork * cube)
	}
	return m.add(factorWork * cube)
}

func (m *meter) add(work float64) error {
	if m.work += work; m.budget.Work > 0 && m.work > m.budget.Work {
		return param.Errorf("", "this needs at least %s multiplications, and this server allows %s. Use fewer runs, samples, taps or filters, or run it with adaptlab run",
			param.Brief(m.work), param.Brief(m.budget.Work))
	}
	return nil
}
