package rule

import (
	"cmp"
	"slices"

	"adaptlab/engine/lanes"
)

// array is a real array times scalar factors that have not been applied yet. Keeping them apart
// turns mu*x*e/s into one product of scalars and one pass over x.
//
// Shared values have no factors. They are worked out in the order of the text, since an index or a
// condition on n must round just as it does in MATLAB.
type array struct {
	view
	factors []factor
}

type factor struct {
	view
	divides bool
}

func (a array) exists() bool { return a.buffer != nil }

func (a array) dependsOnData() bool { return a.perLane || len(a.factors) > 0 }

func (a array) with(factors ...factor) array {
	return array{view: a.view, factors: slices.Concat(a.factors, factors)}
}

// rearranged returns the array with its entries replaced, and its factors kept.
func (a array) rearranged(entries view) array { return array{view: entries, factors: a.factors} }

// settle applies the factors.
func (c *compiler) settle(a array) view {
	switch {
	case len(a.factors) == 0:
		return a.view
	case a.size == 1:
		return c.product(ordered(a.with(factor{view: a.view}).factors))
	case len(a.factors) == 1 && a.factors[0].divides && a.factors[0].role == constantRole:
		// A reciprocal would be faster, but floor(v/49) must be 1 where v is 49.
		return c.apply(lanes.OpDiv, a.view, a.factors[0].view)
	}
	return c.apply(lanes.OpMul, c.product(ordered(a.factors)), a.view)
}

// ordered sorts factors so that those which change least often are multiplied first.
func ordered(factors []factor) []factor {
	rank := func(f factor) int {
		rank := 2 * int(f.rate)
		if f.perLane {
			rank++
		}
		return rank
	}
	factors = slices.Clone(factors)
	slices.SortStableFunc(factors, func(a, b factor) int { return cmp.Compare(rank(a), rank(b)) })
	return factors
}

// product multiplies scalars together, starting from the first that does not divide.
func (c *compiler) product(factors []factor) view {
	start := slices.IndexFunc(factors, func(f factor) bool { return !f.divides })
	result := c.number(1)
	if start >= 0 {
		result = factors[start].view
	}
	for i, f := range factors {
		switch {
		case f.divides:
			result = c.apply(lanes.OpDiv, result, f.view)
			if start < 0 && i == 0 && result.producer != nil {
				result.producer.isShortcut = true
			}
		case i != start:
			result = c.apply(lanes.OpMul, result, f.view)
		}
	}
	return result
}

// times returns a·b, entry by entry.
func (c *compiler) times(a, b array) array {
	c.spend(len(a.factors) + len(b.factors))
	switch {
	case !a.dependsOnData() && !b.dependsOnData():
		return array{view: c.apply(lanes.OpMul, a.view, b.view)}
	case b.size == 1:
		return a.with(b.factors...).with(factor{view: b.view})
	case a.size == 1:
		return c.times(b, a)
	}
	return a.with(b.factors...).rearranged(c.apply(lanes.OpMul, a.view, b.view))
}

// over returns a/b, entry by entry.
func (c *compiler) over(a, b array) array {
	divisor := c.settle(b)
	if divisor.size == 1 && (a.dependsOnData() || divisor.perLane) {
		return a.with(factor{view: divisor, divides: true})
	}
	return a.rearranged(c.apply(lanes.OpDiv, a.view, divisor))
}

func (c *compiler) negated(a array) array { return c.times(a, array{view: c.number(-1)}) }

// plus returns a + b, entry by entry, and applies the last factor of one of them in the same step.
func (c *compiler) plus(a, b array) array {
	if gain, rest, ok := c.split(b); ok {
		return array{view: c.apply(lanes.OpMulAdd, gain, rest, c.settle(a))}
	}
	if gain, rest, ok := c.split(a); ok {
		return array{view: c.apply(lanes.OpMulAdd, gain, rest, c.settle(b))}
	}
	return array{view: c.addOrSubtract(lanes.OpAdd, c.settle(a), c.settle(b))}
}

func (c *compiler) minus(a, b array) array {
	if len(b.factors) > 0 {
		return c.plus(a, c.negated(b))
	}
	return array{view: c.addOrSubtract(lanes.OpSub, c.settle(a), b.view)}
}

// split writes an array as a scalar gain times the rest, if it ends in a multiplication.
func (c *compiler) split(a array) (gain, rest view, ok bool) {
	if len(a.factors) == 0 {
		return gain, rest, false
	}
	if a.size != 1 {
		return c.product(ordered(a.factors)), a.view, true
	}
	factors := ordered(a.with(factor{view: a.view}).factors)
	last := factors[len(factors)-1]
	if last.divides {
		return gain, rest, false
	}
	return c.product(factors[:len(factors)-1]), last.view, true
}

// transposed returns the transpose of a matrix that has the given size.
func (c *compiler) transposed(matrix view, size shape) view {
	if size.isVector() || matrix.size == 0 {
		return matrix
	}
	if matrix.transposes.buffer != nil && matrix == matrix.whole() && matrix.producer.rows == size.rows {
		return matrix.transposes
	}
	c.spendOnPieces(size.rows)
	pieces := make([]piece, size.rows)
	for i := range pieces {
		pieces[i].from = run{first: i, stride: size.rows, count: size.cols}
		pieces[i].to = contiguous(i*size.cols, size.cols)
	}
	result := c.emit(&step{kind: copyStep, args: []view{matrix}, pieces: pieces, rows: size.cols}, matrix.size)
	if result.role == temporaryRole && result.known == nil {
		result.transposes = matrix
	}
	return result
}

// matrixProduct returns a·b, where a has the given size and b has cols columns.
func (c *compiler) matrixProduct(a array, size shape, b array, cols int) array {
	count := size.rows * cols
	result := a.with(b.factors...)
	switch {
	case size.cols == 0 || count == 0:
		return array{view: c.repeat(c.number(0), count)}
	case size.rows == 1 && a.view == b.view && a.buffer == c.inputs.x && cols == 1 && a.size == a.length && !c.setting.Complex:
		return result.rearranged(c.inputs.energy.whole())
	case size.rows == 1:
		return result.rearranged(c.emit(&step{kind: dotsStep, args: c.alike(b.view, a.view), rows: size.cols}, count))
	case size.cols > 1 && (!a.perLane || a.transposes.buffer != nil):
		// A shared matrix stays shared, since a copy in every lane would not fit the cache.
		args := []view{c.transposed(a.view, size), b.view}
		if a.perLane {
			args = c.alike(args...)
		}
		return result.rearranged(c.emit(&step{kind: dotsStep, args: args, rows: size.cols}, count))
	}
	// The factors of an outer product go on one of its vectors, which is far smaller.
	if size.cols == 1 {
		args := c.alike(c.settle(result), b.view)
		return array{view: c.emit(&step{kind: productStep, args: args, rows: size.rows}, count)}
	}
	return result.rearranged(c.emit(&step{kind: productStep, args: c.alike(a.view, b.view), rows: size.rows}, count))
}
