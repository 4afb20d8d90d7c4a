package publish

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/internal/memory"
	"adaptlab/server/schedule"
	"adaptlab/session"
	"adaptlab/worker"
)

// addFrames draws the frames that a page shows before its engine has loaded: the lab's opening picture, and
// those on which predictions are made. It also notes each preset and figure that a browser would refuse.
func (b *builder) addFrames() {
	opening := b.course.Presets[0].Presets[0]
	scene := session.SceneRequest{Experiment: opening.Experiment, View: opening.View}
	if b.addFrame("opening", session.FrameRequest{SceneRequest: scene}) {
		b.publication.Opening, _ = json.Marshal(scene) // Both of its parts have just been parsed.
	}
	for _, group := range b.course.Presets {
		for _, preset := range group.Presets {
			b.checkScene("the preset "+preset.Name, session.SceneRequest{Experiment: preset.Experiment, View: preset.View})
		}
	}
	for _, lesson := range b.course.Lessons {
		for _, figure := range lesson.Figures {
			name := lesson.Name + "/" + figure.Name
			scene := session.SceneRequest{Experiment: figure.Experiment, View: figure.View}
			b.checkScene("the figure "+name, scene)
			if figure.Question != nil {
				b.addFrame("lessons/"+name+"/question", session.FrameRequest{SceneRequest: scene, Question: figure.Question})
			}
		}
	}
}

// addFrame reports whether the frame could be drawn. If not, the page will ask its worker, and be told why.
func (b *builder) addFrame(name string, request session.FrameRequest) bool {
	err := b.runTask(func(task session.Task) error {
		frame, err := task.Frame(request)
		if err == nil {
			b.addData(name, frame)
		}
		return err
	})
	return err == nil
}

func (b *builder) checkScene(name string, scene session.SceneRequest) {
	if err := b.runTask(func(task session.Task) error { return task.Validate(scene) }); err != nil {
		b.Refusals = append(b.Refusals, fmt.Sprintf("%s: %v", name, err))
	}
}

// runTask runs a job with a browser's budget.
func (b *builder) runTask(job func(session.Task) error) error {
	host := b.course.WithRecordings(engine.Host{Budget: worker.Budget, Library: dataset.Library(nil)})
	cores := runtime.GOMAXPROCS(0)
	pool := memory.NewPool(memory.Limits{Total: engine.MaxMemory, Jobs: engine.MaxMemory})
	scheduler := schedule.New(schedule.Limits{Cores: cores, CoresPerJob: cores}, pool)
	return scheduler.Do(context.Background(), func(slot *schedule.Slot) error {
		return job(session.Task{Slot: slot, Host: host})
	})
}
