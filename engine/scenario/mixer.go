package scenario

import (
	"slices"

	"adaptlab/engine/lanes"
	"adaptlab/engine/signal"
)

// mixer makes the samples of a mix for one block.
type mixer struct {
	*signal.Span
	// versions[i] holds branch i as it is in each stage. Storage must suit them all.
	versions [][]branch
	streams  []*signal.Stream // nil for a branch that is silent throughout
	// needsPast says for each branch whether anything reads it before n = 0.
	needsPast []bool
	x, d      *output
	keep      *output // nil if the scenario has no clean signal
	filterer  *signal.Filterer
}

// output is a sum of one path from each branch.
type output struct {
	pathOf func(branch) path
	line   signal.Line
	// Most sums have a term that is a bare source. The sum is then formed in that source's own
	// storage, which saves a pass. sharedWith is that branch, or −1.
	sharedWith int
	// feedback holds the past outputs of the paths that have feedback, by branch.
	feedback map[int]signal.Line
}

func pathToX(b branch) path { return b.x }

func pathToD(b branch) path { return b.d }

func pathToKeep(b branch) path {
	if b.keep {
		return b.d
	}
	return path{}
}

// newRenderer implements recipe.
func (mix) newRenderer(span *signal.Span, stages []*Model) renderer {
	m := &mixer{Span: span, versions: make([][]branch, len(stages[0].recipe.(mix)))}
	past, longestFilter := 0, 0
	for _, stage := range stages {
		for i, b := range stage.recipe.(mix) {
			m.versions[i] = append(m.versions[i], b)
			past = max(past, b.past(span.Taps))
			longestFilter = max(longestFilter, b.x.reach(), b.d.reach(), len(b.d.feedback))
		}
	}
	// The signals start a whole number of groups early, so that they do not depend on the block's width.
	origin := -(past + lanes.Group - 1) / lanes.Group * lanes.Group
	for _, versions := range m.versions {
		m.streams = append(m.streams, newStream(span, versions, origin))
		m.needsPast = append(m.needsPast, slices.ContainsFunc(versions, branch.needsPast))
	}
	m.layOutSpan(slices.ContainsFunc(stages, func(stage *Model) bool { return stage.Cleaned != "" }))
	m.filterer = signal.NewFilterer(span.Block, longestFilter)
	for n := origin; n < 0; n += span.Chunk {
		m.render(stages[0], signal.WholeChunk(n, min(span.Chunk, -n)))
	}
	return m.render
}

func (b branch) needsPast() bool {
	return b.process.Memory() > 0 || b.x.exists() || b.d.reach() > 1 || b.d.feedback != nil
}

// newStream returns the stream of one branch, or nil if it is silent in every stage.
func newStream(span *signal.Span, versions []branch, origin int) *signal.Stream {
	var processes []*signal.Process
	history := 0
	silent := true
	for _, b := range versions {
		processes = append(processes, b.process)
		silent = silent && b.process.Silent()
		history = max(history, b.d.reach(), b.x.reach())
		if b.x.isPureDelay() {
			// The stream's own storage may serve as the delay line.
			history = max(history, b.x.delay+span.Taps)
		}
		if b.sends {
			history = max(history, b.x.reach()+span.Taps)
		}
	}
	if silent {
		return nil
	}
	return signal.NewStream(span.Block, versions[0].stream, processes, history, origin)
}

// layOutSpan makes the outputs, and points the span at their storage.
func (m *mixer) layOutSpan(withKeep bool) {
	m.x = m.newOutput(pathToX, m.Taps-1, m.shareableBranch(pathToX))
	sharedByD := m.shareableBranch(pathToD)
	// A receiver writes its decisions over d, and that must leave x alone.
	if sharedByD == m.x.sharedWith && m.versions[0][0].sends {
		sharedByD = -1
	}
	m.d = m.newOutput(pathToD, 0, sharedByD)
	m.X[0] = m.x.line.Values
	m.Stride = m.Row()
	m.D = m.d.line.Values
	// The symbols are left out of the mix that records the given part of the signals.
	if m.versions[0][0].sends && m.streams[0] != nil {
		m.Sent = m.streams[0].Values()
	}
	if withKeep {
		m.keep = m.newOutput(pathToKeep, 0, -1)
		m.Keep = m.keep.line.Values
	}
	if m.Components == 2 {
		m.X[1] = m.Rows(m.Chunk + m.Taps)
	}
}

