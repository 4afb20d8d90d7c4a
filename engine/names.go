package engine

import (
	"cmp"
	"fmt"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// filterNames returns what the page calls each filter. Filters of the same kind are numbered: LMS 1, LMS 2.
func filterNames(filters []filter.Algorithm) []string {
	names := make([]string, len(filters))
	total := map[string]int{}
	for i, algorithm := range filters {
		names[i] = kindOf(algorithm)
		total[names[i]]++
	}
	soFar := map[string]int{}
	for i, kind := range names {
		soFar[kind]++
		if total[kind] > 1 {
			names[i] = fmt.Sprint(kind, " ", soFar[kind])
		}
	}
	return names
}

// kindOf returns a name such as "LMS" or "Leaky LMS". It is "" for a filter that could not be read.
func kindOf(algorithm filter.Algorithm) string {
	if algorithm == nil {
		return ""
	}
	return cmp.Or(algorithm.Describe(1).Variant, filter.Catalogue.Of(algorithm).Label)
}

// label lets an error in the experiment name its field as the page does.
func (e Experiment) label(err error) error {
	if err == nil {
		return nil
	}
	return param.Label(err, e, e.partNames())
}

// NameOf returns what the page calls the parameter at a path, such as "step size of LMS 2", and its symbol or "".
func (e Experiment) NameOf(path string) (name, symbol string) {
	return param.NameOf(e, path, e.partNames())
}

// partNames returns what some paths are called, in the place of their labels.
func (e Experiment) partNames() map[string]string {
	names := map[string]string{
		"":            "the experiment",
		"scenario":    "the scenario",
		"window.from": "the start",
		"window.to":   "the end",
	}
	for i, name := range filterNames(e.Filters) {
		if e.Filters[i] != nil {
			names[fmt.Sprint("filters.", i)] = name
		}
	}
	return names
}

// blameEvent returns the error of event i, given the experiment as that event left it.
func blameEvent(i int, changed Experiment, err error) error {
	return param.Blame(fmt.Sprint("events.", i), changed.label(err))
}
