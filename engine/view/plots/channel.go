package plots

import (
	"fmt"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/signal"
	"adaptlab/engine/view/chart"
)

// drawChannel draws the impulse responses of the channel, of each equaliser, and of the two in series.
func drawChannel(p plotData) chart.Plot {
	best, _ := p.problem.BestEqualiser(p.Plan.Descriptions[p.Focus].FedBackSymbols)
	optimum := p.impulseResponse(param.Interleave(best.W, p.Plan.Components))
	count := len(p.model.Channel) + len(optimum) - 1
	rows := []struct {
		label string
		ideal []float64
	}{
		{"channel", p.alone(p.model.Channel)},
		{"equaliser", p.alone(optimum)},
		{"combined", p.withChannel(optimum)},
	}
	charts := p.channelCharts(p.finalWeights())
	for k, row := range rows {
		ideal := named(p.impulseMark(chart.Bars, "wiener", row.ideal, 0), "optimum")
		if k == 0 {
			ideal.Role = "plant"
			ideal.Name = "channel"
			ideal.Legend = ""
		}
		if p.isComplex() {
			row.label = "|" + row.label + "|"
		}
		c := &charts[k]
		c.Key = fmt.Sprint("channel ", k, " ", count)
		c.X = indexAxis("lag", count)
		c.Y = chart.ExtentOf(row.ideal, []float64{0}).Axis(row.label, 0.15)
		c.Marks = append([]chart.Mark{zeroLine(), ideal}, final(c.Marks...)...)
	}
	ideal := "An ideal combined response is one spike."
	if len(best.B) > 0 {
		ideal = fmt.Sprintf("%s leaves lags %d to %d to its feedback, and so does the optimum shown.",
			p.Plan.Names[p.Focus], p.problem.Link.Delay+1, p.problem.Link.Delay+len(best.B))
	}
	if slices.ContainsFunc(p.Visible, p.isBlind) {
		ideal += " A blind filter may put its spike at any lag."
	}
	caption := sentences(p.finalCaption(), ideal)
	return chart.Plot{Charts: charts, Stacked: true, Caption: caption}
}

// alone returns the heights that show an impulse response.
func (s *Subject) alone(h []complex128) []float64 { return mapped(h, s.realOrSize) }

// withChannel returns the heights that show an impulse response in series with the channel.
func (s *Subject) withChannel(h []complex128) []float64 {
	return s.alone(signal.Convolve(s.model.Channel, h))
}

// channelCharts returns the marks that depend on the filters' weights. The channel's own chart has none.
func (s *Subject) channelCharts(weights [][]float64) []chart.Chart {
	return []chart.Chart{
		{},
		{Marks: s.filterImpulses(weights, s.alone)},
		{Marks: s.filterImpulses(weights, s.withChannel)},
	}
}

func liveChannel(s *Subject, instant engine.Instant) []chart.Chart {
	return s.channelCharts(weightsAt(instant))
}
