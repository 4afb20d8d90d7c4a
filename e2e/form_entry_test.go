package e2e

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"adaptlab/engine/scenario"
	"adaptlab/internal/slow"
)

func TestMatricesAreTypedAsInMATLAB(t *testing.T) {
	slow.SkipUnlessWanted(t)
	const matrix = `[name="scenario.R"]`
	p := openLab(t, "")
	p.openBlock("Plant")
	for text, want := range map[string]string{
		"[1 -.5, 2e-1]":       "[1,-0.5,0.2]",
		"h = [1; -2; 3];":     "[1,-2,3]",
		"1 - 2  +3":           "[-1,3]",
		"[1/4 -2^2 sqrt(9)]'": "[0.25,-4,3]",
		"2*[1, 0.5i, 1-1j ]":  "[2,[0,1],[2,-2]]",
		"[[1], [−2]]":         "[1,-2]",
	} {
		p.enter(`[name="scenario.plant"]`, text)
		if got := string(must(json.Marshal(p.experiment().Scenario.Plant))); got != want {
			t.Errorf("%s was read as %s, want %s", text, got, want)
		}
	}
	p.openSurface()
	for text, says := range map[string]string{
		"[1 2; 3]":   "1×2",
		"[1 2":       "]",
		"[1 2; 2 1]": "not positive semi-definite",
		"<b>":        "<",
	} {
		p.enter(matrix, text)
		p.expect("main :is(#error:not([hidden]), .entry-reason:not(:empty))", says)
	}
	for _, text := range []string{"[[2, 1], [1, 2]]", "toeplitz([2 1])", "R = [2 1; 1 2];"} {
		p.enter(matrix, text)
		if got := p.experiment().Scenario.R; !reflect.DeepEqual(got, [][]float64{{2, 1}, {1, 2}}) {
			t.Errorf("%s was read as %v", text, got)
		}
	}
	p.enter(`[name="scenario.p"]`, "[6; 4]")
	p.enter(`[name="scenario.jmin"]`, "5")
	p.openBlock("Run")
	p.enter(`[name="start"]`, "[8/3+3, 2/3-3]")
	p.click(`[aria-label="Show only SD"]`)
	p.enter(typedStep, "1")
	p.expect("#sentence", "rounding")
	p.expect("#sliders", "The matrix R sets the spread")
}

func TestEveryScenarioCanBeChosenAndSwept(t *testing.T) {
	p := openLab(t, "")
	p.openBlock("Sweep")
	p.waitFor(`document.querySelector('[name="sweep.parameter"] [value="scenario.noise.power"]')`)
	p.choose(`[name="sweep.parameter"]`, "scenario.noise.power")
	p.enter(`[name="sweep.values"]`, "0.001 0.1")
	p.expect(`[data-plot=learning] figcaption`, "noise = 0.1")
	const blocksIn = `[...new Set([...document.querySelectorAll(%q)].map((part) => part.dataset.block))].sort().join()`
	p.openBlock("Problem")
	for _, variant := range scenario.Catalogue.Variants {
		kind := variant.Name
		p.chooseKind(kind)
		drawn := value[string](p, blocksIn, "#diagram [role=button]")
		if declared := value[string](p, blocksIn, "#setup .tabs + .tabs .tab"); drawn != declared {
			t.Errorf("%s draws the blocks %s, but its parameters are in %s", kind, drawn, declared)
		}
		if p.text("#error") != "" || p.experiment().Scenario.Kind != kind {
			t.Errorf("%s: %s", kind, p.text("#error"))
		}
	}
}

func TestABlockIsOpenedInTheDiagramAndItsPictureFollows(t *testing.T) {
	const plant = `#diagram [data-block=Plant]`
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify"}, "runs": 2, "filters": [{"algorithm": "lms"}]}`))
	p.press(plant, kb.Enter)
	p.enter(`[name="scenario.plant"]`, "[7 -3]")
	p.waitFor(`document.querySelector('.sketch svg')?.ariaLabel === 'From −3 to 7, against tap'`)
	p.press(`[name="scenario.plant"]`, kb.Escape)
	p.waitFor(`document.querySelector('#form').hidden && document.activeElement.matches(%q)`, plant)

	p.click(`#diagram [data-block=Filters]`)
	p.choose(`[name="filters.0.algorithm"]`, "rls")
	p.expect("#filters", "RLS")
	p.openBlock("Changes")
	p.click(`[name="+ Change a setting"]`)
	p.choose(`[name="events.0.parameter"]`, "scenario.plant")
	p.expectInBox(`[name="events.0.value"]`, "[7 -3]")
	if text := p.text("#form"); strings.Contains(text, "scenario.") || p.complaint() != "" {
		t.Errorf("the form says %q, and the page %q", text, p.complaint())
	}
}

func TestTheRangeOfAClipIsTyped(t *testing.T) {
	p := openLab(t, linkTo(`{"scenario": {"kind": "recorded", "x": {"recording": "sunspots"}}, "filters": [{"algorithm": "nlms"}]}`))
	p.openBlock("Recording")
	p.enter(`[name="scenario.x.from"]`, "100")
	p.enter(`[name="scenario.x.to"]`, "250")
	p.expect("#transport", "n = 150")
	p.openBlock("Run")
	p.waitFor(`['samples', 'runs', 'seed'].filter((name) => document.querySelector('#form').elements[name].checkVisibility()).join() === 'samples'`)
}

func TestFilesOpenAndDamagedLinksExplain(t *testing.T) {
	p := openLab(t, "#eyJ2ZXJzaW9uIjoxLCJleH")
	p.expect("#error", "link is damaged")
	file := must(filepath.Abs("../examples/homework-lucky-start.json"))
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
	p.expect("#sentence", "rounding")

	p.visit("/" + linkTo(`{"scenario": {"kind": "identify", "plant": "<img src=x>"}, "filters": [{"algorithm": "lms"}]}`))
	p.waitFor(`document.querySelector('[name="scenario.plant"][aria-invalid]')`)
	p.expect("#error", "Plant cannot be read")
	if p.count("#error img") > 0 {
		t.Error("a link's text became markup")
	}
	p.enter(`[name="scenario.plant"]`, "[1 2]")
	p.expect("#sentence", "LMS settles")
}
