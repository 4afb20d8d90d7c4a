package view

import (
	"math"
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// Frame is the whole picture of one request.
type Frame struct {
	Type string `json:"type" ts:"'frame'"`
	ID   int    `json:"id"`
	// Progress is below 1 while more of the picture is to come.
	Progress float64 `json:"progress"`

	Verdict Verdict  `json:"verdict"`
	Notes   []string `json:"notes"`
	Facts   []Fact   `json:"facts"`

	Filters []FilterInfo `json:"filters"`
	Focus   int          `json:"focus"`
	// Sampled is the filter whose signals are shown, or −1 if none works on samples.
	Sampled int `json:"sampled"`
	// Mapped is the filter whose step a click on the stability map sets.
	Mapped   int      `json:"mapped"`
	Settings Settings `json:"settings"`
	Plots    []Plot   `json:"plots"`
	// Offered names the plots that suit the scenario.
	Offered []string `json:"offered"`
	// Caption states the experiment's parameters, for a figure that is to stand alone.
	Caption string `json:"caption"`
	// Sound is given if the first run can be listened to.
	Sound *Sound `json:"sound,omitzero"`
}

// Failure answers a request that could not be run.
type Failure struct {
	Type  string `json:"type" ts:"'error'"`
	ID    int    `json:"id"`
	Error string `json:"error"`
	// Path is the field at fault, if there is one.
	Path string `json:"path"`
	// Missing is the id of a recording that the page should upload again.
	Missing string `json:"missing,omitzero"`
}

// Verdict is the sentence that says what is happening, about one filter.
type Verdict struct {
	Text string `json:"text"`
	// Trouble is set for bursts, growth and divergence.
	Trouble bool `json:"trouble"`
	Filter  int  `json:"filter"`
	// Fix is "settle" for a smaller step, "longer" for more samples, or "".
	Fix string `json:"fix"`
	// Samples is the length of the longer run.
	Samples int `json:"samples,omitzero"`
}

// Settings is what the controls need to know of the experiment as it was run.
type Settings struct {
	Taps      int    `json:"taps"`
	FixedTaps bool   `json:"fixedTaps"`
	Complex   bool   `json:"complex"`
	Samples   int    `json:"samples"`
	Runs      int    `json:"runs"`
	Window    [2]int `json:"window"`
	// Spread is that of R at the start, and SpreadPath the parameter that sets it.
	Spread     param.Number `json:"spread"`
	SpreadPath string       `json:"spreadPath"`
	// SpreadNote says what the spread moved or, with no path, why it cannot be set.
	SpreadNote string `json:"spreadNote"`
	// StepRange is the span of a step-size slider that follows the data's level.
	StepRange []float64    `json:"stepRange"`
	Limits    []Limit      `json:"limits"`
	Jmin      param.Number `json:"jmin"`
	// R and P are given if they are small enough to type.
	R []param.List `json:"r,omitzero"`
	P param.List   `json:"p,omitzero"`
}

// Limit is a bound on the step size.
type Limit struct {
	Name  string  `json:"name"`
	Help  string  `json:"help"`
	Value float64 `json:"value"`
}

// usualLimits returns those of the three that are known.
func usualLimits(p *theory.Problem) []Limit {
	limits := p.Limits()
	return slices.DeleteFunc([]Limit{
		{"μms", "LMS converges in mean square below this if its inputs are independent Gaussian vectors. On a delay line it can fail well below it.", limits.MeanSquare},
		{"2/tr R", "The usual rule for LMS. It is no guarantee.", limits.Trace},
		{"2/λmax", "Steepest descent converges exactly when μ is below this.", limits.Mean},
	}, func(l Limit) bool { return !param.Finite(l.Value) })
}

// Draw returns the frame for a result of the scene's plan. Survey is its stability map, if it shows one.
func (s *Scene) Draw(result *engine.Result, survey *Map) *Frame {
	p := newPicture(s, result, survey)
	f := &Frame{Type: "frame", Progress: 1, Verdict: p.verdict(), Facts: s.facts(), Focus: s.focus, Sampled: s.sampled, Mapped: s.mapFilter(), Settings: s.settings(), Offered: s.offered, Caption: s.Plan.Caption(), Sound: s.sound()}
	f.Notes = slices.DeleteFunc(slices.Clone(result.Notes), func(note string) bool { return note == f.Verdict.Text })
	for i := range s.Plan.Names {
		f.Filters = append(f.Filters, p.filterInfo(i))
	}
	for _, panel := range s.panels {
		plot := panel.draw(p)
		plot.Name = panel.name
		f.Plots = append(f.Plots, plot)
	}
	return f
}

// verdict picks the finding that matters most among the visible filters.
func (p picture) verdict() Verdict {
	if len(p.visible) == 0 {
		return Verdict{Text: "Every filter is hidden."}
	}
	v := Verdict{Filter: p.focus}
	for _, i := range p.visible {
		if p.filters[i].Finding.Behaviour > p.filters[v.Filter].Finding.Behaviour {
			v.Filter = i
		}
	}
	f := p.filters[v.Filter]
	_, hasStep := param.Get(p.Plan.Stages[0].Filters[v.Filter], "mu")
	v.Text, v.Trouble = f.Finding.Text, f.Finding.Behaviour >= engine.Bursting
	switch {
	case f.Finding.Behaviour == engine.Running:
		v.Text = "Running…"
	case v.Trouble && hasStep:
		v.Fix = "settle"
	case !f.Settled && !v.Trouble && p.Plan.Shape.Samples == 0 && f.Finding.Behaviour != engine.Descending:
		v.Fix, v.Samples = "longer", p.longerRun(f)
	}
	return v
}

// longerRun allows five of the slowest time constants before the window, within reason.
func (p picture) longerRun(f engine.FilterResult) int {
	const longest = 200000
	samples := 3 * float64(p.Plan.Samples)
	if f.Theory != nil && f.Theory.TimeConstants != nil && p.problem.Rank() > 0 {
		samples = max(2*float64(p.Plan.Samples), min(longest, 6.25*slices.Max(f.Theory.TimeConstants[:p.problem.Rank()])+1.25*float64(p.Plan.Steady().From)))
	}
	return int(rounded(samples, 2))
}

func (s *Scene) settings() Settings {
	plan, first := s.Plan, s.Plan.Stages[0].Model
	problem := first.Problem
	set := Settings{
		Taps: plan.Taps, FixedTaps: plan.Shape.FixedTaps, Complex: plan.Planes == 2, Samples: plan.Samples, Runs: plan.Runs, Window: [2]int{plan.WindowFrom, plan.WindowTo},
		Spread: param.Number(problem.Spread()), SpreadNote: plan.Shape.NoSpread, Jmin: param.Number(problem.Jmin), Limits: []Limit{},
	}
	switch {
	case plan.Taps == 1:
		set.SpreadNote = "One tap has one eigenvalue, so no spread."
	case plan.Shape.Spread != "":
		set.SpreadPath, set.SpreadNote = "scenario."+plan.Shape.Spread, first.Shaper
		if strings.HasSuffix(set.SpreadPath, "ar2Spread") && plan.Taps != 2 {
			set.SpreadNote = "At two taps; with these, R's is " + brief(problem.Spread()) + "."
		}
	}
	decade := 1.0
	if problem.Trace > 0 {
		decade = math.Pow10(-int(math.Round(math.Log10(problem.InputPower()))))
	}
	set.StepRange = []float64{decade * math.Pow10(-4-min(1, plan.Taps/1000)), decade * 10}
	if plan.Shape.Samples > 0 {
		set.StepRange[0] /= 10 // a long recording leaves time for a small step
	}
	if !isQuadratic(s) {
		return set
	}
	set.Limits = usualLimits(problem)
	const typeable = 6
	for i := 0; plan.Taps <= typeable && i < plan.Taps; i++ {
		set.R, set.P = append(set.R, problem.R.List(i)), param.Separate(problem.P, plan.Planes)
	}
	return set
}
