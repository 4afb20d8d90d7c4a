package rule

import (
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
)

// Evaluate refuses a constant that would take more than these.
const (
	maxConstantWork   = 3e9
	maxConstantValues = 1 << 22
)

// Matrix is the value of a constant.
type Matrix struct {
	Rows, Cols int
	// Entries go column by column. They may be infinite or NaN.
	Entries param.List
}

// At returns the entry in row i and column j, counted from 0.
func (m Matrix) At(i, j int) complex128 { return m.Entries.At(j*m.Rows + i) }

// Evaluate returns the value of an expression such as "1:25" or "toeplitz([1 0.5])". The expression
// may use the given names, each of which is a column.
func Evaluate(text string, names map[string]param.List) (m Matrix, err error) {
	defer catch(&err)
	p := newParser("", text, maxConstantLength)
	p.skip("\n")
	expression := p.expression()
	p.skip(";", "\n")
	if p.token.kind != finalToken {
		p.failAfterExpression()
	}
	return evaluateTree(expression, names), nil
}

// EvaluateEntries is Evaluate for the entries of a matrix without its square brackets, such as "1 0.5; 0.5 1".
// It takes the brackets too, since a matrix of one matrix is that matrix.
func EvaluateEntries(text string, names map[string]param.List) (m Matrix, err error) {
	defer catch(&err)
	return evaluateTree(newParser("", text, maxConstantLength).entries(), names), nil
}

// entries reads the whole text as the inside of a matrix.
func (p *parser) entries() *node {
	p.inMatrix = true
	start := p.token.span
	matrix := newNode(matrixNode, "", start, p.rows()...)
	if p.token.kind != finalToken {
		p.failAfterExpression()
	}
	return matrix
}

// resultName is the variable that takes the value of an expression. No text can spell it.
const resultName = "the result"

func evaluateTree(expression *node, names map[string]param.List) Matrix {
	program, _ := compileExpression(expression, names)
	m, steps := newExpressionMachine(program, names)
	runAll(steps)
	if m.fault != nil {
		panic(m.fault)
	}
	size := program.variables[resultName].shape
	return Matrix{Rows: size.rows, Cols: size.cols, Entries: m.Value(resultName, 0)}
}

// compileExpression makes the expression the setup of a program that has no filter.
func compileExpression(expression *node, names map[string]param.List) (*Program, Cost) {
	assignment := &statement{kind: assignStatement, target: named(resultName), value: expression}
	program := settle(&Rule{setup: []*statement{assignment}}, Setting{Parameters: names}, func(c *compiler) {
		c.setupSteps = c.within(func() { c.run(c.rule.setup) })
	})
	program.optimise()
	cost := program.countCost()
	if cost.Start.PerBlock > maxConstantWork || cost.BlockValues > maxConstantValues {
		fail(expression.span, "This is too large to work out.")
	}
	return program, cost
}

// newExpressionMachine returns a machine with the names loaded, and the steps that work out the expression.
func newExpressionMachine(program *Program, names map[string]param.List) (*Machine, []func()) {
	m := &Machine{program: program, signals: &lanes.Signals{Block: &lanes.Block{Width: 1}}, n: -1}
	for _, slot := range program.slots {
		m.memory = append(m.memory, make([]float64, slot.length))
	}
	for _, q := range program.parameters {
		m.loadParameter(q, names[q.name])
	}
	return m, m.binder(m.fixedOperand).bindAll(program.setupSteps)
}
