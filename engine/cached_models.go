package engine

import (
	"errors"
	"slices"

	"adaptlab/engine/scenario"
)

// Scheduler decides when the solving of a model, which cannot be interrupted, may run.
type Scheduler interface {
	// RunSolve calls solve, which takes this many multiplications and bytes. After an error it has not called it.
	RunSolve(work float64, bytes int, solve func()) error
	// Await blocks until another user's solve is done. An error means that the model is no longer wanted.
	Await(done <-chan struct{}) error
	// Hold is told of each model that a plan takes, whether it was solved or found, and of its bytes.
	Hold(model any, bytes int) error
}

// schedulerError marks an error that a Scheduler returned.
type schedulerError struct{ error }

func (e schedulerError) Unwrap() error { return e.error }

// isFromScheduler reports whether an error is no fault of the experiment, so that none of its fields is to be blamed.
func isFromScheduler(err error) bool {
	_, ok := errors.AsType[schedulerError](err)
	return ok
}

// Immediately is the Scheduler of a host that has none.
type Immediately struct{}

// RunSolve solves at once.
func (Immediately) RunSolve(_ float64, _ int, solve func()) error {
	solve()
	return nil
}

// Hold counts nothing.
func (Immediately) Hold(any, int) error { return nil }

// Await only waits.
func (Immediately) Await(done <-chan struct{}) error {
	<-done
	return nil
}

// model solves a stage's scenario, unless it is in the cache or somebody else is solving it already.
func (h Host) model(p *Plan, stage Stage) (*scenario.Model, error) {
	if h.Scheduler == nil {
		h.Scheduler = Immediately{}
	}
	model, err := h.findOrSolve(stage)
	if err != nil {
		return nil, err
	}
	// The costs count only what grows with the square of the taps, or with the samples.
	const vectors = 32
	bytes := bytesPerValue * (int(stage.cost.Held-stage.cost.Scratch) + vectors*p.Size())
	if err := h.Scheduler.Hold(model, bytes); err != nil {
		return nil, schedulerError{err}
	}
	// A model on a private recording would keep its samples, so it lasts only as long as some plan uses it.
	if stage.key != nil && stage.key.owner == "" && h.Cache.get(*stage.key) == nil {
		h.Cache.put(*stage.key, model, bytes+p.clipBytes, evictAny)
	}
	return p.distinctFromStages(model), nil
}

// distinctFromStages returns a shallow copy of a model that an earlier stage has. A stage changes
// the scenario if its model is another one, and that must hold with a cache as it does without.
func (p *Plan) distinctFromStages(model *scenario.Model) *scenario.Model {
	if !slices.ContainsFunc(p.Stages, func(s Stage) bool { return s.Model == model }) {
		return model
	}
	copied := *model
	copied.Problem = new(*model.Problem)
	return &copied
}

func (h Host) findOrSolve(stage Stage) (model *scenario.Model, err error) {
	if stage.key == nil {
		return h.solve(stage)
	}
	index := &h.Cache.models
	for {
		found, solving := index.findOrClaim(*stage.key)
		if found != nil {
			return found, nil
		}
		if solving == nil {
			break
		}
		if err := h.Scheduler.Await(solving.done); err != nil {
			return nil, schedulerError{err}
		}
		if solving.model != nil {
			return solving.model, nil
		}
	}
	defer func() { index.finish(*stage.key, model) }()
	return h.solve(stage)
}

func (h Host) solve(stage Stage) (model *scenario.Model, err error) {
	refusal := h.Scheduler.RunSolve(stage.cost.Analysis, int(bytesPerValue*stage.cost.Held), func() {
		model, err = stage.blueprint.Model()
	})
	if refusal != nil {
		return nil, schedulerError{refusal}
	}
	return model, err
}
