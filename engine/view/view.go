// Package view works out what the page shows, so that the browser draws and does no signal
// mathematics. A View holds the user's choices, a Scene applies them to a plan, and a Frame is
// everything that the page needs to show one result.
package view

import (
	"encoding/json"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view/chart"
	"adaptlab/engine/view/plots"
)

// View is how an experiment is shown. A link pairs one with an experiment.
type View struct {
	Panels       []string      `json:"panels" label:"Panels" length:"4" default:"[\"surface\",\"learning\",\"weights\",\"taps\"]" help:"The plots shown, by name. One that does not suit the scenario gives way to one that does."`
	Enlarged     *int          `json:"enlarged" label:"Enlarged panel" range:"[0,3]" help:"The panel that fills the window."`
	Hidden       []int         `json:"hidden" label:"Hidden filters" length:"8" range:"[0,7]" help:"Filters that are not drawn."`
	Focus        *int          `json:"focus" label:"Focus" range:"[0,7]" auto:"the first visible filter that works on samples" help:"The filter for the equation, and for plots that show only one."`
	Scale        string        `json:"scale" label:"Scale" default:"\"dB\"" options:"dB linear" help:"The scale of the learning curve."`
	Usual        bool          `json:"usual" label:"Usual formula" default:"false" help:"Adds the small-step theory of most lecture courses."`
	Coordinates  *string       `json:"coordinates" label:"Coordinates" options:"w v" auto:"w for two weights, otherwise v" help:"Draws the surface over taps (w) or over modes (v)."`
	TapX         int           `json:"tapX" label:"Tap across" default:"0" range:"[0,8191]" help:"The tap on the surface's horizontal axis. For complex data, real and imaginary parts count in turn."`
	TapY         int           `json:"tapY" label:"Tap up" default:"1" range:"[0,8191]" help:"The tap on its vertical axis."`
	ModeX        int           `json:"modeX" label:"Mode across" default:"1" range:"[1,4096]" help:"The mode on its horizontal axis, counted from the fastest."`
	ModeY        *int          `json:"modeY" label:"Mode up" range:"[1,4096]" auto:"the slowest" help:"The mode on its vertical axis."`
	MeanPath     bool          `json:"meanPath" label:"Mean path" default:"false" help:"Adds the mean path over all runs to the surface."`
	StepContours bool          `json:"stepContours" label:"Contours through steps" default:"false" help:"Draws the contours that pass through steepest descent's first steps."`
	MapRows      string        `json:"mapRows" label:"Rows" default:"\"spread\"" options:"spread taps" help:"What the stability map varies besides the step size."`
	MapColour    string        `json:"mapColour" label:"Colour" default:"\"misadjustment\"" options:"misadjustment settling" help:"What colours the stability map."`
	Variable     *string       `json:"variable" label:"Variable" auto:"the first that changes" help:"The variable of a rule that is plotted against n."`
	Summary      *string       `json:"summary" label:"Result" auto:"the first that suits" help:"The number that is plotted against a setting, by name."`
	SummaryScale string        `json:"summaryScale" label:"Scale of the result" default:"\"log\"" options:"log dB linear" help:"The scale of that number. One that does not suit it gives way to one that does."`
	SecondAs     *string       `json:"secondAs" label:"Second setting as" options:"curves map" auto:"curves for up to 8 values, otherwise a map" help:"Gives each value of a sweep's second parameter a curve, or a row of a map."`
	ModeScale    string        `json:"modeScale" label:"Scale of the modes" default:"\"linear\"" options:"linear log" help:"On a logarithmic scale, a mode that decays is a straight line."`
	FirstRun     bool          `json:"firstRun" label:"First run" default:"false" help:"Draws the signed weight errors of the first run, in place of their mean."`
	Segment      *int          `json:"segment" label:"Segment" range:"[16,16384]" auto:"at most 128" help:"The samples in each of a spectrogram's segments. More give finer frequencies, and coarser times."`
	Zoom         int           `json:"frequencyZoom" label:"Frequency zoom" default:"1" range:"[1,64]" help:"Divides the highest frequency that a spectrogram shows."`
	Editor       *int          `json:"editor" label:"Rule in the editor" range:"[0,7]" help:"The filter whose typed rule is open in the editor."`
	Ranges       []chart.Range `json:"ranges" label:"Ranges" length:"64" help:"Charts that have been zoomed or panned."`
	Pinned       []Pinned      `json:"ghosts" label:"Pinned curves" length:"4" help:"Experiments whose learning curves are kept for comparison."`
	Unlinked     bool          `json:"unlinked" label:"Unlinked" default:"false" help:"Gives each filter its own step-size slider."`
	Separate     []int         `json:"separate" label:"Separate steps" length:"8" range:"[0,7]" help:"Filters that keep a step-size slider of their own, even when their step equals the shared one."`
	HoldLoad     bool          `json:"holdLoad" label:"Hold μ·tr R" default:"false" help:"Rescales the step size when the taps change."`
	Lock         []string      `json:"lock" label:"Locked" length:"7" options:"step spread taps filters more plots playback" help:"Controls that are shown but cannot be changed, for an assignment."`
	Hide         []string      `json:"hide" label:"Hidden controls" length:"9" options:"step spread taps filters more plots playback readouts export" help:"Controls and readouts that are not shown."`
	At           *int          `json:"at" label:"Paused at" range:"[0,20000000]" help:"The instant at which playback is paused."`
}

