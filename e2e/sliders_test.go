package e2e

import (
	"fmt"
	"math"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheOpeningPageFitsAndIsRight(t *testing.T) {
	p := openLab(t, "")
	r := p.checkPlots()
	// Only typeset rules need this font, which is ten times the size of the rest of the page.
	if value[bool](p, `performance.getEntriesByType('resource').some(({ name }) => name.endsWith('maths.otf'))`) {
		t.Error("the opening page loads the mathematics font")
	}
	path := p.curve("surface", "SD")
	for n, want := range r.Filters[0].Trace.FirstRun[:20] {
		if gap := path.pixelsFrom([2]float64(want)); gap > 3 {
			t.Errorf("the path passes %.1f pixels from step %d, at %v", gap, n, want)
		}
	}
	if math.Abs(path.Pixel[0]/path.Pixel[1]-1) > 0.02 {
		t.Errorf("the surface's scales are %v", path.Pixel)
	}
	if value[bool](p, `isSecureContext`) {
		t.Error("the tests' page is a secure context, which a classroom's is not")
	}
	for _, screen := range []struct {
		width, height int64
		mayScroll     bool
	}{{1366, 768, false}, {1920, 1080, false}, {390, 844, true}} {
		p.do(chromedp.EmulateViewport(screen.width, screen.height))
		p.settle()
		width := value[int64](p, `document.documentElement.scrollWidth`)
		height := value[int64](p, `document.documentElement.scrollHeight`)
		if width > screen.width || (height > screen.height && !screen.mayScroll) {
			t.Errorf("on a screen of %d × %d the page is %d × %d", screen.width, screen.height, width, height)
		}
	}
}

func TestEachSliderByMouseAndKeyboard(t *testing.T) {
	p := openLab(t, "")
	for _, c := range []struct {
		slider   string
		from, to float64
		read     func(experiment) float64
	}{
		{stepSlider, 0.54, 0.42, func(e experiment) float64 { return e.Filters[1].Mu }},
		{spreadSlider, 0.34, 0.6, func(e experiment) float64 { return e.Scenario.Input.Spread }},
		{tapsSlider, 0.15, 0.27, func(e experiment) float64 { return float64(e.Taps) }},
	} {
		before := c.read(p.experiment())
		p.slide(c.slider, c.from, c.to, nil)
		dragged := c.read(p.experiment())
		if (dragged-before)*(c.to-c.from) <= 0 {
			t.Errorf("%s: a drag from %v to %v took it from %v to %v", c.slider, c.from, c.to, before, dragged)
		}
		p.checkPlots()

		p.press(c.slider, kb.ArrowRight)
		e := p.experiment()
		if c.read(e) <= dragged {
			t.Errorf("%s: the right arrow took it from %v to %v", c.slider, dragged, c.read(e))
		}
		if e.Filters[0].Mu != e.Filters[1].Mu || e.Filters[2].Mu != 0.2 {
			t.Errorf("SD and LMS should share a step, and NLMS keep its own; the steps are %v", e.Filters)
		}
		if spread := p.checkPlots().Wiener.Spread; math.Abs(spread/e.Scenario.Input.Spread-1) > 1e-9 {
			t.Errorf("R's spread is %v, want %v", spread, e.Scenario.Input.Spread)
		}
	}
	p.expect(`[data-plot=surface] figcaption`, "Projected")
}

// Neither 4/0.001 nor 256 is a whole number of hundredths of a decade.
func TestHomeAndEndReachTheEndsOfALogarithmicSlider(t *testing.T) {
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify"}, "runs": 1, "samples": 20, "filters": [{"algorithm": "nlms"}]}`))
	p.press(stepSlider, kb.End)
	p.expectInBox(typedStep, "4")
	p.press(stepSlider, kb.Home)
	p.expectInBox(typedStep, "0.001")
	p.press(tapsSlider, kb.End)
	p.expectInBox(typedTaps, "256")
}

func TestOneDragIsOneStepOfBack(t *testing.T) {
	p := openLab(t, "")
	const ticks = `[...document.querySelectorAll('.tick')].map((tick) => tick.outerHTML).join()`
	opening := value[string](p, ticks)
	p.slide(spreadSlider, 0.34, 0.95, func() {
		if value[string](p, ticks) != opening {
			t.Error("the axes moved during the drag")
		}
	})
	dragged := p.experiment().Scenario.Input.Spread
	p.runScript(`history.back()`)
	p.waitFor(`document.querySelector(%q).ariaValueText === '10'`, spreadSlider)
	p.settle()
	p.checkPlots()
	p.runScript(`history.forward()`)
	p.waitFor(`document.querySelector(%q).ariaValueText === '%v'`, spreadSlider, dragged)
}

func TestTypedValuesAreNeverClamped(t *testing.T) {
	p := openLab(t, "")
	p.enter(typedStep, "200/3")
	if mu := p.experiment().Filters[1].Mu; mu != 200.0/3 {
		t.Errorf("μ = %v", mu)
	}
	p.expect("#sentence", "diverged at n = ")
	if p.count(`[data-plot=surface] .arrowhead`) != 2 || p.count(`[data-plot=learning] .arrowhead`) != 2 {
		t.Error("the two diverging paths and curves should end in arrows")
	}
	p.click("#fix")
	p.expect("#sentence", "settles")
	p.checkPlots()

	p.enter(typedStep, "0.001")
	p.expect("#fix", "Run longer")
	p.click("#fix")
	if p.experiment().Samples <= 600 {
		t.Error("the run is no longer")
	}

	p.enter(typedStep, "-1")
	p.expect("#error", "Step size of SD must be 0 or more.")
	p.enter(typedStep, "0.02")
	p.waitFor(`document.querySelector('#error').hidden`)
}

func TestTapsCanHoldTheLoadAndOneTapIsAParabola(t *testing.T) {
	p := openLab(t, "")
	p.click(`.slider input[type=checkbox]`)
	p.enter(typedTaps, "20")
	if e := p.experiment(); e.Filters[1].Mu != 0.005 || e.Filters[2].Mu != 0.2 {
		t.Errorf("steps at 20 taps: %v", e.Filters)
	}
	p.enter(typedTaps, "1")
	p.expect(`[data-plot=surface]`, "slope")
	p.expect(`#sliders`, "One tap has one eigenvalue")
	if p.count(spreadSlider+":disabled") != 1 {
		t.Error("the spread slider is enabled")
	}
}

func TestStepsUnlinkAndFiltersHide(t *testing.T) {
	p := openLab(t, "")
	p.click(`#sliders .chip`)
	p.enter(`[aria-label="Typed value of LMS step size μ"]`, "0.02")
	p.enter(`[aria-label="Typed value of NLMS step size μ"]`, "0.1")
	if e := p.experiment(); e.Filters[0].Mu != 0.05 || e.Filters[1].Mu != 0.02 || e.Filters[2].Mu != 0.1 {
		t.Errorf("steps %v", e.Filters)
	}
	const curves = `[data-plot=learning] path.line[data-name]:not(.predicted)`
	for _, c := range []struct {
		button string
		left   int
	}{
		{`.filter .toggle`, 2},
		{`[aria-label="Show only NLMS"]`, 1},
		{`[aria-label="Show only NLMS"]`, 3},
	} {
		p.click(c.button)
		if p.count(curves) != c.left {
			t.Errorf("after %s there are %d curves", c.button, p.count(curves))
		}
	}
	p.choose(`[aria-label="Add a filter"]`, "rls")
	if p.count(curves) != 4 {
		t.Error("RLS was not added")
	}
	p.click("#share")
	p.click("#assignment summary")
	p.choose("#restrictions [name=step]", "lock")
	p.visit("/" + value[string](p, `new URL(document.querySelector('#link').value).hash`))
	p.waitFor(`document.querySelector('[aria-label="Add a filter"]').disabled`)
}

func TestALimitOffTheTrackIsOnlyListed(t *testing.T) {
	// The track ends at 10, and the limit 2(1 + α)/λ is 8.57 or 10.9.
	const momentumSD = `{
		"scenario": {"kind": "quadratic", "R": [[0.35]], "p": [1]},
		"filters": [{"algorithm": "sd", "momentum": %v}]}`
	p := newTab(t, startServer(t, "127.0.0.1:0"))
	for momentum, signs := range map[float64]int{0.5: 1, 0.9: 0} {
		p.visit("/" + linkTo(fmt.Sprintf(momentumSD, momentum)))
		p.expect("#sliders .limit", fmt.Sprintf("%.3g", 2*(1+momentum)/0.35))
		if drawn := p.count("#sliders .sign"); drawn != signs {
			t.Errorf("with a momentum of %v, %d limits are on the track", momentum, drawn)
		}
	}
}
