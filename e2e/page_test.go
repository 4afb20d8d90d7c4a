package e2e

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

//go:embed probe.js
var probe string

const (
	stepSlider   = `input[type=range][aria-label^="Step size"]`
	spreadSlider = `input[type=range][aria-label^="Eigenvalue spread"]`
	tapsSlider   = `input[type=range][aria-label^="Taps"]`
	typedStep    = `[aria-label="Typed value of Step size μ"]`
	typedSpread  = `[aria-label="Typed value of Eigenvalue spread χ"]`
	typedTaps    = `[aria-label="Typed value of Taps M"]`
)

// page is a browser's tab. Its methods act as a user would, and most then wait until the plots are drawn.
type page struct {
	t      testing.TB
	ctx    context.Context
	server server
}

// openLab starts a server and opens its page on an origin that is not a secure context.
func openLab(t testing.TB, fragment string) page {
	t.Helper()
	return newTab(t, startLab(t)).visit("/" + fragment)
}

// newTab opens an empty tab. The test fails if a page in it throws an error.
func newTab(t testing.TB, s server, options ...chromedp.ContextOption) page {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browsers.browserFor(t), options...)
	p := page{t: t, ctx: ctx, server: s}
	t.Cleanup(func() {
		defer closeTab()
		if faults := value[[]string](p, `window.faults ?? []`); len(faults) > 0 {
			t.Errorf("the page threw: %s", faults)
		}
	})
	p.do(chromedp.EmulateViewport(1366, 768))
	script := cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: probe}
	must(chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, script))
	return p
}

func (p page) address(path string) string {
	scheme := "http://"
	if p.server.secure {
		scheme = "https://"
	}
	return scheme + strings.Replace(p.server.addr, "127.0.0.1", "classroom.test", 1) + path
}

// visit loads the lab afresh, even if only the fragment differs from the present address.
func (p page) visit(path string) page {
	p.t.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.address(path)))
	p.settle()
	return p
}

func (p page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.t.Fatal(err)
	}
}

// value evaluates a JavaScript expression in the page, and awaits it if it is a promise.
func value[T any](p page, format string, args ...any) T {
	p.t.Helper()
	expression := fmt.Sprintf(format, args...)
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return result
}

// runScript runs JavaScript statements in the page.
func (p page) runScript(format string, args ...any) {
	p.t.Helper()
	value[bool](p, "%s; true", fmt.Sprintf(format, args...))
}