// Pinned is another experiment, whose learning curves are drawn for comparison.
type Pinned struct {
	Experiment any   `json:"experiment" label:"Experiment" is:"required" help:"The experiment as it was when pinned."`
	Hidden     []int `json:"hidden" label:"Hidden filters" length:"8" range:"[0,7]" help:"Its filters that are not drawn."`
}

// Open returns the pinned experiment, and a view of its learning curves on the scale of the given view.
func (p Pinned) Open(beside View) (engine.Experiment, View, error) {
	text, err := json.Marshal(p.Experiment)
	if err != nil {
		return engine.Experiment{}, View{}, err
	}
	experiment, err := engine.Parse(text)
	return experiment, View{Panels: []string{"learning"}, Hidden: p.Hidden, Scale: beside.Scale}, err
}

// Parse reads and checks a view. An empty text gives the default.
func Parse(text []byte) (View, error) {
	var tree any = map[string]any{}
	if len(text) > 0 {
		if err := json.Unmarshal(text, &tree); err != nil {
			return View{}, param.Errorf("view", "%v", err)
		}
	}
	var v View
	if err := param.Decode(tree, &v); err != nil {
		return v, param.Within("view", err)
	}
	return v, param.Within("view", param.Check(v))
}

// FirstPanel returns the view with only its first plot open.
func (v View) FirstPanel() View {
	v.Panels = v.Panels[:min(1, len(v.Panels))]
	return v
}

// plotOptions returns the choices that change what the plots draw.
func (v View) plotOptions() plots.Options {
	return plots.Options{
		Hidden:       v.Hidden,
		Focus:        v.Focus,
		Scale:        v.Scale,
		Usual:        v.Usual,
		Coordinates:  v.Coordinates,
		TapX:         v.TapX,
		TapY:         v.TapY,
		ModeX:        v.ModeX,
		ModeY:        v.ModeY,
		MeanPath:     v.MeanPath,
		StepContours: v.StepContours,
		MapRows:      v.MapRows,
		MapColour:    v.MapColour,
		Variable:     v.Variable,
		Summary:      v.Summary,
		SummaryScale: v.SummaryScale,
		SecondAs:     v.SecondAs,
		ModeScale:    v.ModeScale,
		FirstRun:     v.FirstRun,
		Segment:      v.Segment,
		Zoom:         v.Zoom,
		Ranges:       v.Ranges,
	}
}
