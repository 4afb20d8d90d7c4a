package rule

import (
	"math"
	"slices"

	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// Denormal numbers are dropped from the variables at multiples of this instant.
const dropEvery = 512

// Machine runs a program in each lane of a block. All that changes is in the block's arena, so a
// copy of the arena is a checkpoint.
type Machine struct {
	program *Program
	signals *lanes.Signals
	errors  []float64
	memory  [][]float64 // by slot
	// weights holds w as the lab lays it out. With real data, that is the variable w itself.
	weights *lanes.Weights
	energy  *lanes.Energy

	onSetting, onChunk, onSample []func()
	onReload                     [][]func() // by parameter
	cursors                      []*cursor
	instant                      []float64 // n, if the rule reads it
	// If gradient is set, it takes the place of onSample.
	gradient *lanes.GradientSteps
	// If pairs is set, it computes the error and updates w.
	pairs *lanes.PairedSteps

	// chunkStart is the chunk that onChunk last ran for, and problemID names the R and p that are loaded.
	chunkStart, problemID *float64
	problems              []*theory.Problem

	n     int
	fault *Fault
}

// cursor is an operand that moves along a signal.
type cursor struct {
	values []float64
	view   view
	signal []float64
	// It starts at offset in the instant's row, and rows are stride apart.
	offset, stride int
}

// Start is what a machine starts from.
type Start struct {
	Signals *lanes.Signals
	// Errors receives e. It is laid out as Signals.D is.
	Errors []float64
	// Weights are interleaved if they are complex.
	Weights []float64
	// Parameters must have passed Program.CheckChange.
	Parameters map[string]param.List
	// Problem gives R, p and the secondary path. It may be nil if the program reads none of them.
	Problem *theory.Problem
}

// NewMachine returns a machine that has run the setup.
func (p *Program) NewMachine(start Start) *Machine {
	if p.realForm != nil {
		return p.realForm.NewMachine(start)
	}
	signals := start.Signals
	m := &Machine{
		program:    p,
		signals:    signals,
		errors:     start.Errors,
		weights:    lanes.NewWeights(signals, start.Errors, start.Weights),
		chunkStart: signals.Arena.Float(-1),
		problemID:  signals.Arena.Float(-1),
		n:          -1,
	}
	m.allocate()
	m.bindLoop()
	if p.setting.Complex {
		m.forEachWeightRow(func(variable, laidOut []float64) { copy(variable, laidOut) })
	}
	m.loadStatistics(start.Problem)
	*m.problemID = -1 // This state may be copied to another machine, which numbers its problems differently.
	for i, q := range p.parameters {
		m.loadParameter(q, start.Parameters[q.name])
		runAll(m.onReload[i])
	}
	runAll(m.binder(m.fixedOperand).bindAll(slices.Concat(p.inheritSteps, p.setupSteps)))
	runAll(m.onSetting)
	return m
}

func (m *Machine) allocate() {
	p, s := m.program, m.signals
	m.memory = make([][]float64, len(p.slots))
	for i, slot := range p.slots {
		switch {
		case slot == p.variables["w"].re.slot && !p.setting.Complex:
			m.memory[i] = m.weights.Values()
		case slot.perChunk:
			m.memory[i] = s.Rows(s.Chunk)
		case slot.perLane:
			m.memory[i] = s.NewColumn(slot.length)
		default:
			m.memory[i] = s.Arena.Floats(slot.length)
		}
	}
	if p.inputs.n.slot != nil {
		m.instant = m.storage(p.inputs.n)
	}
	if p.readsEnergy() {
		m.energy = new(lanes.NewEnergy(s))
	}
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

// Set puts parameters, R and p in force. It costs little if nothing has changed. The parameters must
// have passed Program.CheckChange.
func (m *Machine) Set(parameters map[string]param.List, problem *theory.Problem) {
	changed := m.loadStatistics(problem)
	for i, q := range m.program.parameters {
		if m.loadParameter(q, parameters[q.name]) {
			runAll(m.onReload[i])
			changed = true
		}
	}
	if changed {
		runAll(m.onSetting)
		*m.chunkStart = -1
	}
}

func (m *Machine) loadParameter(q parameter, list param.List) (changed bool) {
	if q.value.re.role == constantRole {
		return false
	}
	for part, b := range q.value.buffers() {
		if numbers := partOf(list, part); !slices.Equal(m.storage(b), numbers) {
			copy(m.storage(b), numbers)
			changed = true
		}
	}
	return changed
}

func (m *Machine) loadStatistics(problem *theory.Problem) (changed bool) {
	p := m.program
	if !p.UsesStatistics() && len(p.inputs.paths) == 0 {
		return false
	}
	if !slices.Contains(m.problems, problem) {
		m.problems = append(m.problems, problem)
	}
	id := float64(slices.Index(m.problems, problem))
	if id == *m.problemID {
		return false
	}
	*m.problemID = id
	taps := p.setting.Taps
	m.load(p.inputs.correlation, func(i int) complex128 { return problem.R.At(i%taps, i/taps) })
	m.load(p.inputs.crossCorrelation, param.Separate(problem.P, p.setting.components()).At)
	for name, taps := range p.PathsIn(problem) {
		m.load(p.inputs.paths[name], taps.At)
	}
	return true
}

// load sets each entry of a given value, if the rule reads it.
func (m *Machine) load(v value, entry func(int) complex128) {
	if v.re.slot == nil {
		return
	}
	for i := range v.count() {
		z := entry(i)
		m.storage(v.re.buffer)[i] = real(z)
		if v.isComplex() {
			m.storage(v.im.buffer)[i] = imag(z)
		}
	}
}

// Run takes the samples from … to−1, which lie in the current chunk.
func (m *Machine) Run(from, to int) {
	s := m.signals
	if *m.chunkStart != float64(s.Start) {
		*m.chunkStart = float64(s.Start)
		if m.energy != nil {
			m.energy.Between(from, to)
		}
		runAll(m.onChunk)
	}
	if m.gradient != nil {
		m.runGradient(from, to)
	} else {
		m.runSamples(from, to)
	}
	m.flush()
}

// flush applies the updates of w that were put off, while their operands are still there.
func (m *Machine) flush() {
	if m.pairs != nil {
		m.pairs.Flush()
	}
	m.weights.Values()
}

func (m *Machine) runGradient(from, to int) {
	gain, _ := m.program.gradientGain()
	values := *m.fixedOperand(gain)
	if gain.rate == signalRate {
		m.gradient.WithVaryingGain(from, to, values[m.signals.Index(to-1)*m.signals.Row():])
	} else {
		m.gradient.WithFixedGain(from, to, values)
	}
}

func (m *Machine) runSamples(from, to int) {
	for _, c := range m.cursors {
		m.aim(c)
	}
	for n := from; n < to; n++ {
		m.n = n
		if n%dropEvery == 0 {
			m.dropDenormal()
		}
		if m.instant != nil {
			m.instant[0] = float64(n)
		}
		row := m.signals.Index(n)
		for _, c := range m.cursors {
			c.values = c.signal[row*c.stride+c.offset:][:len(c.values)]
		}
		runAll(m.onSample)
	}
}

// dropDenormal clears variables that have decayed to almost nothing, where they would stay, and be slow.
func (m *Machine) dropDenormal() {
	m.flush()
	for _, v := range m.program.variables {
		for _, b := range v.buffers() {
			if b.rate == sampleRate {
				lanes.DropDenormal(m.storage(b))
			}
		}
	}
}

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

// Fault returns the first index that was out of range, or nil. Compile finds all such faults, unless
// the run is too long to rehearse.
func (m *Machine) Fault() *Fault { return m.fault }
