package e2e

import (
	"encoding/base64"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/gonum/floats"

	"adaptlab/internal/slow"
)

func (p page) paste(text string) {
	p.t.Helper()
	p.runScript(`{ const clipboardData = new DataTransfer(); clipboardData.setData('text/plain', %q);
		document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true })) }`, text)
}

func TestEachWayInGivesTheSameSignals(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := openLab(t, "")
	for name, bring := range map[string]func(){
		"a spreadsheet's file": func() {
			p.bring(fileOf(t, "lab.csv", "\ufeffLab 3\r\n\r\n\"t\";\"D\";\"X\"\r\n0;1,0;1\r\n0,5;0;2\r\n1;2;3,00\r\n"))
		},
		"one file each": func() {
			p.bring(fileOf(t, "d.txt", "1\n0\n2\n"), fileOf(t, "x.dat", "   1.0e+00   2.0e+00   3.0e+00\n"))
		},
		"pasted": func() {
			p.paste("1\t1\n2\t0\n3\t2")
			p.expect(".understood", "pasted columns")
		},
		"with its experiment, as PowerShell saves it": func() {
			p.enter(typedStep, "0.3")
			text := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(awaitingData))
			p.bring(fileOf(t, "mine.csv", workedTable), fileOf(t, "mine.json", text))
		},
		"typed": func() {
			p.click("#open")
			p.enter("#pasted", workedTable)
			p.click("#use-pasted")
			p.expect(".understood", "pasted columns")
		},
		"one after the other": func() {
			p.bring(fileOf(t, "first.txt", "1\n2\n3\n"))
			p.pickWith("#add-d", fileOf(t, "second.txt", "1\n0\n2\n"))
			p.expect("#understanding", "second.txt")
		},
	} {
		t.Log(name)
		p.visit("/" + linkTo(awaitingData))
		bring()
		p.settle()
		p.expectWorkedExample()
	}
}

func TestThePreviewChoosesColumnsRangeDelayAndMean(t *testing.T) {
	p := openLab(t, linkTo(awaitingData))
	p.bring(fileOf(t, "<i>three.csv", "a,b,<b>c</b>\n9,9,9\n10,4,1\n20,6,2\n60,8,6\n9,9,9\n"))
	p.expect("#your-data [role=alert]", "it is ambiguous which of the 3 columns is x")
	p.expect(".understood", "<b>c</b>")
	if p.count(".understood i") != 0 {
		t.Error("a file's name became markup")
	}
	p.choose("[name=x]", "2")
	p.choose("[name=d]", "0")
	p.enter("[name=to]", "6")
	p.expect("#your-data [role=alert]", "To: ")
	p.enter("[name=to]", "4")
	p.enter("#your-data [name=from]", "one")
	p.expect("#your-data [role=alert]", "From sample: ")
	p.expectInBox("#your-data [name=from]", "one")
	p.enter("#your-data [name=from]", "1")
	p.enter("#your-data [name=delay]", "1")
	p.click("#your-data [name=removeMean]")
	p.expectSignal("x", -2, -1, 3)
	p.expectSignal("d", 0, -20, -10)
}

func TestAClickInThePreviewChangesTheChoicesEvenAfterAReload(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := openLab(t, linkTo(awaitingData))
	p.bring(fileOf(t, "earlier.txt", "7\n-8\n9\n"))
	p.bring(fileOf(t, "frame.csv", "0,1\n4,-1\n6,5\n5,2\n"))
	p.expect("#your-data .reading", `Row 1, "0,1", is taken as a sample`)
	p.click(`[aria-label="Start from row 2"]`)
	p.expectSignal("x", 4, 6, 5)

	p.do(chromedp.Reload())
	p.settle()
	p.click("#open")
	p.click("#understanding .link")
	p.click(`[aria-label="Use column 2 as x"]`)
	p.expectSignal("d", 4, 6, 5)

	p.click("#open")
	p.click("#understanding .link")
	p.waitFor(`document.querySelector('[name=storedD]:not([hidden])')`)
	p.choose("[name=storedD]", value[string](p, `document.querySelector('[name=storedD]').options[1].value`))
	p.expect("#understanding", "both are cut")
	p.expectSignal("d", -8, 9)
}

func TestTheBrowserConvertsOtherSoundAtItsOwnRate(t *testing.T) {
	p := openLab(t, linkTo(awaitingData))
	p.bring(must(filepath.Abs("testdata/four-samples.flac")))
	p.expect("#understanding", "was converted to WAV by this browser, at its own rate, 11025 Hz")
	p.expectSignal("x", -0.5, -0.25, 0, -0.125)
	p.expectSignal("d", -0.25, 0, -0.5, -0.75)
}

func TestWhatCannotBeReadIsNamedAndChangesNothing(t *testing.T) {
	p := openLab(t, linkTo(workedExperiment))
	folder := t.TempDir()
	silence := []float64{0, 0}
	for want, files := range map[string][]string{
		`bad.csv: row 3, column 2: "oops" is not a number`: {fileOf(t, "bad.csv", "x,d\n1,2\n3,oops\n")},
		filepath.Base(folder) + ": ":                       {folder},
		"Save a workbook as CSV":                           {fileOf(t, "book.xlsx", "PK\x03\x04\x00\x00")},
		"a.wav is at 8000 Hz and b.wav at 16000 Hz":        {wavOf(t, "a.wav", 8000, silence), wavOf(t, "b.wav", 16000, silence)},
	} {
		p.dropFiles(files...)
		p.expect("#your-data [role=alert]", want)
	}
	p.expectWorkedExample()

	p.bring(fileOf(t, "long.txt", "4\n6\n5\n9\n"), fileOf(t, "short.txt", "1\n0\n2\n"))
	p.expect("#your-data .reading", "x has 4 samples and d has 3, so both are cut")
	p.expectSignal("x", 4, 6, 5)

	p.dropFiles(fileOf(t, "commas.txt", "1,25\n3,5\n2,75\n"))
	p.expect("#your-data [role=alert]", `row 1, column 1: "1,25" is ambiguous`)
	p.click(".refusal button:last-child")
	p.expect(".understood", "decimal commas")
	p.settle()
	p.expectSignal("d", 1.25, 3.5, 2.75)
}

