package engine

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Job is a plan, and its sweep, being run.
type Job struct {
	ensembles []*ensemble
	refusal   error
}

// NewJob returns a job on which nothing has been done yet. If the detail would take more memory
// than the plan's budget allows, Work and Run return a *param.Error.
func NewJob(p *Plan, detail Detail) *Job {
	if err := p.affords(detail); err != nil {
		return &Job{refusal: err}
	}
	j := &Job{ensembles: []*ensemble{newEnsemble(p, detail)}}
	for _, one := range p.Sweep {
		j.ensembles = append(j.ensembles, newEnsemble(one, detail))
	}
	return j
}

// Run prepares an experiment and runs it in full detail, on all cores.
func Run(ctx context.Context, e Experiment) (*Result, error) {
	plan, err := Prepare(e, Host{})
	if err != nil {
		return nil, err
	}
	return NewJob(plan, Everything()).Run(ctx, runtime.GOMAXPROCS(0))
}

// Run does the whole job on the given number of threads.
func (j *Job) Run(ctx context.Context, threads int) (*Result, error) {
	var group errgroup.Group
	for range threads - 1 {
		group.Go(func() error { return j.Work(ctx.Err) })
	}
	if err := cmp.Or(j.Work(ctx.Err), group.Wait()); err != nil {
		return nil, err
	}
	return j.Result(), nil
}

// Work does parts of the job until none is left to start. Several goroutines may call it at once,
// and the job is done when all have returned nil. It calls pause several times a millisecond;
// pause may block to let others run, and its error abandons the job.
func (j *Job) Work(pause func() error) error {
	for _, e := range j.ensembles {
		if err := e.work(pause); err != nil {
			return err
		}
	}
	return j.refusal
}

// Progress returns the share of the job that is done.
func (j *Job) Progress() float64 {
	var done, all float64
	for _, e := range j.ensembles {
		done, all = done+float64(e.progress.Load()), all+float64(e.plan.blocks()*e.plan.Samples)
	}
	return done / max(1, all)
}

// Result returns the result of a job that is done. It takes over the job's memory, so call it once.
func (j *Job) Result() *Result { return j.collect(true) }

// Snapshot returns the result of the runs finished so far or, before any is, of the first runs as
// far as they have got. It is nil before that. It may be called while the job is being worked on.
func (j *Job) Snapshot() *Result { return j.collect(false) }

func (j *Job) collect(final bool) *Result {
	if j.refusal != nil {
		return nil
	}
	result := j.ensembles[0].result(final)
	for _, e := range j.ensembles[1:] {
		one := e.result(final)
		if result == nil || one == nil {
			break
		}
		result.Sweep = append(result.Sweep, one)
	}
	return result
}
