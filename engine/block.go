package engine

import (
	"adaptlab/engine/diagnose"
	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// dropPeriod is how often negligible weights are set to zero, in samples.
const dropPeriod = 512

// block is the one simulation loop: a group of runs, stepped together through every filter.
type block struct {
	plan    *Plan
	first   int // the first run
	arena   *lanes.Arena
	signals *blockSignals
	members []*member
	// responses is nil unless the filters equalise a channel.
	responses *responses
	n         int // the next instant to take
	// signalsEnd is the instant up to which the signals have been made.
	signalsEnd int
	power      []float64 // scratch space for Σ|e|²
}

// observer watches a block advance.
type observer interface {
	// nextStop returns the first instant after n at which it wants the weights.
	nextStop(n int) int
	// sawWeights is called at each such instant.
	sawWeights(m *member, n int, weights []float64)
	// sawInputs is called for every stretch of instants, even when all the runs have diverged.
	sawInputs(span *signal.Span, at signal.Stretch)
	// sawErrors is called with Σ|e|² over the runs for a stretch of instants, newest first.
	sawErrors(m *member, at signal.Stretch, power []float64)
}

func newBlock(p *Plan, index int, arena *lanes.Arena) *block {
	return newReusingBlock(p, index, arena, reuse{})
}

// newReusingBlock leaves out the filters whose results are reused. Its signals must be closed.
func newReusingBlock(p *Plan, index int, arena *lanes.Arena, reused reuse) *block {
	first, runs := p.blockRuns(index)
	b := &block{plan: p, first: first, arena: arena, signals: p.newBlockSignals(arena, index, reused.signalsKey)}
	span := &b.signals.Span
	b.power = arena.Floats(span.Chunk * span.Components)
	b.responses = newResponses(p, span)
	// The filters take turns, so they share one place for their errors.
	workspace := p.newWorkspace(span)
	for _, i := range p.filtersInBlock(index, reused) {
		b.members = append(b.members, newMember(p, i, workspace, runs))
	}
	return b
}

// filtersInBlock returns the indices of the filters that run in a block.
func (p *Plan) filtersInBlock(index int, reused reuse) (filters []int) {
	for i, description := range p.Descriptions {
		// A deterministic filter takes the same path in every run, so only the first block has it.
		if reused.result(i) == nil && (index == 0 || !description.Deterministic) {
			filters = append(filters, i)
		}
	}
	return filters
}

func (p *Plan) newWorkspace(span *signal.Span) filter.Workspace {
	problems := make([]*theory.Problem, len(p.Stages))
	for i, stage := range p.Stages {
		problems[i] = stage.Model.Problem
	}
	return filter.Workspace{
		Span:     span,
		E:        span.Rows(span.Chunk),
		Initial:  p.Start,
		Problems: problems,
		Estimate: p.estimate,
	}
}

// advance takes the instants up to to−1.
func (b *block) advance(to int, watch observer) {
	for b.n < to {
		if b.n == b.signalsEnd {
			b.signalsEnd = b.signals.makeChunk(b.n)
		}
		at := b.signals.Span.Stretch(b.n, min(to, b.signalsEnd))
		watch.sawInputs(&b.signals.Span, at)
		for _, m := range b.members {
			if m.hasLiveRun() {
				b.adapt(m, at, watch)
				power := b.errorPower(m, at)
				b.findTrouble(m, at, power)
				watch.sawErrors(m, at, power)
			}
		}
		b.n = at.To
	}
}

// adapt runs one filter over a stretch. It pauses for events, and wherever its weights are needed.
func (b *block) adapt(m *member, at signal.Stretch, watch observer) {
	for n := at.From; n < at.To; {
		stage := b.plan.StageAt(n)
		m.enterStage(b.plan, stage)
		stop := watch.nextStop(n)
		nextDrop := (n/dropPeriod + 1) * dropPeriod
		to := min(at.To, stop, b.plan.stageEnd(stage), nextDrop)
		if m.alignment != nil {
			b.adaptBlindly(m, n, to)
		} else {
			m.Adapt(n, to)
		}
		n = to
		if n == b.plan.stageEnd(stage) {
			m.beginStage(b.plan, stage+1)
		}
		// A deterministic filter's state is not its weights, which cost M² to find.
		if m.deterministic && n != stop {
			continue
		}
		weights := m.Weights()
		if n == nextDrop {
			lanes.DropNegligible(weights)
		}
		if n == stop {
			watch.sawWeights(m, n, weights)
		}
	}
}

// errorPower returns Σ|e|² over the runs at each instant of a stretch, newest first.
func (b *block) errorPower(m *member, at signal.Stretch) []float64 {
	power := b.power[:at.Len()*m.components]
	clear(power)
	lanes.SumRowPowers(power, at.Of(m.judgedE, m.components*m.width), m.mask)
	if m.components == 2 {
		for i := range at.Len() {
			power[i] = power[2*i] + power[2*i+1]
		}
	}
	return power[:at.Len()]
}

// findTrouble looks for bursts and divergence. No run can be in trouble while the sum over all of
// them is small, so the runs are looked at one by one only where it is large.
func (b *block) findTrouble(m *member, at signal.Stretch, power []float64) {
	threshold := diagnose.BurstRatio * b.plan.Scale
	for i := len(power) - 1; i >= 0; i-- {
		if !(power[i] <= threshold) {
			m.checkRuns(at.To-1-i, b.plan.Scale)
		}
	}
}
