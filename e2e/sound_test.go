package e2e

import (
	"math"
	"testing"
)

// earpiece notes each sound that the page starts: where in it, the plots' instant then, and what it holds.
const earpiece = `window.heard = [];
const { start, stop } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (when, from) {
	const samples = this.buffer.getChannelData(0), tail = samples.subarray(0.9 * samples.length);
	this.note = {
		from, plotted: ` + position + ` / this.buffer.sampleRate, rate: this.buffer.sampleRate, length: samples.length,
		peak: samples.reduce((most, v) => Math.max(most, Math.abs(v)), 0),
		lastDecibels: 10 * Math.log10(1e-20 + tail.reduce((sum, v) => sum + v * v, 0) / tail.length),
	};
	heard.push(this.note);
	start.call(this, when, from);
};
AudioBufferSourceNode.prototype.stop = function (when) {
	this.note.stopped = true;
	stop.call(this, when);
};
true`

type heard struct{ From, Plotted, Rate, Length, Peak, LastDecibels float64 }

// hear waits until the one sound that is playing passes a test, on s.
func (p page) hear(test string) heard {
	p.t.Helper()
	p.waitFor(`heard.filter((s) => !s.stopped).length === 1 && heard.slice(-1).some((s) => (window.last = s, %s))`, test)
	return value[heard](p, `last`)
}

// An echo with nothing else in d, which NLMS removes. It lasts long enough for a slow machine.
func openEcho(t *testing.T) page {
	t.Helper()
	p := openLab(t, linkTo(`{"scenario": {"kind": "cancel", "signal": 1e-6, "interference": 1, "path": [0.5, -0.3]}, "samples": 800000, "runs": 1,
		"filters": [{"algorithm": "nlms", "mu": 0.1}]}`))
	value[bool](p, earpiece)
	return p
}

func TestListeningFollowsThePlotsAndTheStep(t *testing.T) {
	p := openEcho(t)
	p.expect("#listen", "The cleaned signal is e")
	p.click(`[aria-label=Play]`)
	p.waitFor(position + ` > 0 && ` + position + ` < 800000`)
	if p.click(`[aria-label="Sample n"]`); value[int](p, `heard.length`) != 0 {
		t.Fatal("sound played unasked")
	}

	// That click went to the middle of the run, which lasts 100 s.
	p.click(`[data-signal=d]`)
	d := p.hear("true")
	if d.Rate != 8000 || d.Length != 800000 || d.LastDecibels < -25 || math.Abs(d.From-50) > 2 {
		t.Errorf("d is %+v", d)
	}
	p.waitFor(position+` > %v`, 8000*(d.From+1))
	p.click(`[data-signal=e]`)
	// d has the power 0.34 and e about 10⁻⁶, which is 55 dB less.
	e := p.hear("s.lastDecibels < -60")
	if gain := d.LastDecibels - e.LastDecibels; gain < 52 || gain > 56 || e.From < d.From+0.5 || math.Abs(e.From-e.Plotted) > 2 {
		t.Errorf("e is %+v, after d, %+v", e, d)
	}

	// At μ = 1.9, NLMS has some 20 times the error.
	p.enter(typedStep, "1.9")
	if louder := p.hear("s.lastDecibels > -65"); louder.From < e.From {
		t.Errorf("a new step took the sound back from %v s to %v s", e.From, louder.From)
	}
	p.click(`[data-signal=e]`)
	p.waitFor(`heard.every((s) => s.stopped) && document.querySelector('[aria-label=Play]')`)
}

func TestADivergingFilterIsNoLouderThanItsInput(t *testing.T) {
	p := openEcho(t)
	p.enter(typedStep, "2.1")
	p.expect("#sentence", "diverge")
	p.click(`[data-signal=e]`)
	if e := p.hear("true"); e.Peak > 0.7 || e.Peak < 0.1 || e.LastDecibels > -150 {
		t.Errorf("e is %+v", e)
	}
	p.choose("#presets", "speech-echo")
	p.waitFor(`heard.every((s) => s.stopped)`)
}
