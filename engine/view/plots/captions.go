package plots

import (
	"fmt"
	"slices"
	"strings"
)

// These are the sentences that several captions share. Each is empty unless it is true of what is drawn.

// sweepNote names the one case that a plot shows, when the experiment has a sweep of several.
func (s *Subject) sweepNote() string {
	if !hasSweep(s) {
		return ""
	}
	return "Only for " + s.OwnCaseLabel() + "."
}

// eventsNote says which problem a plot shows, when events change it.
func (s *Subject) eventsNote() string {
	if !s.problemChanges() {
		return ""
	}
	return fmt.Sprintf("Events change the problem; this is the one from n = %d.", s.Plan.LastChange())
}

// optimumNote says which optimum a plot shows, when events or drift move it.
func (s *Subject) optimumNote() string {
	note := s.eventsNote()
	if s.problem.Motion != nil {
		note = sentences(note, "The optimum moves, and is drawn as it ends.")
	}
	if s.problem.Drift > 0 {
		note = sentences(note, "The optimum is drawn before its drift.")
	}
	return note
}

// filterName names a filter for a plot that needs one, and so draws it even if it is hidden.
func (s *Subject) filterName(i int) string {
	if slices.Contains(s.Visible, i) {
		return s.Plan.Names[i]
	}
	return s.Plan.Names[i] + " (hidden in other plots)"
}

// names writes the names of some filters as a list, such as "SD, LMS and NLMS".
func (s *Subject) names(filters []int) string {
	names := make([]string, len(filters))
	for k, i := range filters {
		names[k] = s.Plan.Names[i]
	}
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// showsManyRuns reports whether any visible filter has runs that differ.
func (p plotData) showsManyRuns() bool { return p.showsSamples() && p.result.Runs > 1 }

// meanWeightsOf names a filter for a plot that is worked out from its mean weights.
func (p plotData) meanWeightsOf(i int) string {
	if p.isExact(i) || p.result.Runs == 1 {
		return p.filterName(i) + "."
	}
	return p.filterName(i) + ", from its mean weights."
}

// finalCaption says what finalWeights are, and which filters have none.
func (p plotData) finalCaption() string {
	weights := p.finalWeights()
	drawn := keep(p.Visible, func(i int) bool { return weights[i] != nil })
	fromFirstRun := keep(drawn, p.showsFirstRun)
	caption := "Final weights."
	switch {
	case len(drawn) == 0:
		caption = ""
	case p.result.Runs > 1 && len(fromFirstRun) == len(drawn):
		caption = "Final weights of the first run."
	case p.result.Runs > 1 && len(fromFirstRun) > 0:
		caption = fmt.Sprintf("Mean final weights of %d runs, but the first run's for %s.", p.result.Runs, p.names(fromFirstRun))
	case p.result.Runs > 1 && slices.ContainsFunc(drawn, p.usesSamples):
		caption = fmt.Sprintf("Mean final weights of %d runs; playback shows the first run.", p.result.Runs)
	}
	diverged := keep(p.Visible, func(i int) bool { return weights[i] == nil && p.diverged(i) })
	if len(diverged) > 0 {
		caption = sentences(caption, "No final weights for "+p.names(diverged)+", which diverged.")
	}
	return sentences(caption, p.optimumNote())
}

// largestNote says how many entries of a vector a chart follows, if that is not all of them.
func (s *Subject) largestNote(entries, when string) string {
	if s.Plan.Size() <= mostSeries {
		return ""
	}
	if s.isComplex() {
		entries = "real and imaginary parts"
	}
	return fmt.Sprintf("The %d of %d %s that are largest %s.", mostSeries, s.Plan.Size(), entries, when)
}
