package signal

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"
)

// Process is a source with its coefficients solved. It does not change.
type Process struct {
	Setting
	Law           string
	AR, MA        []float64
	Drive         float64 // variance of the white noise that is shaped
	Tones         []Tone
	Mean, Impulse float64
	// Real keeps the noise on the real axis even in a complex experiment.
	Real bool

	ladder ladder
}

// Split returns the tones of p, and the rest, as two processes.
func (p *Process) Split() (tones, rest *Process) {
	tones, rest = &Process{Setting: p.Setting, Law: p.Law, Tones: p.Tones, ladder: p.ladder}, new(*p)
	rest.Tones = nil
	return tones, rest
}

// Silent reports whether every sample is zero.
func (p *Process) Silent() bool { return p.Drive == 0 && p.OnlyNoise() }

// OnlyNoise reports whether p is shaped noise with nothing added.
func (p *Process) OnlyNoise() bool { return len(p.Tones) == 0 && p.Mean == 0 && p.Impulse == 0 }

// Stationary reports whether the statistics of p hold at every n, not just on average.
func (p *Process) Stationary() bool {
	return p.Impulse == 0 && !slices.ContainsFunc(p.Tones, func(t Tone) bool { return t.To != nil })
}

// ExcessKurtosis returns that of the driving noise: 0 if Gaussian.
func (p *Process) ExcessKurtosis() float64 { return laws[p.Law].excessKurtosis }

// shaped returns the autocorrelation of the random part.
func (p *Process) shaped(lags int) []float64 {
	b := p.MA
	if b == nil {
		b = []float64{1}
	}
	poles, r := p.ladder.autocorrelation(lags+len(b)), make([]float64, lags)
	for shift := 1 - len(b); shift < len(b); shift++ {
		zeros := 0.0
		for j, coefficient := range b[abs(shift):] {
			zeros += coefficient * b[j]
		}
		for lag := range r {
			r[lag] += p.Drive * zeros * poles[abs(lag-shift)]
		}
	}
	return r
}

func abs(n int) int { return max(n, -n) }

// Autocovariance returns E[x(n) x*(n−k)] for k = 0 … lags−1, with the mean left out.
func (p *Process) Autocovariance(lags int) []complex128 {
	r := make([]complex128, lags)
	for lag, value := range p.shaped(lags) {
		r[lag] = complex(value, 0)
	}
	r[0] += complex(p.Impulse*p.Impulse/float64(p.Samples), 0)
	for _, tone := range p.Tones {
		centre, sweep := tone.Frequency+tone.sweep()/2, tone.sweep()
		for lag := range r {
			power := tone.Amplitude * tone.Amplitude
			if x := math.Pi * sweep * float64(lag); x != 0 {
				power *= math.Sin(x) / x
			}
			value := cmplx.Rect(power, 2*math.Pi*math.Remainder(centre*float64(lag), 1))
			if p.Planes == 1 {
				value = complex(real(value)/2, 0)
			}
			r[lag] += value
		}
	}
	return r
}

// Density returns the power spectral density of the random part at f cycles a sample.
func (p *Process) Density(f float64) float64 {
	gain := func(first float64, rest []float64) float64 {
		return cmplx.Abs(complex(first, 0) + cmplx.Rect(1, -2*math.Pi*f)*Transfer(Widen(rest), f))
	}
	ratio := 1 / gain(1, p.AR)
	if p.MA != nil {
		ratio *= gain(p.MA[0], p.MA[1:])
	}
	return p.Drive * ratio * ratio
}

// Shaping returns the impulse response that makes the random part from white noise of unit variance.
func (p *Process) Shaping() ([]complex128, error) {
	b := []complex128{1}
	if p.MA != nil {
		b = Widen(p.MA)
	}
	for i := range b {
		b[i] *= complex(math.Sqrt(p.Drive), 0)
	}
	return Response(b, p.AR)
}

// sweep returns how far the frequency moves over the run.
func (t Tone) sweep() float64 {
	if t.To == nil {
		return 0
	}
	return *t.To - t.Frequency
}

// Transfer returns Σ h[k]·exp(−2πjfk).
func Transfer(h []complex128, f float64) complex128 {
	var sum complex128
	delay := cmplx.Rect(1, -2*math.Pi*f)
	for _, tap := range slices.Backward(h) {
		sum = sum*delay + tap
	}
	return sum
}

// Widen returns real values as complex ones.
func Widen(values []float64) []complex128 {
	wide := make([]complex128, len(values))
	for i, v := range values {
		wide[i] = complex(v, 0)
	}
	return wide
}

// Convolve returns a∗b, or nil if either is empty.
func Convolve(a, b []complex128) []complex128 {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	c := make([]complex128, len(a)+len(b)-1)
	for i, tap := range a {
		cmplxs.AddScaled(c[i:][:len(b)], tap, b)
	}
	return c
}
