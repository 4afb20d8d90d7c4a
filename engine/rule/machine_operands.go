package rule

import "adaptlab/engine/lanes"

// This file binds a program's steps to a machine's memory and signals.

// cursor is an operand that moves along a signal.
type cursor struct {
	values []float64
	view   view
	signal []float64
	// It starts at offset in the instant's row, and rows are stride apart.
	offset, stride int
}

func (m *Machine) binder(place func(view) lanes.Operand) *binder {
	outOfRange := func(s *step, number float64, length int) {
		if m.fault == nil {
			m.fault = indexFaultAt(m.n, s, number, length)
		}
	}
	return &binder{width: m.signals.Width, place: place, outOfRange: outOfRange}
}

func (m *Machine) bindLoop() {
	p := m.program
	fixed := m.binder(m.fixedOperand)
	for _, q := range p.parameters {
		m.onReload = append(m.onReload, fixed.bindAll(q.reload))
	}
	m.onSetting = fixed.bindAll(p.settingSteps)
	m.onChunk = fixed.bindAll(p.chunkSteps)
	if _, ok := p.gradientGain(); ok {
		m.gradient = lanes.NewGradientSteps(m.weights)
		return
	}
	if p.movesAlongInput() {
		m.pairs = lanes.NewPairedSteps(m.weights)
	}
	cursors := map[view]*cursor{}
	moving := m.binder(func(v view) lanes.Operand {
		if m.pairs != nil && v == p.weightUpdate.args[0] {
			return &m.pairs.Gain
		}
		if v.role != signalRole && v.rate != signalRate {
			return m.fixedOperand(v)
		}
		if cursors[v] == nil {
			cursors[v] = m.newCursor(v)
		}
		return &cursors[v].values
	})
	if p.weightUpdate != nil {
		product, update := m.bindWeightSteps(moving)
		moving.special = map[*step]func(){p.weightProduct: product, p.weightUpdate: update}
	}
	m.onSample = moving.bindAll(p.sampleSteps)
}

// bindWeightSteps binds the program's weightProduct and weightUpdate, so that they share a pass over w.
func (m *Machine) bindWeightSteps(b *binder) (product, update func()) {
	p, weights := m.program, m.weights
	if m.pairs != nil {
		return func() { m.pairs.ComputeError(m.n) }, nil
	}
	gain, direction := b.place(p.weightUpdate.args[0]), b.place(p.weightUpdate.args[1])
	ones := lanes.Ones(b.width)
	update = func() { weights.AddProduct(*gain, ones, *direction) }

	s := p.weightProduct
	dst, other := b.place(s.dst), b.place(s.args[1])
	if s.kind == residualStep {
		d := b.place(s.args[2])
		return func() { weights.Residual(*dst, *d, *other) }, update
	}
	if s.args[1] == p.weightUpdate.dst {
		other = b.place(s.args[0])
	}
	return func() { weights.Dot(*dst, *other) }, update
}

// storage returns all the memory of a buffer. For a signal, that is the whole chunk.
func (m *Machine) storage(b *buffer) []float64 {
	s, in := m.signals, m.program.inputs
	switch {
	case b.role == constantRole:
		return b.known
	case b == in.x:
		return s.X[0]
	case b == in.d:
		return s.D
	case b == in.e:
		return m.errors
	case b == in.energy:
		return m.energy.Chunk()
	}
	return m.memory[b.slot.index]
}

// fixedOperand returns a view's memory. For one that has a row for each instant, that is all the rows.
func (m *Machine) fixedOperand(v view) lanes.Operand {
	values := m.storage(v.buffer)
	switch {
	case v.rate == signalRate:
		return &values
	case v.perLane:
		return new(values[v.offset*m.signals.Width:][:v.size*m.signals.Width])
	}
	return new(values[v.offset:][:v.size])
}

func (m *Machine) newCursor(v view) *cursor {
	width := m.signals.Width
	c := &cursor{view: v, offset: v.offset * width}
	m.aim(c)
	c.values = c.signal[c.offset:][:v.size*width]
	m.cursors = append(m.cursors, c)
	return c
}

// aim points a cursor at its signal, which a change of scenario may have moved.
func (m *Machine) aim(c *cursor) {
	c.signal = m.storage(c.view.buffer)
	c.stride = c.view.length * m.signals.Width
	if c.view.buffer == m.program.inputs.x {
		c.stride = m.signals.Stride
	}
}
