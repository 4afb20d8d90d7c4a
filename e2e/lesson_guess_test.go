package e2e

import (
	"math"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"adaptlab/course/question"
)

func TestAWrongGuessGetsItsOwnReplyAndIsKept(t *testing.T) {
	s, lesson := openLesson(t, "wiener")
	figure := s.reach("short")
	expectGuessAndReply := func() {
		s.expect(figure+" .reply", "Not quite. Copying the first two taps")
		wantX, wantY := s.pixelOf(figure, 1, 0.5)
		x, y := s.box(figure+" .dots.guess").at(0.5, 0.5)
		if math.Hypot(x-wantX, y-wantY) > 3 {
			t.Errorf("the guess is drawn at (%v, %v), want (%v, %v)", x, y, wantX, wantY)
		}
	}
	s.guess(figure, lesson.Figure("short").Question, question.Guess{1, 0.5})
	s.commit(figure)
	expectGuessAndReply()

	s.open("/lessons/wiener").reach("short")
	expectGuessAndReply()
}

func TestEverythingThatIsDraggedAlsoTakesKeys(t *testing.T) {
	s, _ := openLesson(t, "descent")
	figure := s.reach("first")
	// The point begins at the centre, (0.1, 0), and a key moves it by a fortieth of the height, 2.2.
	s.keys(figure+" .chart", strings.Repeat(kb.ArrowUp, 8))
	s.expect(figure+" .status", "(0.1, 0.44)")
	s.commit(figure)
	s.expect(figure+" .reply", "Yes.")

	// The start of this challenge is at w[0] = 2.6.
	figure = s.reach("lucky")
	s.keys(figure+" .chart", kb.ArrowRight)
	s.waitFor(`document.querySelector('%s .typed').value > 2.6`, figure)

	figure = s.open("/lessons/spread").reach("knee")
	// The axis runs from −30 to 5 dB, so the sketch begins at −12.5 and a key moves it by 0.875.
	s.keys(figure+" .chart", kb.ArrowRight+strings.Repeat(kb.ArrowUp, 4))
	s.expect(figure+" .status", "At 10, your curve is at −9.")
}

func TestAGuessIsWhatItsBoxHoldsNow(t *testing.T) {
	s, _ := openLesson(t, "modes")
	figure := s.reach("edge")
	box := figure + " .guess-input .typed"
	for _, keys := range []string{"5" + kb.Backspace, "5x"} {
		s.keys(box, keys)
		s.tap(figure + " .commit")
		s.waitForElement(figure + ".results-hidden .commit[aria-disabled=true]")
	}

	// A decimal comma works, and no Enter is needed.
	s.keys(box, kb.End+kb.Backspace+kb.Backspace+"1,11")
	s.tap(figure + " .commit")
	s.expect(figure+" .reply", "Yes.")
	s.expect(figure+" .tag.guess", "1.11")
}

func TestOnAPhoneAMinusCanBeTypedAndTheReplyIsInView(t *testing.T) {
	s, _ := openLesson(t, "equaliser")
	s.do(chromedp.EmulateViewport(390, 600, chromedp.EmulateMobile, chromedp.EmulateTouch))
	figure := s.reach("delay")
	s.keys(figure+" .guess-input .typed", "10,7")
	s.tap(figure + " .guess-input .entry-sign")
	s.commit(figure)
	s.expect(figure+" .reply", "Yes.")
	s.waitFor(`lesson.isInWindow(%q)`, figure+" .reply")
}

// swipe puts a finger down at (x, y), moves it up by so many pixels, and lifts it.
func (s student) swipe(x, y float64, pixels int) {
	s.t.Helper()
	send := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		params := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)}
		must(chromedp.Call(s.ctx, input.DispatchTouchEvent, params))
	}
	send(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: x, Y: y})
	for moved := 6; moved <= pixels; moved += 6 {
		send(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: x, Y: y - float64(moved)})
	}
	send(input.DispatchTouchEventTypeTouchEnd)
}

func TestAFingerThatScrollsOverAPlotPlacesNoPoint(t *testing.T) {
	s, _ := openLesson(t, "gain")
	s.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
	figure := s.reach("noisy")
	x, y := s.pixelOf(figure, 2, 3)
	s.swipe(x, y, 0)
	s.expect(figure+" .status", "Your point is")
	placed := s.text(figure + " .status")

	x, y = s.pixelOf(figure, 1, 1)
	scrolled := value[float64](s.page, `scrollY`)
	s.swipe(x, y, 60)
	s.waitFor(`scrollY > %v`, scrolled)
	if now := s.text(figure + " .status"); now != placed {
		t.Errorf("scrolling changed %q to %q", placed, now)
	}
}

// interceptGuesses starts a server whose replies to guesses are up to the given function.
func interceptGuesses(t *testing.T, intercept func(w http.ResponseWriter, passOn func())) server {
	t.Helper()
	return startServer(t, "127.0.0.1:0").behindProxy(t, func(lab http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, "/guess") {
				intercept(w, func() { lab.ServeHTTP(w, r) })
			} else {
				lab.ServeHTTP(w, r)
			}
		})
	})
}

func TestAGuessCannotBeRepeatedOrChangedWhileItsReplyIsOnItsWay(t *testing.T) {
	var guesses atomic.Int32
	released := make(chan struct{})
	release := sync.OnceFunc(func() { close(released) })
	defer release()
	s := newStudent(t, interceptGuesses(t, func(_ http.ResponseWriter, passOn func()) {
		guesses.Add(1)
		<-released
		passOn()
	}))
	figure := s.open("/lessons/modes").reach("double")
	s.tap(figure + " label.option:nth-of-type(4)")
	s.keys(figure+" .commit", kb.Enter+kb.Enter)
	// The controls are hidden by now, so only a script can still press them.
	s.runScript(`document.querySelector(%q).click()`, figure+" label.option:nth-of-type(2)")
	s.runScript(`document.querySelector(%q).click()`, figure+" .commit")
	release()

	s.expect(figure+" .reply", "Not quite. It is close to that")
	if guesses.Load() != 1 || s.count(figure+" .reply") != 1 {
		t.Errorf("%d guesses were sent, and %d replies shown", guesses.Load(), s.count(figure+" .reply"))
	}
	if stored := s.storedProgress(); !strings.Contains(stored, `"modes/double":{"values":[3]`) {
		t.Errorf("the progress is %s", stored)
	}
}

func TestAGuessOutlastsAFailedReply(t *testing.T) {
	var works atomic.Bool
	s := newStudent(t, interceptGuesses(t, func(w http.ResponseWriter, passOn func()) {
		if works.Load() {
			passOn()
		} else {
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	figure := s.open("/lessons/modes").reach("double")
	s.tap(figure + " label.option:nth-of-type(2)")
	s.tap(figure + " .commit")
	s.expect(figure+" .reply", "Your guess is kept")

	s.open("/lessons/modes").reach("double")
	s.expect(figure+" .reply", "Your guess is kept")
	if s.count(figure+" .guess-input[hidden]") != 1 {
		t.Error("the question is asked afresh")
	}
	works.Store(true)
	s.tap(figure + " .reply button")
	s.expect(figure+" .reply", "Yes.")
}
