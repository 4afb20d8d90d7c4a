package server

import (
	"reflect"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
	"adaptlab/examples"
)

// Catalogue is what the page builds its menus and forms from.
type Catalogue struct {
	Definitions map[string]param.Definition `json:"definitions"`
	Plots       []view.Entry                `json:"plots"`
	Groups      []examples.Group            `json:"groups"`
	// Recordings names those that come with the lab.
	Recordings []string `json:"recordings"`
}

// NewCatalogue collects it from the declarations.
func NewCatalogue() Catalogue {
	return Catalogue{param.Describe(reflect.TypeFor[engine.Experiment]()).Definitions, view.Plots(), examples.Groups(), dataset.Shipped()}
}
