package e2e

import (
	"slices"
	"testing"
)

func TestADragOfTheStepLeavesTheBackdropsAloneAndTheTextCatchesUp(t *testing.T) {
	p := openLab(t, "")
	// The browser lays out a part alone only if it is contained, and is not an item of a grid or a row.
	const isAlone = `getComputedStyle(part).contain === 'size layout' && getComputedStyle(part.parentNode).display === 'block'`
	if !value[bool](p, `[...document.querySelectorAll('.slider .typed, .slider .track, .chart > svg')].every((part) => %s)`, isAlone) {
		t.Error("a drag would lay out the whole page")
	}
	table := p.text("#readouts")
	p.runScript(`window.changes = 0;
		window.watcher = new MutationObserver((records) => { changes += records.length; });
		for (const backdrop of document.querySelectorAll('.backdrop')) {
			watcher.observe(backdrop, { subtree: true, attributes: true, childList: true });
		}`)
	var duringDrag string
	p.slide(stepSlider, 0.54, 0.45, func() {
		duringDrag = p.text("#readouts")
		if changes := value[int](p, `changes`); changes > 0 {
			t.Errorf("the axes and contours changed %d times", changes)
		}
	})
	if duringDrag == table || duringDrag != p.text("#readouts") {
		t.Errorf("while the drag rested, the table said %q", duringDrag)
	}
}

func TestLabelsAreClearOfCurvesAndOfEachOther(t *testing.T) {
	p := openLab(t, "")
	collisions := value[[]string](p, `[...document.querySelectorAll('.chart')].flatMap((chart) => {
		const points = [...chart.querySelectorAll('.line[data-name]')].flatMap((line) =>
			Array.from({ length: line.getTotalLength() / 8 }, (_, i) => line.getPointAtLength(8 * i)));
		// A text's box has room for accents and descenders, which these labels do not fill.
		const boxes = [...chart.querySelectorAll('.label')].map((label) => {
			const { x, y, width, height } = label.getBBox();
			return { text: label.textContent, left: x, right: x + width, top: y + 0.2 * height, bottom: y + 0.8 * height };
		});
		const isCrossed = (a) => points.some(({ x, y }) => x > a.left && x < a.right && y > a.top && y < a.bottom);
		const meets = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
		return boxes.filter((a) => isCrossed(a) || boxes.some((b) => meets(a, b))).map(({ text }) => text);
	})`)
	if len(collisions) > 0 || p.count(".label") < 10 {
		t.Errorf("of %d labels, these are crossed: %q", p.count(".label"), collisions)
	}
}

func TestASymbolHasOneColour(t *testing.T) {
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify"}, "samples": 50, "runs": 1, "filters": [{"algorithm": "lms"}],
		"sweep": {"parameter": "filters.0.mu", "values": [0.01, 0.02]}}`))
	p.choose(`[aria-label="Plot in panel 1"]`, "surfaces")
	colourOfMu := func(selector, property string) string {
		return value[string](p, `getComputedStyle([...document.querySelectorAll(%q)]
			.find((element) => element.textContent === 'μ')).%s`, selector, property)
	}
	colours := []string{colourOfMu("#equation i", "color"), colourOfMu(".slider .name i", "color"), colourOfMu(".chart tspan", "fill")}
	if len(slices.Compact(slices.Clone(colours))) != 1 || colours[0] == value[string](p, `getComputedStyle(document.body).color`) {
		t.Errorf("in the equation, the slider and the plot, μ is %q", colours)
	}
}
