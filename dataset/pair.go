package dataset

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"adaptlab/engine/param"
)

// File is a recording and what the user calls it.
type File struct {
	Name string
	*Recording
}

// ColumnIndex is one column of one of several files, both counted from 0.
type ColumnIndex struct {
	File   int `json:"file"`
	Column int `json:"column"`
}

// Pair says where x and d are. D is nil if x is to be predicted.
type Pair struct {
	X     ColumnIndex  `json:"x"`
	D     *ColumnIndex `json:"d,omitzero"`
	Notes []string     `json:"notes,omitzero"`
	// MoreInputs are further columns of the file of X.
	MoreInputs []int `json:"-"`
}

// FindPair picks x and d from one file as choose does, or from one file each. Two files are x
// then d, unless their names or headings say otherwise. Commas in x separate several inputs.
func FindPair(files []File, x, d string) (Pair, error) {
	inputs := splitInputs(files, x)
	switch {
	case len(inputs) == 1:
		return findPair(files, x, d)
	case slices.Contains(inputs, ""):
		return Pair{}, fmt.Errorf("the list of inputs %s has an empty entry", param.Quote(x))
	}
	return findSeveralInputs(files, inputs, d)
}

func findPair(files []File, x, d string) (Pair, error) {
	switch len(files) {
	case 1:
		return pairInOneFile(files[0], x, d)
	case 2:
		return pairInTwoFiles(files, x, d)
	}
	return Pair{}, fmt.Errorf("there are %d files; give one, or one each for x and d", len(files))
}

func pairInOneFile(file File, x, d string) (Pair, error) {
	xColumn, dColumn, err := file.choose(x, d)
	if err != nil {
		return Pair{}, file.withName(err)
	}
	notes := slices.Concat(file.Notes, file.clockNotes(xColumn, dColumn))
	if x == "" && d == "" && dColumn != noColumn && file.headingsAreReversed(xColumn, dColumn) {
		xColumn, dColumn = dColumn, xColumn
		notes = append(notes, namesNote(shortened(file.Columns[xColumn].Name()), shortened(file.Columns[dColumn].Name())))
	}
	pair := Pair{X: ColumnIndex{Column: xColumn}, Notes: notes}
	used := 1
	aboutD := "there is no d"
	if dColumn != noColumn {
		pair.D = &ColumnIndex{Column: dColumn}
		used = 2
		aboutD = fmt.Sprintf("d is %s %d", file.Noun(), dColumn+1)
	}
	if used < len(file.Columns) {
		const format = "Of the file's %d %ss, x is %[2]s %d and %s; the rest are not used."
		pair.Notes = append(pair.Notes, fmt.Sprintf(format, len(file.Columns), file.Noun(), xColumn+1, aboutD))
	}
	return pair, nil
}

// headingsAreReversed reports whether two columns are named for each other's roles. The headings x and d are final.
func (f File) headingsAreReversed(x, d int) bool {
	return !f.Has("x") && !f.Has("d") && namesAreReversed(f.Columns[x].Name(), f.Columns[d].Name())
}

// These match the words by which people name the two signals, as in far_end or noisy1.wav.
var (
	nameOfX = regexp.MustCompile(`(?i)(^|[^a-z])(ref|reference|far|farend|loudspeaker|input)($|[^a-z])`)
	nameOfD = regexp.MustCompile(`(?i)(^|[^a-z])(primary|desired|noisy|mic|microphone|output)($|[^a-z])`)
)

// namesAreReversed reports whether the first name is only fit for d, and the second only for x.
func namesAreReversed(first, second string) bool {
	return nameOfD.MatchString(first) && !nameOfX.MatchString(first) && nameOfX.MatchString(second) && !nameOfD.MatchString(second)
}

func namesNote(x, d string) string {
	return fmt.Sprintf("Going by their names, x is %s and d is %s.", x, d)
}

// clockNotes names the clocks among the chosen columns, and a column that is passed over although it is headed x.
func (f File) clockNotes(chosen ...int) (notes []string) {
	for i, c := range f.Columns {
		switch isChosen := slices.Contains(chosen, i); {
		case c.mayBeClock && isChosen:
			notes = append(notes, clockWarning(i))
		case c.mayBeClock && !c.Signal && (c.IsNamed("x") || !c.hasTimeHeading()):
			notes = append(notes, fmt.Sprintf("Column %d only rises, so it is taken as a clock.", i+1))
		}
	}
	return notes
}

func clockWarning(column int) string {
	return fmt.Sprintf("Column %d is filtered, though it may be a clock and not a signal.", column+1)
}

