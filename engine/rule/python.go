package rule

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"adaptlab/engine/param"
)

// pythonReserved holds Python's keywords, and the names that a printed rule may use by itself.
var pythonReserved = strings.Fields(`False None True and as assert async await break class continue def del elif
	except finally from global import in is lambda nonlocal not or pass raise return try while with yield
	np int float complex range max`)

// pythonHelpers defines the functions that NumPy lacks, or has with another meaning.
var pythonHelpers = map[string][]string{
	"colon": {
		"def colon(first, last, step=1):",
		"    count = np.floor((last - first) / step + 1e-10) + 1 if step else 0",
		"    return first + step * np.arange(float(count))",
	},
	"round_half_away": {
		"def round_half_away(v):",
		"    return np.sign(v) * np.floor(np.abs(v) + 0.5)",
	},
	"each_part": {
		"def each_part(f, z):",
		"    return f(np.real(z)) + 1j * f(np.imag(z))",
	},
	"complex_sign": {
		"def complex_sign(z):",
		"    return z / (np.abs(z) + (z == 0))",
	},
	"modulo": {
		"def modulo(a, b):",
		"    return a - b * np.floor(a / (b + (b == 0)))",
	},
	"dctmtx": {
		"def dctmtx(m):",
		"    k = np.arange(m)[:, None]",
		"    return np.sqrt((1 + (k > 0)) / m) * np.cos(np.pi * k * (k.T + 0.5) / m)",
	},
	"toeplitz": {
		"def toeplitz(column, row=None):",
		"    if row is None:",
		"        column, row = np.hstack([column[0], np.conj(column[1:])]), column",
		"    lags = np.subtract.outer(np.arange(len(column)), np.arange(len(row)))",
		"    return np.hstack([row[:0:-1], column])[lags + len(row) - 1]",
	},
}

// Python prints the program for Python, with NumPy imported as np. Rows and columns are both 1-D
// arrays, and n is an int. Reserved lists the names that the script around it uses.
func (p *Program) Python(reserved ...string) Script {
	helperNames := append(slices.Collect(maps.Keys(pythonHelpers)), "decide", "len")
	py := &pythonPrinter{
		Program:  p,
		renamed:  p.renames(slices.Concat(pythonReserved, helperNames, reserved)),
		helpers:  map[string]bool{},
		inPlace:  map[string]bool{},
		integers: map[string]bool{"M": true, "n": true},
	}
	walkStatements(p.rule.statements(), func(s *statement) {
		if s.kind == assignStatement && s.target.kind == callNode {
			py.inPlace[s.target.text] = true
		}
	})
	script := Script{Output: py.output(), Update: py.statements(p.rule.update), assign: py.assignParameter}
	for _, q := range p.parameters {
		script.Parameters = append(script.Parameters, py.assignParameter(q.name, p.setting.Parameters[q.name]))
	}
	script.Learned = p.learnedInScript(py.renamed)
	setup := py.statements(p.rule.setup)
	script.Setup = slices.Concat(py.definitions(), py.ownCopies(), setup)
	return script
}

type pythonPrinter struct {
	*Program
	renamed map[string]string
	helpers map[string]bool // those that have been used
	// inPlace holds the variables that have entries assigned. They must not share memory with others.
	inPlace map[string]bool
	// integers holds the names that are Python ints where the printer now is.
	integers map[string]bool
	end      int // the value of end in the index being printed
}

// form is how NumPy holds a value.
type form uint8

const (
	scalarForm form = iota
	columnForm      // a 1-D array
	rowForm         // a 1-D array too
	matrixForm
)

func (t nodeType) form() form {
	switch {
	case t.manyRows && t.manyCols:
		return matrixForm
	case t.manyRows:
		return columnForm
	case t.manyCols:
		return rowForm
	}
	return scalarForm
}

func (f form) isVector() bool { return f == columnForm || f == rowForm }

// code is a Python expression.
type code struct {
	text  string
	level int // Python orders its operators as MATLAB does, but for not and the ones that it lacks.
	form  form
}

// within returns the text, in brackets if it binds less tightly than the level.
func (c code) within(level int) string {
	if c.level < level {
		return "(" + c.text + ")"
	}
	return c.text
}

func (c code) followedBy(suffix string, f form) code {
	return code{text: c.within(atomLevel) + suffix, level: atomLevel, form: f}
}

func literal(format string, args ...any) code {
	return code{text: fmt.Sprintf(format, args...), level: atomLevel}
}

