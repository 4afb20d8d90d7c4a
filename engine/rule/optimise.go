package rule

import (
	"slices"

	"adaptlab/engine/lanes"
)

// optimise drops the steps that nothing needs, and gives each buffer its place in memory.
func (p *Program) optimise() {
	reads := map[*buffer]int{}
	for _, list := range slices.Backward(p.lists()) {
		*list = withoutUnused(*list, reads)
	}
	for _, list := range p.lists() {
		*list = withoutCopies(*list, reads)
	}
	p.findWeightSteps()
	p.placeBuffers()
}

// withoutUnused drops the steps whose results are never read, and counts the reads of the rest.
// A pick stays, since its index must still be checked.
func withoutUnused(steps []*step, reads map[*buffer]int) []*step {
	var kept []*step
	for _, s := range slices.Backward(steps) {
		if s.kind == branchStep {
			s.otherwise = withoutUnused(s.otherwise, reads)
			s.body = withoutUnused(s.body, reads)
			if len(s.body)+len(s.otherwise) == 0 {
				continue
			}
		} else if s.dst.role == temporaryRole && reads[s.dst.buffer] == 0 && s.kind != pickStep {
			continue
		}
		for _, arg := range s.args {
			reads[arg.buffer]++
		}
		kept = append(kept, s)
	}
	slices.Reverse(kept)
	return kept
}

// withoutCopies lets a step write straight to the variable that its result would be copied to.
func withoutCopies(steps []*step, reads map[*buffer]int) []*step {
	var kept []*step
	for _, s := range steps {
		s.body = withoutCopies(s.body, reads)
		s.otherwise = withoutCopies(s.otherwise, reads)
		if s.isPlainStore() && reads[s.args[0].buffer] == 1 && canWriteEarly(kept, s.args[0].producer, s.dst) {
			s.args[0].producer.redirect(s.dst)
			continue
		}
		kept = append(kept, s)
	}
	return kept
}

// isPlainStore reports whether the step copies the whole of a temporary to one stretch of a variable.
func (s *step) isPlainStore() bool {
	if s.kind != copyStep || s.dst.role == temporaryRole || len(s.pieces) != 1 {
		return false
	}
	source := s.args[0]
	all := contiguous(0, source.length)
	return source.role == temporaryRole && s.dst.size == source.length && s.pieces[0] == piece{from: all, to: all}
}

// shiftOf returns the piece of a copy that moves a stretch of v, as in [x; v(1:end-1)]. It returns −1
// unless that is the only piece to read v. Such a copy can be made within v, if that piece goes first.
func (s *step) shiftOf(v view) int {
	readsV := func(p piece) bool { return s.args[p.arg].overlaps(v) }
	i := slices.IndexFunc(s.pieces, readsV)
	if i < 0 || slices.ContainsFunc(s.pieces[i+1:], readsV) || !s.pieces[i].from.isContiguous() || !s.pieces[i].to.isContiguous() {
		return -1
	}
	return i
}

// redirect makes the step write to dst, which canWriteEarly has allowed.
func (s *step) redirect(dst view) {
	if i := s.shiftOf(dst); i > 0 {
		s.pieces = slices.Concat(s.pieces[i:i+1], s.pieces[:i], s.pieces[i+1:])
	}
	s.dst = dst
}

// canWriteEarly reports whether producer, if it is among the latest steps, could write to dst without harm.
func canWriteEarly(before []*step, producer *step, dst view) bool {
	const reach = 12
	for _, s := range slices.Backward(before[max(0, len(before)-reach):]) {
		if s == producer {
			return s.shiftOf(dst) >= 0 || !slices.ContainsFunc(s.args, func(arg view) bool {
				return arg.overlaps(dst) && (arg != dst || !slices.Contains(s.operandsItCanOverwrite(), arg))
			})
		}
		if s.kind == branchStep || s.reads(dst) || s.writes(dst) {
			return false
		}
	}
	return false
}

// findWeightSteps looks for w = w + g*u at the end of a sample and w'*v at the start of the next,
// which lanes.Weights does in one pass over w.
func (p *Program) findWeightSteps() {
	if p.variables["w"] == nil || p.setting.Complex {
		return
	}
	steps := p.sampleSteps
	w := p.variables["w"].re.view
	first, last := -1, -1
	for i, s := range steps {
		if !s.reads(w) && !s.writes(w) {
			continue
		}
		last = i
		if first < 0 {
			first = i
		}
	}
	if first == last || !steps[first].isProductWith(w) || !steps[last].addsTo(w) {
		return
	}
	for _, between := range slices.Concat(steps[last+1:], steps[:first+1]) {
		if between.writes(steps[last].args[0]) || between.writes(steps[last].args[1]) {
			return
		}
	}
	p.weightProduct = steps[first]
	p.weightUpdate = steps[last]
}

func (s *step) isProductWith(w view) bool {
	if s.kind != residualStep && s.kind != dotsStep || s.dst.size != 1 || s.dst.overlaps(w) {
		return false
	}
	return s.args[0] == w && !s.args[1].overlaps(w) || s.args[1] == w && !s.args[0].overlaps(w)
}

