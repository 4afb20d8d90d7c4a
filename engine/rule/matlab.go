package rule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adaptlab/engine/param"
)

// matlabReserved holds the keywords of MATLAB and Octave that the scanner lets through, and the
// functions that a printed rule may call by itself.
var matlabReserved = strings.Fields(`arguments enumeration events methods properties spmd ans varargin varargout
	end_try_catch end_unwind_protect endarguments endclassdef endenumeration endevents endfunction endmethods
	endparfor endproperties endspmd endswitch endwhile unwind_protect unwind_protect_cleanup
	pi Inf sqrt cos min max floor real imag`)

// MATLAB prints the program for MATLAB and GNU Octave. Reserved lists the names that the script
// around it uses, those of the functions that it calls included.
func (p *Program) MATLAB(reserved ...string) Script {
	m := matlabPrinter{program: p, renamed: p.renames(slices.Concat(matlabReserved, reserved))}
	script := Script{Output: m.statements(p.rule.output), Update: m.statements(p.rule.update), assign: m.assign}
	for _, q := range p.parameters {
		script.Parameters = append(script.Parameters, m.assign(q.name, p.setting.Parameters[q.name]))
	}
	script.Learned = p.learnedInScript(m.renamed)
	script.Setup = m.definitions()
	for _, name := range p.inheritedNames() {
		script.Setup = append(script.Setup, m.name(name)+" = "+name+";")
	}
	script.Setup = append(script.Setup, m.statements(p.rule.setup)...)
	if !p.rule.HasOutput() {
		script.Output = []string{"y = w'*x;"}
	}
	return script
}

// matlabText prints an expression in a standard form.
func matlabText(n *node) string { return matlabPrinter{}.expression(n) }

// quote returns an expression for a message.
func quote(n *node) string { return shorten(matlabText(n)) }

// matlabPrinter prints a program's statements. With no program, it prints any expression as it stands.
type matlabPrinter struct {
	program *Program
	renamed map[string]string
}

func (m matlabPrinter) name(name string) string { return cmp.Or(m.renamed[name], name) }

func (m matlabPrinter) assign(name string, list param.List) string {
	entries := strings.Join(formatEntries(list, "i"), "; ")
	if list.Len() > 1 {
		entries = "[" + entries + "]"
	}
	return m.name(name) + " = " + entries + ";"
}

// definitions defines the functions that plain MATLAB lacks.
func (m matlabPrinter) definitions() []string {
	var lines []string
	if m.program.calls("dctmtx") {
		lines = append(lines, "dctmtx = @(m) sqrt((1 + ((0:m-1)' > 0))/m).*cos(pi*(0:m-1)'*((0:m-1) + 0.5)/m);")
	}
	if m.program.calls("decide") {
		symbols := m.program.setting.Symbols
		nearest := func(part string) string {
			return fmt.Sprintf("%[2]s*(min(max(floor(%[1]s(v)/%[2]s), %[3]d), %[4]d) + 0.5)",
				part, formatNumber(symbols.Spacing), -symbols.Levels/2, symbols.Levels/2-1)
		}
		symbol := nearest("real")
		if symbols.Complex {
			symbol += " + 1i*" + nearest("imag")
		}
		lines = append(lines, "decide = @(v) "+symbol+";")
	}
	return lines
}

func (m matlabPrinter) statements(statements []*statement) []string {
	var lines []string
	for _, s := range statements {
		if !m.program.reached[s] {
			continue
		}
		switch s.kind {
		case assignStatement:
			lines = append(lines, m.expression(s.target)+" = "+m.expression(s.value)+";")
		case forStatement:
			lines = append(lines, "for "+m.expression(s.target)+" = "+m.expression(s.value))
			lines = append(lines, m.block(s.body)...)
			lines = append(lines, "end")
		case ifStatement:
			lines = append(lines, m.conditional("if", s)...)
		}
	}
	return lines
}

func (m matlabPrinter) block(statements []*statement) []string {
	return indented("  ", m.statements(statements))
}

func (m matlabPrinter) conditional(keyword string, s *statement) []string {
	lines := append([]string{keyword + " " + m.condition(s.value, orLevel)}, m.block(s.body)...)
	if next := s.elseIf(); next != nil && m.program.reached[next] {
		return append(lines, m.conditional("elseif", next)...)
	}
	if otherwise := m.block(s.otherwise); len(otherwise) > 0 {
		lines = append(append(lines, "else"), otherwise...)
	}
	return append(lines, "end")
}

// condition compares a complex condition with 0, since MATLAB would test only its real part.
func (m matlabPrinter) condition(n *node, level int) string {
	switch {
	case m.program == nil:
	case !m.program.isReached(n):
		return "0"
	case m.program.types[n].isComplex:
		return m.operand(n, rangeLevel) + " ~= 0"
	}
	return m.operand(n, level)
}

// operand prints an expression, in brackets if it binds less tightly than the level.
func (m matlabPrinter) operand(n *node, level int) string {
	if n.level() < level {
		return "(" + m.expression(n) + ")"
	}
	return m.expression(n)
}

func (m matlabPrinter) expression(n *node) string {
	switch n.kind {
	case numberNode:
		return formatNumber(n.number)
	case imaginaryNode:
		return formatNumber(n.number) + "i"
	case nameNode:
		return m.name(n.text)
	case callNode:
		return m.callee(n.text) + "(" + strings.Join(mapNodes(n.args, m.expression), ", ") + ")"
	case prefixNode:
		return n.text + m.operand(n.args[0], powerLevel)
	case postfixNode:
		return m.operand(n.args[0], atomLevel) + n.text
	case binaryNode:
		return m.binary(n)
	case rangeNode:
		return strings.Join(mapNodes(n.args, func(part *node) string { return m.operand(part, sumLevel) }), ":")
	case matrixNode:
		return "[" + strings.Join(mapNodes(n.args, m.expression), "; ") + "]"
	case rowNode:
		return strings.Join(mapNodes(n.args, m.expression), ", ")
	case colonNode:
		return ":"
	}
	return "end"
}

// callee leaves the name of a function alone, even if a part of the rule that is never reached assigns to it.
func (m matlabPrinter) callee(name string) string {
	if m.program != nil && !m.program.isVariable(name) {
		return name
	}
	return m.name(name)
}

func (m matlabPrinter) binary(n *node) string {
	left, right := n.args[0], n.args[1]
	level := n.level()
	switch level {
	case orLevel, andLevel:
		return m.condition(left, level) + " " + n.text + " " + m.condition(right, level+1)
	case powerLevel:
		return m.operand(left, atomLevel) + n.text + m.operand(right, atomLevel)
	case productLevel:
		return m.operand(left, level) + n.text + m.operand(right, powerLevel)
	}
	return m.operand(left, level) + " " + n.text + " " + m.operand(right, level+1)
}
