package scenario

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"adaptlab/engine/param"
	"adaptlab/engine/signal"
)

// The random streams of a scenario. Saved experiments depend on these numbers.
const (
	inputStream = iota
	noiseStream
	residualStream
	driftStream
)

// sources are a scenario's sources, by field name.
type sources map[string]*signal.Source

func (all sources) complex() bool {
	for _, s := range all {
		if s.IsComplex() {
			return true
		}
	}
	return false
}

func (all sources) resolve() error {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if err := all[name].Resolve(); err != nil {
			return param.Within(name, err)
		}
	}
	return nil
}

func (all sources) processes(in Setting) (map[string]*signal.Process, error) {
	processes := map[string]*signal.Process{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		p, err := all[name].Process(in.Setting)
		if err != nil {
			return nil, param.Within(name, err)
		}
		processes[name] = p
	}
	return processes, nil
}

// spreadBy returns the shape of a scenario whose taps see the named source and nothing else.
func (all sources) spreadBy(name string) Shape {
	shape := Shape{Complex: all.complex()}
	for _, s := range all {
		shape.Samples = max(shape.Samples, s.Samples.Len())
	}
	switch s := all[name]; {
	case !s.Samples.IsZero():
		shape.NoSpread = recordedSpread
	case len(s.Tones) > 0 || s.Mean != 0 || s.Impulse != 0:
		shape.NoSpread = "The tones, mean or impulse in the input set the spread."
	case !s.AR.IsZero() || !s.MA.IsZero():
		shape.NoSpread = "The input's AR and MA coefficients set the spread."
	case s.AR2Spread != nil:
		shape.Spread = name + ".ar2Spread"
	default:
		shape.Spread = name + ".spread"
	}
	return shape
}

// describeRecordings says what is real, where the lab adds to a recording.
func (m *Model) describeRecordings(all sources) {
	var given []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if !all[name].Samples.IsZero() {
			given = append(given, name)
		}
	}
	if given != nil {
		m.Notes = append(m.Notes, fmt.Sprintf("The lab builds x and d from a recorded %s. Any tone, hum, echo or noise that it adds is simulated.", strings.Join(given, " and ")))
	}
}

// describeSpread records what a source's spread was turned into, and whether R really has it.
func (m *Model) describeSpread(s signal.Source, p *signal.Process) {
	switch {
	case s.AR2Spread != nil:
		m.Shaper = fmt.Sprintf("AR(2) input, a₁ = %s, a₂ = %s", param.Brief(real(p.AR[0])), param.Brief(real(p.AR[1])))
	case s.Spread != nil && p.AR != nil:
		m.Shaper = fmt.Sprintf("AR(1) input, pole %.4g", -real(p.AR[0]))
	case p.Memory() == 0 && p.OnlyNoise():
		m.Shaper = "white input"
	}
	if s.Spread != nil && *s.Spread != 1 && math.Abs(m.Problem.Spread() / *s.Spread - 1) > 1e-3 {
		reason := "spread shapes only the random part of that source, and more is added to it"
		if p.Taps == 1 {
			reason = "one tap has one eigenvalue, so the input is left white"
		}
		m.Notes = append(m.Notes, fmt.Sprintf("R has a spread of %s rather than %s: %s.", param.Brief(m.Problem.Spread()), param.Brief(*s.Spread), reason))
	}
}
