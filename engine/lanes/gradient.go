package lanes

// GradientSteps takes many steps of the LMS family in one call. For each instant n in turn:
//
//	e(n) = d(n) − wᴴx(n)        w ← w + gain(n)·x(n)·e*(n)
//
// That is ComputeError and then AddUpdate, to rounding, but faster. The bits do not depend on how
// the instants are divided between calls.
type GradientSteps struct {
	w *Weights

	// On a real delay line the steps go in pairs, each starting at an even instant. Otherwise overlap is nil.
	overlap *laggedProducts
	// If a call ends inside a pair, the pair's second error is saved for the next call.
	savedError []float64
	savedAt    *float64
}

// NewGradientSteps returns the steps that adapt w.
func NewGradientSteps(w *Weights) *GradientSteps {
	g := &GradientSteps{w: w}
	s := w.signals
	realDelayLine := s.Components == 1 && s.Stride == s.Width
	if realDelayLine && !s.LateD && s.Chunk%2 == 0 && pairsAreFaster(s.Taps, s.Width) {
		g.overlap = newLaggedProducts(s, 1)
		g.savedError = s.NewScalar(0)
		g.savedAt = s.Arena.Float(0)
	}
	return g
}

// pairsAreFaster weighs what pairs save against the cost of their overlaps. They lose only where
// the filter is short and the block wide.
func pairsAreFaster(taps, width int) bool {
	long := taps*max(4, active.register) >= 64
	narrow := width <= 2*max(1, active.register)
	return long || narrow
}

// WithFixedGain takes the instants from … to−1, with one gain for each lane.
func (g *GradientSteps) WithFixedGain(from, to int, gain []float64) {
	g.take(from, to, gainRows{values: gain, newest: to - 1})
}

// WithVaryingGain takes the instants from … to−1, with gains laid out as those rows of D are.
func (g *GradientSteps) WithVaryingGain(from, to int, gains []float64) {
	g.take(from, to, gainRows{values: gains, newest: to - 1, stride: g.w.signals.Row()})
}

// gainRows holds the gain of each instant, newest first. With a stride of 0 they are all the same.
type gainRows struct {
	values         []float64
	newest, stride int
}

// at returns the gain of instant n, followed by the older ones.
func (g gainRows) at(n int) []float64 { return g.values[(g.newest-n)*g.stride:] }

func (g *GradientSteps) take(from, to int, gain gainRows) {
	switch {
	case g.overlap != nil:
		g.takeInPairs(from, to, gain)
	case g.w.signals.Components == 1:
		g.takeSingly(from, to, gain)
	default:
		for n := from; n < to; n++ {
			g.w.ComputeError(n)
			g.w.AddUpdate(gain.at(n), n)
		}
	}
}

// takeSingly runs the loop for real data inside one kernel. With few lanes, the bounds checks of
// a loop in Go cost as much as the steps.
func (g *GradientSteps) takeSingly(from, to int, gain gainRows) {
	w, s := g.w, g.w.signals
	w.ComputeError(from)
	if to-from > 1 {
		e := &s.At(w.errors, from, 0)[0]
		d := &s.At(s.D, from, 0)[0]
		x := first(s.Regressor(from, 0), len(w.values))
		w.kernels.steps(e, d, &w.values[0], x, first(gain.at(from), w.width), len(w.values), to-from-1, s.Stride, gain.stride, -1)
	}
	w.AddUpdate(gain.at(to-1), to-1)
}

func (g *GradientSteps) takeInPairs(from, to int, gain gainRows) {
	w, s := g.w, g.w.signals
	if from%2 == 1 {
		g.finishPair(from, gain)
		from++
	}
	if from == to {
		return
	}
	end := to + to%2
	g.computePairs(from, end, gain)
	w.AddUpdate(gain.at(end-2), end-2)
	if end == to {
		w.AddUpdate(gain.at(end-1), end-1)
		return
	}
	copy(g.savedError, s.At(w.errors, to, 0))
	*g.savedAt = float64(to)
}

// finishPair takes the second instant of a pair whose first was taken in an earlier call.
func (g *GradientSteps) finishPair(n int, gain gainRows) {
	if *g.savedAt == float64(n) {
		copy(g.w.signals.At(g.w.errors, n, 0), g.savedError)
	} else {
		g.w.ComputeError(n)
	}
	g.w.AddUpdate(gain.at(n), n)
}

// computePairs finds the errors of the instants from … to−1, two in each pass over the weights.
// That halves the stores, and the waits for a sum. Both errors of a pair are measured with the same
// w, and the second is then corrected for the first step, which is exact:
//
//	e(n+1) = d(n+1) − w(n)ᵀx(n+1) − gain(n)·e(n)·x(n)ᵀx(n+1)
//
// It leaves the two updates of the last pair to the caller.
func (g *GradientSteps) computePairs(from, to int, gain gainRows) {
	w, s := g.w, g.w.signals
	size := len(w.values)
	e := &s.between(w.errors, from, from+2)[0]
	d := &s.between(s.D, from, from+2)[0]
	x := first(s.Regressor(from+1, 0), size+w.width)
	overlap := &g.overlap.between(from, from+2)[0]
	w.kernels.pairs(e, d, &w.Values()[0], x, first(gain.at(from), w.width), overlap, size, (to-from)/2, gain.stride)
}
