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
func (p *Plan) Caption() string {
	e := p.Experiment
	sentences := []string{
		scenario.Catalogue.Of(e.Scenario).Label + ": " + param.Words(e.Scenario),
		p.sizesCaption(),
	}
	for i := range p.Names {
		sentences = append(sentences, p.FilterCaption(i))
	}
	sentences = append(sentences, eventCaptions(e.Events)...)
	if e.Sweep != nil {
		for _, swept := range e.Sweep.Parameters() {
			sentences = append(sentences, "Swept over "+param.Words(swept.Parameter)+": "+param.Words(swept.Values))
		}
	}
	return strings.Join(sentences, ". ") + "." + p.credits()
}

func (p *Plan) sizesCaption() string {
	text := fmt.Sprintf("M = %d, N = %d", p.Taps, p.Samples)
	switch {
	case p.IsRecorded(): // Nothing in it is random.
	case p.Runs == 1:
		text += fmt.Sprintf(", 1 run, seed %d", p.Experiment.Seed)
	default:
		text += fmt.Sprintf(", %d runs, seed %d", p.Runs, p.Experiment.Seed)
	}
	if slices.ContainsFunc(p.Start, isNotZero) {
		text += ", start " + param.Words(param.Separate(p.Start, p.Components))
	}
	return text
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
func (p *Plan) FilterCaption(i int) string {
	algorithm := p.Stages[0].Filters[i]
	settings := param.Words(algorithm)
	if _, hasStep := filter.StepOf(algorithm); hasStep && filter.ConventionOf(algorithm) == filter.TwoMu {
		settings += "; steps by 2μ"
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
