package homework

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// exactAnswers returns the answer to a number question, and what each of the instructor's slips gives.
func (c *Copy) exactAnswers(b *block, lab Lab) (exact []float64, slipped [][]float64, err error) {
	q := b.question
	measures := []string{q.answer}
	for _, slip := range q.slips {
		measures = append(measures, slip.answer)
	}
	scope, err := lab.scope(b.experiment(), c.values, measures...)
	if err != nil {
		return nil, nil, err
	}
	exact, err = scope.Evaluate(q.answer)
	if err != nil {
		return nil, nil, param.Errorf("answer", "%v", err)
	}
	if slices.ContainsFunc(exact, func(number float64) bool { return !param.Finite(number) }) {
		return nil, nil, param.Errorf("answer", "%s gives %v, which nobody could type", q.answer, exact)
	}
	for i, slip := range q.slips {
		numbers, err := scope.Evaluate(slip.answer)
		if err != nil {
			return nil, nil, param.Errorf(fmt.Sprint("slips.", i), "%v", err)
		}
		slipped = append(slipped, numbers)
	}
	return exact, slipped, nil
}

func (c *Copy) markNumber(b *block, answer SheetAnswer, lab Lab) (Mark, error) {
	q := b.question
	exact, slipped, err := c.exactAnswers(b, lab)
	if err != nil {
		return Mark{}, err
	}
	mark := Mark{Given: answer.Text, Comment: "The answer is " + writeNumbers(exact, shownDigits) + "."}
	numbers, err := readTyped(answer.Text, q.unit)
	if err != nil {
		mark.Comment = "Your answer could not be read. " + sentenceOf(err) + " " + mark.Comment
		mark.isUnreadable = true
		return mark, nil
	}
	mark.fingerprint = writeNumbers(numbers, -1)
	if len(numbers) != len(exact) {
		mark.Comment = "Your answer was read as " + writeNumbers(numbers, shownDigits) + ". " + mark.Comment
	}
	if q.tolerance.accepts(numbers, exact) {
		mark.IsRight = true
		return mark, nil
	}
	if i := slices.IndexFunc(slipped, func(gives []float64) bool { return q.tolerance.accepts(numbers, gives) }); i >= 0 {
		mark.Slip = q.slips[i].answer
		mark.Advice = q.slips[i].say
		return mark, nil
	}
	for _, usual := range c.usualSlips(b, exact, lab) {
		if q.tolerance.accepts(numbers, usual.gives) {
			mark.Slip = usual.name
			mark.Comment = usual.advice + " " + mark.Comment
			break
		}
	}
	return mark, nil
}

// usualSlip is a mistake that can be made in any question, with the answer that it gives.
type usualSlip struct {
	name, advice string
	gives        []float64
}

// usualSlips tries those of the checker's slips that need no code.
func (c *Copy) usualSlips(b *block, exact []float64, lab Lab) []usualSlip {
	negated := make([]float64, len(exact))
	for i, number := range exact {
		negated[i] = -number
	}
	reversed := slices.Clone(exact)
	slices.Reverse(reversed)
	return []usualSlip{
		{
			name:   "2μ",
			advice: "Your answer is what a step twice as long would give. Some books put a factor of 2 in the update; check this sheet's.",
			gives:  c.answerWithStep(b, 2, lab),
		},
		{
			name:   "μ/2",
			advice: "Your answer is what a step half as long would give. Check the factor in front of μ in this sheet's update.",
			gives:  c.answerWithStep(b, 0.5, lab),
		},
		{
			name:   "other convention",
			advice: "Your answer belongs to the other way of writing the update. Check whether this sheet's has μ or 2μ.",
			gives:  c.answerInOtherConvention(b, lab),
		},
		{name: "wrong sign", advice: "Your answer has the wrong sign.", gives: negated},
		{name: "reversed order", advice: "Your numbers are in reverse order.", gives: reversed},
	}
}

// answerWithStep returns the answer with the step multiplied by a factor. The step is that of the first filter,
// and any value of the sheet that is called mu.
func (c *Copy) answerWithStep(b *block, factor float64, lab Lab) []float64 {
	const path = "filters.0.mu"
	names := c.values
	if step, hasStep := names["mu"].(float64); hasStep {
		names = merged(names, values{"mu": factor * step})
	}
	experiment := b.experiment()
	if step, hasStep := b.stated(path).(float64); hasStep {
		changed, err := experiment.With(path, factor*step)
		if err != nil {
			return nil
		}
		experiment = &changed
	}
	return b.answerWith(experiment, names, lab)
}

// answerInOtherConvention finds the slip in a limit on μ, which no change of the step itself would move.
func (c *Copy) answerInOtherConvention(b *block, lab Lab) []float64 {
	experiment := b.experiment()
	if experiment == nil {
		return nil
	}
	other := filter.TwoMu
	if experiment.StepConvention() == filter.TwoMu {
		other = filter.Mu
	}
	experiment.Convention = &other
	return b.answerWith(experiment, c.values, lab)
}

// answerWith returns what a number question's measure gives for another experiment or other values, or else nil.
func (b *block) answerWith(experiment *engine.Experiment, names values, lab Lab) []float64 {
	scope, err := lab.scope(experiment, names, b.question.answer)
	if err != nil {
		return nil
	}
	numbers, _ := scope.Evaluate(b.question.answer) // A slip that cannot be worked out explains nothing.
	return numbers
}

const shownDigits = 5

// writeNumbers rounds to so many digits, or with −1 not at all.
func writeNumbers(numbers []float64, digits int) string {
	var texts []string
	for _, number := range numbers {
		texts = append(texts, strconv.FormatFloat(number, 'g', digits, 64))
	}
	return strings.Join(texts, ", ")
}
