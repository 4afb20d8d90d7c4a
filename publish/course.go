package publish

import (
	"encoding/json"
	"slices"

	"adaptlab/api/endpoints"
	"adaptlab/course"
	"adaptlab/course/deck"
	"adaptlab/dataset"
	"adaptlab/worker/whole"
)

// addCourse adds what the worker needs of the course. None of the course's own files is copied, but for
// the recordings that a published experiment names.
func (b *builder) addCourse(options Options) error {
	published := whole.Course{Material: endpoints.MaterialOf(b.course)}
	if !options.Decks {
		published.Material.Library.Decks = []deck.Deck{}
	}
	named, err := recordingsNamedIn(b.course.Presets, b.course.Guides, figuresOf(b.course), published.Material.Library.Decks)
	if err != nil {
		return err
	}
	for _, name := range b.course.RecordingNames()[len(dataset.Shipped()):] {
		if !slices.Contains(named, name) {
			b.UnusedRecordings = append(b.UnusedRecordings, name)
			continue
		}
		content, err := b.course.RecordingFile(name)
		if err != nil {
			return err
		}
		b.addData(whole.RecordingFiles+name, content)
		published.Recordings = append(published.Recordings, name)
	}
	b.course = b.course.WithoutRecordings(b.UnusedRecordings)
	text, err := json.Marshal(published)
	b.addData(whole.CourseFile, text)
	return err
}

func figuresOf(taught *course.Course) (figures []*course.Figure) {
	for _, lesson := range taught.Lessons {
		figures = append(figures, lesson.Figures...)
	}
	return figures
}

// recordingsNamedIn returns the recording of each clip in the JSON of some values.
func recordingsNamedIn(values ...any) ([]string, error) {
	text, err := json.Marshal(values)
	if err != nil {
		return nil, err
	}
	var tree any
	err = json.Unmarshal(text, &tree)
	return appendRecordings(nil, tree), err
}

func appendRecordings(names []string, node any) []string {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			names = appendRecordings(names, item)
		}
	case map[string]any:
		if name, ok := node["recording"].(string); ok {
			names = append(names, name)
		}
		for _, field := range node {
			names = appendRecordings(names, field)
		}
	}
	return names
}
