package e2e

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"adaptlab/internal/slow"
)

const descentPath = `path.line[data-name="SD"]`

// expectAnswers downloads the answers to a deck, and compares each row's step, question, answer and mark.
func (p page) expectAnswers(deckTitle, fileName string, want ...string) {
	p.t.Helper()
	text := strings.TrimPrefix(p.saved("#save-answers", fileName), "\ufeff")
	rows := must(csv.NewReader(strings.NewReader(text)).ReadAll())
	var got []string
	for _, row := range rows[1:] {
		cell := func(heading string) string { return row[slices.Index(rows[0], heading)] }
		if cell("deck") != deckTitle || cell("lecture") == "" {
			p.t.Errorf("%q does not name its deck and lecture", row)
		}
		got = append(got, strings.Join([]string{cell("step"), cell("question"), cell("answer"), cell("right")}, "|"))
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		p.t.Errorf("the answers are %q, want %q", got, want)
	}
}

func TestStudentsFollowExploreAndComeBack(t *testing.T) {
	lab := startServer(t, "127.0.0.1:0")
	teacher := newTeacher(t, lab, plainStep)
	path, code := teacher.present()
	secret := value[string](teacher, `JSON.parse(localStorage['adaptlab.room']).ticket.secret`)
	if value[bool](teacher, `isSecureContext || (document.documentElement.outerHTML + location).includes(%q)`, secret) {
		t.Fatal("the page is a secure context, or shows the room's secret")
	}

	ann := newPerson(t, lab).visit(path)
	ben := newPerson(t, lab)
	ben.do(chromedp.Navigate(ben.address("/join")), chromedp.SendKeys("#code", "nope"+kb.Enter))
	ben.expect("#join-error", "no room has this code")
	ben.do(chromedp.Navigate(ben.address("/join")), chromedp.SendKeys("#code", strings.ToLower(code)+kb.Enter))
	teacher.expect("#audience", "2 following")

	teacher.enter(typedStep, "0.1")
	for _, student := range []page{ann, ben} {
		student.expect("#caption", "<b>One filter</b>")
		student.expectStep("0.1")
	}
	ann.settle()
	own := teacher.curve("learning", "LMS")
	followed := ann.curve("learning", "LMS")
	isAstray := func(point [2]float64) bool { return own.pixelsFrom(point) > 2*pixelTolerance }
	if len(followed.Points) < len(own.Points)/2 || slices.ContainsFunc(followed.Points, isAstray) {
		t.Errorf("the presenter sees %v, and a student %v", own.Points[:5], followed.Points[:5])
	}
	teacher.click(`[aria-label="Play"]`)
	ben.waitFor(`document.querySelector('.playhead') && document.querySelector('[aria-label="Pause"]')`)
	teacher.click(`[aria-label="Pause"]`)
	ben.waitFor(`document.querySelector('.position').textContent === %q`, teacher.text(".position"))
	teacher.click(`[aria-label="Show the finished run"]`)
	ben.waitFor(`!document.querySelector('.playhead')`)

	// A student comes back by a tap, when called, and when the room is locked.
	ann.enter(typedStep, "0.02")
	teacher.expect("#audience", "1 following, 1 exploring")
	teacher.enter(typedStep, "0.2")
	ben.expectStep("0.2")
	ann.expectStep("0.02")
	ann.checkPlots()
	ann.click("#rejoin")
	ann.expectStep("0.2")
	for _, button := range []string{"#call-back", "#lock"} {
		ben.enter(typedStep, "0.03")
		ben.expect("#room-status", "Exploring")
		teacher.click(button)
		ben.expectStep("0.2")
	}
	ben.waitFor(`document.querySelector(%q).disabled`, stepSlider)
}

