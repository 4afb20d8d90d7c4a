package scenario

import (
	"fmt"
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

// firstReferenceStream is that of the first reference's own noise. The other references follow it.
const firstReferenceStream = 16

// source is a field of a scenario that declares a signal.
type source struct {
	name string
	*signal.Source
}

// sources lists those of a scenario. The first is the one that the taps see.
type sources []source

func (all sources) resolve() error {
	for _, s := range all {
		if err := s.Resolve(); err != nil {
			return param.Within(s.name, err)
		}
	}
	return nil
}

// shape returns the Shape of a scenario whose taps see the first source and nothing else.
func (all sources) shape() Shape {
	var shape Shape
	for _, s := range all {
		shape.Complex = shape.Complex || s.IsComplex()
		shape.Samples = max(shape.Samples, s.Samples.Len())
	}
	input := all[0]
	switch {
	case !input.Samples.IsZero():
		shape.NoSpread = spreadOfRecording
	case len(input.Tones) > 0 || input.Mean != 0 || input.Impulse != 0:
		shape.NoSpread = "The tones, mean or impulse in the input set the spread."
	case !input.AR.IsZero() || !input.MA.IsZero():
		shape.NoSpread = "The input's AR and MA coefficients set the spread."
	case !input.Band.IsZero():
		shape.NoSpread = "The input's band sets the spread."
	case input.AR2Spread != nil:
		shape.Spread = input.name + ".ar2Spread"
	default:
		shape.Spread = input.name + ".spread"
	}
	return shape
}

// processes solves each source for its coefficients.
func (all sources) processes(in Setting) ([]*signal.Process, error) {
	processes := make([]*signal.Process, len(all))
	for i, s := range all {
		process, err := s.Process(in.Setting)
		if err != nil {
			return nil, param.Within(s.name, err)
		}
		processes[i] = process
	}
	return processes, nil
}

// newDelayLine returns a blueprint that says how its input was shaped, and what in it is recorded.
// Input is the process of the first source.
func (all sources) newDelayLine(in Setting, input *signal.Process, branches ...branch) delayLine {
	return delayLine{
		in:           in,
		mix:          branches,
		traits:       Traits{Shaper: shaperOf(all[0], input)},
		notes:        all.recordingNotes(),
		wantedSpread: all[0].Spread,
	}
}

// shaperOf states the coefficients that a source's spread was turned into.
func shaperOf(s source, p *signal.Process) string {
	switch {
	case s.AR2Spread != nil:
		return fmt.Sprintf("AR(2) input, a₁ = %s, a₂ = %s", param.Brief(real(p.AR[0])), param.Brief(real(p.AR[1])))
	case s.Spread != nil && p.AR != nil:
		return fmt.Sprintf("AR(1) input, pole %.4g", -real(p.AR[0]))
	case p.Memory() == 0 && p.OnlyNoise():
		return "white input"
	}
	return ""
}

// recordingNotes says what is real and what is simulated, where the lab adds to a recording.
func (all sources) recordingNotes() []string {
	var recorded []string
	for _, s := range all {
		if !s.Samples.IsZero() {
			recorded = append(recorded, s.name)
		}
	}
	if recorded == nil {
		return nil
	}
	return []string{"The lab builds x and d from a recorded " + strings.Join(recorded, " and ") +
		". Any tone, hum, echo or noise that it adds is simulated."}
}
