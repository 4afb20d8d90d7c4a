package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/view"
	"adaptlab/internal/slow"
)

// tree is a JSON object.
type tree = map[string]any

// frozenLinks holds links that released versions wrote.
const frozenLinks = "../internal/compat/testdata/v1/links"

func frozenLink(name string) string {
	text := must(os.ReadFile(filepath.Join(frozenLinks, name)))
	return strings.TrimSpace(string(text))
}

// inLink returns what a fragment holds, or nil if it is not a JSON object.
func inLink(fragment string) (content tree) {
	text, _ := base64.RawURLEncoding.DecodeString(fragment[1:]) // what is left of a damaged one is not JSON
	_ = json.Unmarshal(text, &content)
	return content
}

func linkOf(content any) string {
	return "#" + base64.RawURLEncoding.EncodeToString(must(json.Marshal(content)))
}

func (p page) shownPlots() []string {
	p.t.Helper()
	return value[[]string](p, `[...document.querySelectorAll('[data-plot]')]
		.filter((panel) => panel.querySelector('.chart, table'))
		.map((panel) => panel.dataset.plot)`)
}

// complaint returns the error that the page shows, if any.
func (p page) complaint() string {
	p.t.Helper()
	return value[string](p, `document.querySelector('#error:not([hidden])')?.textContent ?? ''`)
}

func TestFrozenLinksOpenAndRoundTrip(t *testing.T) {
	p := openLab(t, "")
	for _, path := range must(filepath.Glob(frozenLinks + "/*.link")) {
		name := filepath.Base(path)
		want := inLink(frozenLink(name))
		shown := must(view.Parse(must(json.Marshal(want["view"]))))
		if shown.Enlarged != nil {
			shown.Panels = []string{shown.Panels[*shown.Enlarged]}
		}
		p.visit("/" + frozenLink(name))
		plots := p.shownPlots()
		isMissing := func(plot string) bool { return !slices.Contains(plots, plot) }
		if p.complaint() != "" || slices.ContainsFunc(shown.Panels, isMissing) {
			t.Errorf("%s shows %v, and says %q", name, plots, p.complaint())
		}
		// Hiding a filter and showing it again makes the page write the link itself.
		p.click(".filter .toggle")
		changed := value[string](p, `location.hash`)
		p.click(".filter .toggle")
		got := inLink(value[string](p, `location.hash`))
		if !reflect.DeepEqual(got, want) || reflect.DeepEqual(inLink(changed), want) {
			t.Errorf("%s came back as %v, and was %v", name, got, want)
		}
	}
}

func TestALinkWithABadViewStillShowsItsExperiment(t *testing.T) {
	content := inLink(frozenLink("sweep.link"))
	maps.Copy(content["view"].(tree), tree{"tapX": -4, "scale": "dBm"})
	p := openLab(t, linkOf(content))
	p.waitFor(`document.querySelector('[data-plot=channel] .chart')`)
	p.expect("#error", "Part of the link was left out.")
}

// damage returns copies of a value, each with one part of it replaced by something wrong.
func damage(value any) []any {
	copies := []any{
		nil, true, "<b>text</b>", -1, 0.5, 1e308, 1e9,
		[]any{}, []any{nil}, []any{[]any{tree{}}},
		tree{}, tree{"toString": 1, "__proto__": tree{"length": 9}},
	}
	switch value := value.(type) {
	case tree:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			for _, part := range damage(value[name]) {
				copied := maps.Clone(value)
				copied[name] = part
				copies = append(copies, copied)
			}
		}
	case []any:
		for i := range value {
			for _, part := range damage(value[i]) {
				copied := slices.Clone(value)
				copied[i] = part
				copies = append(copies, copied)
			}
		}
	}
	return copies
}

// mustBeRefused reports whether the engine would refuse what a link holds.
func mustBeRefused(content tree) bool {
	e, err := engine.Parse(must(json.Marshal(content["experiment"])))
	if err == nil {
		_, err = engine.Prepare(e, engine.Host{Library: dataset.Library(nil)})
	}
	if shown, ok := content["view"].(tree); ok {
		delete(shown, "at") // the page keeps this to itself, and holds it within the run
	}
	if err == nil && content["view"] != nil {
		_, err = view.Parse(must(json.Marshal(content["view"])))
	}
	return err != nil
}

// damagedLinks cuts links short, and gives each of their fields each wrong value. It returns a seeded
// sample of those, or all of them if ADAPTLAB_SLOW is set.
func damagedLinks() (links []string) {
	const sample = 30
	random := rand.New(rand.NewPCG(1, 8))
	var whole []any
	for _, name := range []string{"every-option.link", "sweep.link", "clip.link"} {
		link := frozenLink(name)
		whole = append(whole, inLink(link))
		for range 30 {
			at := 2 + random.IntN(len(link)-3)
			links = append(links, link[:at], link[:at]+link[at+1:])
		}
	}
	for _, experiment := range []string{
		`{"scenario": {"kind": "quadratic", "R": [[2, 1], [1, 2]], "p": [6, [4, 1]]},
			"filters": [{"algorithm": "sd"}], "start": [1, 0], "window": {"from": 3}}`,
		`{"scenario": {"kind": "predict", "input": {"law": "binary", "ar": [0.5], "tones": [{"to": 0.1}]}},
			"filters": [{"algorithm": "batch", "method": "white"}]}`,
		`{"scenario": {"kind": "beamform", "sources": [{"angle": 5}]}, "filters": [{"algorithm": "gngd"}]}`,
	} {
		whole = append(whole, inLink(linkTo(experiment)))
	}
	for _, content := range whole {
		for _, damaged := range damage(content) {
			links = append(links, linkOf(damaged))
		}
	}
	random.Shuffle(len(links), reflect.Swapper(links))
	if !slow.Wanted() {
		return links[:sample]
	}
	return links
}

func TestDamagedLinksLeaveTheLabUsable(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := openLab(t, "")
	goodLink := linkTo(`{"scenario": {"kind": "identify"}, "runs": 2, "samples": 50, "filters": [{"algorithm": "lms"}]}`)
	follow := func(link string) {
		value[bool](p, `new Promise((done) => {
			addEventListener('hashchange', () => requestAnimationFrame(() => done(true)), { once: true });
			location.hash = %q;
		})`, link)
		p.waitFor(`document.querySelector('#panels[aria-busy=false]') || window.faults.length`)
	}
	for i, link := range damagedLinks() {
		// Most go to a lab that is open, which is quick; some arrive in a new page.
		fresh := i%16 == 0
		if fresh {
			p.visit("/" + link)
		} else {
			follow(link)
		}
		var faults []string
		if p.complaint() == "" && mustBeRefused(inLink(link)) {
			faults = append(faults, "there is no message")
		}
		if fresh {
			p.choose("#presets", "marble")
		} else {
			follow(goodLink)
		}
		if p.complaint() != "" || len(p.shownPlots()) == 0 {
			faults = append(faults, "the lab did not recover: "+p.complaint())
		}
		faults = append(faults, value[[]string](p, `window.faults.splice(0)`)...)
		if len(faults) > 0 {
			t.Errorf("%s\n%.400s", must(json.Marshal(inLink(link))), fmt.Sprint(faults))
		}
	}
}
