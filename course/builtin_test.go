package course

import (
	"encoding/json"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestTheBuiltInCourseIsCorrect(t *testing.T) {
	// TestTheBuiltInGuidesAreTrue checks the guides.
	lessonsAndDecks := *Builtin()
	lessonsAndDecks.ownGuides = nil
	expectFaults(t, lessonsAndDecks.Check(t.Context()))
}

// The other tests in this file are of the built-in course's own style, which other courses need not follow.
func TestEachLessonHasAllItsParts(t *testing.T) {
	forEachLesson(t, func(t *testing.T, lesson *Lesson) {
		if lesson.Number == 0 {
			return
		}
		var plainFigures, predictions, challenges int
		for _, figure := range lesson.Figures {
			switch {
			case figure.Question != nil:
				predictions++
			case figure.Challenge != nil && len(figure.Challenge.Hints) > 0:
				challenges++
			default:
				plainFigures++
			}
		}
		if plainFigures < 1 || predictions < 2 || challenges < 1 {
			t.Errorf("it has %d plain figures, %d predictions and %d challenges", plainFigures, predictions, challenges)
		}
		if !slices.ContainsFunc(lesson.Parts, func(part Part) bool { return part.Fold != "" }) {
			t.Error("it has no folded derivation")
		}
		lastPart := lesson.Parts[len(lesson.Parts)-1]
		if !strings.Contains(string(lastPart.Prose), ">Summary</h2>") {
			t.Error("it does not end with a summary")
		}
		if lesson.Minutes < 10 || lesson.Minutes > 15 {
			t.Errorf("it takes %d minutes", lesson.Minutes)
		}
	})
}

// A decimal fraction in a lesson is either a checked number, or one of those that define or test a figure.
func TestNoFractionGoesUnchecked(t *testing.T) {
	numberPattern := regexp.MustCompile(`\d+(\.\d+)?(e-\d+)?`)
	fractionPattern := regexp.MustCompile(`\d+\.\d+`)
	for i, file := range must(fs.Glob(Builtin().Folder, "lessons/*.md")) {
		known := map[float64]bool{}
		for _, number := range numberPattern.FindAllString(checkedParts(Builtin().Lessons[i]), -1) {
			known[must(strconv.ParseFloat(number, 64))] = true
		}
		text := string(must(fs.ReadFile(Builtin().Folder, file)))
		for _, fraction := range fractionPattern.FindAllString(text, -1) {
			if !known[must(strconv.ParseFloat(fraction, 64))] {
				t.Errorf("%s: nothing checks %s", file, fraction)
			}
		}
	}
}

// checkedParts prints all of a lesson that is a setting or is tested, and none of its prose.
func checkedParts(lesson *Lesson) string {
	var parts []any
	for _, number := range lesson.checkedNumbers {
		parts = append(parts, number.written, number.measure)
	}
	for _, figure := range lesson.Figures {
		parts = append(parts, figure.Experiment, figure.View, figure.Sliders, figure.facts, figure.answerMeasure)
		if figure.Question != nil {
			parts = append(parts, figure.Question.Dial, figure.Key.Answer, figure.Key.Tolerance, figure.Key.Requires)
			parts = append(parts, slices.Collect(maps.Values(figure.claims)))
			for _, reply := range figure.Key.Replies {
				reply.Say = ""
				parts = append(parts, reply)
			}
		}
		if figure.Challenge != nil {
			parts = append(parts, figure.Challenge.Solution, figure.Challenge.SolutionRule)
			for _, goal := range figure.Challenge.Goals {
				parts = append(parts, goal.Measure, goal.From, goal.To)
			}
		}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // An escaped < would run into the digits after it.
	if err := encoder.Encode(parts); err != nil {
		panic(err)
	}
	return text.String()
}
