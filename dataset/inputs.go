package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// findSeveralInputs is FindPair for several columns of x, which come from one file. Unless d is
// given, it is the column headed d, or else the only signal that is left.
func findSeveralInputs(files []File, inputs []string, d string) (Pair, error) {
	pair, err := findPair(files, inputs[0], d)
	if err != nil {
		return Pair{}, err
	}
	file := files[pair.X.File]
	columns := []int{pair.X.Column}
	for _, name := range inputs[1:] {
		column, err := file.Find(name)
		if err != nil {
			return Pair{}, file.withName(err)
		}
		if slices.Contains(columns, column) {
			return Pair{}, file.withName(fmt.Errorf("%s %d is given twice as an input", file.Noun(), column+1))
		}
		columns = append(columns, column)
	}
	pair.MoreInputs = columns[1:]
	if pair.D == nil {
		column, err := file.desiredBeside(columns)
		if err != nil {
			return Pair{}, file.withName(err)
		}
		pair.D = &ColumnIndex{Column: column}
	}
	// The notes on one x would call the other inputs unused.
	pair.Notes = slices.Concat(file.Notes, file.clockNotes(columns...))
	if pair.D.File != pair.X.File {
		pair.Notes = append(pair.Notes, files[pair.D.File].Notes...)
	}
	pair.Notes = append(pair.Notes, pair.inputsNote(files, columns))
	return pair, nil
}

func (f File) desiredBeside(inputs []int) (int, error) {
	free := f.signalColumns(inputs...)
	if headed := slices.IndexFunc(free, func(i int) bool { return f.Columns[i].IsNamed("d") }); headed >= 0 {
		return free[headed], nil
	}
	switch len(free) {
	case 0:
		return 0, errors.New("several inputs need a desired signal d, and no signal is left for it")
	case 1:
		return free[0], nil
	}
	return 0, f.cannotChoose("d")
}

func (p Pair) inputsNote(files []File, columns []int) string {
	numbers := make([]string, len(columns))
	for i, column := range columns {
		numbers[i] = fmt.Sprint(column + 1)
	}
	xFile, dFile := files[p.X.File], files[p.D.File]
	return fmt.Sprintf("The inputs are %ss %s of %s, whose weights come in that order, and d is %s %d of %s.",
		xFile.Noun(), strings.Join(numbers, ", "), xFile.Name, dFile.Noun(), p.D.Column+1, dFile.Name)
}

// splitInputs returns the columns that a choice of x lists. A heading that has a comma in it is one column.
func splitInputs(files []File, x string) []string {
	if slices.ContainsFunc(files, func(f File) bool { return f.Has(x) }) {
		return []string{x}
	}
	inputs := strings.Split(x, ",")
	for i := range inputs {
		inputs[i] = strings.TrimSpace(inputs[i])
	}
	return inputs
}
