package lanes

import (
	"fmt"
	"math/bits"
)

// MaxWidth is the largest number of lanes in a block.
const MaxWidth = 32

// Width returns the narrowest width with vector kernels that holds the given number of runs.
// Other widths work too, at the speed of the portable code, which gains nothing from spare lanes.
func Width(runs int) int {
	if active.register == 0 {
		return min(MaxWidth, runs)
	}
	return min(MaxWidth, 1<<bits.Len(uint(runs-1)))
}

// laneKernel computes w += a·b·u, or dst = base + sign·Σ w·x, or one after the other, on n values.
// It does so for count vectors w in a row, each with its own row of b and of dst.
type laneKernel func(dst, base, w, x, a, b, u *float64, n, count int, sign float64)

// stepsKernel repeats addScaledDot count times, going one row earlier in memory each time. Each pass
// takes the dst of the pass before as its b, and the x of the pass before as its u. The pointers
// are to the rows before the first pass.
type stepsKernel func(dst, base, w, x, a *float64, n, count, xStride, aStride int, sign float64)

// pairKernel does the work of GradientSteps.computePairs, for count pairs and n weights. The pointers
// are to the oldest pair: gain to its older row, and the rest to its newer row.
type pairKernel func(e, d, w, x, gain, overlap *float64, n, count, gainStride int)

// laneKernels are the kernels that are written for one width.
type laneKernels struct {
	addScaled, dot, addScaledDot laneKernel
	steps                        stepsKernel
	pairs                        pairKernel
	// nextPair takes one pair, after the updates of the pair before it. The gains of those updates
	// include their errors. The pair's own gain and overlap must be 0, and count is ignored.
	nextPair pairKernel
}

// elementKernel sets n values of dst from those of a and b, and from the constants s and t.
type elementKernel func(dst, a, b *float64, n int, s, t float64)

// instructionSet holds the assembly kernels of one instruction set. The portable one has none.
type instructionSet struct {
	name     string
	register int // float64 values in one register
	byWidth  [MaxWidth + 1]*laneKernels

	mul, scale, reciprocal, sqrt, sign elementKernel
	// arithmetic carries out a linked list, on whole registers. Its argument points to the first arithmetic.
	arithmetic func(list *byte)

	convolve              func(dst, x, h *float64, n, taps, stride int)
	recur                 func(x, a *float64, n, order, width int)
	slide                 func(dst, a, b *float64, n, head, window, width int)
	sumRows, sumRowPowers func(dst, a, mask *float64, rows, width int)
	philox                func(dst, counters *uint32, width int)
	uniform               func(dst *float64, words *uint32, n int, step float64)
	widen                 func(dst *float64, values *float32, n int, scale float64)
	boxMuller, laplace    func(dst *float64, words *uint32, constants *float32, n int, scale float64)
}

var (
	available = append(vectorSets(), &instructionSet{name: "portable"})
	active    = available[0]
)

func kernelsFor(width int) *laneKernels {
	if kernels := active.byWidth[width]; kernels != nil {
		return kernels
	}
	return &portableKernels[width]
}

// inRegisters returns how many of n values fill whole registers.
func (s *instructionSet) inRegisters(n int) int {
	if s.register == 0 {
		return 0
	}
	return n &^ (s.register - 1)
}

// fits reports whether a row of this width is a whole number of registers.
func (s *instructionSet) fits(width int) bool { return s.inRegisters(width) == width }

// InstructionSets lists the ones that this processor can run, fastest first.
func InstructionSets() []string {
	names := make([]string, len(available))
	for i, set := range available {
		names[i] = set.name
	}
	return names
}

// IsPortable reports whether the primitives run as plain Go, which is several times as slow as the assembly.
func IsPortable() bool { return active.register == 0 }

// Select switches to one of InstructionSets, for tests and benchmarks. Nothing may be running meanwhile.
func Select(name string) {
	for _, set := range available {
		if set.name == name {
			active = set
			return
		}
	}
	panic(fmt.Sprintf("lanes: no instruction set %q on this processor", name))
}
