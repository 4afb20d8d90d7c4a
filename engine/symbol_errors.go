package engine

import (
	"adaptlab/engine/lanes"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// symbolCounter counts right decisions. An axis of y is decided rightly if, once it is clipped to the
// outermost levels, it is within half a spacing of the symbol. A tie counts as half right.
type symbolCounter struct {
	// d and e take a stretch of the symbols and the errors, and steps turn e into 1, ½ or 0.
	d, e  []float64
	steps []func()
	// These hold one number in every lane.
	highest, lowest, halfSpacing []float64
}

func newSymbolCounter(span *signal.Span) *symbolCounter {
	c := &symbolCounter{
		d: span.Rows(span.Chunk), e: span.Rows(span.Chunk),
		highest: span.NewScalar(0), lowest: span.NewScalar(0), halfSpacing: span.NewScalar(0),
	}
	half := span.NewScalar(0.5)
	step := func(op lanes.Operation, args ...lanes.Operand) lanes.Instruction {
		return lanes.Instruction{Op: op, Width: span.Width, Dst: &c.e, Args: args}
	}
	c.steps = lanes.Arithmetic(
		step(lanes.OpSub, &c.d, &c.e), // y
		step(lanes.OpMin, &c.e, &c.highest),
		step(lanes.OpMax, &c.e, &c.lowest),
		step(lanes.OpSub, &c.d, &c.e),
		step(lanes.OpAbs, &c.e),
		step(lanes.OpSub, &c.halfSpacing, &c.e),
		step(lanes.OpSign, &c.e),
		step(lanes.OpMulAdd, &c.e, &half, &half),
	)
	return c
}

// addRight adds the number of right decisions in a stretch to each lane of sums.
func (c *symbolCounter) addRight(sums []float64, m *member, at signal.Stretch) {
	link := m.link()
	training, data := at, at
	training.To = min(max(at.From, link.TrainingEnd()), at.To)
	data.From = training.To
	c.addRightOf(link.TrainingAlphabet, sums, m, training)
	c.addRightOf(link.Alphabet, sums, m, data)
}

func (c *symbolCounter) addRightOf(alphabet theory.Alphabet, sums []float64, m *member, at signal.Stretch) {
	if at.Len() == 0 {
		return
	}
	lanes.Fill(c.highest, alphabet.Highest())
	lanes.Fill(c.lowest, -alphabet.Highest())
	lanes.Fill(c.halfSpacing, alphabet.Spacing()/2)
	copy(c.d, at.Of(m.judgedD, m.Row()))
	copy(c.e, at.Of(m.judgedE, m.Row()))
	for _, step := range c.steps {
		step()
	}
	for i := range at.Len() {
		imaginaryIsRight := lanes.Ones(m.Width)
		if alphabet.Complex {
			imaginaryIsRight = m.Entry(c.e, 2*i+1)
		}
		lanes.AddScaled(sums, imaginaryIsRight, m.Entry(c.e, i*m.Components))
	}
}
