package rule

import (
	"math"

	"adaptlab/engine/lanes"
)

// binder turns steps into functions that work on particular memory.
type binder struct {
	width int
	place func(view) lanes.Operand
	// outOfRange is told of an index that is not a position. Such a read gives NaN, and such a write does nothing.
	outOfRange func(*step, float64, int)
	// special holds the steps that have been bound in some other way. One that needs no action has nil.
	special map[*step]func()
}

func runAll(actions []func()) {
	for _, action := range actions {
		action()
	}
}

func (b *binder) bindAll(steps []*step) (actions []func()) {
	var arithmetic []lanes.Instruction
	for _, s := range steps {
		action, isSpecial := b.special[s]
		if s.kind == arithmeticStep && !isSpecial {
			arithmetic = append(arithmetic, lanes.Instruction{Op: s.op, Width: b.widthOf(s.dst), Dst: b.place(s.dst), Args: b.operands(s)})
			continue
		}
		if isSpecial && action == nil {
			continue
		}
		if !isSpecial {
			action = b.bind(s)
		}
		actions = append(append(actions, lanes.Arithmetic(arithmetic...)...), action)
		arithmetic = nil
	}
	return append(actions, lanes.Arithmetic(arithmetic...)...)
}

func (b *binder) operands(s *step) []lanes.Operand {
	operands := make([]lanes.Operand, len(s.args))
	for i, arg := range s.args {
		operands[i] = b.place(arg)
	}
	return operands
}

func (b *binder) widthOf(v view) int {
	if v.perLane {
		return b.width
	}
	return 1
}

// bind takes any step but arithmetic.
func (b *binder) bind(s *step) func() {
	args := b.operands(s)
	if s.kind == branchStep {
		return branch(args[0], b.bindAll(s.body), b.bindAll(s.otherwise))
	}
	dst := b.place(s.dst)
	width := b.widthOf(s.dst)
	switch s.kind {
	case spreadStep:
		return func() { lanes.Broadcast(*dst, *args[0], width) }
	case countStep:
		return func() { count(*dst) }
	case copyStep:
		return func() { copyPieces(*dst, args, s.pieces, width) }
	case pickStep, putStep:
		return b.bindIndexed(s, dst, args)
	}
	return bindAlgebra(s, dst, args, width)
}

func bindAlgebra(s *step, dst lanes.Operand, args []lanes.Operand, width int) func() {
	a, b := args[0], args[len(args)-1]
	rows := s.rows
	switch {
	case s.kind == residualStep:
		x, d := args[1], args[2]
		return func() { lanes.Residual(*dst, *d, *a, *x) }
	case s.kind == dotsStep && s.dst.perLane && !s.args[0].perLane:
		return func() { lanes.SharedDots(*dst, *a, *b, rows, width) }
	case s.kind == dotsStep && s.dst.size == 1:
		return func() { lanes.Dot(*dst, *a, *b) }
	case s.kind == dotsStep:
		return func() { lanes.Dots(*dst, *a, *b, rows, width) }
	case s.kind == productStep:
		return func() { lanes.Product(*dst, *a, *b, rows, width) }
	case s.kind == outerStep:
		row, matrix := args[1], args[2]
		return func() { lanes.WithOuterProduct(*dst, *matrix, s.op, *a, *row, width) }
	case s.kind == solveStep:
		solver := lanes.NewSolver(rows, s.dst.size/rows)
		return func() { solver.Solve(*dst, *a, *b, width) }
	}
	fourier := lanes.NewFourier(rows)
	return func() { fourier.Transform(*dst, *a, width) }
}

func branch(condition lanes.Operand, body, otherwise []func()) func() {
	return func() {
		if (*condition)[0] != 0 {
			runAll(body)
		} else {
			runAll(otherwise)
		}
	}
}

func count(dst []float64) {
	for i := range dst {
		dst[i] = float64(i)
	}
}

func copyPieces(dst []float64, sources []lanes.Operand, pieces []piece, width int) {
	for i := range pieces {
		from, to := &pieces[i].from, &pieces[i].to
		source := *sources[pieces[i].arg]
		switch {
		case from.isContiguous() && to.isContiguous():
			copy(dst[to.first*width:], source[from.first*width:][:from.count*width])
		case width == 1:
			for k := range from.count {
				dst[to.first+k*to.stride] = source[from.first+k*from.stride]
			}
		default:
			for k := range from.count {
				copy(dst[(to.first+k*to.stride)*width:], source[(from.first+k*from.stride)*width:][:width])
			}
		}
	}
}

// bindIndexed binds a pick or a put.
func (b *binder) bindIndexed(s *step, dst lanes.Operand, args []lanes.Operand) func() {
	width := b.widthOf(s.dst)
	source, down, across := args[0], args[1], args[2]
	return func() {
		if !b.inRange(s, *down, *across) {
			if s.kind == pickStep {
				lanes.Fill(*dst, math.NaN())
			}
			return
		}
		next := 0
		for _, j := range *across {
			for _, i := range *down {
				entry := ((int(j)-1)*s.rows + int(i) - 1) * width
				if s.kind == pickStep {
					copy((*dst)[next:], (*source)[entry:][:width])
				} else {
					copy((*dst)[entry:], (*source)[next:][:width])
				}
				next += width
			}
		}
	}
}

func (b *binder) inRange(s *step, down, across []float64) bool {
	indexed := s.dst
	if s.kind == pickStep {
		indexed = s.args[0]
	}
	allWithin := func(numbers []float64, length int) bool {
		for _, number := range numbers {
			if !isPosition(number, length) {
				b.outOfRange(s, number, length)
				return false
			}
		}
		return true
	}
	return allWithin(down, s.rows) && allWithin(across, indexed.size/s.rows)
}
