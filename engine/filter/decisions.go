package filter

import (
	"adaptlab/engine/lanes"
	"adaptlab/engine/theory"
)

// decisionDirected gives a Tuned filter its own decisions in place of d, once the training has ended.
// Package rule does the same for the filters that run as rules, and a test holds this to that.
type decisionDirected struct {
	Filter
	ws          *Workspace
	trainingEnd int
	// These hold one row each. Decide sets decision from y.
	y, decision, sent []float64
	decide            func()
}

var _ Warner = (*decisionDirected)(nil)

func newDecisionDirected(a Tuned, ws *Workspace) *decisionDirected {
	ws.LateD = true
	link := ws.problem().Link
	f := &decisionDirected{
		Filter: a.NewFilter(ws), ws: ws, trainingEnd: link.TrainingEnd(),
		y: ws.Rows(1), decision: ws.Rows(1), sent: ws.Rows(1),
	}
	f.decide = decider(f.decision, f.y, link.Alphabet, ws.Width)
	return f
}

// Adapt implements Filter.
func (f *decisionDirected) Adapt(from, to int) {
	firstDecision := min(max(from, f.trainingEnd), to)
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
		f.decide()
		// The other filters share d, so it is put back afterwards.
		copy(f.sent, d)
		copy(d, f.decision)
		f.Filter.Adapt(n, n+1)
		weights = f.Weights()
		copy(d, f.sent)
		copy(e, f.sent)
		lanes.SubScaled(e, lanes.Ones(ws.Width), f.y)
	}
}

// decider returns what sets a row to the symbols that are nearest to those of the row y. With a real
// alphabet it leaves the imaginary parts alone.
func decider(row, y []float64, alphabet theory.Alphabet, width int) func() {
	size := alphabet.Axes() * width
	row, y = row[:size], y[:size]
	step := func(op lanes.Operation, from lanes.Operand, constant float64) lanes.Instruction {
		inEachLane := lanes.Fill(make([]float64, width), constant)
		return lanes.Instruction{Op: op, Width: width, Dst: &row, Args: []lanes.Operand{from, &inEachLane}}
	}
	spacing, half := alphabet.Spacing(), float64(alphabet.Levels/2)
	steps := lanes.Arithmetic(
		step(lanes.OpDiv, &y, spacing),
		lanes.Instruction{Op: lanes.OpFloor, Width: width, Dst: &row, Args: []lanes.Operand{&row}},
		step(lanes.OpMax, &row, -half),
		step(lanes.OpMin, &row, half-1),
		step(lanes.OpAdd, &row, 0.5),
		step(lanes.OpMul, &row, spacing),
	)
	return func() {
		for _, step := range steps {
			step()
		}
	}
}

// Warning implements Warner.
func (f *decisionDirected) Warning() string {
	if warner, ok := f.Filter.(Warner); ok {
		return warner.Warning()
	}
	return ""
}
