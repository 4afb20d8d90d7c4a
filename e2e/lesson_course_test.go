package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"adaptlab/lessons"
)

// results selects whatever a filter has drawn.
const results = ` .chart :is(.f0, .f1, .f2, .f3, .f4, .s0, .s1)`

func TestAStudentWorksThroughEveryLesson(t *testing.T) {
	host, course := startServer(t, "127.0.0.1:0"), must(lessons.Load())
	for _, lesson := range course {
		t.Run(lesson.Name, func(t *testing.T) {
			s := newStudent(t, host).open("/lessons/" + lesson.Name)
			for _, f := range lesson.Figures {
				s.work(f)
				s.trySliders(f)
			}
			if sockets := value[int](s.page, `lesson.sockets`); sockets != min(1, len(lesson.Figures)) {
				t.Errorf("the page opened %d sockets", sockets)
			}
			value[bool](s.page, `document.querySelectorAll('details').forEach((fold) => { fold.open = true }), true`)
			s.do(chromedp.EmulateViewport(360, 740))
			value[bool](s.page, `new Promise((done) => requestAnimationFrame(() => setTimeout(done, 0, true)))`)
			if wide := value[[]string](s.page, `[document.documentElement, ...document.querySelectorAll('.prose p')].filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent.slice(0, 80))`); len(wide) > 0 {
				t.Errorf("too wide for a phone: %q", wide)
			}
		})
	}
	s := newStudent(t, host).open("/lessons")
	if finished := s.count(".path [data-finished]"); finished != len(course)-1 {
		t.Errorf("%d lessons are shown as finished", finished)
	}
}

// work looks at a figure, and answers or solves it.
func (s student) work(f *lessons.Figure) {
	s.t.Helper()
	figure := s.reach(f.Name)
	if (f.Question != nil || f.Challenge != nil) && s.count(figure+" .outcome[hidden]") != 1 {
		s.t.Errorf("%s gives its explanation away", f.Name)
	}
	switch {
	case f.Question != nil:
		if s.count(figure+results) > 0 || s.count(figure+" .commit[aria-disabled=true]") != 1 {
			s.t.Errorf("%s shows its result, or takes a commitment, before there is a guess", f.Name)
		}
		s.guess(figure, f.Question, f.Key.Answer)
		s.commit(figure)
		if reply := s.text(figure + " .reply"); !strings.HasPrefix(reply, "Yes.") || s.count(figure+" .guess") == 0 {
			s.t.Errorf("%s replies %q to its own answer, or does not show the guess", f.Name, reply)
		}
	case f.Challenge != nil:
		s.waitFor(`document.querySelector('%s .goals[data-solved=false]')`, figure)
		for range f.Challenge.Hints {
			s.tap(figure + " button.hint")
		}
		if hints := s.count(figure + " .hints li"); hints != len(f.Challenge.Hints) {
			s.t.Errorf("%s gave %d hints", f.Name, hints)
		}
		s.solve(figure, f.Challenge)
	}
	empty := value[[]string](s.page, `[...document.querySelectorAll('%s [data-plot]')].filter((plot) => !plot.querySelector('path.line, path.dots, image, canvas, .table:not([hidden]) td')).map((plot) => plot.dataset.plot)`, figure)
	if problem := s.text(figure + " .problem"); problem != "" || len(empty) > 0 {
		s.t.Errorf("%s: %q; empty plots: %v", f.Name, problem, empty)
	}
}

// trySliders takes each slider to its far end, which must change the picture.
func (s student) trySliders(f *lessons.Figure) {
	s.t.Helper()
	figure := "#figure-" + f.Name
	for i := range f.Sliders {
		slider := fmt.Sprintf("%s .knobs .slider:nth-child(%d) [type=range]", figure, i+1)
		picture := func() string { return value[string](s.page, `document.querySelector('%s .plots').innerHTML`, figure) }
		before, key := picture(), kb.Home
		if value[bool](s.page, `(({value, min, max}) => value - min < max - value)(document.querySelector(%q))`, slider) {
			key = kb.End
		}
		s.keys(slider, key)
		if s.rest(figure); picture() == before || s.text(figure+" .problem") != "" {
			s.t.Errorf("%s: slider %d changes nothing, or fails: %s", f.Name, i, s.text(figure+" .problem"))
		}
	}
}

// audit runs axe-core on the page, in both colour schemes.
func (s student) audit(axe string) {
	s.t.Helper()
	value[bool](s.page, `window.axe || (() => { %s })(), true`, axe)
	for _, scheme := range []string{"dark", "light"} {
		must(chromedp.Call(s.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}))
		for _, violation := range value[[]string](s.page, `axe.run({resultTypes: ['violations']}).then((r) => r.violations.map((v) => v.id + ': ' + v.nodes.map((n) => n.target).join(', ')))`) {
			s.t.Errorf("%s, %s: %s", value[string](s.page, `location.pathname`), scheme, violation)
		}
	}
}

func TestAxeFindsNothingInTheCourse(t *testing.T) {
	axe, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("axe-core is not installed; run npm ci")
	}
	s := newStudent(t, startServer(t, "127.0.0.1:0"))
	s.open("/lessons").audit(string(must(axe, err)))
	for _, lesson := range must(lessons.Load()) {
		s.open(fmt.Sprint("/lessons/", lesson.Name))
		// Odd lessons are seen finished and even ones fresh, which covers both states of each kind of task.
		for _, f := range lesson.Figures {
			if s.reach(f.Name); lesson.Number%2 == 1 {
				s.work(f)
			}
		}
		s.audit(string(axe))
	}
}
