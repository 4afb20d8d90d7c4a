package e2e

import (
	"slices"
	"strings"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"adaptlab/internal/slow"
)

func TestFiguresOffScreenAreNotRunUntilTheLessonIsPrinted(t *testing.T) {
	s, lesson := openLesson(t, "stability")
	s.reach(lesson.Figures[0].Name)
	fetched := value[int](s.page, `lesson.framesFetched()`)
	drawn := s.count(".lesson-figure:has(.chart)")
	if fetched != 1 || drawn != 1 {
		t.Errorf("%d frames were fetched and %d figures drawn, with one in view", fetched, drawn)
	}

	s.tap("#print")
	s.waitFor(`lesson.printed`)
	if printed := value[[]bool](s.page, `lesson.printed`); slices.Contains(printed, false) {
		t.Errorf("figures that were drawn for printing: %v", printed)
	}
	if s.count("#figure-map image") == 0 {
		t.Error("the stability map was printed without its cells")
	}
}

func TestAFinishedLessonPrintsAsFinished(t *testing.T) {
	slow.SkipUnlessWanted(t)
	s, _ := openLesson(t, "gain")
	s.storeProgress(finishedGain)
	s.open("/lessons/gain").reach("impulse")
	challenge := "#figure-one-step"

	// The browser's own menu cannot wait for the challenge to run.
	must(chromedp.Call(s.ctx, cdppage.PrintToPDF, cdppage.PrintToPDFParams{}))
	s.expect(challenge+".unloaded .print-note", "use the Print button")
	if goals := s.text(challenge + " .goals"); strings.Contains(goals, "Not yet") {
		t.Errorf("before it is judged, the solved challenge says %q", goals)
	}

	s.tap("#print")
	s.waitFor(`lesson.printed`)
	if goals := s.text(challenge + ":not(.unloaded) .goals"); !strings.Contains(goals, "✓ Met") {
		t.Errorf("the solved challenge was printed with %q", goals)
	}
}
