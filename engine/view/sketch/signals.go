package sketch

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/param"
	"adaptlab/engine/signal"
)

const excerptLength = 100

// drawSource draws a source's recording if it has one, and otherwise a few samples. Its spectrum follows.
func drawSource(s subject) []Sketch {
	source := s.value.(signal.Source)
	process := s.model.AddedNoise()
	// A source with no level of its own is noise whose level an SNR sets.
	if source.Power != nil || source.Drive != nil {
		// The plan has solved this source already, so it cannot fail.
		process, _ = source.Process(s.plan.Setting.Setting)
	}
	if process.Recorded() {
		recording := series("The recording, as given", source.Samples.Re, source.Samples.Complex())
		return append(recording, s.spectrum("Spectrum of what is added, dB", process)...)
	}
	samples := series("Typical samples", process.Excerpt(excerptLength), s.plan.Components == 2)
	return append(samples, s.spectrum("Spectrum, dB", process)...)
}

func series(title string, values []float64, isComplex bool) []Sketch {
	if len(values) == 0 {
		return nil
	}
	if isComplex {
		title += ", real part"
	}
	return []Sketch{sequence(title, "n", values)}
}

// spectrum draws the density of the random part, and a spike at the power of each tone.
func (s subject) spectrum(title string, process *signal.Process) []Sketch {
	sketch := Sketch{Title: title, X: s.frequencyAxis()}
	var levels []float64
	if process.Drive > 0 {
		density := curve(sketch.X, func(f float64) float64 { return decibels(process.Density(f)) })
		sketch.Traces = append(sketch.Traces, density)
		levels = slices.Clone(density.Y)
	}
	for _, tone := range process.Tones {
		frequency, power := tone.Frequency, tone.Amplitude*tone.Amplitude
		if s.plan.Components == 1 {
			frequency, power = math.Abs(frequency), power/2
		}
		// A chirp has no one frequency.
		if tone.To == nil && power > 0 {
			sketch.Traces = append(sketch.Traces, Trace{Kind: "spikes", X: []float64{frequency}, Y: []float64{decibels(power)}})
			levels = append(levels, decibels(power))
		}
	}
	if levels == nil {
		return nil
	}
	sketch.Y = decibelAxis(levels)
	return []Sketch{sketch}
}

func drawSamples(s subject) []Sketch {
	samples := s.value.(param.List)
	return series(s.field.Label+" "+s.field.Symbol, samples.Re, samples.Complex())
}

// drawSymbols draws the alphabet. The page's sketches are twice as wide as high, so the two scales are equal.
func drawSymbols(s subject) []Sketch {
	dots := Trace{Kind: "dots"}
	for _, symbol := range s.model.Problem.Link.Alphabet.Symbols() {
		dots.X = append(dots.X, real(symbol))
		dots.Y = append(dots.Y, imag(symbol))
	}
	return []Sketch{{
		Title:  "The symbols",
		X:      Bounds{Label: "real part", Min: -3, Max: 3},
		Y:      Bounds{Min: -1.5, Max: 1.5},
		Traces: []Trace{dots},
	}}
}

// drawEigenvalues draws nothing if R is too large for them to be known.
func drawEigenvalues(s subject) []Sketch {
	var eigenvalues []float64
	// Each eigenvalue of a complex R is listed twice.
	for same := range slices.Chunk(s.model.Problem.Eigenvalues, s.plan.Components) {
		eigenvalues = append(eigenvalues, same[0])
	}
	if eigenvalues == nil {
		return nil
	}
	sketch := sequence("Eigenvalues of R", "mode", eigenvalues)
	// Modes are counted from 1.
	floats.AddConst(1, sketch.Traces[0].X)
	sketch.X.Min++
	sketch.X.Max++
	return []Sketch{sketch}
}
