package site

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"adaptlab/course"
	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/view/plots"
	"adaptlab/engine/view/thumbnail"
	"adaptlab/internal/memory"
	"adaptlab/internal/slow"
	"adaptlab/server/schedule"
	"adaptlab/session"
)

func runnerFor(taught *course.Course) Runner {
	host := taught.WithRecordings(engine.Host{Budget: engine.Budget{Work: 1e11}, Library: dataset.Library(nil)})
	pool := memory.NewPool(memory.Limits{Total: engine.MaxMemory, Jobs: engine.MaxMemory})
	scheduler := schedule.New(schedule.Limits{Cores: 1, CoresPerJob: 1}, pool)
	return func(job func(session.Task) error) error {
		return scheduler.Do(context.Background(), func(slot *schedule.Slot) error { return job(session.Task{Slot: slot, Host: host}) })
	}
}

func thumbnailFiles(taught *course.Course, run Runner) map[string]File {
	s := &Site{Course: taught, Files: map[string]File{}}
	s.AddThumbnails(run)
	return s.Files
}

func picturesIn(t *testing.T, file File) (pictures map[string]thumbnail.Picture) {
	t.Helper()
	content, err := file.Content()
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(content, &pictures); err != nil {
		t.Fatal(err)
	}
	return pictures
}

func TestEveryPlotIsInOneTopicAndHasAnExample(t *testing.T) {
	var got, want []string
	for _, topic := range plots.Topics() {
		for _, subject := range plotSubjects(topic) {
			got = append(got, subject.name)
		}
	}
	for _, plot := range plots.Catalogue() {
		want = append(want, plot.Name)
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("the gallery has pictures of %q, and the plots are %q", got, want)
	}
}

func TestEveryThumbnailShowsSomething(t *testing.T) {
	slow.SkipUnlessWanted(t)
	want := len(plots.Catalogue())
	for _, group := range course.Builtin().Presets {
		want += len(group.Presets)
	}
	drawn := 0
	for path, file := range thumbnailFiles(course.Builtin(), runnerFor(course.Builtin())) {
		for name, picture := range picturesIn(t, file) {
			drawn++
			if len(picture) == 0 || len(picture[0].Outlines) == 0 {
				t.Errorf("%s in %s is empty", name, path)
			}
		}
	}
	if drawn != want {
		t.Errorf("drew %d pictures of %d", drawn, want)
	}
}

func TestACoursesOwnThumbnailsAreDrawnOnceAndOnlyWhenAskedFor(t *testing.T) {
	const small = `{"scenario": {"kind": "identify"}, "filters": [{"algorithm": "lms"}]}`
	taught := course.Read(fstest.MapFS{
		"course.yaml":       {Data: []byte("presets: [mine, huge]")},
		"presets/mine.json": {Data: []byte(small)},
		"presets/huge.json": {Data: []byte(strings.Replace(small, "{", `{"runs": 100000, "samples": 1000000, `, 1))},
	})
	jobs := 0
	errFull := errors.New("the server is full")
	file := thumbnailFiles(taught, func(job func(session.Task) error) error {
		jobs++
		if jobs == 1 {
			return errFull
		}
		return runnerFor(taught)(job)
	})["/static/thumbnails/presets-0.json"]

	if _, err := file.Content(); !errors.Is(err, errFull) {
		t.Fatalf("the first job should be that of the first request, which gave %v", err)
	}
	for range 2 {
		pictures := picturesIn(t, file)
		if len(pictures) != 1 || len(pictures["mine"]) != 1 || jobs != 3 {
			t.Errorf("after %d jobs there are %d pictures", jobs, len(pictures))
		}
	}
}
