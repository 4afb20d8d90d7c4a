package plots

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/view/chart"
)

// drawEigenvalues draws the eigenvalues of R beside the power density of the input, on one scale.
func drawEigenvalues(p plotData) chart.Plot {
	eigenvalues := decibels(p.problem.Spectrum())
	frequencies, density := p.inputDensity()
	aboveZero := eigenvalues[:p.problem.Rank()]
	extent := chart.ExtentOf(aboveZero, density)
	axis := func(label string) *chart.Axis {
		return chart.DecibelAxis(label, max(extent.Min, extent.Max-80)-2, extent.Max+2)
	}

	modes, kept := chart.Thin(eigenvalues, 0, len(eigenvalues), p.mostPoints())
	floats.AddConst(1, modes)
	dots := chart.Chart{
		Key:   fmt.Sprint("eigenvalues ", len(eigenvalues)),
		X:     &chart.Axis{Label: "mode i", Min: 0.4, Max: float64(len(eigenvalues)) + 0.6, Whole: true},
		Y:     axis("λ (dB)"),
		Marks: []chart.Mark{{Kind: chart.Dots, Role: "value", Style: seriesStyle(0), Name: "λ", X: modes, Y: kept}},
	}
	if density == nil {
		return chart.Plot{Charts: []chart.Chart{dots}, Caption: p.eigenvaluesCaption("Eigenvalues of R, largest first.")}
	}

	curve := inSeries(line("exact", frequencies, density), 0)
	curve.Name = "density"
	marks := []chart.Mark{chart.NewLevel(eigenvalues[0], "target", "λmax")}
	if len(aboveZero) == len(eigenvalues) {
		marks = append(marks, chart.NewLevel(eigenvalues[len(eigenvalues)-1], "target", "λmin"))
	}
	marks = append(marks, curve)
	spectrum := chart.Chart{
		Key:   "input spectrum",
		X:     p.frequencyAxis(),
		Y:     axis("power density of x (dB)"),
		Marks: append(marks, p.toneEdges()...),
	}
	caption := p.densityCaption(chart.ExtentOf(aboveZero), chart.ExtentOf(density))
	return chart.Plot{Charts: []chart.Chart{dots, spectrum}, Caption: p.eigenvaluesCaption(caption)}
}

// densityCaption relates the eigenvalues to the density that is drawn.
func (s *Subject) densityCaption(eigenvalues, density chart.Extent) string {
	if _, isGenerated := s.model.Density(0); !isGenerated {
		return "The density is a smoothed estimate, so eigenvalues may lie outside its range."
	}
	const tolerance = 0.1 // dB
	if eigenvalues.Max > density.Max+tolerance || eigenvalues.Min < density.Min-tolerance {
		return "The density misses a tone, a mean or a narrow peak, so eigenvalues may lie outside it."
	}
	return "Eigenvalues lie between the density's extremes, and near both with many taps."
}

func (s *Subject) eigenvaluesCaption(first string) string {
	if rank := s.problem.Rank(); rank < s.Plan.Taps {
		first += fmt.Sprintf(" Only %d of %d are above zero.", rank, s.Plan.Taps)
	}
	return sentences(first, s.eventsNote())
}

// inputDensity is exact for a generated input, and estimated for a recorded one. It is nil if the
// input is not a signal in time.
func (p plotData) inputDensity() (frequencies, dB []float64) {
	if _, isGenerated := p.model.Density(0); isGenerated {
		return p.alongFrequency(tabulate(transformSize, func(k int) float64 {
			density, _ := p.model.Density(float64(k) / transformSize)
			return decibel(density)
		}))
	}
	if p.isRecorded() && hasSpectra(p.Subject) {
		density := newWelch(p.Plan.Samples).density(p.result.Signals.X, 0, p.Plan.Samples)
		return p.alongFrequency(decibels(density))
	}
	return nil, nil
}
