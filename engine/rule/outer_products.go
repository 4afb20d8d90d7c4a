package rule

import "adaptlab/engine/lanes"

// This file adds outer products straight onto a matrix, as in P − k*g', so that they are never stored.

// outerProductsIn returns the steps whose outer products add up to v. It returns nil unless v is
// nothing else, changes with each sample, and could be computed again from the same operands.
func outerProductsIn(v view) []*step {
	s := v.producer
	if s == nil || v != v.whole() || !v.perLane || v.rate != sampleRate || !s.operandsUnchanged() {
		return nil
	}
	if s.kind == productStep && s.args[0].size == s.rows {
		return []*step{s}
	}
	if s.kind != outerStep {
		return nil
	}
	earlier := outerProductsIn(s.args[2])
	if earlier == nil {
		return nil
	}
	return append(earlier, s)
}

// addOrSubtract returns a + b or a − b, entry by entry.
func (c *compiler) addOrSubtract(op lanes.Operation, a, b view) view {
	products := outerProductsIn(b)
	if products == nil || a.size != b.size {
		return c.apply(op, a, b)
	}
	sum := c.spread(a)
	for _, product := range products {
		isSubtracted := product.kind == outerStep && product.op == lanes.OpSub
		s := &step{kind: outerStep, op: lanes.OpAdd, args: []view{product.args[0], product.args[1], sum}, rows: product.rows}
		if isSubtracted != (op == lanes.OpSub) {
			s.op = lanes.OpSub
		}
		sum = c.emit(s, b.size)
	}
	return sum
}
