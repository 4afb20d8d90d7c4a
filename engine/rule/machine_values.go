package rule

import (
	"math"
	"slices"

	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
)

// This file reads a machine's weights and variables.

// Weights returns w, laid out [tap][lane], with real and imaginary parts in alternate rows if it is complex.
func (m *Machine) Weights() []float64 {
	if m.program.setting.Complex {
		m.forEachWeightRow(func(variable, laidOut []float64) { copy(laidOut, variable) })
	}
	return m.weights.Values()
}

// forEachWeightRow pairs each row of the complex variable w with its place in the lab's layout.
func (m *Machine) forEachWeightRow(visit func(variable, laidOut []float64)) {
	s := m.signals
	for part, b := range m.program.variables["w"].buffers() {
		for tap := range s.Taps {
			visit(s.Entry(m.storage(b), tap), s.Entry(m.weights.Values(), 2*tap+part))
		}
	}
}

// Value returns one of Program.Variables in one lane, column by column, as the last sample left it.
func (m *Machine) Value(name string, lane int) param.List {
	v := m.program.variables[name]
	read := func(b *buffer) []float64 {
		if !b.perLane {
			return slices.Clone(m.storage(b))
		}
		return lanes.Lane(make([]float64, b.length), m.storage(b), lane, m.signals.Width)
	}
	list := param.List{Re: read(v.re.buffer)}
	if v.isComplex() {
		list.Im = read(v.im.buffer)
	}
	return list
}

// Scalar sets dst to a scalar variable's value in each lane, or to its magnitude if it is complex.
func (m *Machine) Scalar(dst []float64, name string) {
	v := m.program.variables[name]
	re := m.storage(v.re.buffer)
	for lane := range dst {
		i := min(lane, len(re)-1) // A shared variable has one value for all the lanes.
		dst[lane] = re[i]
		if v.isComplex() {
			dst[lane] = math.Hypot(re[i], m.storage(v.im.buffer)[i])
		}
	}
}
