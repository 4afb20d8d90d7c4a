package view

import (
	"slices"

	"adaptlab/engine/param"
	"adaptlab/engine/view/readout"
)

// NamedValue is a number that may be typed by its name in a box for a step, as in 0.05*2/lmax.
type NamedValue struct {
	Name  string  `json:"name"`
	Help  string  `json:"help"`
	Value float64 `json:"value"`
}

// stepNames returns those that are known. They describe the start of the run, as the sliders do.
func (s *Scene) stepNames() []NamedValue {
	problem := s.Plan.Stages[0].Model.Problem
	names := []NamedValue{
		{Name: "M", Help: "the taps", Value: float64(s.Plan.Taps)},
		{Name: "N", Help: "the samples", Value: float64(s.Plan.Samples)},
	}
	if problem.Landscape != nil {
		return names
	}
	largest, least := readout.EigenvalueRange(problem)
	meanSquareLimit := problem.Limits().MeanSquare / s.Plan.Experiment.StepConvention().Factor()
	ofInput := []NamedValue{
		{Name: "lmax", Help: "R’s largest eigenvalue", Value: largest},
		{Name: "lmin", Help: "its smallest", Value: least},
		{Name: "trR", Help: "its trace", Value: problem.Trace},
		{Name: "Px", Help: "the input’s power", Value: problem.InputPower()},
		{Name: "mums", Help: "the mean-square limit", Value: meanSquareLimit},
	}
	return append(slices.DeleteFunc(ofInput, func(n NamedValue) bool { return !param.Finite(n.Value) }), names...)
}