func (m *mixer) newOutput(pathOf func(branch) path, history, sharedWith int) *output {
	o := &output{pathOf: pathOf, sharedWith: sharedWith, feedback: map[int]signal.Line{}}
	for i, versions := range m.versions {
		order := 0
		for _, b := range versions {
			order = max(order, len(pathOf(b).feedback))
		}
		if order > 0 {
			o.feedback[i] = signal.NewLine(m.Block, m.Row(), order)
		}
	}
	if sharedWith < 0 {
		o.line = signal.NewLine(m.Block, m.Row(), history)
		return o
	}
	delay := pathOf(m.versions[sharedWith][0]).delay
	o.line.Values = m.streams[sharedWith].Values()[delay*m.Row():]
	return o
}

// shareableBranch returns a branch in whose storage a sum can be formed, or −1 if there is none.
func (m *mixer) shareableBranch(pathOf func(branch) path) int {
	var terms []int
	for i, versions := range m.versions {
		contributes := slices.ContainsFunc(versions, func(b branch) bool { return pathOf(b).exists() })
		if contributes && m.streams[i] != nil {
			terms = append(terms, i)
		}
	}
	unsuitable := func(b branch) bool {
		// Other terms may be added into a source only if nothing else reads that source.
		readElsewhere := b.process.Memory() > 0 || b.keep || b.x.exists() && b.d.exists()
		return !pathOf(b).isPureDelay() || len(terms) > 1 && readElsewhere
	}
	for _, i := range terms {
		if !slices.ContainsFunc(m.versions[i], unsuitable) {
			return i
		}
	}
	return -1
}

func (m *mixer) render(model *Model, at signal.Stretch) {
	branches := model.recipe.(mix)
	inPast := at.To <= 0
	for i, stream := range m.streams {
		if stream != nil && (!inPast || m.needsPast[i]) {
			branches[i].render(stream, at)
		}
	}
	m.sum(m.x, branches, at)
	if !inPast || len(m.d.feedback) > 0 {
		m.sum(m.d, branches, at)
	}
	if m.keep != nil {
		m.sum(m.keep, branches, at)
	}
	if m.Components == 2 {
		minusJX := at.Onward(m.X[1], m.Row())[:(at.Len()+m.Taps-1)*m.Row()]
		signal.MulMinusJ(minusJX, at.Onward(m.X[0], m.Row()), m.Width)
	}
}

func (b branch) render(stream *signal.Stream, at signal.Stretch) {
	if b.preamble != nil && at.From < b.preambleEnd {
		early := at
		early.To = min(at.To, b.preambleEnd)
		stream.Render(b.preamble, early)
		at.From = early.To
	}
	if at.Len() > 0 {
		stream.Render(b.process, at)
	}
}

func (m *mixer) sum(o *output, branches mix, at signal.Stretch) {
	row := m.Row()
	dst := at.Of(o.line.Values, row)
	if o.sharedWith < 0 {
		o.line.Shift(at)
		clear(dst)
	}
	for i, b := range branches {
		p := o.pathOf(b)
		if i == o.sharedWith || !p.exists() || m.streams[i] == nil {
			continue
		}
		source := at.Onward(m.streams[i].Values(), row)[p.delay*row:]
		line, hasFeedback := o.feedback[i]
		if !hasFeedback {
			m.convolve(dst, p, source, at)
			continue
		}
		line.Shift(at)
		filtered := at.Of(line.Values, row)
		clear(filtered)
		m.convolve(filtered, p, source, at)
		m.filterer.Recur(at.Onward(line.Values, row), p.feedback, at.Len())
		lanes.AddScaled(dst, lanes.Ones(1), filtered)
	}
}

// convolve adds a stretch of the source, through the taps of a path, to dst.
func (m *mixer) convolve(dst []float64, p path, source []float64, at signal.Stretch) {
	if p.moving == nil {
		m.filterer.Convolve(dst, p.taps, source)
		return
	}
	row := m.Row()
	for i := range at.Len() {
		m.filterer.Convolve(dst[i*row:][:row], p.moving.at(at.To-1-i), source[i*row:])
	}
}
