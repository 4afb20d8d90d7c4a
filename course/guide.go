package course

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
	"adaptlab/examples"
)

const guidesFile = "guides.yaml"

// labSliders names the three main sliders of the lab, as a view's lock does.
var labSliders = []string{"step", "spread", "taps"}

// Guide is what the lab says of a preset. Its texts are plain, and may have formulae.
type Guide struct {
	// About says what the preset's plots show.
	About string `json:"about"`
	// Tries are the changes to try, in order. Each starts from the one before.
	Tries []GuideTry `json:"tries"`
	// Lesson is absent if the guide names none, or if the course has dropped it.
	Lesson *GuideLesson `json:"lesson,omitzero"`

	// link is the lesson's name, and perhaps # and one of its headings.
	link   string
	claims claims
}

// GuideTry is a change that one click makes.
type GuideTry struct {
	// Try invites the click, and Result says what happened.
	Try    string `json:"try"`
	Result string `json:"result"`
	// Experiment and View are whole, with the change made.
	Experiment json.RawMessage `json:"experiment" ts:"Experiment"`
	View       json.RawMessage `json:"view" ts:"View"`
	// Slider names the slider that the change moves, if the page is to point it out.
	Slider string `json:"slider,omitzero"`

	claims claims
}

// GuideLesson is the lesson that explains a preset.
type GuideLesson struct {
	Title string `json:"title"`
	// Address starts at the lab's root.
	Address string `json:"address"`
}

// claims are what Check tests of one picture of a guide.
type claims struct {
	facts   []string
	numbers []checkedNumber
}

// ownGuide is a guide from the course's folder.
type ownGuide struct {
	*Guide

	preset examples.Preset
	source Source
	// path leads to the guide in its source.
	path string
}

// guideYAML is a guide as it is written: in guides.yaml under its preset's name, or in a preset's file.
type guideYAML struct {
	About  string
	Facts  []string
	Lesson string
	Tries  []tryYAML
}

type tryYAML struct {
	Try    string
	Set    map[string]any
	View   map[string]any
	Slider string
	Result string
	Facts  []string
}

// readGuides gives the course's presets their guides. It needs the presets and the lessons.
func (c *Course) readGuides() {
	c.Guides = map[string]*Guide{}
	for name, inherited := range c.base.Guides {
		// The lab's words are not true of another experiment of the same name.
		isReplaced := slices.ContainsFunc(c.ownPresets, func(own ownPreset) bool { return own.Name == name })
		if !isReplaced {
			c.Guides[name] = new(*inherited)
		}
	}
	c.readGuidesFile()
	for _, preset := range c.ownPresets {
		if preset.guide != nil {
			c.addGuide(preset.Preset, *preset.guide, preset.source, "guide")
		}
	}
	for name, guide := range c.Guides {
		guide.Lesson = c.guideLesson(guide.link)
		if _, isInMenu := presetIn(c.Presets, name); !isInMenu {
			delete(c.Guides, name)
		}
	}
}

func (c *Course) readGuidesFile() {
	text, err := ReadText(c.Folder, guidesFile)
	if !errors.Is(err, fs.ErrNotExist) {
		c.Faults.Add(guidesFile, 1, err)
	}
	source := newSource(guidesFile, 0, text)
	var written map[string]guideYAML
	c.Faults.Add(guidesFile, 1, source.Decode(&written))
	for _, name := range slices.Sorted(maps.Keys(written)) {
		preset, ok := c.Preset(name)
		if !ok {
			c.Faults.Add(guidesFile, source.LineOf(name), fmt.Errorf("there is no preset %q", name))
			continue
		}
		c.addGuide(preset, written[name], source, name)
	}
}

// addGuide notes the faults of a guide, and leaves out one that has any.
func (c *Course) addGuide(preset examples.Preset, fields guideYAML, source Source, path string) {
	p := c.newParser(source.File, source.text)
	guide, err := p.newGuide(preset, fields)
	p.report(1, source.Locate(param.Within(path, err)))
	c.Faults = append(c.Faults, p.lesson.Faults...)
	if len(p.lesson.Faults) == 0 {
		c.Guides[preset.Name] = guide
		c.ownGuides = append(c.ownGuides, ownGuide{Guide: guide, preset: preset, source: source, path: path})
	}
}

func (p *Parser) newGuide(preset examples.Preset, fields guideYAML) (*Guide, error) {
	if fields.About == "" {
		return nil, param.Errorf("", "it needs about, which says what the plots show")
	}
	guide := &Guide{Tries: []GuideTry{}, link: fields.Lesson}
	guide.About, guide.claims = p.guideText(fields.About, fields.Facts)
	last := GuideTry{Experiment: preset.Experiment, View: preset.View}
	for i, written := range fields.Tries {
		next, err := p.newTry(last, written)
		if err != nil {
			return nil, param.Errorf(fmt.Sprint("tries.", i), "%v", err)
		}
		guide.Tries = append(guide.Tries, next)
		last = next
	}
	return guide, nil
}

// guideText prepares a sentence about one picture, and returns what it claims of that picture.
func (p *Parser) guideText(text string, facts []string) (string, claims) {
	p.lesson.checkedNumbers = nil
	prepared := p.PlainText(text, "")
	return prepared, claims{facts: facts, numbers: p.lesson.checkedNumbers}
}

func (p *Parser) newTry(last GuideTry, fields tryYAML) (GuideTry, error) {
	if fields.Try == "" || fields.Result == "" || len(fields.Set)+len(fields.View) == 0 {
		return GuideTry{}, errors.New("it needs try, result, and a change under set or view")
	}
	if fields.Slider != "" && !slices.Contains(labSliders, fields.Slider) {
		return GuideTry{}, fmt.Errorf("the slider %q is unknown; allowed: %s", fields.Slider, strings.Join(labSliders, ", "))
	}
	experiment, _ := engine.Parse(last.Experiment) // It was parsed when it was read.
	experiment, err := withSettings(experiment, fields.Set)
	if err != nil {
		return GuideTry{}, err
	}
	viewJSON, err := viewWith(last.View, fields.View)
	if err != nil {
		return GuideTry{}, err
	}
	next := GuideTry{Experiment: last.Experiment, View: viewJSON, Slider: fields.Slider}
	if len(fields.Set) > 0 {
		next.Experiment = param.Encode(experiment)
	}
	invitation, invitationClaims := p.guideText(fields.Try, nil)
	next.Try = invitation
	next.Result, next.claims = p.guideText(fields.Result, fields.Facts)
	next.claims.numbers = append(next.claims.numbers, invitationClaims.numbers...)
	return next, checkForPage(experiment)
}

// viewWith returns a view's JSON with some of its fields replaced.
func viewWith(viewJSON json.RawMessage, changes map[string]any) (json.RawMessage, error) {
	fields := map[string]any{}
	_ = json.Unmarshal(viewJSON, &fields) // It was parsed when it was read.
	maps.Copy(fields, changes)
	text, err := json.Marshal(fields)
	if err != nil {
		return nil, errors.New("its view must have only names, numbers and text")
	}
	_, err = view.Parse(text)
	return text, err
}

// guideLesson follows a guide's link. It returns nil if the course has no such lesson.
func (c *Course) guideLesson(link string) *GuideLesson {
	name, heading, _ := strings.Cut(link, "#")
	lesson := c.Lessons.Lesson(name)
	if lesson == nil {
		return nil
	}
	// A course may have put a lesson of its own, with other headings, in the place of the lab's.
	if !lesson.hasAnchor(heading) {
		link = name
	}
	return &GuideLesson{Title: lesson.Title, Address: "lessons/" + link}
}
