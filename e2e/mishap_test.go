package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

func TestALectureSurvivesItsPresenter(t *testing.T) {
	lab := startServer(t, "127.0.0.1:0")
	teacher := newPerson(t, lab).visit("/teach")
	teacher.openDeck(lectureDeck)
	teacher.expect("#steps", "The limit")
	idle := newTab(t, lab, chromedp.WithExistingBrowserContext(chromedp.FromContext(teacher.ctx).BrowserContextID)).visit("/teach")
	front := func(p page) { must(chromedp.Call(p.ctx, cdppage.BringToFront, cdp.Empty{})) }

	// What was revealed in a rehearsal is asked afresh.
	front(teacher)
	teacher.click("#rehearse")
	teacher.next()
	teacher.next()
	teacher.click("#edit")
	path, _ := teacher.present()
	teacher.clicker(" ")
	teacher.waitFor(`document.querySelector('[aria-label=Pause]') && document.querySelector('#place').textContent === '1 / 4'`)
	teacher.next()
	student := newPerson(t, lab).visit(path)
	student.waitFor(`document.querySelector('#poll .typed')`)
	student.do(chromedp.SendKeys("#poll .typed", "5.5"))
	student.expect("#poll", "Your answer is in: 5.5")
	teacher.expect("#poll", "1 of 1")

	// Another tab, the Back button, and a reload while the question is being mended.
	front(idle)
	idle.click("#steps li:nth-child(3) .name")
	front(teacher)
	link := value[string](teacher, `location.hash`)
	value[bool](teacher, `new Promise((done) => { addEventListener('popstate', () => setTimeout(done, 0, true)); history.back() })`)
	if teacher.settle(); value[string](teacher, `location.hash`) != link {
		t.Error("Back changed the experiment under the question")
	}
	value[bool](teacher, `window.confirm = () => true, true`)
	teacher.click("#edit")
	teacher.fill("prompt", "Mended?")
	teacher.fill("answer", "5.5")
	teacher.do(chromedp.Reload())
	teacher.expect("#present", "Go on from step 2")
	student.expect("#room-status", "has a question")
	teacher.click("#present")
	student.expect("#poll", "Mended?")
	teacher.next()
	teacher.next()
	teacher.expect("#poll", "1 answer, 1 right")

	// A presenter who leaves without ending does not hold the class.
	teacher.click("#lock")
	student.expect("#room-status", "locked")
	value[bool](student, `window.setTimeout = ((real) => (act, ms) => real(act, ms > 10000 ? 100 : ms))(setTimeout), true`) // spares the test the wait
	teacher.do(chromedp.Navigate("about:blank"))
	student.waitFor(`!document.querySelector(%q).disabled`, stepSlider)
	front(idle)
	if label := idle.text("#present"); !strings.Contains(label, "other tab") {
		t.Errorf("the idle tab offers %q", label)
	}
	idle.do(chromedp.Reload())
	student.expect("#room-status", "locked")
}
