package plots

import (
	"fmt"

	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/view/chart"
)

// drawWaveforms draws x, d, y and e of the first run, one above another.
func drawWaveforms(p plotData) chart.Plot {
	const key = "waveforms"
	plot := chart.Plot{Stacked: true, Caption: sentences(p.signalsCaption(), p.cleaningCaption())}
	if p.isComplex() {
		plot.Caption += " Real parts."
	}
	var extent chart.Extent
	for _, s := range p.signals() {
		m := p.overSamples(key, p.Sampled, "measured", s.values.Re, unscaled)
		m.Style = p.styleOf(s)
		m.Name = s.name
		// The outputs keep the scale of d, so that they can be compared with it.
		if !s.isOutput {
			extent = chart.ExtentOf(m.Y, []float64{0})
		}
		label := s.name
		if s.name == p.model.Cleaned {
			label += " (cleaned)"
		}
		c := chart.Chart{Key: key, X: p.timeAxis(), Y: extent.Axis(label, 0.05), Marks: []chart.Mark{m}}
		plot.Charts = append(plot.Charts, c)
	}
	return plot
}

// cleaningCaption says how well the signal was cleaned or, if the clean one is unknown, what cleaning means.
func (p plotData) cleaningCaption() string {
	gap := p.filters[p.Sampled].CleanMSE
	hasGap := gap != nil && param.Finite(float64(*gap))
	cancel, isCancel := p.Plan.Experiment.Scenario.(*scenario.Cancel)
	switch {
	case hasGap && isCancel && !cancel.Signal.Samples.IsZero():
		// The recording need not be clean, and removing its own hum widens the gap.
		return fmt.Sprintf("Steady mean square of e minus the recording, which may have its own noise: %s.",
			param.Brief(float64(*gap)))
	case hasGap:
		return fmt.Sprintf("Steady mean square of %s minus the clean signal: %s.",
			p.model.Cleaned, param.Brief(float64(*gap)))
	case p.model.Cleaned == "e":
		return "The filter finds y from x. What it leaves of d is e, the cleaned signal."
	}
	return p.cleanedNote()
}
