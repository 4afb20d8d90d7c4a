package homework

import (
	"strings"
	"testing"
	"testing/fstest"

	"adaptlab/course"
	"adaptlab/internal/slow"
)

// With ADAPTLAB_SLOW set, this takes a minute or two.
func TestShippedSheetsWorkForEveryStudent(t *testing.T) {
	students := 5
	if slow.Wanted() {
		students = 1000
	}
	sheets := Read(course.Read(course.Starter()))
	if len(sheets) != 4 || len(sheets.Own()) != 1 {
		t.Fatalf("there are %d sheets", len(sheets))
	}
	for _, sheet := range sheets {
		if faults := sheet.check(students, testLab(t)); len(faults) > 0 {
			t.Error(faults)
		}
	}
}

func TestFaultsOfASheetHaveTheirLines(t *testing.T) {
	// A block opens on line 7, and its third field is on line 10.
	const head = "---\nvalues:\n  a: {min: 1, max: 2, step: 1}\nhidden:\n  h: {min: 0.1, max: 1, step: 0.01}\n---\n"
	const secretLMS = "experiment: {scenario: {kind: identify, plant: [{{h}}]}, filters: [{algorithm: lms, mu: 0.1}], runs: 2}\n"
	const fixedLMS = "experiment: {scenario: {kind: identify}, filters: [{algorithm: lms}], runs: 2}\n"
	const goal = "goals: [{say: Low, measure: steadyMSE, to: 0.001}]\n"
	figure := func(fields string) string { return head + fenced("figure F", "name: f\n"+fields) }
	ask := func(fields string) string { return head + fenced("question Q", "name: q\nprompt: Well?\n"+fields) }
	for want, text := range map[string]string{
		":3: values.a: needs min, max and step": strings.Replace(head, ", step: 1}", "}", 1),
		":3: values.a: unknown name h":          strings.Replace(head, "min: 1, max: 2, step: 1", "formula: h", 1),
		":7: {{b}} names no value":              head + "It is {{b}}.",
		":7: {{h}} is hidden":                   head + "It is $x = {{h}}$.",
		":7: a sheet has no checked numbers":    head + "It is {{0.3 = jmin @f}}.",
		":7: this kind of block gives its":      head + fenced("predict P", "name: p"),
		":10: {{h}} is hidden":                  figure(fixedLMS + "caption: It is {{h}}."),
		":11: {{h}} is hidden":                  ask("kind: choice\nchoices: [{text: 'It is {{h}}', right: true}]"),
		":10: reveal: this experiment has hid":  figure(secretLMS + "reveal: true"),
		":14: reveal: this experiment has hid":  figure(strings.TrimSpace(secretLMS)) + fenced("figure G", "name: g\nfrom: f\nreveal: true"),
		`:10: view.panels: the plot "weights"`:  figure(secretLMS + "view: {panels: [weights]}"),
		":10: sliders: on a hidden problem":     figure(secretLMS + "sliders: [{set: scenario.plant.0, label: H, min: 1, max: 2}]"),
		":10: view: steepest descent is":        figure(strings.Replace(secretLMS, "lms", "sd", 1) + "view: {panels: [learning]}"),
		":7: a typed rule could read":           ask("kind: rule\n" + fixedLMS + goal),
		":11: statistics: R and p would":        ask("kind: rule\nstatistics: true\n" + secretLMS + goal),
		":7: a question of kind number needs":   ask("kind: number"),
		":7: this block needs a line such as":   head + fenced("question Q", "kind: number\nprompt: Well?\nanswer: 1"),
		":12: name: an earlier block is also":   figure(strings.TrimSpace(fixedLMS)) + fenced("figure G", "name: f\nfrom: f"),
		`:10: "#2 is 0." would be left out`:     figure(fixedLMS + "caption: Tap #2 is 0."),
		":11: answer: unknown name wrong":       ask("kind: number\nanswer: wrong"),
		":11: answer: 1/(a - 1) gives [+Inf]":   ask("kind: number\nanswer: 1/(a - 1)"),
		":11: in a measure, write a value's":    ask("kind: number\nanswer: 1 + {{a}}^2"),
		":11: choices: none is right":           ask("kind: choice\nchoices: [{text: A, when: a == 1}]"),
		":11: choices: 2 of them are right":     ask("kind: choice\nchoices: [{text: A, right: true}, {text: B, when: a > 1}]"),
		":11: solution: it misses the goal":     ask("kind: rule\nsolution: {update: w = w;}\n" + secretLMS + goal),
		":11: goals: they are all met before":   ask("kind: rule\ngoals: [{say: Any, measure: steadyMSE, from: 0}]\n" + secretLMS),
		":10: facts.0: a > 1 does not hold":     figure(secretLMS + "facts: [a > 1]"),
	} {
		faults := sheetOf(text).check(6, testLab(t))
		if len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), "homework/test.md"+want) {
			t.Errorf("want %s, got:\n%v", want, faults)
		}
	}
}

func TestASheetThatNotepadRenamedIsReported(t *testing.T) {
	sheets := Read(course.Read(fstest.MapFS{"homework/week.md.txt": {}, "homework/notes.txt": {}}))
	faults := sheets.Own().Check(testLab(t))
	if len(faults) != 1 || faults[0].Error() != "homework/week.md.txt:1: rename the file to week.md" {
		t.Errorf("the faults are %v", faults)
	}
}
