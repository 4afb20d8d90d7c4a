package e2e

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"gonum.org/v1/gonum/floats"
)

func (p page) canvas() string {
	p.t.Helper()
	return value[string](p, `document.querySelector('.chart canvas').toDataURL()`)
}

type colour [3]float64

func (c colour) times(rows [3]colour) (product colour) {
	for i, row := range rows {
		product[i] = floats.Dot(row[:], c[:])
	}
	return product
}

// linearColour reads a colour variable as linear sRGB.
func (p page) linearColour(name string) colour {
	c := inspect[colour](p, "colour(%q)", name)
	for i, channel := range c {
		if channel > 10 {
			c[i] = math.Pow((channel/255+0.055)/1.055, 2.4)
		} else {
			c[i] = channel / 255 / 12.92
		}
	}
	return c
}

// contrast is WCAG's ratio.
func contrast(a, b colour) float64 {
	weights := []float64{0.2126, 0.7152, 0.0722}
	ratio := (floats.Dot(weights, a[:]) + 0.05) / (floats.Dot(weights, b[:]) + 0.05)
	return max(ratio, 1/ratio)
}

// visions maps linear sRGB to what is seen, after Machado, Oliveira and Fernandes (2009).
var visions = map[string][3]colour{
	"usual vision": {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

// oklab returns coordinates in which distance is how different colours look.
func oklab(c colour) []float64 {
	for i := range c {
		c[i] = min(1, max(0, c[i]))
	}
	c = c.times([3]colour{
		{0.4122214708, 0.5363325363, 0.0514459929},
		{0.2119034982, 0.6806995451, 0.1073969566},
		{0.0883024619, 0.2817188376, 0.6299787005},
	})
	c = colour{math.Cbrt(c[0]), math.Cbrt(c[1]), math.Cbrt(c[2])}
	c = c.times([3]colour{
		{0.2104542553, 0.7936177850, -0.0040720468},
		{1.9779984951, -2.4285922050, 0.4505937099},
		{0.0259040371, 0.7827717662, -0.8086757660},
	})
	return c[:]
}

// expectDistinct checks that two colours differ for every kind of colour vision.
func expectDistinct(t *testing.T, what string, a, b colour) {
	t.Helper()
	// In Oklab, 0.02 is just noticeable. The closest pair of Okabe and Ito's palette is 0.076 apart.
	const apart = 3 * 0.02
	for vision, seen := range visions {
		if gap := floats.Distance(oklab(a.times(seen)), oklab(b.times(seen)), 2); gap < apart {
			t.Errorf("with %s, %s are only %.3f apart", vision, what, gap)
		}
	}
}

func TestCurvesStandOutFromThePaperAndEachOther(t *testing.T) {
	p := openLab(t, "")
	for _, theme := range []string{"light", "dark"} {
		p.prefer("prefers-color-scheme", theme)
		paper := p.linearColour("--paper")
		if isDark := paper[1] < 0.5; isDark != (theme == "dark") {
			t.Errorf("the %s theme's paper is %v", theme, paper)
		}
		expectContrast := func(name string) colour {
			c := p.linearColour(name)
			if contrast(c, paper) < 3 {
				t.Errorf("%s: %s has a contrast of %.2f", theme, name, contrast(c, paper))
			}
			return c
		}
		expectContrast("--contour")
		expectContrast("--edge")
		for _, symbol := range []string{"--step", "--spread", "--taps"} {
			for _, ground := range []string{"--paper", "--wash", "--accent-wash"} {
				if ratio := contrast(p.linearColour(symbol), p.linearColour(ground)); ratio < 4.5 {
					t.Errorf("%s: text in %s has a contrast of %.2f on %s", theme, symbol, ratio, ground)
				}
			}
		}
		for _, set := range []string{"--f", "--s"} {
			var earlier []colour
			for i := range 8 {
				c := expectContrast(fmt.Sprint(set, i))
				for k, other := range earlier {
					expectDistinct(t, fmt.Sprintf("the %s theme's %s%d and %s%d", theme, set, i, set, k), c, other)
				}
				earlier = append(earlier, c)
			}
		}
	}
}

func TestEachCurveHasAMarkerOfItsOwn(t *testing.T) {
	p := openLab(t, "")
	// A marker is known by the directions from its first point to two others, in eighths of a turn.
	shapes := value[[]string](p, `[...document.querySelectorAll('[data-plot=learning] .badge')].map((badge) => {
		const start = badge.getPointAtLength(0);
		const direction = (share) => {
			const {x, y} = badge.getPointAtLength(share * badge.getTotalLength());
			return Math.round(Math.atan2(y - start.y, x - start.x) / (Math.PI / 4));
		};
		return [direction(0.25), direction(0.5)].join();
	})`)
	slices.Sort(shapes)
	if len(slices.Compact(shapes)) != 3 {
		t.Errorf("SD, LMS and NLMS have the markers %q", shapes)
	}
}

func TestPicturesFollowTheTheme(t *testing.T) {
	p := openLab(t, "")
	p.choose(`figure:nth-child(1) .title`, "bowl")
	p.choose(`figure:nth-child(2) .title`, "matrix")
	pictures := func() [2]string {
		p.nextFrame()
		matrix := value[string](p, `document.querySelector('[data-plot=matrix] image[clip-path]').getAttribute('href')`)
		return [2]string{p.canvas(), matrix}
	}
	light := pictures()
	p.prefer("prefers-color-scheme", "dark")
	dark := pictures()
	if dark[0] == light[0] || dark[1] == light[1] {
		t.Error("the canvas or the heat map kept its light colours")
	}
	for _, step := range []struct {
		script string
		want   [2]string
	}{
		{`dispatchEvent(new Event('beforeprint'))`, light},
		{`dispatchEvent(new Event('afterprint'))`, dark},
		{`document.documentElement.dataset.theme = 'light'`, light},
	} {
		p.runScript("%s", step.script)
		if pictures() != step.want {
			t.Errorf("the pictures are in the wrong theme after %s", step.script)
		}
	}
}

func TestPlotsFollowTheirTypeAndLineVariables(t *testing.T) {
	p := openLab(t, "")
	p.do(chromedp.EmulateViewport(1920, 1080))
	type look struct{ Margin, Marker, Line, Ticks float64 }
	measure := func(size string, line int) look {
		p.runScript(`document.body.style.setProperty('--plot-type', %q)`, size)
		p.runScript(`document.body.style.setProperty('--plot-line', %d)`, line)
		p.settle()
		return value[look](p, `(() => {
			const part = (selector) => document.querySelector('[data-plot=learning] .chart ' + selector);
			return {
				margin: part('.frame').getBBox().x,
				marker: part('.badge').getBBox().width,
				line: Number.parseFloat(getComputedStyle(part('.line.exact')).strokeWidth),
				ticks: part('.backdrop').querySelectorAll('.tick').length,
			};
		})()`)
	}
	small, large := measure("12px", 1), measure("24px", 3)
	followsType := math.Abs(large.Margin/small.Margin-2) <= 0.1 && math.Abs(large.Marker/small.Marker-2) <= 0.1
	followsLine := math.Abs(large.Line/small.Line-3) <= 0.01
	if !followsType || !followsLine || large.Ticks >= small.Ticks {
		t.Errorf("twice the type and three times the line turn %+v into %+v", small, large)
	}
}
