package e2e

import (
	"math"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"adaptlab/internal/slow"
)

// soundLog notes each sound that the page starts: where in it, the plots' instant then, and what it holds.
const soundLog = `window.heard = [];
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
};`

type heard struct{ From, Plotted, Rate, Length, Peak, LastDecibels float64 }

// hear waits until just one sound is playing, and passes a test. The test is JavaScript, in which the sound is s.
func (p page) hear(test string) heard {
	p.t.Helper()
	p.waitFor(`heard.filter((s) => !s.stopped).length === 1 && heard.slice(-1).some((s) => (window.last = s, %s))`, test)
	return value[heard](p, `last`)
}

// openEcho opens an echo with nothing else in d, which NLMS removes. It lasts long enough for a slow machine.
func openEcho(t *testing.T) page {
	t.Helper()
	p := openLab(t, linkTo(`{"scenario": {"kind": "cancel", "signal": 1e-6, "interference": 1, "path": [0.5, -0.3]},
		"samples": 800000, "runs": 1, "filters": [{"algorithm": "nlms", "mu": 0.1}]}`))
	p.runScript(soundLog)
	return p
}

func TestListeningFollowsThePlotsAndTheStep(t *testing.T) {
	p := openEcho(t)
	p.expect("#listen", "The cleaned signal is e")
	p.click(`[aria-label=Play]`)
	p.waitFor(position + ` > 0 && ` + position + ` < 800000`)
	p.click(`[aria-label="Sample n"]`)
	if value[int](p, `heard.length`) != 0 {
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
	removed := d.LastDecibels - e.LastDecibels
	if removed < 52 || removed > 56 || e.From < d.From+0.5 || math.Abs(e.From-e.Plotted) > 2 {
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

// speakerProbe stands in for an iPhone's speaker, which is mute in silent mode unless the audio
// session is for playback. It measures what is connected to the output, and keeps the greatest sample.
const speakerProbe = `navigator.audioSession = { type: 'auto' };
window.loudest = 0;
const { connect } = AudioNode.prototype;
AudioNode.prototype.connect = function (target) {
	if (target instanceof AudioDestinationNode) {
		const meter = connect.call(this, new AnalyserNode(this.context)), samples = new Float32Array(meter.fftSize);
		setInterval(() => {
			meter.getFloatTimeDomainData(samples);
			if (navigator.audioSession.type === 'playback') loudest = Math.max(loudest, ...samples.map(Math.abs));
		}, 20);
	}
	return connect.call(this, target);
};`

func TestSoundReachesTheSpeakerInSilentMode(t *testing.T) {
	p := openEcho(t)
	p.runScript(speakerProbe)
	p.click(`[data-signal=d]`)
	p.waitFor(`loudest > 0.1`)
	if loudest := value[float64](p, `loudest`); loudest > 0.7 {
		t.Errorf("the speaker got %v of full scale", loudest)
	}
}

// toneMicrophone hears 1 kHz at half of full scale. Like Safari's, it refuses while the audio session is for playback.
const toneMicrophone = `navigator.audioSession = { type: 'playback' };
navigator.mediaDevices.getUserMedia = async () => {
	if (navigator.audioSession.type === 'playback') throw new Error('the session does not allow capture');
	const context = new AudioContext(), tone = new OscillatorNode(context, { frequency: 1000 });
	tone.start();
	return tone.connect(new GainNode(context, { gain: 0.5 })).connect(context.createMediaStreamDestination()).stream;
};`

func (p page) recordForASecond() {
	p.t.Helper()
	p.click("#open")
	p.click("#record")
	p.waitFor(`/Stop \([1-9]/.test(document.querySelector('#record').textContent)`)
}

func TestTheMicrophone(t *testing.T) {
	slow.SkipUnlessWanted(t)
	p := openLab(t, "")
	p.click("#open")
	p.click("#record")
	p.expect("#your-data [role=alert]", "only over HTTPS or on localhost")

	p = p.elsewhere("/")
	p.runScript(toneMicrophone)
	p.recordForASecond()
	p.press("#record", kb.Escape)
	p.expect("#record", "Record from the microphone")

	p.recordForASecond()
	if p.count(".understood, #recording-list li") != 0 {
		t.Error("Escape did not discard the take")
	}
	p.click("#record")
	p.expect(".understood", "at 16000 Hz")
	p.settle()
	// At 16 kHz the tone is sin(πn/8 + φ), so samples four apart are its sine and cosine. A busy machine leaves gaps in it.
	take := p.signal("signals.csv", "d")
	onTone := 0
	for n := 4; n < len(take); n++ {
		if math.Abs(math.Hypot(take[n], take[n-4])-0.5) < 0.01 {
			onTone++
		}
	}
	if len(take) < 16000 || onTone < len(take)/4 {
		t.Errorf("%d of %d samples are of the tone", onTone, len(take))
	}
}
