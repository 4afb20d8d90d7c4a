package course

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
	"adaptlab/examples"
)

// ownPreset is a preset from the course's folder.
type ownPreset struct {
	examples.Preset

	source Source
	// guide is nil if the file has none.
	guide *guideYAML
}

// menuEntry is a preset with the title of its group.
type menuEntry struct {
	group  string
	preset examples.Preset
}

// readPresets reads presets/*.json, and arranges the lab's menu.
func (c *Course) readPresets(s settings) {
	var own, inherited []menuEntry
	c.readEach("presets", []string{".json"}, func(name string, source Source) error {
		preset, err := c.parsePreset(name, source)
		if err != nil {
			return err
		}
		guide, err := guideIn(source)
		c.ownPresets = append(c.ownPresets, ownPreset{Preset: preset, source: source, guide: guide})
		own = append(own, menuEntry{group: cmp.Or(s.Title, "This course"), preset: preset})
		return err
	})
	for _, group := range c.base.Presets {
		for _, preset := range group.Presets {
			inherited = append(inherited, menuEntry{group: group.Title, preset: preset})
		}
	}
	entries := arrangement[menuEntry]{
		field:     "presets",
		wanted:    s.Presets,
		inherited: inherited,
		own:       own,
		nameOf:    func(entry menuEntry) string { return entry.preset.Name },
	}.arrange(s.source, &c.Faults)
	if len(entries) == 0 {
		c.Faults.Add(settingsFile, s.source.LineOf("presets"), errors.New("the lab needs at least one preset to open on"))
		entries = inherited
	}
	for _, entry := range entries {
		if len(c.Presets) == 0 || c.Presets[len(c.Presets)-1].Title != entry.group {
			c.Presets = append(c.Presets, examples.Group{Title: entry.group})
		}
		group := &c.Presets[len(c.Presets)-1]
		group.Presets = append(group.Presets, entry.preset)
	}
}

// parsePreset reads an experiment file as the lab saves it, which may also have a title and a guide.
func (c *Course) parsePreset(name string, source Source) (examples.Preset, error) {
	var fields map[string]json.RawMessage
	if err := source.decodeJSON(&fields); err != nil {
		return examples.Preset{}, err
	}
	preset := examples.Preset{
		Name:  name,
		Title: titleOf(source.File),
		View:  json.RawMessage("{}"),
	}
	if title, ok := fields["title"]; ok && json.Unmarshal(title, &preset.Title) != nil {
		return examples.Preset{}, param.Errorf("title", "must be text")
	}
	if fields["view"] != nil {
		preset.View = fields["view"]
	}
	delete(fields, "title")
	delete(fields, "guide")
	delete(fields, "view")
	experiment, err := engine.Parse(toJSON(fields))
	if err != nil {
		return examples.Preset{}, err
	}
	if err := checkForPage(experiment); err != nil {
		return examples.Preset{}, err
	}
	preset.Experiment = param.Encode(withDefaultConvention(experiment, c.Convention))
	_, err = view.Parse(preset.View)
	return preset, err
}

// guideIn returns the guide in a preset's file. It returns nil if there is none, or if it cannot be read.
func guideIn(source Source) (*guideYAML, error) {
	var fields map[string]json.RawMessage
	if err := source.decodeJSON(&fields); err != nil || fields["guide"] == nil {
		return nil, err
	}
	// JSON is YAML, whose decoder gives the line of each fault.
	guide := &guideYAML{}
	if err := newSource(source.File, source.LineOf("guide")-1, string(fields["guide"])).Decode(guide); err != nil {
		return nil, err
	}
	return guide, nil
}

// checkForPage reports an experiment that a page could not show, or that would make the page too large.
func checkForPage(experiment engine.Experiment) error {
	if experiment.Scenario == nil || len(experiment.Filters) == 0 {
		return param.Errorf("", "an experiment needs a scenario and a list of filters")
	}
	if len(experiment.Recordings) > 0 {
		return param.Errorf("recordings", `put each recording's file in data/, and name it as in {"recording": "NAME"}`)
	}
	return nil
}

// Preset returns the named preset. One that the course has dropped from the menu can still be named.
func (c *Course) Preset(name string) (examples.Preset, bool) {
	return presetIn(slices.Concat(c.Presets, c.base.Presets), name)
}

func presetIn(groups []examples.Group, name string) (examples.Preset, bool) {
	for _, group := range groups {
		for _, preset := range group.Presets {
			if preset.Name == name {
				return preset, true
			}
		}
	}
	return examples.Preset{}, false
}
