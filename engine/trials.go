package engine

import (
	"math"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
)

// trials makes the extra runs that the diagnosis of one filter asks for.
type trials struct {
	plan  *Plan
	index int
	pause func() error
}

var _ diagnose.Trials = trials{}

// Work implements diagnose.Trials. It does not use the block width of this processor, so that a
// finding is the same on every machine.
func (t trials) Work(trial diagnose.Trial) float64 {
	p := t.planFor(trial)
	if p == nil {
		return math.Inf(1)
	}
	width := min(trial.Runs, lanes.MaxWidth)
	blocks := float64(trial.Runs) / float64(width)
	if p.Descriptions[0].Deterministic {
		blocks = 1
	}
	return p.estimateWork() + blocks*float64(trial.Samples)*(p.filterWork(width, true)+p.signalWork(width))
}

// Run implements diagnose.Trials.
func (t trials) Run(trial diagnose.Trial) (diagnose.Measurement, error) {
	// A trial needs only its measurement, and at this depth it starts no trials of its own.
	e := newEnsemble(t.planFor(trial), Detail{Diagnosis: diagnose.Unfinished})
	if err := e.work(t.pause, nil); err != nil {
		return diagnose.Measurement{}, err
	}
	return e.result.measurement(0), nil
}

// planFor returns the plan with this filter alone. It shares the models, so nothing is solved again.
// It returns nil if the filter cannot run for so long.
func (t trials) planFor(trial diagnose.Trial) *Plan {
	p := *t.plan
	p.Sweep = nil
	p.Runs = trial.Runs
	p.Samples = trial.Samples
	p.WindowFrom = trial.WindowFrom
	p.WindowTo = trial.Samples
	p.Names = p.Names[t.index : t.index+1]
	p.Descriptions = p.Descriptions[t.index : t.index+1]
	p.Stages = nil
	for _, stage := range t.plan.Stages[:t.plan.StageAt(t.plan.WindowTo-1)+1] {
		algorithm := param.Clone(stage.Filters[t.index])
		if trial.Change != nil {
			trial.Change(algorithm)
		}
		stage.Filters = []filter.Algorithm{algorithm}
		stage.Controls = stage.Controls[t.index : t.index+1]
		p.Stages = append(p.Stages, stage)
	}
	if trial.FromOptimum {
		p.Stages = p.Stages[len(p.Stages)-1:]
		p.Stages[0].From = 0
		p.Stages[0].Controls = []filter.WeightControl{{}}
		p.Start = p.Stages[0].Model.Problem.Optimum
	}
	p.Experiment.Filters = p.Stages[0].Filters
	if p.Descriptions[0].Deterministic {
		p.Runs = 1
	}
	if trial.Samples > t.plan.Samples && !p.recompileTypedRule() {
		return nil
	}
	return &p
}

// recompileTypedRule checks a rule that reads n for the trial's length, since its indices and its cost
// are known only up to the experiment's. It reports false if the rule is refused, or is slow to compile.
func (p *Plan) recompileTypedRule() bool {
	const mostCompileWork = 1e8
	d := p.Descriptions[0]
	if !d.Unknown || !d.Program.Rule().Mentions("n") {
		return true
	}
	if d.Program.Cost().CompileWork > mostCompileWork {
		return false
	}
	program, err := filter.Compile(p.Stages[0].Filters[0].(filter.Stated), p.RuleSetting())
	d.Program = program
	p.Descriptions = []filter.Description{d}
	return err == nil
}
