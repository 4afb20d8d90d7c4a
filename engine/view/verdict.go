package view

import (
	"fmt"
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/diagnose"
)

// Verdict is the sentence that says what is happening. It is about one filter.
type Verdict struct {
	Text string `json:"text"`
	// Trouble is set for bursts, growth and divergence.
	Trouble bool `json:"trouble"`
	Filter  int  `json:"filter"`
	// WantsRemedy tells the page to ask for a Remedy. There may turn out to be none.
	WantsRemedy bool `json:"wantsRemedy"`
}

// experimentCase is the experiment as it is set, or at one value of its sweep.
type experimentCase struct {
	result *engine.Result
	// label is such as "W = 3.1". It is "" if there is no sweep.
	label string
}

// leavesCasesToPlots reports whether the sentences are only about the experiment as it is set. A plot
// against a setting marks the trouble in the other cases, which is often what it is drawn to show.
func (s *Scene) leavesCasesToPlots() bool { return s.Shows("against") || s.Detail().SweepSummaries }

// casesOf returns the experiment as it is set, and then the other cases of its sweep that the sentences cover.
func (s *Scene) casesOf(result *engine.Result) []experimentCase {
	cases := []experimentCase{{result: result, label: s.subject.OwnCaseLabel()}}
	if s.leavesCasesToPlots() {
		return cases
	}
	for k, swept := range result.Sweep {
		if label := s.subject.CaseLabel(k); label != cases[0].label {
			cases = append(cases, experimentCase{result: swept, label: label})
		}
	}
	return cases
}

// filtersIn returns those of the given filters that a result has. A sweep may replace the whole list.
func filtersIn(result *engine.Result, filters []int) []int {
	return slices.DeleteFunc(slices.Clone(filters), func(i int) bool { return i >= len(result.Filters) })
}

// say makes a sentence name its case.
func (c experimentCase) say(sentence string) string {
	if c.label == "" {
		return sentence
	}
	return "With " + c.label + ": " + sentence
}

// verdict gives the finding that matters most, among the visible filters and all the cases.
// Beside a stability map it is about the map's filter, so that it agrees with the marked cell.
func (s *Scene) verdict(result *engine.Result) Verdict {
	if len(s.subject.Visible) == 0 {
		return Verdict{Text: "Every filter is hidden."}
	}
	candidates := append([]int{s.subject.Focus}, s.subject.Visible...)
	// The sentence goes with a plot against a setting, and the notes still tell of the other filters.
	if swept := s.sweptFilters(); len(swept) > 0 && s.View.Focus == nil && s.Shows("against") {
		candidates = slices.DeleteFunc(candidates, func(i int) bool { return !slices.Contains(swept, i) })
	}
	if s.Shows("stability") {
		candidates = []int{s.subject.MapFilter()}
	}
	cases := s.casesOf(result)
	worstCase := cases[0]
	worstFilter := candidates[0]
	for _, c := range cases {
		for _, i := range filtersIn(c.result, candidates) {
			if s.urgency(c.result, i) > s.urgency(worstCase.result, worstFilter) {
				worstCase = c
				worstFilter = i
			}
		}
	}
	f := worstCase.result.Filters[worstFilter]
	if f.Finding.Outcome == diagnose.Running {
		return Verdict{Text: f.Finding.Sentence(f.Name), Filter: worstFilter}
	}
	text := f.Finding.Sentence(f.Name) + cancelledSource(worstCase.result.Plan)
	if s.Plan.SweepChanges(worstFilter) {
		text = worstCase.say(text) + s.sweepTally(result, worstFilter)
	}
	return Verdict{
		Text:        text,
		Trouble:     f.Finding.Outcome.Trouble(),
		Filter:      worstFilter,
		WantsRemedy: (isCurable(f.Finding) || s.Plan.IsRecorded()) && !s.leavesCasesToPlots(),
	}
}

// sweptFilters returns the visible filters that the sweep changes.
func (s *Scene) sweptFilters() []int {
	return slices.DeleteFunc(slices.Clone(s.subject.Visible), func(i int) bool { return !s.Plan.SweepChanges(i) })
}

// isCurable leaves out what neither the step nor the length of the run can cure.
func isCurable(f diagnose.Finding) bool {
	incurable := []diagnose.Cause{diagnose.NoFloor, diagnose.NeverForgets, diagnose.SilentRegressor, diagnose.WrongEstimate, diagnose.IgnoredPath}
	return f.NeedsAttention() && !slices.Contains(incurable, f.Cause)
}

// urgency orders findings by outcome. Within one outcome, a zigzag or a noisy floor comes first,
// unless the user has chosen another filter to look at.
func (s *Scene) urgency(result *engine.Result, filter int) int {
	f := result.Filters[filter].Finding
	isOfInterest := s.View.Focus == nil || filter == s.subject.Focus
	switch {
	case f.Outcome == diagnose.Running:
		// A finding that is still to come may be worse than any but divergence.
		return 2*int(diagnose.Diverged) - 1
	case isOfInterest && (f.Overshoot > 0 || f.IsNoisy()):
		return 2*int(f.Outcome) + 1
	}
	return 2 * int(f.Outcome)
}

// sweepTally returns a sentence, with a space before it, on how a filter does over the whole sweep.
func (s *Scene) sweepTally(result *engine.Result, filter int) string {
	values := len(s.Plan.Sweep)
	if values < 2 || len(result.Sweep) < values {
		return ""
	}
	settled := 0
	for _, swept := range result.Sweep {
		if filter >= len(swept.Filters) {
			return ""
		}
		switch swept.Filters[filter].Finding.Outcome {
		case diagnose.Settled:
			settled++
		case diagnose.Running, diagnose.NoSteadyState:
			return ""
		}
	}
	noun := "values"
	if s.Plan.Experiment.Sweep.Second != nil {
		noun = "pairs of values"
	}
	if settled == values {
		return fmt.Sprintf(" It settles at all %d %s.", values, noun)
	}
	return fmt.Sprintf(" It is seen to settle at %d of the %d %s.", settled, values, noun)
}

// notes returns what is worth telling besides the verdict. It leaves out the hidden filters.
func (s *Scene) notes(result *engine.Result, verdict Verdict) []string {
	cases := s.casesOf(result)
	var all []string
	casesWith := map[string][]experimentCase{}
	for _, c := range cases {
		own := c.result.Plan.Notes()
		for _, i := range filtersIn(c.result, s.subject.Visible) {
			own = append(own, c.result.Filters[i].Notes()...)
		}
		for _, note := range own {
			if casesWith[note] == nil {
				all = append(all, note)
			}
			casesWith[note] = append(casesWith[note], c)
		}
	}
	notes := []string{}
	for _, note := range all {
		// A note that holds for only some cases names them.
		if holdsFor := casesWith[note]; len(holdsFor) < len(cases) {
			note = joined(holdsFor).say(note)
		}
		if !strings.Contains(verdict.Text, note) {
			notes = append(notes, note)
		}
	}
	if note := s.arrayNote(); note != "" {
		notes = append(notes, note)
	}
	return notes
}

func joined(cases []experimentCase) experimentCase {
	var labels []string
	for _, c := range cases {
		labels = append(labels, c.label)
	}
	return experimentCase{label: strings.Join(labels, " or ")}
}
