package theory

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/lanes"
)

// Forecast steps a Dynamics through time.
type Forecast struct {
	problem  *Problem
	dynamics *Dynamics
	n        int

	// mean is E v and power is E v², for each mode.
	mean, power []float64
	// leaks says whether the powers depend on the means. If they do not, the means are not stepped:
	// skippedUpdates counts the updates that they have missed, and currentMean catches up.
	leaks          bool
	skippedUpdates int
	// atFixedPoint is set once an update changes nothing, so that later ones can be left out.
	atFixedPoint bool

	// drift is stepped only if the problem has a Reversion.
	drift driftMoments

	// These are the fields of dynamics.Modes, laid out for a fast loop.
	varianceDecay, mseGain, floor []float64
}

// NewForecast starts a forecast at the given weights. The problem must have modes.
func NewForecast(p *Problem, start []float64) *Forecast {
	f := &Forecast{
		problem:       p,
		mean:          p.ToModes(start),
		power:         make([]float64, p.Size()),
		varianceDecay: make([]float64, p.Size()),
		mseGain:       make([]float64, p.Size()),
		floor:         make([]float64, p.Size()),
		drift:         driftMoments{cross: make([]float64, p.Size())},
	}
	lanes.Mul(f.power, f.mean, f.mean)
	return f
}

// Switch moves to a new problem. It reports false if R has other eigenvectors: the powers of the
// new modes would then depend on cross-terms that the recursion does not carry.
func (f *Forecast) Switch(p *Problem) bool {
	old := f.problem
	f.problem = p
	f.restart()
	if p == old {
		return true
	}
	if !floats.EqualApprox(p.vectors(), old.vectors(), 1e-9) {
		return false
	}
	// The modes are now measured from the new optimum.
	for i, shift := range p.ToModes(old.Optimum) {
		f.power[i] += (2*f.mean[i] + shift) * shift
		f.mean[i] += shift
	}
	return true
}

// Clear puts the weights at zero. The optimum must not have drifted.
func (f *Forecast) Clear() {
	f.restart()
	f.mean = f.problem.ToModes(make([]float64, len(f.mean)))
	lanes.Mul(f.power, f.mean, f.mean)
}

// restart brings the means up to date before the problem or the dynamics change.
func (f *Forecast) restart() {
	f.mean = f.currentMean()
	f.skippedUpdates = 0
	f.atFixedPoint = false
}

func (f *Forecast) currentMean() []float64 {
	mean := slices.Clone(f.mean)
	for i := range mean {
		if f.skippedUpdates > 0 && mean[i] != 0 {
			mean[i] *= math.Pow(f.dynamics.Modes[i].Factor, float64(f.skippedUpdates))
		}
	}
	lanes.DropNegligible(mean)
	return mean
}

// MeanWeights returns E w now.
func (f *Forecast) MeanWeights() []float64 { return f.problem.FromModes(f.currentMean()) }

func (f *Forecast) setDynamics(d *Dynamics) {
	f.restart()
	f.dynamics = d
	f.leaks = false
	for i, m := range d.Modes {
		f.varianceDecay[i] = m.VarianceDecay
		f.mseGain[i] = m.MSEGain
		f.floor[i] = m.Floor
		f.leaks = f.leaks || m.LeakBias != 0
	}
}

// Advance writes the next len(dst) values of J.
func (f *Forecast) Advance(dst []float64, d *Dynamics) {
	const fixedPointCheckPeriod = 256
	if d != f.dynamics {
		f.setDynamics(d)
	}
	mse := f.problem.Jmin
	for i, power := range f.power {
		mse += f.problem.Eigenvalues[i] * power
	}
	period := max(1, d.Period)
	start := f.n
	k := 0
	for ; k < len(dst) && !f.atFixedPoint; k++ {
		dst[k] = mse
		f.n++
		switch {
		case period > 1 && f.n%period != 0: // The weights hold still within a block.
		case f.n%fixedPointCheckPeriod == 0:
			mse = f.updateAndCheck(mse)
		default:
			mse = f.update(mse)
		}
	}
	lanes.Fill(dst[k:], mse)
	f.n = start + len(dst)
	if !f.leaks {
		f.skippedUpdates += f.n/period - start/period
	}
}

// updateAndCheck is update, and also finds out whether the recursion has reached its fixed point.
func (f *Forecast) updateAndCheck(mse float64) float64 {
	lanes.DropNegligible(f.mean)
	lanes.DropNegligible(f.power)
	meanBefore := slices.Clone(f.mean)
	powerBefore := slices.Clone(f.power)
	next := f.update(mse)
	f.atFixedPoint = slices.Equal(meanBefore, f.mean) && slices.Equal(powerBefore, f.power)
	return next
}

// update takes one step from the given J, and returns the new J.
func (f *Forecast) update(mse float64) float64 {
	if f.leaks {
		for i, m := range f.dynamics.Modes {
			shrunk := m.Factor * f.mean[i]
			f.floor[i] = m.Floor + m.LeakBias*(m.LeakBias-2*shrunk)
			f.mean[i] = shrunk - m.LeakBias
		}
	}
	// Equal lengths let the compiler drop the bounds checks.
	power := f.power
	decay := f.varianceDecay[:len(power)]
	gain := f.mseGain[:len(power)]
	floor := f.floor[:len(power)]
	lambda := f.problem.Eigenvalues[:len(power)]
	next := f.problem.Jmin
	for i := range power {
		s := decay[i]*power[i] + floor[i] + gain[i]*mse
		power[i] = s
		next += lambda[i] * s
	}
	if f.problem.Reversion > 0 {
		f.drift.advance(power, f.problem, f.dynamics.Modes)
		next = f.problem.Jmin + lanes.Inner(lambda, power)
	}
	return next
}
