package session

import (
	"adaptlab/engine"
	"adaptlab/engine/view"
)

// Task answers a single request, on a core that its caller has been given.
type Task struct {
	Slot Slot
	// Host has the budget, and the recordings that the request may use.
	Host engine.Host
}

// Validate returns the error that a request for this scene would get, without running the experiment.
func (t Task) Validate(request SceneRequest) error {
	experiment, _, err := request.parse()
	if err != nil {
		return err
	}
	_, err = engine.Prepare(experiment, t.Host)
	return err
}

// Frame returns the finished frame for a request, encoded.
func (t Task) Frame(request FrameRequest) ([]byte, error) {
	experiment, shown, err := request.parse()
	if err != nil {
		return nil, err
	}
	plan, err := engine.Prepare(experiment, t.Host)
	if err != nil {
		return nil, err
	}
	job := newFrameJob(request, view.NewScene(plan, shown), experiment, t.Host)
	release, err := reserveFor(t.Slot, job)
	if err != nil {
		return nil, err
	}
	defer release()
	frame, err := job.run(t.Slot, nil)
	if err != nil {
		return nil, err
	}
	return frame.Encode()
}

// Sound gives use the requested signals as 16-bit samples. Their memory is reserved until use returns.
func (t Task) Sound(request SoundRequest, use func(samples []byte) error) error {
	experiment, shown, err := request.parse()
	if err != nil {
		return err
	}
	plan, err := engine.Prepare(experiment.FirstRun(), t.Host)
	if err != nil {
		return err
	}
	const bytesPerSample, mostSignals = 2, 4
	soundBytes := bytesPerSample * min(mostSignals, len(request.Signals)) * plan.Samples
	return t.RunPlan(plan, engine.Detail{Signals: true}, soundBytes, func(result *engine.Result) error {
		samples, err := view.NewScene(plan, shown).Listen(result, request.Signals)
		if err != nil {
			return err
		}
		return use(samples)
	})
}

// Run returns an experiment's result. The job's next run may use the result's memory again, so read it first.
func (t Task) Run(experiment engine.Experiment, detail engine.Detail) (result *engine.Result, err error) {
	plan, err := engine.Prepare(experiment, t.Host)
	if err != nil {
		return nil, err
	}
	err = t.RunPlan(plan, detail, 0, func(finished *engine.Result) error {
		result = finished
		return nil
	})
	return result, err
}

// RunPlan gives use a plan's result. The result's memory, and extraBytes more, are reserved until use returns.
func (t Task) RunPlan(plan *engine.Plan, detail engine.Detail, extraBytes int, use func(*engine.Result) error) error {
	bytes, err := plan.MemoryToRun(detail)
	if err != nil {
		return err
	}
	release, err := t.Slot.Reserve(bytes + extraBytes)
	if err != nil {
		return err
	}
	defer release()
	result, err := compute(t.Slot, plan, detail, nil)
	if err != nil {
		return err
	}
	return use(result)
}
