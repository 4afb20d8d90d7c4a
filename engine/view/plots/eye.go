package plots

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/view/chart"
)

// The lab has one sample for each symbol. An eye needs the signal between them too, so the samples
// are joined by the usual pulse, which leaves the values at the samples as they are.
const (
	rollOff = 0.5
	// pulseReach is the number of samples on each side of a trace that shape it.
	pulseReach = 5
	// A trace runs from one symbol before its sample to one after, in this many points.
	eyePoints = 17
)

// drawEye overlays short stretches of the first run's steady signal, before and after the equaliser.
func drawEye(p plotData) chart.Plot {
	y, note := p.equalised()
	charts := []chart.Chart{
		p.eyeChart("received x", p.signalNamed('x'), p.problem.InputPower()),
		p.eyeChart("equalised y", y, 1),
	}
	method := fmt.Sprintf("Samples from the steady window, joined by a raised-cosine pulse of roll-off %g.", rollOff)
	return chart.Plot{Charts: charts, Caption: sentences(p.signalsCaption(), note, method)}
}

func (p plotData) eyeChart(title string, s runSignal, power float64) chart.Chart {
	traces := min(160, 40*p.problem.Link.Alphabet.Levels)
	to := min(p.Plan.WindowTo, p.Plan.Samples-pulseReach)
	from := max(p.Plan.WindowFrom, pulseReach, to-traces)
	offsets := evenlySpaced(eyePoints, -1, 1)
	pulses := make([][]float64, eyePoints)
	for k, offset := range offsets {
		pulses[k] = tabulate(2*pulseReach+1, func(i int) float64 { return raisedCosinePulse(offset + float64(pulseReach-i)) })
	}
	m := chart.Mark{Kind: chart.Line, Role: "single", Style: p.styleOf(s)}
	samples := chart.Mark{Kind: chart.Dots, Role: "cloud", Style: m.Style, Name: "samples"}
	for n := from; n < to; n++ {
		samples.X = append(samples.X, 0)
		samples.Y = append(samples.Y, s.values.Re[n])
		for _, pulse := range pulses {
			m.Y = append(m.Y, floats.Dot(pulse, s.values.Re[n-pulseReach:n+pulseReach+1]))
		}
		m.X = append(append(m.X, offsets...), math.NaN())
		m.Y = append(m.Y, math.NaN())
	}
	label := "value"
	if p.isComplex() {
		label = "real part"
	}
	limit := 2.4 * math.Sqrt(max(1, power)/float64(p.problem.Link.Alphabet.Axes()))
	return chart.Chart{
		Key:   "eye " + title,
		Title: title,
		X:     &chart.Axis{Label: "time, in symbols", Min: -1, Max: 1},
		Y:     &chart.Axis{Label: label, Min: -limit, Max: limit},
		Marks: []chart.Mark{zeroLine(), m, samples},
	}
}

// raisedCosinePulse is 1 at t = 0, and 0 at every other whole t.
func raisedCosinePulse(t float64) float64 {
	// This form of sinc(t)·cos(πβt)/(1 − (2βt)²) never divides by 0.
	return sinc(t) * math.Pi / 4 * (sinc(rollOff*t+0.5) + sinc(rollOff*t-0.5))
}

func sinc(t float64) float64 {
	if t == 0 {
		return 1
	}
	return math.Sin(math.Pi*t) / (math.Pi * t)
}
