package rule

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// generator writes random rules that are valid and well conditioned. It knows the sizes of what it
// writes, and keeps the arguments of steps and branch cuts away from the points where they jump.
type generator struct {
	*rand.Rand
	complexData bool
	// inLoop says that x, d and n are set, and hasError that y and e are too.
	inLoop, hasError bool
	counters         []string
	masked           bool
}

// kind is what an expression must give. If it may be complex, it need not be.
type kind struct {
	form       form
	mayComplex bool
}

// templates gives the ways to make each form. A letter after $ is a scalar, column, row or matrix:
// in lower case it is real, and in upper case it is complex if the result may be. After @ it may be complex anyway.
var templates = map[form][]string{
	scalarForm: {
		"$S + $S", "$S - $S", "$S*$S", "-$S", "$S*$S*$S", "$S/(2 + abs(@S))", "$S/(3 + $S/(1 + abs($S)^2)/9)", `(2 + $s^2)\$S`,
		"$S^2", "$S'", "(1.5 + $s^2)^-2", "(0.5 + abs(@S))^0.7", "2^-tanh($s)", "-$s^2", "abs(@S)^2", "abs(@S)", "real(@S)", "imag(@S)",
		"conj($S)", "sign($S + #)", "sqrt(abs(@S) + 0.1)", "exp(-abs(@S))", "log(1 + abs(@S))", "log10(2 + $s^2)", "tanh($s)", "cos($S/3)",
		"sin($S/3)", "angle(@S + # + #i)", "floor($S + #)/3", "round($S + #)/3", "mod($s + #, 0.75)", "min($s, $s)", "max($s, $s)",
		"($s < $s + #)", "($s >= #)", "(@S == #)", "(@S ~= #)", "~($s > #)", "($s > # && $s <= #)", "($s > # || $s < #)",
		"$C'*$C/M", "$R*$C/M", "$C.'*$C/M", "sum($C)/M", "mean($R)", "dot($C, $R)/M", "norm(@C)/M", "norm(@C)^2/M", "norm(@R, 1)/M",
		"norm(@C, Inf)", "max($c)", "min($r)", "trace($A)/M", "length($R)/M", "numel($A)/M^2", "$C'*$A*$C/M^2",
	},
	columnForm: {
		"$C + $C", "$C - $S*$C", "$S*$C", "$C*$S*$S", "$C/(2 + abs(@S))", "$C.*$C", "$C./(1 + abs(@C))", "$S./(1 + $c.^2)", "$S - $C", "$C + $S",
		"-$C", "$R'", "$R.'", "$A*$C/M", "$A'*$C/M", `($A/M/9 + 2*eye(M))\$C`, "abs(@C)", "abs(@C).^2", "sign($C + #)", "tanh($c)", "conj($C)", "real(@C)",
		"flipud($C)", "diag($A)", "sum($A, 2)/M", "max($c, $s)", "min($c, $c)", "($c > #).*$C", "real(ifft(fft($c).*fft($c)))/M", "imag(fft(@C))/M",
		"dctmtx(M)*$C", "linspace(1, -2, M)'.*$C", "logspace(-1, 0, M)'.*$C",
		"(1 + abs(@C)).^tanh($c)", "mod($c + #, 2)", "exp($C/9)",
	},
	rowForm: {"$C'", "$R + $S", "$R.*$R", "$R*$A/M", "mean($A)", "max($a)", "$R/($A/M/9 + 2*eye(M))", "real(fft(@R))/M", "(1:M)/M", "(M:-1:1)*$S/M"},
	matrixForm: {
		"$A + $A", "$A - $S*$C*$R", "$C*$C'", "$A*$A/M", "$A'", "$A.'", "$A*$S",
		"($A + #).*$C", "$A + # - $R", "$C.*$R", "diag($C)", "$S*eye(M)", "toeplitz($r)",
		"inv($A/M/9 + eye(M))", "flipud($A)", "$A^2/M", "real(ifft(@A))", "$A'*$A/M",
	},
}

