package engine

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// Scheduler decides when the solving of a model, which cannot be interrupted, may run.
type Scheduler interface {
	// RunSolve calls solve, which takes this many multiplications and bytes. After an error it has not called it.
	RunSolve(work float64, bytes int, solve func()) error
	// Await blocks until another user's solve is done. An error means that the model is no longer wanted.
	Await(done <-chan struct{}) error
}

// schedulerError marks an error that a Scheduler returned.
type schedulerError struct{ error }

func (e schedulerError) Unwrap() error { return e.error }

// isFromScheduler reports whether an error is no fault of the experiment, so that none of its fields is to be blamed.
func isFromScheduler(err error) bool {
	_, ok := errors.AsType[schedulerError](err)
	return ok
}

// immediately is the Scheduler of a host that has none.
type immediately struct{}

func (immediately) RunSolve(_ float64, _ int, solve func()) error {
	solve()
	return nil
}

func (immediately) Await(done <-chan struct{}) error {
	<-done
	return nil
}

// modelKey hashes every declared parameter of a scenario, with its setting. It returns nil if the model may not be cached.
func (p *Plan) modelKey(s scenario.Scenario, owner string) *cacheKey {
	// The ids of the recordings that an experiment carries say nothing of their contents.
	if p.cache == nil || s == nil || p.Experiment.Recordings != nil {
		return nil
	}
	key := &cacheKey{}
	text := fmt.Appendf(param.Encode(s), "%T%+v", s, p.Setting)
	for _, clip := range p.Clips {
		if clip.IsPrivate() && owner == "" {
			return nil
		}
		if clip.IsPrivate() {
			key.owner = owner
		}
		text = fmt.Appendf(text, "%q", clip.Stamp)
	}
	key.digest = sha256.Sum256(text)
	return key
}

// model solves a stage's scenario, unless it is in the cache or somebody else is solving it already.
func (h Host) model(p *Plan, stage Stage) (*scenario.Model, error) {
	if h.Scheduler == nil {
		h.Scheduler = immediately{}
	}
	if stage.key == nil {
		return h.solve(stage)
	}
	// The costs count only what grows with the square of the taps, or with the samples.
	const vectors = 32
	bytes := bytesPerValue*(int(stage.cost.Held-stage.cost.Scratch)+vectors*p.Size()) + p.clipBytes
	for {
		model, err := h.sharedModel(stage, bytes)
		if model != nil || err != nil {
			return model, err
		}
	}
}

// sharedModel returns neither a model nor an error if it waited for somebody who then gave up.
func (h Host) sharedModel(stage Stage, bytes int) (*scenario.Model, error) {
	entry, isNew := h.Cache.acquire(*stage.key, bytes, evictAnyOrShare)
	defer h.Cache.release(entry)
	if isNew {
		var solved any
		defer func() { h.Cache.complete(entry, solved) }()
		model, err := h.solve(stage)
		if err == nil {
			solved = model
		}
		return model, err
	}
	if entry.valueIfDone() == nil {
		if err := h.Scheduler.Await(entry.done); err != nil {
			return nil, schedulerError{err}
		}
	}
	model, _ := entry.valueIfDone().(*scenario.Model)
	return model, nil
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
