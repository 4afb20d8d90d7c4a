package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"adaptlab/internal/slow"
)

func TestAClassIsAccessible(t *testing.T) {
	slow.SkipUnlessWanted(t)
	lab := startServer(t, "127.0.0.1:0")
	student := newPerson(t, lab)
	student.do(chromedp.EmulateViewport(320, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	checkPhone := func(what string) {
		student.checkAccessible(what)
		student.expectNone(what+" overflows", "overflow()")
		student.expectNone(what+" has targets under 36 px", "smallTargets(36)")
	}
	student.do(chromedp.Navigate(student.address("/join")))
	checkPhone("the form for a code")

	teacher := newPerson(t, lab).visit("/teach")
	teacher.expect("#ready", "NLMS")
	teacher.checkAccessible("an empty deck")
	teacher.openDeck(deckOf(numberStep))
	teacher.expect("#steps", "Step 1")
	teacher.checkAccessible("a step with a question")
	path, _ := teacher.present()
	teacher.click("#invite")
	teacher.checkAccessible("the invitation")
	teacher.click("#begin")

	student.visit(path).answer("2")
	checkPhone("a question")
	teacher.next()
	teacher.next()
	teacher.click(`[aria-label="Show the finished run"]`)
	teacher.checkAccessible("a histogram")
	student.expect("#poll", "Yes.")
	checkPhone("the reveal")

	teacher.click("#edit")
	teacher.click("#answers summary")
	teacher.checkAccessible("a deck with answers")
	teacher.do(chromedp.EmulateViewport(320, 640))
	teacher.settle()
	teacher.expectNone("the deck overflows", "overflow()")
	teacher.do(chromedp.EmulateViewport(760, 520))
	teacher.visit("/embed").checkAccessible("the embedded view")
}

func TestARevealedQuestionFitsTheScreen(t *testing.T) {
	var choices []string
	for i := range 8 {
		choices = append(choices, fmt.Sprintf(`"The weights spiral in to the optimum and stay there, case %d"`, i))
	}
	longChoices := strings.Replace(choiceStep, `"Yes", "No"`, strings.Join(choices, ", "), 1)
	teacher := newTeacher(t, startServer(t, "127.0.0.1:0"), longChoices)
	teacher.present()
	teacher.next()
	teacher.next()
	teacher.click(`[aria-label="Show the finished run"]`)

	// An element is in view if its last line is what a click there would hit.
	const inView = `((element, { x, width, bottom } = element.getBoundingClientRect()) =>
		element.contains(document.elementFromPoint(x + width / 2, bottom - 4)))(document.querySelector(%q))`
	for _, screen := range [][2]int64{{1280, 720}, {390, 844}} {
		teacher.do(chromedp.EmulateViewport(screen[0], screen[1]))
		for _, selector := range []string{"#poll li:last-child", "#poll .turnout", "[data-plot]", "#next"} {
			teacher.waitFor(inView, selector)
		}
	}
}
