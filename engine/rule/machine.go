package rule

import (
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

// Fault returns the first index that was out of range, or nil. Compile finds all such faults, unless
// the run is too long to rehearse.
func (m *Machine) Fault() *Fault { return m.fault }
