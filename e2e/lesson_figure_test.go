package e2e

import (
	"math"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"adaptlab/course"
)

func TestFiguresTakeTurnsOnTheSocket(t *testing.T) {
	s, _ := openLesson(t, "descent")
	s.do(chromedp.EmulateViewport(1366, 6000))
	marble := s.reach("marble")
	ascent := s.reach("ascent")

	// From (−1.5, 1.2), p − Rw is (1.82, −0.1).
	s.tap(marble + ` [aria-label="Step forward"]`)
	s.expect(marble+" .worked", "1.82")

	// Stepping the second figure pauses the first, and shows the second's own start.
	s.tap(marble + ` [aria-label="Play"]`)
	s.tap(ascent + ` [aria-label="Step forward"]`)
	s.waitForElement(ascent + " .dots.now")
	s.waitForElement(marble + ` [aria-label="Play"]`)
	startX, startY := s.box(ascent+" .handle").at(0.5, 0.5)
	x, y := s.box(ascent+" .dots.now").at(0.5, 0.5)
	if math.Hypot(x-startX, y-startY) > 2 {
		t.Errorf("at n = 0 the climber is at (%v, %v), and its start at (%v, %v)", x, y, startX, startY)
	}

	s.write(marble+" .typed", -1)
	s.expect(marble+" .figure-error", "must be")
	s.tap(marble + " .tools button")
	s.expectTyped(marble, "0.25")
	s.waitForElement(marble + " .figure-error:empty")
}

// expectTyped waits for the box of the figure's first slider to hold the text.
func (s student) expectTyped(figure, text string) {
	s.t.Helper()
	s.expectInBox(figureSlider(figure, 0)+" .typed", text)
}

func TestALessonWorksUnderAPrefixAndOpensInTheLab(t *testing.T) {
	proxy := startServer(t, "127.0.0.1:0").under(t, "/course")
	s := newStudent(t, proxy).open("/course/lessons/modes")
	lesson := course.Builtin().Lessons.Lesson("modes")
	s.work(lesson.Figure("edge"))
	s.work(lesson.Figure("fastest"))
	if !value[bool](s.page, `[...document.fonts].every((font) => font.status === 'loaded')`) {
		t.Error("the mathematics font did not load")
	}

	s.visit(value[[]string](s.page, `lesson.links('#figure-fastest .open')`)[0])
	opened := s.experiment()
	solution := lesson.Figure("fastest").Challenge.Solution[0]
	if opened.Filters[0].Mu != solution || s.count("[data-plot=split]") != 1 {
		t.Errorf("the lab opened on %s", opened.text)
	}

	links := value[[]string](s.page, `[...document.querySelectorAll('.explained')].flatMap((symbol) => {
		symbol.click();
		return lesson.links('.explanation a');
	})`)
	if len(links) < 10 {
		t.Errorf("the lab's symbols have only these links to the notation: %v", links)
	}
	slices.Sort(links)
	for _, link := range slices.Compact(links) {
		if s.open(link).count("h2:target") != 1 {
			t.Errorf("%s leads nowhere", link)
		}
	}
}

func TestALessonIsHeardUntilItIsScrolledAway(t *testing.T) {
	s, _ := openLesson(t, "listen")
	figure := s.reach("echo")
	s.tap(figure + ` [data-signal=e]`)
	s.waitFor(`lesson.sampleRatesHeard[0] === 16000`)
	s.waitForElement(figure + " .playhead")
	s.expectInBox(figure+" .transport select", "16000")

	s.reach("whistle")
	s.reach("echo")
	s.waitForElement(figure + " [aria-label=Play]")
	// Had it played on to its end, there would be no playhead.
	s.waitForElement(figure + " .playhead")
}
