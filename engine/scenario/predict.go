package scenario

import "adaptlab/engine/signal"

// Predict is linear prediction: d(n) is the input, and the taps hold its past from n − delay.
type Predict struct {
	Input signal.Source `json:"input" label:"Input" block:"Input" picture:"source" default:"{\"ar2Spread\":10}" is:"live" help:"The signal to predict."`
	Delay int           `json:"delay" label:"Delay" block:"Delay" symbol:"Δ" default:"1" range:"[1,4096]" help:"How many samples ahead to predict."`
}

var _ Scenario = (*Predict)(nil)

func (s *Predict) sources() sources { return sources{{"input", &s.Input}} }

// Shape implements Scenario.
func (s *Predict) Shape() Shape { return s.sources().shape() }

// Resolve implements Scenario.
func (s *Predict) Resolve(int) error { return s.sources().resolve() }

// Blueprint implements Scenario.
func (s *Predict) Blueprint(in Setting) (Blueprint, error) {
	processes, err := s.sources().processes(in)
	if err != nil {
		return nil, err
	}
	// A line enhancer passes the tones to y, and leaves the rest in e.
	tones, rest := processes[0].SplitTones()
	line := s.sources().newDelayLine(in, processes[0],
		branch{stream: inputStream, process: rest, x: delayed(s.Delay), d: direct, keep: true},
		branch{stream: inputStream, process: tones, x: delayed(s.Delay), d: direct},
	)
	if !tones.Silent() {
		line.traits.Cleaned = "y"
	}
	return line, nil
}
