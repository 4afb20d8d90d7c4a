package plots

import (
	"math"
	"slices"

	"adaptlab/engine/param"
)

// runSignal is one of the four signals of the first run.
type runSignal struct {
	name   string
	values param.List
	// isOutput is set for y and e, which depend on the filter.
	isOutput bool
}

// signalNamed returns the first run's x or d, or the sampled filter's y or e.
func (p plotData) signalNamed(name rune) runSignal {
	return runSignal{name: string(name), values: p.result.Signal(p.Sampled, name), isOutput: name == 'y' || name == 'e'}
}

func (p plotData) signals() (signals []runSignal) {
	for _, name := range "xdye" {
		signals = append(signals, p.signalNamed(name))
	}
	return signals
}

// styleOf gives an output its filter's colour, and an input none.
func (p plotData) styleOf(s runSignal) string {
	if s.isOutput {
		return p.Styles[p.Sampled]
	}
	return ""
}

// signalsCaption says whose signals are drawn.
func (p plotData) signalsCaption() string {
	caption := p.filterName(p.Sampled)
	if p.result.Runs > 1 {
		caption += ", first run"
	}
	if slices.ContainsFunc(p.signalNamed('e').values.Re, math.IsNaN) {
		caption += "; y and e diverge"
	}
	if p.problem.SecondaryPath != nil {
		caption += "; y is shown after the secondary path"
	}
	return caption + "."
}

// cleanedNote says which output is the one that the user wants.
func (s *Subject) cleanedNote() string {
	if s.model.Cleaned == "" {
		return ""
	}
	return "The cleaned signal is " + s.model.Cleaned + "."
}
