package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAClassIsAccessible(t *testing.T) {
	lab := startServer(t, "127.0.0.1:0")
	teacher, student := newPerson(t, lab).visit("/teach"), newPerson(t, lab)
	student.do(chromedp.EmulateViewport(320, 640, chromedp.EmulateMobile, chromedp.EmulateTouch), chromedp.Navigate(student.address("/join")))
	onPhone := func(what string) {
		student.checkAccessible(what)
		student.expectNone(what+" overflows", "overflow()")
		student.expectNone(what+" has targets under 36 px", "smallTargets(36)")
	}
	onPhone("the form for a code")
	teacher.expect("#ready", "NLMS")
	teacher.checkAccessible("an empty deck")
	teacher.openDeck(lectureDeck)
	teacher.expect("#steps", "The limit")
	teacher.click("#steps li:nth-child(2)")
	teacher.checkAccessible("a step with a question")
	path, _ := teacher.present()
	teacher.click("#invite")
	teacher.checkAccessible("the invitation")
	teacher.click("#begin")
	teacher.next()

	student.visit(path).answer("2")
	onPhone("a question")
	teacher.next()
	teacher.next()
	teacher.click(`[aria-label="Show the finished run"]`)
	teacher.checkAccessible("a histogram")
	student.expect("#poll", "Yes.")
	onPhone("the reveal")
	teacher.click("#edit")
	teacher.do(chromedp.EmulateViewport(320, 640))
	teacher.settle()
	teacher.expectNone("the deck overflows", "overflow()")
	teacher.do(chromedp.EmulateViewport(760, 520))
	teacher.visit("/embed").checkAccessible("the embedded view")
}