// waitFor waits until a JavaScript expression is true.
func (p page) waitFor(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	deadline := time.Now().Add(patience)
	for !value[bool](p, "Boolean(%s)", condition) {
		if time.Now().After(deadline) {
			p.t.Fatalf("never true: %s\nthe page says: %s", condition, p.text("#verdict"))
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func (p page) nextFrame() {
	p.t.Helper()
	value[bool](p, `new Promise((done) => requestAnimationFrame(() => setTimeout(done, 0, true)))`)
}

// settle waits until the picture of the present state has been drawn. It looks twice, since drawing one picture can
// change the state and ask for another.
func (p page) settle() {
	p.t.Helper()
	for range 2 {
		p.waitFor(`document.querySelector('#panels[aria-busy=false]') && !document.querySelector('input[aria-busy]')`)
		p.nextFrame()
	}
}

func (p page) text(selector string) string {
	p.t.Helper()
	return value[string](p, `document.querySelector(%q)?.innerText ?? ''`, selector)
}

// expect waits until an element's text contains a part.
func (p page) expect(selector, part string) {
	p.t.Helper()
	p.waitFor(`document.querySelector(%q)?.textContent.includes(%q)`, selector, part)
}

// expectInBox waits until an input holds some text.
func (p page) expectInBox(selector, text string) {
	p.t.Helper()
	p.waitFor(`document.querySelector(%q)?.value === %q`, selector, text)
}

// expectSpoken waits until a screen reader has been given some words.
func (p page) expectSpoken(part string) {
	p.t.Helper()
	p.waitFor(`[...document.querySelectorAll('[role=status]')].some((region) => region.textContent.includes(%q))`, part)
}

func (p page) count(selector string) int {
	p.t.Helper()
	return value[int](p, `document.querySelectorAll(%q).length`, selector)
}

type box struct{ X, Y, Width, Height float64 }

// at returns the point that lies at some fractions of the box's width and height.
func (b box) at(across, down float64) (x, y float64) {
	return b.X + across*b.Width, b.Y + down*b.Height
}

// box scrolls an element into view, and returns where it is.
func (p page) box(selector string) box {
	p.t.Helper()
	return value[box](p, `probe.box(%q)`, selector)
}

// click waits for an element to be shown, and clicks its middle.
func (p page) click(selector string) {
	p.t.Helper()
	p.waitFor(`document.querySelector(%q)?.checkVisibility()`, selector)
	p.do(chromedp.MouseClickXY(p.box(selector).at(0.5, 0.5)))
	p.settle()
}

func (p page) choose(selector, option string) {
	p.t.Helper()
	p.runScript(`probe.choose(%q, %q)`, selector, option)
	p.settle()
}

func (p page) press(selector, keys string) {
	p.t.Helper()
	p.runScript(`document.querySelector(%q).focus()`, selector)
	p.do(chromedp.KeyEvent(keys))
	p.settle()
}

// typeOver replaces the text in a box, and neither presses Enter nor waits.
func (p page) typeOver(selector, text string) {
	p.t.Helper()
	p.runScript(`document.querySelector(%[1]q).focus(); document.querySelector(%[1]q).select()`, selector)
	must(chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text}))
}

// enter replaces the text in a box, and presses Enter.
func (p page) enter(selector, text string) {
	p.t.Helper()
	p.typeOver(selector, text)
	p.press(selector, kb.Enter)
}

// openBlock opens one block of the setup, such as "Plant" or "Run".
func (p page) openBlock(name string) {
	p.t.Helper()
	tab := fmt.Sprintf(`#setup .tab[data-block=%q]`, name)
	if !value[bool](p, `document.querySelector(%q)?.checkVisibility() ?? false`, tab) {
		p.click(`#setup .tab[data-block=Problem]`)
	}
	if p.count(tab+`[aria-pressed=true]`) == 0 {
		p.click(tab)
	}
}

// chooseKind chooses a kind of problem, by its name in a file.
func (p page) chooseKind(kind string) {
	p.t.Helper()
	p.openBlock("Problem")
	p.click(fmt.Sprintf(`[name="scenario.kind"][value=%q]`, kind))
}

// openSurface makes the problem a given R and p, and opens their boxes.
func (p page) openSurface() {
	p.t.Helper()
	p.chooseKind("quadratic")
	p.openBlock("R and p")
}

func (p page) mouse(kind input.DispatchMouseEventType, x, y float64) {
	p.t.Helper()
	p.do(chromedp.MouseEvent(kind, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// drag calls beforeRelease, if it is not nil, before it lets go.
func (p page) drag(x0, y0, x1, y1 float64, beforeRelease func()) {
	p.t.Helper()
	const moves = 8
	p.mouse(input.DispatchMouseEventTypeMousePressed, x0, y0)
	for i := 1.0; i <= moves; i++ {
		p.mouse(input.DispatchMouseEventTypeMouseMoved, x0+(x1-x0)*i/moves, y0+(y1-y0)*i/moves)
	}
	p.settle()
	if beforeRelease != nil {
		beforeRelease()
	}
	p.mouse(input.DispatchMouseEventTypeMouseReleased, x1, y1)
	p.settle()
}

// slide drags a slider between two fractions of its width.
func (p page) slide(selector string, from, to float64, beforeRelease func()) {
	p.t.Helper()
	track := p.box(selector)
	x0, y := track.at(from, 0.5)
	x1, _ := track.at(to, 0.5)
	p.drag(x0, y, x1, y, beforeRelease)
}

// prefer sets one of the system's media features, and puts the others back.
func (p page) prefer(feature, setting string) {
	p.t.Helper()
	media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: setting}}}
	must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, media))
	p.nextFrame()
}