func called(name string, f form, args ...code) code {
	return code{text: name + "(" + joinCodes(args) + ")", level: atomLevel, form: f}
}

func joinCodes(codes []code) string {
	texts := make([]string, len(codes))
	for i, c := range codes {
		texts[i] = c.text
	}
	return strings.Join(texts, ", ")
}

func listOf(codes []code) code { return literal("[%s]", joinCodes(codes)) }

func infix(a code, operator string, b code, level int, f form) code {
	return code{text: a.within(level) + " " + operator + " " + b.within(level+1), level: level, form: f}
}

// as returns the same entries in another form.
func (c code) as(f form) code {
	switch {
	case c.form == f || c.form.isVector() && f.isVector():
		c.form = f
		return c
	case c.form == scalarForm && f == matrixForm:
		return called("np.atleast_2d", f, infix(literal("1.0"), "*", c, productLevel, f))
	case c.form == scalarForm:
		return called("np.atleast_1d", f, infix(literal("1.0"), "*", c, productLevel, f))
	case c.form == matrixForm && f == scalarForm:
		return c.followedBy("[0, 0]", f)
	case c.form == matrixForm:
		return c.followedBy(`.ravel("F")`, f)
	case f == scalarForm:
		return c.followedBy("[0]", f)
	case c.form == columnForm:
		return c.followedBy("[:, None]", f)
	}
	return c.followedBy("[None, :]", f)
}

func (py *pythonPrinter) name(name string) string { return cmp.Or(py.renamed[name], name) }

func (py *pythonPrinter) helper(name string, f form, args ...code) code {
	py.helpers[name] = true
	return called(name, f, args...)
}

func (py *pythonPrinter) assignParameter(name string, list param.List) string {
	entries := strings.Join(formatEntries(list, "j"), ", ")
	isComplex := list.Complex() || py.typeOfName(name).isComplex
	switch {
	case list.Len() > 1:
		entries = fmt.Sprintf("np.array([%s], dtype=%s)", entries, numberType(isComplex))
	case isComplex:
		entries = "complex(" + entries + ")"
	}
	return py.name(name) + " = " + entries
}

func numberType(isComplex bool) string {
	if isComplex {
		return "complex"
	}
	return "float"
}

func (py *pythonPrinter) definitions() []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(py.helpers)) {
		lines = append(lines, pythonHelpers[name]...)
	}
	if !py.calls("decide") {
		return lines
	}
	symbols := py.setting.Symbols
	nearest := func(part string) string {
		return fmt.Sprintf("%[2]s * (np.clip(np.floor(np.%[1]s(v) / %[2]s), %[3]d, %[4]d) + 0.5)",
			part, formatNumber(symbols.Spacing), -symbols.Levels/2, symbols.Levels/2-1)
	}
	symbol := nearest("real")
	if symbols.Complex {
		symbol += " + 1j * " + nearest("imag")
	}
	return append(lines, "def decide(v):", "    return "+symbol)
}

// ownCopies starts each variable that takes over a given value with a copy of it.
func (py *pythonPrinter) ownCopies() []string {
	var lines []string
	if py.inPlace["w"] || py.isHeldInArray("w") {
		lines = append(lines, "w = np.array(w, dtype="+numberType(py.setting.Complex)+")")
	}
	for _, name := range py.inheritedNames() {
		lines = append(lines, py.name(name)+" = "+py.owned(name, py.given(name)).text)
	}
	return lines
}

func (py *pythonPrinter) output() []string {
	var lines []string
	if py.inPlace["x"] || py.isHeldInArray("x") && py.variables["x"] != nil {
		lines = append(lines, "x = np.array(x, dtype="+numberType(py.typeOfName("x").isComplex)+")")
	}
	switch {
	case py.rule.HasOutput():
		return append(lines, py.statements(py.rule.output)...)
	case py.setting.Complex:
		return append(lines, "y = np.vdot(w, x)")
	}
	return append(lines, "y = w @ x")
}

// isHeldInArray reports whether the script holds w or x in an array, although it is one number.
func (py *pythonPrinter) isHeldInArray(name string) bool {
	return py.setting.Taps == 1 && (name == "w" || name == "x")
}

func (py *pythonPrinter) shapeOfName(name string) shape {
	if v := py.variables[name]; v != nil {
		return v.shape
	}
	return cmp.Or(py.givenValues[name].shape, scalarShape)
}

func (py *pythonPrinter) typeOfName(name string) nodeType {
	if v := py.variables[name]; v != nil {
		return typeOf(v.shape, v.isComplex())
	}
	return typeOf(py.shapeOfName(name), py.givenValues[name].isComplex())
}

