package dataset

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file finds where a table's samples start, and what stands above them.

// top is a table's first rows, sorted by their purpose.
type top struct {
	titles, headings, data []row
	width                  int
}

var (
	unit         = regexp.MustCompile(`^[(\[].*[)\]]$`)
	endsInFigure = regexp.MustCompile(`\d[.,]\d+$`)
)

// pattern has a letter for each cell: n for a number, t for other text and a space for nothing.
func pattern(r row) string {
	letters := make([]byte, min(len(r.cells), MostColumns+1))
	for i := range letters {
		if letters[i] = ' '; isNumber(r.cells[i]) {
			letters[i] = 'n'
		} else if r.cells[i] != "" {
			letters[i] = 't'
		}
	}
	return string(letters)
}

// firstTypical returns the first row with the commonest pattern of numbers, or −1.
func firstTypical(rows []row) int {
	patterns, scores, best := make([]string, len(rows)), map[string]float64{}, ""
	for i, r := range rows {
		p := pattern(r)
		patterns[i] = p
		if scores[p] += float64(strings.Count(p, "n")) / float64(len(p)); scores[p] > scores[best] {
			best = p
		}
	}
	return slices.Index(patterns, best)
}

func (r row) isText() bool {
	return slices.ContainsFunc(r.cells, isWord) && !slices.ContainsFunc(r.cells, isNumber)
}

func (r row) namesSignal() bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return key(cell) == "x" || key(cell) == "d" })
}

// numbersColumns reports the header that pandas gives to columns with no names: ,0,1,…
func (r row) numbersColumns() bool {
	for i, cell := range r.cells[1:] {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return r.cells[0] == ""
}

func findTop(rows []row, commentAbove func(number int) row) (top, error) {
	start := firstTypical(rows)
	if start < 0 {
		start = len(rows)
	}
	if start == 0 && len(rows) > 1 && rows[0].numbersColumns() && rows[1].cells[0] != "" {
		start = 1
	}
	// Whatever follows the last row of words is data, however damaged.
	end := start
	for end > 0 && !rows[end-1].isText() && !rows[end-1].numbersColumns() {
		end--
	}
	if end == len(rows) {
		return top{}, fmt.Errorf("the file has no samples: there is no number up to row %d", rows[end-1].number)
	}
	t := top{width: len(rows[min(start, len(rows)-1)].cells)}
	// The last columns may be empty in most rows, or in all.
	if end > 0 && slices.ContainsFunc(rows[end:], func(r row) bool { return r.written == len(rows[end-1].cells) }) {
		t.width = max(t.width, len(rows[end-1].cells))
	}
	// In a single column, a word under the name x is a damaged sample unless it is a unit.
	if named := slices.IndexFunc(rows[:end], row.namesSignal); named >= 0 && t.width == 1 && len(rows[named].cells) == 1 {
		if named++; named < end && !unit.MatchString(rows[named].cells[0]) {
			end = named
		}
	}
	// Under a header, so is a row of words with a figure in it.
	if end > 1 && rows[end-2].isText() && len(rows[end-2].cells) == t.width && slices.ContainsFunc(rows[end-1].cells, endsInFigure.MatchString) {
		end--
	}
	begin := end
	for begin > 0 && t.isHeading(rows[begin-1], begin == end) {
		begin--
	}
	t.titles, t.headings, t.data = rows[:begin], rows[begin:end], rows[end:]
	if comment := commentAbove(t.data[0].number); end == 0 && len(comment.cells) == t.width && comment.isText() {
		t.headings = []row{comment}
	}
	for i, h := range t.headings {
		// R leaves its first column, of row numbers, without a name.
		if len(h.cells) == t.width-1 && h.namesSignal() && t.data[0].cells[0] == "1" && (len(t.data) == 1 || t.data[1].cells[0] == "2") {
			t.headings[i].cells = slices.Insert(h.cells, 0, "")
		} else if len(h.cells) < t.width && h.namesSignal() {
			return t, fmt.Errorf("row %d names %d columns, but row %d has %d; if its commas mark decimals, separate the columns with semicolons or tabs",
				h.number, len(h.cells), t.data[0].number, t.width)
		}
		t.width = max(t.width, len(t.headings[i].cells))
	}
	return t, nil
}

func (t top) isHeading(r row, lowest bool) bool {
	switch {
	case r.numbersColumns():
		return true
	case !r.isText():
		return false
	case r.namesSignal() && len(r.cells) <= t.width+1:
		return true
	}
	return len(r.cells) == t.width && (lowest || t.width > 1) || lowest && len(r.cells) == t.width+1 && t.width == 1 && r.cells[0] == ""
}

var decoration = regexp.MustCompile(`\s*([(\[].*[)\]]|\s(in|/)\s.*)$`)

// key is a heading as it is matched: in lower case, and without a unit or an argument, as in x(n).
func key(heading string) string {
	return decoration.ReplaceAllString(strings.ToLower(strings.Trim(heading, "' ")), "")
}
