package course

import (
	"cmp"
	"encoding/json"
	"slices"

	"adaptlab/course/deck"
	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/examples"
)

// titlesInTwoMu replaces the titles of the built-in presets that name a step or a limit.
var titlesInTwoMu = map[string]string{
	"modes-smooth":     "Two modes, over-damped (μ = 0.25)",
	"modes-zigzag":     "Two modes, under-damped (μ = 0.5)",
	"modes-unstable":   "Past 1/λmax",
	"spread-steps":     "Spread 10 at μ = 0.15 and 0.5",
	"one-tap-theory":   "Theory against experiment at μ = 0.0005",
	"homework-descent": "Descent at 1/12, 1/6 and either side of 1/3",
}

// readConvention sets the course's convention, and prepares what the course inherits for it.
func (c *Course) readConvention(s settings) {
	switch s.Convention {
	case "", filter.Mu:
	case filter.TwoMu:
		c.Convention = filter.TwoMu
		c.base = c.base.forCourseInTwoMu()
	default:
		err := param.Errorf("convention", "%q is unknown; allowed: %s, %s", s.Convention, filter.Mu, filter.TwoMu)
		c.Faults.Add(settingsFile, s.source.LineOf("convention"), err)
	}
}

// forCourseInTwoMu returns the built-in course as one that writes 2μ inherits it. The presets are the
// same filters at half the μ. The lessons and decks quote their steps, so they keep their convention.
func (c *Course) forCourseInTwoMu() *Course {
	inherited := *c
	inherited.Presets = nil
	for _, group := range c.Presets {
		group.Presets = slices.Clone(group.Presets)
		for i, preset := range group.Presets {
			group.Presets[i] = presetInTwoMu(preset)
		}
		inherited.Presets = append(inherited.Presets, group)
	}
	inherited.Guides = map[string]*Guide{}
	for name, guide := range c.Guides {
		inherited.Guides[name] = guideInTwoMu(*guide)
	}
	inherited.Lessons = c.Lessons.clone()
	for _, lesson := range inherited.Lessons {
		lesson.KeepsOwnConvention = true
		for _, figure := range lesson.Figures {
			figure.Experiment = namingConvention(figure.Experiment, filter.Mu)
		}
	}
	inherited.decks = slices.Clone(c.decks)
	for i, ready := range inherited.decks {
		inherited.decks[i].deck = deckNamingConvention(ready.deck, filter.Mu)
	}
	return &inherited
}

func presetInTwoMu(preset examples.Preset) examples.Preset {
	preset.Experiment = experimentInTwoMu(preset.Experiment)
	preset.Title = cmp.Or(titlesInTwoMu[preset.Name], preset.Title)
	return preset
}

// guideInTwoMu leaves the words as they are, since the built-in guides quote no step and no limit.
func guideInTwoMu(guide Guide) *Guide {
	guide.Tries = slices.Clone(guide.Tries)
	for i, try := range guide.Tries {
		guide.Tries[i].Experiment = experimentInTwoMu(try.Experiment)
	}
	return &guide
}

func experimentInTwoMu(text json.RawMessage) json.RawMessage {
	experiment, _ := engine.Parse(text) // It was parsed when it was read.
	return param.Encode(experiment.InConvention(filter.TwoMu))
}

// withDefaultConvention writes a convention into an experiment that names none. Its numbers stay as they are.
func withDefaultConvention(experiment engine.Experiment, convention filter.Convention) engine.Experiment {
	if experiment.Convention == nil && convention != "" {
		experiment.Convention = &convention
	}
	return experiment
}

// namingConvention is withDefaultConvention for an experiment's JSON. It leaves alone one that cannot be read.
func namingConvention(text json.RawMessage, convention filter.Convention) json.RawMessage {
	experiment, err := engine.Parse(text)
	if err != nil || experiment.Convention != nil || convention == "" {
		return text
	}
	return param.Encode(withDefaultConvention(experiment, convention))
}

// deckNamingConvention is withDefaultConvention for each step of a deck.
func deckNamingConvention(d deck.Deck, convention filter.Convention) deck.Deck {
	if convention == "" {
		return d
	}
	d.Steps = slices.Clone(d.Steps)
	for i, step := range d.Steps {
		d.Steps[i].Experiment = namingConvention(toJSON(step.Experiment), convention)
	}
	return d
}
