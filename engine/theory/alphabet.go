package theory

import "math"

// Alphabet is a set of equally likely symbols of unit power: evenly spaced levels, symmetric about 0.
type Alphabet struct {
	// Levels is their number along one axis.
	Levels int
	// Complex says that the imaginary axis has the same levels as the real one.
	Complex bool
}

// Axes returns the number of axes that have levels.
func (a Alphabet) Axes() int {
	if a.Complex {
		return 2
	}
	return 1
}

// Spacing returns the gap between neighbouring levels.
func (a Alphabet) Spacing() float64 {
	return math.Sqrt(12 / float64((a.Levels*a.Levels-1)*a.Axes()))
}

// Highest returns the highest level.
func (a Alphabet) Highest() float64 { return float64(a.Levels-1) / 2 * a.Spacing() }

// Symbols lists them all.
func (a Alphabet) Symbols() (symbols []complex128) {
	level := func(k int) float64 { return float64(k)*a.Spacing() - a.Highest() }
	for re := range a.Levels {
		if !a.Complex {
			symbols = append(symbols, complex(level(re), 0))
			continue
		}
		for im := range a.Levels {
			symbols = append(symbols, complex(level(re), level(im)))
		}
	}
	return symbols
}

// Modulus returns Godard's constant, E|s|⁴/E|s|².
func (a Alphabet) Modulus() float64 {
	square := float64(a.Levels * a.Levels)
	ofOneAxis := 0.6 * (3*square - 7) / (square - 1)
	if a.Complex {
		return (ofOneAxis + 1) / 2
	}
	return ofOneAxis
}

// ErrorRate returns the share of wrong decisions in Gaussian noise that has this variance along each
// axis. With L levels a distance Δ apart, one axis is wrong with probability 2(1 − 1/L)·Q(Δ/2σ).
func (a Alphabet) ErrorRate(variance float64) float64 {
	wrong := (1 - 1/float64(a.Levels)) * math.Erfc(a.Spacing()/math.Sqrt(8*variance))
	if a.Complex {
		return wrong * (2 - wrong)
	}
	return wrong
}
