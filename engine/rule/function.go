package rule

import (
	"slices"

	"adaptlab/engine/param"
)

// Function is a vector that is written in terms of the instant n, such as "[1; cos(2*pi*n/1000)]".
// It does not change, and is safe for concurrent use.
type Function struct {
	program *Program
	cost    Cost
	// Text is what it was compiled from.
	Text string
	// Len is the number of entries, which is the same at every n.
	Len     int
	Complex bool
	// Varies is false if the text does not mention n.
	Varies bool
}

// functionNames are those that a Function may use. The value of n is only a stand-in.
var functionNames = map[string]param.List{
	"n": param.Real(0),
	"i": param.Separate([]float64{0, 1}, 2),
	"j": param.Separate([]float64{0, 1}, 2),
}

// CompileFunction checks the text of a row or a column. Its square brackets may be left out.
func CompileFunction(text string) (f *Function, err error) {
	defer catch(&err)
	p := newParser("", text, MaxLength)
	expression := p.entries()
	program, cost := compileExpression(expression, functionNames)
	result := program.variables[resultName]
	switch {
	case program.IsFixed("n"):
		fail(expression.span, "Here n cannot set a size, a range or an index.")
	case result.count() == 0 || result.rows > 1 && result.cols > 1:
		fail(expression.span, "This is %v, but one row or one column is needed.", result.shape)
	}
	f = &Function{program: program, cost: cost, Text: text, Len: result.count(), Complex: result.isComplex()}
	expression.walk(func(n *node) { f.Varies = f.Varies || n.isName("n") })
	return f, nil
}

// Work returns the cost of compiling it, and that of each instant, in multiplications.
func (f *Function) Work() (compiling, perInstant float64) {
	return f.cost.CompileWork, f.cost.Start.On(1)
}

// Tabulate returns the entries at each of the instants from … to−1 in turn. They may be infinite or NaN.
func (f *Function) Tabulate(from, to int) ([]complex128, error) {
	m, steps := newExpressionMachine(f.program, functionNames)
	n := f.program.parameters[slices.IndexFunc(f.program.parameters, func(q parameter) bool { return q.name == "n" })]
	result := f.program.variables[resultName]
	re, im := m.storage(result.re.buffer), make([]float64, f.Len)
	if f.Complex {
		im = m.storage(result.im.buffer)
	}
	table := make([]complex128, 0, (to-from)*f.Len)
	instant := param.Real(0)
	for m.n = from; m.n < to; m.n++ {
		instant.Re[0] = float64(m.n)
		m.loadParameter(n, instant)
		runAll(steps)
		if m.fault != nil {
			return nil, m.fault
		}
		for k := range f.Len {
			table = append(table, complex(re[k], im[k]))
		}
	}
	return table, nil
}