func TestAVoteLastsThroughARestartAndAReload(t *testing.T) {
	slow.SkipUnlessWanted(t)
	lab := startServer(t, "127.0.0.1:0")
	teacher := newTeacher(t, lab, numberStep)
	path, _ := teacher.present()
	ann := newPerson(t, lab).visit(path)
	ben := newPerson(t, lab).visit(path)
	ann.answer("5")
	ann.press(answerBox, kb.Backspace)
	ann.expect("#poll", "You have no answer in")
	ben.answer("1")
	teacher.expect("#poll", "1 of 2 have answered")
	if ann.count(descentPath) > 0 || teacher.count(descentPath) > 0 {
		t.Error("the result is drawn before the reveal")
	}

	ben.do(chromedp.Navigate("about:blank"))
	if err := lab.stop(); err != nil {
		t.Fatal(err)
	}
	ann.expect("#room-status", "Connecting")
	ann.typeOver(answerBox, "2,1")
	ann.expect("#poll", "has not reached the presenter")
	startServer(t, lab.addr)
	ann.expect("#poll", "Your answer is in: 2.1")
	teacher.do(chromedp.Reload())
	teacher.expect("#poll", "2 of 2 have answered")

	teacher.next()
	ann.expect("#poll", "closed, and your answer is counted")
	if teacher.count(".bins [data-count]") != 2 || strings.Contains(ann.text("#poll"), "the answer") {
		t.Errorf("the presenter sees %q, and a student %q", teacher.text("#poll"), ann.text("#poll"))
	}
	teacher.next()
	teacher.expect("#poll", "2 answers, 1 right")
	ann.expect("#poll", "Yes. Twice the inverse")
	ann.waitFor(`document.querySelector(%q)`, descentPath)
	ben.visit(path).expect("#poll", "Not quite")

	teacher.clickAndConfirm("#end")
	ann.expect("#room-status", "This room has ended")
	// The apostrophe keeps a spreadsheet from running the question as a formula.
	teacher.expectAnswers("A test", "A-test-answers.csv",
		"1|'=At which μ does it diverge?|1|0", "1|'=At which μ does it diverge?|2.1|1")
	teacher.click("#answers summary")
	teacher.click("#lectures .delete")
	teacher.waitFor(`document.querySelector('#answers').hidden`)
	teacher.click(".undo-bar .undo")
	teacher.expect("#answers:not([hidden])", "2 answers to 1 question")
}

func TestAPointAndAChoiceFromTwoTabsOfOnePhone(t *testing.T) {
	slow.SkipUnlessWanted(t)
	lab := startServer(t, "127.0.0.1:0")
	teacher := newTeacher(t, lab, pointStep, choiceStep)
	path, _ := teacher.present()
	student := newPerson(t, lab).visit(path)
	student.expect("#poll", "Where does it land?")
	student.do(chromedp.MouseClickXY(student.box(`[data-plot="surface"] .chart`).at(0.4, 0.5)))
	teacher.expect("#poll", "1 of 1")
	teacher.next()
	teacher.waitFor(`document.querySelector('.dots.guess')?.getAttribute('d').split('M').length === 2`)
	teacher.next()
	teacher.next()

	student.expect("#poll", "Does it arrive?")
	student.click("label.option:nth-of-type(1)")
	secondTab := student.anotherTab(path)
	secondTab.expect("#poll label:has(:checked)", "Yes")
	secondTab.click("label.option:nth-of-type(2)")
	secondTab.expect("#poll", "Your answer is in")
	student.bringToFront()
	student.expect("#poll label:has(:checked)", "No")
	teacher.expect("#poll", "1 of 1")
}

func TestAPresentersRecordingReachesTheRoomOnlyWhenTheySaySo(t *testing.T) {
	lab := startServer(t, "127.0.0.1:0")
	teacher := newPerson(t, lab).visit("/teach" + linkTo(awaitingData))
	path, _ := teacher.present()
	student := newPerson(t, lab).visit(path)
	teacher.click("#layout")
	teacher.bring(fileOf(t, "mine.csv", workedTable))
	teacher.expect("#presenter-warning", "they can hear and download mine.csv")
	student.expectSignal("d", 7, 7)
	teacher.click("#share-recordings")
	student.waitFor(`document.querySelector('.position').textContent === 'n = 3'`)
	student.expectWorkedExample()
	student.enter(typedStep, "0.2")
	student.expectSignal("LMS e", 1, -0.4, 2.04)
}

func TestTheInvitationSaysWhenStudentsCannotReachIt(t *testing.T) {
	teacher := newPerson(t, startServer(t, "127.0.0.1:0")).visit("/teach")
	teacher.present()
	_, port, _ := strings.Cut(teacher.server.addr, ":")
	teacher.expect("#unreachable", "--addr :"+port+"”")
}

func TestPresentingWithAKeyAndAPublicAddress(t *testing.T) {
	lab := startServer(t, "127.0.0.1:0", "--public-url", "https://lab.example/dsp", "--presenter-key", "sesame")
	teacher := newPerson(t, lab).visit("/teach")
	teacher.waitFor(`!document.querySelector('#key-form').hidden`)
	teacher.enter("#key", "wrong")
	teacher.expect("#teach-error", "presenter key, and that is not it")
	teacher.enter("#key", "sesame")
	teacher.expect("#ready", "From steepest descent to NLMS")
	teacher.present()
	teacher.waitFor(`document.querySelector('#join-link').href.startsWith('https://lab.example/dsp/join?room=')`)
	teacher.waitFor(`document.querySelector('#unreachable').hidden`)

	teacher.do(chromedp.Reload())
	teacher.expect("#audience", "0 following")
	teacher.expect("#invite", "Room")
	if stored := value[string](teacher, `JSON.stringify([localStorage, sessionStorage])`); strings.Contains(stored, "sesame") {
		t.Errorf("the browser keeps the key: %s", stored)
	}
	teacher.waitFor(`document.querySelector('#presenter-warning').textContent === ''`)
}
