package scenario

import (
	"adaptlab/engine/signal"
)

// recipe is one of the few ways in which samples are made.
type recipe interface {
	// generator lays out the span and returns what fills it. All stages have this kind of recipe.
	generator(span *signal.Span, stages []*Model) renderer
}

// renderer makes a stretch of the span, under the model then in force.
type renderer func(m *Model, at signal.Stretch)

// Generator makes the signals of one block of runs.
type Generator struct {
	Span   signal.Span
	render renderer
}

// NewGenerator prepares a block's signals for the instant 0. Stages lists every model that events
// will bring, starting with the first.
func NewGenerator(block *signal.Block, stages []*Model) *Generator {
	g := &Generator{Span: signal.Span{Block: block, Taps: stages[0].Problem.Taps}}
	g.render = withDrift(&g.Span, stages, stages[0].recipe.generator(&g.Span, stages))
	return g
}

// Render makes the instants from … to−1, which lie in the span's chunk and follow the last made.
func (g *Generator) Render(m *Model, from, to int) { g.render(m, g.Span.Stretch(from, to)) }
