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

func (p page) expectSpoken(part string) {
	p.t.Helper()
	p.waitFor(`[...document.querySelectorAll('[role=status]')].some((region) => region.textContent.includes(%q))`, part)
}

func TestTabReachesEveryControlAndShowsIt(t *testing.T) {
	p := openLab(t, "")
	stops, want := 0, inspect[int](p, "controls()")
	for ; stops < 2*want; stops++ {
		p.do(chromedp.KeyEvent(kb.Tab))
		focus := value[struct {
			Name      string
			End, Seen bool
		}](p, "access.focus()")
		if focus.End {
			break
		} else if !focus.Seen {
			t.Errorf("the focus cannot be seen on %s", focus.Name)
		}
	}
	if stops < want || stops == 2*want {
		t.Errorf("Tab made %d stops, for %d controls", stops, want)
	}
}

func TestKeysMoveTheStartAndTheWindow(t *testing.T) {
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify"}, "taps": 2, "start": [-1, -1], "samples": 10, "filters": [{"algorithm": "lms"}]}`))
	if p.press(`[data-plot=surface] .chart`, kb.ArrowRight); p.experiment().Start[0] <= -1 || math.Abs(p.experiment().Start[1]+1) > 1e-3 {
		t.Errorf("the right arrow took the start from (−1, −1) to %v", p.experiment().Start)
	}
	p.expectSpoken("the start is at w[0] = −0.9")
	// The window is the last fifth. Here one sample is wider than a key's usual step.
	if p.press(`[data-plot=learning] .chart`, kb.ArrowLeft); p.experiment().Window.From != 7 {
		t.Errorf("the left arrow took the window from 8 to %d", p.experiment().Window.From)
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
	p.press(`[data-plot=weights] [title^=Undo]`, kb.Enter)
	if c := p.curve("weights", "SD w[0]"); math.Abs(c.Points[0][0]) > 2*c.Pixel[0] || p.count(chart+":focus") != 1 {
		t.Errorf("after Fit, the curve starts at n = %v, or the focus is lost", c.Points[0][0])
	}
}

func TestKeysPickFromTheMapAndTurnTheBowl(t *testing.T) {
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify", "input": {"spread": 10}}, "taps": 2, "samples": 100, "runs": 4, "filters": [{"algorithm": "lms", "mu": 0.05}]}`))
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
	if p.press(`[data-plot=bowl] canvas`, kb.ArrowLeft); p.canvas() == before {
		t.Error("the bowl did not turn")
	}
}

func TestAPlotCanBeReadAsText(t *testing.T) {
	// With R = 1, p = 1 and μ = ½, each step halves the distance to w₀ = 1: w(n) = 1 − 2⁻ⁿ.
	p := openLab(t, linkTo(`{"scenario": {"kind": "quadratic", "R": [[1]], "p": [1], "jmin": 0.1}, "samples": 10, "filters": [{"algorithm": "sd", "mu": 0.5}]}`))
	const plot = `[data-plot=weights] `
	p.expect(plot+".summary", "SD w[0]: 0 at 0, 0.5 at 1, 0.75 at 2, 0.969 at 5, 0.999 at 10.")
	if p.count(".transcript table") > 0 {
		t.Error("a table was built before it was asked for")
	}
	p.press(plot+".as-table", kb.Enter)
	check := func(ratio float64) {
		rows := value[[][]string](p, `[...document.querySelectorAll('%stbody tr')].map((row) => [...row.cells].map((cell) => cell.textContent))`, plot)
		if len(rows) != 11 {
			t.Fatalf("the table has %d rows", len(rows))
		}
		for n, row := range rows {
			if want := 1 - math.Pow(ratio, float64(n)); row[0] != fmt.Sprint(n) || math.Abs(must(strconv.ParseFloat(row[1], 64))-want) > 1e-4 {
				t.Errorf("row %d is %s, want %v", n, strings.Join(row, ", "), want)
			}
		}
	}
	check(0.5)
	p.enter(typedStep, "0.25")
	p.expect(plot+".summary", "0.25 at 1")
	check(0.75)
}
