package e2e

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"adaptlab/course"
	"adaptlab/course/question"
)

//go:embed lesson_probe.js
var lessonProbe string

// student is a tab on the course. Its methods that take a figure take the selector that reach returns.
type student struct{ page }

func newStudent(t testing.TB, s server) student {
	t.Helper()
	p := newTab(t, s)
	params := cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: lessonProbe}
	must(chromedp.Call(p.ctx, cdppage.AddScriptToEvaluateOnNewDocument, params))
	return student{p}
}

// openLesson starts a server, and opens one of its lessons.
func openLesson(t *testing.T, name string) (student, *course.Lesson) {
	t.Helper()
	s := newStudent(t, startLab(t))
	return s.open("/lessons/" + name), course.Builtin().Lessons.Lesson(name)
}

func (s student) open(path string) student {
	s.t.Helper()
	s.do(chromedp.Navigate("about:blank"), chromedp.Navigate(s.address(path)))
	value[bool](s.page, `document.fonts.ready.then(() => true)`)
	return s
}

// reach scrolls to a figure, waits for its plots, and returns its selector.
func (s student) reach(name string) string {
	s.t.Helper()
	figure := "#figure-" + name
	s.runScript(`document.querySelector(%q).scrollIntoView()`, figure)
	s.waitForPlots(figure)
	return figure
}

// waitForPlots looks twice, since a change makes the figure busy only at the next animation frame.
func (s student) waitForPlots(figure string) {
	s.t.Helper()
	for range 2 {
		s.nextFrame()
		s.waitForElement(figure + "[aria-busy=false] .tick")
	}
}

func (s student) waitForElement(selector string) {
	s.t.Helper()
	s.waitFor(`document.querySelector(%q)`, selector)
}

func (s student) tap(selector string) {
	s.t.Helper()
	s.do(chromedp.MouseClickXY(s.box(selector).at(0.5, 0.5)))
}

func (s student) keys(selector, keys string) {
	s.t.Helper()
	s.runScript(`document.querySelector(%q).focus()`, selector)
	s.do(chromedp.KeyEvent(keys))
}

// write replaces the text of a box by a number, and presses Enter.
func (s student) write(selector string, number float64) {
	s.t.Helper()
	s.typeOver(selector, fmt.Sprint(number))
	s.keys(selector, kb.Enter)
}

// pixelOf returns where a point of the figure's first chart is in the window.
func (s student) pixelOf(figure string, x, y float64) (left, top float64) {
	s.t.Helper()
	pixel := value[[2]float64](s.page, `lesson.locate(%q, %v, %v)`, figure, x, y)
	return pixel[0], pixel[1]
}

// guess enters a guess with the pointer or the keys, as a student would.
func (s student) guess(figure string, q *question.Question, guess question.Guess) {
	s.t.Helper()
	switch q.Kind {
	case question.Choice:
		s.tap(fmt.Sprintf("%s label.option:nth-of-type(%v)", figure, guess[0]+1))
	case question.Number:
		s.write(figure+" .guess-input .typed", guess[0])
	case question.Point:
		s.do(chromedp.MouseClickXY(s.pixelOf(figure, guess[0], guess[1])))
	case question.Sketch:
		x, y := s.pixelOf(figure, q.Knots[0], guess[0])
		s.mouse(input.DispatchMouseEventTypeMousePressed, x, y)
		for i := 1; i < len(guess); i++ {
			x, y = s.pixelOf(figure, q.Knots[i], guess[i])
			s.mouse(input.DispatchMouseEventTypeMouseMoved, x, y)
		}
		s.mouse(input.DispatchMouseEventTypeMouseReleased, x, y)
	}
}

// commit commits the guess, and waits for the reply and the results.
func (s student) commit(figure string) {
	s.t.Helper()
	s.keys(figure+" .commit", kb.Enter)
	s.waitForElement(figure + ":not(.results-hidden) .reply b")
	s.waitForPlots(figure)
}

func figureSlider(figure string, index int) string {
	return fmt.Sprintf("%s .figure-sliders .slider:nth-child(%d)", figure, index+1)
}

// work looks at a figure, and answers or solves it.
func (s student) work(spec *course.Figure) {
	s.t.Helper()
	figure := s.reach(spec.Name)
	if s.count(figure+" .explanation[hidden]") != 1 {
		s.t.Errorf("%s gives its explanation away", spec.Name)
	}
	if spec.Question != nil {
		s.answerRightly(figure, spec)
	}
	if spec.Challenge != nil {
		s.solve(figure, spec.Challenge)
	}
	if empty := value[[]string](s.page, `lesson.emptyPlots(%q)`, figure); len(empty) > 0 {
		s.t.Errorf("%s has empty plots: %v", spec.Name, empty)
	}
	s.expectNoFigureError(figure)
}

func (s student) answerRightly(figure string, spec *course.Figure) {
	s.t.Helper()
	const drawnByAFilter = " .chart :is(.f0, .f1, .f2, .f3, .f4, .s0, .s1)"
	if s.count(figure+drawnByAFilter) > 0 {
		s.t.Errorf("%s shows its result before there is a guess", spec.Name)
	}
	if s.count(figure+" .commit[aria-disabled=true]") != 1 {
		s.t.Errorf("%s can be committed before there is a guess", spec.Name)
	}
	s.guess(figure, spec.Question, spec.Key.Answer)
	s.commit(figure)
	if reply := s.text(figure + " .reply"); !strings.HasPrefix(reply, "Yes.") {
		s.t.Errorf("%s replies %q to its own answer", spec.Name, reply)
	}
	if s.count(figure+" .guess") == 0 {
		s.t.Errorf("%s does not show the guess", spec.Name)
	}
	if !value[bool](s.page, `lesson.isInWindow(%q)`, figure+" .reply") {
		s.t.Errorf("%s replies outside the window", spec.Name)
	}
}

// solve reads every hint, and then types the solution.
func (s student) solve(figure string, challenge *course.Challenge) {
	s.t.Helper()
	s.waitForElement(figure + " .goals[data-solved=false]")
	for range challenge.Hints {
		s.tap(figure + " button.hint")
	}
	if hints := s.count(figure + " .hints li"); hints != len(challenge.Hints) {
		s.t.Errorf("%s gave %d hints", figure, hints)
	}
	if challenge.SolutionRule != nil {
		s.writeRule(figure, challenge.SolutionRule)
	}
	for i, setting := range challenge.Solution {
		s.write(figureSlider(figure, i)+" .typed", setting)
	}
	s.waitForElement(figure + " .goals[data-solved=true]")
}

func (s student) expectNoFigureError(figure string) {
	s.t.Helper()
	if text := s.text(figure + " .figure-error"); text != "" {
		s.t.Errorf("%s says %q", figure, text)
	}
}

// writeRule types a rule's update, takes each offer of a slider, and types the parameters.
func (s student) writeRule(figure string, rule map[string]any) {
	s.t.Helper()
	s.typeOver(figure+" "+updateBox, rule["update"].(string))
	parameters, _ := rule["parameters"].(map[string]any)
	for s.count(figure+" .parameter") < len(parameters) {
		s.waitForElement(figure + " .offer")
		s.keys(figure+" .offer", kb.Enter)
		s.waitForPlots(figure)
	}
	for name, number := range parameters {
		box := figure + " " + parameterControl(name) + " .typed"
		s.typeOver(box, fmt.Sprint(number))
		s.keys(box, kb.Enter)
	}
}
