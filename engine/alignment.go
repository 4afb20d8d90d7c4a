package engine

import (
	"math/cmplx"

	"adaptlab/engine/lanes"
	"adaptlab/engine/signal"
)

// alignmentPeriod is how often a blind filter's delay and phase are found afresh, in samples.
const alignmentPeriod = 64

// alignment lets a blind filter be judged at a delay and a phase of its own. In each run they are
// those of the largest term of its response to one symbol. The filter itself never learns of them.
type alignment struct {
	// These have an entry for each run. They are in the arena, so checkpoints include them.
	delay, cos, sin []float64
}

func newAlignment(block *lanes.Block, runs int) *alignment {
	return &alignment{delay: block.Arena.Floats(runs), cos: block.Arena.Floats(runs), sin: block.Arena.Floats(runs)}
}

// adaptBlindly takes the samples from … to−1, and sets the symbols and the errors by which they are judged.
func (b *block) adaptBlindly(m *member, from, to int) {
	for n := from; n < to; {
		if n%alignmentPeriod == 0 {
			b.responses.find(m.link(), m, m.Weights())
			m.alignment.update(b.responses, m.link().Delay)
		}
		end := min(to, (n/alignmentPeriod+1)*alignmentPeriod)
		m.Adapt(n, end)
		m.alignment.apply(m, m.Stretch(n, end))
		n = end
	}
}

// update keeps the scenario's delay for a run that has no response.
func (a *alignment) update(r *responses, scenarioDelay int) {
	for lane := range a.delay {
		delay, isi := r.peak(lane)
		turn := complex(1, 0)
		if isi >= 0 {
			peak := r.at(lane, delay)
			turn = peak / complex(cmplx.Abs(peak), 0)
		} else {
			delay = scenarioDelay
		}
		a.delay[lane] = float64(delay)
		a.cos[lane], a.sin[lane] = real(turn), imag(turn)
	}
}

// apply sets the judged error to s(n − delay) − y(n)·exp(−j·phase), where y = d − e.
func (a *alignment) apply(m *member, at signal.Stretch) {
	row, width := m.Row(), m.Width
	d, e := at.Of(m.D, row), at.Of(m.E, row)
	symbols, errors := at.Of(m.judgedD, row), at.Of(m.judgedE, row)
	for lane, delay := range a.delay {
		sent := at.Onward(m.Sent, row)[int(delay)*row:]
		cos, sin := a.cos[lane], a.sin[lane]
		for re := lane; re < len(d); re += row {
			yRe := d[re] - e[re]
			symbols[re] = sent[re]
			errors[re] = sent[re] - cos*yRe
			if m.Components == 2 {
				im := re + width
				yIm := d[im] - e[im]
				symbols[im] = sent[im]
				errors[re] += sin * yIm
				errors[im] = sent[im] - cos*yIm - sin*yRe
			}
		}
	}
}
