package scenario

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/param"
	"adaptlab/engine/rule"
	"adaptlab/engine/signal"
)

// Identify is system identification: d = plant∗x + noise.
type Identify struct {
	Input       signal.Source `json:"input" label:"Input" block:"Input" picture:"source" default:"{}" is:"live" help:"The input x."`
	Plant       param.List    `json:"plant" replaces:"plantLength" label:"Plant" block:"Plant" picture:"plant" symbol:"h" length:"16384" auto:"(−0.8)ᵏ, scaled to unit norm" is:"live formula" help:"The plant's FIR taps, lag 0 first. Text in n, such as [1; cos(2*pi*n/1000)], makes them change with time."`
	PlantLength *int          `json:"plantLength" replaces:"plant" label:"Plant length" block:"Plant" range:"[1,16384]" auto:"as long as the filter" help:"Length of the default plant."`
	Feedback    param.List    `json:"feedback" label:"Feedback" block:"Plant" length:"64" is:"live" help:"a₁, a₂, … make the plant IIR: h(z)/(1 + a₁z⁻¹ + …)."`
	Noise       signal.Source `json:"noise" label:"Noise" block:"Noise" picture:"source" default:"0.01" is:"live" help:"Noise added to the plant's output."`
	Drift       float64       `json:"drift" label:"Drift" block:"Plant" symbol:"q" default:"0" range:"[0,1e30]" is:"live" help:"Variance of the random step that the plant takes at each sample, in each tap that the filter has."`
	Pole        *float64      `json:"pole" label:"Pole of the drift" block:"Plant" symbol:"a" range:"[0,1]" auto:"1" help:"The drift keeps this share of itself at each sample. With 1 it is a random walk; with less, a first-order Markov process about the plant."`
	Regressors  string        `json:"regressors" label:"Regressors" block:"Input" words:"A tapped delay line|Independent vectors" default:"\"line\"" options:"line independent" help:"A tapped delay line, or a fresh vector with the same R at each sample."`
}

var _ Scenario = (*Identify)(nil)

func (s *Identify) sources() sources { return sources{{"input", &s.Input}, {"noise", &s.Noise}} }

// Shape implements Scenario.
func (s *Identify) Shape() Shape {
	shape := s.sources().shape()
	shape.Complex = shape.Complex || s.Plant.Complex() || s.Feedback.Complex()
	shape.Taps = s.Plant.Len()
	// Resolve reports a fault in the text.
	if function, _ := s.plantFunction(); function != nil {
		shape.Complex = shape.Complex || function.Complex
		shape.Taps = function.Len
	}
	if s.PlantLength != nil {
		shape.Taps = *s.PlantLength
	}
	return shape
}

// Resolve implements Scenario.
func (s *Identify) Resolve(taps int) error {
	if err := s.resolveFormula(); err != nil {
		return err
	}
	switch {
	case s.Plant.IsZero() && s.PlantLength == nil:
		s.Plant = defaultPlant(taps)
	case s.Plant.IsZero():
		s.Plant = defaultPlant(*s.PlantLength)
	case s.PlantLength != nil && *s.PlantLength != s.Plant.Len():
		return param.Predicatef("plantLength", "is %d, but plant has %d taps; give only one of them",
			*s.PlantLength, s.Plant.Len())
	}
	s.PlantLength = nil
	return s.sources().resolve()
}

// plantFunction compiles a plant that is text. It returns nil for any other.
func (s *Identify) plantFunction() (*rule.Function, error) {
	if s.Plant.Formula == "" {
		return nil, nil
	}
	return compilePlant(s.Plant.Formula)
}

// resolveFormula turns text with no n into numbers, and rejects what cannot go with text in n.
func (s *Identify) resolveFormula() error {
	function, err := s.plantFunction()
	if function == nil {
		return err
	}
	const when = " when the plant is text in n"
	switch {
	case !function.Varies:
		table, err := tabulatePlant(function, 0, 1)
		if err != nil {
			return err
		}
		s.Plant = table.list(0, function.Complex)
	case s.PlantLength != nil:
		return param.Predicatef("plantLength", "must be left out"+when)
	case !s.Feedback.IsZero():
		return param.Predicatef("feedback", "must be left out"+when)
	case s.Regressors != "line":
		return needsDelayLine(when)
	}
	return nil
}

// defaultPlant is (−0.8)ᵏ at unit norm. It alternates in sign, so that it excites the slow modes
// of a low-pass input.
func defaultPlant(length int) param.List {
	h := make([]float64, length)
	tap := 1.0
	for k := 0; k < length && math.Abs(tap) > 1e-30; k++ {
		h[k] = tap
		tap *= -0.8
	}
	floats.Scale(1/floats.Norm(h, 2), h)
	return param.Real(h...)
}

// Blueprint implements Scenario.
func (s *Identify) Blueprint(in Setting) (Blueprint, error) {
	processes, err := s.sources().processes(in)
	if err != nil {
		return nil, err
	}
	input, noise := processes[0], processes[1]
	plant := path{taps: s.Plant.Values(), feedback: s.Feedback.Values()}
	function, err := s.plantFunction()
	if err != nil {
		return nil, err
	}
	if function != nil {
		last, err := tabulatePlant(function, in.Samples-1, in.Samples)
		if err != nil {
			return nil, err
		}
		plant.taps = last.values
	}
	plant.response, err = signal.Response(plant.taps, plant.feedback)
	if err != nil {
		return nil, param.Within("feedback", err)
	}
	line := s.sources().newDelayLine(in, input,
		branch{stream: inputStream, process: input, x: direct, d: plant},
		branch{stream: noiseStream, process: noise, d: direct},
	)
	line.traits.Plant = plant.response
	line.drift = s.Drift
	if s.Pole != nil {
		line.reversion = 1 - *s.Pole
	}
	if line.reversion > 0 && s.Drift == 0 {
		line.notes = append(line.notes, "The pole of the drift changes nothing while the drift is 0.")
	}
	if function != nil {
		return newMovingPlant(line, function)
	}
	if s.Regressors == "line" {
		return line, nil
	}
	if err := checkIndependent(line); err != nil {
		return nil, err
	}
	return independentRegressors{line}, nil
}

// needsDelayLine refuses independent regressors, in the words of a file and in those of the page.
func needsDelayLine(when string) error {
	return &param.Error{Path: "regressors", Reason: `must be "line"` + when, Predicate: "must come from a delay line" + when}
}

// checkIndependent rejects what has no meaning once x is not a time series.
func checkIndependent(line delayLine) error {
	if line.mix.hasRecording() {
		return needsDelayLine(" with a recording")
	}
	const rule = "must be 0 with independent regressors"
	mean := line.noise().process.Mean
	if mean != 0 {
		return &param.Error{Path: "noise.mean", Reason: fmt.Sprintf("is %g, but %s", mean, rule), Predicate: rule}
	}
	return nil
}
