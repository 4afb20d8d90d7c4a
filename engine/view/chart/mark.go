package chart

// Kind is the shape of a mark.
type Kind string

// The kinds of mark.
const (
	Line   Kind = "line"   // through X, Y; NaN breaks it
	Dots   Kind = "dots"   // at X, Y
	Stems  Kind = "stems"  // from zero up to X, Y
	Bars   Kind = "bars"   // as stems, but wide
	Band   Kind = "band"   // between Y and Z
	Arrow  Kind = "arrow"  // from the first point to the second
	Level  Kind = "level"  // across the chart at Y[0]
	Edge   Kind = "edge"   // up the chart at X[0]
	Shade  Kind = "shade"  // between X[0] and X[1]
	Handle Kind = "handle" // a point or an edge that can be dragged; Role says which
	Image  Kind = "image"  // Z, row by row, in cells centred on X and Y
	Mesh   Kind = "mesh"   // a surface through X, Y, Z, in rows of Columns points
)

// Mark is one thing drawn.
type Mark struct {
	Kind Kind `json:"kind"`
	// Role picks the line style. Style picks the colour: "f0" to "f7" for a filter, or "s0" to "s7"
	// for another series.
	Role  string `json:"role,omitzero"`
	Style string `json:"style,omitzero"`
	// Name is shown with the mark's value under the cursor. Text is written on the chart.
	Name string `json:"name,omitzero"`
	Text string `json:"text,omitzero"`
	// Legend lists the mark in the chart's legend, under this text.
	Legend string `json:"legend,omitzero"`
	// Final says that the mark shows the end of the run, so playback replaces it.
	Final bool `json:"final,omitzero"`
	// Round says that the points are evenly spaced round a smooth loop, so the page fills in between them.
	Round bool `json:"round,omitzero"`
	// Columns is the length of each row of a mesh.
	Columns int `json:"columns,omitzero"`

	// N holds the instant of each point, if the mark unfolds in time.
	X, Y, Z, N []float64 `json:"-"`
	// Data gives the offset and length of X, Y, Z and N in the message's floats.
	Data []int `json:"data"`
}

// NewLevel returns a line across the chart at the height y.
func NewLevel(y float64, role, text string) Mark {
	return Mark{Kind: Level, Role: role, Text: text, Y: []float64{y}}
}

// NewEdge returns a line up the chart at x.
func NewEdge(x float64, role, text string) Mark {
	return Mark{Kind: Edge, Role: role, Text: text, X: []float64{x}}
}

// NewPoint returns a single dot.
func NewPoint(x, y float64, role, text string) Mark {
	return Mark{Kind: Dots, Role: role, Text: text, X: []float64{x}, Y: []float64{y}}
}
