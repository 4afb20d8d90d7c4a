package engine

import (
	"cmp"
	"fmt"
	"math"

	"adaptlab/engine/param"
)

// Budget limits one experiment, its sweep included.
type Budget struct {
	// Work is counted in multiplications; a core with AVX-512 does about 2·10¹⁰ a second. Zero sets no limit.
	Work float64
	// Memory is counted in bytes, for the statistics, the filters and their curves. With the signals and
	// traces of a Detail, a job may take twice as much. Zero allows MaxMemory in all.
	Memory float64
	// Place is what a refusal calls the machine that has this budget. If it is empty, that is "this server".
	Place string
}

// MaxMemory is the most bytes for an experiment whose budget does not say.
const MaxMemory = 4e9

// memoryWithDetail returns the most bytes for a job.
func (b Budget) memoryWithDetail() float64 { return cmp.Or(2*b.Memory, MaxMemory) }

// meter adds up what an experiment and its sweep will cost, and refuses too much.
type meter struct {
	Budget
	hasSweep     bool
	work, memory usage
}

// usage is an amount of work or of memory, in parts that are reduced in different ways.
type usage struct {
	analysis float64 // R, p and the modes
	state    float64 // the filters and signals of the blocks
	run      float64 // what grows with the samples
}

func (u usage) total() float64 { return u.analysis + u.state + u.run }

func (u *usage) add(other usage) {
	u.analysis += other.analysis
	u.state += other.state
	u.run += other.run
}

// charge adds a plan's work and memory to the totals.
func (m *meter) charge(p *Plan, work, memory usage) error {
	m.work.add(work)
	m.memory.add(memory)
	if m.Work > 0 && m.work.total() > m.Work {
		advice := m.advice(p, m.work, "runs, samples, taps or filters")
		return m.overBudget(param.Brief(m.work.total())+" multiplications", param.Brief(m.Work), advice)
	}
	allowed := cmp.Or(m.Memory, MaxMemory)
	if m.memory.total() > allowed {
		return m.tooMuchMemory(m.memory.total(), allowed, m.advice(p, m.memory, "samples or filters"))
	}
	return nil
}

// advice says how to reduce the largest part of a usage. RunSizes names what its run part grows with.
func (m *meter) advice(p *Plan, u usage, runSizes string) string {
	useFewer := "Use fewer "
	if m.hasSweep {
		useFewer += "sweep values, "
	}
	switch {
	case u.run >= max(u.analysis, u.state):
		return useFewer + runSizes
	case u.state > u.analysis:
		return useFewer + "taps or filters"
	}
	cause := "R and p"
	if p.Modes {
		cause = "the modes of R, which steepest descent needs,"
	}
	sizes := "taps"
	if len(p.Stages) > 1 {
		sizes += " or events"
	}
	if m.hasSweep {
		sizes += " or sweep values"
	}
	return fmt.Sprintf("Most of it is for %s at %d taps. Use fewer %s", cause, p.Taps, sizes)
}

func (b Budget) tooMuchMemory(bytes, allowed float64, advice string) error {
	neededMB, allowedMB := param.Brief(bytes/1e6), param.Brief(allowed/1e6)
	if neededMB == allowedMB {
		neededMB = param.Format(math.Floor(allowed/1e6) + 1)
	}
	if b.Memory > 0 {
		return b.overBudget(neededMB+" MB", allowedMB, advice)
	}
	return tooMuch(fmt.Sprintf("needs at least %s MB of memory, and at most %s are allowed. %s", neededMB, allowedMB, advice))
}

func (b Budget) overBudget(needed, allowed, advice string) error {
	const format = "needs at least %s, and %s allows %s. %s, or run it with adaptlab run"
	return tooMuch(fmt.Sprintf(format, needed, cmp.Or(b.Place, "this server"), allowed, advice))
}

func tooMuch(predicate string) error {
	return &param.Error{Reason: "this " + predicate, Predicate: predicate}
}

// Affords reports whether the budget has the memory for a detail.
func (p *Plan) Affords(detail Detail) bool { return p.affords(detail) == nil }

// affords refuses a detail that would take too much memory.
func (p *Plan) affords(detail Detail) error {
	const advice = "Ask for a summary or for other plots, or use fewer samples, taps, filters or sweep values"
	bytes := float64(p.MemoryWith(detail))
	allowed := p.budget.memoryWithDetail()
	if bytes > allowed {
		return p.budget.tooMuchMemory(bytes, allowed, advice)
	}
	return nil
}
