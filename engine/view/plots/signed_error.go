package plots

import (
	"fmt"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
)

// drawSignedError draws w₀ − w against time, for the followed weights of each filter.
func drawSignedError(p plotData) chart.Plot {
	// Each run has a drift of its own, and only that of the first is kept.
	drift := p.filters[0].Trace.Drift
	ofFirstRun := p.options.FirstRun || !drift.IsZero()
	optima := make([][]float64, len(p.instants))
	for k, n := range p.instants {
		optima[k] = p.Plan.OptimumAt(int(n))
	}
	c := chart.Chart{Key: "signed-error", X: p.timeAxis(), Marks: []chart.Mark{chart.NewLevel(0, "target", "")}}
	heights := []float64{0}
	entries := p.followedWeights()
	for _, i := range p.drawingOrder() {
		weights := p.filters[i].Trace.Mean
		if ofFirstRun {
			weights = p.filters[i].Trace.FirstRun
		}
		for series, entry := range entries {
			gaps := tabulate(weights.Len(), func(k int) float64 { return optima[k][entry] - weights.At(k)[entry] })
			for k := range drift.Len() {
				gaps[k] += drift.At(k)[entry]
			}
			m := p.overInstants(i, p.curveRole(i), gaps)
			m.Name = p.Plan.Names[i] + " " + p.entryName("w", entry)
			// With one filter, the colours are free to tell its weights apart.
			if len(p.Visible) == 1 && len(entries) > 1 {
				m = inSeries(m, series)
				m.Legend = p.entryName("w", entry)
			}
			c.Marks = append(c.Marks, m)
			if p.inTrouble(i) {
				gaps = gaps[:1]
			}
			heights = append(heights, gaps...)
		}
	}
	c.Y = chart.ExtentOf(heights).Axis("w₀ − w", 0.1)
	plot := chart.Plot{Charts: []chart.Chart{c}, Caption: "The optimum less the weights."}
	switch {
	case p.showsManyRuns() && ofFirstRun:
		plot.Caption = "The optimum less the weights, in the first run."
	case p.showsManyRuns():
		plot.Caption = fmt.Sprintf("The optimum less the weights, as the mean of %s.", runs(p.result.Runs))
	}
	plot.Caption = sentences(plot.Caption, p.followedCaption())
	if p.Plan.Runs > 1 && p.showsSamples() && drift.IsZero() {
		plot.Controls = []chart.Control{control("firstRun", p.options.FirstRun)}
	}
	return plot
}

func hasErrorSpectra(s *Subject) bool {
	return hasSignals(s) && s.Plan.Samples >= fewestSamplesInSpectrum
}

func needsErrorTrace(s *Subject, d *engine.Detail) {
	d.Signals = true
	d.Errors = engine.ErrorChoice{Filter: s.Sampled}
	d.Errors.Count = copy(d.Errors.Entries[:], s.followedWeights())
}

// drawErrorSpectra draws the power densities of one filter's weight errors, and of its e, late in the first run.
func drawErrorSpectra(p plotData) chart.Plot {
	from := p.Plan.ErrorTraceFrom()
	length := p.Plan.Samples - from
	estimator := newWelch(length)
	spectrum := func(values param.List, name string) chart.Mark {
		frequencies, dB := p.alongFrequency(decibels(estimator.density(values, 0, length)))
		return named(line("exact", frequencies, dB), name)
	}
	e := spectrum(p.signalNamed('e').values.Slice(from, p.Plan.Samples), "e")
	e.Role = "single"
	marks := []chart.Mark{e}
	heights := slices.Clone(e.Y)
	entries := p.followedWeights()
	for k, gaps := range p.result.Errors.Entries {
		m := inSeries(spectrum(param.Real(gaps...), "error in "+p.entryName("w", entries[k])), k)
		marks = append(marks, m)
		heights = append(heights, m.Y...)
	}
	const depth = 100 // dB
	extent := chart.ExtentOf(heights)
	axis := chart.DecibelAxis("power density (dB)", max(extent.Min, extent.Max-depth), extent.Max+2)
	method := fmt.Sprintf("Estimated from n = %d on.", from)
	if !slices.ContainsFunc(heights, param.Finite) {
		method = fmt.Sprintf("There is no spectrum to draw from n = %d on.", from)
	}
	return chart.Plot{
		Charts:  []chart.Chart{{Key: "error-spectra", X: p.frequencyAxis(), Y: axis, Marks: marks}},
		Caption: sentences(p.signalsCaption(), method, p.followedCaption()),
	}
}
