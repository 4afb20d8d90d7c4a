// Package examples holds the experiments of the course. Each file here runs with "adaptlab run",
// and presets/index.json makes it a preset of the lab by giving it a title and a view.
package examples

import (
	"embed"
	"encoding/json"
	"fmt"
)

//go:embed *.json presets/index.json
var files embed.FS

// Group is the presets on one topic.
type Group struct {
	Title   string   `json:"title"`
	Presets []Preset `json:"presets"`
}

// Preset is an experiment and the view that shows it best.
type Preset struct {
	Name       string          `json:"name"`
	Title      string          `json:"title"`
	Experiment json.RawMessage `json:"experiment" ts:"Experiment"`
	View       json.RawMessage `json:"view" ts:"View"`
}

// Experiment returns the named experiment file. It panics if there is none.
func Experiment(name string) []byte { return read(name + ".json") }

// Groups returns every preset. The lab opens on the first.
func Groups() []Group {
	var groups []Group
	if err := json.Unmarshal(read("presets/index.json"), &groups); err != nil {
		panic(fmt.Sprintf("examples: presets/index.json: %v", err))
	}
	for _, group := range groups {
		for i, preset := range group.Presets {
			group.Presets[i].Experiment = Experiment(preset.Name)
		}
	}
	return groups
}

func read(path string) []byte {
	text, err := files.ReadFile(path)
	if err != nil {
		panic(fmt.Sprintf("examples: %v", err))
	}
	return text
}
