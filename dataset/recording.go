// Package dataset reads users' recordings, and holds the few that come with the lab.
package dataset

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"adaptlab/engine/param"
)

const (
	// LargestFile bounds a recording as it is stored, in bytes.
	LargestFile = 50 << 20
	// MaxSamples bounds one signal.
	MaxSamples = 20_000_000
	// MaxColumns bounds the signals of one file.
	MaxColumns = 256
)

// Recording is the signals that were read from one file.
type Recording struct {
	// Format says what kind of file it was.
	Format  string
	Columns []Column
	// Rate is in samples a second, or 0 if the file does not say.
	Rate float64
	// Notes say what was skipped or decided.
	Notes []string
	// FirstSample is where the samples seem to start, counted from 0. A time stamp may stand before them.
	FirstSample int

	isSound bool
	// rateIsInferred marks a rate that a clip does not inherit, since it might clash with another clip's rate.
	rateIsInferred bool
	// rateIsGuessed marks one from times that name no unit. It gives way to the rate of another file.
	rateIsGuessed bool
	// firstRows are the first rows of a table that has a signal in each column.
	firstRows []RowPreview
}

// Column is a column of a table or an array, or a channel of a sound. One file's columns may differ in length.
type Column struct {
	// Headings are the cells above it, from the top.
	Headings []string
	Values   param.List
	// Signal is false for a column of times, dates, indices or words.
	Signal bool
	// Err names the first cell that is not a number, and ErrAt is its sample. They matter only if the column is used.
	Err   error
	ErrAt int

	// mayBeClock marks a clock, and a signal that nearly always rises.
	mayBeClock bool
}

func newSignal(length, capacity int) Column {
	return Column{Signal: true, Values: param.List{Re: make([]float64, length, capacity)}}
}

// addHeading copies the text, so that the recording does not keep the whole file in memory.
func (c *Column) addHeading(text string) {
	c.Headings = append(c.Headings, strings.Clone(strings.ToValidUTF8(text, "\ufffd")))
}

// checkRange makes an error of the first sample that cannot be filtered. The name is what that error calls the column.
func (c *Column) checkRange(name string) {
	for _, part := range [][]float64{c.Values.Re, c.Values.Im} {
		// NaN is in no range.
		n := slices.IndexFunc(part, func(v float64) bool { return math.IsNaN(v) || math.Abs(v) > param.Largest })
		if n >= 0 && (c.Err == nil || n < c.ErrAt) {
			c.Err = fmt.Errorf("sample %d of %s is %v, which is not a number that can be filtered", n, name, part[n])
			c.ErrAt = n
		}
	}
}

// Name joins the column's headings.
func (c Column) Name() string { return strings.TrimSpace(strings.Join(c.Headings, " ")) }

// IsNamed reports whether one of the column's headings is this name, whatever its letter case or unit.
func (c Column) IsNamed(name string) bool {
	return slices.ContainsFunc(c.Headings, func(heading string) bool {
		return bareHeading(heading) == name || strings.EqualFold(heading, name)
	})
}

var headingSuffix = regexp.MustCompile(`\s*([(\[].*[)\]]|\s(in|/)\s.*)$`)

// bareHeading returns a heading as it is matched: in lower case, and without a unit or an argument, as in x(n).
func bareHeading(heading string) string {
	lower := strings.ToLower(strings.Trim(heading, "' "))
	return headingSuffix.ReplaceAllString(lower, "")
}

func (r *Recording) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Len returns the number of samples in the longest column.
func (r *Recording) Len() (length int) {
	for _, c := range r.Columns {
		length = max(length, c.Values.Len())
	}
	return length
}

// Bytes returns the memory that the samples take.
func (r *Recording) Bytes() (size int) {
	for _, c := range r.Columns {
		size += 8 * (cap(c.Values.Re) + cap(c.Values.Im))
	}
	return size
}

// Noun returns "channel" for a sound, and "column" for a table.
func (r *Recording) Noun() string {
	if r.isSound {
		return "channel"
	}
	return "column"
}

// Clip returns the samples that a clip asks for, which share the recording's storage.
// A clip that names no column gets the first signal.
func (r *Recording) Clip(clip param.Clip) (param.List, error) {
	column := max(0, slices.IndexFunc(r.Columns, func(c Column) bool { return c.Signal }))
	if clip.Column != nil {
		column = *clip.Column - 1
	}
	if column >= len(r.Columns) {
		return param.List{}, param.Errorf("column", "is %d, but the recording has only %d", column+1, len(r.Columns))
	}
	c := r.Columns[column]
	from, to := 0, c.Values.Len()
	if clip.From != nil {
		from = *clip.From
	}
	if clip.To != nil {
		to = *clip.To
	}
	switch {
	case c.Err != nil && c.ErrAt < to:
		return param.List{}, param.Errorf("", "%v", c.Err)
	case to > c.Values.Len():
		return param.List{}, param.Errorf("to", "is %d, but the recording has only %d samples", to, c.Values.Len())
	case from >= to:
		return param.List{}, param.Errorf("from", "is %d, but must be below the clip's end, %d", from, to)
	}
	if clip.Rate == nil && r.Rate > 0 && !r.rateIsInferred {
		clip.Rate = &r.Rate
	}
	samples := c.Values.Slice(from, to)
	samples.Clip = &clip
	return samples, nil
}
