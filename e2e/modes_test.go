package e2e

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const countOfShownPlots = `[...document.querySelectorAll('[data-plot]')].filter((plot) => plot.offsetHeight).length`

func TestProjectorMode(t *testing.T) {
	p := newTab(t, startServer(t, "127.0.0.1:0"))
	p.prefer("prefers-color-scheme", "dark")
	look := func() (paper string, letters, line float64) {
		return value[string](p, `getComputedStyle(document.documentElement).backgroundColor`),
			value[float64](p, `parseFloat(getComputedStyle(document.querySelector('.tick')).fontSize)`),
			value[float64](p, `parseFloat(getComputedStyle(document.querySelector('path.line[data-name=SD]')).strokeWidth)`)
	}
	p.visit("/")
	dark, small, thin := look()
	p.clicker("p")
	light, large, thick := look()
	if dark == light || light != "rgb(255, 255, 255)" {
		t.Errorf("the paper went from %s to %s", dark, light)
	}
	if large < 1.4*small || thick < 1.8*thin {
		t.Errorf("the type went from %v to %v, and the lines from %v to %v", small, large, thin, thick)
	}
	if count := value[int](p, countOfShownPlots); count != 2 {
		t.Errorf("%d plots are shown", count)
	}

	const ticks = `[...document.querySelectorAll('.tick')].slice(0, 30).map((tick) => tick.textContent).join()`
	before := value[string](p, ticks)
	p.enter(typedStep, "0.0005")
	if after := value[string](p, ticks); after != before {
		t.Errorf("the axes went from %s to %s", before, after)
	}
	p.clicker(kb.PageDown)
	p.clicker(kb.PageDown)
	p.expect(".position", "n = 1")
	p.visit("/" + value[string](p, `location.search + location.hash`))
	if value[int](p, countOfShownPlots) != 2 {
		t.Error("the link does not open in projector mode")
	}
}

func TestALinkLocksAndHidesControls(t *testing.T) {
	p := openLab(t, "")
	p.click("#share")
	p.click("#assignment summary")
	p.choose("#restrictions [name=spread]", "lock")
	p.waitFor(`document.querySelector('#setup-locked').checkVisibility()`)
	p.choose("#restrictions [name=taps]", "hide")
	p.waitFor(`document.querySelector('#about-hiding').checkVisibility()`)
	p.choose("#restrictions [name=readouts]", "hide")
	p.choose("#restrictions [name=export]", "hide")
	p.visit("/" + value[string](p, `new URL(document.querySelector('#link').value).hash`))
	p.enter(typedStep, "0.02")
	p.checkPlots()
	p.waitFor(`document.querySelector(%q).disabled && !document.querySelector('#form :enabled')`, spreadSlider)
	p.openBlock("Filters")
	p.waitFor(`document.querySelector('#setup .lock-note').checkVisibility()`)
	p.waitFor(`document.querySelector('#form [name="filters.0.mu"]').checkVisibility()`)
	for _, hidden := range []string{tapsSlider, "#form [name=taps]", "#readouts", "#presets", "#export", "#check"} {
		if value[bool](p, `document.querySelector(%q).checkVisibility()`, hidden) {
			t.Errorf("%s is shown", hidden)
		}
	}
}

func TestTheEmbeddedViewFitsItsFrameAndThePresentersPageRefusesOne(t *testing.T) {
	p := openLab(t, "")
	p.click("#share")
	p.click("#assignment summary")
	p.choose("#link-form", "embed")
	code := value[string](p, `document.querySelector('#link').value`)
	source := value[string](p, `new DOMParser().parseFromString(%q, 'text/html').querySelector('iframe').src`, code)

	// A frame of another site cannot be looked into, but a page that is allowed in one fetches its script.
	for path, allowed := range map[string]bool{"/embed": true, "/teach": false} {
		var ran atomic.Bool
		proxy := p.server.allowing(t, func(r *http.Request) bool {
			ran.CompareAndSwap(false, strings.HasSuffix(r.URL.Path, ".js"))
			return true
		})
		p.do(chromedp.Navigate(site(t, `<iframe src="%s"></iframe>`, page{server: proxy}.address(path))))
		if ran.Load() != allowed {
			t.Errorf("%s in a frame: ran is %v", path, ran.Load())
		}
	}

	p.do(chromedp.EmulateViewport(760, 520), chromedp.Navigate(source))
	p.settle()
	p.enter(typedStep, "0.02")
	if !value[bool](p, `document.documentElement.scrollWidth <= 760 && document.documentElement.scrollHeight <= 520`) {
		t.Error("the embedded view does not fit 760 × 520")
	}
	if value[int](p, countOfShownPlots) != 2 || value[string](p, `document.cookie`) != "" {
		t.Error("the embedded view should have two plots, and no cookie")
	}
}

func TestWithoutWebsocketsTheSlidersStillAnswer(t *testing.T) {
	isNotSocket := func(r *http.Request) bool { return r.Header.Get("Upgrade") == "" }
	p := newTab(t, startServer(t, "127.0.0.1:0").allowing(t, isNotSocket)).visit("/")
	p.expect("#connection", "blocks websockets")
	p.slide(stepSlider, 0.5, 0.45, nil)
	p.enter(typedTaps, "3")
	p.checkPlots()
	p.waitFor(`document.querySelector('[aria-label=Play]').disabled`)
	p.enter(typedStep, "-1")
	p.expect("#error", "must be 0 or more")
}
