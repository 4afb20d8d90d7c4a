package view

import (
	"adaptlab/engine"
	"adaptlab/engine/view/chart"
	"adaptlab/engine/view/plots"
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
	// FactsScope says when the facts hold, such as "from n = 300 on". It is "" if they always do.
	FactsScope string `json:"factsScope,omitzero"`
	// Case names the case of a sweep that the table describes, such as "W = 3.1".
	Case string `json:"case,omitzero"`

	Filters []FilterInfo `json:"filters"`
	// TypedRules has an entry for each filter that is a typed rule.
	TypedRules []RuleInfo `json:"typedRules,omitzero"`
	Focus      int        `json:"focus"`
	// Sampled is the filter whose signals are shown, or −1 if none works on samples.
	Sampled int `json:"sampled"`
	// Mapped is the filter whose step a click on the stability map sets. MapRuns is the size of each cell's ensemble.
	Mapped   int      `json:"mapped"`
	MapRuns  int      `json:"mapRuns"`
	Settings Settings `json:"settings"`
	// StepNames may be typed in a box for a step. RecordedRate is that of the recordings, in hertz, if they have one.
	StepNames    []NamedValue `json:"stepNames,omitzero"`
	RecordedRate float64      `json:"recordedRate,omitzero"`
	Plots        []chart.Plot `json:"plots"`
	// Offered names the plots that suit the scenario.
	Offered []string `json:"offered"`
	// Caption states the experiment's parameters, for a plot that is to stand alone.
	Caption string `json:"caption"`
	// Sound is given if the first run can be listened to.
	Sound *Sound `json:"sound,omitzero"`
}

// Draw returns the frame for a result of the scene's plan. The map is nil unless the scene shows one.
func (s *Scene) Draw(result *engine.Result, stabilityMap *plots.StabilityMap) *Frame {
	verdict := s.verdict(result)
	f := &Frame{
		Type:         "frame",
		Progress:     1,
		Verdict:      verdict,
		Notes:        s.notes(result, verdict),
		Facts:        s.facts(),
		FactsScope:   s.factsScope(),
		Case:         s.subject.OwnCaseLabel(),
		TypedRules:   s.typedRules(),
		Focus:        s.subject.Focus,
		Sampled:      s.subject.Sampled,
		Mapped:       s.subject.MapFilter(),
		MapRuns:      s.subject.MapRuns(),
		Settings:     s.settings(),
		StepNames:    s.stepNames(),
		RecordedRate: s.Plan.RecordedRate(),
		Plots:        s.drawPlots(result, stabilityMap),
		Offered:      s.offered,
		Caption:      s.Plan.Caption(),
		Sound:        s.sound(),
	}
	for i := range s.Plan.Names {
		f.Filters = append(f.Filters, s.filterInfo(result, i))
	}
	return f
}

// Encode returns the frame as a message.
func (f *Frame) Encode() ([]byte, error) { return chart.Encode(f, f.Plots...) }
