package e2e

import (
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"gonum.org/v1/gonum/floats"
)

func (p page) picture(name string) image.Image {
	p.t.Helper()
	return must(png.Decode(strings.NewReader(p.downloaded(name))))
}

// shareOf returns the part of a picture's pixels that pass a test.
func shareOf(picture image.Image, test func(color.RGBA) bool) float64 {
	count, size := 0, picture.Bounds().Size()
	for i := range size.X * size.Y {
		if test(color.RGBAModel.Convert(picture.At(i%size.X, i/size.X)).(color.RGBA)) {
			count++
		}
	}
	return float64(count) / float64(size.X*size.Y)
}

func TestAPictureStandsAloneAndIsTheSameFromAnyPage(t *testing.T) {
	p := openLab(t, "")
	p.choose(`[aria-label="Plot in panel 3"]`, "bowl")
	p.choose(`[aria-label="Plot in panel 4"]`, "matrix")
	// Lines, a canvas and a heat map.
	plots, light := []string{"learning", "bowl", "matrix"}, map[string]string{}
	for _, plot := range plots {
		light[plot] = p.downloaded(plot + ".svg")
		var drawing struct {
			XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
			Caption []string `xml:"text"`
		}
		if err := xml.Unmarshal([]byte(light[plot]), &drawing); err != nil {
			t.Fatal(err)
		}
		if caption := strings.Join(drawing.Caption, " "); !strings.Contains(caption, "M = 2, N = 600, 200 runs, seed 1") || !strings.Contains(caption, "LMS (μ = 0.05)") || strings.Contains(caption, "Drag") {
			t.Errorf("%s has the caption %q", plot, caption)
		}
		for _, needsThePage := range []string{"class=", "var(", "color(", `href="blob`, `href="http`} {
			if strings.Contains(light[plot], needsThePage) {
				t.Errorf("%s.svg has %s", plot, needsThePage)
			}
		}
	}

	p.do(chromedp.EmulateViewport(390, 760))
	value[string](p, `document.documentElement.dataset.theme = 'dark'`)
	for _, plot := range plots {
		if p.downloaded(plot+".svg") != light[plot] {
			t.Errorf("%s.svg is not the same from a dark phone", plot)
		}
		picture := p.picture(plot + ".png")
		white := shareOf(picture, func(c color.RGBA) bool { return c == color.RGBA{255, 255, 255, 255} })
		coloured := shareOf(picture, func(c color.RGBA) bool { return max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 50 })
		if picture.Bounds().Dx() < 1500 || white < 0.5 || coloured < 0.005 {
			t.Errorf("%s.png is %v, %.2f white and %.3f coloured", plot, picture.Bounds(), white, coloured)
		}
	}
	if theme := value[string](p, `document.documentElement.dataset.theme`); theme != "dark" {
		t.Errorf("the page was left %s", theme)
	}
}

func TestAPlotsTableHasEverySample(t *testing.T) {
	// With R = 1, p = 1 and w(0) = 0, descent gives J(n) = (1 − μ)²ⁿ.
	p := openLab(t, linkTo(`{"scenario": {"kind": "quadratic", "R": [[1]], "p": [1]}, "samples": 5000, "filters": [{"algorithm": "sd", "mu": 0.001}]}`))
	const decibelsAStep = -0.008690235480353844 // 20 log₁₀ 0.999
	want := floats.Span(make([]float64, 5000), 0, 4999*decibelsAStep)
	if got := p.signal("learning.csv", "SD: MSE (dB)"); len(got) != len(want) || !floats.EqualApprox(got, want, 1e-9) {
		t.Errorf("%d rows, ending at %v", len(got), got[len(got)-1])
	}
}

func TestNumbersSoundsScriptsAndTheExperiment(t *testing.T) {
	p := openLab(t, linkTo(workedExperiment))
	p.expectWorkedExample()
	for file, want := range map[string][]float64{"x.wav": {1, 2, 3}, "d.wav": {1, 0, 2}, "y.wav": {0, 0.2, 0.14}, "e.wav": {1, -0.2, 1.86}} {
		if got := p.channel(file, 0); !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("%s holds %v, want %v", file, got, want)
		}
	}
	if got := p.channel("xd.wav", 1); !floats.Equal(got, []float64{1, 0, 2}) {
		t.Errorf("the second channel of xd.wav is %v", got)
	}
	if got := p.signal("summary.csv", "steadyMSE"); !floats.EqualApprox(got, []float64{1.86 * 1.86}, 1e-12) {
		t.Errorf("the steady MSE is %v", got)
	}
	// The tests of export/ run the scripts; the page must hand over the same ones.
	experiment := p.download("experiment.json")
	for file, format := range map[string]string{"reproduce.py": "python", "reproduce.m": "matlab"} {
		want := must(exec.CommandContext(t.Context(), binary, "run", experiment, "--format", format).Output())
		if got := p.downloaded(file); got != string(want) || !strings.Contains(got, "mu = 0.1") {
			t.Errorf("%s:\n%s\nand the command line writes:\n%s", file, got, want)
		}
	}
}

func TestCheckMyImplementation(t *testing.T) {
	p := openLab(t, "")
	x, d := p.signal("inputs.csv", "x"), p.signal("inputs.csv", "d")
	p.expect(".checking", "LMS (μ = 0.05), with 2 taps")
	lms := func(mu float64) (errors, weights string) {
		var w, u [2]float64
		for n := range x {
			u = [2]float64{x[n], u[0]}
			e := d[n] - w[0]*u[0] - w[1]*u[1]
			w[0], w[1] = w[0]+mu*e*u[0], w[1]+mu*e*u[1]
			errors += fmt.Sprintln(e)
		}
		return errors, fmt.Sprintln(w[1], w[0])
	}
	right, reversed := lms(0.05)
	doubled, _ := lms(0.1)
	for _, c := range [][2]string{
		{right, "Your errors agree with the lab's LMS"},
		{doubled, "The first difference is at e(1). Your filter steps by 2μ"},
		{reversed, "Your taps are reversed"},
		{"1\n5\n2\n4\n3\n", "Give the 600 errors e(n) in one column"},
	} {
		p.do(chromedp.SetUploadFiles(chromedp.CSS("#mine"), []string{fileOf(t, "mine.txt", c[0])}))
		p.expect("#report", c[1])
	}
}
