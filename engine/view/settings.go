package view

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"adaptlab/engine/param"
	"adaptlab/engine/view/readout"
)

// Settings is what the controls need to know of the experiment as it was run.
type Settings struct {
	Taps      int  `json:"taps"`
	FixedTaps bool `json:"fixedTaps"`
	// Inputs share the taps evenly.
	Inputs  int    `json:"inputs"`
	Complex bool   `json:"complex"`
	Samples int    `json:"samples"`
	Runs    int    `json:"runs"`
	Window  [2]int `json:"window"`
	// Spread is the eigenvalue spread of R at the start, and SpreadPath the parameter that sets it.
	Spread     param.Number `json:"spread"`
	SpreadPath string       `json:"spreadPath"`
	// SpreadNote says what the spread moved or, with no path, why it cannot be set.
	SpreadNote string `json:"spreadNote"`
	// StepRange is the span of a step-size slider that follows the data's level.
	StepRange []float64       `json:"stepRange"`
	Limits    []readout.Limit `json:"limits"`
	// LimitsUntil is the instant at which an event moves the limits, or 0 if none does.
	LimitsUntil int          `json:"limitsUntil,omitzero"`
	Jmin        param.Number `json:"jmin"`
	// R and P are given if they are small enough to type.
	R []param.List `json:"r,omitzero"`
	P param.List   `json:"p,omitzero"`
}

// mostTypeableTaps is the largest R that the form offers for typing.
const mostTypeableTaps = 6

// settings describes the start of the run, since that is what the sliders set.
func (s *Scene) settings() Settings {
	plan := s.Plan
	problem := plan.Stages[0].Model.Problem
	settings := Settings{
		Taps:      plan.Taps,
		FixedTaps: plan.Shape.FixedTaps,
		Inputs:    max(1, plan.Shape.Inputs),
		Complex:   plan.Components == 2,
		Samples:   plan.Samples,
		Runs:      plan.Runs,
		Window:    [2]int{plan.WindowFrom, plan.WindowTo},
		Spread:    param.Number(problem.Spread()),
		StepRange: s.stepRange(),
		Limits:    []readout.Limit{},
		Jmin:      param.Number(problem.Jmin),
	}
	settings.SpreadPath, settings.SpreadNote = s.spreadSetting()
	if problem.Landscape != nil {
		return settings
	}
	settings.Limits = readout.UsualLimits(problem, plan.Experiment.StepConvention())
	settings.LimitsUntil = s.limitsUntil()
	if plan.Taps <= mostTypeableTaps {
		settings.P = param.Separate(problem.P, plan.Components)
		for i := range plan.Taps {
			settings.R = append(settings.R, problem.R.List(i))
		}
	}
	return settings
}

func (s *Scene) spreadSetting() (path, note string) {
	plan := s.Plan
	model := plan.Stages[0].Model
	switch {
	case plan.Taps == 1:
		return "", "One tap has one eigenvalue, so no spread."
	case plan.Shape.Spread == "":
		return "", plan.Shape.NoSpread
	}
	path = "scenario." + plan.Shape.Spread
	if strings.HasSuffix(path, "ar2Spread") && plan.Taps != 2 {
		return path, fmt.Sprintf("This is the spread at two taps. At %d taps it is %s.", plan.Taps, readout.Brief(model.Problem.Spread()))
	}
	return path, model.Shaper
}

// stepRange spans whole decades about one over the input's power.
func (s *Scene) stepRange() []float64 {
	problem := s.Plan.Stages[0].Model.Problem
	decade := 1.0
	if problem.Trace > 0 {
		decade = math.Pow10(-int(math.Round(math.Log10(problem.InputPower()))))
	}
	least := decade * 1e-4
	if s.Plan.Taps >= 1000 {
		least = decade * 1e-5
	}
	if s.Plan.Shape.Samples > 0 {
		least /= 10 // a long recording leaves time for a small step
	}
	return []float64{least, decade * 10}
}

// limitsUntil returns the first instant at which an event moves the limits, or 0.
func (s *Scene) limitsUntil() int {
	first := s.Plan.Stages[0].Model.Problem
	for _, stage := range s.Plan.Stages[1:] {
		problem := stage.Model.Problem
		if problem.Trace != first.Trace || !slices.Equal(problem.Eigenvalues, first.Eigenvalues) {
			return stage.From
		}
	}
	return 0
}
