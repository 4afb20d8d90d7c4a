package e2e

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"adaptlab/internal/slow"
)

const (
	learningTooltip = `[data-plot=learning] .tooltip`
	fitButton       = `[data-plot=learning] [aria-description^=Undoes]`
	windowHandle    = `[data-handle=window]`
)

// optionsOf returns the values that a menu offers.
func (p page) optionsOf(menu string) []string {
	p.t.Helper()
	return value[[]string](p, `probe.optionsOf(%q)`, menu)
}

func TestTheStartIsDraggedAlongTheAxesOfThePlot(t *testing.T) {
	const pixels = 20
	p := openLab(t, "")
	for _, c := range []struct {
		coordinates string
		across      [2]float64
	}{
		{coordinates: "w", across: [2]float64{1, 0}},
		{coordinates: "v", across: [2]float64{1 / math.Sqrt2, 1 / math.Sqrt2}}, // the first eigenvector
	} {
		p.click(`[data-field=coordinates] [value=` + c.coordinates + `]`)
		before := p.experiment().Start
		perPixel := p.curve("surface", "SD").Pixel[0]
		x, y := p.box(`[data-handle=start]`).at(0.5, 0.5)
		p.hover(x, y) // the cursor's markers then lie over the start, and must not take the press
		p.drag(x, y, x+pixels, y, nil)
		for i, after := range p.experiment().Start {
			if math.Abs(after-before[i]-pixels*perPixel*c.across[i]) > 1.5*perPixel {
				t.Errorf("in %s, w[%d] moved from %v to %v", c.coordinates, i, before[i], after)
			}
		}
	}
}

func (p page) hover(x, y float64) {
	p.t.Helper()
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

// slideFinger touches a point, moves by dx and dy in small steps, and lifts.
func (p page) slideFinger(x, y, dx, dy float64) {
	p.t.Helper()
	send := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		params := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)}
		must(chromedp.Call(p.ctx, input.DispatchTouchEvent, params))
	}
	const steps = 10.0
	send(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: x, Y: y})
	for step := 1.0; step <= steps; step++ {
		send(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: x + dx*step/steps, Y: y + dy*step/steps})
	}
	send(input.DispatchTouchEventTypeTouchEnd)
	p.settle()
}

func TestTheWindowIsDraggedButNotByAFingerThatScrolls(t *testing.T) {
	p := openLab(t, "")
	expectMove := func(how string, from int, pixels float64) int {
		t.Helper()
		perPixel := p.curve("learning", "SD").Pixel[0]
		now := p.experiment().Window.From
		if math.Abs(float64(now-from)-pixels*perPixel) > 3*perPixel {
			t.Errorf("%s moved the window from %d to %d", how, from, now)
		}
		return now
	}
	x, y := p.box(windowHandle).at(0.5, 0.5)
	p.drag(x, y, x-100, y, nil)
	from := expectMove("the mouse", 480, -100)

	p.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.settle()
	x, y = p.box(windowHandle).at(0.5, 0.5)
	p.slideFinger(x, y, -60, 0)
	from = expectMove("a sideways finger", from, -60)

	x, y = p.box(windowHandle).at(0.5, 0.5)
	scrolled := value[float64](p, `scrollY`)
	p.slideFinger(x, y, 20, -80)
	p.waitFor(`scrollY > %v`, scrolled)
	expectMove("a scrolling finger", from, 0)
}

func TestTheCursorReadsAValueAndShowsOnEveryPlot(t *testing.T) {
	p := openLab(t, "")
	p.click(`[data-field=scale] [value=linear]`)
	p.hover(p.box(`[data-plot=learning] .frame`).at(0.05, 0.3))
	p.expect(learningTooltip, "LMS")
	tooltip := p.text(learningTooltip)
	var n int
	must(fmt.Sscanf(tooltip, "n = %d", &n))
	if want := fmt.Sprintf("%.4g", p.result().Filters[0].MSE[n]); !strings.Contains(tooltip, want) {
		t.Errorf("J(%d) = %s, but the tooltip says %q", n, want, tooltip)
	}
	if p.count(`[data-plot=weights] .cursor`) != 1 || p.count(`[data-plot=surface] .hover`) != 3 {
		t.Error("the other plots do not show the cursor")
	}
	p.do(chromedp.KeyEvent(kb.Escape))
	if p.count(`.tooltip:not([hidden])`) > 0 {
		t.Error("Escape did not hide the tooltip")
	}
}

