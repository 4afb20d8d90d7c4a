package dataset

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var separatorNames = map[rune]string{'\t': "tabs", ';': "semicolons", ',': "commas", ' ': "spaces"}

// table gathers the columns of a text file.
type table struct {
	*Recording
	numbers numberReader
	// firstCells holds each column's first cell that is not empty, and counts how many were numbers.
	firstCells []string
	counts     []int
}

func readTable(text, decimal string) (*Recording, error) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	separator, notes, err := separatorOf(text, decimal)
	if err != nil {
		return nil, err
	}
	rows := newRowReader(text, separator)
	head := rows.head()
	if head == nil {
		return nil, errors.New("the file is empty")
	}
	t := &table{Recording: &Recording{Notes: notes}, numbers: numberReader{decimal: decimal}}
	if separator == ';' {
		t.numbers.whole = map[int]bool{}
	}
	top, err := findTop(head, rows.commentAbove)
	if err != nil {
		return nil, err
	}
	if len(top.titles) > 0 {
		t.note("%s not part of the table, and skipped.", rowsText(top.titles))
	}
	if top.liesInRows() {
		err = t.readAcross(top)
	} else {
		err = t.readDown(top, rows, strings.Count(text, "\n")+1, len(text))
	}
	if err = errors.Join(err, rows.err); err == nil {
		err = t.numbers.ambiguity(separator)
	}
	if err != nil {
		return nil, err
	}
	t.classify()
	if t.Format = "table"; len(t.Columns) > 1 || top.liesInRows() {
		t.Format += " separated by " + separatorNames[separator]
	}
	if t.numbers.comma.row+t.numbers.doubtful.row > 0 {
		t.Format += ", with decimal commas"
	}
	return t.Recording, nil
}

func (t *table) note(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// liesInRows reports a table in which each row is a signal, as MATLAB saves row vectors.
func (t top) liesInRows() bool {
	const manyColumns = 64
	return len(t.headings) == 0 && len(t.data) < t.width && (len(t.data) <= 2 || t.width > manyColumns) && len(t.data) < headRows-len(t.titles)
}

func (t *table) begin(columns, samples int) error {
	if columns > MostColumns {
		return fmt.Errorf("the table has %d signals; at most %d are allowed", columns, MostColumns)
	}
	t.Columns, t.firstCells, t.counts = make([]Column, columns), make([]string, columns), make([]int, columns)
	for i := range t.Columns {
		t.Columns[i].Values.Re = make([]float64, 0, min(samples, MostSamples))
	}
	return nil
}

func (t *table) add(column int, p place) {
	c := &t.Columns[column]
	if t.firstCells[column] == "" {
		t.firstCells[column] = p.cell
	}
	value, ok := complex128(0), false
	// A column of dates need not be tried for ever.
	if p.cell != "" && (t.counts[column] > 0 || c.Values.Len() < headRows) {
		value, ok = t.numbers.read(p)
	}
	if ok {
		t.counts[column]++
	} else if c.Fault == nil {
		c.Fault, c.FaultAt = notANumber(p), c.Values.Len()
	}
	if imag(value) != 0 && c.Values.Im == nil {
		c.Values.Im = make([]float64, c.Values.Len(), cap(c.Values.Re))
	}
	if c.Values.Re = append(c.Values.Re, real(value)); c.Values.Im != nil {
		c.Values.Im = append(c.Values.Im, imag(value))
	}
}

func cellAt(r row, i int) place {
	if i < len(r.cells) {
		return place{r.number, i + 1, r.cells[i]}
	}
	return place{r.number, i + 1, ""}
}

var summaryLabel = regexp.MustCompile(`(?i)^(grand |sub)?(totals?|sum|summe|mean|average)\b`)

var errTooLong = fmt.Errorf("the table has more than %d samples in a signal", MostSamples)

func (t *table) readDown(top top, rest *rowReader, lines, bytes int) error {
	// A full table has a digit and a separator for each cell. One that is mostly gaps must not take more room.
	mostRows := headRows + bytes/top.width
	if err := t.begin(top.width, min(lines, mostRows/2)); err != nil {
		return err
	}
	for i := range t.Columns {
		for _, h := range top.headings {
			t.Columns[i].Headings = append(t.Columns[i].Headings, strings.Clone(strings.ToValidUTF8(cellAt(h, i).cell, "\ufffd")))
		}
	}
	previous, gap, label := top.data[0].number, 0, ""
	if len(top.headings) > 0 {
		previous = top.headings[len(top.headings)-1].number
	}
	for k := 0; ; k++ {
		var r row
		ok := k < len(top.data)
		if ok {
			r = top.data[k]
		} else if r, ok = rest.next(); !ok {
			break
		}
		switch {
		case len(r.cells) > top.width:
			return fmt.Errorf("%v lies beyond the table's %d columns", cellAt(r, len(r.cells)-1), top.width)
		case k == MostSamples:
			return errTooLong
		case k > mostRows:
			return notANumber(cellAt(r, len(r.cells)))
		case gap == 0 && r.number > previous+1:
			gap = previous + 1
		}
		for i := range top.width {
			t.add(i, cellAt(r, i))
		}
		previous, label = r.number, r.cells[0]
	}
	if summaryLabel.MatchString(label) {
		return fmt.Errorf("%v starts a summary, and not a sample; delete that row", place{previous, 1, label})
	}
	if gap > 0 && top.width == 1 {
		t.note("Rows with no value, such as row %d, are skipped; if they stand for missing samples, fill them in.", gap)
	}
	return nil
}

func (t *table) readAcross(top top) error {
	width := len(slices.MaxFunc(top.data, func(a, b row) int { return len(a.cells) - len(b.cells) }).cells)
	labels := 0
	if !slices.ContainsFunc(top.data, func(r row) bool { return !isWord(r.cells[0]) }) {
		labels = 1
	}
	if width-labels > MostSamples {
		return errTooLong
	}
	if i := slices.IndexFunc(top.data, func(r row) bool { return len(r.cells) < width }); i >= 0 {
		return notANumber(cellAt(top.data[i], len(top.data[i].cells)))
	}
	if err := t.begin(len(top.data), width); err != nil {
		return err
	}
	for i, r := range top.data {
		if labels == 1 {
			t.Columns[i].Headings = []string{strings.Clone(strings.ToValidUTF8(r.cells[0], "\ufffd"))}
		}
		for k := labels; k < width; k++ {
			t.add(i, cellAt(r, k))
		}
	}
	if len(top.data) > 1 {
		t.note("Each of the %d rows is read as one signal, and counts as a column.", len(top.data))
	}
	return nil
}