func pairInTwoFiles(files []File, x, d string) (Pair, error) {
	first, second := files[0], files[1]
	pair := Pair{X: ColumnIndex{File: 0}, D: &ColumnIndex{File: 1}}
	looksSwapped := first.claimsToBe("d") || second.claimsToBe("x") || namesAreReversed(first.stem(), second.stem())
	looksInOrder := first.claimsToBe("x") || second.claimsToBe("d")
	if looksSwapped && !looksInOrder {
		pair.X.File, pair.D.File = 1, 0
		pair.Notes = []string{namesNote(second.Name, first.Name)}
	}
	xColumn, xNotes, err := files[pair.X.File].chooseFor("x", x)
	if err != nil {
		return Pair{}, err
	}
	dColumn, dNotes, err := files[pair.D.File].chooseFor("d", d)
	if err != nil {
		return Pair{}, err
	}
	pair.X.Column, pair.D.Column = xColumn, dColumn
	pair.Notes = slices.Concat(pair.Notes, xNotes, dNotes)
	if first.FirstSample != second.FirstSample {
		pair.Notes = append(pair.Notes, "The same number of first samples is left out of both files, so check the delay between them.")
	}
	return pair, nil
}

// claimsToBe reports whether a file says, by its name or a heading, that it holds x or d.
func (f File) claimsToBe(role string) bool {
	return f.stem() == role || len(f.signalColumns()) == 1 && f.Has(role)
}

// stem returns the file's name in lower case, without its folder or its extension.
func (f File) stem() string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(f.Name, `\`, "/")))
	return strings.TrimSuffix(name, path.Ext(name))
}

// chooseFor picks the column for x or d from one of two files. Its notes say which file they are about.
func (f File) chooseFor(role, given string) (column int, notes []string, err error) {
	column, err = f.chooseOne(role, given)
	if err != nil {
		return 0, nil, f.withName(err)
	}
	for _, note := range slices.Concat(f.Notes, f.clockNotes(column)) {
		notes = append(notes, f.Name+": "+note)
	}
	if len(f.Columns) > 1 {
		const format = "%s is %s %d of its file's %d; the rest are not used."
		notes = append(notes, fmt.Sprintf(format, role, f.Noun(), column+1, len(f.Columns)))
	}
	return column, notes, nil
}

func (f File) withName(err error) error { return fmt.Errorf("%s: %w", f.Name, err) }

// Signals are the samples of a pair.
type Signals struct {
	// D is empty if X is to be predicted.
	X, D       param.List
	MoreInputs []param.List
	// Rate is 0 if no file gives one.
	Rate  float64
	Notes []string
}

// Signals returns the samples of a pair, cut to the shorter. They start at a sample, or where the files suggest if that is nil.
func (p Pair) Signals(files []File, from *int) (Signals, error) {
	xFile, dFile := files[p.X.File], files[p.X.File]
	x, err := xFile.samples(p.X.Column)
	d := x
	if p.D != nil && err == nil {
		dFile = files[p.D.File]
		d, err = dFile.samples(p.D.Column)
	}
	if err := cmp.Or(err, checkRates(xFile, dFile)); err != nil {
		return Signals{}, err
	}
	start := max(xFile.FirstSample, dFile.FirstSample)
	if from != nil {
		start = *from
	}
	end := min(x.Len(), d.Len())
	if start < 0 || start >= end {
		return Signals{}, fmt.Errorf("there is no sample %d to start from; they run from 0 to %d", start, end-1)
	}
	s := Signals{X: x.Slice(start, end), Rate: cmp.Or(xFile.rateBeside(dFile), dFile.Rate), Notes: slices.Clone(p.Notes)}
	if p.D != nil {
		s.D = d.Slice(start, end)
	}
	for _, column := range p.MoreInputs {
		input, err := xFile.samples(column)
		if err != nil {
			return Signals{}, err
		}
		if input.Len() < end {
			const format = "input %s %d has %d samples, but %d are needed"
			return Signals{}, xFile.withName(fmt.Errorf(format, xFile.Noun(), column+1, input.Len(), end))
		}
		s.MoreInputs = append(s.MoreInputs, input.Slice(start, end))
	}
	if x.Len() != d.Len() {
		s.Notes = append(s.Notes, fmt.Sprintf("x has %d samples and d has %d, so both are cut to the shorter.", x.Len(), d.Len()))
	}
	return s, nil
}

func (f File) samples(column int) (param.List, error) {
	c := f.Columns[column]
	if c.Err != nil {
		return param.List{}, f.withName(c.Err)
	}
	return c.Values, nil
}

// rateBeside returns the file's rate, or 0 if that is a guess and the other file's is not.
func (f File) rateBeside(other File) float64 {
	if f.rateIsGuessed && other.Rate > 0 && !other.rateIsGuessed {
		return 0
	}
	return f.Rate
}

// checkRates refuses two files that give different sampling rates, since the lab does not resample.
func checkRates(a, b File) error {
	// A rate that was worked out from uneven times is only near the true one.
	isNear := (a.rateIsInferred || b.rateIsInferred) && math.Abs(a.Rate-b.Rate) < 0.01*a.Rate
	if a.Rate == 0 || b.Rate == 0 || a.Rate == b.Rate || isNear || a.rateIsGuessed || b.rateIsGuessed {
		return nil
	}
	const format = "the sampling rates differ: %s is at %s Hz and %s at %s Hz. Resample one of them"
	return fmt.Errorf(format, a.Name, param.Format(a.Rate), b.Name, param.Format(b.Rate))
}
