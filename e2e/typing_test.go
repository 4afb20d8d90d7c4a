package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const undoButton = `.undo-bar .undo`

// touch taps the middle of an element with a finger.
func (p page) touch(selector string) {
	p.t.Helper()
	x, y := p.box(selector).at(0.5, 0.5)
	for _, event := range []input.DispatchTouchEventParams{
		{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: x, Y: y}}},
		{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}},
	} {
		must(chromedp.Call(p.ctx, input.DispatchTouchEvent, event))
	}
	p.nextFrame()
}

// keypad types over a box's text one character at a time, as a phone's keypad does, which sends no key codes.
func (p page) keypad(selector, text string) {
	p.t.Helper()
	p.touch(selector)
	p.waitFor(`document.activeElement.matches(%q)`, selector)
	p.runScript(`document.activeElement.select()`)
	for _, character := range text {
		must(chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: string(character)}))
	}
}

// The keypad has only digits and a comma. It has no Enter either, so a number is finished by a tap elsewhere.
func TestACommaKeypadOnAPhone(t *testing.T) {
	p := newTab(t, startServer(t, "127.0.0.1:0"))
	p.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.visit("/")
	typeStep := func(text string) {
		p.keypad(typedStep, text)
		p.touch("h1")
		p.settle()
	}
	expectStep := func(want float64) {
		t.Helper()
		if mu := p.experiment().Filters[1].Mu; mu != want {
			t.Errorf("μ = %v, want %v", mu, want)
		}
	}
	p.waitFor(`document.querySelector(%q).inputMode === 'decimal'`, typedStep)
	typeStep("0,11")
	expectStep(0.11)

	typeStep("1,125")
	p.expect("#sliders .entry-reason", "could mean 1.125 or 1125; type 1,1250 or 1125")
	p.expectInBox(typedStep+"[aria-invalid]", "1,125")
	expectStep(0.11)
	typeStep("1,1250")
	expectStep(1.125)

	// The lab's sliders are logarithmic. This figure's starting weight can be negative.
	const typed = `#figure-lucky .entry:has(.entry-sign) input`
	const sign = `#figure-lucky .entry-sign`
	p.do(chromedp.Navigate(p.address("/lessons/descent")))
	p.waitFor(`document.querySelector(%q)`, typed)
	p.box(typed)
	p.waitFor(`document.querySelector('#figure-lucky[aria-busy=false]')`)
	p.keypad(typed, "0,25")
	p.touch(sign)
	p.expectInBox(typed+":focus", "-0,25")
	p.waitFor(`document.querySelector('#figure-lucky [type=range][aria-valuetext="-0.25"]')`)
}

func TestTextThatCannotBeReadStaysAndIsMarked(t *testing.T) {
	p := openLab(t, "")
	opening := p.experiment()
	p.enter(typedStep, "0.1x")
	p.expect("#sliders .entry-reason", "0.1*x")
	p.typeOver(typedTaps, "7")
	p.press(typedTaps, kb.Backspace+kb.Enter)
	p.openBlock("Run")
	p.enter(`[name=seed]`, "1,000")

	// A new kind of scenario makes every control show its value again, and builds the form again.
	p.openSurface()
	p.enter(`[name="scenario.R"]`, "[1 0,5; 0,5 1]")
	p.expectInBox(`[name="scenario.R"]:focus`, "[1 0,5; 0,5 1]")
	p.expectInBox(typedStep+"[aria-invalid]", "0.1x")
	p.expectInBox(typedTaps+"[aria-invalid]", "")
	p.expectInBox(`[name=seed][aria-invalid]`, "1,000")
	if e := p.experiment(); e.Filters[1].Mu != opening.Filters[1].Mu || e.Scenario.R[0][1] != 0.5 {
		t.Errorf("the experiment is %s", e.text)
	}
}

func TestTheStartIsNeverLostSilently(t *testing.T) {
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify"}, "start": [1, 2, 3], "runs": 2, "filters": [{"algorithm": "lms"}]}`))
	expectStart := func(when string, want ...float64) {
		t.Helper()
		if start := p.experiment().Start; !slices.Equal(start, want) {
			t.Errorf("%s, the start is %v, want %v", when, start, want)
		}
	}
	p.enter(typedTaps, "0")
	p.expect("#sliders", "It must be at least 1")
	expectStart("after typing 0", 1, 2, 3)

	// The drag begins at one tap and ends at four, a quarter of the way to 256.
	p.slide(tapsSlider, 0.02, 0.265, nil)
	expectStart("after a drag through one tap", 1, 2, 3, 0)

	p.enter(typedTaps, "1")
	p.expect(".undo-bar", "removed the end of “Start”")
	p.click(undoButton)
	expectStart("after Undo", 1, 2, 3, 0)

	p.choose("#presets", "marble")
	p.expect(".undo-bar", "Your experiment was replaced")
	p.click(undoButton)
	expectStart("after undoing a preset", 1, 2, 3, 0)
}

func TestTapsCanMendAnExperimentThatANewFilterSpoils(t *testing.T) {
	p := openLab(t, linkTo(`{
		"scenario": {"kind": "identify"}, "filters": [{"algorithm": "lms"}], "taps": 4096, "runs": 1, "samples": 10}`))
	p.choose(`[aria-label="Add a filter"]`, "rls")
	p.waitFor(`!document.querySelector('#error').hidden`)
	p.enter(typedTaps, "4")
	p.expect("#filters", "RLS")
}

func TestASpreadTypedDuringAnOutageGoesToTheNewScenario(t *testing.T) {
	p := openLab(t, "")
	p.openBlock("Problem")
	if err := p.server.stop(); err != nil {
		t.Fatal(err)
	}
	p.runScript(`document.querySelector('[name="scenario.kind"][value=equalise]').click()`)
	p.expectInBox(typedSpread, "")
	p.typeOver(typedSpread, "20")
	p.do(chromedp.KeyEvent(kb.Enter))
	// Arithmetic is read by the server, and so waits for it.
	p.runScript(`document.querySelector('#setup .tab[data-block=Run]').click()`)
	p.typeOver(`[name=samples]`, "10^2")
	p.do(chromedp.KeyEvent(kb.Enter))

	p.server = startServer(t, p.server.addr)
	p.waitFor(`atob(location.hash.slice(1).replaceAll('-', '+').replaceAll('_', '/')).includes('"spread":20')`)
	p.settle()
	if e := p.experiment(); e.Scenario.Kind != "equalise" || e.Scenario.Spread != 20 || e.Samples != 100 || p.complaint() != "" {
		t.Errorf("the experiment is %s, and the page says %q", e.text, p.complaint())
	}
}
