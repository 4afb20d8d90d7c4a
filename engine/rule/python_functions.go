package rule

// function prints a call. The caller puts the result in the form that it should have.
func (py *pythonPrinter) function(n *node) code {
	first := py.expression(n.args[0])
	f := py.formOf(n)
	switch n.text {
	case "mod":
		a, b := py.pair(n)
		return py.helper("modulo", f, a, b)
	case "min", "max":
		return py.extreme(n, first)
	case "sum", "mean":
		return total("np."+n.text, first, f)
	case "norm":
		args := []code{first.as(columnForm)}
		if len(n.args) == 2 {
			args = append(args, py.expression(n.args[1]))
		}
		return called("np.linalg.norm", f, args...)
	case "dot":
		return called("np.vdot", f, first, py.expression(n.args[1]))
	case "numel":
		return called("np.size", f, first)
	case "length":
		if first.form == matrixForm && py.types[n.args[0]].hasEntries {
			return called("max", f, first.followedBy(".shape", f))
		}
		return called("np.size", f, first)
	case "flipud":
		if !py.types[n].manyRows {
			return first
		}
		return called("np.flipud", f, first)
	case "linspace", "logspace":
		last := py.expression(n.args[1])
		if f == scalarForm {
			first = last // NumPy would give the first as a single value.
		}
		return called("np."+n.text, rowForm, first, last, py.integer(n.args[2]))
	case "decide":
		return called("decide", f, first)
	case "zeros", "ones", "eye", "dctmtx", "diag", "trace", "inv", "toeplitz", "fft", "ifft":
		return py.matrixFunction(n, first)
	}
	return py.entrywiseFunction(n, first)
}

func (py *pythonPrinter) entrywiseFunction(n *node, v code) code {
	isComplex := py.types[n.args[0]].isComplex
	name := "np." + n.text
	if n.text == "round" {
		name = "round_half_away"
		py.helpers[name] = true
	}
	switch n.text {
	case "conj":
		if !isComplex {
			return v
		}
	case "sign":
		if isComplex {
			return py.helper("complex_sign", v.form, v)
		}
	case "floor", "round":
		if isComplex {
			return py.helper("each_part", v.form, literal("%s", name), v)
		}
	case "sqrt", "log", "log10", "angle":
		// Adding 0j clears a negative zero, which would put a negative number on the other side of the cut.
		if isComplex {
			v = infix(v, "+", literal("0j"), sumLevel, v.form)
		}
	}
	return called(name, v.form, v)
}

func (py *pythonPrinter) extreme(n *node, first code) code {
	name := "np.f" + n.text
	if len(n.args) == 1 {
		return total(name+".reduce", first, py.formOf(n))
	}
	a, b := py.pair(n)
	return called(name, py.formOf(n), a, b)
}

// total reduces a value along whichever dimension leaves the given form.
func total(name string, v code, result form) code {
	switch {
	case v.form == result:
		return v
	case v.form != matrixForm:
		return called(name, result, v)
	case result == rowForm:
		return called(name, result, v, literal("axis=0"))
	case result == columnForm:
		return called(name, result, v, literal("axis=1"))
	}
	return called(name, result, v, literal("axis=None"))
}

func (py *pythonPrinter) matrixFunction(n *node, first code) code {
	last := n.args[len(n.args)-1]
	f := py.formOf(n)
	switch n.text {
	case "zeros", "ones":
		return py.filled(n)
	case "eye":
		if len(n.args) == 1 {
			return called("np.eye", matrixForm, py.integer(last))
		}
		return called("np.eye", matrixForm, py.integer(n.args[0]), py.integer(last))
	case "dctmtx":
		return py.helper("dctmtx", matrixForm, first)
	case "diag":
		switch first.form {
		case scalarForm:
			return first
		case matrixForm:
			return called("np.diag", columnForm, first)
		}
		return called("np.diag", matrixForm, first)
	case "trace":
		return called("np.trace", f, first.as(matrixForm))
	case "inv":
		return called("np.linalg.inv", matrixForm, first.as(matrixForm))
	case "toeplitz":
		if len(n.args) == 1 {
			return py.helper("toeplitz", matrixForm, first.as(rowForm))
		}
		return py.helper("toeplitz", matrixForm, first.as(columnForm), py.expression(last).as(rowForm))
	}
	return py.fourier(n, first)
}

func (py *pythonPrinter) filled(n *node) code {
	name := "np." + n.text
	f := py.formOf(n)
	rows, cols := py.integer(n.args[0]), py.integer(n.args[len(n.args)-1])
	switch f {
	case columnForm:
		return called(name, f, rows)
	case rowForm:
		return called(name, f, cols)
	}
	return called(name, matrixForm, literal("(%s, %s)", rows.text, cols.text))
}

func (py *pythonPrinter) fourier(n *node, v code) code {
	if v.form == scalarForm {
		v = v.as(columnForm)
	}
	args := []code{v}
	if len(n.args) == 2 {
		args = append(args, py.integer(n.args[1]))
	}
	if v.form == matrixForm {
		args = append(args, literal("axis=0"))
	}
	return called("np.fft."+n.text, v.form, args...)
}
