package site

import (
	"encoding/json"
	"reflect"

	"adaptlab/course"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view/plots"
	"adaptlab/examples"
)

// Catalogue is what a page builds its menus and forms from.
type Catalogue struct {
	Definitions map[string]param.Definition `json:"definitions"`
	PlotTopics  []plots.Topic               `json:"plotTopics"`
	Groups      []examples.Group            `json:"groups"`
	// Recordings names those that come with the lab or with its course.
	Recordings []string `json:"recordings"`
	// Rules are the typed rules of the course, for the Add menu.
	Rules []json.RawMessage `json:"rules,omitzero" ts:"Extract<Algorithm, { algorithm: 'rule' }>[]"`
}

// CatalogueOf collects the parameters, plots, presets and recordings that the program and a course declare.
func CatalogueOf(taught *course.Course) Catalogue {
	return Catalogue{
		Definitions: param.Describe(reflect.TypeFor[engine.Experiment]()).Definitions,
		PlotTopics:  plots.Topics(),
		Groups:      taught.Presets,
		Recordings:  taught.RecordingNames(),
		Rules:       taught.Rules(),
	}
}
