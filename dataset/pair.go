package dataset

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"adaptlab/engine/param"
)

// File is a recording and what the user calls it.
type File struct {
	Name string
	*Recording
}

// Pick is one column of one of several files, both counted from 0.
type Pick struct {
	File   int `json:"file"`
	Column int `json:"column"`
}

// Pair says where x and d are. D is nil if x is to be predicted.
type Pair struct {
	X     Pick     `json:"x"`
	D     *Pick    `json:"d,omitzero"`
	Notes []string `json:"notes,omitzero"`
}

// is reports whether a file says, by its name or a heading, that it holds the signal of a role.
func (f File) is(role string) bool {
	name := strings.ToLower(path.Base(strings.ReplaceAll(f.Name, `\`, "/")))
	return strings.TrimSuffix(name, path.Ext(name)) == role || len(f.signalsBut()) == 1 && f.Has(role)
}

// FindPair picks x and d from one file as Choose does, or from one file each. Two files are x
// then d, unless their names or headings say otherwise.
func FindPair(files []File, x, d string) (Pair, error) {
	var pair Pair
	switch len(files) {
	case 1:
		choice, err := files[0].Choose(x, d)
		if pair.X.Column, pair.Notes = choice.X, slices.Concat(files[0].Notes, choice.Notes); choice.D >= 0 {
			pair.D = &Pick{Column: choice.D}
		}
		return pair, files[0].blame(err)
	case 2:
		pair.D = &Pick{File: 1}
		if (files[0].is("d") || files[1].is("x")) && !files[0].is("x") && !files[1].is("d") {
			pair.X.File, pair.D.File = 1, 0
			pair.Notes = append(pair.Notes, fmt.Sprintf("Going by their names, x is %s and d is %s.", files[1].Name, files[0].Name))
		}
		for i, pick := range []*Pick{&pair.X, pair.D} {
			file := files[pick.File]
			column, notes, err := file.ChooseOne("xd"[i:i+1], [2]string{x, d}[i])
			if err != nil {
				return pair, file.blame(err)
			}
			for _, note := range file.Notes {
				pair.Notes = append(pair.Notes, file.Name+": "+note)
			}
			pick.Column, pair.Notes = column, append(pair.Notes, notes...)
		}
		return pair, nil
	}
	return pair, fmt.Errorf("there are %d files; give one, or one each for x and d", len(files))
}

func (f File) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", f.Name, err)
}

// Signals returns the samples of a pair and their rate, which is 0 if no file gives one.
func (p Pair) Signals(files []File) (x, d param.List, rate float64, err error) {
	first := files[p.X.File]
	column := first.Columns[p.X.Column]
	if x, rate = column.Values, first.Rate; column.Fault != nil || p.D == nil {
		return x, d, rate, first.blame(column.Fault)
	}
	second := files[p.D.File]
	switch column = second.Columns[p.D.Column]; {
	case column.Fault != nil:
		err = second.blame(column.Fault)
	case first.Rate*second.Rate > 0 && first.Rate != second.Rate:
		err = fmt.Errorf("the sampling rates differ: %s is at %s Hz and %s at %s Hz. Resample one of them", first.Name, param.Format(first.Rate), second.Name, param.Format(second.Rate))
	case first.Len() != second.Len():
		err = fmt.Errorf("the lengths differ: %s has %d samples and %s has %d. Cut the longer one, or choose a range that both have", first.Name, first.Len(), second.Name, second.Len())
	}
	return x, column.Values, cmp.Or(rate, second.Rate), err
}
