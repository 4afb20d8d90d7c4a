package session

import (
	"bytes"

	"adaptlab/engine"
	"adaptlab/engine/view/plots"
	"adaptlab/internal/memory"
)

// resultCache keeps a page's last result, so that a change of view is redrawn without running the experiment again.
// It also keeps the last stability map, which many changes to the experiment leave as it is.
type resultCache struct {
	largest      int // in bytes
	last         *memory.Kept[*cachedResult]
	stabilityMap *plots.StabilityMap
}

type cachedResult struct {
	experiment []byte
	detail     engine.Detail
	result     *engine.Result
	// held are the models and recordings that its plan refers to.
	held []memory.Object
}

// plan returns the cached result's plan if the experiment's text is the same. Otherwise it drops that result and returns nil.
func (c *resultCache) plan(slot Slot, experiment []byte) (*engine.Plan, error) {
	last := c.last.Get()
	if last == nil || !bytes.Equal(experiment, last.experiment) {
		c.last.Drop()
		return nil, nil
	}
	return last.result.Plan, holdAll(slot, last.held)
}

// fill gives a job the parts that it need not compute again.
func (c *resultCache) fill(job *frameJob) {
	last := c.last.Get()
	if last != nil && last.result.Plan == job.scene.Plan && last.detail == job.scene.Detail() {
		job.result = last.result
	}
	if job.stabilityMap != nil && c.stabilityMap != nil && job.stabilityMap.Key == c.stabilityMap.Key {
		job.stabilityMap = c.stabilityMap
	}
}

// keep takes what a job has computed, as far as memory allows. An unfinished map is kept too, to be continued.
func (c *resultCache) keep(job *frameJob, held []memory.Object) {
	if job.stabilityMap != nil {
		c.stabilityMap = job.stabilityMap
	}
	if job.result == nil {
		return
	}
	detail := job.scene.Detail()
	size := job.scene.Plan.MemoryWith(detail)
	if size > c.largest {
		c.last.Drop()
		return
	}
	c.last.Put(&cachedResult{experiment: job.request.Experiment, detail: detail, result: job.result, held: held}, size, held)
}