// complexTemplates may give a complex result from real operands.
var complexTemplates = map[form][]string{
	scalarForm: {
		"$S + 0.5i", "exp(1i*$s)", "sqrt($S + # + #i)", "log($S + # + #i)", "log10($S + # + #i)", "tanh($S/9 + 0.1i)", "($S + # + #i)^0.3",
		"(2 + $s^2)^(0.5i*tanh($s))", "$S/($s + 2i)", "decide($S + # + #i)",
	},
	columnForm: {"fft($C)/M", "ifft($C)", "$C*1i", "decide($C + # + #i)"},
	rowForm:    {"ifft($R)"},
	matrixForm: {"toeplitz($R + 0.2i)", "fft($A)/M"},
}

var formLetters = map[byte]form{'s': scalarForm, 'c': columnForm, 'r': rowForm, 'a': matrixForm}

func (g *generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

// fill replaces the holes of a template. A # is a number that nothing else is likely to equal.
func (g *generator) fill(template string, mayComplex bool, depth int) string {
	var text strings.Builder
	for i := 0; i < len(template); i++ {
		switch character := template[i]; character {
		case '#':
			fmt.Fprintf(&text, "%.5f", 0.05+0.3*g.Float64())
		case '$', '@':
			i++
			letter := template[i]
			isUpper := letter < 'a'
			wanted := kind{form: formLetters[letter|0x20], mayComplex: character == '@' || isUpper && mayComplex}
			text.WriteString(g.operand(wanted, depth))
		default:
			text.WriteByte(character)
		}
	}
	return text.String()
}

func (g *generator) operand(k kind, depth int) string {
	if depth == 0 || g.IntN(4) == 0 {
		return g.leaf(k)
	}
	choices := templates[k.form]
	if k.mayComplex && g.IntN(6) == 0 {
		choices = complexTemplates[k.form]
	}
	return "(" + g.fill(g.oneOf(choices...), k.mayComplex, depth-1) + ")"
}

// position returns an index from 1 to M.
func (g *generator) position() string {
	choices := append([]string{"1", "end", "M", "k", "M + 1 - k"}, g.counters...)
	if g.inLoop {
		choices = append(choices, "mod(3*n, M) + 1")
	}
	return g.oneOf(choices...)
}

// leaf returns a variable, or a part of one. Those named a, v and A are real; z, u and Z are complex.
func (g *generator) leaf(k kind) string {
	scalar, vector, matrix := "a", "v", "A"
	data := "real(%s)"
	if k.mayComplex || !g.complexData {
		data = "%s"
	}
	if k.mayComplex && g.IntN(2) == 0 {
		scalar, vector, matrix = "z", "u", "Z"
	}
	var own, given []string
	switch k.form {
	case scalarForm:
		own = []string{
			scalar, "mu", "0.3", "(pi/4)", "(k/M)",
			vector + "(" + g.position() + ")", matrix + "(" + g.position() + ", " + g.position() + ")", matrix + "(k)",
		}
		given = []string{"w(" + g.position() + ")"}
		if g.inLoop {
			given = append(given, "d", "(n/5)", "x("+g.position()+")")
		}
		if g.hasError {
			given = append(given, "e", "e", "e", "y")
		}
	case columnForm:
		own = []string{
			vector, "h", "ones(M, 1)", matrix + "(:, " + g.position() + ")",
			"[" + scalar + "; " + vector + "(1:end-1)]", vector + "(end:-1:1)", "line(k:k+M-1)",
		}
		given = []string{"w", "p"}
		if g.inLoop {
			given = append(given, "x", "x", "x")
		}
	case rowForm:
		own = []string{"(" + vector + ".')", matrix + "(" + g.position() + ", :)", "[" + vector + "(2:end)', -" + scalar + "]"}
		given = []string{"(w')"}
	case matrixForm:
		own = []string{matrix, "eye(M)", "[" + vector + " " + matrix + "(:, 1:end-1)]"}
		given = []string{"R"}
	}
	if g.IntN(2) == 0 {
		return fmt.Sprintf(data, g.oneOf(given...))
	}
	return g.oneOf(own...)
}

func (g *generator) assignment() string {
	if g.IntN(4) == 0 {
		return g.fill(g.oneOf("w = w + mu*$S*$C", "w = 0.9*w - $C/9", "w("+g.position()+") = $S/2"), g.complexData, 2)
	}
	return g.fill(g.oneOf(
		"a = $s/2", "a = 0.5*a + $s/4", "z = $S/2", "z = z*conj($S)/3", "v = $c/2", "v = v - $s*$c/4", "u = $C/2", "u = u + $S*$C/4", "u = 1i*conj(u)",
		"A = $a/2", "Z = $A/2", "A = A - $c*$r/4", "Z = Z.'", "v(2:end) = v(1:end-1)", "u(end:-1:1) = u", "line(k:k+M-1) = $c/2", "v(:) = $s/2",
		"v("+g.position()+") = $s/2", "u("+g.position()+") = $S/2", "Z(:, "+g.position()+") = $C/2", "A("+g.position()+", :) = $r/2",
		"t = $s; a = t*a/3 + t/3", "mu = 0.9*mu + tanh($s)/30",
	), true, 2)
}

func (g *generator) statement(depth int) string {
	switch choice := g.IntN(9); {
	case depth == 0 || choice > 3:
		return g.assignment()
	case choice == 0 && len(g.counters) < 2:
		counter := []string{"i", "j"}[len(g.counters)]
		span := g.oneOf("1:M", "M:-1:1", "2:M", "1:2:M", g.oneOf(append(g.counters, "1")...)+":M")
		g.counters = append(g.counters, counter)
		defer func() { g.counters = g.counters[:len(g.counters)-1] }()
		return fmt.Sprintf("for %s = %s\n%s\nend", counter, span, g.statements(1, depth-1))
	case choice == 1 && g.inLoop:
		counting := ""
		if !g.masked {
			counting = "k = mod(k, M) + 1, "
		}
		condition := g.oneOf("mod(n, 2) == 0", "n > 1 && k < M", "k == 1 || n == 3", "mod(n, 3)")
		return fmt.Sprintf("if %s, %s%s\nelse %s\nend", condition, counting, g.statements(1, depth-1), g.statements(1, depth-1))
	}
	wasMasked := g.masked
	g.masked = true
	defer func() { g.masked = wasMasked }()
	text := "if " + g.fill("$s > #", false, 1) + "\n" + g.statements(2, depth-1)
	if g.IntN(2) == 0 {
		text += "\nelseif " + g.fill("abs(@S) < 2*#", false, 1) + "\n" + g.statements(1, depth-1)
	}
	if g.IntN(2) == 0 {
		text += "\nelse\n" + g.statements(1, depth-1)
	}
	return text + "\nend"
}

func (g *generator) statements(most, depth int) string {
	lines := make([]string, 1+g.IntN(most))
	for i := range lines {
		lines[i] = g.statement(depth)
	}
	return strings.Join(lines, ";\n") + ";"
}

const generatedSetup = "k = 1; a = 0.4; z = 0.2 - 0.3i; v = cos(1:M)'; u = exp(1i*(1:M)')/2; line = sin(1:2*M)';\n" +
	"A = cos((1:M)'*(2:M+1))/2; Z = exp(1i*(1:M)'*(3:M+2))/3;\n"

func generatedCase(seed int) judgedCase {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
	taps := []int{1, 2, 3, 3, 4, 5}[g.IntN(6)]
	g.complexData = seed%2 == 1
	c := judgedCase{Taps: taps, Complex: g.complexData, Compared: []string{"a", "z", "v", "u", "A", "Z", "line"}}
	c.Setup = generatedSetup + g.statements(1, 1)
	g.inLoop = true
	if g.IntN(4) == 0 {
		c.Output = g.assignment() + ";\n" + g.fill("y = w'*$C + $S/3;", g.complexData, 1)
	}
	g.hasError = true
	c.Update = g.statements(4, 2)
	return c
}
