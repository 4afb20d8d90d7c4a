package plots

import (
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/scenario"
	"adaptlab/engine/theory"
	"adaptlab/engine/view/chart"
)

// Options are the user's choices that change what the plots draw. Package view describes them.
type Options struct {
	Hidden       []int
	Focus        *int
	Scale        string
	Usual        bool
	Coordinates  *string
	TapX, TapY   int
	ModeX        int
	ModeY        *int
	MeanPath     bool
	StepContours bool
	MapRows      string
	MapColour    string
	Variable     *string
	Summary      *string
	SummaryScale string
	SecondAs     *string
	ModeScale    string
	FirstRun     bool
	Segment      *int
	Zoom         int
	Ranges       []chart.Range
	// Whole asks for every point of every curve, as an export needs.
	Whole bool
}

// Subject is what the plots show: a plan, and a choice of its filters. It does not change.
type Subject struct {
	Plan *engine.Plan
	// Styles names each filter's colour.
	Styles []string
	// Visible lists the filters that are drawn.
	Visible []int
	// Focus is the filter for plots that show only one.
	Focus int
	// Sampled is the filter whose signals are shown, or −1 if none works on samples.
	Sampled int

	options Options
	// The problem and the model are those in force at the end of the steady-state window.
	problem *theory.Problem
	model   *scenario.Model
}

// NewSubject decides which filters the plots show, and in which colours.
func NewSubject(plan *engine.Plan, options Options) *Subject {
	s := &Subject{
		Plan:    plan,
		Styles:  filterStyles(plan),
		Sampled: -1,
		options: options,
		problem: plan.Problem(),
		model:   plan.Steady().Model,
	}
	var hidden []int
	for i := range plan.Names {
		if slices.Contains(options.Hidden, i) {
			hidden = append(hidden, i)
		} else {
			s.Visible = append(s.Visible, i)
		}
	}
	preferred := slices.Concat(s.Visible, hidden)
	userChose := options.Focus != nil && slices.Contains(s.Visible, *options.Focus)
	if userChose {
		preferred = slices.Insert(preferred, 0, *options.Focus)
	}
	if k := slices.IndexFunc(preferred, s.usesSamples); k >= 0 {
		s.Sampled = preferred[k]
	}
	s.Focus = preferred[0]
	if !userChose && slices.Contains(s.Visible, s.Sampled) {
		s.Focus = s.Sampled
	}
	return s
}

func (s *Subject) isExact(i int) bool     { return s.Plan.Descriptions[i].Deterministic }
func (s *Subject) usesSamples(i int) bool { return !s.isExact(i) }
func (s *Subject) isComplex() bool        { return s.Plan.Components == 2 }
func (s *Subject) isRecorded() bool       { return s.Plan.Shape.Samples > 0 }

// showsSamples reports whether any visible filter works on samples.
func (s *Subject) showsSamples() bool { return slices.ContainsFunc(s.Visible, s.usesSamples) }

// problemAt returns the problem in force at instant n.
func (s *Subject) problemAt(n float64) *theory.Problem {
	return s.Plan.Stages[s.Plan.StageAt(int(n))].Model.Problem
}

// problemChanges reports whether any event changes R, p or Jmin.
func (s *Subject) problemChanges() bool {
	return slices.ContainsFunc(s.Plan.Stages, func(stage engine.Stage) bool { return stage.Model != s.model })
}

// plantMoves reports whether the plant is ever a function of n.
func (s *Subject) plantMoves() bool {
	return slices.ContainsFunc(s.Plan.Stages, func(stage engine.Stage) bool { return stage.Model.Problem.Motion != nil })
}

// drawingOrder lists the visible filters from the bottom of a chart to its top. Exact curves lie
// over noisy ones, and earlier filters over later ones.
func (s *Subject) drawingOrder() []int {
	var noisy, exact []int
	for _, i := range slices.Backward(s.Visible) {
		if s.isExact(i) {
			exact = append(exact, i)
		} else {
			noisy = append(noisy, i)
		}
	}
	return append(noisy, exact...)
}
