package rule

import (
	"math"
	"slices"
	"strings"
)

// isValue reports whether a name is that of a value, and not of a function. As in MATLAB, a variable hides a function.
func (c *compiler) isValue(name string) bool {
	return c.assigned[name] || c.values[name] != nil || c.isGiven(name) || isPerSample(name)
}

func isPerSample(name string) bool { return slices.Contains([]string{"x", "d", "n", "y", "e"}, name) }

// isGiven reports whether a name has a value until the rule gives it another.
func (c *compiler) isGiven(name string) bool {
	_, ok := c.given[name]
	return ok
}

// declareGiven makes the values of the constants, R, p and the parameters.
func (c *compiler) declareGiven() {
	c.given = map[string]value{"pi": c.scalar(math.Pi), "Inf": c.scalar(math.Inf(1))}
	if taps := c.setting.Taps; taps > 0 {
		c.given["M"] = c.scalar(float64(taps))
		c.inputs.correlation = newStatistic(shape{rows: taps, cols: taps}, c.setting.Complex)
		c.inputs.crossCorrelation = newStatistic(column(taps), c.setting.Complex)
		c.given["R"] = c.inputs.correlation
		c.given["p"] = c.inputs.crossCorrelation
		c.declarePaths()
	}
	for i, name := range c.parameterNames {
		list := c.setting.Parameters[name]
		v := newGiven(column(list.Len()), list.Complex())
		p := parameter{name: name, value: v, fixed: c.fixed&(1<<i) != 0}
		for part, b := range v.buffers() {
			b.known = partOf(list, part)
			if p.fixed {
				b.role = constantRole
			} else {
				b.needs = 1 << i
			}
		}
		c.given[name] = v
		c.parameters = append(c.parameters, p)
	}
}

func newGiven(size shape, isComplex bool) value {
	newPart := func() view { return (&buffer{length: size.count(), role: givenRole}).whole() }
	if isComplex {
		return complexValue(size, newPart(), newPart())
	}
	return realValue(size, newPart())
}

// newStatistic returns a given value that comes from the problem, and so is not known before the run.
func newStatistic(size shape, isComplex bool) value {
	v := newGiven(size, isComplex)
	for _, b := range v.buffers() {
		b.fromStatistics = true
	}
	return v
}

// lookUp returns the value of the name in a name or an index.
func (c *compiler) lookUp(n *node) value {
	name := n.text
	if v := c.values[name]; v != nil {
		return *v
	}
	v, ok := c.given[name]
	switch {
	case !ok || c.inherited[name]:
		panic(c.undefined(n))
	case c.assigned[name]:
		// The rule reads R, say, and also assigns to it. So R is a variable that starts as given.
		c.inherited[name] = true
		panic(restart{})
	}
	return v
}

// undefined explains a name that has no value where it is read.
func (c *compiler) undefined(n *node) *Fault {
	name := n.text
	span := n.span
	if n.kind == callNode {
		span.EndLine = span.Line
		span.EndColumn = span.Column + len(name)
	}
	f, isFunction := functions[name]
	switch {
	case c.setting.Taps == 0:
		return faultAt(span, "%s is not defined. %s", name, strings.TrimSpace("Write numbers here. "+missingConstants[name]))
	case isPerSample(name) && c.inSetup:
		return faultAt(span, "%s has no value in the setup, which runs once, before the first sample.", name)
	case isPerSample(name):
		return faultAt(span, "%s has no value yet: the output sets y, and e = d - y comes after it. "+
			"For its last value, give it a first one in the setup.", name)
	case c.variables[name] != nil:
		return faultAt(span, "%s is set only on some paths to here. Give it a first value in the setup.", name)
	case isFunction && !c.assigned[name]:
		return faultAt(span, "%s is a function, and is written %s.", name, f.usage)
	}
	otherName := otherNameHint(name, c.parameterNames)
	fault := faultAt(span, "%s is not defined. %sMake it a parameter, or give it a value in the setup.", name, otherName)
	if c.assigned[name] {
		fault.Message = name + " is used before it has a value. " + otherName + "Give it a first value in the setup, or make it a parameter."
	} else if hint, ok := missingConstants[name]; ok {
		fault.Message = name + " is not defined. " + hint
		return fault
	}
	fault.Undefined = name
	return fault
}
