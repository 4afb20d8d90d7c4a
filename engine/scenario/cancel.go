package scenario

import (
	"adaptlab/engine/param"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// Cancel is interference cancelling:
//
//	d = signal + path∗interference        x = interference + crosstalk·signal
type Cancel struct {
	Signal       signal.Source `json:"signal" label:"Signal" default:"{\"power\":0,\"tones\":[{\"frequency\":0.02}]}" is:"live" help:"What ought to be left."`
	Interference signal.Source `json:"interference" label:"Interference" default:"{}" is:"live" help:"What the reference input x picks up."`
	Path         param.List    `json:"path" label:"Path" symbol:"h" length:"16384" auto:"the default plant of identify" is:"live" help:"FIR taps from the interference to d, lag 0 first."`
	Crosstalk    float64       `json:"crosstalk" label:"Crosstalk" default:"0" is:"live" help:"Gain with which the signal leaks into x."`
}

func (s *Cancel) sources() sources {
	return sources{"signal": &s.Signal, "interference": &s.Interference}
}

// Shape implements Scenario.
func (s *Cancel) Shape() Shape {
	shape := s.sources().spreadBy("interference")
	shape.Taps, shape.Complex = s.Path.Len(), shape.Complex || s.Path.Complex()
	if s.Crosstalk != 0 {
		shape.Spread, shape.NoSpread = "", "With crosstalk, the signal shapes the spread too."
	}
	return shape
}

// Resolve implements Scenario.
func (s *Cancel) Resolve(taps int) error {
	if s.Path.IsZero() {
		s.Path = defaultPlant(taps)
	}
	return s.sources().resolve()
}

// Cost implements Scenario.
func (s *Cancel) Cost(in Setting) Cost {
	wanted := route{source: s.Signal, d: wire(0)}
	if s.Crosstalk != 0 {
		wanted.x = wire(0)
	}
	return mixCost(in, s.Crosstalk == 0 && imitable(s.Path, s.Signal, in), route{s.Interference, wire(0), firExtent(s.Path.Len())}, wanted)
}

// Model implements Scenario.
func (s *Cancel) Model(in Setting) (*Model, error) {
	processes, err := s.sources().processes(in)
	if err != nil {
		return nil, err
	}
	wanted := branch{source: noiseStream, process: processes["signal"], d: direct, keep: true}
	if s.Crosstalk != 0 {
		wanted.x = fir([]complex128{complex(s.Crosstalk, 0)})
	}
	h := s.Path.Values()
	model, err := mix{{source: inputStream, process: processes["interference"], x: direct, d: fir(h)}, wanted}.model(in, func(m *theory.Moments) {
		if s.Crosstalk == 0 {
			knownIfImitated(m, h, wanted.process, in)
		}
	})
	if err != nil {
		return nil, err
	}
	model.Plant, model.Cleaned = h, "e"
	model.describeSpread(s.Interference, processes["interference"])
	model.describeRecordings(s.sources())
	return model, nil
}
