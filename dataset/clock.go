package dataset

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file tells signals from columns that only count time.

var (
	clockName = regexp.MustCompile(`^(|t|n|k|i|no\.?|nr\.?|#|id|idx|index|row|step|samples?|frame|year|month|day|date|datetime|timestamp|seconds?|secs?|ms|unnamed: 0|` +
		`(t|time|sample|elapsed)[ _/.-].*|time|zeit|temps|tiempo)$`)
	inSeconds = regexp.MustCompile(`^(t|time)[ _/]*(in )?[(\[]?(s|secs?|seconds)[)\]]?$|^seconds$`)
	dateLike  = regexp.MustCompile(`^\d+[-/.]\w+[-/.]\d+|^\d+\w*\.? \pL{3,}\.?,? \d+|^\d+:\d\d|^\d{4}[-/Q]\w`)
)

func (c Column) named(name string) bool {
	return slices.ContainsFunc(c.Headings, func(h string) bool { return key(h) == name || strings.EqualFold(h, name) })
}

// Name joins the column's headings.
func (c Column) Name() string { return strings.TrimSpace(strings.Join(c.Headings, " ")) }

// evenStep returns the step by which values rise, to the rounding of a written time, or 0.
func evenStep(values []float64) float64 {
	last := len(values) - 1
	step := (values[last] - values[0]) / float64(last)
	for i, v := range values {
		if !(step > 0 && math.Abs(v-values[0]-float64(i)*step) <= 0.05*step) {
			return 0
		}
	}
	return step
}

func (t *table) classify() {
	for i := range t.Columns {
		c := &t.Columns[i]
		switch cell := t.firstCells[i]; {
		case len(t.Columns) == 1 || c.named("x") || c.named("d"):
			c.Signal = true
		case t.counts[i] == 0:
			// Dates, words and spacers are not signals. Numbers that cannot be read are, and say why.
			c.Signal = !isWord(cell) && !dateLike.MatchString(cell) && (cell != "" || c.Name() != "")
		default:
			c.Signal = !t.isClock(i)
		}
	}
}

func (t *table) isClock(i int) bool {
	// A shorter ramp may be an example worked by hand.
	const longRamp = 8
	c := t.Columns[i]
	values := c.Values.Re
	if c.Values.Complex() {
		return false
	}
	if c.Name() == "" || !slices.ContainsFunc(c.Headings, func(h string) bool { return h != "" && clockName.MatchString(key(h)) }) {
		return c.Fault == nil && evenStep(values) > 0 && (len(values) >= longRamp || i == 0 && c.Name() == "" && (len(t.Columns) == 3 || c.Headings != nil))
	}
	if step := evenStep(values); step > 0 && t.Rate == 0 && inSeconds.MatchString(strings.ToLower(c.Name())) {
		t.Rate, _ = strconv.ParseFloat(strconv.FormatFloat(1/step, 'g', 5, 64), 64) // FormatFloat wrote it
	}
	if len(values) > 1 && c.Fault == nil && slices.IsSortedFunc(values, func(a, b float64) int { return int(math.Copysign(1, b-a)) }) && values[0] > values[len(values)-1] {
		t.note("Column %d runs backwards, but the samples are taken in the order of the rows.", i+1)
		return true
	}
	// A short name may also be a signal's, as n is for noise.
	return len(key(c.Name())) > 2 && !c.named("sample") && !c.named("samples") || c.Fault == nil && slices.IsSorted(values)
}
