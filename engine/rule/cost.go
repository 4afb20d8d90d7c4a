package rule

import (
	"slices"

	"adaptlab/engine/lanes"
)

// Cost is what running a program takes. It is known before any memory is.
type Cost struct {
	// Multiplications counts the real multiplications and divisions for one sample, on average over
	// the run. It leaves out what depends only on the parameters.
	Multiplications float64

	// Start is done once, Change at the start and after each event, and Sample for each sample.
	Start, Change, Sample Work

	// These count numbers: in each lane, in each lane for each instant of a chunk, and once in a block.
	LaneValues, ChunkValues, BlockValues int
	// BusyValues counts the vectors and matrices among LaneValues that each sample touches. They should fit the cache.
	BusyValues int

	// CompileWork is what compiling took, and ProgramValues is the memory of the Program itself.
	CompileWork   float64
	ProgramValues int
}

// Work is measured in the time of a multiplication in a vector kernel.
type Work struct{ PerLane, PerBlock float64 }

// On returns the work for a block of the given width.
func (w Work) On(width int) float64 { return w.PerLane*float64(width) + w.PerBlock }

// What other things cost, in multiplications.
const (
	callWork     = 100 // a call of a primitive
	effortWork   = 5e4 // compiling one expression or step
	bindWork     = 1e4 // making a step ready to run
	entryWork    = 3   // one entry of the simplest operations, or of a copy
	divisionWork = 8   // one entry of a division or a square root
	functionWork = 500 // one entry of a function such as exp
	plainGoWork  = 20  // a multiplication outside the kernels
	stepValues   = 48  // the memory of a step, in numbers
)

// stepCost is the cost of one step, without those within it. For a shared step, perLane is paid once.
type stepCost struct{ multiplications, perLane, calls float64 }

func costOf(s *step) stepCost {
	size, rows := float64(s.dst.size), float64(s.rows)
	switch s.kind {
	case arithmeticStep:
		return arithmeticCost(s)
	case spreadStep, countStep:
		return stepCost{perLane: plainGoWork * size, calls: 1}
	case copyStep:
		return copyCost(s)
	case pickStep, putStep:
		entries := float64(s.args[1].size * s.args[2].size)
		return stepCost{perLane: entryWork * entries, calls: 1 + entries}
	case residualStep, dotsStep:
		cost := stepCost{multiplications: size * rows, perLane: 2 * size * rows, calls: size}
		if slices.ContainsFunc(s.args, isAllOnes) {
			cost.multiplications = 0
		}
		return cost
	case productStep:
		inner := float64(s.args[0].size) / rows
		return stepCost{multiplications: size * inner, perLane: entryWork * size * (inner + 1), calls: inner * size / rows}
	case outerStep:
		return stepCost{multiplications: size, perLane: 2 * entryWork * size, calls: size / rows}
	case solveStep:
		multiplications := (rows*rows*rows-rows)/3 + rows*size
		return stepCost{multiplications: multiplications, perLane: plainGoWork*(multiplications+rows*rows) + 2*callWork*rows*rows, calls: 1}
	case fourierStep:
		// A complex transform of length L takes 2L·log₂L real multiplications if L is a power of two.
		multiplications := size * float64(sumOfPrimeFactors(s.rows)) / 2
		return stepCost{multiplications: multiplications, perLane: 4*plainGoWork*(multiplications+size) + 10*callWork, calls: 1}
	}
	return stepCost{calls: 1}
}

func arithmeticCost(s *step) stepCost {
	size := float64(s.dst.size)
	cost := stepCost{perLane: entryWork * size, calls: 1}
	switch {
	case s.op == lanes.OpMul || s.op == lanes.OpMulAdd:
		if !slices.ContainsFunc(s.args[:2], isSign) {
			cost.multiplications = size
		}
	case s.op == lanes.OpDiv:
		cost.multiplications = size
		cost.perLane = divisionWork * size
	case s.op == lanes.OpSqrt:
		cost.perLane = divisionWork * size
	case !s.op.IsVectorised():
		cost.perLane = functionWork * size
	}
	return cost
}

func copyCost(s *step) (cost stepCost) {
	for _, p := range s.pieces {
		cost.perLane += entryWork * float64(p.from.count)
		cost.calls++
		if !p.from.isContiguous() || !p.to.isContiguous() {
			cost.calls += float64(p.from.count) / 2
		}
	}
	return cost
}

