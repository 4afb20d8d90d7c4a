package e2e

import (
	_ "embed"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"adaptlab/course"
	"adaptlab/examples"
	"adaptlab/internal/slow"
)

//go:embed layout_probe.js
var layoutProbe string

type screen struct {
	name          string
	width, height int64
	projector     bool
	options       []chromedp.EmulateViewportOption
}

var screens = []screen{
	{name: "a phone", width: 390, height: 844, options: []chromedp.EmulateViewportOption{chromedp.EmulateTouch}},
	{name: "a projector", width: 1280, height: 720, projector: true},
	{name: "a laptop", width: 1366, height: 768},
}

// showOn gives the tab a screen's size and, if the page has a projector mode, turns that on or off.
func (p page) showOn(s screen) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(s.width, s.height, s.options...))
	p.runScript(`document.querySelector('#projector[aria-pressed="%t"]')?.click()`, !s.projector)
}

// layoutFaults waits until the plots have been drawn at their present size, and then calls layout_probe.js.
func (p page) layoutFaults() []string {
	p.t.Helper()
	if !value[bool](p, `'layoutFaults' in window`) {
		p.runScript("%s", layoutProbe)
	}
	for range 2 {
		p.nextFrame()
		p.waitFor(`![...document.querySelectorAll('#panels[aria-busy=true]')].some((panels) => panels.checkVisibility())`)
	}
	return value[[]string](p, `layoutFaults()`)
}

func (p page) checkLayout(what string) {
	p.t.Helper()
	if faults := p.layoutFaults(); len(faults) > 0 {
		p.t.Errorf("%s:\n%s", what, strings.Join(faults, "\n"))
	}
}

// checkOnEachScreen leaves the tab on the laptop's.
func (p page) checkOnEachScreen(what string) {
	p.t.Helper()
	for _, s := range screens {
		p.showOn(s)
		p.checkLayout(what + " on " + s.name)
	}
}

// checkLayoutAndAccess also runs axe-core, which is too slow for every state of every page.
func (p page) checkLayoutAndAccess(what string) {
	p.t.Helper()
	p.checkOnEachScreen(what)
	p.checkAccessible(what)
}

func TestPlantedFaultsOfLayoutAreFound(t *testing.T) {
	const (
		narrow  = `width: 40px; white-space: nowrap; `
		atStart = `position: absolute; left: 20px; top: 20px; `
		plate   = `<div style="` + atStart + `width: 200px; height: 50px; background: white"></div>`
	)
	pages := map[string][]string{
		"cut off": {
			`<div style="` + narrow + `overflow: hidden; text-overflow: ellipsis">Some long words</div>`,
			`<p style="height: 20px; overflow: auto">One line<br>and another</p>`,
			`<button style="` + narrow + `">Some long words</button>`,
			`<input style="width: 40px" placeholder="A long hint">`,
			`<input style="width: 40px" value="0.00012345">`,
			`<select style="width: 60px"><option>A long choice</select>`,
			`<div style="margin-left: -20px">Off the page</div>`,
			`<button style="position: fixed; bottom: -10px">Too low</button>`,
			`<svg width="60" height="30"><text x="20" y="20">A long label</text></svg>`,
			`<svg><rect x="30" width="40" height="30" fill="none" stroke="red"/><text x="10" y="20">A long label</text></svg>`,
			`<svg width="60" height="30"><text transform="translate(20 28) rotate(-90)">A long label</text></svg>`,
			`<div style="` + narrow + `overflow: hidden"><math><mi>alpha</mi><mo>+</mo><mi>beta</mi></math></div>`,
		},
		"overlapping": {
			`<div style="line-height: 4px">One line<br>and another</div>`,
			`<button>One</button><button style="margin-left: -8px">Two</button>`,
			`<svg><text x="0" y="20">1000</text><text x="20" y="20">2000</text></svg>`,
			`<svg><text transform="translate(20 90) rotate(-90)">MSE (dB)</text><text x="10" y="60">−20</text></svg>`,
		},
		"covered": {
			`<div style="` + atStart + `">Some words</div>` + plate,
			`<input style="` + atStart + `">` + strings.Replace(plate, "white", "white; pointer-events: none", 1),
			`<svg><text x="0" y="20">A label</text><circle cx="20" cy="15" r="9"/></svg>`,
			`<div style="margin-top: 2000px">The end</div><div style="position: fixed; inset: auto 0 0; height: 50px; background: white"></div>`,
		},
		"broken":   {`<div style="width: 1px">3.34e-5</div>`},
		"sideways": {`<div style="width: 2000px">A wide page</div>`},
		"": {
			plate + `<div style="` + atStart + `">Words on a plate</div>`,
			`<div style="` + narrow + `overflow: auto">A pane that scrolls</div>`,
			`<div style="margin: 740px 0 900px">Under a bar for now</div><div style="position: sticky; bottom: 0; height: 50px; background: white">Bar</div>`,
			`<p>Under a dialog</p><div class="popup" style="position: absolute; inset: 0; background: white">Its own words</div>`,
		},
	}
	p := newTab(t, startServer(t, "127.0.0.1:0"))
	p.do(chromedp.Navigate("data:text/html,<!doctype html>"))
	for kind, bodies := range pages {
		for _, body := range bodies {
			p.runScript(`document.body.innerHTML = %q`, body)
			faults := p.layoutFaults()
			isOfKind := func(fault string) bool { return strings.HasPrefix(fault, kind) }
			if slices.ContainsFunc(faults, isOfKind) != (kind != "") {
				t.Errorf("%s\nhas the faults %q, want %q", body, faults, kind)
			}
		}
	}
}

