package session

import (
	"adaptlab/engine"
	"adaptlab/engine/view"
	"adaptlab/engine/view/chart"
)

// Plot gives use the first plot of a view, at full resolution. If that is the learning curves, use also gets
// the plot of each pinned experiment. Their memory is reserved until use returns.
func (t Task) Plot(request SceneRequest, use func(plot chart.Plot, pinned []chart.Plot) error) error {
	jobs, err := t.plotJobs(request)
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

	var plots []chart.Plot
	for _, job := range jobs {
		frame, err := job.run(t.Slot, nil)
		if err != nil {
			return err
		}
		plots = append(plots, frame.Plots[0])
	}
	return use(plots[0], plots[1:])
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
func (t Task) plotJobs(request SceneRequest) ([]*frameJob, error) {
	experiment, shown, err := request.parse()
	if err != nil {
		return nil, err
	}
	shown.Panels = shown.Panels[:min(1, len(shown.Panels))]
	first, err := t.wholePlotJob(experiment, shown)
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
		job, err := t.wholePlotJob(pinnedExperiment, pinnedView)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, job)
	}
	return jobs, nil
}

func (t Task) wholePlotJob(experiment engine.Experiment, shown view.View) (*frameJob, error) {
	plan, err := engine.Prepare(experiment, t.Host)
	if err != nil {
		return nil, err
	}
	return newFrameJob(FrameRequest{}, view.NewWholeScene(plan, shown), experiment, t.Host), nil
}
