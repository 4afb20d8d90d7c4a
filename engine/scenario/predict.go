package scenario

import (
	"adaptlab/engine/signal"
)

// Predict is linear prediction: d(n) is the input, and the taps hold its past from n − delay.
type Predict struct {
	Input signal.Source `json:"input" label:"Input" default:"{\"ar2Spread\":10}" is:"live" help:"The signal to predict."`
	Delay int           `json:"delay" label:"Delay" symbol:"Δ" default:"1" range:"[1,4096]" help:"How many samples ahead to predict."`
}

func (s *Predict) sources() sources { return sources{"input": &s.Input} }

// Shape implements Scenario.
func (s *Predict) Shape() Shape { return s.sources().spreadBy("input") }

// Resolve implements Scenario.
func (s *Predict) Resolve(int) error { return s.sources().resolve() }

// Cost implements Scenario.
func (s *Predict) Cost(in Setting) Cost {
	return mixCost(in, false, route{s.Input, wire(s.Delay), wire(0)})
}

// Model implements Scenario.
func (s *Predict) Model(in Setting) (*Model, error) {
	processes, err := s.sources().processes(in)
	if err != nil {
		return nil, err
	}
	// A line enhancer passes the tones to y, and leaves the rest in e.
	tones, rest := processes["input"].Split()
	model, err := mix{
		{source: inputStream, process: rest, x: delayed(s.Delay), d: direct, keep: true},
		{source: inputStream, process: tones, x: delayed(s.Delay), d: direct},
	}.model(in, nil)
	if err != nil {
		return nil, err
	}
	if model.describeSpread(s.Input, processes["input"]); !tones.Silent() {
		model.Cleaned = "y"
	}
	model.describeRecordings(s.sources())
	return model, nil
}
