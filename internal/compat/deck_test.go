package compat

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"adaptlab/course"
	"adaptlab/course/deck"
)

func treeOf(text []byte) (tree map[string]any) {
	if err := json.Unmarshal(text, &tree); err != nil {
		panic(err)
	}
	return tree
}

// checkDeck checks that a deck opens whole, and that its steps give the results frozen as NAME-1, NAME-2 and so on.
func checkDeck(t *testing.T, name string, file map[string]any, recordings any) {
	opened := must(deck.Parse(must(json.Marshal(file))))
	for _, difference := range differences("deck", treeOf(must(json.Marshal(opened))), file) {
		t.Error(difference)
	}
	for i, step := range opened.Steps {
		experiment := treeOf(must(json.Marshal(step.Experiment)))
		experiment["recordings"] = recordings
		checkFrozenResult(t, fmt.Sprint(name, "-", i+1), must(json.Marshal(experiment)))
	}
}

// The page's side of this is in e2e/deck_test.go.
func TestDecksOfVersion1(t *testing.T) {
	forEach(t, "decks/*.json", func(t *testing.T, path string, content []byte) {
		file := treeOf(content)
		recordings := file["recordings"]
		delete(file, "recordings")
		checkDeck(t, strings.TrimSuffix(path, ".json"), file, recordings)
	})
}

// The page's side of this is in web/backup/frozen.test.ts.
func TestTheDecksInABackupOfVersion1(t *testing.T) {
	forEach(t, "backups/*.json", func(t *testing.T, path string, content []byte) {
		var backup struct {
			Decks []struct {
				Title string
				Steps []map[string]any
			}
			Recordings any
		}
		if err := json.Unmarshal(content, &backup); err != nil || len(backup.Decks) == 0 {
			t.Fatal(err)
		}
		for i, saved := range backup.Decks {
			for _, step := range saved.Steps {
				delete(step, "id")
			}
			file := must(json.Marshal(map[string]any{"version": 1, "title": saved.Title, "steps": saved.Steps}))
			checkDeck(t, fmt.Sprint(strings.TrimSuffix(path, ".json"), "-", i+1), treeOf(file), backup.Recordings)
		}
	})
}

// Each task that a student may have done is still there, and takes what they stored for it.
func TestLessonProgressOfVersion1(t *testing.T) {
	builtin := course.Builtin().Lessons
	forEach(t, "progress.json", func(t *testing.T, _ string, content []byte) {
		var progress struct {
			Tasks map[string]struct{ Values []float64 }
		}
		if err := json.Unmarshal(content, &progress); err != nil || len(progress.Tasks) == 0 {
			t.Fatal(err)
		}
		for task, attempt := range progress.Tasks {
			lessonName, figureName, _ := strings.Cut(task, "/")
			lesson := builtin.Lesson(lessonName)
			if lesson == nil || lesson.Figure(figureName) == nil {
				t.Errorf("%s is gone", task)
			} else if !takesValues(lesson.Figure(figureName), attempt.Values) {
				t.Errorf("%s no longer takes %v", task, attempt.Values)
			}
		}
	})
}

// takesValues reports whether the values are a guess at a figure's question or, if it has none, settings of its sliders.
func takesValues(figure *course.Figure, values []float64) bool {
	if figure.Question != nil {
		return figure.Question.CheckGuess(values) == nil
	}
	return len(figure.Sliders) == len(values)
}
