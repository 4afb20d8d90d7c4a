package e2e

import (
	_ "embed"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"adaptlab/course"
	"adaptlab/internal/slow"
)

//go:embed accessibility_probe.js
var accessibilityProbe string

// inspect calls one of the checks in accessibility_probe.js.
func inspect[T any](p page, format string, args ...any) T {
	p.t.Helper()
	p.runScript("%s", accessibilityProbe)
	return value[T](p, "access."+format, args...)
}

// expectNone reports the faults that one of those checks finds.
func (p page) expectNone(what, check string) {
	p.t.Helper()
	if faults := inspect[[]string](p, "%s", check); len(faults) > 0 {
		p.t.Errorf("%s:\n%s", what, strings.Join(faults, "\n"))
	}
}

// checkAccessible runs all of axe-core's standard rules on the page as it is now, in both themes.
// Without axe-core it skips the test, so call it from a test or subtest of its own.
func (p page) checkAccessible(what string) {
	p.t.Helper()
	axe, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
	if err != nil && os.Getenv("CI") == "" {
		p.t.Skip("there is no axe-core; run npm ci")
	}
	if err != nil {
		p.t.Fatal(err)
	}
	if !value[bool](p, `'axe' in window`) {
		p.runScript("%s", axe)
	}
	p.expectNone(what+", light", "violations()")
	p.prefer("prefers-color-scheme", "dark")
	p.expectNone(what+", dark", "violations(['color-contrast', 'link-in-text-block'])")
	p.prefer("prefers-color-scheme", "light")
}

// sheets returns a selector for each button of the page's header that opens a sheet.
func (p page) sheets() []string {
	return value[[]string](p, `[...document.querySelectorAll('.page-header [aria-controls]')]
		.filter((button) => button.checkVisibility())
		.map(({id}) => '#' + id)`)
}

// unfold opens every details element.
func (p page) unfold() {
	p.runScript(`for (const details of document.querySelectorAll('details')) details.open = true`)
}

func TestAxeFindsNothingInTheLab(t *testing.T) {
	p := openLab(t, "")
	p.checkAccessible("the opening page")
	for _, sheet := range p.sheets() {
		p.click(sheet)
		p.checkAccessible(sheet)
		p.press(sheet, kb.Escape)
	}
	p.click("#presets")
	p.checkAccessible("the gallery of presets")
	p.do(chromedp.KeyEvent(kb.Escape))
	p.click(".limit .explained")
	p.checkAccessible("an explanation")
	p.do(chromedp.KeyEvent(kb.Escape))
	p.click(`[data-plot=taps] .as-table`)
	p.click(`[aria-label="Step forward"]`)
	p.openBlock("Input")
	p.enter(typedStep, "0.9")
	p.checkAccessible("the setup, a table, paused playback and divergence")
	p.openSurface()
	p.enter(`[name="scenario.R"]`, "[1 2; 2 1]")
	p.expect("#error", "not positive semi-definite")
	p.enter(typedStep, "1,000")
	p.checkAccessible("an error, unreadable text and an offer of Undo")

	p.visit("/")
	p.choose("#presets", "equaliser-widths")
	p.choose(`figure:first-child .title`, "bowl")
	p.expect(`[data-plot=sweep] .table`, "measured")
	p.do(chromedp.EmulateViewport(320, 640))
	p.checkAccessible("a canvas and a wide table on a phone")
}

// Odd lessons are seen finished and on a phone, and even ones fresh, which covers both states of each kind of task.
// This takes the first lesson and the notation page or, if ADAPTLAB_SLOW is set, all.
func TestAxeFindsNothingInTheCourse(t *testing.T) {
	s := newStudent(t, startServer(t, "127.0.0.1:0"))
	s.open("/lessons").checkAccessible("the course")
	for _, lesson := range course.Builtin().Lessons {
		isInSample := lesson.Number <= 1
		if !isInSample && !slow.Wanted() {
			continue
		}
		finished := lesson.Number%2 == 1
		s.do(chromedp.EmulateViewport(1366, 768))
		s.open("/lessons/" + lesson.Name)
		for _, f := range lesson.Figures {
			s.reach(f.Name)
			if finished {
				s.work(f)
			}
		}
		if finished {
			s.unfold()
			s.do(chromedp.EmulateViewport(320, 640))
		}
		s.checkAccessible(lesson.Name)
	}
}

