package lanes

import (
	"math"
	"reflect"
)

// Group is the number of instants that Noise draws at a time.
const Group = 64

// A Philox call yields four words, which serve four instants a quarter of a group apart.
const quarter = Group / 4

// Stream names one independent sequence of a run: a source, and a part of that source.
type Stream struct{ Source, Part uint32 }

// Noise draws random numbers for a block of runs.
//
// It has no state: the draw at instant n is a function of the seed, the run, the stream and n
// (Philox4x32-7; Salmon, Moraes, Dror and Shaw, 2011). So a run's signals cannot depend on what
// else is simulated, and any stretch of time can be drawn directly, negative n included.
// Saved experiments depend on these numbers. They must never change.
type Noise struct {
	// StoredGaussian may be set to what returns the draws that DrawGaussian would, or nil if it does not have them.
	StoredGaussian func(stream Stream, from, rows int) []float32

	width    int
	runs     [MaxWidth]uint32 // the run in each lane; a narrow row is repeated
	counters counters
	words    []uint32
}

// Noise returns the arena's generator, set to the runs first … first+count−1 of a seed. Lanes past
// count repeat the first run, so that they can do nothing that a real run does not.
func (a *Arena) Noise(seed uint64, first, count, width int) *Noise {
	g := &a.noise
	if g.words == nil {
		g.words = aligned[uint32](Group * MaxWidth)
	}
	g.width = width
	g.counters.keys = philoxKeys(seed)
	for i := range g.runs {
		lane := i % width
		if lane >= count {
			lane = 0
		}
		g.runs[i] = uint32(first + lane)
	}
	for i := range g.counters.rowOf {
		g.counters.rowOf[i] = uint32(i / width)
	}
	return g
}

// Law turns one group of random words into values of zero mean and standard deviation scale.
// It may overwrite the words.
type Law func(dst []float64, words []uint32, scale float64)

// Fill draws the instants from n = from onwards, newest row first.
// Both from and the number of rows are multiples of Group.
func (g *Noise) Fill(dst []float64, law Law, scale float64, stream Stream, from int) {
	if g.StoredGaussian != nil && isGaussian(law) {
		// Gaussian's last step is this same product, so the bits are the same.
		if stored := g.StoredGaussian(stream, from, len(dst)/g.width); stored != nil {
			widen(dst, stored, scale)
			return
		}
	}
	g.draw(dst, law, scale, stream, from)
}

// widen sets dst to scale·values. The length is a multiple of Group.
func widen(dst []float64, values []float32, scale float64) {
	values = values[:len(dst)]
	if active.widen != nil {
		active.widen(&dst[0], &values[0], len(dst), scale)
		return
	}
	for i := 0; i < len(dst); i += 4 {
		to, from := (*quad)(dst[i:]), (*[4]float32)(values[i:])
		to[0], to[1] = float64(from[0])*scale, float64(from[1])*scale
		to[2], to[3] = float64(from[2])*scale, float64(from[3])*scale
	}
}

// DrawGaussian returns the draws that StoredGaussian is to give, for the instants from n = from onwards.
func (g *Noise) DrawGaussian(stream Stream, from, rows int) []float32 {
	draws := make([]float32, rows*g.width)
	group := make([]float64, Group*g.width)
	for end := len(draws); end > 0; end -= len(group) {
		g.draw(group, Gaussian, 1, stream, from)
		for i, value := range group {
			draws[end-len(group)+i] = float32(value)
		}
		from += Group
	}
	return draws
}

func isGaussian(law Law) bool {
	return reflect.ValueOf(law).Pointer() == reflect.ValueOf(Gaussian).Pointer()
}

func (g *Noise) draw(dst []float64, law Law, scale float64, stream Stream, from int) {
	size := Group * g.width
	words := g.words[:size]
	g.counters.setLanes(g.runs[:max(g.width, quarter)], stream)
	row := uint32(from / Group * quarter)
	g.counters.setRows(row, stream)
	for end := len(dst); end > 0; end -= size {
		if active.byWidth[g.width] != nil {
			active.philox(&words[0], &g.counters.byRow[0][0], g.width)
		} else {
			g.counters.finish(words, g.width)
		}
		// The next group's rows are set before the law runs, which gives those narrow stores time to
		// finish. The kernel's wide loads would otherwise have to wait for them.
		row += quarter
		if end > size {
			g.counters.setRows(row, stream)
		}
		law(dst[end-size:end], words, scale)
	}
}

// Gaussian is the normal law, in single precision. Its tails end at 6.55 standard deviations,
// which a true normal variable passes once in 2·10¹⁰ draws.
func Gaussian(dst []float64, words []uint32, scale float64) {
	n := len(dst) / 4
	if active.boxMuller != nil {
		active.boxMuller(&dst[0], &words[:len(dst)][0], &lawConstants[0][0], n, scale)
		return
	}
	for _, at := range [...]int{0, 2 * n} {
		boxMuller(dst[at:][:n], dst[at+n:], words[at:], words[at+n:], scale)
	}
}

// Uniform is the uniform law on ±√3.
func Uniform(dst []float64, words []uint32, scale float64) {
	step := scale * math.Sqrt(3) / (1 << 31)
	if active.uniform != nil {
		active.uniform(&dst[0], &words[:len(dst)][0], len(dst), step)
		return
	}
	for i, word := range words[:len(dst)] {
		dst[i] = float64(int32(word|1)) * step
	}
}

// Binary is the law of ±1.
func Binary(dst []float64, words []uint32, scale float64) {
	Uniform(dst, words, 1)
	Sign(dst, dst)
	if scale != 1 {
		Scale(dst, scale, dst)
	}
}

// Laplace is the two-sided exponential law.
func Laplace(dst []float64, words []uint32, scale float64) {
	step := scale / (2 * math.Sqrt2)
	if active.laplace != nil {
		active.laplace(&dst[0], &words[:len(dst)][0], &lawConstants[0][0], len(dst)/4, step)
		return
	}
	exponentials(dst, words, 1)
	for i, word := range words[:len(dst)] {
		dst[i] = dst[i] * float64(signs[word>>31]) * step
	}
}
