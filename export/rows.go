package export

import "io"

// Rows writes a table of text as CSV.
func Rows(w io.Writer, rows [][]string) error {
	for _, row := range rows {
		var line []byte
		for _, cell := range row {
			line = append(appendText(line, cell), ',')
		}
		if _, err := w.Write(append(line[:len(line)-1], '\n')); err != nil {
			return err
		}
	}
	return nil
}
