package rule

import "adaptlab/engine/lanes"

// rate says how often a value changes. A step runs no more often than its operands change.
type rate uint8

const (
	settingRate rate = iota // only with the parameters, R and p
	signalRate              // at each sample, but with the input alone, so a chunk is done at once
	sampleRate
)

type role uint8

const (
	temporaryRole role = iota // written by one step
	constantRole
	variableRole
	givenRole  // written by the machine: a parameter, R, p or n
	signalRole // x, d, e or ‖x‖², which move along the chunk
)

// parameterSet has a bit for each parameter, in the order of their names.
type parameterSet uint64

// buffer is an array of real numbers. A complex value has two.
type buffer struct {
	length int
	role   role
	rate   rate
	// perLane marks one that depends on the data. The others are shared by all the lanes.
	perLane bool
	// fromStatistics marks one that depends on R or p. It may be shared, but is not known before the run.
	fromStatistics bool

	// known holds the numbers if they can be worked out before the run. They stay the same for as
	// long as the parameters in needs do.
	known []float64
	needs parameterSet

	isAllOnes  bool  // so a product with it is only a sum
	version    int   // how many stores to it have been compiled
	producer   *step // of a temporary
	transposes view  // the matrix of which it is the transpose, if any

	// slot is its place in a machine's memory. Temporaries that are never needed together share one.
	slot *slot
}

// view is a stretch of a buffer. Matrices are stored column by column.
type view struct {
	*buffer
	offset, size int
}

func (b *buffer) whole() view { return view{buffer: b, size: b.length} }

func (v view) part(offset, size int) view {
	return view{buffer: v.buffer, offset: v.offset + offset, size: size}
}

func (v view) overlaps(other view) bool {
	return v.buffer == other.buffer && v.offset < other.offset+other.size && other.offset < v.offset+v.size
}

// numbers returns the view's part of a buffer whose numbers are known.
func (v view) numbers() []float64 { return v.known[v.offset:][:v.size] }

func (v view) isConstant(number float64) bool {
	return v.role == constantRole && v.size == 1 && v.numbers()[0] == number
}

type stepKind uint8

const (
	arithmeticStep stepKind = iota // dst = op(args), entry by entry; an operand of size 1 serves every entry
	spreadStep                     // dst = args[0], from shared to every lane
	countStep                      // dst = 0, 1, 2, …
	copyStep                       // each of pieces, from args to dst
	pickStep                       // dst = args[0](args[1], args[2]), where args[0] has the given rows
	putStep                        // dst(args[1], args[2]) = args[0], where dst has the given rows
	dotsStep                       // dst = args[0]ᵀ·args[1], which both have the given rows
	productStep                    // dst = args[0]·args[1], where dst has the given rows
	outerStep                      // dst = op(args[2], args[0]·args[1]): a sum or difference with a column times a row
	residualStep                   // dst = args[2] − args[0]ᵀ·args[1]
	solveStep                      // dst = args[0]⁻¹·args[1], which both have the given rows
	fourierStep                    // dst = the DFT of each column; real parts come first, in args[0] too
	branchStep                     // if args[0] ≠ 0, body, else otherwise
)

// step is one operation of a Program.
type step struct {
	kind            stepKind
	op              lanes.Operation
	dst             view
	args            []view
	rows            int
	pieces          []piece
	body, otherwise []*step
	// isShortcut marks a reciprocal that the rule does not ask for. It replaces divisions, which count in its place.
	isShortcut bool
	// versions are those of the operands when the step was compiled.
	versions [3]int
	// index is the expression to blame if a pick or a put is out of range.
	index *node
}

// operandsUnchanged reports whether nothing has been stored to the operands since the step was compiled.
func (s *step) operandsUnchanged() bool {
	for i, arg := range s.args {
		if arg.version != s.versions[i] {
			return false
		}
	}
	return true
}

// run is the positions first, first + stride, and so on.
type run struct{ first, stride, count int }

// piece copies some positions of one of a step's operands to as many of its destination.
type piece struct {
	arg      int
	from, to run
}

func contiguous(first, count int) run { return run{first: first, stride: 1, count: count} }

func (r run) isContiguous() bool { return r.stride == 1 || r.count == 1 }

// walkSteps calls visit for each step, those within branches included, in the order in which they run.
func walkSteps(steps []*step, visit func(*step)) {
	for _, s := range steps {
		visit(s)
		walkSteps(s.body, visit)
		walkSteps(s.otherwise, visit)
	}
}

// reads reports whether the step, or any within it, reads from v.
func (s *step) reads(v view) bool {
	found := false
	walkSteps([]*step{s}, func(s *step) {
		for _, arg := range s.args {
			found = found || arg.overlaps(v)
		}
	})
	return found
}

// writes reports whether the step, or any within it, writes to v.
func (s *step) writes(v view) bool {
	found := false
	walkSteps([]*step{s}, func(s *step) { found = found || s.dst.overlaps(v) })
	return found
}
