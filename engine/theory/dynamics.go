package theory

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine/lanes"
)

// Mode says how one update moves the mean m = E v and the power s = E v² of one mode:
//
//	s ← Keep·s + Feed·J + Floor − 2·Pull·Factor·m + Pull²        m ← Factor·m − Pull
//
// where J = Jmin + Σ λs. Pull is the bias that leakage adds.
type Mode struct{ Factor, Pull, Keep, Feed, Floor float64 }

// Dynamics is what a theory says of one algorithm on one problem.
type Dynamics struct {
	// Basis names the theory and what it assumes.
	Basis string
	// Modes has an entry for each real dimension, or is nil.
	Modes []Mode
	// Period is the number of samples between updates.
	Period int
	// Curve gives J(n) directly, for a theory without Modes. It may be nil too.
	Curve func(n int) float64
	// Excess is J(∞) − Jmin: infinite if the theory predicts growth, NaN if it is silent.
	Excess float64
}

// Modal returns the dynamics in which each mode follows rule, given its eigenvalue. It solves the
// recursion's fixed point for the excess. It returns nil if the eigenvalues are unknown.
func (p *Problem) Modal(basis string, period int, rule func(i int, lambda float64) Mode) *Dynamics {
	if p.Eigenvalues == nil {
		return nil
	}
	d := &Dynamics{Basis: basis, Period: period, Modes: make([]Mode, p.Size())}
	var driven, feedback float64
	for i, lambda := range p.Eigenvalues {
		m := rule(i, lambda)
		m.Floor += float64(period) * p.Drift / float64(p.Planes)
		d.Modes[i] = m
		switch {
		case lambda == 0:
		case m.Keep >= 1:
			feedback = math.Inf(1)
		default:
			bias := 0.0
			if m.Pull != 0 {
				bias = m.Pull * m.Pull * (1 + m.Factor) / (1 - m.Factor)
			}
			driven += lambda * (m.Feed*p.Jmin + m.Floor + bias) / (1 - m.Keep)
			feedback += lambda * m.Feed / (1 - m.Keep)
		}
	}
	d.Excess = math.Inf(1)
	if feedback < 1 {
		d.Excess = driven / (1 - feedback)
	}
	return d
}

// Forecast steps a Dynamics through time.
type Forecast struct {
	problem     *Problem
	mean, power []float64
	n           int
	settled     bool
}

// NewForecast starts a forecast at the given weights. The problem must have modes.
func NewForecast(p *Problem, start []float64) *Forecast {
	f := &Forecast{problem: p, mean: p.ToModes(start), power: make([]float64, len(start))}
	lanes.Mul(f.power, f.mean, f.mean)
	return f
}

// Switch moves to a new problem or new dynamics. It reports false if R changed shape: the powers
// of the new modes would then depend on cross-terms that the recursion does not carry.
func (f *Forecast) Switch(p *Problem) bool {
	old := f.problem
	f.problem, f.settled = p, false
	if p == old {
		return true
	}
	if !floats.EqualApprox(p.vectors(), old.vectors(), 1e-9) {
		return false
	}
	for i, shift := range p.ToModes(old.Optimum) {
		f.power[i] += (2*f.mean[i] + shift) * shift
		f.mean[i] += shift
	}
	return true
}

// MeanWeights returns E w now.
func (f *Forecast) MeanWeights() []float64 { return f.problem.FromModes(f.mean) }

// Advance writes the next len(dst) values of J.
func (f *Forecast) Advance(dst []float64, d *Dynamics) {
	const checkEvery = 256
	jmin, lambda := f.problem.Jmin, f.problem.Eigenvalues
	modes, mean, power := d.Modes[:len(lambda)], f.mean[:len(lambda)], f.power[:len(lambda)]
	excess := func() (sum float64) {
		for i, s := range power {
			sum += lambda[i] * s
		}
		return sum
	}
	j := jmin + excess()
	for k := range dst {
		dst[k] = j
		f.n++
		if f.settled || d.Period > 1 && f.n%d.Period != 0 {
			continue
		}
		var before []float64
		if f.n%checkEvery == 0 {
			lanes.DropNegligible(mean)
			lanes.DropNegligible(power)
			before = slices.Concat(mean, power)
		}
		sum := 0.0
		for i := range modes {
			m, moved := &modes[i], modes[i].Factor*mean[i]
			power[i] = m.Keep*power[i] + m.Feed*j + (m.Floor + m.Pull*(m.Pull-2*moved))
			mean[i] = moved - m.Pull
			sum += lambda[i] * power[i]
		}
		j = jmin + sum
		f.settled = before != nil && slices.Equal(before, slices.Concat(mean, power))
	}
}
