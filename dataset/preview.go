package dataset

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Preview shows a user what was understood of their files.
type Preview struct {
	Files []FilePreview `json:"files"`
	// Pair is the usual choice of x and d. If there is none, PairError says why.
	Pair      *Pair  `json:"pair,omitzero"`
	PairError string `json:"pairError"`
	// RateError says why x and d cannot come from one file each. It is "" if they can.
	RateError string `json:"rateError"`
}

// FilePreview is one file.
type FilePreview struct {
	Format string `json:"format"`
	// Noun is "column" for a table, and "channel" for a sound.
	Noun string  `json:"noun"`
	Rate float64 `json:"rate"`
	// Samples is the length of the longest column, and FirstSample is where the samples seem to start.
	Samples     int             `json:"samples"`
	FirstSample int             `json:"firstSample"`
	Rows        []RowPreview    `json:"rows"`
	Notes       []string        `json:"notes,omitzero"`
	Columns     []ColumnPreview `json:"columns"`
}

// RowPreview is one of a file's first rows.
type RowPreview struct {
	// Number counts a table's rows from 1. It is 0 if the file has no rows of its own.
	Number int      `json:"number"`
	Cells  []string `json:"cells"`
	// Sample counts from 0. It is absent from a heading, and from a row that is skipped.
	Sample    *int `json:"sample,omitzero"`
	IsHeading bool `json:"isHeading"`
}

// The preview shows this many rows of samples.
const previewedSamples = 4

// ColumnPreview is one column.
type ColumnPreview struct {
	Name    string `json:"name"`
	Signal  bool   `json:"signal"`
	Samples int    `json:"samples"`
	// Error names its first cell that is not a number, or is "". ErrorAt is that cell's sample.
	Error   string `json:"error"`
	ErrorAt int    `json:"errorAt"`
	// Warning is what to say if it is chosen, or "".
	Warning string `json:"warning"`
	// Power is its variance, which leaves out its mean.
	Power float64 `json:"power"`
	// Low and High outline it: they bound its real part in each of up to 120 equal stretches.
	Low  []float32 `json:"low"`
	High []float32 `json:"high"`
}

// NewPreview describes one file, or one each for x and d.
func NewPreview(files []File) Preview {
	var p Preview
	pair, err := FindPair(files, "", "")
	if err == nil {
		p.Pair = &pair
	}
	p.PairError = errorText(err)
	for _, f := range files {
		p.Files = append(p.Files, f.preview())
	}
	if len(files) == 2 {
		p.RateError = errorText(checkRates(files[0], files[1]))
		p.Files[0].Rate, p.Files[1].Rate = files[0].rateBeside(files[1]), files[1].rateBeside(files[0])
	}
	return p
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func (f File) preview() FilePreview {
	p := FilePreview{Format: f.Format, Noun: f.Noun(), Rate: f.Rate, Notes: f.Notes}
	p.Samples = f.Len()
	p.FirstSample = f.FirstSample
	p.Rows = f.firstRows
	if p.Rows == nil {
		p.Rows = f.sampleRows()
	}
	for i, c := range f.Columns {
		column := c.preview(f.FirstSample)
		if c.mayBeClock {
			column.Warning = clockWarning(i)
		}
		p.Columns = append(p.Columns, column)
	}
	return p
}

// sampleRows writes out the first samples of a file that is not laid out in rows of them.
func (f File) sampleRows() (rows []RowPreview) {
	for n := range min(previewedSamples, f.Len()) {
		cells := make([]string, len(f.Columns))
		for i, c := range f.Columns {
			switch {
			case n >= c.Values.Len() || c.Err != nil && n >= c.ErrAt:
			case c.Values.Complex():
				cells[i] = fmt.Sprintf("%.4g%+.4gj", c.Values.Re[n], c.Values.Im[n])
			default:
				cells[i] = fmt.Sprintf("%.4g", c.Values.Re[n])
			}
		}
		rows = append(rows, RowPreview{Cells: cells, Sample: &n})
	}
	return rows
}

// preview returns the rows around the start of a table's data.
func (l *layout) preview() (rows []RowPreview) {
	const mostAbove, mostCells = 3, 8
	above := slices.Concat(l.titles, l.headings)
	first := max(0, len(above)-mostAbove)
	for i, r := range slices.Concat(above, l.data[:min(len(l.data), previewedSamples)])[first:] {
		p := RowPreview{Number: r.number}
		if sample := first + i - len(above); sample >= 0 {
			p.Sample = &sample
		} else {
			p.IsHeading = first+i >= len(l.titles)
		}
		for _, text := range r.cells[:min(len(r.cells), l.width+mostCells)] {
			p.Cells = append(p.Cells, shortened(text))
		}
		rows = append(rows, p)
	}
	return rows
}

// shortened also copies the text, so that a preview does not keep the whole file in memory.
func shortened(text string) string {
	const longest = 60
	return fmt.Sprintf("%.*s", longest, text)
}

// preview outlines a column from its first sample up to any error.
func (c Column) preview(first int) ColumnPreview {
	const maxStretches = 120
	// The lists are empty rather than nil, so that the page never meets null.
	p := ColumnPreview{
		Name:    shortened(c.Name()),
		Signal:  c.Signal,
		Samples: c.Values.Len(),
		Error:   errorText(c.Err),
		ErrorAt: c.ErrAt,
		Low:     []float32{},
		High:    []float32{},
	}
	end := c.Values.Len()
	if c.Err != nil {
		end = c.ErrAt
	}
	if end <= first {
		return p
	}
	readable := c.Values.Slice(first, end)
	re, im := readable.Re, readable.Im
	length := len(re)
	p.Power = stat.PopVariance(re, nil)
	if im != nil {
		p.Power += stat.PopVariance(im, nil)
	}
	stretches := min(maxStretches, length)
	for k := range stretches {
		stretch := re[k*length/stretches : (k+1)*length/stretches]
		p.Low = append(p.Low, float32(floats.Min(stretch)))
		p.High = append(p.High, float32(floats.Max(stretch)))
	}
	return p
}
