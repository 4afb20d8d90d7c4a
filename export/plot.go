package export

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"adaptlab/engine/view"
)

// Plot writes what a plot draws as CSV: a column for each curve, after a column for the points at
// which it is drawn, unless those are the same as for the curve before.
func Plot(w io.Writer, plot view.Plot) error {
	var columns []column
	if t := plot.Table; t != nil {
		for i, heading := range t.Head {
			var cells []string
			for _, row := range t.Rows {
				cells = append(cells, strings.ReplaceAll(row[i], "−", "-"))
			}
			columns = append(columns, textColumn(heading, cells))
		}
	}
	var across []float64
	for _, chart := range plot.Charts {
		// The curves come before the backdrop.
		marks := slices.DeleteFunc(slices.Clone(chart.Marks), isDecoration)
		slices.SortStableFunc(marks, func(a, b view.Mark) int { return min(1, len(b.Name)) - min(1, len(a.Name)) })
		for _, m := range marks {
			heading := func(axis *view.Axis) string { return headingOf(chart, m, axis.Label) }
			if m.Kind == view.Image {
				m.X, m.Y = everyCell(m.X, m.Y)
			}
			if m.N != nil && !chart.X.Time {
				columns, across = append(columns, numberColumn(headingOf(chart, m, "sample n"), m.N)), nil
			}
			switch {
			case m.X != nil && (m.Y == nil || m.Z != nil && m.Kind != view.Band || chart.Equal):
				columns, across = append(columns, numberColumn(heading(chart.X), m.X)), nil
			case m.X != nil && !slices.Equal(m.X, across[:min(len(across), len(m.X))]):
				columns, across = append(columns, numberColumn(chart.X.Label, m.X)), m.X
			}
			switch {
			case m.Kind == view.Band:
				columns = append(columns, numberColumn(heading(chart.Y)+", low", m.Y), numberColumn(heading(chart.Y)+", high", m.Z))
			case m.Z != nil && chart.Z != nil:
				columns = append(columns, numberColumn(heading(chart.Y), m.Y), numberColumn(cmp.Or(imageValues[m.Role], heading(chart.Z)), m.Z))
			case m.Y != nil:
				columns = append(columns, numberColumn(heading(chart.Y), m.Y))
			}
		}
	}
	// Programs that read columns by name need each to have its own.
	seen := map[string]int{}
	for i, c := range columns {
		if seen[c.heading]++; seen[c.heading] > 1 {
			columns[i].heading += fmt.Sprintf(" (%d)", seen[c.heading])
		}
	}
	return writeColumns(w, columns)
}

// headingOf names a mark and one of its quantities, without saying anything twice.
func headingOf(chart view.Chart, m view.Mark, quantity string) string {
	name := cmp.Or(m.Name, strings.TrimSpace(m.Legend+" "+m.Text), m.Role, string(m.Kind))
	if m.Role == "contour" {
		name = strings.TrimSpace("contour " + m.Text)
	}
	if chart.Title != "" {
		name = chart.Title + ", " + name
	}
	if strings.HasPrefix(quantity+" ", name+" ") {
		return quantity
	}
	return name + ": " + quantity
}

func isDecoration(m view.Mark) bool {
	return m.Kind == view.Handle || m.Kind == view.Shade || m.Role == "entry" || len(m.X)+len(m.Y) == 0 || (m.Kind == view.Level || m.Kind == view.Edge) && m.Text == ""
}

var imageValues = map[string]string{"states": "state: 1 not settled, 2 bursts, 3 diverges"}

// everyCell returns the coordinates of an image's cells, row by row.
func everyCell(columns, rows []float64) (x, y []float64) {
	for _, row := range rows {
		x, y = append(x, columns...), append(y, slices.Repeat([]float64{row}, len(columns))...)
	}
	return x, y
}