// unspread returns what a value in every lane is a copy of.
func unspread(v view) view {
	if v.producer != nil && v.producer.kind == spreadStep {
		return v.producer.args[0]
	}
	return v
}

// isSign reports whether multiplying by v can only change a sign or give 0, which textbooks do not count.
func isSign(v view) bool {
	v = unspread(v)
	return v.isConstant(-1) || v.producer != nil && v.producer.kind == arithmeticStep && v.producer.op == lanes.OpSign
}

func isAllOnes(v view) bool { return unspread(v).isAllOnes }

func sumOfPrimeFactors(n int) (sum int) {
	for factor := 2; factor*factor <= n; factor++ {
		for n%factor == 0 {
			sum += factor
			n /= factor
		}
	}
	if n > 1 {
		sum += n
	}
	return sum
}

func (w *Work) add(s *step, share float64) {
	cost := costOf(s)
	w.PerBlock += share * callWork * cost.calls
	if s.kind != branchStep && s.dst.perLane {
		w.PerLane += share * cost.perLane
	} else {
		w.PerBlock += share * cost.perLane
	}
}

// Cost returns the program's cost. A step under a condition on n counts for the share of the samples that reach it.
func (p *Program) Cost() Cost { return p.cost }

func (p *Program) countCost() Cost {
	cost := Cost{CompileWork: p.compileWork + p.rehearsal.work, BusyValues: p.busyValues()}
	constants := map[*buffer]bool{}
	for _, list := range p.lists() {
		walkSteps(*list, func(s *step) {
			cost.Start.PerBlock += bindWork
			cost.BlockValues += stepValues + s.scratchValues()
			cost.ProgramValues += 2*stepValues + 8*len(s.pieces)
			for _, arg := range s.args {
				if !constants[arg.buffer] {
					constants[arg.buffer] = true
					cost.ProgramValues += len(arg.known)
				}
			}
			if list == &p.settingSteps {
				cost.Change.add(s, 1)
			} else if list != &p.chunkSteps && list != &p.sampleSteps {
				cost.Start.add(s, 1)
			}
		})
	}
	p.addSampleCost(&cost, slices.Concat(p.chunkSteps, p.sampleSteps), share{usual: 1, most: 1})
	if p.readsEnergy() {
		cost.Multiplications += float64(p.setting.Taps)
		cost.Sample.PerLane += float64(p.setting.Taps)
		cost.ChunkValues += 2
	}
	for _, s := range p.slots {
		cost.addMemory(s.slotKind)
	}
	if p.UsesStatistics() {
		cost.Change.PerBlock += 4 * plainGoWork * float64(p.inputs.correlation.count())
	}
	return cost
}

func (p *Program) addSampleCost(cost *Cost, steps []*step, reached share) {
	for _, s := range steps {
		cost.Sample.add(s, reached.most)
		if s.kind == branchStep {
			body, otherwise := p.rehearsal.sharesOf(s, p.setting.Samples)
			p.addSampleCost(cost, s.body, body)
			p.addSampleCost(cost, s.otherwise, otherwise)
		} else if s.dst.perLane && !s.isShortcut {
			cost.Multiplications += reached.usual * costOf(s).multiplications
		}
	}
}

func (p *Program) busyValues() (values int) {
	seen := map[*slot]bool{}
	walkSteps(p.sampleSteps, func(s *step) {
		for _, v := range append([]view{s.dst}, s.args...) {
			if v.buffer != nil && v.slot != nil && v.perLane && v.length > 1 && !seen[v.slot] {
				seen[v.slot] = true
				values += v.length
			}
		}
	})
	return values
}

func (cost *Cost) addMemory(s slotKind) {
	const padding = 8 // Each slot starts on a cache line.
	cost.BlockValues += padding
	cost.Start.PerBlock += callWork
	switch {
	case s.perChunk:
		cost.ChunkValues += s.length
	case s.perLane:
		cost.LaneValues += s.length
	default:
		cost.BlockValues += s.length
	}
}

// scratchValues returns the memory that a step keeps to itself.
func (s *step) scratchValues() int {
	switch s.kind {
	case solveStep:
		return s.args[0].size + s.dst.size
	case fourierStep:
		return 8 * s.rows
	}
	return 8 * len(s.pieces)
}

func (p *Program) readsEnergy() bool {
	reads := func(s *step) bool { return s.reads(p.inputs.energy.whole()) }
	return p.inputs.energy != nil && slices.ContainsFunc(slices.Concat(p.chunkSteps, p.sampleSteps), reads)
}
