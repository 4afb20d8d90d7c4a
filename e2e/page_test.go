package e2e

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

//go:embed probe.js
var probe string

// patience is how long a test waits before it calls something stuck. Nothing is timed against it.
const patience = 45 * time.Second

const (
	stepSlider   = `input[type=range][aria-label^="Step size"]`
	spreadSlider = `input[type=range][aria-label^="Eigenvalue spread"]`
	tapsSlider   = `input[type=range][aria-label^="Taps"]`
	typedStep    = `[aria-label="Typed value of Step size μ"]`
	typedTaps    = `[aria-label="Typed value of Taps M"]`
)

type page struct {
	t      testing.TB
	ctx    context.Context
	server server
}

// openLab starts a server and opens its page on an origin that is not a secure context.
func openLab(t testing.TB, fragment string) page {
	t.Helper()
	return newTab(t, startServer(t, "127.0.0.1:0")).visit("/" + fragment)
}

func newTab(t testing.TB, s server, options ...chromedp.ContextOption) page {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser, options...)
	p := page{t, ctx, s}
	t.Cleanup(func() {
		defer closeTab()
		if faults := value[[]string](p, `window.faults ?? []`); len(faults) > 0 {
			t.Errorf("the page threw: %s", faults)
		}
	})
	p.do(chromedp.EmulateViewport(1366, 768))
	must(chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: probe}))
	return p
}

func (p page) address(path string) string {
	return map[bool]string{false: "http://", true: "https://"}[p.server.secure] + strings.Replace(p.server.addr, "127.0.0.1", "classroom.test", 1) + path
}

func (p page) visit(path string) page {
	p.t.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.address(path)))
	p.settle()
	return p
}

func linkTo(experiment string) string {
	return "#" + base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, `{"version": 1, "experiment": %s, "view": {}}`, experiment))
}

func (p page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.t.Fatal(err)
	}
}

func value[T any](p page, format string, args ...any) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", fmt.Sprintf(format, args...), err)
	}
	return result
}

func (p page) waitFor(format string, args ...any) {
	p.t.Helper()
	for start := time.Now(); !value[bool](p, "Boolean("+format+")", args...); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			p.t.Fatalf("never true: %s\nthe page says: %s", fmt.Sprintf(format, args...), p.text("#verdict"))
		}
	}
}

// settle waits until the picture of the present state has been drawn.
func (p page) settle() {
	p.t.Helper()
	for range 2 {
		p.waitFor(`document.querySelector('#panels[aria-busy=false]')`)
		p.nextFrame()
	}
}

func (p page) text(selector string) string {
	p.t.Helper()
	return value[string](p, `document.querySelector(%q)?.innerText ?? ''`, selector)
}

func (p page) expect(selector, part string) {
	p.t.Helper()
	p.waitFor(`document.querySelector(%q)?.textContent.includes(%q)`, selector, part)
}

func (p page) count(selector string) int {
	p.t.Helper()
	return value[int](p, `document.querySelectorAll(%q).length`, selector)
}

type box struct{ X, Y, Width, Height float64 }

func (b box) at(across, down float64) (x, y float64) {
	return b.X + across*b.Width, b.Y + down*b.Height
}

func (p page) box(selector string) box {
	p.t.Helper()
	return value[box](p, `probe.box(%q)`, selector)
}

func (p page) click(selector string) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(p.box(selector).at(0.5, 0.5)))
	p.settle()
}

func (p page) choose(selector, option string) {
	p.t.Helper()
	value[bool](p, `probe.choose(%q, %q), true`, selector, option)
	p.settle()
}

func (p page) press(selector, keys string) {
	p.t.Helper()
	value[bool](p, `document.querySelector(%q).focus(), true`, selector)
	p.do(chromedp.KeyEvent(keys))
	p.settle()
}

func (p page) enter(selector, text string) {
	p.t.Helper()
	value[bool](p, `document.querySelector(%[1]q).focus(), document.querySelector(%[1]q).select(), true`, selector)
	must(chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text}))
	p.press(selector, kb.Enter)
}

