package export

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"adaptlab/engine/view/chart"
)

// Plot writes what a plot draws as CSV. Each curve has a column. Before it comes a column for the
// points at which it is drawn, unless the curve before was drawn at the same points. The measured
// curves of any pinned plots come last.
func Plot(w io.Writer, plot chart.Plot, pinned ...chart.Plot) error {
	var table plotColumns
	if plot.Table != nil {
		table.addTable(plot.Table)
	}
	for _, c := range plot.Charts {
		for _, m := range dataMarks(c) {
			table.addMark(c, m)
		}
	}
	for k, other := range pinned {
		table.addPinned(other, k+1)
	}
	return writeColumns(w, table.columns)
}

// plotColumns collects the columns of a plot's CSV.
type plotColumns struct {
	columns []column
	// sharedX is the last column of positions, while further curves may still use it.
	sharedX []float64
}

// add numbers a heading that is already taken, since some programs read columns by name.
func (t *plotColumns) add(next column) {
	heading := next.heading
	isTaken := func(c column) bool { return c.heading == next.heading }
	for count := 2; slices.ContainsFunc(t.columns, isTaken); count++ {
		next.heading = fmt.Sprintf("%s (%d)", heading, count)
	}
	t.columns = append(t.columns, next)
}

func (t *plotColumns) addTable(table *chart.Table) {
	for i, heading := range table.Head {
		var cells []string
		for _, row := range table.Rows {
			cells = append(cells, strings.ReplaceAll(row[i], "−", "-"))
		}
		t.add(textColumn(heading, cells))
	}
}

// pinnedCurves leaves out theory and the backdrop, as the page does.
func pinnedCurves(c chart.Chart) []chart.Mark {
	return slices.DeleteFunc(slices.Clone(c.Marks), func(m chart.Mark) bool { return m.Name == "" || m.N == nil })
}

func (t *plotColumns) addPinned(plot chart.Plot, number int) {
	for _, c := range plot.Charts {
		for _, m := range pinnedCurves(c) {
			m.Name = fmt.Sprintf("%s, pinned %d", m.Name, number)
			t.addMark(c, m)
		}
	}
}

func (t *plotColumns) addMark(c chart.Chart, m chart.Mark) {
	if m.Kind == chart.Image {
		m.X, m.Y = everyCell(m.X, m.Y)
	}
	t.addPositions(c, m)
	if m.Y == nil {
		return
	}
	if m.Name != "" && (m.Role == "diverged" || m.Role == "unsettled") {
		t.add(numberColumn(m.Name, flags(m.Y)))
		return
	}
	heading := headingOf(c, m, c.Y.Label)
	if m.Kind == chart.Band {
		t.add(numberColumn(heading+", low", m.Y))
		t.add(numberColumn(heading+", high", m.Z))
		return
	}
	t.add(numberColumn(heading, m.Y))
	switch {
	case m.Role == "states":
		t.add(numberColumn("state: 1 not settled, 2 bursts, 3 diverges, 4 cannot tell", m.Z))
	case m.Role == "cases" && m.Z != nil:
		t.add(numberColumn(m.Name+": standard error", m.Z))
	case m.Z != nil && c.Z != nil:
		t.add(numberColumn(headingOf(c, m, c.Z.Label), m.Z))
	}
}

// flags returns 1 for each point that is drawn, and 0 for the others.
func flags(heights []float64) []float64 {
	drawn := make([]float64, len(heights))
	for i, height := range heights {
		if !math.IsNaN(height) {
			drawn[i] = 1
		}
	}
	return drawn
}

// addPositions adds the columns that say where and when a mark's points lie.
func (t *plotColumns) addPositions(c chart.Chart, m chart.Mark) {
	if m.N != nil && !c.X.Time {
		t.add(numberColumn(headingOf(c, m, "sample n"), m.N))
		t.sharedX = nil
	}
	if m.X == nil {
		return
	}
	isFunctionOfX := m.Y != nil && !c.Equal && (m.Z == nil || m.Kind == chart.Band || m.Role == "cases")
	isShared := len(m.X) <= len(t.sharedX) && slices.Equal(m.X, t.sharedX[:len(m.X)])
	switch {
	case !isFunctionOfX:
		t.add(numberColumn(headingOf(c, m, c.X.Label), m.X))
		t.sharedX = nil
	case !isShared:
		t.add(numberColumn(c.X.Label, m.X))
		t.sharedX = m.X
	}
}

// dataMarks returns the marks that hold numbers. The named ones, which are the curves, come first.
func dataMarks(c chart.Chart) []chart.Mark {
	var named, unnamed []chart.Mark
	for _, m := range c.Marks {
		switch {
		case isDecoration(m):
		case m.Name != "":
			named = append(named, m)
		default:
			unnamed = append(unnamed, m)
		}
	}
	return append(named, unnamed...)
}

func isDecoration(m chart.Mark) bool {
	switch m.Kind {
	case chart.Handle, chart.Shade:
		return true
	case chart.Level, chart.Edge:
		return m.Text == ""
	default:
		return slices.Contains([]string{"entry", "joining", "error", "loaded"}, m.Role) || len(m.X)+len(m.Y) == 0
	}
}

// headingOf names a mark and one of its quantities, without saying anything twice.
func headingOf(c chart.Chart, m chart.Mark, quantity string) string {
	name := cmp.Or(m.Name, strings.TrimSpace(m.Legend+" "+m.Text), m.Role, string(m.Kind))
	if m.Role == "contour" {
		name = strings.TrimSpace("contour " + m.Text)
	}
	if c.Title != "" {
		name = c.Title + ", " + name
	}
	if strings.HasPrefix(quantity+" ", name+" ") {
		return quantity
	}
	return name + ": " + quantity
}

// everyCell returns the coordinates of an image's cells, row by row.
func everyCell(columns, rows []float64) (x, y []float64) {
	for _, row := range rows {
		x = append(x, columns...)
		y = append(y, slices.Repeat([]float64{row}, len(columns))...)
	}
	return x, y
}
