package e2e

import (
	"encoding/base64"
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

	"adaptlab/internal/slow"
)

func (p page) downloadedImage(name string) image.Image {
	p.t.Helper()
	return must(png.Decode(strings.NewReader(p.downloaded(name))))
}

// shareOf returns the part of an image's pixels that pass a test.
func shareOf(picture image.Image, test func(color.RGBA) bool) float64 {
	count := 0
	size := picture.Bounds().Size()
	for i := range size.X * size.Y {
		if test(color.RGBAModel.Convert(picture.At(i%size.X, i/size.X)).(color.RGBA)) {
			count++
		}
	}
	return float64(count) / float64(size.X*size.Y)
}

func TestAnImageStandsAloneAndIsTheSameFromAnyPage(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := openLab(t, "")
	p.choose(`[aria-label="Plot in panel 3"]`, "bowl")
	p.choose(`[aria-label="Plot in panel 4"]`, "matrix")
	// These are drawn as lines, on a canvas, and as a heat map.
	plots := []string{"learning", "bowl", "matrix"}
	light := map[string]string{}
	for _, plot := range plots {
		light[plot] = p.downloaded(plot + ".svg")
		var drawing struct {
			XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
			Caption []string `xml:"text"`
		}
		if err := xml.Unmarshal([]byte(light[plot]), &drawing); err != nil {
			t.Fatal(err)
		}
		caption := strings.Join(drawing.Caption, " ")
		hasSettings := strings.Contains(caption, "M = 2, N = 600, 200 runs, seed 1") && strings.Contains(caption, "LMS (μ = 0.05)")
		if !hasSettings || strings.Contains(caption, "Drag") {
			t.Errorf("%s has the caption %q", plot, caption)
		}
		for _, needsThePage := range []string{"class=", "var(", "color(", `href="blob`, `href="http`} {
			if strings.Contains(light[plot], needsThePage) {
				t.Errorf("%s.svg has %s", plot, needsThePage)
			}
		}
	}

	p.do(chromedp.EmulateViewport(390, 760))
	p.runScript(`document.documentElement.dataset.theme = 'dark'`)
	for _, plot := range plots {
		if p.downloaded(plot+".svg") != light[plot] {
			t.Errorf("%s.svg is not the same from a dark phone", plot)
		}
		picture := p.downloadedImage(plot + ".png")
		white := shareOf(picture, func(c color.RGBA) bool { return c == color.RGBA{255, 255, 255, 255} })
		coloured := shareOf(picture, func(c color.RGBA) bool { return max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 50 })
		if picture.Bounds().Dx() < 1500 || white < 0.5 || coloured < 0.005 {
			t.Errorf("%s.png is %v, %.2f white and %.3f coloured", plot, picture.Bounds(), white, coloured)
		}
	}
	if theme := value[string](p, `document.documentElement.dataset.theme`); theme != "dark" {
		t.Errorf("the page was left %s", theme)
	}

	p.runScript(`document.querySelector('#transport [aria-label=Play]').click()`)
	p.waitFor(`document.querySelector('.playhead')`)
	if p.downloaded("learning.svg") != light["learning"] {
		t.Error("an image that is taken during playback is not of the finished run")
	}
}

func TestAPlotsTableHasEverySample(t *testing.T) {
	// With R = 1, p = 1 and w(0) = 0, descent gives J(n) = (1 − μ)²ⁿ.
	p := openLab(t, linkTo(`{"scenario": {"kind": "quadratic", "R": [[1]], "p": [1]}, "samples": 5000,
		"filters": [{"algorithm": "sd", "mu": 0.001}]}`))
	const decibelsAStep = -0.008690235480353844 // 20 log₁₀ 0.999
	want := floats.Span(make([]float64, 5000), 0, 4999*decibelsAStep)
	if got := p.signal("learning.csv", "SD: MSE (dB)"); len(got) != len(want) || !floats.EqualApprox(got, want, 1e-9) {
		t.Errorf("%d rows, ending at %v", len(got), got[len(got)-1])
	}
}

func TestNumbersSoundsScriptsAndTheExperiment(t *testing.T) {
	p := openLab(t, linkTo(workedExperiment))
	p.expectWorkedExample()
	// A file has the gain that brings its loudest sample within full scale.
	for file, want := range map[string][]float64{
		"x.wav": {0.333, 0.666, 0.999},
		"d.wav": {0.5, 0, 1},
		"y.wav": {0, 0.2, 0.14},
		"e.wav": {0.537, -0.2 * 0.537, 1.86 * 0.537},
	} {
		if got := p.channel(file, 0); !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("%s holds %v, want %v", file, got, want)
		}
	}
	if got := p.channel("xd.wav", 1); !floats.EqualApprox(got, []float64{0.333, 0, 0.666}, 1e-6) {
		t.Errorf("the second channel of xd.wav is %v", got)
	}
	p.expect("#exports .file-note", "a gain of 0.333")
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

