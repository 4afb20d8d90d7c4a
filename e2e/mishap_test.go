package e2e

import (
	"os"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"adaptlab/internal/slow"
)

func TestAVoteGoesOnWhileItsQuestionIsMended(t *testing.T) {
	slow.SkipUnlessWanted(t)
	lab := startServer(t, "127.0.0.1:0")
	teacher := newTeacher(t, lab, plainStep, choiceStep)
	path, _ := teacher.present()
	teacher.clicker(" ")
	teacher.waitFor(`document.querySelector('[aria-label=Pause]')`)
	teacher.next()
	student := newPerson(t, lab).visit(path)
	student.expect("#poll", "Does it arrive?")
	student.click("label.option:nth-of-type(2)")
	teacher.expect("#poll", "1 of 1")

	link := value[string](teacher, `location.hash`)
	value[bool](teacher, `new Promise((done) => { addEventListener('popstate', () => setTimeout(done, 0, true)); history.back() })`)
	teacher.settle()
	if value[string](teacher, `location.hash`) != link {
		t.Error("the browser's Back button changed the experiment under the question")
	}

	teacher.clickAndConfirm("#edit")
	teacher.fill("choices", "No\nYes")
	teacher.expect(".step-message", "starts afresh")
	teacher.fill("choices", "Yes\nNever")
	teacher.choose("#deck [name=right]", "1")
	teacher.expect(".step-message", "goes on with its 1 answer")
	teacher.do(chromedp.Reload())
	teacher.expect("#present", "Go on from step 2")
	student.expect("#room-status", "has a question")
	teacher.click("#present")
	student.expect("#poll label:has(:checked)", "Never")
	teacher.next()
	teacher.next()
	teacher.expect("#poll", "1 answer, 1 right")
}

func TestARoomThatWasNotEnded(t *testing.T) {
	slow.SkipUnlessWanted(t)
	lab := startServer(t, "127.0.0.1:0")
	teacher := newTeacher(t, lab, numberStep)
	path, _ := teacher.present()
	student := newPerson(t, lab).visit(path)
	student.answer("5")

	// With the presenter gone, a changed answer is not said to be in.
	teacher.do(chromedp.Navigate("about:blank"))
	student.expect("#room-status", "reconnecting")
	student.typeOver(answerBox, "2")
	student.expect("#poll", "has not reached the presenter")

	// Another tab goes on with the same class.
	secondTab := teacher.anotherTab("/teach")
	secondTab.click("#resume")
	student.expect("#poll", "Your answer is in: 2")
	secondTab.next()
	secondTab.next()
	secondTab.click("#lock")
	student.expect("#room-status", "locked")

	// The lock does not hold a class whose presenter has gone. The test shortens the wait for that.
	student.runScript(`window.setTimeout = ((real) => (act, ms) => real(act, ms > 10000 ? 100 : ms))(setTimeout)`)
	secondTab.do(chromedp.Navigate("about:blank"))
	student.waitFor(`!document.querySelector(%q).disabled`, stepSlider)

	// The next class gets the question afresh.
	secondTab.visit("/teach").expect("#present", "Present to a new class")
	secondTab.present()
	secondTab.expect("#poll", "0 of 0 have answered")
	student.expect("#room-status", "This room has ended")
}

// storeAsVersion1 gives a browser the storage that the first release left in the middle of a lecture.
func (p page) storeAsVersion1(name string) {
	p.t.Helper()
	stored := must(os.ReadFile("../internal/compat/testdata/v1/storage/" + name))
	p.do(chromedp.Navigate(p.address("/join")))
	p.runScript(`Object.assign(localStorage, %s)`, stored)
}

func TestALectureOfVersion1GoesOn(t *testing.T) {
	lab := startServer(t, "127.0.0.1:0")
	teacher := newPerson(t, lab)
	teacher.storeAsVersion1("presenter.json")
	// The page is opened ten minutes after the last question was asked.
	clock := cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: `Date.now = () => Date.parse('2027-01-04T17:00')`}
	must(chromedp.Call(teacher.ctx, cdppage.AddScriptToEvaluateOnNewDocument, clock))
	teacher.visit("/teach").expect("#place", "3 / 3")
	teacher.expect("#poll", "2 of 2 have answered")

	student := newPerson(t, lab)
	student.storeAsVersion1("student.json")
	student.visit("/join?room=" + value[string](student, `JSON.parse(localStorage['adaptlab.voter']).room`))
	student.expect("#poll label:has(:checked)", "Yes")
	student.click("label.option:nth-of-type(2)")
	student.expect("#poll", "Your answer is in")

	teacher.clickAndConfirm("#end")
	teacher.expectAnswers("Descent, week 3", "Descent-week-3-answers.csv",
		"2|At which μ does it diverge?|1|0", "2|At which μ does it diverge?|2.1|1", "2|At which μ does it diverge?|5|0",
		"3|Does it arrive?|No|0", "3|Does it arrive?|No|0")
}
