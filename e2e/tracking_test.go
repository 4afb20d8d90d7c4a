package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestAPlantInNIsTypedAndItsWeightsAreFrozenInPlayback(t *testing.T) {
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify"}, "runs": 2, "filters": [{"algorithm": "lms", "mu": 0.05}]}`))
	p.openBlock("Plant")
	p.enter(`[name="scenario.plant"]`, "[1; cos(2*pi*n/1000)]")
	p.expect(`#verdict`, "The plant changes with n")

	p.click(`[aria-label="Reset to the start"]`)
	p.press(`[aria-label="Sample n"]`, kb.ArrowRight)
	p.click(`#weight-buttons button:last-child`)
	p.expect(`#verdict`, "frozen from n = 1,")
	p.expect(`#weight-buttons`, "Release")
	p.click(`#weight-buttons button:first-of-type`)
	p.expect(`.event`, "freeze, clear")
}
