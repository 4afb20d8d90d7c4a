package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// The host page is on another port, and so another origin: its script cannot reach into the frame. The probe runs in
// both pages, and passes on what the test asks.
func TestAFramedLabAddsNothingToItsHostsHistory(t *testing.T) {
	p := newTab(t, startServer(t, "127.0.0.1:0"))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><body style="margin: 0">
			<iframe src=%q style="border: 0" width="1200" height="520"></iframe>`, p.address("/embed"))
	}))
	t.Cleanup(host.Close)
	p.do(chromedp.Navigate(strings.Replace(host.URL, "127.0.0.1", "classroom.test", 1)))
	click := func(selector string, across float64) {
		p.do(chromedp.MouseClickXY(value[box](p, `probe.inFrame('box', %q)`, selector).at(across, 0.5)))
	}
	waitForStep := func(comparison string) {
		p.waitFor(`probe.pollFrame('textIn', %q) %s`, typedStep, comparison)
	}
	waitForStep(`=== '0.05'`)
	entries := value[int](p, `history.length`)

	click(stepSlider, 0.3)
	waitForStep(`< 0.01`)
	click(`#undo`, 0.5)
	waitForStep(`=== '0.05'`)
	click(`#sliders .explained`, 0.5)
	click(`.explanation a`, 0.5)
	click(stepSlider, 0.3)
	waitForStep(`< 0.01`)
	if now := value[int](p, `history.length`); now != entries {
		t.Errorf("the host's history grew from %d entries to %d", entries, now)
	}
}

func TestShareWarnsOfAFrameThatWouldBeBlocked(t *testing.T) {
	p := newTab(t, startServer(t, "127.0.0.1:0"))
	p.do(chromedp.Navigate("http://" + p.server.addr))
	p.settle()
	p.click("#share")
	p.click("#assignment summary")
	if warning := p.text("#frame-warning"); warning != "" {
		t.Errorf("a plain link has the warning %q", warning)
	}
	p.choose("#link-form", "embed")
	if warning := p.text("#frame-warning"); !strings.Contains(warning, "private address, 127.0.0.1. Chrome blocks") {
		t.Errorf("a frame has the warning %q", warning)
	}
}
