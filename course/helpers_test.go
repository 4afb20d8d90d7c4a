package course

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"adaptlab/dataset"
	"adaptlab/engine"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var host = engine.Host{Library: dataset.Library(nil), Cache: engine.NewCache(64e6)}

// run is the tests' Runner.
func run(experiment engine.Experiment) (*engine.Result, error) {
	plan, err := engine.Prepare(experiment, host)
	if err != nil {
		return nil, err
	}
	return engine.NewJob(plan, engine.Everything()).Run(context.Background(), 2)
}

func forEachLesson(t *testing.T, test func(*testing.T, *Lesson)) {
	t.Helper()
	for _, lesson := range Builtin().Lessons {
		t.Run(lesson.Name, func(t *testing.T) { test(t, lesson) })
	}
}

func forEachFigure(t *testing.T, test func(*testing.T, *Figure)) {
	t.Helper()
	for _, lesson := range Builtin().Lessons {
		for _, figure := range lesson.Figures {
			t.Run(lesson.Name+"/"+figure.Name, func(t *testing.T) { test(t, figure) })
		}
	}
}

// These are pieces of the small lessons that the tests write.
const (
	head       = "---\ntitle: T\nquestion: Q?\n---\n"
	marble     = "name: m\nfrom: marble\nview: {panels: [surface]}\n"
	stepSlider = "sliders: [{set: filters.0.mu, label: Step, min: 0.1, max: 3}]\n"
)

func block(kind string, lines ...string) string {
	return "```" + kind + " Title\n" + strings.Join(lines, "") + "```\n"
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

// parse reads a lesson as part of the built-in course, and returns its faults as one error.
func parse(text string) (*Lesson, error) {
	lesson := Builtin().ParseLesson("01-test.md", text, nil)
	if len(lesson.Faults) > 0 {
		return lesson, errors.New(lesson.Faults.String())
	}
	return lesson, nil
}

// files maps the paths in a course's folder to their contents.
type files map[string]string

func (f files) read() *Course {
	folder := fstest.MapFS{}
	for path, content := range f {
		folder[path] = &fstest.MapFile{Data: []byte(content)}
	}
	return Read(folder)
}

// expectFaults expects just the faults that begin with the given texts, in order.
func expectFaults(t *testing.T, faults Faults, beginnings ...string) {
	t.Helper()
	if len(faults) != len(beginnings) {
		t.Fatalf("got these faults, but want %d:\n%v", len(beginnings), faults)
	}
	for i, fault := range faults.Sorted() {
		if !strings.HasPrefix(fault.Error(), beginnings[i]) {
			t.Errorf("got  %v\nwant %s", fault, beginnings[i])
		}
	}
}
