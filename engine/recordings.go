package engine

import (
	"cmp"
	"slices"

	"adaptlab/engine/param"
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
		loaded, err := loadClip(l, library, e.Recordings)
		if err != nil {
			return l, err
		}
		p.clipBytes += bytesPerValue * (len(loaded.Re) + len(loaded.Im))
		return loaded, p.addClip(*loaded.Clip)
	})
}

// loadClip fetches the samples of a list that names a clip, unless it has them already.
func loadClip(l param.List, library Library, carried []Recording) (param.List, error) {
	if err := param.Check(l.Clip); err != nil {
		return l, err
	}
	if l.Re != nil {
		return l, nil
	}
	if library == nil {
		return l, param.Errorf("recording", "%s cannot be found, since this program has no recordings", param.Quote(l.Clip.Recording))
	}
	return library(*l.Clip, carried)
}

// addClip records a clip's rate and credit. All of a plan's clips must have the same rate.
func (p *Plan) addClip(clip param.Clip) error {
	if clip.Rate != nil {
		p.Rate = cmp.Or(p.Rate, *clip.Rate)
		if *clip.Rate != p.Rate {
			const format = "is sampled at %s Hz, but another recording here at %s Hz; " +
				"resample one of them, so that both have the same rate"
			return param.Predicatef("", format, param.Format(*clip.Rate), param.Format(p.Rate))
		}
	}
	if !slices.Contains(p.Clips, clip) {
		p.Clips = append(p.Clips, clip)
	}
	if clip.Credit != "" && !slices.Contains(p.notes, clip.Credit) {
		p.notes = append(p.notes, clip.Credit)
	}
	return nil
}
