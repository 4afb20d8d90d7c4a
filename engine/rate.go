package engine

import (
	"cmp"
	"fmt"

	"adaptlab/engine/param"
)

// resolveRate settles the sampling rate. That of a recording comes before the experiment's own.
func (p *Plan) resolveRate() {
	given := valueOr(p.Experiment.Rate, 0)
	p.Rate = cmp.Or(p.Shape.Rate, p.Rate, given)
	if given != 0 && given != p.Rate {
		const format = "The recording's rate, %s Hz, is used, and not the experiment's %s Hz."
		p.notes = append(p.notes, fmt.Sprintf(format, param.Format(p.Rate), param.Format(given)))
	}
}
