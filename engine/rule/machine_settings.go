package rule

import (
	"slices"

	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// This file loads parameters, R and p into a machine.

// Set puts parameters, R and p in force. It costs little if nothing has changed. The parameters must
// have passed Program.CheckChange.
func (m *Machine) Set(parameters map[string]param.List, problem *theory.Problem) {
	changed := m.loadStatistics(problem)
	for i, q := range m.program.parameters {
		if m.loadParameter(q, parameters[q.name]) {
			runAll(m.onReload[i])
			changed = true
		}
	}
	if changed {
		runAll(m.onSetting)
		*m.chunkStart = -1
	}
}

func (m *Machine) loadParameter(q parameter, list param.List) (changed bool) {
	if q.value.re.role == constantRole {
		return false
	}
	for part, b := range q.value.buffers() {
		if numbers := partOf(list, part); !slices.Equal(m.storage(b), numbers) {
			copy(m.storage(b), numbers)
			changed = true
		}
	}
	return changed
}

func (m *Machine) loadStatistics(problem *theory.Problem) (changed bool) {
	p := m.program
	if !p.UsesStatistics() && len(p.inputs.paths) == 0 {
		return false
	}
	if !slices.Contains(m.problems, problem) {
		m.problems = append(m.problems, problem)
	}
	id := float64(slices.Index(m.problems, problem))
	if id == *m.problemID {
		return false
	}
	*m.problemID = id
	taps := p.setting.Taps
	m.load(p.inputs.correlation, func(i int) complex128 { return problem.R.At(i%taps, i/taps) })
	m.load(p.inputs.crossCorrelation, param.Separate(problem.P, p.setting.components()).At)
	for name, taps := range p.PathsIn(problem) {
		m.load(p.inputs.paths[name], taps.At)
	}
	return true
}

// load sets each entry of a given value, if the rule reads it.
func (m *Machine) load(v value, entry func(int) complex128) {
	if v.re.slot == nil {
		return
	}
	for i := range v.count() {
		z := entry(i)
		m.storage(v.re.buffer)[i] = real(z)
		if v.isComplex() {
			m.storage(v.im.buffer)[i] = imag(z)
		}
	}
}
