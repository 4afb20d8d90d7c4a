package e2e

import (
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// BenchmarkSlider drags a slider to and fro. It reports the time from its input to painted plots, and the page's own
// time for a frame. If ADAPTLAB_OLDER names the program of another release, each case runs on that too.
func BenchmarkSlider(b *testing.B) {
	const large = `{"scenario": {"kind": "identify", "input": {"spread": 10}}, "taps": 64, "runs": 100, "samples": 2000,
		"filters": [{"algorithm": "sd", "mu": 0.003}, {"algorithm": "lms", "mu": 0.003}, {"algorithm": "nlms", "mu": 0.2}]}`
	for _, c := range []struct {
		name, fragment, slider string
		// centre is where the drag starts, as a share of the slider's length.
		centre float64
	}{
		{"opening/step", "", stepSlider, 0.45},
		{"opening/spread", "", spreadSlider, 0.4},
		{"64taps/step", linkTo(large), stepSlider, 0.22},
		{"64taps/spread", linkTo(large), spreadSlider, 0.4},
	} {
		besideOlder(b, c.name, func(b *testing.B) {
			p := openLab(b, c.fragment)
			x, y := p.box(c.slider).at(c.centre, 0.5)
			p.mouse(input.DispatchMouseEventTypeMousePressed, x, y)
			screenRefresh := time.Tick(time.Second / 60)
			moves := 0.0
			measure(b, p, func() {
				<-screenRefresh
				moves++
				// This triangle wave goes 24 pixels to each side, 3 pixels at a time.
				offset := 3 * (math.Abs(math.Mod(moves, 32)-16) - 8)
				p.mouse(input.DispatchMouseEventTypeMouseMoved, x+offset, y)
			})
		})
	}
}

// BenchmarkKeystroke types in a rule at the opening size. It reports the time from a key until its frame has
// arrived and until the plots are painted, and the page's own time for a key.
func BenchmarkKeystroke(b *testing.B) {
	p := openLab(b, "")
	p.choose(".add", "rule")
	p.typeRule("w = w + mu*sign(e)*x/(0.001 + norm(x))*1.0")
	typist := time.Tick(time.Second / 10)
	keys := []string{"5", kb.Backspace}
	count := 0
	measure(b, p, func() {
		<-typist
		p.do(chromedp.KeyEvent(keys[count%len(keys)]))
		count++
	})
}

// besideOlder runs a benchmark on the program that the tests built, and then on the one that ADAPTLAB_OLDER names.
func besideOlder(b *testing.B, name string, benchmark func(*testing.B)) {
	b.Run(name, benchmark)
	older := os.Getenv("ADAPTLAB_OLDER")
	if older == "" {
		return
	}
	defer func(built string) { binary = built }(binary)
	binary = older
	b.Run(name+"/older", benchmark)
}

// measure times an input as it is repeated. It then repeats it as often again for the page's own time, since tracing
// slows the page.
func measure(b *testing.B, p page, makeInput func()) {
	// A published page draws its first picture before its engine has loaded.
	p.waitFor(`!document.querySelector('#loading')`)
	p.runScript(`probe.timeInputs()`)
	for b.Loop() {
		makeInput()
	}
	p.settle()
	delays := value[[]float64](p, `probe.delays`)
	b.ReportMetric(percentile(value[[]float64](p, `probe.arrivals`), 50), "ms-to-frame-p50")
	b.ReportMetric(percentile(delays, 50), "ms-p50")
	b.ReportMetric(percentile(delays, 95), "ms-p95")

	framesBefore := value[float64](p, `probe.frames`)
	times := p.ownTime(func() {
		for range b.N {
			makeInput()
		}
		p.settle()
	})
	frames := value[float64](p, `probe.frames`) - framesBefore
	total := 0.0
	for stage, milliseconds := range times {
		b.ReportMetric(milliseconds/frames, "own-"+stage+"-ms")
		total += milliseconds / frames
	}
	b.ReportMetric(total, "own-ms")
	b.ReportMetric(0, "ns/op")
}

func percentile(values []float64, percent int) float64 {
	slices.Sort(values)
	return values[len(values)*percent/100]
}
