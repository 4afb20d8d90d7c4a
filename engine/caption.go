package engine

import (
	"fmt"
	"slices"
	"strings"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// Caption states the experiment's parameters on one line, so that an exported plot can stand alone.
// Of a sweep it states what all the cases share, and then what varies.
func (p *Plan) Caption() string {
	cases := p.Sweep
	if cases == nil {
		cases = []*Plan{p}
	}
	first := cases[0]
	problem := scenario.Catalogue.Of(first.Experiment.Scenario).Label
	if !isShared(cases, func(c *Plan) string { return scenario.Catalogue.Of(c.Experiment.Scenario).Label }) {
		problem = "Several problems"
	}
	if settings := sharedWords(cases, func(c *Plan) any { return c.Experiment.Scenario }); settings != "" {
		problem += ": " + settings
	}
	sentences := []string{problem, sizesCaption(cases)}
	var filters []int
	for i := range p.Names {
		sentences = append(sentences, filterCaption(cases, i))
		filters = append(filters, i)
	}
	sentences = append(sentences, eventCaptions(p.Experiment.Events)...)
	if sweep := p.Experiment.Sweep; sweep != nil {
		for _, swept := range sweep.Parameters() {
			sentences = append(sentences, p.sweptCaption(swept))
		}
		sentences = append(sentences, strings.TrimSuffix(p.DefaultsNote(filters), "."))
	}
	return joinGiven(sentences, ". ") + "." + p.credits()
}

// joinGiven joins the parts that are not empty.
func joinGiven(parts []string, separator string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

func isShared[T comparable](cases []*Plan, of func(*Plan) T) bool {
	return !slices.ContainsFunc(cases, func(c *Plan) bool { return of(c) != of(cases[0]) })
}

// sharedWords states the settings that one part of the experiment has in every case.
func sharedWords(cases []*Plan, part func(*Plan) any) string {
	var others []any
	for _, c := range cases[1:] {
		others = append(others, part(c))
	}
	return param.Words(part(cases[0]), others...)
}

func sizesCaption(cases []*Plan) string {
	var parts []string
	add := func(format string, size func(*Plan) int) {
		if isShared(cases, size) {
			parts = append(parts, fmt.Sprintf(format, size(cases[0])))
		}
	}
	first := cases[0]
	add("M = %d", func(c *Plan) int { return c.Taps })
	add("N = %d", func(c *Plan) int { return c.Samples })
	// Nothing in a recording is random.
	if !first.IsRecorded() {
		format := "%d runs"
		if first.Runs == 1 {
			format = "%d run"
		}
		add(format, func(c *Plan) int { return c.Runs })
		add("seed %d", func(c *Plan) int { return c.Experiment.Seed })
	}
	start := sharedWords(cases, func(c *Plan) any { return c.Experiment.Start })
	if start != "" && slices.ContainsFunc(first.Start, isNotZero) {
		parts = append(parts, "start "+start)
	}
	return strings.Join(parts, ", ")
}

func isNotZero(value float64) bool { return value != 0 }

func eventCaptions(events []Event) (sentences []string) {
	const mostListed = 4
	for _, event := range events[:min(len(events), mostListed)] {
		sentence := fmt.Sprintf("From n = %d, %s is %s", event.At, param.Words(event.Parameter), param.Words(event.Value))
		if event.actsOnWeights() {
			sentence = event.weightCaption()
		}
		sentences = append(sentences, sentence)
	}
	if len(events) > mostListed {
		sentences[mostListed-1] += fmt.Sprintf("; %d more changes follow", len(events)-mostListed)
	}
	return sentences
}

// FilterCaption names a filter and its settings at the start.
func (p *Plan) FilterCaption(i int) string { return filterCaption([]*Plan{p}, i) }

// filterCaption is "" unless every case has the same algorithm in that place.
func filterCaption(cases []*Plan, i int) string {
	p := cases[0]
	if slices.ContainsFunc(cases, func(c *Plan) bool { return i >= len(c.Names) || c.Names[i] != p.Names[i] }) {
		return ""
	}
	algorithm := p.Stages[0].Filters[i]
	settings := sharedWords(cases, func(c *Plan) any { return c.Stages[0].Filters[i] })
	if _, hasStep := filter.StepOf(algorithm); hasStep && filter.ConventionOf(algorithm) == filter.TwoMu {
		settings = joinGiven([]string{settings, "steps by 2μ"}, "; ")
	}
	if settings == "" {
		return p.Names[i]
	}
	return p.Names[i] + " (" + settings + ")"
}

// credits names the sources of public recordings, and tells them from what the lab adds.
func (p *Plan) credits() (text string) {
	for _, clip := range p.Clips {
		if !strings.Contains(text, clip.Credit) {
			text += " " + clip.Credit
		}
	}
	if p.Clips != nil && !p.IsRecorded() {
		text += " Whatever is added to a recording is simulated."
	}
	return text
}
