package e2e

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"adaptlab/course"
)

// The other tests drive Chromium through its own protocol. This file has what the tests in Firefox and in WebKit share.

type jsonObject = map[string]any

// remoteDriver is a protocol that controls one tab of a browser. Its methods end the test if they fail.
type remoteDriver interface {
	// open loads a page, with the probes in it.
	open(address string)
	// evaluateText returns the text that a JavaScript promise resolves to.
	evaluateText(promise string) string
	// perform carries out WebDriver's input actions.
	perform(actions []jsonObject)
	screenshot() []byte
}

// remoteTab is a tab of Firefox or WebKit.
type remoteTab struct {
	remoteDriver
	t *testing.T
}

func allProbes() string { return probe + accessibilityProbe + lessonProbe }

// remoteValue returns the value of a JavaScript expression, or what that resolves to.
func remoteValue[T any](tab remoteTab, format string, args ...any) (result T) {
	tab.t.Helper()
	expression := fmt.Sprintf(format, args...)
	text := tab.evaluateText("Promise.resolve((" + expression + ")).then((value) => JSON.stringify(value ?? null))")
	if err := json.Unmarshal([]byte(text), &result); err != nil {
		tab.t.Fatalf("%s gave %s: %v", expression, text, err)
	}
	return result
}

func (tab remoteTab) run(format string, args ...any) {
	tab.t.Helper()
	remoteValue[any](tab, format, args...)
}

func (tab remoteTab) waitFor(format string, args ...any) {
	tab.t.Helper()
	deadline := time.Now().Add(patience)
	for !remoteValue[bool](tab, "Boolean("+format+")", args...) {
		if time.Now().After(deadline) {
			tab.t.Fatalf("never true: "+format, args...)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (tab remoteTab) waitForElement(selector string) {
	tab.t.Helper()
	tab.waitFor(`document.querySelector(%q)`, selector)
}

// drag presses in the middle of an element, and lets go some pixels to the right.
func (tab remoteTab) drag(selector string, pixels float64) {
	tab.t.Helper()
	x, y := remoteValue[box](tab, `probe.box(%q)`, selector).at(0.5, 0.5)
	steps := []jsonObject{
		{"type": "pointerMove", "x": int(x), "y": int(y)},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerMove", "x": int(x + pixels), "y": int(y), "duration": 100},
		{"type": "pointerUp", "button": 0},
	}
	tab.perform([]jsonObject{{"type": "pointer", "id": "mouse", "actions": steps}})
}

func (tab remoteTab) click(selector string) {
	tab.t.Helper()
	tab.drag(selector, 0)
}

// save writes a file that go test -artifacts leaves for a person to look at.
func (tab remoteTab) save(name string, content []byte) {
	tab.t.Helper()
	if err := os.WriteFile(filepath.Join(tab.t.ArtifactDir(), name), content, 0o600); err != nil {
		tab.t.Fatal(err)
	}
}

// inspect saves a screenshot, and fails if the page has thrown or is wider than the window.
func (tab remoteTab) inspect(name string) {
	tab.t.Helper()
	tab.run(`new Promise((done) => requestAnimationFrame(() => setTimeout(done)))`)
	tab.save(name+".png", tab.screenshot())
	if faults := remoteValue[[]string](tab, `[...faults, ...access.overflow()]`); len(faults) > 0 {
		tab.t.Errorf("%s: %q", name, faults)
	}
}

func (tab remoteTab) openLab(addr string) {
	tab.t.Helper()
	tab.open("http://" + addr + "/")
	tab.waitForElement(`#panels[aria-busy=false] .tick`)
}

// redraw makes a change in the lab, and waits for its finished picture.
func (tab remoteTab) redraw(change func()) {
	tab.t.Helper()
	frame := remoteValue[string](tab, `document.querySelector('#panels').dataset.frame`)
	change()
	tab.waitForElement(fmt.Sprintf(`#panels[aria-busy=false]:not([data-frame="%s"]) .tick`, frame))
}

// tryTheOpeningPage checks a curve's value, drags the starting weights, and drags the step size until the filters diverge.
func (tab remoteTab) tryTheOpeningPage() {
	t := tab.t
	t.Helper()
	tab.inspect("opening")
	// The noise power is 0.01, so steepest descent ends at −20 dB.
	learning := remoteValue[curve](tab, `probe.curve('learning', 'SD')`)
	end := learning.Points[len(learning.Points)-1][1]
	if math.Abs(end+20) > 2*learning.Pixel[1] {
		t.Errorf("SD ends at %v dB", end)
	}

	before := remoteValue[curve](tab, `probe.curve('surface', 'SD')`)
	tab.redraw(func() { tab.drag(`[data-handle=start]`, 40) })
	after := remoteValue[curve](tab, `probe.curve('surface', 'SD')`)
	moved := (after.Points[0][0] - before.Points[0][0]) / before.Pixel[0]
	if math.Abs(moved-40) > 4 {
		t.Errorf("a drag of 40 px moved the start by %v", moved)
	}

	tab.redraw(func() { tab.drag(stepSlider, 110) })
	tab.waitFor(`document.querySelector('#sentence').textContent.includes('diverge')`)
	tab.click(`#diagram [data-block=Plant]`)
	tab.inspect("diverging")
}

// workThroughLesson scrolls to each figure of a lesson, and answers each question.
func (tab remoteTab) workThroughLesson(addr string, lesson *course.Lesson) {
	tab.t.Helper()
	tab.open("http://" + addr + "/lessons/" + lesson.Name)
	tab.run(`document.fonts.ready.then(() => true)`)
	tab.inspect("top")
	for _, figure := range lesson.Figures {
		id := "#figure-" + figure.Name
		tab.run(`document.querySelector(%q).scrollIntoView({block: 'center'})`, id)
		tab.waitForElement(id + "[aria-busy=false] .tick")
		if figure.Question != nil {
			tab.click(id + " :is(label.option, .guess-input [type=range], .drawable)")
			tab.click(id + " .commit")
			tab.waitForElement(id + "[aria-busy=false]:not(.results-hidden) .reply b")
		}
		tab.inspect(figure.Name)
	}
}
