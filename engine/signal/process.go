package signal

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"sync"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// Setting is what a source needs to know of its experiment.
type Setting struct{ Taps, Samples, Components int }

// Process is a source with its coefficients solved. It does not change.
type Process struct {
	Setting
	Law    string
	AR, MA []complex128
	// Drive is the variance of the white noise that AR and MA shape.
	Drive         float64
	Tones         []Tone
	Mean, Impulse float64
	// Real keeps the noise on the real axis even in a complex experiment.
	Real bool

	// hasBand says that MA includes the long filter of a band.
	hasBand   bool
	recording recording
	levinson  levinsonTable
}

// recording is the given samples of a source. The source adds gain·(samples − mean).
type recording struct {
	samples param.List
	gain    float64
	// mean returns its real and imaginary parts. It reads every sample, so it waits until it is needed.
	mean func() [2]float64
}

// ar2SecondCoefficient is a₂ of the usual two-tap predictor example.
const ar2SecondCoefficient = 0.95

// Process solves a resolved source for its coefficients.
func (s Source) Process(in Setting) (*Process, error) {
	p := &Process{
		Setting:   in,
		Law:       s.Law,
		AR:        s.arCoefficients(in.Taps),
		MA:        s.MA.Values(),
		Tones:     s.Tones,
		Mean:      s.Mean,
		Impulse:   s.Impulse,
		recording: s.recording(),
	}
	bandFilter, err := s.bandFilter(in.Components)
	if err != nil {
		return nil, err
	}
	if bandFilter != nil {
		p.MA = Convolve(p.numerator(), bandFilter)
		p.hasBand = true
	}
	p.levinson, err = newLevinsonTable(p.AR)
	if err != nil {
		return nil, param.Within("ar", err)
	}
	powerGain := real(p.shapedAutocorrelation(1, 1)[0])
	if s.Drive != nil {
		p.Drive = *s.Drive
	} else {
		p.Drive = *s.Power / powerGain
	}
	if !(p.Drive*powerGain <= MaxPower) {
		return nil, &param.Error{
			Reason: fmt.Sprintf("the power after shaping is above %g; lower drive or ma, "+
				"or move the poles of ar away from the unit circle", MaxPower),
			Predicate: "is too strong to compute with; lower its drive or its MA coefficients, " +
				"or move its poles away from the unit circle",
		}
	}
	return p, nil
}

// MaxPower keeps the products and ratios of powers that filters and theories form within double precision.
const MaxPower = param.Largest * param.Largest

// arCoefficients returns those that were given, or those that give the wanted spread.
func (s Source) arCoefficients(taps int) []complex128 {
	switch {
	case s.Spread != nil:
		pole := theory.PoleForSpread(*s.Spread, taps)
		if pole == 0 {
			return nil
		}
		return []complex128{complex(-pole, 0)}
	case s.AR2Spread != nil:
		spread := *s.AR2Spread
		a1 := -(1 + ar2SecondCoefficient) * (spread - 1) / (spread + 1)
		return []complex128{complex(a1, 0), ar2SecondCoefficient}
	}
	return s.AR.Values()
}

func (s Source) recording() recording {
	r := recording{samples: s.Samples, gain: 1}
	if s.Gain != nil {
		r.gain = *s.Gain
	}
	r.mean = sync.OnceValue(func() [2]float64 {
		if !s.RemoveMean {
			return [2]float64{}
		}
		count := float64(s.Samples.Len())
		return [2]float64{floats.Sum(s.Samples.Re) / count, floats.Sum(s.Samples.Im) / count}
	})
	return r
}

// SplitTones returns the tones of p, and the rest, as two processes.
func (p *Process) SplitTones() (tones, rest *Process) {
	tones = &Process{Setting: p.Setting, Law: p.Law, Tones: p.Tones, levinson: p.levinson}
	rest = new(*p)
	rest.Tones = nil
	return tones, rest
}

