package rule

import "math"

// linearlySpaced returns linspace(first, last, count). As in MATLAB, a single value is the last.
func (c *compiler) linearlySpaced(n call) value {
	first := c.knownNumber(n.args[0], n.values[0], "the start of a range")
	last := c.knownNumber(n.args[1], n.values[1], "the end of a range")
	count := c.size(n, 2)
	if count < 2 {
		return c.filled(shape{rows: 1, cols: count}, last)
	}
	return c.rangeValue(numberRange{first: c.scalar(first), stride: (last - first) / float64(count-1), count: count})
}

// logarithmicallySpaced returns logspace(first, last, count), which is 10.^linspace(first, last, count).
func (c *compiler) logarithmicallySpaced(n call) value {
	if c.knownNumber(n.args[1], n.values[1], "the end of a range") == math.Pi {
		fail(n.args[1].span, "MATLAB ends this at π, and NumPy at 10^π. To end at π, write log10(pi).")
	}
	return c.power(c.scalar(10), c.linearlySpaced(n))
}
