package plots

import (
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"adaptlab/engine/view/chart"
)

// These are the bounds that the view declares for the segment and the zoom.
const shortestSegment, longestSegment, greatestZoom = 16, 16384, 64

// mostRows is the most frequencies that a spectrogram has on the page: about one for each pixel.
const mostRows = 260

// drawSpectrogram draws the power density against time of d, and of the output that the user wants.
func drawSpectrogram(p plotData) chart.Plot {
	estimator := p.spectrogramEstimator()
	output := 'e'
	if p.model.Cleaned == "y" {
		output = 'y'
	}
	zoom := max(1, p.options.Zoom)
	frequency := *p.frequencyAxis()
	frequency.Min /= float64(zoom)
	frequency.Max /= float64(zoom)
	images := []chart.Mark{
		p.spectrogram(estimator, p.signalNamed('d'), zoom),
		p.spectrogram(estimator, p.signalNamed(output), zoom),
	}
	// Both have the colour scale of d, so that they can be compared.
	top := chart.ExtentOf(images[0].Z).Max
	units := "cycles a sample"
	if p.rate() != 1 {
		units = "Hz"
	}
	segment := len(estimator.window)
	method := fmt.Sprintf("Segments of %d samples; frequency in %s.", segment, units)
	if rows := images[0].Y; rows[1]-rows[0] > 1.5*p.rate()/float64(len(estimator.segment)) {
		method += " Each row averages several frequencies; zoom to part them."
	}
	plot := chart.Plot{
		Stacked: true,
		Caption: sentences(p.signalsCaption(), method, p.cleanedNote()),
		Controls: []chart.Control{
			numberControl("segment", segment, shortestSegment, min(longestSegment, p.Plan.Samples)),
			numberControl("frequencyZoom", zoom, 1, greatestZoom),
		},
	}
	for _, image := range images {
		axis := frequency
		axis.Label = "frequency of " + image.Name
		plot.Charts = append(plot.Charts, chart.Chart{
			Key:   "spectrogram",
			X:     p.timeAxis(),
			Y:     &axis,
			Z:     chart.DecibelAxis("dB", top-40, top),
			Marks: []chart.Mark{image},
		})
	}
	return plot
}

// spectrogramEstimator has the segment that the user chose, or by default one of at most 128 samples.
func (s *Subject) spectrogramEstimator() welch {
	if s.options.Segment == nil {
		return newWelch(min(s.Plan.Samples/4, 256))
	}
	return newWelchOfSegment(min(*s.options.Segment, s.Plan.Samples))
}

func (p plotData) spectrogram(estimator welch, s runSignal, zoom int) chart.Mark {
	const mostColumns = 96
	samples := p.Plan.Samples
	columns := min(mostColumns, 2*samples/len(estimator.window))
	middles := counting(0, columns)
	floats.AddConst(0.5, middles)
	floats.Scale(float64(samples)/float64(columns), middles)
	image := chart.Mark{Kind: chart.Image, Role: "power", Name: s.name, X: middles}
	frequencies, _ := p.alongFrequency(make([]float64, len(estimator.segment)))
	from, to := p.zoomedBins(len(frequencies), zoom)
	image.Y = p.pooled(frequencies[from:to])
	name := fmt.Sprint("spectrogram ", len(estimator.window), from, to, len(image.Y))
	levels := p.analysisOf(s, name, func() (levels []float64) {
		for column := range columns {
			_, density := p.alongFrequency(estimator.density(s.values, column*samples/columns, (column+1)*samples/columns))
			levels = append(levels, decibels(p.pooled(density[from:to]))...)
		}
		return levels
	})
	image.Z = tabulate(len(levels), func(k int) float64 { return levels[k%columns*len(image.Y)+k/columns] })
	return image
}

// zoomedBins returns the range of the count frequencies that covers the axis, when that is magnified about zero.
func (s *Subject) zoomedBins(count, zoom int) (from, to int) {
	zero := 0
	if s.isComplex() {
		zero = count / 2
	}
	positive := count - 1 - zero
	shown := (positive + zoom - 1) / zoom
	return max(0, zero-shown), zero + shown + 1
}

// pooled averages neighbours, so that at most mostRows values are left. An export keeps them all.
func (s *Subject) pooled(values []float64) []float64 {
	if s.options.Whole {
		return values
	}
	group := (len(values)-1)/mostRows + 1
	return tabulate(len(values)/group, func(k int) float64 { return stat.Mean(values[k*group:][:group], nil) })
}
