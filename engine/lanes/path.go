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

type laneKernels struct {
	addScaled, dot, addScaledDot laneKernel
	// descend does count fused passes, each a row earlier in memory than the last. It starts from
	// the given rows, of which dst serves as b and x as u.
	descend func(dst, base, w, x, a *float64, n, count, xStride, aStride int, sign float64)
	pairs   pairKernel
}

type elementKernel func(dst, a, b *float64, n int, s, t float64)

// path is one instruction set's kernels. The portable path has none.
type path struct {
	name     string
	register int // float64 values in one register
	byWidth  [MaxWidth + 1]*laneKernels

	mul, scale, reciprocal, sqrt, sign elementKernel

	convolve              func(dst, x, h *float64, n, taps, stride int)
	recur                 func(x, a *float64, n, order, width int)
	slide                 func(dst, a, b *float64, n, head, window, width int)
	sumRows, sumRowPowers func(dst, a, mask *float64, rows, width int)
	philox                func(dst, counters *uint32, width int)
	uniform               func(dst *float64, words *uint32, n int, step float64)
	boxMuller, laplace    func(dst *float64, words *uint32, constants *float32, n int, scale float64)
}

var (
	paths  = append(vectorPaths(), &path{name: "portable"})
	active = paths[0]
)

func kernelsFor(width int) *laneKernels {
	if kernels := active.byWidth[width]; kernels != nil {
		return kernels
	}
	return &portableKernels[width]
}

// whole returns how many of n values the path's kernels can take.
func (p *path) whole(n int) int {
	if p.register == 0 {
		return 0
	}
	return n &^ (p.register - 1)
}

// fits reports whether a row of this width is a whole number of registers.
func (p *path) fits(width int) bool { return p.whole(width) == width }

// Paths lists the instruction sets that this processor can run, fastest first.
func Paths() []string {
	names := make([]string, len(paths))
	for i, p := range paths {
		names[i] = p.name
	}
	return names
}

// Select switches to one of Paths, for tests and benchmarks. Nothing may be running meanwhile.
func Select(name string) {
	for _, p := range paths {
		if p.name == name {
			active = p
			return
		}
	}
	panic(fmt.Sprintf("lanes: no path %q on this processor", name))
}
