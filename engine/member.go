package engine

import (
	"math"
	"slices"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// A run has diverged once |e|² is this many times its natural scale. A burst of that size might
// have recovered, but would have ruined any use of the filter.
const divergenceRatio = 1e12

// member is one filter in a block.
type member struct {
	filter.Filter
	*filter.Workspace
	index int // in the plan
	// algorithm is the filter's own copy of its parameters, which events change.
	algorithm filter.Algorithm
	// controlled is the same filter, with what events can do to its weights.
	controlled    *filter.Controlled
	description   filter.Description
	deterministic bool

	// judgedD and judgedE are the d and e by which it is measured. They are the workspace's, unless
	// the filter is blind, and so has an alignment.
	judgedD, judgedE []float64
	alignment        *alignment

	// These give the layout of its weights and errors. A deterministic filter has one real lane.
	width, components int
	// The first lanes hold runs, and the rest are padding. Mask is 1 for a run and 0 for padding.
	runs int
	mask []float64

	// These have an entry for each run. They are in the arena, so checkpoints include them.
	stopped  []float64 // one more than the instant at which it diverged, or 0
	hadBurst []float64 // 1 or 0
}

func newMember(p *Plan, index int, workspace filter.Workspace, runs int) *member {
	m := &member{
		Workspace:     &workspace,
		index:         index,
		algorithm:     param.Clone(p.Stages[0].Filters[index]),
		description:   p.Descriptions[index],
		judgedD:       workspace.D,
		judgedE:       workspace.E,
		deterministic: p.Descriptions[index].Deterministic,
		width:         workspace.Width,
		components:    workspace.Components,
		runs:          runs,
	}
	if m.deterministic {
		m.width, m.components, m.runs = 1, 1, 1
	}
	m.controlled = filter.NewControlled(m.algorithm, p.Descriptions[index], m.Workspace)
	m.Filter = m.controlled.Filter
	m.beginStage(p, 0)
	m.mask = m.Arena.Floats(m.width)
	lanes.Fill(m.mask[:m.runs], 1)
	m.stopped = m.Arena.Floats(m.runs)
	m.hadBurst = m.Arena.Floats(m.runs)
	if m.description.Blind {
		m.judgedD = m.Rows(m.Chunk)
		m.judgedE = m.Rows(m.Chunk)
		m.alignment = newAlignment(m.Block, m.runs)
	}
	return m
}

// link returns the one in force, or nil if the filter does not equalise a channel.
func (m *member) link() *theory.Link { return m.Problems[m.Stage].Link }

// enterStage puts the parameters of a stage in force.
func (m *member) enterStage(p *Plan, stage int) {
	if stage != m.Stage {
		m.Stage = stage
		param.Assign(m.algorithm, p.Stages[stage].Filters[m.index])
	}
	m.controlled.Frozen = p.Stages[stage].Controls[m.index].Frozen
}

// beginStage is enterStage at the stage's first instant, where the weights may be cleared.
func (m *member) beginStage(p *Plan, stage int) {
	m.enterStage(p, stage)
	if p.Stages[stage].Controls[m.index].Cleared {
		m.controlled.Clear()
	}
}

// Adapt implements filter.Filter, and holds the weights still if they are frozen.
func (m *member) Adapt(from, to int) { m.controlled.Adapt(from, to) }

// checkRuns marks each run that bursts or diverges at instant n.
func (m *member) checkRuns(n int, scale float64) {
	for lane, stopped := range m.stopped {
		if stopped != 0 {
			continue
		}
		power := m.squared(m.judgedE, n, lane)
		switch {
		case power <= diagnose.BurstRatio*scale:
		case !(power <= divergenceRatio*scale):
			m.stopped[lane] = float64(n + 1)
		case !m.deterministic && power > 4*m.squared(m.judgedD, n, lane): // A peak in d is not the filter's doing.
			m.hadBurst[lane] = 1
		}
	}
}

// squared returns |value|² at one instant and lane of a signal laid out as the member's errors.
func (m *member) squared(values []float64, n, lane int) (power float64) {
	for component := range m.components {
		value := values[(m.Index(n)*m.components+component)*m.width+lane]
		power += value * value
	}
	return power
}

// hasLiveRun reports whether any run has not diverged.
func (m *member) hasLiveRun() bool { return slices.Contains(m.stopped, 0) }

// stoppedAt returns the instant at which a lane diverged, or math.MaxInt.
func (m *member) stoppedAt(lane int) int {
	if m.stopped[lane] == 0 {
		return math.MaxInt
	}
	return int(m.stopped[lane]) - 1
}

// weightsByRun returns each run's weights in turn. Those of a run that diverged before instant n are NaN.
func (m *member) weightsByRun(n int) []float64 {
	weights := m.Weights()
	size := m.Size()
	all := make([]float64, m.runs*size)
	for lane := range m.runs {
		run := lanes.Lane(all[lane*size:][:size], weights, lane, m.width)
		if m.stoppedAt(lane) < n {
			undefinedFrom(run, 0)
		}
	}
	return all
}
