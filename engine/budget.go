package engine

import (
	"cmp"
	"fmt"

	"adaptlab/engine/param"
)

// Budget limits one experiment, its sweep included.
type Budget struct {
	// Work is counted in multiplications; a core with AVX-512 does about 2·10¹⁰ a second. Zero sets no limit.
	Work float64
	// Memory is counted in bytes, for the statistics, the filters and their curves. With the signals and
	// traces of a Detail, a job may take twice as much. Zero allows MaxMemory in all.
	Memory float64
}

// MaxMemory is the most bytes for an experiment whose budget does not say.
const MaxMemory = 4e9

// memoryWithDetail returns the most bytes for a job.
func (b Budget) memoryWithDetail() float64 { return cmp.Or(2*b.Memory, MaxMemory) }

// meter adds up what an experiment and its sweep will cost, and refuses too much.
type meter struct {
	Budget
	swept        bool
	work, memory bill
}

// bill is a cost in parts, each of which has its own remedy.
type bill struct{ analysis, state, run float64 }

func (b bill) total() float64 { return b.analysis + b.state + b.run }

func (b bill) plus(other bill) bill {
	return bill{b.analysis + other.analysis, b.state + other.state, b.run + other.run}
}

// charge adds to the cost, on behalf of a plan.
func (m *meter) charge(p *Plan, work, memory bill) error {
	m.work, m.memory = m.work.plus(work), m.memory.plus(memory)
	if m.Work > 0 && m.work.total() > m.Work {
		return param.Errorf("", "this needs at least %s multiplications, and this server allows %s. %s, or run it with adaptlab run",
			param.Brief(m.work.total()), param.Brief(m.Work), m.remedy(p, m.work, "runs, samples, taps or filters"))
	}
	if most := cmp.Or(m.Memory, MaxMemory); m.memory.total() > most {
		return m.tooMuchMemory(m.memory.total(), most, m.remedy(p, m.memory, "samples or filters"))
	}
	return nil
}

func (m *meter) remedy(p *Plan, b bill, forRun string) string {
	sweep := ""
	if m.swept {
		sweep = "sweep values, "
	}
	switch {
	case b.run >= max(b.analysis, b.state):
		return "Use fewer " + sweep + forRun
	case b.state > b.analysis:
		return "Use fewer " + sweep + "taps or filters"
	}
	cause, more := "R and p", ""
	if p.Modes {
		cause = "the modes of R, which sd needs,"
	}
	if len(p.Stages) > 1 {
		more = " or events"
	}
	if m.swept {
		more += " or sweep values"
	}
	return fmt.Sprintf("Most of it is for %s at %d taps. Use fewer taps%s", cause, p.Taps, more)
}

func (b Budget) tooMuchMemory(bytes, most float64, remedy string) error {
	if b.Memory == 0 {
		return param.Errorf("", "this needs at least %s MB of memory, and at most %s are allowed. %s", param.Brief(bytes/1e6), param.Brief(most/1e6), remedy)
	}
	return param.Errorf("", "this needs at least %s MB, and this server allows %s. %s, or run it with adaptlab run", param.Brief(bytes/1e6), param.Brief(most/1e6), remedy)
}

// affords refuses a detail that would take too much memory.
func (p *Plan) affords(detail Detail) error {
	if bytes, most := float64(p.MemoryWith(detail)), p.budget.memoryWithDetail(); bytes > most {
		return p.budget.tooMuchMemory(bytes, most, "Ask for a summary or for other plots, or use fewer samples, taps, filters or sweep values")
	}
	return nil
}