func TestARecordingInASimulation(t *testing.T) {
	p := openLab(t, linkTo(`{"scenario": {"kind": "identify", "plant": [1, 0.5], "noise": 0},
		"filters": [{"algorithm": "rls", "delta": 1e-9}]}`))
	p.bring(fileOf(t, "mine.txt", "0.5\n-0.25\n2\n"))
	p.choose("[name=role]", "identify plant")
	weights := p.signal("taps.csv", "RLS: weight")
	if len(weights) != 3 || !floats.EqualApprox(weights, []float64{0.5, -0.25, 2}, 1e-6) {
		t.Errorf("as a plant, it was identified as %v", weights)
	}
	p.click("#open")
	p.click("#understanding .link")
	p.choose("[name=role]", "identify input")
	p.expect("#your-data .reading", "the simulated noise is now white noise of variance 0.00088")
	p.expectSignal("x", 0.5, -0.25, 2)
}

func TestUploadAndExportUnderAPrefix(t *testing.T) {
	const prefix = "/user/a/proxy/8080"
	lab := startServer(t, "127.0.0.1:0")
	p := newTab(t, lab.under(t, prefix)).visit(prefix + "/" + linkTo(awaitingData))
	p.bring(fileOf(t, "mine.csv", workedTable))
	p.expectWorkedExample()
}

func TestTheSliderFollowsRawCounts(t *testing.T) {
	var counts strings.Builder
	for n := range 400 {
		fmt.Fprintln(&counts, []int{1000, 1000, -1000, -1000}[n%4])
	}
	p := openLab(t, linkTo(awaitingData))
	p.bring(fileOf(t, "counts.csv", counts.String()))
	p.expect("#sentence", "diverge")
	p.click("#your-data-done")
	p.slide(stepSlider, 0.99, 0.5, nil)
	// 2/tr R is 10⁻⁶.
	if mu := p.experiment().Filters[0].Mu; mu > 1e-6 || mu < 1e-9 {
		t.Errorf("the middle of the slider is μ = %v", mu)
	}
}

func TestABadExperimentFileChangesNothing(t *testing.T) {
	p := openLab(t, linkTo(workedExperiment))
	link := value[string](p, `location.hash`)
	for want, content := range map[string]string{
		"Step size":      strings.Replace(awaitingData, "0.1", "-1", 1),
		`"step"`:         strings.Replace(awaitingData, `"mu"`, `"step"`, 1),
		"Scale must be":  strings.Replace(awaitingData, `"filters"`, `"view": {"scale": "loud"}, "filters"`, 1),
		"not valid JSON": awaitingData[:40],
	} {
		p.dropFiles(fileOf(t, "bad.json", content))
		p.expect("#your-data [role=alert]", want)
	}
	if value[string](p, `location.hash`) != link {
		t.Error("a bad file replaced the experiment")
	}

	// This file is for adaptlab run --data, and has no samples of its own.
	p.dropFiles(fileOf(t, "bare.json", `{"scenario": {"kind": "recorded"}, "filters": [{"algorithm": "lms", "mu": 0.2}]}`))
	p.expect(".refusal", "Choose its data")
	p.pickWith(".refusal button", fileOf(t, "mine.csv", workedTable))
	p.expect(".understood", "mine.csv")
	p.expectSignal("LMS e", 1, -0.4, 2.04)
}

func TestAnExperimentFileKeepsTheView(t *testing.T) {
	p := openLab(t, "")
	p.choose(`[aria-label="Plot in panel 3"]`, "matrix")
	file := p.download("experiment.json")
	p.visit("/" + linkTo(workedExperiment))
	p.dropFiles(file)
	p.waitFor(`document.querySelector('[data-plot=matrix]')`)
}

func TestALinkThatLocksTheExperimentTakesNoFiles(t *testing.T) {
	link := `{"version": 1, "experiment": ` + workedExperiment + `, "view": {"lock": ["step"]}}`
	p := openLab(t, "#"+base64.RawURLEncoding.EncodeToString([]byte(link)))
	p.paste("5\t6\n7\t8")
	p.dropFiles(fileOf(t, "other.csv", "x,d\n5,6\n7,8\n"))
	p.expectWorkedExample()
	if p.count("#open:disabled") != 1 || p.count(".understood") != 0 {
		t.Error("the page took a file")
	}
}

func TestALongFileNameIsWholeOnAPhone(t *testing.T) {
	const name = "measurement_of_the_lecture_hall_with_both_loudspeakers_on_take_17.csv"
	p := openLab(t, linkTo(awaitingData))
	p.bring(fileOf(t, name, "1\n2\n3\n"), fileOf(t, "d_"+name, "1\n0\n2\n"))
	p.do(chromedp.EmulateViewport(390, 844))
	const overflowing = "#your-data, #your-data :is(p, li, .link)"
	expectWhole := func() {
		t.Helper()
		if value[bool](p, `[...document.querySelectorAll(%q)].some((e) => e.scrollWidth > e.clientWidth + 1)`, overflowing) {
			t.Errorf("something is cut off in %q", p.text("#your-data"))
		}
	}
	expectWhole()
	p.click("#understanding > .row > button")
	p.expect("#recording-list", name)
	expectWhole()
}