func TestTheWheelZoomsAndFitUndoesIt(t *testing.T) {
	p := openLab(t, "")
	ticks := func() string {
		return value[string](p, `document.querySelector('[data-plot=learning] .backdrop').textContent`)
	}
	fitted := ticks()
	x, y := p.box(`[data-plot=learning] .frame`).at(0.05, 0.3)
	wheel := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: x, Y: y, DeltaX: 1, DeltaY: -120}
	must(chromedp.Call(p.ctx, input.DispatchMouseEvent, wheel))
	p.waitFor(`!document.querySelector(%q).hidden`, fitButton)
	zoomed := ticks()
	p.click(fitButton)
	if zoomed == fitted || ticks() != fitted {
		t.Errorf("the ticks were %q, then %q when zoomed, and then %q", fitted, zoomed, ticks())
	}
}

func TestAPinnedCurveTravelsInTheLinkAndItsRemovalCanBeUndone(t *testing.T) {
	p := openLab(t, "")
	pinned := p.curve("learning", "SD")
	p.click(`[data-plot=learning] [aria-description^="Keeps these"]`)
	p.enter(typedStep, "0.01")
	p.visit("/" + value[string](p, `location.hash`))
	p.expect(`.key.pinned`, "μ 0.05")
	if !reflect.DeepEqual(p.curve("learning", "SD, pinned"), pinned) || reflect.DeepEqual(p.curve("learning", "SD"), pinned) {
		t.Error("the pinned curve should be the old one, and the curve a new one")
	}
	p.click(`.key.pinned`)
	if p.count(`.line.pinned`) != 0 {
		t.Error("the pinned curve was not removed")
	}
	p.click(undoButton)
	p.expect(`.key.pinned`, "μ 0.05")
}

func TestPlotsSayWhenTheyAreOutOfDate(t *testing.T) {
	const shownNotices = `[...document.querySelectorAll('.stale-notice')].filter((notice) => notice.checkVisibility()).length`
	p := openLab(t, "")
	p.openSurface()
	p.enter(`[name="scenario.R"]`, "[1 2; 2 1]")
	p.waitFor(shownNotices + ` === 4`)
	p.enter(`[name="scenario.R"]`, "[2 1; 1 2]")
	p.waitFor(shownNotices + ` === 0`)

	if err := p.server.stop(); err != nil {
		t.Fatal(err)
	}
	p.typeOver(typedStep, "0.01")
	p.do(chromedp.KeyEvent(kb.Enter))
	p.expect(".stale-notice", "cannot be reached")
	p.waitFor(shownNotices + ` === 4`)
}

