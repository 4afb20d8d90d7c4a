package chart

import "adaptlab/engine/param"

// Cases says where the cases of a sweep are on a chart, so that one can be loaded from it.
type Cases struct {
	Across Setting `json:"across"`
	// X has the position of each value of Across.
	X []float64 `json:"x"`
	// Up is the second parameter, if there is one. Y then has the height of every case, a row for each of its values.
	Up *Setting       `json:"up,omitzero"`
	Y  []param.Number `json:"y,omitzero" ts:"(number | null)[]"`
}

// Setting is a swept parameter, with its values in the chart's order.
type Setting struct {
	Parameter string `json:"parameter"`
	Values    []any  `json:"values"`
}