func TestLayoutOfThePresets(t *testing.T) {
	p := openLab(t, "")
	for _, group := range examples.Groups() {
		for _, preset := range group.Presets {
			if !slow.Wanted() && !slices.Contains([]string{"three-filters", "clear-and-freeze"}, preset.Name) {
				continue
			}
			p.choose("#presets", preset.Name)
			p.checkOnEachScreen(preset.Name)
			if slow.Wanted() {
				p.click("#guide-try")
				p.checkOnEachScreen(preset.Name + ", after its first try")
				p.click("#guide-back")
			}
		}
	}
}

// Each kind of plot is seen once, in a small panel. The presets' own plots are left to the test above.
func TestLayoutOfThePlots(t *testing.T) {
	slow.SkipUnlessWanted(t)
	const firstMenu = `figure:first-child .title`
	p := openLab(t, "")
	seen := map[string]bool{}
	for _, preset := range []string{"three-filters", "spreads", "beamformer", "qpsk", "hum", "kwong"} {
		p.choose("#presets", preset)
		for _, plot := range p.optionsOf(firstMenu) {
			if !seen[plot] {
				seen[plot] = true
				p.choose(firstMenu, plot)
				p.checkOnEachScreen(preset + " with " + plot)
			}
		}
	}
}

func TestLayoutOfTheSheetsAndGalleries(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := openLab(t, "")
	for _, s := range screens {
		p.showOn(s)
		p.runScript(`document.querySelector('#menu[aria-expanded=false]')?.click()`)
		p.checkLayout("the menu on " + s.name)
		p.checkAccessible("the menu on " + s.name)
		openers := append(p.sheets(), "#presets", "figure .title", `.explained[aria-label="χ"]`)
		for _, opener := range openers {
			p.click(opener)
			p.runScript(`for (const details of document.querySelectorAll('.sheet details')) details.open = true`)
			p.checkLayout(opener + " on " + s.name)
			if !s.projector {
				p.checkAccessible(opener + " on " + s.name)
			}
			p.do(chromedp.KeyEvent(kb.Escape))
		}
	}
}

// Every block of every kind of problem is opened. axe-core sees the first block of each name.
func TestLayoutOfTheSetup(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := openLab(t, "")
	seen := map[string]bool{}
	p.openBlock("Problem")
	for _, kind := range value[[]string](p, `[...document.getElementsByName('scenario.kind')].map(({value}) => value)`) {
		p.chooseKind(kind)
		for _, block := range value[[]string](p, `[...document.querySelectorAll('#setup .tab')].map((tab) => tab.dataset.block)`) {
			p.openBlock(block)
			p.runScript(`for (const details of document.querySelectorAll('#setup details')) details.open = true`)
			p.checkOnEachScreen(block + " of " + kind)
			if !seen[block] {
				p.checkAccessible(block + " of " + kind)
			}
			seen[block] = true
		}
	}
}

