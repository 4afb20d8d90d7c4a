// Package whole is the larger of a published site's two programs. It has every endpoint, and the recordings.
package whole

import (
	"encoding/json"

	lru "github.com/hashicorp/golang-lru/v2"

	"adaptlab/api"
	"adaptlab/api/endpoints"
	"adaptlab/dataset"
	"adaptlab/worker"
)

// These name the site's files that the program asks the page for.
const (
	// CourseFile holds a Course.
	CourseFile = "course"
	// RecordingFiles is followed by the name of one of the course's recordings.
	RecordingFiles = "recordings/"
)

const (
	mostRecordings = 8
	recordingBytes = 96e6
)

// Course is what was taken from a course when it was published.
type Course struct {
	Material endpoints.Material
	// Recordings names the course's own.
	Recordings []string
}

// Load fetches the course, and returns the program that teaches it.
func Load(w *worker.Worker) (worker.Program, error) {
	text, err := w.File(CourseFile)
	if err != nil {
		return worker.Program{}, err
	}
	var taught Course
	if err := json.Unmarshal(text, &taught); err != nil {
		return worker.Program{}, err
	}
	held, _ := lru.New[string, *dataset.Stored](mostRecordings) // It fails only for a size below 1.
	store := &recordings{held: held, ofCourse: taught.Recordings, fetch: w.File}
	program := worker.Program{Handlers: map[string]api.Handler{}, Library: store.library}
	for path, endpoint := range endpoints.Table(taught.Material, store) {
		program.Handlers[path] = endpoint.Answer
	}
	return program, nil
}
