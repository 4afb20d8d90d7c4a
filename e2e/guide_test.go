package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"adaptlab/course"
)

const guideIsHidden = `!document.querySelector('#guide')?.checkVisibility()`

func (p page) expectGuide(words string) {
	p.t.Helper()
	p.waitFor(`document.querySelector('#guide-words').checkVisibility({visibilityProperty: true})`)
	p.expect(`#guide-words`, words)
}

func TestTheOpeningGuideLeadsThroughTheSliders(t *testing.T) {
	guide := course.Builtin().Guides["three-filters"]
	p := openLab(t, "")
	p.expectGuide(guide.About)
	p.waitFor(`document.querySelector('#guide-lesson').href.endsWith('/lessons/lms')`)
	for i, want := range []struct{ box, value string }{{typedStep, "0.1"}, {typedSpread, "1"}, {typedTaps, "24"}, {typedStep, "0.02"}} {
		p.press(`#guide-try`, kb.Enter)
		p.expectGuide(guide.Tries[i].Result)
		p.expectInBox(want.box, want.value)
	}
	p.waitFor(`document.activeElement.id === 'guide-back'`)
	p.click(`#guide-back`)
	p.expectGuide(guide.Tries[2].Result)
	p.runScript(`history.back()`)
	p.expectGuide(guide.Tries[3].Result)
	p.click(`#projector`)
	p.waitFor(`document.querySelector('#guide-lesson').checkVisibility()`)
}

func TestTheGuideSaysNothingOfAnotherPicture(t *testing.T) {
	about := course.Builtin().Guides["three-filters"].About
	p := openLab(t, "")
	p.expectGuide(about)
	plots := p.box(`#panels`)
	for _, change := range []func(){
		func() { p.slide(spreadSlider, 0.35, 0.2, nil) },
		func() { p.click(`figure[data-plot=learning] .choice button[aria-pressed=false]`) },
	} {
		change()
		p.expect(`#guide-back`, "Back to the guide")
		if words := p.text(`#guide-words`) + p.text(`#guide-try`); strings.TrimSpace(words) != "" {
			t.Errorf("after a change, the guide says %q", words)
		}
		if now := p.box(`#panels`); now != plots {
			t.Errorf("the plots moved from %v to %v", plots, now)
		}
		p.click(`#guide-back`)
		p.expectGuide(about)
	}

	// An assignment is a link that locks or hides something.
	p.runScript(`{
		const state = JSON.parse(atob(location.hash.slice(1).replaceAll('-', '+').replaceAll('_', '/')));
		location.hash = btoa(JSON.stringify({...state, view: {hide: ['readouts']}}));
	}`)
	p.waitFor(guideIsHidden)
	for _, path := range []string{"/embed", "/teach"} {
		if p.visit(path).count(`#guide`) > 0 {
			t.Errorf("%s has a guide", path)
		}
	}
}

func TestThePublishedLabHasItsGuides(t *testing.T) {
	guide := course.Builtin().Guides["three-filters"]
	p := newTab(t, startPublished(t)).visit("/")
	p.expectGuide(guide.About)
	p.click(`#guide-try`)
	p.expectGuide(guide.Tries[0].Result)
	p.waitFor(`document.querySelector('#guide-lesson').href.endsWith('/lessons/lms/')`)
}

func TestADoubleClickMakesOneTry(t *testing.T) {
	guide := course.Builtin().Guides["three-filters"]
	p := openLab(t, "")
	p.expectGuide(guide.About)
	p.doubleClick(`#guide-try`)
	p.expectGuide(guide.Tries[0].Result)

	p.doubleClick(`#presets`)
	if p.count(".gallery[open]") != 1 {
		t.Fatal("a double click should leave the gallery open")
	}
	p.runScript(`history.back()`)
	p.waitFor(`!document.querySelector('.gallery[open]')`)
}

func TestATryKeepsItsPresetsName(t *testing.T) {
	guide := course.Builtin().Guides["three-filters"]
	p := openLab(t, "")
	for _, try := range guide.Tries[:2] {
		p.click(`#guide-try`)
		p.expectGuide(try.Result)
	}
	p.runScript(`history.back()`)
	p.expectGuide(guide.Tries[0].Result)
	p.expect(`#presets`, "side by side (changed)")

	// Another kind of problem is no longer the preset's.
	p.chooseKind("mvdr")
	p.expect(`#presets`, "Your own experiment")
	p.waitFor(guideIsHidden)
	p.waitFor(`document.querySelector('[data-plot=beam]')`)
}
