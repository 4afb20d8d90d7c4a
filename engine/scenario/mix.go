package scenario

import (
	"math/cmplx"

	"adaptlab/engine/signal"
)

// mix is the recipe of every generated delay line: x and d are sums of independent sources, each
// through a linear path.
type mix []branch

// branch is one source, with its paths to x and to d.
type branch struct {
	stream  int // numbers its random draws
	process *signal.Process
	x, d    path
	// keep is set if its share of d ought to remain in the error.
	keep bool
	// sends is set for the symbols that enter a channel. The span then shows them, with their past.
	sends bool
	// If preamble is set, it takes the place of process before the instant preambleEnd.
	preamble    *signal.Process
	preambleEnd int
}

// path is a delay and a filter. The zero value passes nothing.
type path struct {
	delay    int
	taps     []complex128
	feedback []complex128
	response []complex128 // the impulse response of taps and feedback together
	// If moving is set, it gives the taps at each instant. The fields above are then those of the last.
	moving *plantTable
}

func fir(taps []complex128) path { return path{taps: taps, response: taps} }

func delayed(delay int) path {
	p := fir([]complex128{1})
	p.delay = delay
	return p
}

var direct = delayed(0)

func (p path) exists() bool { return p.taps != nil }

// isPureDelay reports whether the path changes nothing but the time of its source.
func (p path) isPureDelay() bool {
	return len(p.response) == 1 && p.response[0] == 1 && p.moving == nil
}

// reach returns how many samples of its source a path reads.
func (p path) reach() int { return p.delay + len(p.taps) }

// duration returns how many samples after an impulse the path's output ends.
func (p path) duration() int { return p.delay + len(p.response) }

// gainAt returns the path's gain at f cycles a sample, without the phase of its delay.
func (p path) gainAt(f float64) complex128 { return signal.Transfer(p.response, f) }

// past returns how many samples before n = 0 affect a filter of this length, through this branch.
func (b branch) past(taps int) int {
	return b.process.Memory() + max(taps+b.x.reach(), b.d.duration())
}

func (m mix) hasRecording() bool {
	for _, b := range m {
		if b.process.Recorded() {
			return true
		}
	}
	return false
}

// Density returns the power spectral density of x at f cycles a sample, tones left out.
// With a secondary path it is that of s∗x, as R is.
// It reports false if x is not a generated time series.
func (m *Model) Density(f float64) (density float64, ok bool) {
	ok = m.mix != nil
	for _, b := range m.mix {
		gain := cmplx.Abs(b.x.gainAt(f))
		density += gain * gain * b.process.Density(f)
		if b.x.exists() && b.process.Recorded() {
			ok = false
		}
	}
	return density, ok
}

// AddedNoise returns the noise that is added to a delay line's signals, at the level that it has there.
func (m *Model) AddedNoise() *signal.Process {
	for _, b := range m.mix {
		if b.stream == noiseStream {
			return b.process
		}
	}
	return nil
}

// Tones returns the tones that reach x.
func (m *Model) Tones() (tones []signal.Tone) {
	for _, b := range m.mix {
		if b.x.exists() {
			tones = append(tones, b.process.Tones...)
		}
	}
	return tones
}
