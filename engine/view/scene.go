package view

import (
	"reflect"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/theory"
	"adaptlab/engine/view/chart"
	"adaptlab/engine/view/plots"
)

// A longer recording is shown without a predicted curve, which would take as much memory as one of its signals.
const longestPredictedRecording = 5_000_000

// Scene is a plan seen through a view. It does not change.
type Scene struct {
	Plan *engine.Plan
	View View

	problem *theory.Problem
	model   *scenario.Model
	subject *plots.Subject
	// offered names the plots that suit the plan, and panels names those that are open.
	offered, panels []string
}

// NewScene applies a view to a plan. A plot that does not suit the plan gives way to one that does.
func NewScene(plan *engine.Plan, v View) *Scene {
	return newScene(plan, v, v.plotOptions())
}

// NewWholeScene returns a scene whose curves are neither thinned nor cropped.
func NewWholeScene(plan *engine.Plan, v View) *Scene {
	v.Ranges = nil
	options := v.plotOptions()
	options.Whole = true
	return newScene(plan, v, options)
}

func newScene(plan *engine.Plan, v View, options plots.Options) *Scene {
	subject := plots.NewSubject(plan, options)
	offered := subject.Offered()
	return &Scene{
		Plan:    plan,
		View:    v,
		problem: plan.Problem(),
		model:   plan.Steady().Model,
		subject: subject,
		offered: offered,
		panels:  choosePanels(v.Panels, offered),
	}
}

// choosePanels replaces each wanted plot that is not offered by the first offered one that is not open.
func choosePanels(wanted, offered []string) (panels []string) {
	spare := slices.DeleteFunc(slices.Clone(offered), func(name string) bool { return slices.Contains(wanted, name) })
	for _, name := range wanted {
		switch {
		case slices.Contains(offered, name):
			panels = append(panels, name)
		case len(spare) > 0:
			panels = append(panels, spare[0])
			spare = spare[1:]
		}
	}
	if panels == nil {
		return offered[:1]
	}
	return panels
}

// Detail returns what a job must record for the open plots.
func (s *Scene) Detail() engine.Detail {
	detail := s.subject.Detail(s.panels)
	if s.Plan.Shape.Samples > longestPredictedRecording {
		detail.Theory = false
		detail.Usual = false
	}
	return detail
}

// Shows reports whether a plot is open.
func (s *Scene) Shows(name string) bool { return slices.Contains(s.panels, name) }

// Offered names the plots that suit the plan.
func (s *Scene) Offered() []string { return s.offered }

// SteppedRuns returns how many runs playback has to step.
func (s *Scene) SteppedRuns() int {
	if s.Shows("cloud") {
		return engine.SampledRuns
	}
	return 1
}

// NewStabilityMap returns an empty map for the scene. Given is the experiment as the user wrote it.
func NewStabilityMap(s *Scene, given engine.Experiment, host engine.Host) *plots.StabilityMap {
	return plots.NewStabilityMap(s.subject, given, host)
}

// drawPlots returns the open plots, with their controls labelled.
func (s *Scene) drawPlots(result *engine.Result, stabilityMap *plots.StabilityMap) []chart.Plot {
	drawn := s.subject.Draw(s.panels, result, stabilityMap)
	for _, plot := range drawn {
		for i := range plot.Controls {
			labelControl(&plot.Controls[i])
		}
	}
	return drawn
}

var viewFields = param.Fields(reflect.TypeFor[View]())

// labelControl copies the label, help and options that View declares for the control's field.
func labelControl(control *chart.Control) {
	field := viewFields[slices.IndexFunc(viewFields, func(f param.Field) bool { return f.Name == control.Field })]
	control.Label = field.Label
	control.Help = field.Help
	if control.Options == nil {
		control.Options = field.Options
	}
}
