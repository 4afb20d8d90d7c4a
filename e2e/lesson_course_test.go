package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"adaptlab/course"
	"adaptlab/internal/slow"
)

// Between them, two lessons have every kind of question. ADAPTLAB_SLOW asks for all the rest too.
func TestAStudentAnswersAndSolvesEverythingInTheCourse(t *testing.T) {
	for _, lesson := range course.Builtin().Lessons {
		isInSample := slices.Contains([]string{"wiener", "spread", "notation"}, lesson.Name)
		if !isInSample && !slow.Wanted() {
			continue
		}
		t.Run(lesson.Name, func(t *testing.T) { workThroughLesson(t, lesson.Name) })
	}
}

func workThroughLesson(t *testing.T, name string) {
	s, lesson := openLesson(t, name)
	for _, spec := range lesson.Figures {
		s.work(spec)
		s.trySliders(spec)
	}
	if sockets := value[int](s.page, `lesson.sockets`); sockets != min(1, len(lesson.Figures)) {
		t.Errorf("the page opened %d sockets", sockets)
	}

	s.unfold()
	s.do(chromedp.EmulateViewport(360, 740))
	s.nextFrame()
	if tooWide := value[[]string](s.page, `lesson.tooWide()`); len(tooWide) > 0 {
		t.Errorf("too wide for a phone: %q", tooWide)
	}

	if lesson.Number > 0 {
		s.open("/lessons").waitForElement("[data-lesson=" + name + "][data-finished]")
	}
}

// trySliders takes each slider to its far end, which must change the plots.
func (s student) trySliders(spec *course.Figure) {
	s.t.Helper()
	figure := "#figure-" + spec.Name
	for i := range spec.Sliders {
		slider := figureSlider(figure, i) + " [type=range]"
		before := value[string](s.page, `lesson.plotsHTML(%q)`, figure)
		if value[bool](s.page, `lesson.isInLowerHalf(%q)`, slider) {
			s.keys(slider, kb.End)
		} else {
			s.keys(slider, kb.Home)
		}
		s.waitForPlots(figure)
		if value[string](s.page, `lesson.plotsHTML(%q)`, figure) == before {
			s.t.Errorf("%s: slider %d changes nothing", spec.Name, i)
		}
		s.expectNoFigureError(figure)
	}
}
