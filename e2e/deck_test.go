package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"adaptlab/internal/slow"
)

func parseJSON[T any](text string) T {
	var parsed T
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		panic(err)
	}
	return parsed
}

func (p page) chooseByText(menu, text string) {
	p.t.Helper()
	const option = `[...document.querySelector(%q).options].find(({ text }) => text === %q)`
	p.waitFor(option, menu, text)
	p.choose(menu, value[string](p, option+".value", menu, text))
}

// summariseSteps describes each step of a deck file by its caption, step size, right answer and hidden marks.
func summariseSteps(deckFile string) (summaries []string) {
	type step struct {
		Caption    string
		Experiment struct{ Filters []struct{ Mu float64 } }
		Question   struct{ Hide []string }
		Key        struct{ Answer []float64 }
	}
	for _, s := range parseJSON[struct{ Steps []step }](deckFile).Steps {
		summary := fmt.Sprintf("%s %v %v %v", s.Caption, s.Experiment.Filters[0].Mu, s.Key.Answer, s.Question.Hide)
		summaries = append(summaries, summary)
	}
	return summaries
}

func TestBuildOrderSaveAndOpenADeck(t *testing.T) {
	lab := startServer(t, "127.0.0.1:0")
	p := newPerson(t, lab).visit("/")
	p.enter(typedStep, "0.123")
	p.runScript(`document.querySelector('a[href^=teach]').focus()`)
	p.do(chromedp.Navigate(value[string](p, `document.activeElement.href`)))
	p.settle()
	p.click("#add-step")
	p.choose("#deck [name=kind]", "choice")
	p.fill("prompt", "Which?")
	p.expect(".step-message", "two to eight choices")
	p.click("#present")
	p.expect("#teach-error", "step 1: there must be two")
	p.fill("choices", "That\nOther")
	p.choose("#deck [name=right]", "0")
	p.fill("choices", "This\nThat\nOther")
	p.click("#deck [name=hide-optimum]")

	// The caption is still being typed when the page is reloaded.
	p.fill("caption", "Mine")
	p.do(chromedp.Reload())
	p.settle()
	p.choose("#add-preset", "marble")
	p.chooseByText("#add-from", "Where is the edge? (question)")
	p.click(`[title="Move up"]`)
	p.enter(typedStep, "1.2")
	p.click(".keep")
	p.fill("answer", "1,11")
	p.click(`[title="Remove this step"]`)
	p.click("#undo-deck")

	text := p.visit("/teach").saved("#save-deck", "lecture.deck.json")
	want := []string{"Mine 0.123 [1] [optimum]", "Where is the edge? 1.2 [1.11] []", "A marble in the bowl 0.25 [] []"}
	if got := summariseSteps(text); !slices.Equal(got, want) {
		t.Errorf("saved %q", got)
	}

	other := newPerson(t, lab).visit("/teach")
	other.openDeck("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))
	other.expectStep("0.123")
	other.openDeck(strings.Replace(text, `"caption"`, `"captoin"`, 1))
	other.expect("#teach-error", `(did you mean "caption"?)`)
	other.openDeck("[1, 2]")
	other.expect("#teach-error", "could not be opened: it is not a deck.")
	again := other.saved("#save-deck", "lecture.deck.json")
	if !reflect.DeepEqual(parseJSON[any](again), parseJSON[any](text)) {
		t.Errorf("%s came back as %s", text, again)
	}
}

func TestRightWithinTakesAPercentageOfTheAnswer(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := newTeacher(t, startServer(t, "127.0.0.1:0"), numberStep)
	p.fill("tolerance", "25%")
	p.expect(".step-message", "from 1.5 to 2.5 count as right")
	p.fill("answer", "8")
	p.expect(".step-message", "from 6 to 10 count as right")
	p.fill("tolerance", "0.25")
	p.expect(".step-message", "from 7.75 to 8.25 count as right")
}

func TestAnOpenEditorLeavesThePlotsTheRestOfThePresentersPage(t *testing.T) {
	slow.SkipUnlessWanted(t)
	const plotsHaveTheRest = `(() => {
		const [controls, plots] = ['aside', '#panels'].map((part) => document.querySelector(part).getBoundingClientRect());
		return Math.abs(plots.left - controls.right) < 2 && innerWidth - plots.right < 2;
	})()`
	p := newTeacher(t, startServer(t, "127.0.0.1:0"), plainStep, numberStep)
	p.openBlock("Plant")
	p.waitFor(plotsHaveTheRest)
	p.click("#rehearse")
	p.click("#layout")
	p.waitFor(plotsHaveTheRest)
	p.click("#setup .done")
	p.choose("#filters select", "rule")
	p.waitFor(`document.documentElement.matches('.editing') && ` + plotsHaveTheRest)

	p.openBlock("Plant")
	p.click("#next")
	p.waitFor(`document.querySelector('#panels').getBoundingClientRect().left < 2`)
	p.waitFor(`!document.querySelector('#presets').checkVisibility()`)
	p.click("#layout")
	p.waitFor(`document.querySelector('#panels').getBoundingClientRect().left < 2`)
}

func TestTheStepsHoldStillWhenAQuestionBecomesReady(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := newTeacher(t, startServer(t, "127.0.0.1:0"), numberStep, plainStep)
	const position = `document.querySelector('#steps > li:last-child').offsetTop`
	p.fill("tolerance", "0")
	p.expect(".step-message", "Not ready")
	before := value[int](p, position)
	p.fill("tolerance", "0.2")
	p.expect(".step-message", "ready to ask")
	if after := value[int](p, position); after != before {
		t.Errorf("the next step moved from %d to %d", before, after)
	}
}

// doubleClick leaves time between the clicks for the page to change, as a hand does.
func (p page) doubleClick(selector string) {
	p.t.Helper()
	x, y := p.box(selector).at(0.5, 0.5)
	for count := 1; count <= 2; count++ {
		p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(count)))
		p.settle()
	}
}

