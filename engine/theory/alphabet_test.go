package theory

import (
	"math"
	"math/cmplx"
	"testing"
)

// Sayed gives γ = 13.2 for 16-QAM of power 10. The others are worked out from the levels ±1, ±3, ….
func TestAlphabetsHaveUnitPowerAndGodardsModulus(t *testing.T) {
	for alphabet, modulus := range map[Alphabet]float64{
		{Levels: 2}:                 1,
		{Levels: 4}:                 41.0 / 25,
		{Levels: 2, Complex: true}:  1,
		{Levels: 4, Complex: true}:  1.32,
		{Levels: 8, Complex: true}:  58.0 / 42,
		{Levels: 16, Complex: true}: 237.2 / 170,
	} {
		symbols := alphabet.Symbols()
		var power, fourth float64
		for _, s := range symbols {
			power += math.Pow(cmplx.Abs(s), 2) / float64(len(symbols))
			fourth += math.Pow(cmplx.Abs(s), 4) / float64(len(symbols))
		}
		if math.Abs(power-1) > 1e-12 || math.Abs(fourth-modulus) > 1e-12 || math.Abs(alphabet.Modulus()-modulus) > 1e-12 {
			t.Errorf("%+v: power %v, fourth moment %v, modulus %v", alphabet, power, fourth, alphabet.Modulus())
		}
	}
}
