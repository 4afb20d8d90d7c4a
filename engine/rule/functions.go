package rule

import (
	"maps"
	"math"
	"slices"

	"adaptlab/engine/lanes"
)

// function is one that a rule may call.
type function struct {
	usage   string
	arities []int
	compile func(*compiler, call) value
}

// call is a call of a function, with the values of its arguments.
type call struct {
	*node
	values []value
}

var functions map[string]function

// The table is filled here because it refers to the compiler, which refers to the table.
func init() {
	functions = map[string]function{
		"mod":      {"mod(a, b)", []int{2}, (*compiler).modulo},
		"min":      {"min(v) or min(a, b)", []int{1, 2}, (*compiler).extreme},
		"max":      {"max(v) or max(a, b)", []int{1, 2}, (*compiler).extreme},
		"sum":      {"sum(v) or sum(A, dimension)", []int{1, 2}, (*compiler).total},
		"mean":     {"mean(v) or mean(A, dimension)", []int{1, 2}, (*compiler).total},
		"norm":     {"norm(v), norm(v, 1) or norm(v, Inf)", []int{1, 2}, (*compiler).norm},
		"dot":      {"dot(a, b)", []int{2}, (*compiler).dot},
		"zeros":    {"zeros(rows, columns)", []int{1, 2}, (*compiler).constantMatrix},
		"ones":     {"ones(rows, columns)", []int{1, 2}, (*compiler).constantMatrix},
		"eye":      {"eye(M)", []int{1, 2}, (*compiler).constantMatrix},
		"linspace": {"linspace(first, last, count)", []int{3}, (*compiler).linearlySpaced},
		"logspace": {"logspace(first, last, count)", []int{3}, (*compiler).logarithmicallySpaced},
		"dctmtx":   {"dctmtx(M)", []int{1}, (*compiler).cosineTransform},
		"diag":     {"diag(v) or diag(A)", []int{1}, (*compiler).diagonal},
		"trace":    {"trace(A)", []int{1}, (*compiler).trace},
		"inv":      {"inv(A)", []int{1}, (*compiler).inverse},
		"toeplitz": {"toeplitz(row) or toeplitz(column, row)", []int{1, 2}, (*compiler).toeplitz},
		"fft":      {"fft(v) or fft(v, length)", []int{1, 2}, (*compiler).fourier},
		"ifft":     {"ifft(v) or ifft(v, length)", []int{1, 2}, (*compiler).fourier},
		"decide":   {"decide(y)", []int{1}, (*compiler).decide},
	}
	ofOneValue := map[string]func(*compiler, value) value{
		"abs":    (*compiler).magnitude,
		"sign":   (*compiler).sign,
		"sqrt":   analytic(lanes.OpSqrt, lanes.OpSqrtRe, lanes.OpSqrtIm),
		"tanh":   analytic(lanes.OpTanh, lanes.OpTanhRe, lanes.OpTanhIm),
		"cos":    analytic(lanes.OpCos, lanes.OpCosRe, lanes.OpCosIm),
		"sin":    analytic(lanes.OpSin, lanes.OpSinRe, lanes.OpSinIm),
		"exp":    (*compiler).exponential,
		"log":    (*compiler).logarithm,
		"log10":  (*compiler).commonLogarithm,
		"real":   func(_ *compiler, v value) value { return value{shape: v.shape, re: v.re} },
		"imag":   (*compiler).imaginaryPart,
		"conj":   (*compiler).conjugate,
		"angle":  (*compiler).angle,
		"floor":  onEachPart(lanes.OpFloor),
		"round":  onEachPart(lanes.OpRound),
		"flipud": (*compiler).upsideDown,
		"numel":  func(c *compiler, v value) value { return c.scalar(float64(v.count())) },
		"length": func(c *compiler, v value) value { return c.scalar(float64(min(v.count(), max(v.rows, v.cols)))) },
	}
	for name, f := range ofOneValue {
		functions[name] = function{name + "(v)", []int{1}, func(c *compiler, n call) value { return f(c, n.values[0]) }}
	}
}

