package plots

import (
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/view/chart"
)

// definition says how one plot is made.
type definition struct {
	name, title string
	// suits reports whether the plot can be drawn. If it is nil, the plot always can.
	suits func(*Subject) bool
	// needs adds what the job must record for the plot. It may be nil.
	needs func(*Subject, *engine.Detail)
	draw  func(plotData) chart.Plot
	// live gives the marks that follow playback, for each chart in turn. It may be nil.
	live func(*Subject, engine.Instant) []chart.Chart
	// coversSweep is set for a plot that shows every case of a sweep.
	coversSweep bool
}

// catalogue lists the plots, in the order in which they fill a panel that needs one.
var catalogue = []definition{
	{name: "surface", title: "Error surface", needs: needsPaths, draw: drawSurface, live: liveSurface},
	{name: "learning", title: "Learning curves", draw: drawLearning, live: liveLearning, coversSweep: true},
	{name: "weights", title: "Weights over time", draw: drawWeights, live: liveWeights},
	{name: "taps", title: "Taps against the optimum", suits: isQuadratic, draw: drawTaps, live: liveTaps},
	{name: "bowl", title: "The surface in 3-D", suits: hasTwoWeights, draw: drawBowl, live: liveBowl},
	{name: "update", title: "One update", suits: hasTwoWeights, draw: drawUpdate, live: liveUpdate},
	{name: "modes", title: "Decay of each mode", suits: hasModes, needs: needsMeans, draw: drawModes},
	{name: "split", title: "Excess MSE by mode", suits: hasModes, needs: needsMeans, draw: drawSplit},
	{
		name: "cloud", title: "Weights of all runs",
		suits: hasEnsemble, needs: needsCloud, draw: drawCloud, live: liveCloud,
	},
	{name: "mean", title: "Mean weights against theory", suits: hasEnsemble, needs: needsMeans, draw: drawMean},
	{name: "weight-error", title: "Weight error", suits: isQuadratic, needs: needsWeightError, draw: drawWeightError},
	{name: "signed-error", title: "Signed weight errors", suits: isQuadratic, needs: needsMeans, draw: drawSignedError},
	{
		name: "error-spectra", title: "Spectra of the weight errors",
		suits: hasErrorSpectra, needs: needsErrorTrace, draw: drawErrorSpectra,
	},
	{name: "band", title: "One run, mean and median", suits: hasEnsemble, needs: needsQuantiles, draw: drawBand},
	{
		name: "orthogonality", title: "Correlation of error and input",
		suits: hasFixedP, needs: needsMeans, draw: drawOrthogonality,
	},
	{
		name: "eigenvalues", title: "Eigenvalues and spectrum",
		suits: hasEigenvalues, needs: needsRecording, draw: drawEigenvalues,
	},
	{name: "matrix", title: "Correlation matrix R", suits: isQuadratic, draw: drawMatrix},
	{name: "response", title: "Frequency response", suits: hasDelayLine, draw: drawResponse, live: liveResponse},
	{name: "channel", title: "Channel and equaliser", suits: hasChannel, draw: drawChannel, live: liveChannel},
	{
		name: "constellation", title: "Constellation and symbol errors",
		suits: hasSymbols, needs: needsSignals, draw: drawConstellation,
	},
	{name: "eye", title: "Eye diagram", suits: hasSymbols, needs: needsSignals, draw: drawEye},
	{name: "isi", title: "Intersymbol interference", suits: hasISI, needs: needsISI, draw: drawISI},
	{name: "zeros", title: "Poles and zeros", suits: hasZeros, draw: drawZeros, live: liveZeros},
	{name: "beam", title: "Beam pattern", suits: hasArray, draw: drawBeam, live: liveBeam},
	{name: "waveforms", title: "Waveforms", suits: hasSignals, needs: needsSignals, draw: drawWaveforms},
	{name: "spectra", title: "Spectra", suits: hasSpectra, needs: needsSignals, draw: drawSpectra},
	{name: "spectrogram", title: "Spectrogram", suits: hasSpectra, needs: needsSignals, draw: drawSpectrogram},
	{name: "erle", title: "Echo return loss enhancement", suits: hasCancelling, needs: needsSignals, draw: drawERLE},
	{name: "variable", title: "A variable of the rule", suits: hasVariable, needs: needsVariable, draw: drawVariable},
	{name: "formulae", title: "Misadjustment and time constants", suits: isQuadratic, needs: needsUsualTheory, draw: drawFormulae},
	{name: "stability", title: "Stability map", suits: hasMap, draw: drawMap},
	{
		name: "surfaces", title: "Surfaces of the sweep",
		suits: canDrawEveryCase, needs: needsPaths, draw: drawSurfaces, coversSweep: true,
	},
	{name: "against", title: "Against a setting", suits: hasSweep, draw: drawAgainst, coversSweep: true},
	{name: "sweep", title: "Table of the sweep", suits: hasSweep, draw: drawSweepTable, coversSweep: true},
}

// Entry names a plot.
type Entry struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// About is given only within a Topic.
	About string `json:"about,omitzero"`
}

// Catalogue lists every plot.
func Catalogue() (entries []Entry) {
	for _, plot := range catalogue {
		entries = append(entries, Entry{Name: plot.name, Title: plot.title})
	}
	return entries
}

func definitionOf(name string) definition {
	return catalogue[slices.IndexFunc(catalogue, func(plot definition) bool { return plot.name == name })]
}

// Offered names the plots that suit the subject. Only these may be drawn.
func (s *Subject) Offered() (names []string) {
	for _, plot := range catalogue {
		shown := s.forPlot(plot.name)
		if shown != nil && (plot.suits == nil || plot.suits(shown)) {
			names = append(names, plot.name)
		}
	}
	return names
}

// Draw returns the named plots of a result. Only the plot "stability" needs the map.
func (s *Subject) Draw(names []string, result *engine.Result, stabilityMap *StabilityMap) (plots []chart.Plot) {
	data := newPlotData(s, result, stabilityMap)
	for _, name := range names {
		definition := definitionOf(name)
		data.Subject = s.forPlot(name)
		plot := definition.draw(data)
		plot.Caption = sentences(plot.Caption, s.ownOutputNote(name))
		plot.Name = name
		if !definition.coversSweep {
			plot.Caption = sentences(s.sweepNote(), plot.Caption)
		}
		plots = append(plots, plot)
	}
	return plots
}

// DrawLive returns the marks that playback adds to the named plots at one instant.
func (s *Subject) DrawLive(names []string, instant engine.Instant) []chart.Plot {
	plots := []chart.Plot{}
	for _, name := range names {
		if live := definitionOf(name).live; live != nil {
			plots = append(plots, chart.Plot{Name: name, Charts: live(s.forPlot(name), instant)})
		}
	}
	return plots
}
