package diagnose

import "gonum.org/v1/gonum/floats"

// SettlingTime returns the first instant, from start on, after which an exact curve stays within
// 1 dB of a level. It reports false if the curve ends outside that band.
func SettlingTime(curve []float64, start int, level float64) (n int, ok bool) {
	n = len(curve)
	for n > start && withinOneDecibel(curve[n-1], level, 1) {
		n--
	}
	return n, n < len(curve)
}

// withinOneDecibel widens the band by the given factor on each side.
func withinOneDecibel(value, level, widening float64) bool {
	return value <= level*oneDecibel*widening && value >= level/oneDecibel/widening
}

// settlingTime is SettlingTime for a measured curve and its own steady level. Noise takes such a
// curve in and out of the band many times. So it adds up how far the curve is beyond an edge of the
// band, and takes the instant at which that sum stops growing.
func (m *Measurement) settlingTime(start int) int {
	settledAt := start
	var aboveSum, belowSum, mostAbove, mostBelow float64
	for n := start; n < m.WindowTo; {
		// Blocks of a hundredth of the time so far are fine enough, and keep a long run cheap.
		end := min(m.WindowTo, n+1+(n-start)/100)
		power := floats.Sum(m.MSE[n:end]) / m.SteadyMSE
		length := float64(end - n)
		aboveSum += power - length*oneDecibel
		belowSum += length/oneDecibel - power
		if aboveSum > mostAbove || belowSum > mostBelow {
			settledAt = end
		}
		mostAbove = max(mostAbove, aboveSum)
		mostBelow = max(mostBelow, belowSum)
		n = end
	}
	return settledAt
}

func (x *examination) findSettlingTime() {
	m := &x.Measured
	curve := m.MSE[:m.WindowTo]
	switch {
	case x.finding.Cause == Frozen:
		x.finding.At = x.stage.From
	case x.finding.Cause == ExactFit:
		// Rounding has no level to speak of, so this is where the curve gets down to it.
		n := m.WindowFrom
		for n > x.stage.From && curve[n-1] <= roundingShare*x.Scale {
			n--
		}
		x.finding.At = n
	case x.Description.Deterministic && !x.Description.Biased && x.problem.Landscape == nil:
		x.finding.At, _ = SettlingTime(curve, x.stage.From, x.problem.Jmin)
	case x.Description.Deterministic:
		x.finding.At, _ = SettlingTime(curve, x.stage.From, m.SteadyMSE)
	default:
		x.finding.At = max(m.settlingTime(x.stage.From), x.jumpAfterTraining())
	}
}
