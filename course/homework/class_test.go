package homework

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// These students work as people would: from the values on their sheet and the data that they download.

// descentAnswers takes steps of factor·μ.
func descentAnswers(own *Copy, factor float64) map[string]SheetAnswer {
	value := func(name string) float64 { return own.given[name].(float64) }
	a, b, p1, p2, mu := value("a"), value("b"), value("p1"), value("p2"), factor*value("mu")
	w1, w2 := mu*p1, mu*p2
	w1, w2 = w1+mu*(p1-a*w1-b*w2), w2+mu*(p2-b*w1-a*w2)
	determinant := a*a - b*b
	return map[string]SheetAnswer{
		"wiener": {Text: writeNumbers([]float64{(a*p1 - b*p2) / determinant, (a*p2 - b*p1) / determinant}, 4)},
		"steps":  {Text: writeNumbers([]float64{w1, w2}, 4)},
		"limit":  {Text: writeNumbers([]float64{2 / (a + b) / factor}, 4)},
		"long":   {Choice: new(min(2, int(value("large")*(a+b))))},
		"hurry":  {Values: []float64{1 / value("c")}},
	}
}

// runLMS returns the errors and the final weights of a student's program that takes steps of factor·μ.
func runLMS(own *Copy, factor float64, lab Lab) (errors, w []float64) {
	rows := must(csv.NewReader(bytes.NewReader(must(own.Data("lms", lab)))).ReadAll())
	w = make([]float64, 6)
	x := make([]float64, 6)
	for _, row := range rows[1:] {
		x = slices.Insert(x[:5], 0, must(strconv.ParseFloat(row[1], 64)))
		e := must(strconv.ParseFloat(row[2], 64))
		for k := range w {
			e -= w[k] * x[k]
		}
		for k := range w {
			w[k] += factor * own.given["mu"].(float64) * e * x[k]
		}
		errors = append(errors, e)
	}
	return errors, w
}

func printed(format string, numbers []float64) string {
	var text strings.Builder
	for _, number := range numbers {
		fmt.Fprintf(&text, format, number)
	}
	return text.String()
}

func identifyAnswers(own *Copy, factor float64, lab Lab) map[string]SheetAnswer {
	errors, w := runLMS(own, factor, lab)
	noise := 0.0
	for _, e := range errors[600:] {
		noise += e * e / 400
	}
	return map[string]SheetAnswer{
		"lms":   {Text: printed("%.6f\n", errors)},
		"taps":  {Text: writeNumbers(w, 4)},
		"noise": {Text: writeNumbers([]float64{noise}, 4)},
		"rule":  {Rule: RuleText{Update: "w = w + e*x/max(8, n - 52);"}},
	}
}

// equaliserAnswers tries each delay until the page says that the goals are met.
func equaliserAnswers(own *Copy, lab Lab) map[string]SheetAnswer {
	settings := []float64{6, 0.04}
	for !allMet(must(own.Try(SheetRequest{Block: "tune", Values: settings}, lab)).Scores) {
		settings[0]++
	}
	step := own.given["load"].(float64) / float64(own.given["taps"].(int)) / own.given["power"].(float64)
	return map[string]SheetAnswer{"tune": {Values: settings}, "early": {Choice: new(0)}, "step": {Text: writeNumbers([]float64{step}, 4)}}
}

func fileOf(own *Copy, answers map[string]SheetAnswer) File {
	handIn := HandIn{Sheet: own.Sheet.Name, Student: own.Student, Stamp: own.Stamp(), Answers: encoded(answers)}
	return File{Path: own.Sheet.Name + "-" + own.Student + ".json", HandIn: handIn}
}

func copyFor(sheet, student string) *Copy {
	return must(shipped().Named(sheet).For(testSecret, student))
}

// gradebookRows marks files, and returns each row of their gradebooks under "SHEET ID", as its cells joined by |.
func gradebookRows(t *testing.T, files []File) (map[string]string, []Problem) {
	t.Helper()
	books, problems, err := shipped().MarkAll(files, testSecret, testLab(t), func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]string{}
	for _, book := range books {
		var table bytes.Buffer
		if err := book.WriteCSV(&table); err != nil {
			t.Fatal(err)
		}
		for _, row := range must(csv.NewReader(&table).ReadAll())[1:] {
			rows[book.Sheet.Name+" "+row[0]] = strings.Join(row[1:len(row)-1], "|")
		}
	}
	return rows, problems
}

func TestASimulatedClassGetsItsMarks(t *testing.T) {
	lab := testLab(t)
	var files []File
	for student, factor := range map[string]float64{"right": 1, "slipped": 2} {
		descent := copyFor("descent", student)
		identify := copyFor("identify", student)
		files = append(files, fileOf(descent, descentAnswers(descent, factor)), fileOf(identify, identifyAnswers(identify, factor, lab)))
	}
	equaliser := copyFor("equaliser", "right")
	tuned := equaliserAnswers(equaliser, lab)
	relabelled := fileOf(equaliser, tuned)
	relabelled.HandIn.Student = "Forger"
	// The copier leaves out the answers that often fit another student's values by chance.
	copiedDescent := descentAnswers(copyFor("descent", "right"), 1)
	delete(copiedDescent, "long")
	delete(copiedDescent, "hurry")
	copiedIdentify := identifyAnswers(copyFor("identify", "right"), 1, lab)
	delete(copiedIdentify, "noise")
	files = append(files,
		fileOf(equaliser, tuned),
		relabelled,
		fileOf(copyFor("descent", "copier"), copiedDescent),
		fileOf(copyFor("identify", "copier"), copiedIdentify),
		fileOf(copyFor("descent", "idle"), nil),
	)

	rows, problems := gradebookRows(t, files)
	// A good rule and a fixed choice are right for everybody, and so can be copied.
	for key, want := range map[string]string{
		"descent right":    "|8|8|2|2|2|1|1||",
		"descent slipped":  "|6|8|2|1|1|1|1|steps: 2μ; limit: limits.mean/2|",
		"descent copier":   "|0|8|0|0|0|0|0||The wrong answers to wiener, steps, limit are exactly the right answers that right gave.",
		"descent idle":     "|0|8|0|0|0|0|0||",
		"identify right":   "|10|10|4|2|1|3||",
		"identify slipped": "|8|10|2|2|1|3|lms: 2μ|",
		"identify copier":  "|3|10|0|0|0|3||The wrong answers to lms, taps are exactly the right answers that right gave.",
		"equaliser right":  "|6|6|4|1|1||",
		"equaliser forger": "|1|6|0|1|0||This file was made for right, and its id was then changed.",
	} {
		if rows[key] != want {
			t.Errorf("%s:\n got %s\nwant %s", key, rows[key], want)
		}
	}
	if len(problems) > 0 {
		t.Error(problems)
	}
}

