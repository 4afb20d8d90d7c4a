package homework

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"adaptlab/course"
)

func copyInConvention(convention, sheet string) *Copy {
	folder := fstest.MapFS{
		"course.yaml":      {Data: []byte("convention: " + convention)},
		"homework/test.md": {Data: []byte(sheet)},
	}
	return must(Read(course.Read(folder)).Named("test").For(testSecret, "ab123"))
}

func TestNumbersAreMarkedInTheCoursesConvention(t *testing.T) {
	// λmax is 1.25, and the first step from zero is μp or 2μp.
	const bowl = "experiment: {scenario: {kind: quadratic, R: [[1, 0.25], [0.25, 1]], p: [1, 0]}, filters: [{algorithm: sd, mu: 0.1}], samples: 1}\n"
	const question = "name: q\nkind: number\nprompt: Well?\nmarks: 2\n"
	for _, c := range []struct {
		convention, fields, typed, slip string
		earns                           float64
	}{
		{"2mu", bowl + "answer: limits.mean", "0.8", "", 2},
		{"2mu", bowl + "answer: limits.mean", "1.6", "other convention", 1},
		{"2mu", bowl + "answer: limits.mean", "0.4", "", 0},
		{"mu", bowl + "answer: limits.mean", "1.6", "", 2},
		{"mu", bowl + "answer: limits.mean", "0.8", "other convention", 1},
		{"2mu", bowl + "answer: meanWeights", "0.2, 0", "", 2},
		{"2mu", bowl + "answer: meanWeights", "0.1, 0", "μ/2", 1},
		{"2mu", "answer: 1/(4*mu)", "2.5", "", 2},
		{"2mu", "answer: 1/(4*mu)", "5", "μ/2", 1},
	} {
		own := copyInConvention(c.convention, "---\nvalues: {mu: {oneOf: [0.1]}}\n---\n"+fenced("question Q", question+c.fields))
		mark := must(own.Mark(encoded(map[string]SheetAnswer{"q": {Text: c.typed}}), testLab(t)))[0]
		if mark.Earned != c.earns || mark.Slip != c.slip {
			t.Errorf("%+v earns %v, with the slip %q", c, mark.Earned, mark.Slip)
		}
	}
}

func TestAnExampleSheetKeepsItsStatedUpdateInACourseThatWritesTwoMu(t *testing.T) {
	lab := testLab(t)
	for file, answersOf := range map[string]func(*Copy) map[string]SheetAnswer{
		"1-descent.md":   func(own *Copy) map[string]SheetAnswer { return descentAnswers(own, 1) },
		"2-identify.md":  func(own *Copy) map[string]SheetAnswer { return identifyAnswers(own, 1, lab) },
		"3-equaliser.md": func(own *Copy) map[string]SheetAnswer { return equaliserAnswers(own, lab) },
	} {
		own := copyInConvention("2mu", string(must(fs.ReadFile(course.ExampleSheets(), file))))
		for _, mark := range must(own.Mark(encoded(answersOf(own)), lab)) {
			if !mark.IsRight {
				t.Errorf("%s, %s: %s", file, mark.Name, mark.Comment)
			}
		}
	}
}

func TestFeedbackShowsTheStudentsValuesAndHowAListWasRead(t *testing.T) {
	const sheet = "---\nvalues: {a: {oneOf: [0.15]}}\n---\nYour gain is {{a}}.\n\n"
	own := copyInConvention("mu", sheet+fenced("question Gains", "name: q\nkind: number\nprompt: Well?\nanswer: [a, 0]"))
	file := fileOf(own, map[string]SheetAnswer{"q": {Text: "1,2"}})
	var page strings.Builder
	must(0, must(Sheets{own.Sheet}.markFile(file, testSecret, testLab(t))).WriteFeedback(&page))
	for _, want := range []string{"Your gain is 0.15.", "1. Gains", "Your answer was read as 1.2."} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the feedback lacks %q:\n%s", want, &page)
		}
	}
}

func TestTheInstructorIsToldOfANumberThatCouldNotBeRead(t *testing.T) {
	own := copyInConvention("mu", fenced("question Q", "name: tau\nkind: number\nprompt: Well?\nanswer: 80"))
	for typed, want := range map[string]string{
		"about 80": `The answer to tau, "about 80", could not be read, and earned nothing.`,
		"70":       "",
		"":         "",
	} {
		file := fileOf(own, map[string]SheetAnswer{"tau": {Text: typed}})
		paper := must(Sheets{own.Sheet}.markFile(file, testSecret, testLab(t)))
		if notes := strings.Join(paper.Notes, " "); notes != want {
			t.Errorf("%q has the notes %q", typed, notes)
		}
	}
}
