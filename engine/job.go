package engine

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Job is a plan, and its sweep, being run.
type Job struct {
	// ensembles has the plan's own first, and then one for each case of the sweep that keeps its curves.
	ensembles []*ensemble
	// summaries runs the cases that do not.
	summaries *sweepSummaries
	// refusal is set, and there are no ensembles, if the job would take too much memory.
	refusal error

	variable VariableChoice
	errors   ErrorChoice
	// tracingStarted lets only one goroutine make the traces. They are nil until that has ended.
	tracingStarted atomic.Bool
	traces         atomic.Pointer[traces]
}

// traces are what a job gets by running a filter a second time.
type traces struct {
	variable VariableTrace
	errors   ErrorTrace
}

// NewJob returns a job on which nothing has been done yet. If the detail would take more memory
// than the plan's budget allows, Work and Run return a *param.Error.
func NewJob(p *Plan, detail Detail) *Job {
	if err := p.affords(detail); err != nil {
		return &Job{refusal: err}
	}
	j := &Job{ensembles: []*ensemble{newEnsemble(p, detail)}, variable: detail.Variable, errors: detail.Errors}
	if detail.SweepSummaries && p.Sweep != nil {
		j.summaries = newSweepSummaries(p, detail)
		return j
	}
	for _, swept := range p.Sweep {
		j.ensembles = append(j.ensembles, newEnsemble(swept, detail))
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
// and the job is done when all have returned nil. It calls pause several times a millisecond.
// Pause may block to let others run, and an error from it abandons the job.
//
// The last parts are the diagnosis, which may make some short runs of its own, and the traces.
func (j *Job) Work(pause func() error) error { return j.WorkWith(pause, nil) }

// WorkWith is Work for a goroutine that has a helper run its blocks, unless that is nil.
func (j *Job) WorkWith(pause func() error, helper Helper) error {
	for _, e := range j.ensembles {
		if err := e.work(pause, helper); err != nil {
			return err
		}
	}
	if j.refusal != nil {
		return j.refusal
	}
	if j.summaries != nil {
		if err := j.summaries.work(pause, helper); err != nil {
			return err
		}
	}
	return j.trace(pause)
}

func (j *Job) trace(pause func() error) (err error) {
	if j.tracingStarted.Swap(true) {
		return nil
	}
	plan := j.ensembles[0].plan
	var made traces
	if j.variable.Name != "" {
		made.variable, err = plan.TraceVariable(j.variable.Filter, j.variable.Name, pause)
	}
	if j.errors.Count > 0 && err == nil {
		made.errors, err = plan.TraceErrors(j.errors, pause)
	}
	j.traces.Store(&made)
	return err
}

// Progress returns the share of the job's samples that have been taken.
func (j *Job) Progress() float64 {
	var done, all float64
	if j.summaries != nil {
		done, all = j.summaries.progress()
	}
	for _, e := range j.ensembles {
		done += float64(e.progress.Load())
		all += float64(e.plan.blocks() * e.plan.Samples)
	}
	return done / max(1, all)
}

// Result returns the result of a job that is done.
func (j *Job) Result() *Result { return j.Snapshot() }

// Snapshot returns the result of the runs finished so far. Until one has finished, it covers the
// first runs as far as they have got, and before they start it is nil. It may be called while the
// job is being worked on.
func (j *Job) Snapshot() *Result {
	if j.refusal != nil {
		return nil
	}
	own := j.ensembles[0].snapshot()
	if own == nil {
		return nil
	}
	result := *own
	if made := j.traces.Load(); made != nil {
		result.Variable = made.variable
		result.Errors = made.errors
	}
	if j.summaries != nil {
		result.Sweep = j.summaries.results()
	}
	for _, e := range j.ensembles[1:] {
		swept := e.snapshot()
		if swept == nil {
			break
		}
		result.Sweep = append(result.Sweep, swept)
	}
	return &result
}
