package plots

import (
	"adaptlab/engine"
	"adaptlab/engine/view/chart"
)

// drawMean draws one filter's weights in one run, their mean over the runs, and the predicted mean.
func drawMean(p plotData) chart.Plot {
	i := p.Sampled
	trace := p.filters[i].Trace
	hasPrediction := !trace.PredictedMean.IsZero() && p.model.Stationary
	var curves []chart.Mark
	for _, entry := range p.followedWeights() {
		oneRun := p.overInstants(i, "single", p.track(i, entry))
		oneRun.Legend = "one run"
		mean := p.overInstants(i, "mean", entryOverTime(trace.Mean, entry))
		mean.Legend = "mean of " + runs(p.result.Runs)
		mean.Name = "mean " + p.entryName("w", entry)
		curves = append(curves, oneRun, mean)
		if hasPrediction {
			predicted := p.overInstants(i, "predicted", entryOverTime(trace.PredictedMean, entry))
			predicted.Name = "predicted " + p.entryName("w", entry)
			curves = append(curves, asPrediction(predicted, "predicted mean"))
		}
	}
	c := p.optimumChart("mean", engine.Weights{})
	c.Marks = append(curves, c.Marks...)
	caption := p.filterName(i) + "."
	if hasPrediction {
		caption += " " + p.theoryNote()
	}
	return chart.Plot{Charts: []chart.Chart{c}, Caption: sentences(caption, p.followedCaption())}
}
