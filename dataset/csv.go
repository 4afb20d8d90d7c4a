package dataset

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"adaptlab/engine/param"
)

// Pair is the signals of a recording. D is absent if x is to be predicted.
type Pair struct {
	X, D param.List
	// Notes say what was decided for the user.
	Notes []string
}

// clockNames are headings of columns that count time, and so are not signals.
var clockNames = []string{"", "t", "time", "n", "k", "index", "sample", "year", "date", "timestamp"}

// ReadCSV reads comma-separated numbers, with or without a header. X and d choose columns by name
// or by number from 1. If they are empty, columns named x and d are taken; failing that, two
// signal columns are x then d, and a single one is x.
func ReadCSV(text []byte, x, d string) (Pair, error) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.TrimLeadingSpace, reader.ReuseRecord = true, true
	record, err := reader.Read()
	if errors.Is(err, io.EOF) {
		return Pair{}, errors.New("the file is empty")
	} else if err != nil {
		return Pair{}, err
	}
	layout := columns{count: len(record)}
	if !slices.ContainsFunc(record, startsLikeNumber) {
		for _, name := range record {
			layout.names = append(layout.names, strings.ToLower(strings.TrimSpace(name)))
		}
		record, err = reader.Read()
	}
	chosen, notes, choiceErr := layout.choose(x, d)
	if choiceErr != nil {
		return Pair{}, choiceErr
	}
	var signals [2]param.List
	for ; err == nil; record, err = reader.Read() {
		for i, column := range chosen {
			value, err := strconv.ParseFloat(strings.TrimSpace(record[column]), 64)
			if err != nil || !param.Finite(value) {
				line, _ := reader.FieldPos(column)
				return Pair{}, fmt.Errorf("row %d, column %d: %s is not a number; values are separated by commas and use a decimal point", line, column+1, param.Quote(record[column]))
			}
			signals[i].Re = append(signals[i].Re, value)
		}
	}
	switch {
	case errors.Is(err, csv.ErrFieldCount):
		line, _ := reader.FieldPos(0)
		return Pair{}, fmt.Errorf("row %d has %d comma-separated columns, but the first row has %d", line, len(record), layout.count)
	case !errors.Is(err, io.EOF):
		return Pair{}, err
	case signals[0].IsZero():
		return Pair{}, errors.New("the file has a header but no samples")
	}
	return Pair{signals[0], signals[1], notes}, nil
}

// startsLikeNumber tells a damaged row of data, which must be reported, from a header.
func startsLikeNumber(cell string) bool {
	cell = strings.TrimLeft(cell, " +-.")
	_, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
	return err == nil || cell != "" && cell[0] >= '0' && cell[0] <= '9'
}

type columns struct {
	count int
	names []string // in lower case; nil with no header
}

// choose returns the column of x, and that of d if there is one.
func (c columns) choose(x, d string) (chosen []int, notes []string, err error) {
	if x == "" && slices.Contains(c.names, "x") {
		if x = "x"; d == "" && slices.Contains(c.names, "d") {
			d = "d"
		}
	} else if x == "" && d == "" && slices.Contains(c.names, "d") {
		d = "d"
	}
	picks := [2]int{-1, -1}
	for i, name := range [2]string{x, d} {
		if name != "" {
			if picks[i], err = c.find(name); err != nil {
				return nil, nil, err
			}
		}
	}
	var free []int
	for i := range c.count {
		if i != picks[0] && i != picks[1] && (c.names == nil || c.count == 1 || !slices.Contains(clockNames, c.names[i])) {
			free = append(free, i)
		}
	}
	switch {
	case picks[0] < 0 && picks[1] < 0 && len(free) == 2:
		picks = [2]int(free)
	case picks[0] < 0 && len(free) == 1:
		picks[0] = free[0]
	case picks[0] < 0:
		return nil, nil, fmt.Errorf("cannot tell which of the %d columns is x; name them x and d, or choose with --x and --d", c.count)
	}
	chosen = slices.DeleteFunc(picks[:], func(i int) bool { return i < 0 })
	if len(chosen) < c.count {
		role := "is predicted from its own past"
		if len(chosen) == 2 {
			role = fmt.Sprintf("d is column %d", chosen[1]+1)
		}
		notes = []string{fmt.Sprintf("Of the file's %d columns, x is column %d and %s; the rest are not used.", c.count, chosen[0]+1, role)}
	}
	return chosen, notes, nil
}

func (c columns) find(name string) (int, error) {
	if i := slices.Index(c.names, strings.ToLower(name)); i >= 0 {
		if slices.Contains(c.names[i+1:], c.names[i]) {
			return 0, fmt.Errorf("more than one column is named %q; choose by number", name)
		}
		return i, nil
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= c.count {
		return number - 1, nil
	}
	return 0, fmt.Errorf("there is no column %q; choose a number from 1 to %d, or a name from %s", name, c.count, param.Quote(append([]string{}, c.names...)))
}
