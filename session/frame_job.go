package session

import (
	"adaptlab/engine"
	"adaptlab/engine/view"
	"adaptlab/engine/view/plots"
)

// Only a finished frame has a progress of 1.
const mostPartialProgress = 0.99

// frameJob is the work that answers one FrameRequest. Every frame that the lab draws comes from one.
type frameJob struct {
	request FrameRequest
	scene   *view.Scene
	// result is nil until it has been computed, or taken from a cache.
	result *engine.Result
	// stabilityMap is nil unless the scene shows it.
	stabilityMap *plots.StabilityMap
}

func newFrameJob(request FrameRequest, scene *view.Scene, experiment engine.Experiment, host engine.Host) *frameJob {
	job := &frameJob{request: request, scene: scene}
	if scene.Shows("stability") {
		job.stabilityMap = view.NewStabilityMap(scene, experiment, host)
	}
	return job
}

// isQuick reports whether what is left to compute should take no more than a few milliseconds.
func (j *frameJob) isQuick() bool {
	return !j.mapIsUnfinished() && (j.result != nil || j.scene.Plan.Work() < quickWork)
}

func (j *frameJob) mapIsUnfinished() bool {
	return j.stabilityMap != nil && j.stabilityMap.Progress() < 1
}

// reserveFor reserves the memory that the jobs need to run, unless one of them is over the budget.
func reserveFor(slot Slot, jobs ...*frameJob) (release func(), err error) {
	bytes := 0
	for _, job := range jobs {
		if job.result != nil {
			continue
		}
		needed, err := job.scene.Plan.MemoryToRun(job.scene.Detail())
		if err != nil {
			return nil, err
		}
		bytes += needed
	}
	return slot.Reserve(bytes)
}

// measureMap reserves memory for each core that takes part.
func (j *frameJob) measureMap(slot Slot) error {
	bytes := j.stabilityMap.WorkerMemory()
	return share(slot, func(pause func() error, helper engine.Helper) error {
		release, err := slot.Reserve(bytes)
		if err != nil {
			return err
		}
		defer release()
		return j.stabilityMap.WorkWith(pause, helper)
	})
}

// run computes what the job lacks, and returns the finished frame.
// If partial is not nil, a long job gives it unfinished frames on the way, from another goroutine.
func (j *frameJob) run(slot Slot, partial func(*view.Frame)) (*view.Frame, error) {
	var report func(*engine.Result, float64)
	if partial != nil {
		report = func(soFar *engine.Result, progress float64) {
			partial(j.draw(soFar, min(progress, mostPartialProgress)))
		}
	}
	if j.result == nil {
		result, err := compute(slot, j.scene.Plan, j.scene.Detail(), report)
		if err != nil {
			return nil, err
		}
		j.result = result
	}
	if j.mapIsUnfinished() {
		work := func() error { return j.measureMap(slot) }
		err := workAndReport(work, firstReport, func() bool {
			if report != nil {
				report(j.result, j.stabilityMap.Progress())
			}
			return true
		})
		if err != nil {
			return nil, err
		}
	}
	return j.draw(j.result, 1), nil
}

func (j *frameJob) draw(result *engine.Result, progress float64) *view.Frame {
	frame := j.scene.Draw(result, j.stabilityMap)
	frame.ID = j.request.ID
	frame.Progress = progress
	if j.request.Question != nil {
		return j.request.Question.HideResults(frame)
	}
	return frame
}
