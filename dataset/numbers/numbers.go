// Package numbers reads what a person types in a box for a number, a list or a matrix. The notation
// is that of package rule. This package adds what people do besides: decimal commas, a leading
// "name =", NumPy's nested brackets, and the characters of other keyboards.
package numbers

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"adaptlab/engine/param"
	"adaptlab/engine/rule"
)

// TypedText asks for the value of typed text.
type TypedText struct {
	Text string `json:"text"`
	// Form is what the box holds. A list is one row or one column, and a matrix is square.
	Form string `json:"form" ts:"'number' | 'list' | 'matrix'"`
	// Names may stand for numbers in the text.
	Names map[string]float64 `json:"names,omitzero"`
	// Rate is given for a frequency, and is what one in hertz is divided by. It is 0 if there is no sample rate.
	Rate *float64 `json:"rate,omitzero"`
}

// TypedValue is the value of a TypedText. A number or a list is one row.
type TypedValue struct {
	Rows []param.List `json:"rows"`
}

// mostEntries keeps a short text, such as eye(2000), from filling the page's address.
const mostEntries = 1 << 17

// imaginaryUnits are names that a rule leaves free for its loops.
var imaginaryUnits = map[string]param.List{
	"i": param.Separate([]float64{0, 1}, 2),
	"j": param.Separate([]float64{0, 1}, 2),
}

var (
	leadingName = regexp.MustCompile(`^[A-Za-z]\w*\s*=([^=]|$)`)
	percentage  = regexp.MustCompile(`(?m)\d%|\d *% *$`)
	nestedRows  = regexp.MustCompile(`(?s)^\[\s*(\[.*\])\s*\]$`)
	betweenRows = regexp.MustCompile(`\]\s*,?\s*\[`)
)

// Read returns the value of the text. An error is a *param.Error that says why it has none.
func Read(request TypedText) (TypedValue, error) {
	text, namesErr := withNamesReplaced(tidied(request.Text), request.Names)
	text, divisor, err := withoutHertz(text, request.Rate)
	if err := cmp.Or(namesErr, err); err != nil {
		return TypedValue{}, param.Errorf("", "%v", err)
	}
	var matrix rule.Matrix
	switch request.Form {
	case "number":
		matrix, err = readNumber(text)
	case "list":
		matrix, err = readEntries(text, checkList)
		matrix.Rows = 1
		matrix.Cols = matrix.Entries.Len()
	case "matrix":
		matrix, err = readEntries(text, checkSquare)
	default:
		err = fmt.Errorf("the form must be number, list or matrix, and not %s", param.Quote(request.Form))
	}
	if err != nil {
		return TypedValue{}, param.Errorf("", "%v", err)
	}
	return TypedValue{Rows: rowsOf(dividedBy(matrix, divisor))}, nil
}

// tidied returns the text in ASCII where it can be, with no leading name, and with NumPy's rows as MATLAB's.
func tidied(text string) string {
	text = strings.TrimSpace(strings.Map(toASCII, text))
	if leadingName.MatchString(text) {
		_, value, _ := strings.Cut(text, "=")
		text = strings.TrimSpace(value)
	}
	if match := nestedRows.FindStringSubmatch(text); match != nil {
		return "[" + betweenRows.ReplaceAllString(match[1], "];[") + "]"
	}
	return text
}

func toASCII(character rune) rune {
	const dashes = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63"
	const firstFullWidth, lastFullWidth = '\uff01', '\uff5e'
	switch {
	case strings.ContainsRune(dashes, character):
		return '-'
	case character >= firstFullWidth && character <= lastFullWidth:
		return character - firstFullWidth + '!'
	case character != '\n' && unicode.IsSpace(character):
		return ' '
	}
	return character
}

// shapeCheck returns an error if a matrix does not suit the box.
type shapeCheck func(rule.Matrix) error

func checkNumber(m rule.Matrix) error {
	if m.Entries.Len() != 1 || imag(m.Entries.At(0)) != 0 {
		return errors.New("one real number is needed here")
	}
	return nil
}

func checkList(m rule.Matrix) error {
	if m.Rows > 1 && m.Cols > 1 {
		return errors.New("one row or one column is needed here")
	}
	return nil
}

func checkSquare(m rule.Matrix) error {
	if m.Rows != m.Cols || m.Rows == 0 {
		return errors.New("it needs as many rows as columns, with a semicolon between the rows")
	}
	return nil
}

func evaluate(text string, check shapeCheck) (rule.Matrix, error) {
	// In a rule, 50% would be 50 and a comment. In a box it is far more likely to mean a half.
	if percentage.MatchString(text) {
		return rule.Matrix{}, errors.New("this box takes no percentages, so divide by 100: 50% is 0.5")
	}
	m, err := rule.EvaluateEntries(text, imaginaryUnits)
	if fault, ok := errors.AsType[*rule.Fault](err); ok {
		// The text has been tidied, so the fault's place would not be that in the box.
		return m, errors.New(fault.Message)
	}
	if err != nil {
		return m, err
	}
	if m.Entries.Len() > mostEntries {
		return m, fmt.Errorf("it has %d entries, and a box takes at most %d", m.Entries.Len(), mostEntries)
	}
	for _, value := range m.Entries.Values() {
		if !param.Finite(real(value)) || !param.Finite(imag(value)) {
			return m, errors.New("it is not a finite number")
		}
	}
	return m, check(m)
}

// rowsOf returns a matrix row by row. A row is real unless one of its entries is not.
func rowsOf(m rule.Matrix) []param.List {
	rows := make([]param.List, m.Rows)
	for i := range rows {
		parts := make([]float64, 2*m.Cols)
		isComplex := false
		for j := range m.Cols {
			// Adding zero turns −0 into 0.
			parts[2*j] = real(m.At(i, j)) + 0
			parts[2*j+1] = imag(m.At(i, j)) + 0
			isComplex = isComplex || parts[2*j+1] != 0
		}
		rows[i] = param.Separate(parts, 2)
		if !isComplex {
			rows[i].Im = nil
		}
	}
	return rows
}

// written returns a matrix as it could be typed.
func written(m rule.Matrix) string {
	rows := make([]string, m.Rows)
	for i := range rows {
		entries := make([]string, m.Cols)
		for j := range entries {
			value := m.At(i, j)
			entries[j] = strconv.FormatFloat(real(value), 'g', -1, 64)
			if imag(value) != 0 {
				entries[j] += fmt.Sprintf("%+gj", imag(value))
			}
		}
		rows[i] = strings.Join(entries, " ")
	}
	return "[" + strings.Join(rows, "; ") + "]"
}
