package scenario

import (
	"math"
	"math/cmplx"
	"slices"
	"sync"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// This file checks the 90° limit. With a small step, the error v of the mean weights follows
//
//	dv/dt = −(A + γI)v        A = E[u (s∗x)ᴴ]        t = Σμ
//
// where u is the regressor of the update. ‖v‖ can grow only if u and s∗x are more than 90° apart at
// some frequency where x has power. Whether it does depends on the taps too, so the equation is stepped.

const (
	// A longer filter is judged by this many of its real dimensions.
	runawaySize = 128
	// The equation is stepped for at most this many multiplications, and this many steps.
	runawayWork  = 2e8
	runawaySteps = 20000
	// runawayFrequencies is the number of steps from 0 to half the sampling rate.
	runawayFrequencies = 500
)

func (c controlLoop) searchSetting() Setting {
	in := c.filtered.in
	in.Taps = min(in.Taps, runawaySize/in.Components)
	in.Modes = false
	return in
}

// noiseThrough returns the mix in which the noise takes one path to x and another to d.
func (c controlLoop) noiseThrough(toX, toD []complex128) mix {
	return mix{{stream: inputStream, process: c.filtered.mix[0].process, x: fir(toX), d: fir(toD)}}
}

// outlookFinder remembers its last answer, since a stability map asks the same of every step size.
func (c controlLoop) outlookFinder(problem *theory.Problem) func(theory.Gradient) theory.Outlook {
	var (
		mu      sync.Mutex
		asked   *theory.Gradient
		outlook theory.Outlook
	)
	return func(g theory.Gradient) theory.Outlook {
		mu.Lock()
		defer mu.Unlock()
		if asked == nil || *asked != g {
			asked = &g
			outlook = c.findOutlook(problem, g)
		}
		return outlook
	}
}

func (c controlLoop) findOutlook(problem *theory.Problem, g theory.Gradient) theory.Outlook {
	in := c.searchSetting()
	assumed := []complex128{1}
	if g.Filtered {
		assumed = c.estimate
	}
	unknown := theory.Outlook{RestingMSE: math.NaN()}
	if slices.Equal(assumed, c.secondary()) {
		return unknown
	}
	divisor := 1.0
	if g.Normalised {
		divisor = g.Eps + float64(c.filtered.in.Taps)*c.noiseThrough(assumed, assumed).moments(in).Power
	}
	rows, bound := c.meanUpdate(assumed, g.Leak*divisor)
	v, t, grows := stepUntilTenfold(rows, bound)
	if !grows {
		return theory.Outlook{RestingMSE: c.restingMSE(problem, assumed, rows, bound)}
	}
	runaway, found := c.worstPhase(assumed, param.Separate(v, in.Components).Values())
	if !found {
		return unknown
	}
	runaway.Steps = t * divisor
	return theory.Outlook{RunsAway: true, Runaway: runaway}
}

// meanUpdate returns the rows of A + γI in real form, and a bound on its norm.
func (c controlLoop) meanUpdate(assumed []complex128, leak float64) (rows [][]float64, bound float64) {
	in := c.searchSetting()
	lagged := func(a, b []complex128) []complex128 {
		return param.Separate(c.noiseThrough(a, b).moments(in).P, in.Components).Values()
	}
	below, above := lagged(assumed, c.secondary()), lagged(c.secondary(), assumed)
	below[0] += complex(leak, 0)
	for i := range in.Taps {
		// Re(a·v) is the real product of conj(a) with v, and Im(a·v) is that of j·conj(a).
		conjugate := make([]complex128, in.Taps)
		for j := range conjugate {
			if j <= i {
				conjugate[j] = cmplx.Conj(below[i-j])
			} else {
				conjugate[j] = above[j-i]
			}
		}
		rows = append(rows, param.Interleave(conjugate, in.Components))
		if in.Components == 2 {
			cmplxs.Scale(1i, conjugate)
			rows = append(rows, param.Interleave(conjugate, 2))
		}
	}
	return rows, cmplxs.Norm(below, 1) + cmplxs.Norm(above[1:], 1)
}

// stepUntilTenfold steps dv/dt = −Av from an impulse, which has every frequency. It uses four terms
// of exp(−hA), since with fewer a mode that only rotates would seem to grow.
func stepUntilTenfold(a [][]float64, bound float64) (v []float64, t float64, grows bool) {
	const terms, atRest = 4, 1e-12
	if bound == 0 {
		return nil, 0, false
	}
	size := len(a)
	h := 0.5 / bound
	v = make([]float64, size)
	v[size/2] = 1
	term, next := make([]float64, size), make([]float64, size)
	for step := range min(runawaySteps, runawayWork/(terms*size*size)) {
		copy(term, v)
		for k := 1; k <= terms; k++ {
			for i, row := range a {
				next[i] = -h / float64(k) * lanes.Inner(row, term)
			}
			term, next = next, term
			if k == 1 && lanes.Inner(term, term) < atRest*atRest {
				return nil, 0, false
			}
			floats.Add(v, term)
		}
		if lanes.Inner(v, v) > 100 {
			return v, h * float64(step+1), true
		}
	}
	return nil, 0, false
}

// worstPhase returns the frequency past the limit at which the weights' error v is largest.
// A tone comes first, since a short filter cannot tell it from its neighbours.
func (c controlLoop) worstPhase(assumed, v []complex128) (worst theory.Runaway, found bool) {
	var tones, all []float64
	for _, tone := range c.filtered.mix[0].process.Tones {
		if tone.Amplitude > 0 && tone.To == nil {
			tones = append(tones, tone.Frequency)
		}
	}
	lowest := runawayFrequencies * (1 - c.filtered.in.Components)
	for k := lowest; k <= runawayFrequencies; k++ {
		all = append(all, 0.5*float64(k)/runawayFrequencies)
	}
	for _, frequencies := range [][]float64{tones, all} {
		largest := 0.0
		for _, f := range frequencies {
			product := signal.Transfer(assumed, f) * cmplx.Conj(signal.Transfer(c.secondary(), f))
			// The impulse response is conj(v), whose gain at f has the size of v's at −f.
			size := -real(product) * cmplx.Abs(signal.Transfer(v, -f))
			if size > largest {
				largest = size
				worst = theory.Runaway{Frequency: f, Degrees: math.Abs(cmplx.Phase(product)) * 180 / math.Pi}
			}
		}
		if largest > 0 {
			return worst, true
		}
	}
	return worst, false
}
