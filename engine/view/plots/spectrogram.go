package plots

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/view/chart"
)

// drawSpectrogram draws the power density against time of d, and of the output that the user wants.
func drawSpectrogram(p plotData) chart.Plot {
	const longestSegment = 128
	estimator := newWelch(min(p.Plan.Samples/4, 2*longestSegment))
	output := 'e'
	if p.model.Cleaned == "y" {
		output = 'y'
	}
	images := []chart.Mark{p.spectrogram(estimator, p.signalNamed('d')), p.spectrogram(estimator, p.signalNamed(output))}
	// Both have the colour scale of d, so that they can be compared.
	top := chart.ExtentOf(images[0].Z).Max
	units := "cycles a sample"
	if p.rate() != 1 {
		units = "Hz"
	}
	method := fmt.Sprintf("Segments of %d samples; frequency in %s.", len(estimator.window), units)
	plot := chart.Plot{Stacked: true, Caption: sentences(p.signalsCaption(), method, p.cleanedNote())}
	for _, image := range images {
		frequency := p.frequencyAxis()
		frequency.Label = "frequency of " + image.Name
		plot.Charts = append(plot.Charts, chart.Chart{
			Key:   "spectrogram",
			X:     p.timeAxis(),
			Y:     frequency,
			Z:     chart.DecibelAxis("dB", top-40, top),
			Marks: []chart.Mark{image},
		})
	}
	return plot
}

func (p plotData) spectrogram(estimator welch, s runSignal) chart.Mark {
	const mostColumns = 96
	samples := p.Plan.Samples
	columns := min(mostColumns, 2*samples/len(estimator.window))
	middles := counting(0, columns)
	floats.AddConst(0.5, middles)
	floats.Scale(float64(samples)/float64(columns), middles)
	image := chart.Mark{Kind: chart.Image, Role: "power", Name: s.name, X: middles}
	levels := p.analysisOf(s, "spectrogram", func() (levels []float64) {
		for column := range columns {
			density := estimator.density(s.values, column*samples/columns, (column+1)*samples/columns)
			levels = append(levels, decibels(density)...)
		}
		return levels
	})
	bins := len(estimator.window)
	spectra := make([][]float64, columns)
	for column := range spectra {
		image.Y, spectra[column] = p.alongFrequency(levels[column*bins:][:bins])
	}
	image.Z = tabulate(columns*len(image.Y), func(k int) float64 { return spectra[k%columns][k/columns] })
	return image
}