func TestOutputEarnsMarksOnlyIfItShowsTheWholeRun(t *testing.T) {
	lab := testLab(t)
	own := copyFor("identify", "ab123")
	errors, w := runLMS(own, 1, lab)
	for _, c := range []struct {
		name, text string
		want       float64
	}{
		{"errors on one line", printed("%.5g ", errors), 4},
		{"final weights from NumPy", "w = [" + printed("%.8f ", w[:3]) + "\n " + printed("%.8f ", w[3:]) + "]", 4},
		{"the first errors", printed("%v\n", errors[:20]), 0},
		{"one error", printed("%v\n", errors[:1]), 0},
		{"rounded weights", printed("%.0f\n", w), 0},
		{"zeros", strings.Repeat("0\n", 1000), 0},
		{"six zeros", strings.Repeat("0\n", 6), 0},
		{"NaN", printed("%v\n", slices.Repeat([]float64{math.NaN()}, 1000)), 0},
		{"the data itself", string(must(own.Data("lms", lab))), 0},
		{"words", "I ran out of time", 0},
	} {
		if mark := must(own.Mark(encoded(map[string]SheetAnswer{"lms": {Text: c.text}}), lab))[0]; mark.Earned != c.want {
			t.Errorf("%s earns %v: %s", c.name, mark.Earned, mark.Comment)
		}
	}
}

func TestNothingInAHandInIsTrusted(t *testing.T) {
	file := fileOf(copyFor("descent", "ab123"), map[string]SheetAnswer{
		"steps": {Text: "<script>alert(1)</script>"},
		"limit": {Text: writeNumbers([]float64{1, 1, 1}, 4)},
		"long":  {Choice: new(-1)},
		"hurry": {Values: []float64{100}},
	})
	file.HandIn.Answers["wiener"] = []byte(`{"text": 7, "marks": 100}`)
	file.HandIn.Name = "=cmd()\x1b<img src=x>"
	const note = `The answer to steps, "\u003cscript\u003ealert(1)\u003c/script\u003e", could not be read, and earned nothing.`
	if rows, _ := gradebookRows(t, []File{file}); rows["descent ab123"] != "'=cmd() <img src=x>|0|8|0|0|0|0|0||"+note {
		t.Errorf("the gradebook has %q", rows)
	}
	var page strings.Builder
	if err := must(shipped().markFile(file, testSecret, testLab(t))).WriteFeedback(&page); err != nil {
		t.Fatal(err)
	}
	if html := page.String(); strings.Contains(html, "<script") || strings.Contains(html, "<img") || !strings.Contains(html, "&lt;script") {
		t.Errorf("the student's text is not kept as text:\n%s", html)
	}
}

func TestDoubledAndForeignHandInsAreReported(t *testing.T) {
	own := copyFor("descent", "ab123")
	first := fileOf(own, descentAnswers(own, 1))
	first.HandIn.SavedAt = "2030-01-01T09:00:00.000Z"
	second := fileOf(own, descentAnswers(own, 2))
	second.Path = "second.json"
	second.HandIn.Student = "AB 123"
	second.HandIn.SavedAt = "2030-01-02T09:00:00.000Z"
	foreign := File{Path: "foreign.json", HandIn: HandIn{Sheet: "kalman", Student: "ab123"}}
	badID := File{Path: "bad.json", HandIn: HandIn{Sheet: "descent", Student: "../x"}}

	rows, problems := gradebookRows(t, []File{second, foreign, first, badID})
	if row := rows["descent ab123"]; len(rows) != 1 || !strings.HasPrefix(row, "|6|") || !strings.HasSuffix(row, "would earn 8.") {
		t.Errorf("the gradebook has %q", rows)
	}
	var paths []string
	for _, problem := range problems {
		paths = append(paths, problem.Path)
	}
	if !slices.Equal(paths, []string{"foreign.json", "bad.json", first.Path}) {
		t.Errorf("the problems are %v", problems)
	}
}

// Every student here has made a slip in their program, which is the slowest kind of answer to mark.
func BenchmarkMark300(b *testing.B) {
	lab := testLab(b)
	var files []File
	for i := range 300 {
		own := copyFor("identify", fmt.Sprint("s", i))
		files = append(files, fileOf(own, identifyAnswers(own, 2, lab)))
	}
	for b.Loop() {
		if _, _, err := shipped().MarkAll(files, testSecret, lab, func(int) {}); err != nil {
			b.Fatal(err)
		}
	}
}
