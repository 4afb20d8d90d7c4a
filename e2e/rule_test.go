package e2e

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	updateBox  = `.rule-editor [name=update]`
	faultMark  = `.rule-editor mark`
	ruleFault  = `.rule-fault`
	editButton = `#equation .edit-rule`
)

// typeRule replaces the text of the update, and waits for the engine's answer.
func (p page) typeRule(text string) {
	p.t.Helper()
	p.typeOver(updateBox, text)
	p.press(updateBox, kb.End)
}

func parameterControl(name string) string { return `.parameter[data-name="` + name + `"]` }

func TestARuleIsAddedTypedAndGivenASlider(t *testing.T) {
	const rule = "w = w + mu*sign(e)*x/(eps0 + norm(x)); % <img src=x>"
	p := openLab(t, "")
	first := value[[]string](p, `[...document.querySelector('.add optgroup').children].map(({value}) => value)`)
	if !slices.Equal(first, []string{"sd", "lms", "nlms"}) {
		t.Errorf("the menu starts with %q", first)
	}
	p.choose(".add", "rule")
	p.waitFor(`document.activeElement.matches(%q)`, updateBox)
	p.typeRule(rule)
	p.expect(faultMark, "eps0")
	p.expect(`[data-plot=learning] .stale-notice:not([hidden])`, "last good picture")
	if p.count(`[data-plot=learning] path[data-name="Your rule"]`) == 0 || p.count("main img") > 0 {
		t.Error("the last picture is gone, or the rule's text became markup")
	}
	p.checkAccessible("a rule with a fault")

	// The faulty text is in the link, and Back and Forward keep it too.
	p.visit("/" + value[string](p, `location.hash`))
	p.expectInBox(updateBox, rule)
	p.click(ruleFault + " .offer")
	p.expect(".typeset math", "sign")
	p.runScript(`history.back()`)
	p.expect(faultMark, "eps0")
	p.runScript(`history.forward()`)
	p.expect(parameterControl("eps0"), "eps0")
	p.enter(parameterControl("eps0")+" .typed", "1/4")
	if text := string(p.experiment().text); !strings.Contains(text, `"eps0":0.25`) || p.count(".stale") > 0 {
		t.Errorf("the experiment is %s", text)
	}
	p.checkPlots()
}

func TestAnAlgorithmBecomesARuleWithTheSameNumbers(t *testing.T) {
	p := openLab(t, linkTo(`{"scenario": {"kind": "equalise"}, "taps": 3, "samples": 60, "runs": 4,
		"filters": [{"algorithm": "kwong"}], "events": [{"at": 20, "parameter": "filters.0.alpha", "value": 0.5}]}`))
	before := p.result().Filters[0].MSE
	p.click(editButton)
	p.expect(".undo-bar", "Kwong is now a rule")
	isClose := func(a, b float64) bool { return math.Abs(a-b) <= 1e-12*a }
	if after := p.result().Filters[0]; after.Name != "My Kwong" || !slices.EqualFunc(before, after.MSE, isClose) {
		t.Errorf("%s has the curve %v, and had %v", after.Name, after.MSE, before)
	}
	p.click(".undo-bar .undo")
	p.waitFor(`document.querySelector('#rule-panel').hidden`)
	p.expect("#filters", "Kwong")

	// While playback is paused, the variables are shown, and a slider's new value starts at that sample.
	p.click(editButton)
	p.click(`[aria-label="Step forward"]`)
	p.click(`[aria-label="Step forward"]`)
	p.expect("#equation .variables", "μ")
	p.enter(parameterControl("gamma")+" .typed", "0.002")
	events := p.experiment().Events
	if len(events) != 2 || events[1].At != 1 || events[1].Parameter != "filters.0.parameters.gamma" {
		t.Errorf("the events are %+v", events)
	}
}

func TestALinkWithAFaultyRuleOpensAtTheFault(t *testing.T) {
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify"}, "runs": 2,
		"filters": [{"algorithm": "rule", "setup": "g = 0.1;\nh = [1 2]*[3 4];", "update": "w = w + g*e*x;"}]}`))
	p.do(chromedp.EmulateViewport(320, 640))
	p.expect(".setup-and-output[open] mark", "[1 2]*[3 4]")
	p.expect(ruleFault, "1×2")
	p.typeOver(`[name=setup]`, "g = 0.1;")
	p.expect("#sentence", "Your rule")
	if value[bool](p, `!document.querySelector('#form').hidden || document.documentElement.scrollWidth > 320`) {
		t.Error("the form has opened, or the page is wider than the phone")
	}
}

func TestAClassFollowsARuleAsItIsTyped(t *testing.T) {
	lab := startServer(t, "127.0.0.1:0")
	teacher := newTeacher(t, lab, `{"caption": "A rule", "view": {"editor": 0}, "experiment": {"runs": 4,
		"scenario": {"kind": "identify"}, "filters": [{"algorithm": "rule", "update": "w = w + 0.1*e*x;"}]}}`)
	path, _ := teacher.present()
	follower := newPerson(t, lab).visit(path)
	follower.expectInBox(updateBox, "w = w + 0.1*e*x;")
	teacher.bringToFront()
	teacher.typeRule("w = w + 0.1*tanh(e)*x;")
	follower.expectInBox(updateBox, "w = w + 0.1*tanh(e)*x;")
	follower.expect(".typeset math", "tanh")
}

func TestAChallengeKeepsItsRuleAndItsSolution(t *testing.T) {
	const solution = "w = w + mu*max(-c, min(c, e))*x;"
	s, _ := openLesson(t, "invent")
	figure := s.reach("robust")
	box := figure + " " + updateBox
	s.typeOver(box, solution)
	s.waitForElement(figure + " .offer")
	s.keys(figure+" .offer", kb.Enter)
	s.waitForElement(figure + " .goals[data-solved=true]")

	s.typeOver(box, "w = x*x")
	s.expect(figure+" "+faultMark, "x*x")
	s.open("/lessons/invent").box(figure)
	s.expect(figure+" "+faultMark, "x*x")
	s.keys(figure+" .reply button", kb.Enter)
	s.expectInBox(box, solution)
	s.waitForElement(figure + " .goals[data-solved=true]")
}
