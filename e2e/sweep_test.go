package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestAResultIsPlottedAgainstTwoSettingsAndACaseIsLoaded(t *testing.T) {
	const chart = `[data-plot=against] .chart`
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify"}, "runs": 8, "taps": 2, "filters": [{"algorithm": "lms", "mu": 0.1}]}`))
	p.openBlock("Sweep")
	p.waitFor(`document.querySelector('[name="sweep.parameter"] [value="filters.0.mu"]')`)
	p.choose(`[name="sweep.parameter"]`, "filters.0.mu")
	p.enter(`[name="sweep.values"]`, "logspace(-2,0,3)")
	p.expect(`[data-plot=against] figcaption`, "grows or diverges")
	p.choose(`[name="sweep.second.parameter"]`, "taps")
	p.enter(`[name="sweep.second.values"]`, "2:4")
	p.expect(`[data-plot=against] figcaption`, "M = 4")

	p.press(chart, kb.ArrowLeft)
	p.expect("#verdict", "μ = 0.01, M = 2")
	p.press(chart, kb.ArrowUp)
	p.expect("#verdict", "μ = 0.01, M = 3")
}

func TestAStepAndAFrequencyAreTypedInTheirOwnTerms(t *testing.T) {
	// White noise of power 2 and a tone of power ½ give tr R = 10 at 4 taps.
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify", "input": {"power": 2, "tones": [{}]}}, "taps": 4, "runs": 2,
		"filters": [{"algorithm": "lms"}]}`))
	p.enter(`#sliders input.typed`, "0.25*2/trace(R)")
	p.waitFor(`document.querySelector('#sliders input.typed').value === '0.05'`)
	p.openBlock("Input")
	const frequency = `[name="scenario.input.tones.0.frequency"]`
	p.enter(frequency, "1000 Hz")
	p.expect("#form", "Hertz need a sample rate")
	p.openBlock("Run")
	p.enter(`[name="rate"]`, "8 kHz")
	p.waitFor(`document.querySelector('[name="rate"]').value === '8000'`)
	p.openBlock("Input")
	p.press(frequency, kb.Enter)
	p.waitFor(`document.querySelector(%q).value === '0.125'`, frequency)
	p.expect("#form", "1000 Hz")
}