// 320 px is a window of 1280 px at 400% zoom. The next two are common screens at 200%.
func TestThePagesReflow(t *testing.T) {
	slow.SkipUnlessWanted(t)
	s := newStudent(t, startServer(t, "127.0.0.1:0"))
	check := func(what string) {
		for _, size := range [][2]int64{{320, 256}, {683, 384}, {960, 540}} {
			s.do(chromedp.EmulateViewport(size[0], size[1]))
			s.nextFrame()
			s.expectNone(fmt.Sprint(what, " at ", size), "overflow()")
		}
	}
	s.visit("/").openBlock("Input")
	check("the lab")
	for _, sheet := range s.sheets() {
		s.click(sheet)
		check(sheet)
		s.press(sheet, kb.Escape)
	}
	s.open("/lessons")
	check("the course")
	for _, name := range []string{"gain", "notation"} {
		s.open("/lessons/" + name)
		for _, f := range course.Builtin().Lessons.Lesson(name).Figures {
			s.reach(f.Name)
		}
		s.unfold()
		check(name)
	}
}

func TestZoomEnlargesTheType(t *testing.T) {
	p := openLab(t, "")
	size := func(zoom float64) float64 {
		p.do(chromedp.EmulateViewport(int64(1366/zoom), int64(768/zoom)))
		return zoom * value[float64](p, `Number.parseFloat(getComputedStyle(document.body).fontSize)`)
	}
	usual, larger, doubled := size(1), size(1.1), size(2)
	if larger <= usual || doubled < 2*usual {
		t.Errorf("the type is %v px, %v at 110%% and %v at 200%%", usual, larger, doubled)
	}
}

func TestControlsSuitAFinger(t *testing.T) {
	s := newStudent(t, startServer(t, "127.0.0.1:0"))
	s.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	check := func(what string) { s.expectNone(what+" has targets under 36 px", "smallTargets(36)") }
	s.visit("/").unfold()
	// The guides load after the first picture.
	s.waitFor(`document.querySelector('#guide-try').checkVisibility()`)
	check("the lab")
	s.openBlock("Input")
	s.unfold()
	check("the setup")
	s.click("#setup .done")
	for _, sheet := range s.sheets() {
		s.press(sheet, kb.Enter)
		check(sheet)
	}
	s.open("/lessons/gain")
	for _, f := range course.Builtin().Lessons.Lesson("gain").Figures {
		s.reach(f.Name)
	}
	check("a lesson")
}

func TestNothingMovesUnasked(t *testing.T) {
	p := openLab(t, "")
	p.prefer("prefers-reduced-motion", "reduce")
	p.choose("#presets", "marble")
	moving := value[int](p, `document.getAnimations().length`)
	if moving > 0 || p.count(`[aria-label=Pause]`) > 0 {
		t.Errorf("%d animations are running, or playback started by itself", moving)
	}
}

func TestADragIsSpokenOfOnce(t *testing.T) {
	p := openLab(t, "")
	waitUntilSentenceIsSpoken := func() {
		p.expectSpoken(value[string](p, `document.querySelector('#sentence').textContent`))
	}
	waitUntilSentenceIsSpoken()
	before := p.text("#sentence")
	inspect[bool](p, "listen()")
	// The page's clock stands still, so however slow the machine is, the drag has no pause in it.
	inspect[bool](p, "holdTimers()")
	p.slide(stepSlider, 0.55, 0.7, nil)
	p.slide(spreadSlider, 0.35, 0.2, nil)
	inspect[bool](p, "releaseTimers()")
	waitUntilSentenceIsSpoken()
	if spoken := value[[]string](p, `spoken`); len(spoken) != 1 || spoken[0] == before {
		t.Errorf("a screen reader was told %q", spoken)
	}
}
