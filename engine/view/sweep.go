package view

import (
	"fmt"
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

// mostMultiples bounds the small surfaces that fit a panel.
const mostMultiples = 9

// sweepPictures returns a picture for each value of the sweep that has been run so far.
func (p picture) sweepPictures() (pictures []picture) {
	for _, r := range p.result.Sweep {
		s := newScene(r.Plan, p.View)
		s.points = p.points
		pictures = append(pictures, newPicture(s, r, nil))
	}
	return pictures
}

func (s *Scene) sweptName() string {
	path := s.Plan.Experiment.Sweep.Parameter
	name := path[strings.LastIndex(path, ".")+1:]
	if symbol, ok := map[string]string{"mu": "μ", "width": "W", "spread": "χ", "ar2Spread": "χ", "taps": "M"}[name]; ok {
		return symbol
	}
	return name
}

func (s *Scene) sweptValue(k int) string {
	switch value := s.Plan.Experiment.Sweep.Values[k].(type) {
	case float64:
		return param.Brief(value)
	case string:
		return value
	default:
		return param.Quote(value)
	}
}

func (s *Scene) sweptLabel(k int) string { return s.sweptName() + " = " + s.sweptValue(k) }

// sweepCurves colours the focused filter's curves by value.
func (p picture) sweepCurves(scale powerScale) (marks []Mark) {
	for k, one := range p.sweepPictures() {
		pale, curve := one.learningCurve(one.focus, scale)
		if curve.Style = series(k); pale != nil {
			pale[0].Style = curve.Style
		}
		marks = slices.Concat(pale, marks, []Mark{named(curve, p.sweptLabel(k))})
	}
	return marks
}

func drawSurfaces(p picture) Plot {
	var plot Plot
	for k, one := range p.sweepPictures() {
		if k == mostMultiples {
			plot.Caption = fmt.Sprintf("The first %d values. ", k)
			break
		}
		chart := smallSurface(one, k)
		chart.Title = p.sweptLabel(k)
		plot.Charts = append(plot.Charts, chart)
	}
	if hasTwoWeights(p.Scene) {
		plot.Controls, plot.Caption = p.plane().controls(), plot.Caption+p.plane().sliceCaption()
	}
	plot.Caption += "One surface for each value of the sweep."
	return plot
}

// smallSurface draws a surface without its labels and handles.
func smallSurface(p picture, k int) Chart {
	chart := drawSurface(p).Charts[0]
	chart.Key, chart.Basis = fmt.Sprint(chart.Key, " ", k), nil
	chart.Marks = slices.DeleteFunc(chart.Marks, func(m Mark) bool { return m.Kind == Handle })
	for i := range chart.Marks {
		chart.Marks[i].Text = ""
	}
	for _, axis := range []*Axis{chart.X, chart.Y} {
		axis.Label, _, _ = strings.Cut(axis.Label, " (")
	}
	return chart
}

func drawSweepTable(p picture) Plot {
	table := &Table{Head: []string{p.sweptName()}, Rows: [][]string{}}
	for k, one := range p.sweepPictures() {
		row, f := []string{p.sweptValue(k)}, one.filters[one.focus]
		add := func(head, cell string) {
			if row = append(row, cell); k == 0 {
				table.Head = append(table.Head, head)
			}
		}
		for lag := 0; hasChannel(p.Scene) && lag < 3; lag++ {
			add(fmt.Sprintf("r(%d)", lag), one.correlation(lag))
		}
		largest, least := one.eigenvalueRange()
		add("λmin", precise(least))
		add("λmax", precise(largest))
		if p.sweptName() != "χ" {
			add("χ", precise(one.problem.Spread()))
		}
		add("Jmin", precise(one.problem.Jmin))
		readout := one.readout(one.focus)
		if f.Finding.Behaviour == engine.Bursting {
			readout.Misadjustment[1] = "bursts"
		} else if !f.Settled && f.DivergedAt == nil {
			readout.Misadjustment[1] = "not settled"
		}
		add("𝓜 theory", readout.Misadjustment[0])
		add("𝓜 measured", readout.Misadjustment[1])
		if p.model.Cleaned != "" && f.CleanMSE != nil {
			add("gap from clean", precise(float64(*f.CleanMSE)))
		}
		table.Rows = append(table.Rows, row)
	}
	if len(table.Head) > 8 && len(table.Rows) <= 6 {
		table = table.transposed()
	}
	return Plot{Table: table, Caption: "Misadjustment 𝓜 of " + p.Plan.Names[p.focus] + "."}
}

func (t *Table) transposed() *Table {
	lines := make([][]string, len(t.Head))
	for _, row := range append([][]string{t.Head}, t.Rows...) {
		for i, cell := range row {
			lines[i] = append(lines[i], cell)
		}
	}
	return &Table{Head: lines[0], Rows: lines[1:]}
}

func (s *Scene) correlation(lag int) string {
	if !isQuadratic(s) || lag >= s.Plan.Taps {
		return unknown
	}
	if r := s.problem.R.At(0, lag); imag(r) != 0 {
		return fmt.Sprintf("%.3f", r)
	}
	return precise(real(s.problem.R.At(0, lag)))
}

// precise writes five significant digits, as textbooks' tables do.
func precise(v float64) string {
	if !param.Finite(v) {
		return brief(v)
	}
	return fmt.Sprintf("%.5g", v)
}
