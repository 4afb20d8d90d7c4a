package engine

import (
	"slices"
	"strings"

	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// Recording is a file that an experiment carries, for its clips to name.
type Recording struct {
	ID      string  `json:"id" label:"Id" is:"required" help:"What clips call it."`
	Name    *string `json:"name" label:"Name" help:"The file's name."`
	Decimal *string `json:"decimal" label:"Decimal mark" options:"point comma" auto:"what the numbers show" help:"Settles how a table is read where its commas are ambiguous."`
	Data    string  `json:"data" label:"Data" is:"required" help:"The WAV file or table, in base 64."`
}

// Library returns the samples of a clip, with the clip completed by its rate and credit.
// The engine reads no files, so a program that has recordings brings one.
type Library func(clip param.Clip, carried []Recording) (param.List, error)

// loadClips gives e's clips their samples, and adds them to the plan's.
func (p *Plan) loadClips(e *Experiment, library Library) error {
	return param.Load(e, func(l param.List) (param.List, error) {
		err := param.Check(l.Clip)
		switch {
		case err != nil:
		case l.Re == nil && library == nil:
			err = param.Errorf("recording", "%s cannot be found, since this program has no recordings", param.Quote(l.Clip.Recording))
		case l.Re == nil:
			l, err = library(*l.Clip, e.Recordings)
		}
		if err != nil {
			return l, err
		}
		if rate := l.Clip.Rate; rate != nil && p.Rate == 0 {
			p.Rate = *rate
		} else if rate != nil && *rate != p.Rate {
			return l, param.Errorf("", "is sampled at %s Hz, but another recording here at %s Hz; resample one of them, so that both have the same rate", param.Format(*rate), param.Format(p.Rate))
		}
		if !slices.Contains(p.Clips, *l.Clip) {
			p.Clips = append(p.Clips, *l.Clip)
		}
		if l.Clip.Credit != "" && !slices.Contains(p.notes, l.Clip.Credit) {
			p.notes = append(p.notes, l.Clip.Credit)
		}
		return l, nil
	})
}

// credits names the sources of public recordings, and tells them from what the lab adds.
func (p *Plan) credits() (text string) {
	for _, clip := range p.Clips {
		if !strings.Contains(text, clip.Credit) {
			text += " " + clip.Credit
		}
	}
	if _, asGiven := p.Experiment.Scenario.(*scenario.Recorded); !asGiven && p.Clips != nil {
		text += " Whatever is added to a recording is simulated."
	}
	return text
}
