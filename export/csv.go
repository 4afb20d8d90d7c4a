package export

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"

	"adaptlab/engine/param"
)

// column is a heading and the cells under it. Columns may differ in length.
type column struct {
	heading string
	length  int
	// cell appends a number. A column of words has text instead.
	cell func(dst []byte, i int) []byte
	text []string
}

func appendNumber(dst []byte, v float64) []byte {
	switch {
	case !param.Finite(v):
		return dst
	case v == math.Trunc(v) && math.Abs(v) < 1e15:
		return strconv.AppendInt(dst, int64(v), 10)
	}
	return strconv.AppendFloat(dst, v, 'g', -1, 64)
}

// appendComplex writes a+bj, which NumPy and MATLAB both read.
func appendComplex(dst []byte, l param.List, i int) []byte {
	if !l.Complex() {
		return appendNumber(dst, l.Re[i])
	}
	if !param.Finite(l.Re[i] + l.Im[i]) {
		return dst
	}
	if dst = appendNumber(dst, l.Re[i]); l.Im[i] >= 0 {
		dst = append(dst, '+')
	}
	return append(appendNumber(dst, l.Im[i]), 'j')
}

func listColumn(heading string, l param.List) column {
	return column{heading: heading, length: l.Len(), cell: func(dst []byte, i int) []byte { return appendComplex(dst, l, i) }}
}

func numberColumn(heading string, values []float64) column {
	return listColumn(heading, param.Real(values...))
}

func countColumn(heading string, length int) column {
	return column{heading: heading, length: length, cell: func(dst []byte, i int) []byte { return strconv.AppendInt(dst, int64(i), 10) }}
}

func textColumn(heading string, cells []string) column {
	return column{heading: heading, length: len(cells), text: cells}
}

// appendText quotes as CSV does, and keeps a spreadsheet from taking the text for a formula.
func appendText(dst []byte, text string) []byte {
	if _, err := strconv.ParseFloat(text, 64); err != nil && strings.IndexAny(strings.TrimLeft(text, " "), "=+-@\t\r") == 0 {
		text = "'" + text
	}
	var quoted strings.Builder
	w := csv.NewWriter(&quoted)
	_ = w.Write([]string{text}) // a builder cannot fail
	w.Flush()
	return append(dst, strings.TrimSuffix(quoted.String(), "\n")...)
}

// writeColumns leaves a cell empty where a value is undefined.
func writeColumns(w io.Writer, columns []column) error {
	const chunk = 1 << 16
	var text []byte
	rows := 0
	for _, c := range columns {
		text, rows = append(appendText(text, c.heading), ','), max(rows, c.length)
	}
	// Without a byte-order mark, Excel garbles μ. With one, some programs garble a plain heading.
	if strings.ContainsFunc(string(text), func(r rune) bool { return r > 127 }) {
		text = append([]byte("\ufeff"), text...)
	}
	for i := 0; len(columns) > 0; i++ {
		if text[len(text)-1] = '\n'; i == rows {
			break
		}
		if len(text) > chunk {
			if _, err := w.Write(text); err != nil {
				return err
			}
			text = text[:0]
		}
		for _, c := range columns {
			if i < c.length && c.cell != nil {
				text = c.cell(text, i)
			} else if i < c.length {
				text = appendText(text, c.text[i])
			}
			text = append(text, ',')
		}
	}
	_, err := w.Write(text)
	return err
}