func TestThePageHandsOverTheScriptsThatMakeTheirOwnSignals(t *testing.T) {
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify"}, "filters": [{"algorithm": "lms"}], "samples": 50, "runs": 7}`))
	for file, want := range map[string]string{"learning_curve.py": "M, N, runs = 2, 50, 7", "learning_curve.m": "N = 50; runs = 7;"} {
		if got := p.downloaded(file); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", file, want, got)
		}
	}
}

func TestTheLearningCurvesTableHoldsPinnedCurves(t *testing.T) {
	link := `{"version": 1, "experiment": ` + workedExperiment + `, "view": {"ghosts": [{"experiment": ` + awaitingData + `}]}}`
	p := openLab(t, "#"+base64.RawURLEncoding.EncodeToString([]byte(link)))
	headings, _, _ := strings.Cut(p.downloaded("learning.csv"), "\n")
	if !strings.Contains(headings, "pinned") {
		t.Errorf("the headings are %s", headings)
	}
}

// submit gives the checker a file, and waits for its report to say something.
func (p page) submit(content, want string) {
	p.t.Helper()
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#mine"), []string{fileOf(p.t, "mine.txt", content)}))
	p.expect("#report", want)
}

// The tests of checker/ cover the verdicts. This one covers the page's part.
func TestCheckMyImplementation(t *testing.T) {
	p := openLab(t, linkTo(workedExperiment))
	p.click("#check")
	p.expect("#checker", "LMS (μ = 0.1), with 2 taps")
	p.submit("1\n-0.4\n2.04\n", "The first difference is at e(1). Your filter steps by 2μ")
	if p.count("#report .yours circle") != 3 || p.count("#report .lab circle") != 3 {
		t.Error("the two curves are not drawn")
	}
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#mine"), []string{fileOf(t, "lms.py", "w = w + mu*e*x\n")}))
	p.expect("#report", "The lab does not run programs")
	p.submit("0,618\n0,352\n", "is ambiguous")
	p.click("#report button:last-child")
	p.expect("#report", "Your final weights agree with the lab's LMS")

	// With R = 1 and p = 1, descent gives w(n) = 1 − (1 − μ)ⁿ.
	p.visit("/" + linkTo(`{"scenario": {"kind": "quadratic", "R": [[1]], "p": [1]}, "samples": 4,
		"filters": [{"algorithm": "lms"}, {"algorithm": "sd", "mu": 0.5}]}`))
	p.click("#check")
	p.choose("[name=checked-filter]", "SD")
	if r := p.signal("statistics.csv", "R0"); !floats.Equal(r, []float64{1}) {
		t.Errorf("R is %v", r)
	}
	p.submit("0.9375\n", "Your final weights agree with the lab's SD")
}

func TestABareFigureHasTheChosenSizeAndNoCaption(t *testing.T) {
	p := openLab(t, "")
	p.downloaded("learning.tex")
	p.runScript(`document.querySelector('#bare-figure').click()`)
	p.runScript(`document.querySelector('[aria-label="Width in centimetres"]').value = 12.7`)
	p.runScript(`document.querySelector('[aria-label="Height in centimetres"]').value = 7.62`)
	var drawing struct {
		Width   string   `xml:"width,attr"`
		ViewBox string   `xml:"viewBox,attr"`
		Texts   []string `xml:"text"`
	}
	must(0, xml.Unmarshal([]byte(p.downloaded("learning.svg")), &drawing))
	// That is 5 by 3 inches, of 96 pixels each. The layout rounds to whole pixels.
	var width, height float64
	must(fmt.Sscanf(drawing.ViewBox, "0 0 %g %g", &width, &height))
	legend := strings.Join(drawing.Texts, " ")
	if drawing.Width != "12.7cm" || !floats.EqualApprox([]float64{width, height}, []float64{480, 288}, 0.005) {
		t.Errorf("it is %s wide, with the box %s", drawing.Width, drawing.ViewBox)
	}
	if !strings.Contains(legend, "LMS") || strings.Contains(legend, "seed") {
		t.Errorf("its text is %q", legend)
	}
	if size := p.downloadedImage("learning.png").Bounds().Size(); size != image.Pt(1440, 864) {
		t.Errorf("the PNG is %v", size)
	}
}
