package site

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"adaptlab/course"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
	"adaptlab/engine/view/plots"
	"adaptlab/engine/view/thumbnail"
	"adaptlab/examples"
	"adaptlab/session"
)

const (
	// thumbnailWork is the most multiplications for a thumbnail, unless a single run takes more.
	thumbnailWork = 2e8
	// thumbnailMapRuns is the ensemble for each cell of a stability map.
	thumbnailMapRuns = 8
	// thumbnailSweepValues is how many values of a costly sweep are run.
	thumbnailSweepValues = 6
)

// Runner runs a job with the course's recordings, when a core and memory are free for it.
type Runner func(job func(session.Task) error) error

// thumbnailSubject is an experiment, with a view whose first plot is to be drawn.
type thumbnailSubject struct {
	name  string
	scene session.SceneRequest
}

// AddThumbnails adds the galleries' pictures: a file for each topic of presets, and one for each topic of plots.
// A file is computed when it is first asked for, and is then kept.
func (s *Site) AddThumbnails(run Runner) {
	add := func(gallery string, topic int, subjects func() []thumbnailSubject) {
		content := keepingSuccess(func() ([]byte, error) { return drawThumbnails(subjects(), run) })
		s.Files[fmt.Sprintf("/static/thumbnails/%s-%d.json", gallery, topic)] = File{ContentType: "application/json", Content: content}
	}
	for i, group := range s.Course.Presets {
		add("presets", i, func() []thumbnailSubject { return presetSubjects(group) })
	}
	for i, topic := range plots.Topics() {
		add("plots", i, func() []thumbnailSubject { return plotSubjects(topic) })
	}
}

// keepingSuccess is like sync.OnceValues, but tries again after an error, such as that of a full server.
func keepingSuccess(build func() ([]byte, error)) func() ([]byte, error) {
	var mu sync.Mutex
	var content []byte
	return func() (_ []byte, err error) {
		mu.Lock()
		defer mu.Unlock()
		if content == nil {
			content, err = build()
		}
		return content, err
	}
}

func presetSubjects(group examples.Group) (subjects []thumbnailSubject) {
	for _, preset := range group.Presets {
		scene := session.SceneRequest{Experiment: preset.Experiment, View: preset.View}
		subjects = append(subjects, thumbnailSubject{name: preset.Name, scene: scene})
	}
	return subjects
}

// plotSubjects shows each plot as it is in the first built-in preset that opens it.
func plotSubjects(topic plots.Topic) (subjects []thumbnailSubject) {
	var presets []examples.Preset
	for _, group := range course.Builtin().Presets {
		presets = append(presets, group.Presets...)
	}
	for _, plot := range topic.Plots {
		for _, preset := range presets {
			shown, _ := view.Parse(preset.View) // The built-in views are tested.
			if slices.Contains(shown.Panels, plot.Name) {
				shown.Panels = []string{plot.Name}
				scene := session.SceneRequest{Experiment: preset.Experiment, View: param.Encode(shown)}
				subjects = append(subjects, thumbnailSubject{name: plot.Name, scene: scene})
				break
			}
		}
	}
	return subjects
}

// drawThumbnails returns the pictures by name, as JSON. An experiment that the engine refuses has none.
func drawThumbnails(subjects []thumbnailSubject, run Runner) ([]byte, error) {
	pictures := map[string]thumbnail.Picture{}
	for _, subject := range subjects {
		err := run(func(task session.Task) error { return subject.draw(task, pictures) })
		if _, isRefused := errors.AsType[*param.Error](err); err != nil && !isRefused {
			return nil, err
		}
	}
	return json.Marshal(pictures)
}

// draw adds the subject's picture, from fewer runs and cases if they are costly.
func (s thumbnailSubject) draw(task session.Task, pictures map[string]thumbnail.Picture) error {
	experiment, experimentErr := engine.Parse(s.scene.Experiment)
	shown, viewErr := view.Parse(s.scene.View)
	if err := cmp.Or(experimentErr, viewErr); err != nil {
		return err
	}
	plan, err := engine.Prepare(experiment, task.Host)
	if err != nil {
		return err
	}
	runs := max(1, int(float64(plan.Runs)*min(1, thumbnailWork/plan.Work())))
	if slices.Contains(shown.FirstPanel().Panels, "stability") {
		runs = min(runs, thumbnailMapRuns)
	}
	experiment.Runs = &runs
	if sweep := experiment.Sweep; sweep != nil && plan.Work() > thumbnailWork {
		sweep.Values = evenlyPicked(sweep.Values, thumbnailSweepValues)
	}
	scene := session.SceneRequest{Experiment: param.Encode(experiment), View: s.scene.View}
	return task.Plot(scene, view.NewScene, func(frames []*view.Frame) error {
		pictures[s.name] = thumbnail.Of(frames[0].Plots[0], shown.Ranges)
		return nil
	})
}

// evenlyPicked returns at most count of the values, with the first and the last among them.
func evenlyPicked(values []any, count int) (picked []any) {
	if len(values) <= count {
		return values
	}
	for i := range count {
		picked = append(picked, values[i*(len(values)-1)/(count-1)])
	}
	return picked
}
