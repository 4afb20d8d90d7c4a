package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"adaptlab/internal/slow"
)

const shownCards = `.gallery[open] .card:not([hidden])`

func (p page) hasFocusOn(selector string) bool {
	p.t.Helper()
	return value[bool](p, `document.activeElement.matches(%q)`, selector)
}

func TestThePresetGalleryByKeyboard(t *testing.T) {
	p := openLab(t, "")
	if value[bool](p, `performance.getEntriesByType('resource').some(({ name }) => name.includes('thumbnails'))`) {
		t.Error("pictures were fetched before the gallery was opened")
	}
	p.press("#presets", kb.Enter)
	p.waitFor(`document.querySelector('.card[aria-current][value=three-filters] .thumbnail .as-contour')`)

	// The letter p, which is the projector's key elsewhere, goes to the search even from a card.
	p.do(chromedp.KeyEvent(kb.ArrowDown + "parabola"))
	p.waitFor(`document.querySelector(%q)?.value === 'gain-parabola'`, shownCards)
	p.do(chromedp.KeyEvent(kb.ArrowDown + kb.Enter))
	p.expect("#presets", "Descent on a parabola")
	if p.count(".gallery[open], .projector") != 0 || !p.hasFocusOn("#presets") {
		t.Error("the gallery should have closed, and given the focus back")
	}

	p.press("#presets", kb.Enter)
	p.do(chromedp.KeyEvent("zzz"))
	p.expect(".gallery [role=status]", "No presets match")
	p.do(chromedp.KeyEvent(kb.Escape + kb.ArrowDown + kb.ArrowRight + kb.ArrowDown))
	if !p.hasFocusOn(".card[value=batch-estimates]") {
		t.Error("down, right and down should lead to the second card of the second row")
	}

	p.do(chromedp.KeyEvent(kb.Escape))
	offered := p.optionsOf(`[aria-label="Plot in panel 2"]`)
	if !slices.Contains(offered, "weights") || slices.Contains(offered, "beam") {
		t.Errorf("a gain is offered the plots %q", offered)
	}
}

// The topic "Signals and frequencies" matches too, and its first card is another plot.
func TestEnterChoosesTheCardWhoseTitleWasTyped(t *testing.T) {
	slow.SkipUnlessWanted(t)
	const chooser = `[aria-label="Plot in panel 2"]`
	p := openLab(t, "")
	p.press(chooser, kb.Enter)
	p.do(chromedp.KeyEvent("freq" + kb.Enter))
	p.expect(chooser, "Frequency response")
}

func TestEverydayWordsFindAPreset(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := openLab(t, "")
	p.press("#presets", kb.Enter)
	p.do(chromedp.KeyEvent("noise cancelling headphones" + kb.Enter))
	p.expect("#presets", "drone")
}

func TestASymbolExplainsItself(t *testing.T) {
	const symbol = `.explained[aria-label="χ"]`
	p := openLab(t, "")
	expectClosed := func() { p.waitFor(`!document.querySelector('.explanation')`) }
	if bare := value[[]string](p, `[...document.querySelectorAll('#readouts thead th:not(:first-child), #facts > span, .limit')]
		.filter((element) => !element.querySelector('.explained')).map(({ textContent }) => textContent)`); len(bare) > 0 {
		t.Errorf("these do not explain themselves: %q", bare)
	}

	p.hover(p.box(symbol).at(0.5, 0.5))
	p.expect(".explanation", "The eigenvalue spread")
	p.do(chromedp.KeyEvent(kb.Escape))
	expectClosed()

	p.press(symbol, kb.Enter)
	p.do(chromedp.KeyEvent(kb.Tab))
	if !p.hasFocusOn(`.explanation a[href$="notation#eigenvalues"]`) {
		t.Error("Tab should reach the link to the notation")
	}
	p.do(chromedp.KeyEvent(kb.Tab))
	expectClosed()
	if !p.hasFocusOn(`[aria-label="Typed value of Eigenvalue spread χ"]`) {
		t.Error("Tab should go on to the control after the symbol")
	}

	p.click(`.explained[aria-label="Cost"]`)
	p.expect(".explanation", "multiplications")
	p.click("h1")
	expectClosed()

	const chip = `[data-field=meanPath]`
	p.hover(p.box(chip).at(0.5, 0.5))
	p.expect(".explanation", "the mean path")
	p.click(chip)
	expectClosed()
	p.press(`[data-field=stepContours]`, kb.Tab)
	p.expect(".explanation", "the mean path")
	p.press(chip, kb.Enter)
	expectClosed()
	p.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateTouch))
	p.settle()
	p.touch(chip)
	p.expect(".explanation", "the mean path")
	p.waitFor(`document.querySelector(%q).ariaPressed === 'true'`, chip)
}

func TestAPhonesFirstScreenHasAPlotAndTheThreeSliders(t *testing.T) {
	p := openLab(t, "")
	for _, screen := range [][2]int64{{360, 640}, {390, 844}} {
		p.do(chromedp.EmulateViewport(screen[0], screen[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		p.settle()
		for _, selector := range []string{"figure .charts", stepSlider, spreadSlider, tapsSlider} {
			if bottom := value[float64](p, `document.querySelector(%q).getBoundingClientRect().bottom`, selector); bottom > float64(screen[1]) {
				t.Errorf("on a screen of %v, %s ends at %v", screen, selector, bottom)
			}
		}
	}
	before := p.box(".page-header").Height
	p.enter(typedStep, "0.01")
	p.expect("#presets", "(changed)")
	if after := p.box(".page-header").Height; after != before {
		t.Errorf("a change took the header from %v px to %v", before, after)
	}
	p.click("#menu")
	p.click("#check")
	p.expect("#checker", "Run your own")
}
