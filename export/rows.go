package export

import "io"

// Rows writes a heading and rows of text as CSV.
func Rows(w io.Writer, rows [][]string) error {
	var columns []column
	for i, heading := range rows[0] {
		cells := make([]string, len(rows)-1)
		for k, row := range rows[1:] {
			cells[k] = row[i]
		}
		columns = append(columns, textColumn(heading, cells))
	}
	return writeColumns(w, columns)
}
