package engine

import (
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// Version numbers the experiment and result formats.
const Version = 1

// Experiment describes one simulation completely. A nil field takes its default.
type Experiment struct {
	Version  int                `json:"version" label:"Version" default:"1" range:"[1,1]" help:"The format's version."`
	Scenario scenario.Scenario  `json:"scenario" label:"Scenario" block:"Problem" is:"required" help:"How x and d are made."`
	Taps     *int               `json:"taps" label:"Taps" block:"Filters" symbol:"M" range:"[1,4096]" auto:"what the scenario or start implies, or else 2" help:"The length of every filter."`
	Filters  []filter.Algorithm `json:"filters" label:"Filters" block:"Filters" picture:"optimum" length:"8" is:"required" help:"The filters to run, at least one. All see the same data."`
	Samples  *int               `json:"samples" label:"Samples" block:"Run" symbol:"N" range:"[1,20000000]" auto:"500, or the whole of a recording" help:"The length of each run."`
	Runs     *int               `json:"runs" label:"Runs" block:"Run" range:"[1,100000]" auto:"200; a recording has 1" help:"The number of independent runs that are averaged."`
	Seed     int                `json:"seed" label:"Seed" block:"Run" default:"1" range:"[0,9007199254740991]" help:"Chooses the random numbers."`
	Start    param.List         `json:"start" label:"Start" block:"Run" symbol:"w(0)" length:"4096" auto:"zeros" help:"The weights to start from, one for each tap."`
	Window   *Window            `json:"window" label:"Steady-state window" block:"Run" auto:"the last fifth of the run" help:"The samples over which the steady state is measured."`
	Events   []Event            `json:"events" label:"Events" block:"Changes" length:"256" help:"Changes made during the run."`
	Sweep    *Sweep             `json:"sweep" label:"Sweep" block:"Sweep" help:"Repeats the experiment for several values of one or two parameters."`

	Rate       *float64           `json:"rate" label:"Sample rate, Hz" block:"Run" unit:"Hz" range:"(0,1e12]" auto:"a recording's, or none" help:"Samples a second. It lets frequencies be typed and plotted in hertz, and changes no simulated number."`
	Convention *filter.Convention `json:"convention" label:"Convention" block:"Filters" words:"Steps of μ|Steps of 2μ" options:"mu 2mu" auto:"mu" help:"Whether SD, LMS and the sign rules step by μ or by 2μ. Their limits, defaults and equations follow."`

	Recordings []Recording `json:"recordings" label:"Recordings" length:"16" help:"The files whose clips the experiment uses."`
}

// Window is the samples From … To−1.
type Window struct {
	From *int `json:"from" label:"From" range:"[0,20000000]" auto:"four fifths of the way to its end" help:"The first sample."`
	To   *int `json:"to" label:"To" range:"[1,20000000]" auto:"the end of the run" help:"One past the last sample."`
}

// Event changes a parameter for the samples from At onwards.
type Event struct {
	At        int    `json:"at" label:"At" symbol:"n" default:"0" range:"[0,20000000]" help:"The first sample that the change affects."`
	Parameter string `json:"parameter" label:"Parameter" is:"required" help:"A dotted path, such as filters.0.mu or scenario.plant. The weights of every filter are weights, and those of one are filters.0.weights."`
	Value     any    `json:"value" label:"Value" is:"required" help:"The new value. For weights it is clear, freeze or release."`
}

// New returns an experiment with every other field at its default.
func New(s scenario.Scenario, filters ...filter.Algorithm) Experiment {
	e := param.Defaults[Experiment]()
	e.Scenario = s
	e.Filters = filters
	return *e
}

// MarshalJSON implements json.Marshaler.
func (e Experiment) MarshalJSON() ([]byte, error) { return param.Encode(e), nil }

// UnmarshalJSON implements json.Unmarshaler, as Parse.
func (e *Experiment) UnmarshalJSON(text []byte) (err error) {
	*e, err = Parse(text)
	return err
}

// FirstRun returns the experiment cut down to its first run, without its sweep.
func (e Experiment) FirstRun() Experiment {
	e.Runs = new(1)
	e.Sweep = nil
	return e
}

// With returns the experiment with the parameter at a dotted path changed. Nil gives it its default.
func (e Experiment) With(path string, value any) (Experiment, error) {
	_, err := param.Set(&e, path, value)
	return e, e.label(err)
}
