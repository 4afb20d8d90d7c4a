package e2e

import (
	"bytes"
	wire "encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/tphakala/go-wav/pcm"
)

// echoWAV returns a 16-bit file at 16 kHz whose channels are noise and its echo.
func echoWAV(seconds int, seed uint64) string {
	const rate, lag = 16000, 300
	random, samples := rand.New(rand.NewPCG(seed, 0)), make([]int16, 2*rate*seconds)
	for i := 0; i < len(samples); i += 2 {
		samples[i] = int16(3000 * random.NormFloat64())
		samples[i+1] = samples[max(0, i-2*lag)]/2 + int16(3*random.NormFloat64())
	}
	var file bytes.Buffer
	if err := pcm.EncodeInterleaved(&file, pcm.Config{SampleRate: rate, BitDepth: 16, Channels: 2}, must(wire.Append(nil, wire.LittleEndian, samples))); err != nil {
		panic(err)
	}
	return file.String()
}

// serverPeak returns the most megabytes that the one running server has had, or NaN where there is no /proc.
func serverPeak() float64 {
	for _, link := range must(filepath.Glob("/proc/*/exe")) {
		if program, _ := os.Readlink(link); program == binary {
			status := must(os.ReadFile(filepath.Join(filepath.Dir(link), "status")))
			return must(strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)) * 1024 / 1e6
		}
	}
	return math.NaN()
}

// BenchmarkDrop reports the least time from the drop of a new recording to its finished, painted
// plots, and from a press of Listen to the sound. Memory is the server's peak after the first drop.
func BenchmarkDrop(b *testing.B) {
	const timers = `addEventListener('drop', (event) => { window.dropped = event.timeStamp }, true);
		addEventListener('click', (event) => { window.pressed = event.timeStamp }, true);
		const panels = document.querySelector('#panels');
		new MutationObserver(() => {
			if (panels.ariaBusy === 'false' && ` + position + ` > 2) setTimeout(() => { window.painted ??= performance.now() });
		}).observe(panels, { attributeFilter: ['aria-busy'] });
		AudioBufferSourceNode.prototype.start = () => { window.sounded ??= performance.now() };
		AudioBufferSourceNode.prototype.stop = () => {};
		true`
	for _, c := range []struct{ seconds, taps int }{{6, 512}, {60, 512}, {600, 512}, {60, 2048}} {
		b.Run(fmt.Sprintf("%ds/%dtaps", c.seconds, c.taps), func(b *testing.B) {
			p, plots, sound := openLab(b, ""), math.Inf(1), math.Inf(1)
			var peak float64
			for try := uint64(0); b.Loop(); try++ {
				file := fileOf(b, "echo.wav", echoWAV(c.seconds, try))
				value[bool](p, `history.replaceState(null, '', %q), true`, linkTo(fmt.Sprintf(`{"scenario": {"kind": "recorded", "x": [1, 2]}, "taps": %d, "filters": [{"algorithm": "nlms"}]}`, c.taps)))
				p.do(chromedp.Reload())
				p.settle()
				value[bool](p, timers)
				p.dropFiles(file)
				if p.waitFor(`window.painted || document.querySelector(".refusal")`); p.count(".refusal") > 0 {
					b.Fatal(p.text(".refusal"))
				}
				if plots = min(plots, value[float64](p, `painted - dropped`)); try == 0 {
					peak = serverPeak()
				}
				p.click(`[data-signal=e]`)
				p.waitFor(`window.sounded`)
				sound = min(sound, value[float64](p, `sounded - pressed`))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(plots, "ms-to-plots")
			b.ReportMetric(sound, "ms-to-sound")
			b.ReportMetric(peak, "MB")
		})
	}
}
