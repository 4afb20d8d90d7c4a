package e2e

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTabReachesEveryControlAndShowsIt(t *testing.T) {
	type focus struct {
		Name      string
		End, Seen bool
	}
	p := openLab(t, "")
	controls := inspect[int](p, "controls()")
	for stops := range 2 * controls {
		p.do(chromedp.KeyEvent(kb.Tab))
		focused := value[focus](p, "access.focus()")
		if focused.End {
			if stops < controls {
				t.Errorf("Tab made %d stops, for %d controls", stops, controls)
			}
			return
		}
		if !focused.Seen {
			t.Errorf("the focus cannot be seen on %s", focused.Name)
		}
	}
	t.Error("Tab never reached the end of the page")
}

func TestKeysMoveTheStartAndTheWindow(t *testing.T) {
	p := openLab(t, linkTo(`{
		"scenario": {"kind": "identify"}, "filters": [{"algorithm": "lms"}],
		"taps": 2, "start": [-1, -1], "samples": 10}`))
	p.press(`[data-plot=surface] .chart`, kb.ArrowRight)
	if start := p.experiment().Start; start[0] <= -1 || math.Abs(start[1]+1) > 1e-3 {
		t.Errorf("the right arrow took the start from (−1, −1) to %v", start)
	}
	p.expectSpoken("the start is at w[0] = −0.9")
	// The window is the last fifth. Here one sample is wider than a key's usual step.
	p.press(`[data-plot=learning] .chart`, kb.ArrowLeft)
	if from := p.experiment().Window.From; from != 7 {
		t.Errorf("the left arrow took the window from 8 to %d", from)
	}
}

func TestKeysZoomPanAndFit(t *testing.T) {
	const chart = `[data-plot=weights] .chart`
	p := openLab(t, "")
	p.press(chart, "+")
	p.expectSpoken("sample n from 60 to 540") // four fifths of 600, about the middle
	p.do(chromedp.KeyEvent(kb.ArrowRight, chromedp.KeyModifiers(kb.ModifierShift)))
	p.settle()
	if first := p.curve("weights", "SD w[0]").Points[0][0]; first < 70 {
		t.Errorf("after a pan to the right, the curve starts at n = %v", first)
	}
	p.press(`[data-plot=weights] [aria-description^=Undoes]`, kb.Enter)
	if c := p.curve("weights", "SD w[0]"); math.Abs(c.Points[0][0]) > 2*c.Pixel[0] || p.count(chart+":focus") != 1 {
		t.Errorf("after Fit, the curve starts at n = %v, or the focus is lost", c.Points[0][0])
	}
}

func TestKeysPickFromTheMapAndTurnTheBowl(t *testing.T) {
	p := openLab(t, linkTo(`{
		"scenario": {"kind": "identify", "input": {"spread": 10}},
		"taps": 2, "samples": 100, "runs": 4, "filters": [{"algorithm": "lms", "mu": 0.05}]}`))
	p.choose(`figure:first-child .title`, "stability")
	p.press(`[data-plot=stability] .chart`, kb.ArrowUp)
	// The 32 rows go from 1 to 1000 by equal factors, and the one nearest to 10 is number 10.
	up := p.experiment()
	if want := math.Pow(1000, 11.0/31); math.Abs(up.Scenario.Input.Spread/want-1) > 0.005 {
		t.Errorf("the up arrow chose a spread of %v, want %v", up.Scenario.Input.Spread, want)
	}
	p.press(`[data-plot=stability] .chart`, kb.ArrowRight)
	if e := p.experiment(); e.Filters[0].Mu <= up.Filters[0].Mu || e.Scenario.Input.Spread != up.Scenario.Input.Spread {
		t.Errorf("the right arrow chose μ = %v and a spread of %v", e.Filters[0].Mu, e.Scenario.Input.Spread)
	}
	p.expectSpoken("eigenvalue spread χ = 11.6")

	p.choose(`figure:first-child .title`, "bowl")
	before := p.canvas()
	p.press(`[data-plot=bowl] canvas`, kb.ArrowLeft)
	if p.canvas() == before {
		t.Error("the bowl did not turn")
	}
}

func TestAPlotCanBeReadAsText(t *testing.T) {
	// With R = 1, p = 1 and μ = ½, each step halves the distance to w₀ = 1: w(n) = 1 − 2⁻ⁿ.
	p := openLab(t, linkTo(`{
		"scenario": {"kind": "quadratic", "R": [[1]], "p": [1], "jmin": 0.1},
		"samples": 10, "filters": [{"algorithm": "sd", "mu": 0.5}]}`))
	const plot = `[data-plot=weights] `
	p.expect(plot+".summary", "SD w[0]: 0 at 0, 0.5 at 1, 0.75 at 2, 0.969 at 5, 0.999 at 10.")
	if p.count(".transcript table") > 0 {
		t.Error("a table was built before it was asked for")
	}
	p.press(plot+".as-table", kb.Enter)
	check := func(ratio float64) {
		rows := value[[][]string](p, `[...document.querySelectorAll('%stbody tr')]
			.map((row) => [...row.cells].map((cell) => cell.textContent))`, plot)
		if len(rows) != 11 {
			t.Fatalf("the table has %d rows", len(rows))
		}
		for n, row := range rows {
			got := must(strconv.ParseFloat(row[1], 64))
			want := 1 - math.Pow(ratio, float64(n))
			if row[0] != fmt.Sprint(n) || math.Abs(got-want) > 1e-4 {
				t.Errorf("row %d is %s, want %v", n, strings.Join(row, ", "), want)
			}
		}
	}
	check(0.5)
	p.enter(typedStep, "0.25")
	p.expect(plot+".summary", "0.25 at 1")
	check(0.75)
}
