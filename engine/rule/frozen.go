package rule

import (
	"cmp"
	"slices"
)

// KeepsSignalState reports whether the error may depend on more than w and x. It does if the rule has
// its own output, or if that output goes along a secondary path.
func (p *Program) KeepsSignalState() bool { return p.rule.HasOutput() }

// learnedNames lists the weights of such a rule: w, and each other variable that the
// output reads and that the update moves by the data, as in a = a + g*v. A delay line is not among them.
func (p *Program) learnedNames() []string {
	mentions := func(expression *node, name string) (found bool) {
		expression.walk(func(n *node) { found = found || n.text == name && (n.kind == nameNode || n.kind == callNode) })
		return found
	}
	inOutput := func(name string) (found bool) {
		walkStatements(p.rule.output, func(s *statement) { found = found || mentions(s.value, name) })
		return found
	}
	names := []string{"w"}
	walkStatements(p.rule.update, func(s *statement) {
		if s.kind != assignStatement {
			return
		}
		name := s.target.text
		variable := p.variables[name]
		accumulates := s.value.isBinary("+", "-") && mentions(s.value, name)
		isOwn := variable != nil && !isPerSample(name) && !slices.Contains(names, name)
		if accumulates && isOwn && variable.re.perLane && inOutput(name) {
			names = append(names, name)
		}
	})
	return names
}

// learnedInScript returns learnedNames as a script spells them.
func (p *Program) learnedInScript(renamed map[string]string) []string {
	names := p.learnedNames()
	for i, name := range names {
		names[i] = cmp.Or(renamed[name], name)
	}
	return names
}

// RunFrozen is Run, but it puts the weights back after each sample. The update still runs, since it
// may move along a delay line that the output reads.
func (m *Machine) RunFrozen(from, to int) {
	var weights, held [][]float64
	for _, name := range m.program.learnedNames() {
		for _, b := range m.program.variables[name].buffers() {
			weights = append(weights, m.storage(b))
			held = append(held, slices.Clone(m.storage(b)))
		}
	}
	for n := from; n < to; n++ {
		m.Run(n, n+1)
		for i, values := range weights {
			copy(values, held[i])
		}
	}
}