func TestADoubleClickPressesNoOtherButton(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := newTeacher(t, startServer(t, "127.0.0.1:0"), plainStep, plainStep, choiceStep)
	p.doubleClick(`[title="Remove this step"]`)
	if steps := p.count("#steps > li"); steps != 2 {
		t.Fatalf("%d of 3 steps are left, want 2", steps)
	}
	p.present()
	for _, want := range []string{"Close and show answers", "Reveal", "Next"} {
		p.doubleClick("#next")
		if got := p.text("#next"); got != want {
			t.Fatalf("the button reads %q, want %q", got, want)
		}
	}
}

func TestTheEditorOpensOnTheStepThatWasPresented(t *testing.T) {
	slow.SkipUnlessWanted(t)
	steps := append(slices.Repeat([]string{plainStep}, 25), numberStep)
	p := newTeacher(t, startServer(t, "127.0.0.1:0"), steps...)
	p.click("#steps > li:last-child .name")
	p.click("#rehearse")
	p.click("#edit")
	for _, control := range []string{"#deck [name=prompt]", "#deck [name=answer]", "#present"} {
		p.waitFor(`((control) => {
			const { x, y, width, height } = control.getBoundingClientRect();
			return document.elementFromPoint(x + width / 2, y + height / 2) === control;
		})(document.querySelector(%q))`, control)
	}

	// A box whose text could not be read is still marked after a reload.
	p.fill("answer", "two")
	p.do(chromedp.Reload())
	p.expectInBox("#deck [name=answer][aria-invalid]", "")

	p.do(chromedp.SetUploadFiles("#backup-file", []string{fileOf(t, "notes.json", "{")}))
	p.expect("#backup-outcome", "nothing has changed")
	p.fill("answer", "2")
	p.waitFor(`document.querySelector('#backup-outcome').textContent === ''`)
}

func TestPresentAsksAboutTheLabsChanges(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := newTeacher(t, startServer(t, "127.0.0.1:0"), plainStep)
	p.enter(typedStep, "0.07")
	p.click("#present")
	p.click("#changes-keep")
	p.readInvitation()
	p.expect("#place", "1 / 1")
	p.expectStep("0.07")
}