// SplitFixed returns what is the same in every run, which is the recording and the impulse, and the rest.
func (p *Process) SplitFixed() (fixed, rest *Process) {
	fixed = &Process{Setting: p.Setting, Impulse: p.Impulse, recording: p.recording}
	rest = new(*p)
	rest.Impulse = 0
	rest.recording = recording{}
	return fixed, rest
}

// Recording returns the given samples, before any gain. It is absent if there are none.
func (p *Process) Recording() param.List { return p.recording.samples }

// Recorded reports whether p includes given samples. Its autocovariance and density leave them out.
func (p *Process) Recorded() bool { return !p.recording.samples.IsZero() }

// Silent reports whether every sample is zero.
func (p *Process) Silent() bool { return p.Drive == 0 && p.OnlyNoise() }

// OnlyNoise reports whether p is shaped noise with nothing added.
func (p *Process) OnlyNoise() bool {
	return len(p.Tones) == 0 && p.Mean == 0 && p.Impulse == 0 && !p.Recorded()
}

// Stationary reports whether the statistics of p hold at every n, not just on average.
func (p *Process) Stationary() bool {
	hasChirp := slices.ContainsFunc(p.Tones, func(t Tone) bool { return t.To != nil })
	return p.Impulse == 0 && !p.Recorded() && !hasChirp
}

// Markov reports whether p is white or AR(1) noise, for which the modes of R have a closed form.
func (p *Process) Markov() bool {
	if !p.OnlyNoise() || p.MA != nil || len(p.AR) > 1 {
		return false
	}
	return len(p.AR) == 0 || cmplx.Abs(p.AR[0]) < 1-1e-9
}

// Memory returns how many past samples the shaping filter reads.
func (p *Process) Memory() int { return max(len(p.AR), len(p.MA)) }

// numerator returns the MA coefficients, or 1 if there are none.
func (p *Process) numerator() []complex128 {
	if p.MA == nil {
		return []complex128{1}
	}
	return p.MA
}

// shapedAutocorrelation returns the autocorrelation of the random part, for a drive of this variance.
// It is that of the AR part convolved with that of the MA coefficients.
func (p *Process) shapedAutocorrelation(lags int, drive float64) []complex128 {
	b := p.numerator()
	ofAR := p.levinson.autocorrelation(lags + len(b))
	arAt := func(lag int) complex128 {
		if lag < 0 {
			return cmplx.Conj(ofAR[-lag])
		}
		return ofAR[lag]
	}
	r := make([]complex128, lags)
	shifts := len(b)
	if len(p.AR) == 0 {
		shifts = min(shifts, lags) // With no AR part, a shift adds only to its own lag.
	}
	for shift := range shifts {
		ofMA := complex(drive, 0) * cmplxs.Dot(b[:len(b)-shift], b[shift:])
		for lag := range r {
			r[lag] += ofMA * arAt(lag-shift)
			if shift > 0 {
				r[lag] += cmplx.Conj(ofMA) * ofAR[lag+shift]
			}
		}
	}
	return r
}

// Autocovariance returns E[x(n) x*(n−k)] for k = 0 … lags−1, with the mean left out.
func (p *Process) Autocovariance(lags int) []complex128 {
	r := p.shapedAutocorrelation(lags, p.Drive)
	r[0] += complex(p.Impulse*p.Impulse/float64(p.Samples), 0)
	for _, tone := range p.Tones {
		for lag := range r {
			r[lag] += tone.autocorrelation(lag, p.Components)
		}
	}
	return r
}

// Density returns the power spectral density of the random part at f cycles a sample.
func (p *Process) Density(f float64) float64 {
	denominator := 1 + cmplx.Rect(1, -2*math.Pi*f)*Transfer(p.AR, f)
	gain := cmplx.Abs(Transfer(p.numerator(), f) / denominator)
	return p.Drive * gain * gain
}

// Shaping returns the impulse response that makes the random part from white noise of unit variance.
func (p *Process) Shaping() ([]complex128, error) {
	b := slices.Clone(p.numerator())
	cmplxs.ScaleReal(math.Sqrt(p.Drive), b)
	return Response(b, p.AR)
}
