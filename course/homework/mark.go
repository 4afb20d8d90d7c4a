package homework

import (
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"adaptlab/checker"
	"adaptlab/engine"
	"adaptlab/engine/param"
)

// Mark is the verdict on one answer. Its strings are plain text, and its HTML is the instructor's.
type Mark struct {
	Name, Title string
	// Number counts the questions from 1, as the sheet's page does.
	Number int
	// Introduction is the sheet's prose since the last question, which often states the student's values.
	Introduction  template.HTML
	Prompt        template.HTML
	Earned, OutOf float64
	IsRight       bool
	// Given is the student's answer.
	Given string
	// Slip names the slip that explains a wrong answer, if one does.
	Slip    string
	Comment string
	// Points are the goals, each with its outcome, or the choices that were made and that were right.
	Points []Point
	// Advice is what the instructor says to this answer, and Explanation what they say to everyone.
	Advice, Explanation template.HTML
	// Rows show where the output of a student's code first differs from the lab's.
	Rows []checker.Row

	// fingerprint is the same for two equal numbers or outputs, and isOutput tells which it is.
	fingerprint string
	isOutput    bool
	// isUnreadable is true of a number that could not be read, and so may be right.
	isUnreadable bool
}

// Point is some of the instructor's text, after a few words about it.
type Point struct {
	Label string
	Text  template.HTML
}

// Mark runs everything again, and marks each question. It fails only if the sheet is at fault, or the lab stops.
func (c *Copy) Mark(answers map[string]json.RawMessage, lab Lab) ([]Mark, error) {
	var marks []Mark
	var prose template.HTML
	for _, part := range c.lesson.Parts {
		prose += part.Prose
		b, isBlock := part.Other.(*block)
		if !isBlock || b.question == nil {
			continue
		}
		q := b.question
		mark, err := c.markAnswer(b, answers[b.name], lab)
		if err != nil {
			return nil, b.sheetError(err)
		}
		mark.Name = b.name
		mark.Title = b.title
		mark.Number = len(marks) + 1
		mark.Introduction = prose
		prose = ""
		mark.Prompt = q.prompt
		mark.Explanation = q.explanation
		mark.OutOf = q.marks
		if mark.IsRight {
			mark.Earned = q.marks
		} else if mark.Slip != "" {
			mark.Earned = q.slipMarks
		}
		marks = append(marks, mark)
	}
	return marks, nil
}

func (c *Copy) markAnswer(b *block, text json.RawMessage, lab Lab) (Mark, error) {
	var answer SheetAnswer
	isReadable := text == nil || json.Unmarshal(text, &answer) == nil
	if !isReadable {
		return Mark{Comment: "This answer is damaged, and could not be read."}, nil
	}
	if answer.isBlank() {
		return Mark{Comment: "You gave no answer."}, nil
	}
	switch b.kind() {
	case Number:
		return c.markNumber(b, answer, lab)
	case Choice:
		return c.markChoice(b, answer, lab)
	case Code:
		return markCode(b, answer, lab)
	}
	return c.markGoals(b, answer, lab)
}

// rightChoices returns the indices of the choices whose conditions hold.
func (c *Copy) rightChoices(b *block, lab Lab) (right []int, err error) {
	var conditions []string
	for _, choice := range b.question.choices {
		conditions = append(conditions, choice.when)
	}
	scope, err := lab.scope(b.experiment(), c.values, conditions...)
	if err != nil {
		return nil, err
	}
	for i, condition := range conditions {
		holds, err := scope.Evaluate(condition)
		if err != nil {
			return nil, param.Errorf(fmt.Sprint("choices.", i), "%v", err)
		}
		if holds[0] == 1 {
			right = append(right, i)
		}
	}
	if right == nil {
		return nil, param.Errorf("choices", `none is right; give one "right: true", or give each a "when" so that one always holds`)
	}
	return right, nil
}

func (c *Copy) markChoice(b *block, answer SheetAnswer, lab Lab) (Mark, error) {
	choices := b.question.choices
	if answer.Choice == nil || *answer.Choice < 0 || *answer.Choice >= len(choices) {
		return Mark{Comment: "Your answer is not one of the choices."}, nil
	}
	right, err := c.rightChoices(b, lab)
	if err != nil {
		return Mark{}, err
	}
	chosen := choices[*answer.Choice]
	mark := Mark{
		IsRight: slices.Contains(right, *answer.Choice),
		Points:  []Point{{Label: "You chose", Text: chosen.text}},
		Advice:  chosen.say,
	}
	if !mark.IsRight {
		mark.Points = append(mark.Points, Point{Label: "The right choice", Text: choices[right[0]].text})
	}
	return mark, nil
}

// markGoals marks settings or a rule. They earn their marks only if they meet every goal.
func (c *Copy) markGoals(b *block, answer SheetAnswer, lab Lab) (Mark, error) {
	mark := Mark{Given: b.describe(answer)}
	experiment, _, err := b.prepare(answer, lab)
	if err != nil {
		mark.Comment = "It could not be run. " + sentenceOf(err)
		return mark, nil
	}
	scores, err := c.scoreGoals(b, experiment, lab)
	if err != nil {
		// Check shows that the measures work, so it is this answer that has left one with nothing to measure.
		mark.Comment = "Its goals could not be measured. " + sentenceOf(err)
		return mark, lab.Pause()
	}
	for i, score := range scores {
		outcome := "Not met"
		if score.Met {
			outcome = "Met"
		}
		mark.Points = append(mark.Points, Point{Label: outcome + " (" + score.Measured + ")", Text: b.question.goals[i].text})
	}
	mark.IsRight = allMet(scores)
	return mark, nil
}

func (b *block) describe(answer SheetAnswer) string {
	if b.kind() == Rule {
		return strings.TrimSpace(answer.Rule.Setup + "\n\n" + answer.Rule.Update)
	}
	var lines []string
	for i, slider := range b.figure.Sliders[:min(len(b.figure.Sliders), len(answer.Values))] {
		lines = append(lines, fmt.Sprintf("%s: %v", slider.Dial.Label, answer.Values[i]))
	}
	return strings.Join(lines, "\n")
}

func sentenceOf(err error) string {
	explained, ok := errors.AsType[*param.Error](err)
	if !ok {
		explained = &param.Error{Reason: err.Error()}
	}
	return explained.Sentence()
}

// firstRunPlan returns the plan whose data the student downloads, and the filter that their code must match.
func (b *block) firstRunPlan(lab Lab) (plan *engine.Plan, filter int, err error) {
	plan, err = engine.Prepare(b.experiment().FirstRun(), lab.Host)
	if err != nil {
		return nil, 0, err
	}
	filter, err = checker.FilterIndex(plan, 0)
	return plan, filter, err
}