func (p page) mouse(kind input.DispatchMouseEventType, x, y float64) {
	p.t.Helper()
	p.do(chromedp.MouseEvent(kind, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// drag calls midway, if it is not nil, before it lets go.
func (p page) drag(x0, y0, x1, y1 float64, midway func()) {
	p.t.Helper()
	p.mouse(input.DispatchMouseEventTypeMousePressed, x0, y0)
	for i := 1.0; i <= 8; i++ {
		p.mouse(input.DispatchMouseEventTypeMouseMoved, x0+(x1-x0)*i/8, y0+(y1-y0)*i/8)
	}
	if p.settle(); midway != nil {
		midway()
	}
	p.mouse(input.DispatchMouseEventTypeMouseReleased, x1, y1)
	p.settle()
}

func (p page) slide(selector string, from, to float64, midway func()) {
	p.t.Helper()
	b := p.box(selector)
	x, y := b.at(from, 0.5)
	p.drag(x, y, b.X+to*b.Width, y, midway)
}

// experiment is the part of a link that the tests read.
type experiment struct {
	Scenario struct {
		Kind  string
		Input struct{ Spread float64 }
		R     [][]float64
		Plant []any
	}
	Taps, Samples int
	Filters       []struct{ Mu float64 }
	Start         []float64
	Window        struct{ From int }
	Events        []struct {
		At        int
		Parameter string
		Value     float64
	}
	text []byte
}

// experiment reads the address bar.
func (p page) experiment() (e experiment) {
	p.t.Helper()
	var link struct{ Experiment json.RawMessage }
	if err := json.Unmarshal(must(base64.RawURLEncoding.DecodeString(value[string](p, `location.hash.slice(1)`))), &link); err != nil {
		p.t.Fatal(err)
	}
	if err := json.Unmarshal(link.Experiment, &e); err != nil {
		p.t.Fatal(err)
	}
	e.text = link.Experiment
	return e
}

type result struct {
	Wiener  struct{ Spread float64 }
	Filters []struct {
		Name  string
		MSE   []float64
		Trace struct{ FirstRun [][]float64 }
	}
}

// result runs the address bar's experiment through the HTTP interface.
func (p page) result() (r result) {
	p.t.Helper()
	response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(p.ctx, http.MethodPost, "http://"+p.server.addr+"/api/run", bytes.NewReader(p.experiment().text))))
	if err != nil {
		p.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if err := json.NewDecoder(response.Body).Decode(&r); err != nil || response.StatusCode != http.StatusOK {
		p.t.Fatalf("%s: %v", response.Status, err)
	}
	return r
}

type curve struct {
	Points [][2]float64
	Pixel  [2]float64
}

func (p page) curve(plot, name string) curve {
	p.t.Helper()
	return value[curve](p, `probe.curve(%q, %q)`, plot, name)
}

// checkPlots compares what is drawn with the engine's numbers for the address bar's experiment.
// Ticks are drawn on whole pixels, so a reading is good to about two.
func (p page) checkPlots() result {
	p.t.Helper()
	r := p.result()
	for _, f := range r.Filters {
		c := p.curve("learning", f.Name)
		for _, point := range c.Points {
			nearest := math.Inf(1)
			for n := max(0, int(point[0]-2*c.Pixel[0])); n <= min(len(f.MSE)-1, int(point[0]+2*c.Pixel[0])); n++ {
				nearest = min(nearest, math.Abs(10*math.Log10(f.MSE[n])-point[1]))
			}
			if nearest > 2*c.Pixel[1] {
				p.t.Fatalf("%s is drawn through (%.1f, %.2f dB), which is %.2f dB from the engine's curve", f.Name, point[0], point[1], nearest)
			}
		}
		weight := p.curve("weights", f.Name+" w[0]")
		last, want := weight.Points[len(weight.Points)-1], f.Trace.FirstRun[len(f.Trace.FirstRun)-1][0]
		if len(c.Points) < 100 || math.Abs(last[1]-want) > 2*weight.Pixel[1] {
			p.t.Fatalf("%s: %d points on its curve; w[0] ends at %v, want %v", f.Name, len(c.Points), last[1], want)
		}
	}
	return r
}