func TestLayoutOfTheLabInUse(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := openLab(t, "")
	for _, preset := range []string{"race", "qpsk", "hum", "kwong", "clear-and-freeze"} {
		p.choose("#presets", preset)
		p.click(`[aria-label="Step forward"]`)
		p.click(`[aria-label="Step forward"]`)
		p.waitFor(`document.querySelector('#equation .worked')`)
		p.checkOnEachScreen(preset + ", paused")
	}
	p.choose("#presets", "equaliser")
	for _, s := range screens {
		p.showOn(s)
		p.runScript(`document.querySelector('#notes').open = true`)
		p.checkLayout("the notes on " + s.name)
	}
	p.visit("/").click("#guide-try")
	p.checkLayoutAndAccess("the guide, after a try")
	p.enter(typedStep, "0.9")
	p.click(`[data-plot=taps] .as-table`)
	p.checkOnEachScreen("divergence and a table")
	p.visit("/").enter(typedTaps, "24")
	p.enter(typedStep, "0.0005778")
	p.checkOnEachScreen("24 taps and a long step")
	if title, icons := p.box("figure .title"), p.box("figure .corner"); icons.Y >= title.Y+title.Height {
		t.Error("the icons of the surface have left its title's line")
	}
	p.openBlock("Plant")
	p.enter(typedStep, "3.34e-5")
	p.checkOnEachScreen("a long sentence beside the plant's editor")
	p.visit("/").choose(".add", "rule")
	p.typeRule("w = w + mu*sign(e)*x/(eps0 + norm(x));")
	p.expect(faultMark, "eps0")
	p.checkOnEachScreen("a rule with a fault")
	p.visit("/").bring(fileOf(t, "mine.csv", workedTable))
	p.checkLayoutAndAccess("a dropped file")

	p.visit("/embed").checkOnEachScreen("the embedded view")
	p.do(chromedp.EmulateViewport(760, 520))
	p.checkLayout("the embedded view in its frame")
}

func TestLayoutOfTheLessons(t *testing.T) {
	slow.SkipUnlessWanted(t)
	s := newStudent(t, startServer(t, "127.0.0.1:0"))
	s.open("/lessons").checkOnEachScreen("the course")
	for _, lesson := range course.Builtin().Lessons {
		if !slow.Wanted() && lesson.Name != "gain" {
			continue
		}
		s.open("/lessons/" + lesson.Name)
		for _, f := range lesson.Figures {
			s.reach(f.Name)
		}
		s.checkOnEachScreen(lesson.Name)
		if !slow.Wanted() {
			continue
		}
		for _, f := range lesson.Figures {
			s.work(f)
		}
		s.unfold()
		s.checkOnEachScreen(lesson.Name + ", finished")
	}
}

func TestLayoutOfTheHomework(t *testing.T) {
	slow.SkipUnlessWanted(t)
	s := newStudent(t, startServer(t, "127.0.0.1:0"))
	s.open("/homework").checkLayoutAndAccess("the list of sheets")
	sheets := value[[]string](s.page, `lesson.links('.sheet-list a')`)
	if len(sheets) == 0 {
		t.Fatal("there are no sheets")
	}
	for _, sheet := range sheets {
		s.open(sheet).checkLayoutAndAccess(sheet)
		s.typeOver("#student", "AB 123")
		s.keys("#student", kb.Enter)
		s.waitForElement("#hand-in:not([hidden])")
		for _, id := range value[[]string](s.page, `[...document.querySelectorAll('[id^=figure-][aria-busy]')].map(({id}) => id)`) {
			s.box("#" + id)
			s.waitForElement("#" + id + "[aria-busy=false]")
		}
		s.checkLayoutAndAccess(sheet + ", opened")
		s.runScript(`sessionStorage.clear()`)
	}
}

func TestLayoutOfAClass(t *testing.T) {
	slow.SkipUnlessWanted(t)
	lab := startServer(t, "127.0.0.1:0")
	student := newPerson(t, lab)
	student.do(chromedp.Navigate(student.address("/join")))
	student.checkOnEachScreen("the form for a code")

	teacher := newPerson(t, lab).visit("/teach")
	teacher.expect("#ready", "NLMS")
	teacher.checkOnEachScreen("an empty deck")
	teacher.openDeck(deckOf(numberStep, pointStep, choiceStep))
	teacher.expect("#steps", "A choice")
	teacher.checkOnEachScreen("a deck")
	path, _ := teacher.present()
	teacher.click("#invite")
	teacher.checkOnEachScreen("the invitation")
	teacher.click("#begin")

	student.visit(path).answer("2")
	for _, question := range []string{"a number", "a point", "a choice"} {
		for _, stage := range []string{"asked", "closed", "revealed"} {
			teacher.checkOnEachScreen("the presenter's view of " + question + ", " + stage)
			student.checkOnEachScreen("a student's view of " + question + ", " + stage)
			teacher.next()
		}
	}
	teacher.click("#edit")
	teacher.click("#answers summary")
	teacher.checkOnEachScreen("a deck with answers")
}