func (s *step) addsTo(w view) bool {
	if s.kind != arithmeticStep || s.op != lanes.OpMulAdd || s.dst != w || s.args[2] != w {
		return false
	}
	gain, direction := s.args[0], s.args[1]
	return gain.size == 1 && direction.size == w.size && !gain.overlaps(w) && !direction.overlaps(w)
}

// movesAlongInput reports whether a sample touches w only in e = d − wᵀx and in w = w + g·x.
// Such a rule can run as lanes.PairedSteps.
func (p *Program) movesAlongInput() bool {
	if p.weightUpdate == nil || p.weightProduct.kind != residualStep || p.weightUpdate.args[1] != p.inputs.x.whole() {
		return false
	}
	w, gain := p.weightUpdate.dst, p.weightUpdate.args[0]
	// The gain must be worked out afresh, after the error, since PairedSteps says where it is to go.
	if gain.role != temporaryRole || gain.length != 1 || slices.Index(p.sampleSteps, gain.producer) < slices.Index(p.sampleSteps, p.weightProduct) {
		return false
	}
	return !slices.ContainsFunc(p.sampleSteps, func(s *step) bool {
		return s != p.weightProduct && s != p.weightUpdate && (s.reads(w) || s.writes(w))
	})
}

// gradientGain returns g if a sample is no more than e = d − wᵀx and w = w + g·e·x, and g does not
// depend on w or e. Such a rule runs as lanes.GradientSteps.
func (p *Program) gradientGain() (gain view, ok bool) {
	if len(p.sampleSteps) != 3 || !p.movesAlongInput() {
		return gain, false
	}
	s := p.sampleSteps[1]
	timesError := s.kind == arithmeticStep && s.op == lanes.OpMul && s.args[1] == p.inputs.e.whole()
	return s.args[0], timesError && s.args[0].rate < sampleRate
}

// slot is a piece of a machine's memory.
type slot struct {
	slotKind
	index int
}

type slotKind struct {
	length  int
	perLane bool
	// perChunk marks one that has a row for each instant of a chunk.
	perChunk bool
}

func kindOfSlot(b *buffer) slotKind {
	return slotKind{length: b.length, perLane: b.perLane, perChunk: b.rate == signalRate}
}

// placeBuffers gives a slot to each buffer that needs memory. A temporary that lives within one list
// of steps gives its slot up after its last read, which keeps a long rule within the cache.
func (p *Program) placeBuffers() {
	lastReads := p.lastReads()
	free := map[slotKind][]*slot{}
	release := func(s *step, args ...view) {
		for _, arg := range args {
			if lastReads[arg.buffer] == s {
				delete(lastReads, arg.buffer)
				free[arg.slot.slotKind] = append(free[arg.slot.slotKind], arg.slot)
			}
		}
	}
	p.walkAllSteps(func(s *step) {
		for _, arg := range s.args {
			p.place(arg.buffer)
		}
		if !slices.ContainsFunc(s.args, isPartial) {
			release(s, s.operandsItCanOverwrite()...)
		}
		if dst := s.dst.buffer; dst != nil {
			spare := free[kindOfSlot(dst)]
			if lastReads[dst] != nil && len(spare) > 0 {
				dst.slot = spare[len(spare)-1]
				free[kindOfSlot(dst)] = spare[:len(spare)-1]
			}
			p.place(dst)
		}
		release(s, s.args...)
	})
	p.placeNamedBuffers()
}

func isPartial(v view) bool { return v.size != v.length }

// operandsItCanOverwrite returns those that the step has finished with, entry by entry, as it writes.
func (s *step) operandsItCanOverwrite() []view {
	switch {
	case s.kind == arithmeticStep:
		return s.args
	case s.kind == outerStep && !s.args[2].overlaps(s.args[0]) && !s.args[2].overlaps(s.args[1]):
		return s.args[2:]
	}
	return nil
}

// placeNamedBuffers places what a machine needs even if no step touches it.
func (p *Program) placeNamedBuffers() {
	var values []value
	for _, name := range slices.Concat([]string{"w"}, p.variableNames) {
		if v := p.variables[name]; v != nil {
			values = append(values, *v)
		}
	}
	for _, q := range p.parameters {
		values = append(values, q.value)
	}
	for _, v := range []value{p.inputs.correlation, p.inputs.crossCorrelation} {
		if v.isComplex() && (v.re.slot != nil || v.im.slot != nil) {
			values = append(values, v)
		}
	}
	for _, v := range values {
		for _, b := range v.buffers() {
			p.place(b)
		}
	}
}

func (p *Program) place(b *buffer) {
	if b.slot == nil && b.role != constantRole && b.role != signalRole {
		b.slot = &slot{slotKind: kindOfSlot(b), index: len(p.slots)}
		p.slots = append(p.slots, b.slot)
	}
}

// lastReads returns the last step to read each temporary that is needed only within its own list.
func (p *Program) lastReads() map[*buffer]*step {
	last := map[*buffer]*step{}
	var lasting []*buffer
	for _, list := range p.lists() {
		written := map[*buffer]bool{}
		walkSteps(*list, func(s *step) {
			for _, arg := range s.args {
				last[arg.buffer] = s
				if arg.role != temporaryRole || !written[arg.buffer] || s == p.weightUpdate {
					lasting = append(lasting, arg.buffer)
				}
			}
			written[s.dst.buffer] = true
		})
	}
	for _, b := range lasting {
		delete(last, b)
	}
	return last
}
