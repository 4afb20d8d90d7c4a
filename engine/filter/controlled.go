package filter

import (
	"math"

	"adaptlab/engine/lanes"
)

// WeightControl is what events do to the weights of a filter in one stage.
type WeightControl struct {
	// Cleared starts the filter afresh, from weights of zero, as the stage begins.
	Cleared bool
	// Frozen holds the weights still throughout the stage.
	Frozen bool
}

// Controlled is a filter of any algorithm whose weights can be cleared and frozen.
type Controlled struct {
	Filter
	// Frozen makes Adapt hold the weights still.
	Frozen bool

	algorithm   Algorithm
	description Description
	ws          *Workspace
	// state is all that the filter keeps in the arena.
	state [][]float64
}

// NewControlled is New, for a filter that events may clear or freeze.
func NewControlled(a Algorithm, d Description, ws *Workspace) *Controlled {
	c := &Controlled{algorithm: a, description: d, ws: ws}
	c.state = ws.Arena.Record(func() { c.Filter = New(a, d, ws) })
	return c
}

// Clear gives the filter the state of a new one that starts from zero. Weights alone would not do:
// a least-squares filter would keep sums that no longer belong to them, and might never recover.
func (c *Controlled) Clear() {
	c.Weights() // No update may be left pending.
	block, span, ws := *c.ws.Block, *c.ws.Span, *c.ws
	block.Arena = new(lanes.Arena)
	span.Block = &block
	ws.Span = &span
	ws.Initial = make([]float64, ws.Size())
	for i, values := range NewControlled(c.algorithm, c.description, &ws).state {
		copy(c.state[i], values)
	}
}

// Adapt implements Filter.
func (c *Controlled) Adapt(from, to int) {
	switch {
	case !c.Frozen:
		c.Filter.Adapt(from, to)
	case c.description.Program != nil && c.description.Program.KeepsSignalState():
		stated := c.Filter.(*RuleFilter)
		stated.followEvents()
		stated.RunFrozen(from, to)
	case c.description.Deterministic:
		c.measureCost(from, to)
	default:
		c.measureErrors(from, to)
	}
}

// measureCost reports √J as the error, as a deterministic filter does.
func (c *Controlled) measureCost(from, to int) {
	problem, w := c.ws.problem(), c.Weights()
	cost := problem.CostAt(from, w)
	for n := from; n < to; n++ {
		if problem.Motion != nil {
			cost = problem.CostAt(n, w)
		}
		c.ws.E[c.ws.Index(n)] = math.Sqrt(cost)
	}
}

// measureErrors sets e(n) = d(n) − wᴴx(n), and skips the update.
func (c *Controlled) measureErrors(from, to int) {
	ws, w := c.ws, c.Weights()
	for n := from; n < to; n++ {
		for component := range ws.Components {
			lanes.Dot(ws.At(ws.E, n, component), w, ws.Regressor(n, component))
		}
	}
	at := ws.Stretch(from, to)
	errors := at.Of(ws.E, ws.Row())
	lanes.Scale(errors, -1, errors)
	lanes.AddScaled(errors, lanes.Ones(1), at.Of(ws.D, ws.Row()))
}
