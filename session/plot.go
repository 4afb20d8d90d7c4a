package session

import (
	"adaptlab/engine"
	"adaptlab/engine/view"
)

// SceneMaker is view.NewScene, or view.NewWholeScene for full resolution.
type SceneMaker func(*engine.Plan, view.View) *view.Scene

// Plot gives use a frame with the first plot of a view. If that is the learning curves, a frame follows for each
// pinned experiment. Their memory is reserved until use returns.
func (t Task) Plot(request SceneRequest, newScene SceneMaker, use func([]*view.Frame) error) error {
	jobs, err := t.plotJobs(request, newScene)
	if err != nil {
		return err
	}
	release, err := reserveFor(t.Slot, jobs...)
	if err != nil {
		return err
	}
	defer release()
	if _, err := t.Slot.Reserve(tableMemory(jobs[0].scene)); err != nil {
		return err
	}

	var frames []*view.Frame
	for _, job := range jobs {
		frame, err := job.run(t.Slot, nil)
		if err != nil {
			return err
		}
		frames = append(frames, frame)
	}
	return use(frames)
}

// tableMemory returns the bytes that a plot at full resolution takes besides its result.
func tableMemory(scene *view.Scene) int {
	// Some plots work out several series from each traced weight, and each waveform has an axis of its own.
	const perTracedWeight, perWaveformSample = 48, 32
	plan := scene.Plan
	bytes := perTracedWeight * min(scene.Detail().Instants, plan.Samples+1) * plan.Size() * len(plan.Names)
	if scene.Shows("waveforms") {
		bytes += perWaveformSample * plan.Samples
	}
	return bytes
}

// plotJobs returns the job for the view's first plot, and then one for each pinned experiment that the plot shows.
func (t Task) plotJobs(request SceneRequest, newScene SceneMaker) ([]*frameJob, error) {
	experiment, shown, err := request.parse()
	if err != nil {
		return nil, err
	}
	first, err := t.plotJob(experiment, shown.FirstPanel(), newScene)
	if err != nil {
		return nil, err
	}
	jobs := []*frameJob{first}
	if !first.scene.Shows("learning") {
		return jobs, nil
	}
	for _, pinned := range shown.Pinned {
		pinnedExperiment, pinnedView, err := pinned.Open(shown)
		if err != nil {
			return nil, err
		}
		job, err := t.plotJob(pinnedExperiment, pinnedView, newScene)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, job)
	}
	return jobs, nil
}

func (t Task) plotJob(experiment engine.Experiment, shown view.View, newScene SceneMaker) (*frameJob, error) {
	plan, err := engine.Prepare(experiment, t.Host)
	if err != nil {
		return nil, err
	}
	return newFrameJob(FrameRequest{}, newScene(plan, shown), experiment, t.Host), nil
}
