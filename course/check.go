package course

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/url"
	"runtime"
	"strconv"
	"strings"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
)

// A sweep with more cases than this, or more samples in all, keeps no curves for measures. They could take gigabytes.
const (
	mostCasesWithCurves   = 64
	mostSamplesWithCurves = 4e6
)

// checker runs a course's experiments, and compares what the course says with their results.
type checker struct {
	course *Course
	host   engine.Host
	run    Runner
	faults Faults
}

func (c *Course) newChecker(ctx context.Context) *checker {
	const cacheBytes = 64e6
	host := c.WithRecordings(engine.Host{Library: dataset.Library(nil), Cache: engine.NewCache(cacheBytes)})
	k := &checker{course: c, host: host, faults: c.Faults.Sorted()}
	k.run = func(experiment engine.Experiment) (*engine.Result, error) {
		plan, err := engine.Prepare(experiment, host)
		if err != nil {
			return nil, err
		}
		detail := engine.Everything()
		cases := len(plan.Sweep)
		detail.SweepSummaries = cases > mostCasesWithCurves || cases*plan.Samples > mostSamplesWithCurves
		return engine.NewJob(plan, detail).Run(ctx, runtime.GOMAXPROCS(0))
	}
	return k
}

// Check returns the faults that were found when the course was read, and those that only running it can show.
// It covers the course's own files, and not what it keeps of the built-in course.
func (c *Course) Check(ctx context.Context) Faults {
	k := c.newChecker(ctx)
	for _, lesson := range c.ownLessons {
		k.checkLesson(lesson)
	}
	for _, preset := range c.ownPresets {
		k.report(preset.source, k.checkSuits(preset.Experiment, preset.View))
	}
	for _, guide := range c.ownGuides {
		k.checkGuide(guide)
	}
	for _, file := range c.rules {
		k.report(file.source, k.checkRule(file))
	}
	for _, ready := range c.decks {
		if ready.course == c {
			k.checkDeck(ready)
		}
	}
	return k.faults.Sorted()
}

// report notes each error on the line of the field that it names. It passes over nil.
func (k *checker) report(source Source, errs ...error) {
	for _, err := range errs {
		k.faults.Add(source.File, source.Line, source.Locate(err))
	}
}

func (k *checker) checkLesson(lesson *Lesson) {
	for _, figure := range lesson.Figures {
		scope := k.checkFigure(figure)
		for _, number := range lesson.checkedNumbers {
			if number.figure == figure.Name && scope != nil {
				k.faults.Add(lesson.File, number.line, number.check(scope))
			}
		}
	}
	for _, link := range lesson.links {
		k.faults.Add(lesson.File, link.line, k.checkLink(lesson, link.destination))
	}
}

func (n checkedNumber) check(scope measureScope) error {
	written, _ := strconv.ParseFloat(strings.Replace(n.written, "−", "-", 1), 64) // Its pattern admits only numbers.
	_, decimals, _ := strings.Cut(n.written, ".")
	tolerance := 0.5 * math.Pow10(-len(decimals))
	if n.approximate {
		tolerance = 0.05 * math.Abs(written)
	}
	measured, err := scope.evaluate(n.measure)
	if err != nil {
		return fmt.Errorf("the measure %s: %w", n.measure, err)
	}
	if math.IsNaN(measured[0]) || math.Abs(measured[0]-written) > tolerance {
		return fmt.Errorf("the text says %s, but %s is %.5g", n.written, n.measure, measured[0])
	}
	return nil
}

// checkLink follows a link to a lesson or to one of its headings. It trusts links to other sites and to the lab's pages.
func (k *checker) checkLink(from *Lesson, destination string) error {
	address, err := url.Parse(destination)
	if err != nil {
		return fmt.Errorf("the link %s is not an address", destination)
	}
	leadsToLab := strings.HasPrefix(address.Path, "../") && extensionOf(address.Path) == ""
	if address.IsAbs() || address.Host != "" || strings.HasPrefix(address.Path, "/") || leadsToLab {
		return nil
	}
	target := from
	if address.Path != "" {
		target = k.course.Lessons.Lesson(strings.TrimPrefix(address.Path, "./"))
	}
	if target == nil {
		return fmt.Errorf("the link %s leads to no lesson; give just the lesson's name, as in [the modes](modes)", destination)
	}
	if address.Fragment != "" && !target.hasAnchor(address.Fragment) {
		return fmt.Errorf("the link %s leads to no heading", destination)
	}
	return nil
}

func (l *Lesson) hasAnchor(id string) bool {
	for _, part := range l.Parts {
		html := part.Prose
		if part.Figure != nil {
			if id == "figure-"+part.Figure.Name {
				return true
			}
			html = part.Figure.Explanation
		}
		if strings.Contains(string(html), fmt.Sprintf("id=%q", id)) {
			return true
		}
	}
	return false
}

func (k *checker) checkDeck(ready readyDeck) {
	for i, step := range ready.deck.Steps {
		texts := []string{step.Caption}
		if step.Question != nil {
			texts = append(append(texts, step.Question.Prompt), step.Question.Choices...)
		}
		err := errors.Join(k.checkSuits(toJSON(step.Experiment), toJSON(step.View)), k.course.checkFormulae(texts...))
		k.faults.Add(ready.source.File, ready.source.LineOf(stepPath(i)), err)
	}
}

// checkSuits reports an experiment that cannot be run, or that lacks one of its view's plots.
func (k *checker) checkSuits(experimentJSON, viewJSON []byte) error {
	experiment, err := engine.Parse(experimentJSON)
	if err != nil {
		return err
	}
	shown, err := view.Parse(viewJSON)
	if err != nil {
		return err
	}
	return k.checkPanels(experiment, shown)
}

func (k *checker) checkPanels(experiment engine.Experiment, shown view.View) error {
	plan, err := engine.Prepare(experiment, k.host)
	if err != nil {
		return err
	}
	scene := view.NewScene(plan, shown)
	for _, panel := range shown.Panels {
		if !scene.Shows(panel) {
			return param.Errorf("view.panels", "the plot %q does not suit this experiment", panel)
		}
	}
	return nil
}
