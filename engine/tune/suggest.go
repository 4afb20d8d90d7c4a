package tune

import (
	"math"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/measure"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// Suggestion is the likely goal, and a sentence that says what points to it.
type Suggestion struct {
	Goal   Goal   `json:"goal"`
	Reason string `json:"reason"`
}

// Suggest guesses what the signals were recorded for.
func (t *Tuner) Suggest() Suggestion {
	if t.signals.D.IsZero() {
		return t.suggestForOne()
	}
	if t.isTone(t.signals.X) {
		return Suggestion{Goal: Hum, Reason: "x is a steady tone, which can serve as the reference for a hum in d."}
	}
	if t.isToneReferenceInD() {
		return Suggestion{Goal: Hum, Reason: "d is a steady tone, which can serve as the reference for a hum in x."}
	}
	lag, hasLag := measure.FindLag(t.signals.X, t.signals.D)
	isLate := max(lag.Peak, -lag.Peak) > shortLag
	const leastRateOfSound = 8000
	isSound := t.rate == 0 || t.rate >= leastRateOfSound
	if hasLag && isLate && isSound && measure.ComesInBursts(t.signals.X) {
		return Suggestion{Goal: Echo, Reason: "x comes in bursts, as speech does, and " + lag.String() + t.duration(lag.Peak) + "."}
	}
	if t.unexplainedShare(t.signals, lag.First) < 0.05 {
		return Suggestion{Goal: System, Reason: "Nearly all of d is a filtered copy of x."}
	}
	return Suggestion{Goal: Noise, Reason: "Part of d is not a filtered copy of x, and may be a signal that you want to keep."}
}

func (t *Tuner) suggestForOne() Suggestion {
	h, found := findHum(t.signals.X, t.rate)
	if !found || !h.isMains && h.prominence < clearProminence {
		return Suggestion{Goal: Predict, Reason: "There is one signal, and no steady tone stands out in it."}
	}
	frequency := param.Brief(h.frequencies[0]*t.rate) + " Hz"
	if t.rate == 0 {
		frequency = param.Brief(h.frequencies[0]) + " cycles a sample"
	}
	return Suggestion{Goal: Hum, Reason: "The signal has a steady tone at " + frequency + "."}
}

// isTone reports whether a signal is a hum and next to nothing else.
func (t *Tuner) isTone(signal param.List) bool {
	h, found := findHum(signal, t.rate)
	return found && h.power > 0.95*measure.Variance(signal)
}

// isToneReferenceInD reports whether d is a hum alone, while x has that hum and more.
func (t *Tuner) isToneReferenceInD() bool {
	if !t.isTone(t.signals.D) || t.isTone(t.signals.X) {
		return false
	}
	reference, _ := findHum(t.signals.D, t.rate)
	inX, found := findHum(t.signals.X, t.rate)
	return found && math.Abs(inX.fundamental-reference.fundamental) < 0.01*reference.fundamental
}

// unexplainedShare returns how much of d is left by the best fixed filter of a modest length, whose taps start at a lag.
func (t *Tuner) unexplainedShare(signals *scenario.Recorded, lag int) float64 {
	stretch := alignedStretch(signals, lag, longestTrial)
	// Up to 256 taps the engine would find the modes too, which takes longer.
	taps := max(1, min(320, stretch.X.Len()/(4*samplesPerTap)))
	stretch.Delay = new(taps / 8)
	stretch.RemoveMean = true
	e := engine.New(&stretch, &filter.NLMS{})
	e.Taps = &taps
	plan, err := engine.Prepare(e, t.host)
	if err != nil || plan.Problem().Power == 0 {
		return 1
	}
	return plan.Problem().Jmin / plan.Problem().Power
}
