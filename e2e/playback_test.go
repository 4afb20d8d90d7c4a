package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// position is a JavaScript expression for the sample that playback shows.
const position = `Number(document.querySelector('.position').textContent.replace('n = ', ''))`

func TestSteppingShowsEachUpdatesNumbers(t *testing.T) {
	p := openLab(t, linkTo(`{
		"scenario": {"kind": "recorded", "x": [1, 2, 3], "d": [1, 0, 2]},
		"filters": [{"algorithm": "lms", "mu": 0.1}]}`))
	for _, step := range []struct{ button, weights string }{
		{"Reset to the start", "[0.1, 0]"},
		{"Step forward", "[0.06, −0.02]"},
		{"Step forward", "[0.618, 0.352]"},
		{"Step back", "[0.06, −0.02]"},
	} {
		p.click(fmt.Sprintf(`[aria-label=%q]`, step.button))
		p.expect(`#equation .term`, step.weights)
	}
	p.press(`[aria-label="Sample n"]`, kb.ArrowRight)
	p.expect(`#equation .sample`, "1.86")
	p.visit("/" + value[string](p, `location.hash`))
	p.expect(`#equation .term`, "[0.618, 0.352]")
}

func TestAStepMovedWhilePlayingIsReplayedByTheLink(t *testing.T) {
	p := openLab(t, "")
	before := p.result().Filters[1].MSE
	p.choose(`#transport select`, "10")
	p.click(`[aria-label=Play]`)
	p.waitFor(position + ` >= 5 && ` + position + ` < 600`)
	p.slide(stepSlider, 0.54, 0.35, nil)
	p.click(`[aria-label=Pause]`)
	p.expect(`#equation .update`, "w(n+1)")

	e := p.experiment()
	paused := value[int](p, position)
	if len(e.Events) != 2 || p.count(`.event`) != 1 {
		t.Fatalf("one drag should make one mark, with an event each for SD and LMS; the events are %+v", e.Events)
	}
	at := e.Events[0].At
	if at < 5 || at > paused || e.Events[1].Value >= 0.05 || e.Filters[1].Mu != 0.05 {
		t.Fatalf("paused at %d with the experiment %s", paused, e.text)
	}
	after := p.result().Filters[1].MSE
	if !slices.Equal(before[:at+1], after[:at+1]) || before[at+1] == after[at+1] {
		t.Errorf("the run should change just after n = %d", at)
	}

	again := newTab(t, p.server).visit("/" + value[string](p, `location.hash`))
	again.waitFor(position+` === %d`, paused)
	again.click(`[aria-label="Show the finished run"]`)
	again.checkPlots()
	again.click(`.event`)
	if len(again.experiment().Events) != 0 {
		t.Error("the mark was not removed")
	}
}

func TestARunCutShorterThanThePauseIsShownFinished(t *testing.T) {
	link := inLink(linkTo(`{"scenario": {"kind": "identify"}, "runs": 2, "filters": [{"algorithm": "lms", "mu": 0.05}]}`))
	link["view"] = tree{"at": 400}
	p := openLab(t, linkOf(link))
	p.waitFor(position + ` === 400`)
	p.openBlock("Run")
	p.enter(`[name=samples]`, "200")
	p.waitFor(position + ` === 200`)
	p.enter(typedStep, "0.1")
	if e := p.experiment(); e.Filters[0].Mu != 0.1 || len(e.Events) != 0 {
		t.Errorf("the step should change for the whole run; the experiment is %s", e.text)
	}
}

func TestThePageCarriesOnWhenTheServerRestarts(t *testing.T) {
	p := openLab(t, "")
	p.choose(`#transport select`, "3")
	p.click(`[aria-label=Play]`)
	p.waitFor(position + ` > 0 && ` + position + ` < 600`)
	if err := p.server.stop(); err != nil {
		t.Fatal(err)
	}
	p.expect("#connection", "Reconnecting")
	stopped := value[int](p, position)
	p.runScript(`document.querySelector(%q).focus()`, spreadSlider)
	p.do(chromedp.KeyEvent(kb.Home))

	p.server = startServer(t, p.server.addr)
	p.waitFor(position+` > %d && !document.querySelector('#connection').textContent`, stopped)
	p.click(`[aria-label="Show the finished run"]`)
	if spread := p.checkPlots().Wiener.Spread; spread != 1 {
		t.Errorf("the change made while offline was lost: the spread is %v", spread)
	}
}

func TestItWorksUnderAPrefix(t *testing.T) {
	const prefix = "/user/a/proxy/8080"
	s := startServer(t, "127.0.0.1:0")
	p := newTab(t, s.under(t, prefix)).visit(prefix + "/")
	p.enter(typedStep, "3")
	p.click("#fix")
	p.expect("#sentence", "settles")
	p.click("#share")
	if !strings.Contains(value[string](p, `document.querySelector('#link').value`), prefix+"/#") {
		t.Error("the shared link lacks the prefix")
	}
}