// variable returns a name as it is read or assigned.
func (py *pythonPrinter) variable(name string) code {
	_, isParameter := py.setting.Parameters[name]
	switch {
	case py.isHeldInArray(name):
		return literal("%s[0]", name)
	case py.variables[name] == nil && !isParameter && !py.loopCounters[name]:
		return py.given(name)
	}
	return code{text: py.name(name), level: atomLevel, form: py.typeOfName(name).form()}
}

// given returns a name that the script around the rule sets, or a constant.
func (py *pythonPrinter) given(name string) code {
	c := code{text: name, level: atomLevel, form: py.typeOfName(name).form()}
	switch name {
	case "pi":
		return literal("np.pi")
	case "Inf":
		return literal("np.inf")
	case "R":
		return code{text: name, level: atomLevel, form: matrixForm}.as(c.form)
	case "p":
		return code{text: name, level: atomLevel, form: columnForm}.as(c.form)
	}
	return c
}

// owned returns a value with the type of a variable, and in memory of its own.
func (py *pythonPrinter) owned(name string, c code) code {
	isComplex := py.typeOfName(name).isComplex
	switch {
	case c.form != scalarForm:
		return called("np.array", c.form, c, literal("dtype=%s", numberType(isComplex)))
	case isComplex:
		return called("complex", c.form, c)
	}
	return c
}

func (py *pythonPrinter) statements(statements []*statement) []string {
	var lines []string
	for _, s := range statements {
		if !py.reached[s] {
			continue
		}
		switch s.kind {
		case assignStatement:
			lines = append(lines, py.assignment(s))
		case forStatement:
			lines = append(lines, py.loop(s)...)
		case ifStatement:
			lines = append(lines, py.conditional("if", s)...)
		}
	}
	return lines
}

func (py *pythonPrinter) block(statements []*statement) []string {
	lines := py.statements(statements)
	if len(lines) == 0 {
		lines = []string{"pass"}
	}
	return indented("    ", lines)
}

func (py *pythonPrinter) conditional(keyword string, s *statement) []string {
	lines := append([]string{keyword + " " + py.condition(s.value).text + ":"}, py.block(s.body)...)
	if len(s.otherwise) == 0 || !py.reached[s.otherwise[0]] {
		return lines
	}
	if next := s.elseIf(); next != nil {
		return append(lines, py.conditional("elif", next)...)
	}
	return append(append(lines, "else:"), py.block(s.otherwise)...)
}

func (py *pythonPrinter) loop(s *statement) []string {
	name := s.target.text
	values := py.expression(s.value).as(rowForm)
	if py.areIntegers(s.value.args...) && len(s.value.args) == 2 {
		values = called("range", rowForm, py.expression(s.value.args[0]), py.shifted(s.value.args[1], 1))
		py.integers[name] = true
		defer delete(py.integers, name)
	}
	return append([]string{"for " + py.name(name) + " in " + values.text + ":"}, py.block(s.body)...)
}

func (py *pythonPrinter) assignment(s *statement) string {
	name := s.target.text
	v := py.expression(s.value)
	own := py.typeOfName(name)
	if s.target.kind == callNode && own.form() != scalarForm {
		entries := py.entries(s.target)
		if v.form != scalarForm {
			v = v.as(entries.form)
		}
		if v.form != scalarForm && py.mayBeView(s.value) {
			v = v.followedBy(".copy()", v.form)
		}
		return entries.text + " = " + v.text
	}
	if s.target.kind == callNode && !py.types[s.target].hasEntries {
		return "pass"
	}
	v = v.as(own.form())
	becomesComplex := own.isComplex && !py.types[s.value].isComplex
	if becomesComplex || len(py.inPlace) > 0 && py.mayBeView(s.value) {
		v = py.owned(name, v)
	}
	return py.variable(name).text + " = " + v.text
}

// mayBeView reports whether NumPy may give an array that shares memory with a variable.
func (py *pythonPrinter) mayBeView(n *node) bool {
	switch n.kind {
	case nameNode:
		return true
	case callNode:
		return py.isVariable(n.text) || slices.ContainsFunc(n.args, py.mayBeView) && !slices.Contains([]string{"zeros", "ones", "eye"}, n.text)
	case prefixNode, postfixNode, matrixNode, rowNode:
		return slices.ContainsFunc(n.args, py.mayBeView)
	}
	return n.isBinary("^")
}
