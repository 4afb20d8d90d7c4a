package scenario

import (
	"fmt"
	"slices"

	"adaptlab/engine/param"
	"adaptlab/engine/signal"
)

// Cancel is interference cancelling:
//
//	d = signal + path∗interference        x = interference + crosstalk·signal
//
// References give x a filter and a noise of its own, or make it several inputs.
type Cancel struct {
	Signal       signal.Source `json:"signal" label:"Signal" block:"Signal" picture:"source" default:"{\"power\":0,\"tones\":[{\"frequency\":0.02}]}" is:"live" help:"What ought to be left."`
	Interference signal.Source `json:"interference" label:"Interference" block:"Interference" picture:"source" default:"{}" is:"live" help:"What the reference input x picks up."`
	Path         param.List    `json:"path" label:"Path" block:"Path" picture:"taps" symbol:"h" length:"16384" auto:"(−0.8)ᵏ, scaled to unit norm" is:"live" help:"FIR taps from the interference to d, lag 0 first."`
	Crosstalk    float64       `json:"crosstalk" label:"Crosstalk" block:"References" default:"0" is:"live" help:"Gain with which the signal leaks into x."`
	References   []Reference   `json:"references,omitzero" label:"References" block:"References" picture:"references" length:"8" auto:"one, which is the interference as it is" help:"The sensors that pick up the interference. Several share the taps evenly, the first one's weights first."`
}

// Reference is a sensor that gives the filter an input: path∗interference + crosstalk·signal + noise.
type Reference struct {
	Path     param.List    `json:"path" label:"Reference's path" symbol:"g" length:"16384" default:"[1]" is:"required" help:"FIR taps from the interference to this sensor, lag 0 first."`
	Feedback param.List    `json:"feedback" label:"Reference's feedback" length:"64" help:"a₁, a₂, … make that path IIR: g(z)/(1 + a₁z⁻¹ + …)."`
	Noise    signal.Source `json:"noise" label:"Reference's noise" default:"0" help:"Noise that only this sensor has."`
}

var _ Scenario = (*Cancel)(nil)

func (s *Cancel) sources() sources {
	all := sources{{"interference", &s.Interference}, {"signal", &s.Signal}}
	for i := range s.References {
		all = append(all, source{fmt.Sprintf("references.%d.noise", i), &s.References[i].Noise})
	}
	return all
}

// Shape implements Scenario.
func (s *Cancel) Shape() Shape {
	shape := s.sources().shape()
	shape.Inputs = len(s.References)
	shape.Taps = s.Path.Len() * max(1, shape.Inputs)
	isComplex := func(r Reference) bool { return r.Path.Complex() || r.Feedback.Complex() }
	shape.Complex = shape.Complex || s.Path.Complex() || slices.ContainsFunc(s.References, isComplex)
	switch {
	case shape.Inputs > 0:
		shape.Spread = ""
		shape.NoSpread = "The references shape the spread too."
	case s.Crosstalk != 0:
		shape.Spread = ""
		shape.NoSpread = "With crosstalk, the signal shapes the spread too."
	}
	return shape
}

// Resolve implements Scenario.
func (s *Cancel) Resolve(taps int) error {
	inputs := max(1, len(s.References))
	if err := checkSharedTaps("references", taps, inputs); err != nil {
		return err
	}
	if inputs > 1 && s.Shape().Samples > 0 {
		return param.Predicatef("references", "can be several only if every source is simulated; "+
			"for several recorded inputs, use recorded signals")
	}
	if s.Path.IsZero() {
		s.Path = defaultPlant(taps / inputs)
	}
	s.References = slices.Clone(s.References)
	return s.sources().resolve()
}

// Blueprint implements Scenario.
func (s *Cancel) Blueprint(in Setting) (Blueprint, error) {
	processes, err := s.sources().processes(in)
	if err != nil {
		return nil, err
	}
	interference, wanted := processes[0], processes[1]
	var crosstalk path
	if s.Crosstalk != 0 {
		crosstalk = fir([]complex128{complex(s.Crosstalk, 0)})
	}
	h := s.Path.Values()
	line := s.sources().newDelayLine(in, interference,
		branch{stream: inputStream, process: interference, x: direct, d: fir(h)},
		branch{stream: noiseStream, process: wanted, x: crosstalk, d: direct, keep: true},
	)
	line.traits.Cleaned = "e"
	if len(s.References) == 0 {
		line.traits.Plant = h
		return line, nil
	}
	for i, noise := range processes[2:] {
		line.mix = append(line.mix, branch{stream: firstReferenceStream + i, process: noise})
	}
	mixes, err := s.referenceMixes(line.mix)
	if err != nil {
		return nil, err
	}
	if len(mixes) > 1 {
		return severalLines{in: in, mixes: mixes, traits: line.traits}, nil
	}
	line.mix = mixes[0]
	line.wantedSpread = nil
	return line, nil
}

// referenceMixes returns the mix as each reference picks it up. Its last branches are their noises.
func (s *Cancel) referenceMixes(shared mix) (mixes []mix, err error) {
	for i, reference := range s.References {
		response, err := signal.Response(reference.Path.Values(), reference.Feedback.Values())
		if err != nil {
			return nil, param.Within(fmt.Sprintf("references.%d.feedback", i), err)
		}
		own := slices.Clone(shared)
		own[0].x = fir(response)
		own[len(own)-len(s.References)+i].x = direct
		mixes = append(mixes, own)
	}
	return mixes, nil
}
