package engine

import (
	"slices"

	"adaptlab/engine/lanes"
)

// longestErrorTrace is enough samples for a smooth spectrum.
const longestErrorTrace = 1 << 14

// ErrorChoice names some real entries of one filter's weights. The zero value names none.
type ErrorChoice struct {
	Filter, Count int
	Entries       [4]int
}

// ErrorTrace holds w₀(n) − w(n) in the first run, for each chosen entry, at every sample from From to
// the end. It is NaN once that run has diverged.
type ErrorTrace struct {
	From    int
	Entries [][]float64
}

// ErrorTraceFrom returns where a trace starts: halfway through the run, or later in a long one.
func (p *Plan) ErrorTraceFrom() int { return max(p.Samples/2, p.Samples-longestErrorTrace) }

// TraceErrors runs one filter again, on the signals of the first run. It calls pause as Job.Work does.
func (p *Plan) TraceErrors(choice ErrorChoice, pause func() error) (ErrorTrace, error) {
	oneRun := *p
	oneRun.Runs = 1
	b := newBlock(&oneRun, 0, new(lanes.Arena))
	b.members = slices.DeleteFunc(b.members, func(m *member) bool { return m.index != choice.Filter })
	m := b.members[0]
	trace := ErrorTrace{From: p.ErrorTraceFrom(), Entries: make([][]float64, choice.Count)}
	slice := b.sliceLength()
	for b.n < trace.From {
		if err := pause(); err != nil {
			return ErrorTrace{}, err
		}
		b.advance(min(b.n+slice, trace.From), noObserver{})
	}
	for n := trace.From; n < p.Samples; n++ {
		if n%slice == 0 {
			if err := pause(); err != nil {
				return ErrorTrace{}, err
			}
		}
		w := m.weightsByRun(n)
		b.advance(n+1, noObserver{}) // This makes the drift of instant n.
		optimum := p.OptimumAt(n)
		for k, entry := range choice.Entries[:choice.Count] {
			gap := optimum[entry] - w[entry]
			if m.Drift != nil {
				gap += m.DriftAt(n)[entry*m.Width]
			}
			trace.Entries[k] = append(trace.Entries[k], gap)
		}
	}
	return trace, nil
}