func TestNoDeckIsLostToAnotherOrToDelete(t *testing.T) {
	p := newTeacher(t, startServer(t, "127.0.0.1:0"), numberStep, choiceStep)
	p.click("#new-deck")
	p.expect("#ready", "NLMS")
	p.click("#ready button")
	p.chooseByText("#deck-menu", "A test")
	p.click("#delete-deck")
	p.waitFor(`!document.querySelector('#deck-menu').textContent.includes('A test')`)
	p.click(".undo-bar .undo")
	p.do(chromedp.Reload())
	p.expect("#steps", "A choice")
	p.expect("#deck-menu", "System identification")
}

func TestADeckFileAndABackupCarryTheirRecordings(t *testing.T) {
	slow.SkipUnlessWanted(t)
	lab := startServer(t, "127.0.0.1:0")
	p := newPerson(t, lab).visit("/teach" + linkTo(awaitingData))
	p.bring(fileOf(t, "mine.csv", workedTable))
	p.click("#add-step")
	p.expect("#backup-summary", "Only in this browser")
	p.expect("#unkept", "This deck needs mine.csv")
	p.click("#keep-recordings")
	p.waitFor(`document.querySelector('#unkept').hidden`)
	today := value[string](p, `new Date().toLocaleDateString('sv')`)
	backup := p.saved("#back-up", "adaptlab-backup-"+today+".json")
	p.expect("#backup-summary", "has also been saved to a file")

	fromDeckFile := newPerson(t, lab).visit("/teach")
	fromDeckFile.openDeck(p.saved("#save-deck", "lecture.deck.json"))

	fromBackup := newPerson(t, lab).visit("/teach")
	restore := func(text string) {
		fromBackup.do(chromedp.SetUploadFiles("#backup-file", []string{fileOf(t, "backup.json", text)}))
	}
	restore(backup[:len(backup)/2])
	fromBackup.expect("#backup-outcome", "nothing has changed")
	restore(backup)
	fromBackup.expect("#backup-outcome", "Restored 1 deck.")
	fromBackup.chooseByText("#deck-menu", "Untitled deck")

	for _, other := range []page{fromDeckFile, fromBackup} {
		other.expectStep("0.1")
		other.settle()
		other.expectWorkedExample()
	}
}

func TestAClickerGoesThroughEachReadyDeck(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := newPerson(t, startLab(t)).visit("/teach")
	p.do(chromedp.EmulateViewport(1280, 720))
	p.expect("#ready", "NLMS")
	for deck := 1; deck <= 2; deck++ {
		p.click(fmt.Sprintf("#ready button:nth-of-type(%d)", deck))
		steps := p.count("#steps > li")
		// This is Rehearse, or Present on a published site.
		p.click("#launcher > :nth-last-child(1 of :not([hidden]))")
		p.expect("#place", "1 / ")
		captions := map[string]bool{}
		for presses := 0; presses < 2*steps && len(captions) < steps; presses++ {
			caption := p.text("#caption")
			captions[caption] = true
			plots := value[int](p, `[...document.querySelectorAll('[data-plot]')].filter((plot) => plot.offsetHeight > 300).length`)
			if plots < 1 || plots > 2 || p.text("#error") != "" {
				t.Errorf("%s: %d plots. %s", caption, plots, p.text("#error"))
			}
			// A subscript may reach a few pixels below the last line.
			if cut := value[int](p, `finding.scrollHeight - finding.clientHeight`); cut > 5 {
				t.Errorf("%s: %d pixels of the sentence are cut off", caption, cut)
			}
			p.next()
		}
		if steps < 12 || len(captions) != steps {
			t.Errorf("%d of %d steps were seen", len(captions), steps)
		}
		p.click("#end")
		p.click("#new-deck")
	}
}

func TestADeckOfVersion1Opens(t *testing.T) {
	p := newPerson(t, startServer(t, "127.0.0.1:0")).visit("/teach")
	p.openDeck(string(must(os.ReadFile("../internal/compat/testdata/v1/decks/lecture.json"))))
	p.expect("#steps", "A sketch")
	for step := 2; step <= 6; step++ {
		p.click(fmt.Sprintf("#steps > li:nth-child(%d) .name", step))
		if fault := p.text("#error"); fault != "" {
			t.Errorf("step %d: %s", step, fault)
		}
	}
	p.expectWorkedExample()
}
