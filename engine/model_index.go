package engine

import (
	"runtime"
	"sync"
	"weak"

	"adaptlab/engine/scenario"
)

// modelIndex finds every model that is still in memory, whether a cache or only some plan keeps it
// there, and every model that is being solved. The zero value is ready to use.
type modelIndex struct {
	mu      sync.Mutex
	solved  map[cacheKey]weak.Pointer[scenario.Model]
	solving map[cacheKey]*pendingModel
}

// pendingModel is a solve that is under way. When done is closed, model is set, or is nil if the solver gave up.
type pendingModel struct {
	done  chan struct{}
	model *scenario.Model
}

// findOrClaim returns a key's model, or else its solve. If there is neither, the caller must solve it and call finish.
func (x *modelIndex) findOrClaim(key cacheKey) (*scenario.Model, *pendingModel) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if model := x.solved[key].Value(); model != nil {
		return model, nil
	}
	if pending := x.solving[key]; pending != nil {
		return nil, pending
	}
	if x.solving == nil {
		x.solved = map[cacheKey]weak.Pointer[scenario.Model]{}
		x.solving = map[cacheKey]*pendingModel{}
	}
	x.solving[key] = &pendingModel{done: make(chan struct{})}
	return nil, nil
}

// finish ends a claimed solve. The model is nil if it failed.
func (x *modelIndex) finish(key cacheKey, model *scenario.Model) {
	x.mu.Lock()
	defer x.mu.Unlock()
	pending := x.solving[key]
	delete(x.solving, key)
	pending.model = model
	close(pending.done)
	if model != nil {
		x.solved[key] = weak.Make(model)
		runtime.AddCleanup(model, x.dropIfCollected, key)
	}
}

// dropIfCollected spares a key whose model has been solved again meanwhile.
func (x *modelIndex) dropIfCollected(key cacheKey) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.solved[key].Value() == nil {
		delete(x.solved, key)
	}
}
