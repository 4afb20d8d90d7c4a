package filter

import (
	"math"

	"adaptlab/engine/lanes"
	"adaptlab/engine/theory"
)

// decisionDirected gives a Tuned filter its own decisions in place of d, once the training has ended.
// Package rule does the same for the filters that run as rules, and a test holds this to that.
type decisionDirected struct {
	Filter
	ws   *Workspace
	link *theory.Link
	// These hold one row each: the output, and the symbol that was sent.
	y, sent []float64
}

var _ Warner = (*decisionDirected)(nil)

func newDecisionDirected(f Filter, ws *Workspace) *decisionDirected {
	return &decisionDirected{Filter: f, ws: ws, link: ws.problem().Link, y: ws.Rows(1), sent: ws.Rows(1)}
}

// Adapt implements Filter.
func (f *decisionDirected) Adapt(from, to int) {
	firstDecision := min(max(from, f.link.TrainingEnd()), to)
	if from < firstDecision {
		f.Filter.Adapt(from, firstDecision)
	}
	ws, weights := f.ws, f.Weights()
	for n := firstDecision; n < to; n++ {
		at := ws.Stretch(n, n+1)
		d, e := at.Of(ws.D, ws.Row()), at.Of(ws.E, ws.Row())
		for component := range ws.Components {
			lanes.Dot(ws.Entry(f.y, component), weights, ws.Regressor(n, component))
		}
		// The other filters share d, so it is put back afterwards.
		copy(f.sent, d)
		decide(d, f.y, f.link.Alphabet, ws.Width)
		f.Filter.Adapt(n, n+1)
		weights = f.Weights()
		copy(d, f.sent)
		copy(e, f.sent)
		lanes.SubScaled(e, lanes.Ones(ws.Width), f.y)
	}
}

// decide sets a row to the symbols that are nearest to those of the row y.
func decide(row, y []float64, alphabet theory.Alphabet, width int) {
	spacing, half := alphabet.Spacing(), float64(alphabet.Levels/2)
	clear(row)
	for i, value := range y[:alphabet.Axes()*width] {
		level := min(max(math.Floor(value/spacing), -half), half-1)
		row[i] = (level + 0.5) * spacing
	}
}

// Warning implements Warner.
func (f *decisionDirected) Warning() string {
	if warner, ok := f.Filter.(Warner); ok {
		return warner.Warning()
	}
	return ""
}
