package lanes

import "math"

// Every product below is wrapped in a conversion, which stops the compiler from fusing it with a
// sum. The assembly does the same operations in the same order, so every instruction set
// gives the same bits.

const (
	sqrtHalfBits = 0x3f3504f3
	mantissaMask = 1<<23 - 1
	signBit      = 1 << 31

	twoLn2    = 2 * math.Ln2
	angleStep = math.Pi / 4 / (1 << 31)

	// The series of 4·atanh s.
	log7, log5, log3, log1 = 4.0 / 7, 4.0 / 5, 4.0 / 3, 4.0
	// The series of sin φ.
	sin9, sin7, sin5, sin3 = 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6
	// The series of cos φ.
	cos8, cos6, cos4, cos2 = 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2
)

// lawConstants are for the assembly. Each fills a register, and gen/laws.go lists them in this order.
var lawConstants = func() [][16]float32 {
	constants := []float32{
		1,
		math.Float32frombits(1),
		math.Float32frombits(sqrtHalfBits),
		math.Float32frombits(mantissaMask),
		31,
		twoLn2,
		math.Float32frombits(signBit),
		angleStep,
		log7, log5, log3, log1,
		sin9, sin7, sin5, sin3,
		cos8, cos6, cos4, cos2,
	}
	registers := aligned[[16]float32](len(constants))
	for i, constant := range constants {
		for j := range registers[i] {
			registers[i][j] = constant
		}
	}
	return registers
}()

// signs gives a sign for a bit. In WebAssembly, setting the sign bit itself would go through memory.
var signs = [2]float32{1, -1}

// boxMuller turns pairs of words into r·cos θ and r·sin θ, with r² = −2 ln u and θ uniform.
// The angle's top bit picks the half plane. The rest give φ = θ/2, on ±π/4.
func boxMuller(cos, sin []float64, radius, angle []uint32, scale float64) {
	// Equal lengths let the compiler drop the bounds checks.
	sin, angle = sin[:len(cos)], angle[:len(cos)]
	// The processor overlaps the iterations of two short loops better than those of one long one.
	exponentials(cos, radius, 0)
	for i := range cos {
		r := float32(math.Sqrt(cos[i])) * signs[angle[i]>>31]
		phi := float32(float32(int32(angle[i]<<1)) * angleStep)
		z := float32(phi * phi)
		s := float32(phi * (1 + float32(z*cubic(z, sin9, sin7, sin5, sin3))))
		c := 1 + float32(z*cubic(z, cos8, cos6, cos4, cos2))
		// The double-angle formulae give cos θ and sin θ.
		cos[i] = float64(float32(r*float32((c-s)*(c+s)))) * scale
		sin[i] = float64(float32(r*float32((s+s)*c))) * scale
	}
}

// exponentials sets dst to −2 ln u, in single precision. After a shift to the left, a word's top 30 bits make
// u uniform on (0, 1]. It writes 2³¹u as m·2ᵉ with m near 1, and uses ln m = 2·atanh((m−1)/(m+1)).
func exponentials(dst []float64, words []uint32, shift uint) {
	for i, word := range words[:len(dst)] {
		bits := math.Float32bits(float32(int32(word<<(shift&31)>>1|1))) - sqrtHalfBits
		m := math.Float32frombits(bits&mantissaMask + sqrtHalfBits)
		s := (m - 1) / (m + 1)
		dst[i] = float64(float32((31-float32(int32(bits>>23)))*twoLn2) - float32(s*cubic(float32(s*s), log7, log5, log3, log1)))
	}
}

// cubic returns c3·z³ + c2·z² + c1·z + c0.
func cubic(z, c3, c2, c1, c0 float32) float32 {
	return float32(z*(float32(z*(float32(z*c3)+c2))+c1)) + c0
}
