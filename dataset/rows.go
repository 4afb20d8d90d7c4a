package dataset

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
)

// row is the cells of one line, without the empty ones at its end.
type row struct {
	number int // counted from 1
	cells  []string
	// written counts the empty cells at its end too, unless spaces separate them.
	written int
}

// rowReader cuts a table into rows. It leaves out blank ones.
type rowReader struct {
	cells     *csv.Reader
	separator rune
	comments  map[int]string // by row, near the top, where one may be the header
	emptied   map[int]bool   // rows that hold just "", which is a missing value and not a blank row
	err       error
}

func newRowReader(text string, separator rune) *rowReader {
	r := &rowReader{separator: separator, comments: map[int]string{}, emptied: map[int]bool{}}
	if trimmed := strings.TrimRight(text, "; \n"); strings.HasPrefix(text, "[") && strings.HasSuffix(trimmed, "]") {
		text = trimmed[1 : len(trimmed)-1]
	}
	if separator == ' ' {
		text = strings.ReplaceAll(text, "\t", " ")
		if strings.Contains(text, " + ") || strings.Contains(text, " - ") {
			text = spacedImaginary.ReplaceAllString(text, "$1$2$3")
		}
	}
	// Comments are emptied here, since a quote in one would swallow the lines after it.
	var pieces []io.Reader
	number, start, end := 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		if words, comment := uncomment(line); comment {
			if number <= headRows {
				r.comments[number] = words
			}
			pieces, start = append(pieces, strings.NewReader(text[start:end])), end+len(strings.TrimSuffix(line, "\n"))
		} else if len(line) <= 3 && strings.HasPrefix(line, `""`) {
			r.emptied[number] = true
		}
		end += len(line)
	}
	r.cells = r.split(io.MultiReader(append(pieces, strings.NewReader(text[start:]))...))
	return r
}

func (r *rowReader) split(text io.Reader) *csv.Reader {
	cells := csv.NewReader(text)
	cells.Comma, cells.FieldsPerRecord, cells.LazyQuotes, cells.ReuseRecord = r.separator, -1, true, true
	// It would take the tabs of empty cells for leading space.
	cells.TrimLeadingSpace = r.separator != '\t'
	return cells
}

// next returns the next row, whose cells last until the next call, or false at the end.
func (r *rowReader) next() (row, bool) {
	for {
		cells, err := r.cells.Read()
		if err != nil {
			if err != io.EOF {
				r.err = err
			}
			return row{}, false
		}
		number, _ := r.cells.FieldPos(0)
		if filled := trimmed(cells); len(filled) > 0 {
			if r.separator == ' ' {
				cells = filled
			}
			return row{number, filled, len(cells)}, true
		} else if r.emptied[number] {
			return row{number: number, cells: cells}, true
		}
	}
}

// head returns the first rows.
func (r *rowReader) head() (rows []row) {
	for len(rows) < headRows {
		one, ok := r.next()
		if !ok {
			break
		}
		one.cells = slices.Clone(one.cells)
		rows = append(rows, one)
	}
	return rows
}

// commentAbove returns the comment on the line before a row, cut into cells as NumPy writes a header.
func (r *rowReader) commentAbove(number int) row {
	cells, _ := r.split(strings.NewReader(r.comments[number-1])).Read() // there are none if it fails
	return row{number: number - 1, cells: trimmed(cells)}
}

func trimmed(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// rowsText names some rows in a sentence.
func rowsText(rows []row) string {
	if len(rows) == 1 {
		return fmt.Sprintf("Row %d is", rows[0].number)
	}
	return fmt.Sprintf("Rows %d to %d are", rows[0].number, rows[len(rows)-1].number)
}
