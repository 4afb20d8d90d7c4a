package plots

import (
	"fmt"
	"math"
	"strings"

	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
)

// drawConstellation draws the symbols of the first run before and after the equaliser.
func drawConstellation(p plotData) chart.Plot {
	received := p.constellationChart("received x", p.signalNamed('x'), p.problem.InputPower())
	y, note := p.equalised()
	equalised := p.constellationChart("equalised y", y, 1)
	equalised.Marks = append(equalised.Marks, p.decisionBoundaries())
	caption := sentences(p.signalsCaption(), note, p.errorRatesNote())
	return chart.Plot{Charts: []chart.Chart{received, equalised}, Caption: caption}
}

// decisionBoundaries draws the lines halfway between the symbols.
func (s *Subject) decisionBoundaries() chart.Mark {
	alphabet := s.problem.Link.Alphabet
	edge := alphabet.Highest() + alphabet.Spacing()/2
	m := line("zero", nil, nil)
	add := func(x0, y0, x1, y1 float64) {
		m.X = append(m.X, x0, x1, math.NaN())
		m.Y = append(m.Y, y0, y1, math.NaN())
	}
	for k := 1; k < alphabet.Levels; k++ {
		level := float64(k-alphabet.Levels/2) * alphabet.Spacing()
		if s.isComplex() {
			add(level, -edge, level, edge)
		} else {
			add(0, level, float64(s.Plan.Samples), level)
		}
		if alphabet.Complex {
			add(-edge, level, edge, level)
		}
	}
	return m
}

// constellationChart draws complex symbols in the plane, and real ones against time.
func (p plotData) constellationChart(title string, s runSignal, power float64) chart.Chart {
	const dotsPerSymbol = 8
	alphabet := p.problem.Link.Alphabet
	mostDots := max(600, p.mostPoints(), dotsPerSymbol*len(alphabet.Symbols()))
	limit := 2.2 * math.Sqrt(max(1, power))
	if s.isOutput && alphabet.Complex && alphabet.Levels > 2 {
		limit = 1.5 // The symbols are close together, and need all the room.
	}
	axis := func(label string) *chart.Axis { return &chart.Axis{Label: label, Min: -limit, Max: limit} }
	c := chart.Chart{Key: "constellation " + title, Title: title}
	dots := chart.Mark{Kind: chart.Dots, Role: "cloud", Style: p.styleOf(s)}
	if p.isComplex() {
		steady := s.values.Slice(max(p.Plan.WindowFrom, p.Plan.WindowTo-mostDots), p.Plan.WindowTo)
		dots.X, dots.Y = steady.Re, steady.Im
		c.X, c.Y = axis("Re"), axis("Im")
		c.Equal = true
		c.Marks = []chart.Mark{chart.NewEdge(0, "zero", ""), zeroLine(), dots}
		return c
	}
	count := min(p.Plan.Samples, mostDots)
	dots.N = tabulate(count, func(k int) float64 { return float64(k * p.Plan.Samples / count) })
	dots.X = dots.N
	dots.Y = mapped(dots.N, func(n float64) float64 { return s.values.Re[int(n)] })
	c.X, c.Y = p.timeAxis(), axis("value")
	c.Marks = []chart.Mark{zeroLine(), dots}
	return c
}

func (p plotData) errorRatesNote() string {
	var rates []string
	for _, i := range p.Visible {
		if rate := p.filters[i].SymbolErrorRate; rate != nil && param.Finite(float64(*rate)) {
			rates = append(rates, param.Brief(float64(*rate))+" for "+p.Plan.Names[i])
		}
	}
	if len(rates) == 0 {
		return ""
	}
	symbols := p.result.Runs * (p.Plan.WindowTo - p.Plan.WindowFrom)
	return fmt.Sprintf("Symbol error rate over the %s steady symbols of all runs: %s.",
		param.Brief(float64(symbols)), strings.Join(rates, ", "))
}
