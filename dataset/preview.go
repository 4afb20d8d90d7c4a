package dataset

import (
	"fmt"

	"gonum.org/v1/gonum/floats"
)

// Preview shows a user what was understood of their files.
type Preview struct {
	Files []FilePreview `json:"files"`
	// Pair is the usual choice of x and d. If there is none, Problem says why.
	Pair    *Pair  `json:"pair,omitzero"`
	Problem string `json:"problem"`
}

// FilePreview is one file.
type FilePreview struct {
	Format  string          `json:"format"`
	Noun    string          `json:"noun"`
	Rate    float64         `json:"rate"`
	Samples int             `json:"samples"`
	Notes   []string        `json:"notes,omitzero"`
	Columns []ColumnPreview `json:"columns"`
}

// ColumnPreview is one column.
type ColumnPreview struct {
	Name   string `json:"name"`
	Signal bool   `json:"signal"`
	Fault  string `json:"fault"`
	// Power is the mean of its squared magnitude.
	Power float64 `json:"power"`
	// First are its first samples, and Low and High the bounds of its real part in each of some stretches.
	First []string  `json:"first"`
	Low   []float32 `json:"low"`
	High  []float32 `json:"high"`
}

// NewPreview describes one file, or one each for x and d.
func NewPreview(files []File) (p Preview) {
	if pair, err := FindPair(files, "", ""); err != nil {
		p.Problem = err.Error()
	} else {
		p.Pair = &pair
	}
	for _, f := range files {
		one := FilePreview{Format: f.Format, Noun: f.Noun(), Rate: f.Rate, Samples: f.Len(), Notes: f.Notes}
		for _, c := range f.Columns {
			one.Columns = append(one.Columns, c.preview())
		}
		p.Files = append(p.Files, one)
	}
	return p
}

func (c Column) preview() ColumnPreview {
	const shown, stretches, longestName = 3, 120, 60
	p := ColumnPreview{Name: fmt.Sprintf("%.*s", longestName, c.Name()), Signal: c.Signal, First: []string{}, Low: []float32{}, High: []float32{}}
	if c.Fault != nil {
		p.Fault = c.Fault.Error()
		return p
	}
	length := c.Values.Len()
	p.Power = (floats.Dot(c.Values.Re, c.Values.Re) + floats.Dot(c.Values.Im, c.Values.Im)) / float64(length)
	for i := range min(shown, length) {
		if p.First = append(p.First, fmt.Sprintf("%.4g", c.Values.Re[i])); c.Values.Complex() {
			p.First[i] += fmt.Sprintf("%+.4gj", c.Values.Im[i])
		}
	}
	for k, count := 0, min(stretches, length); k < count; k++ {
		stretch := c.Values.Re[k*length/count : (k+1)*length/count]
		p.Low, p.High = append(p.Low, float32(floats.Min(stretch))), append(p.High, float32(floats.Max(stretch)))
	}
	return p
}