func TestAFilterThatIsTheSameAsAnotherStillShows(t *testing.T) {
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify"},
		"filters": [{"algorithm": "lms", "mu": 0.1}, {"algorithm": "lms", "mu": 0.1}]}`))
	widths := value[[]float64](p, `[...document.querySelectorAll('[data-plot=learning] .chart .line.measured')]
		.map((line) => Number.parseFloat(getComputedStyle(line).strokeWidth))`)
	if len(widths) != 2 || widths[0] < widths[1]+2 {
		t.Errorf("from the bottom up, the curves are %v pixels wide", widths)
	}
}

func TestClicksOnEitherSideOfTheMapsBoundariesAgreeWithTheCells(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := openLab(t, "#"+base64.RawURLEncoding.EncodeToString([]byte(`{"version": 1, "view": {"panels": ["stability"]},
		"experiment": {"scenario": {"kind": "identify", "input": {"spread": 10}}, "taps": 2, "samples": 200, "runs": 200,
		"filters": [{"algorithm": "sd"}, {"algorithm": "lms"}]}}`)))
	const columns = 48
	centre := func(column int) (x, y float64) {
		return p.box(`[data-plot=stability] image[clip-path]`).at((float64(column)+0.5)/columns, 0.9)
	}
	// The keys are what a cell's reading can say, and the values match the sentence that goes with it.
	sentences := map[string]string{
		"not settled":       "LMS has not settled",
		"cannot tell":       "Cannot tell .* LMS",
		"misadjustment":     "LMS settles",
		"bursts":            "LMS bursts",
		"grows or diverges": "LMS (grows|diverged)",
	}
	readings := regexp.MustCompile(strings.Join(slices.Collect(maps.Keys(sentences)), "|"))
	read := func(column int) string {
		p.hover(centre(column))
		p.nextFrame()
		return readings.FindString(p.text(".tooltip"))
	}
	// Each search ends at two neighbouring cells that differ: first from the left end, and then from the right.
	for _, end := range []int{0, columns - 1} {
		inside := end
		outside := columns - 1 - end
		atEnd := read(end)
		for max(inside-outside, outside-inside) > 1 {
			middle := (inside + outside) / 2
			if read(middle) == atEnd {
				inside = middle
			} else {
				outside = middle
			}
		}
		for _, column := range []int{inside, outside} {
			reading := read(column)
			p.do(chromedp.MouseClickXY(centre(column)))
			p.settle()
			sentence := p.text("#sentence")
			agrees := reading != "" && regexp.MustCompile(sentences[reading]).MatchString(sentence)
			if !agrees || (reading == atEnd) != (column == inside) {
				t.Errorf("column %d reads %q, and loads %q", column, reading, sentence)
			}
		}
	}
}

func TestAClickOnTheMapLoadsWhatTheCellMeasured(t *testing.T) {
	p := newTab(t, startServer(t, "127.0.0.1:0"))
	p.do(chromedp.EmulateViewport(390, 844))
	p.visit("/#" + base64.RawURLEncoding.EncodeToString([]byte(`{"version": 1, "view": {"panels": ["stability"]},
		"experiment": {"scenario": {"kind": "identify", "input": {"spread": 10}}, "taps": 2, "samples": 200, "runs": 200,
		"filters": [{"algorithm": "lms"}], "events": [{"at": 1, "parameter": "filters.0.mu", "value": 0.01}]}}`)))
	cells := p.box(`[data-plot=stability] image[clip-path]`)
	for _, across := range []float64{0.45, 0.55, 0.99} {
		p.hover(cells.at(across, 0.01))
		p.expect(".tooltip", "χ = 1000")
		p.waitFor(`(({left, right}) => left >= 0 && right <= 390)(document.querySelector('.tooltip').getBoundingClientRect())`)
	}
	p.expect(".tooltip", "diverges")

	p.do(chromedp.MouseClickXY(cells.at(0.99, 0.01)))
	p.expect("#sentence", "diverged")
	p.settle()
	e := p.experiment()
	isTheCell := e.Scenario.Input.Spread == 1000 && e.Filters[0].Mu == 2
	isAsMeasured := len(e.Events) == 0 && strings.Contains(string(e.text), `"runs":64`)
	if !isTheCell || !isAsMeasured {
		t.Errorf("the top right cell loaded %s", e.text)
	}
}

// Between them, a few presets offer every plot, and each plot is opened once.
// If ADAPTLAB_SLOW is set, every plot of every preset is opened.
func TestEveryPresetAndPlotOpens(t *testing.T) {
	const firstMenu = `figure:first-child .title`
	p := openLab(t, "")
	seen := map[string]bool{}
	presets := []string{"three-filters", "spreads", "beamformer", "qpsk", "hum", "kwong"}
	if slow.Wanted() {
		presets = p.optionsOf("#presets")
	}
	for _, preset := range presets {
		p.choose("#presets", preset)
		p.checkPanels(preset)
		for _, plot := range p.optionsOf(firstMenu) {
			if seen[plot] && !slow.Wanted() {
				continue
			}
			seen[plot] = true
			p.choose(firstMenu, plot)
			p.waitFor(`document.querySelector('figure').dataset.plot === %q`, plot)
			p.checkPanels(preset + " " + plot)
			p.checkTranscript(preset + " " + plot)
		}
	}
	if want := value[int](p, `JSON.parse(document.querySelector('#catalogue').textContent).plotTopics.flatMap(({ plots }) => plots).length`); len(seen) != want {
		t.Errorf("the presets offer %d of %d plots", len(seen), want)
	}
}

// checkPanels waits until every panel has drawn something or says that it cannot, and checks that nothing is broken or cut off.
func (p page) checkPanels(what string) {
	p.t.Helper()
	const drawing = `.chart path[d^=M]:not(.frame, .grid), .chart image, canvas[width], td`
	p.waitFor(`[...document.querySelectorAll('figure')].every((panel) =>
		panel.querySelector(%q) || panel.textContent.includes('no spectrum to draw'))`, drawing)
	if p.text("#error") != "" || p.text("#sentence") == "" {
		p.t.Errorf("%s: %s", what, p.text("#verdict"))
	}
	// A picture in base 64 may spell anything.
	const markup = `document.querySelector('main').innerHTML.replaceAll(/data:[^"]*/g, '')`
	if value[bool](p, `/NaN|undefined|Infinity/.test(%s)`, markup) {
		p.t.Errorf("%s: the page holds a value that is not a number", what)
	}
	if value[bool](p, `[...document.querySelectorAll('figcaption')].some((c) => c.scrollHeight > c.clientHeight + 3)`) {
		p.t.Errorf("%s: a caption is cut off", what)
	}
}

// checkTranscript opens the first panel's text, which must have a summary and a table, unless the plot is a table.
func (p page) checkTranscript(what string) {
	p.t.Helper()
	fault := value[string](p, `(() => {
		const [toggle, text] = ['.as-table', '.transcript'].map((part) => document.querySelector('figure ' + part));
		if (toggle.hidden) return document.querySelector('figure .table td') ? '' : 'no table';
		toggle.click();
		const isFilled = text.querySelectorAll('li').length > 1 && text.querySelector('td');
		const isBroken = /NaN|undefined|Infinity/.test(text.textContent);
		const fault = isFilled && !isBroken ? '' : 'its text is ' + text.textContent.slice(0, 300);
		toggle.click();
		return fault;
	})()`)
	if fault != "" {
		p.t.Errorf("%s: %s", what, fault)
	}
}