// Functions lists the functions that a rule may call.
func Functions() []string { return slices.Sorted(maps.Keys(functions)) }

// analytic returns a function from its real form, and from the two parts of its complex form.
func analytic(realForm, realPart, imaginaryPart lanes.Operation) func(*compiler, value) value {
	return func(c *compiler, v value) value {
		if !v.isComplex() {
			return c.applied(realForm, v)
		}
		re, im := c.parts(v)
		return complexValue(v.shape, c.apply(realPart, re, im), c.apply(imaginaryPart, re, im))
	}
}

func onEachPart(op lanes.Operation) func(*compiler, value) value {
	return func(c *compiler, v value) value {
		return v.mapped(v.shape, func(part array) array { return array{view: c.apply(op, c.settle(part))} })
	}
}

func (c *compiler) imaginaryPart(v value) value {
	if !v.isComplex() {
		return c.filled(v.shape, 0)
	}
	return value{shape: v.shape, re: v.im}
}

func (c *compiler) magnitude(v value) value {
	square := c.squaredMagnitude(v)
	result := c.applied(lanes.OpAbs, v)
	if v.isComplex() {
		result = c.applied(lanes.OpSqrt, value{shape: v.shape, re: square})
	}
	result.square = square
	return result
}

// sign is v/|v|, and 0 at 0.
func (c *compiler) sign(v value) value {
	if !v.isComplex() {
		return c.applied(lanes.OpSign, v)
	}
	length := c.magnitude(v)
	return c.quotient(v, c.sum(length, c.applied(lanes.OpEqual, length, c.scalar(0))))
}

func (c *compiler) angle(v value) value {
	re, im := c.parts(v)
	return realValue(v.shape, c.apply(lanes.OpAngle, re, im))
}

func (c *compiler) polar(length, angle value) value {
	turn := value{shape: angle.shape, re: c.applied(lanes.OpCos, angle).re, im: c.applied(lanes.OpSin, angle).re}
	return c.entrywiseProduct(length, turn)
}

func (c *compiler) exponential(v value) value {
	length := c.applied(lanes.OpExp, v)
	if !v.isComplex() {
		return length
	}
	return c.polar(length, c.imaginaryPart(v))
}

func (c *compiler) logarithm(v value) value {
	if !v.isComplex() {
		return c.applied(lanes.OpLog, v)
	}
	return value{shape: v.shape, re: c.applied(lanes.OpLog, c.magnitude(v)).re, im: c.angle(v).re}
}

func (c *compiler) commonLogarithm(v value) value {
	if !v.isComplex() {
		return c.applied(lanes.OpLog10, v)
	}
	return c.quotient(c.logarithm(v), c.scalar(math.Ln10))
}

func (c *compiler) modulo(n call) value {
	for i, v := range n.values {
		if v.isComplex() {
			fail(n.args[i].span, "%s can be complex, and mod takes real numbers.", quote(n.args[i]))
		}
	}
	a, b := c.conformed(n.node, n.values[0], n.values[1])
	return c.applied(lanes.OpMod, a, b)
}

// decide returns the nearest symbol. A value halfway between two levels goes to the upper one.
func (c *compiler) decide(n call) value {
	symbols := c.setting.Symbols
	if symbols.Levels == 0 {
		fail(n.span, "decide picks the nearest symbol, and this scenario has no symbols. Use it to equalise a channel.")
	}
	nearest := func(v value) array {
		half := float64(symbols.Levels / 2)
		level := c.applied(lanes.OpFloor, c.quotient(v, c.scalar(symbols.Spacing)))
		level = c.applied(lanes.OpMin, c.applied(lanes.OpMax, level, c.scalar(-half)), c.scalar(half-1))
		return c.entrywiseProduct(c.sum(level, c.scalar(0.5)), c.scalar(symbols.Spacing)).re
	}
	v := n.values[0]
	result := value{shape: v.shape, re: nearest(value{shape: v.shape, re: v.re})}
	if symbols.Complex {
		result.im = nearest(c.imaginaryPart(v))
	}
	return result
}
