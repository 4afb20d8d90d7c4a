package theory

import "math"

// Mode says how one update moves the mean m = E v and the power s = E v² of one mode:
//
//	s ← VarianceDecay·s + MSEGain·J + Floor − 2·LeakBias·Factor·m + LeakBias²        m ← Factor·m − LeakBias
//
// where J = Jmin + Σ λs. LeakBias is the bias that leakage adds.
type Mode struct {
	Factor        float64
	LeakBias      float64
	VarianceDecay float64
	MSEGain       float64
	Floor         float64
}

// Dynamics is what a theory says of one algorithm on one problem.
type Dynamics struct {
	// Basis names the theory and what it assumes.
	Basis string
	// NeedsGaussianNoise is false for a theory that depends only on the noise's power.
	NeedsGaussianNoise bool
	// Modes has an entry for each real dimension, or is nil.
	Modes []Mode
	// Period is the number of samples between updates.
	Period int
	// Curve gives J(n) directly, for a theory without Modes. It may be nil too.
	Curve func(n int) float64
	// Excess is J(∞) − Jmin: infinite if the theory predicts growth, NaN if it is silent.
	Excess float64
}

// Modal returns the dynamics in which each mode follows rule, given its index and eigenvalue.
// It returns nil if the eigenvalues are unknown.
func (p *Problem) Modal(basis string, period int, rule func(i int, lambda float64) Mode) *Dynamics {
	if p.Eigenvalues == nil {
		return nil
	}
	modes := make([]Mode, p.Size())
	for i, lambda := range p.Eigenvalues {
		modes[i] = rule(i, lambda)
		modes[i].Floor += float64(period) * p.Drift / float64(p.Components)
	}
	return &Dynamics{Basis: basis, Modes: modes, Period: period, Excess: p.steadyExcess(modes)}
}

// steadyExcess solves the recursion for its fixed point, where Jex = driven + feedback·Jex.
func (p *Problem) steadyExcess(modes []Mode) float64 {
	var driven, feedback float64
	for i, lambda := range p.Eigenvalues {
		m := modes[i]
		if lambda == 0 {
			continue
		}
		if m.VarianceDecay >= 1 {
			return math.Inf(1)
		}
		bias := 0.0
		if m.LeakBias != 0 {
			bias = m.LeakBias * m.LeakBias * (1 + m.Factor) / (1 - m.Factor)
		}
		// Floor has the whole of each step of the drift, and one that returns adds less.
		returned := (1 - p.DriftShare(m.Factor)) * p.Drift / float64(p.Components)
		driven += lambda * (m.MSEGain*p.Jmin + m.Floor - returned + bias) / (1 - m.VarianceDecay)
		feedback += lambda * m.MSEGain / (1 - m.VarianceDecay)
	}
	if !(feedback < 1) {
		return math.Inf(1)
	}
	return driven / (1 - feedback)
}

// TimeConstant returns the number of steps in which a mode falls to 1/e, if each step multiplies it
// by factor. A mode that does not fall has an infinite time constant.
func TimeConstant(factor float64) float64 {
	if math.Abs(factor) >= 1 {
		return math.Inf(1)
	}
	return -1 / math.Log(math.Abs(factor))
}
