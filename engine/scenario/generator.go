package scenario

import (
	"slices"

	"adaptlab/engine/lanes"
	"adaptlab/engine/signal"
)

// recipe is one of the few ways in which samples are made.
type recipe interface {
	// newRenderer gives the span its storage, and returns what fills it. Every stage has this kind of recipe.
	newRenderer(span *signal.Span, stages []*Model) renderer
}

// renderer makes a stretch of the span, under the model then in force.
type renderer func(m *Model, at signal.Stretch)

// Generator makes the signals of one block of runs.
type Generator struct {
	Span   signal.Span
	render renderer
	drift  *drifter // nil if no stage drifts
}

// NewGenerator prepares a block's signals for the instant 0. Stages lists every model that events
// will bring, starting with the first.
func NewGenerator(block *lanes.Block, stages []*Model) *Generator {
	g := &Generator{Span: *signal.NewSpan(block, stages[0].Problem.Taps)}
	g.render = stages[0].recipe.newRenderer(&g.Span, stages)
	if slices.ContainsFunc(stages, func(m *Model) bool { return m.Problem.Drift > 0 }) {
		g.drift = newDrifter(&g.Span, stages[0].Problem.DriftPole())
	}
	return g
}

// Render makes the instants from … to−1, which lie in the span's chunk and follow the last made.
func (g *Generator) Render(m *Model, from, to int) {
	at := g.Span.Stretch(from, to)
	g.render(m, at)
	if g.drift != nil {
		g.drift.addTo(at, m.Problem.Drift)
	}
}
