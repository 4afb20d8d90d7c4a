package engine

import (
	"cmp"
	"fmt"

	"adaptlab/engine/param"
)

// RecordedRate returns the sampling rate of the plan's recordings, or 0 if they have none.
func (p *Plan) RecordedRate() float64 {
	rate := p.Shape.Rate
	for _, clip := range p.Clips {
		rate = cmp.Or(rate, valueOr(clip.Rate, 0))
	}
	return rate
}

// resolveRate settles the sampling rate. That of a recording comes before the experiment's own.
func (p *Plan) resolveRate() {
	given := valueOr(p.Experiment.Rate, 0)
	p.Rate = cmp.Or(p.RecordedRate(), given)
	if given != 0 && given != p.Rate {
		const format = "The recording's rate, %s Hz, is used, and not the experiment's %s Hz."
		p.notes = append(p.notes, fmt.Sprintf(format, param.Format(p.Rate), param.Format(given)))
	}
}
