package signal

import (
	"math"
	"math/cmplx"
)

// Tone is a sinusoid, or a chirp.
type Tone struct {
	Frequency float64  `json:"frequency" label:"Frequency" symbol:"f" unit:"cycles a sample" default:"0.05" range:"[-0.5,0.5]" help:"Cycles a sample."`
	Amplitude float64  `json:"amplitude" label:"Amplitude" default:"1" range:"[0,1e15]" help:"Peak value."`
	To        *float64 `json:"to" label:"Chirp to" unit:"cycles a sample" range:"[-0.5,0.5]" help:"Makes a chirp, whose frequency moves steadily to this by the end of the run. R is averaged over the sweep."`
}

// frequencyChange returns how far the frequency moves over the run.
func (t Tone) frequencyChange() float64 {
	if t.To == nil {
		return 0
	}
	return *t.To - t.Frequency
}

// autocorrelation returns r(lag). For a chirp it is the average over the run, which is that of a
// tone at the middle frequency times a sinc function.
func (t Tone) autocorrelation(lag, components int) complex128 {
	change := t.frequencyChange()
	power := t.Amplitude * t.Amplitude
	angle := math.Pi * change * float64(lag)
	if angle != 0 {
		power *= math.Sin(angle) / angle
	}
	middle := t.Frequency + change/2
	r := cmplx.Rect(power, 2*math.Pi*math.Remainder(middle*float64(lag), 1))
	if components == 1 {
		return complex(real(r)/2, 0)
	}
	return r
}
