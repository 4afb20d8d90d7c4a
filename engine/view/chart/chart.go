// Package chart describes what the page draws: a few kinds of mark on a pair of axes. It also thins
// long curves, and encodes charts as messages. It knows nothing of filters.
package chart

// Plot is the content of one panel.
type Plot struct {
	Name string `json:"name"`
	// Caption says what is drawn, and names any approximation in it.
	Caption  string    `json:"caption,omitzero"`
	Controls []Control `json:"controls,omitzero"`
	Charts   []Chart   `json:"charts,omitzero"`
	// Stacked puts the charts one above another, sharing the lowest one's horizontal axis.
	Stacked bool   `json:"stacked,omitzero"`
	Table   *Table `json:"table,omitzero"`
}

// Control changes one field of the View.
type Control struct {
	Field   string   `json:"field"`
	Label   string   `json:"label"`
	Help    string   `json:"help"`
	Value   any      `json:"value"` // a boolean is a toggle, a string a choice, a number is typed
	Options []string `json:"options,omitzero"`
	// Titles, if given, name the options, which are then a menu.
	Titles []string `json:"titles,omitzero"`
	Min    int      `json:"min,omitzero"`
	Max    int      `json:"max,omitzero"`
}

// Table is rows of text under a heading.
type Table struct {
	Head []string   `json:"head"`
	Rows [][]string `json:"rows"`
}

// Chart is marks on a pair of axes.
type Chart struct {
	// Key changes whenever the axes change their meaning.
	Key   string `json:"key"`
	Title string `json:"title,omitzero"`
	X     *Axis  `json:"x,omitzero"`
	Y     *Axis  `json:"y,omitzero"`
	// Z makes the chart three-dimensional, or gives an image's colour scale.
	Z *Axis `json:"z,omitzero"`
	// Equal asks for the same scale on both axes.
	Equal bool   `json:"equal,omitzero"`
	Marks []Mark `json:"marks"`
	// Basis says how the weights move for a unit along each axis, so that the start can be dragged.
	Basis [][]float64 `json:"basis,omitzero"`
	// Pick names what a click sets from its height, "spread" or "taps", along with the step size.
	Pick string `json:"pick,omitzero"`
	// Cases is set if a click loads a case of the sweep.
	Cases *Cases `json:"cases,omitzero"`
}

// Range fixes the axes of one chart.
type Range struct {
	Chart string    `json:"chart" label:"Chart" is:"required" help:"The chart's key."`
	X     []float64 `json:"x" label:"Across" length:"2" is:"required" help:"Lowest and highest value."`
	Y     []float64 `json:"y" label:"Up" length:"2" is:"required" help:"Lowest and highest value."`
}
