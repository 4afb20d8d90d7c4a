package lanes

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

// operands are random inputs that suit every primitive.
type operands struct {
	a, b, h, row []float64
	rows, width  int
}

var primitives = []struct {
	name      string
	tolerance float64
	apply     func(dst []float64, in operands)
}{
	{"Mul", 0, func(dst []float64, in operands) { Mul(dst, in.a, in.b) }},
	{"Scale", 0, func(dst []float64, in operands) { Scale(dst, 0.3, in.a) }},
	{"Reciprocal", 0, func(dst []float64, in operands) { Reciprocal(dst, 0.3, 9, in.a) }},
	{"Sqrt", 0, func(dst []float64, _ operands) {
		Mul(dst, dst, dst)
		Sqrt(dst, dst)
	}},
	{"Sign", 0, func(dst []float64, _ operands) {
		dst[0] = 0
		dst[len(dst)/2] = -5e-324
		Sign(dst, dst)
	}},
	{"Recur", 0, func(dst []float64, in operands) { Recur(dst, in.h[:min(len(in.h), in.rows/2)], in.rows/2, in.width) }},
	{"Convolve", 1e-12, func(dst []float64, in operands) { Convolve(dst, in.h, in.a, in.width) }},
	{"SumRows", 1e-12, func(dst []float64, in operands) { SumRows(dst[:in.rows], in.a, in.row) }},
	{"SumRowPowers", 1e-12, func(dst []float64, in operands) { SumRowPowers(dst[:in.rows], in.a, in.row) }},
	{"Dot", 1e-12, func(dst []float64, in operands) { Dot(dst[:in.width], in.b, in.a) }},
	{"AddScaled", 1e-14, func(dst []float64, in operands) { AddScaled(dst, in.row, in.a) }},
	{"SubScaled", 1e-14, func(dst []float64, in operands) { SubScaled(dst, in.row, in.a) }},
}

func TestEveryInstructionSetAgreesWithPortableGo(t *testing.T) {
	defer Select(InstructionSets()[0])
	rapid.Check(t, func(t *rapid.T) {
		rng := seeded(rapid.Uint64().Draw(t, "seed"))
		rows := rapid.IntRange(1, 150).Draw(t, "rows")
		taps := rapid.IntRange(1, 20).Draw(t, "taps")
		for width := 1; width <= MaxWidth; width++ {
			in := operands{
				a:     random(rng, (rows+taps-1)*width),
				b:     random(rng, rows*width),
				h:     random(rng, taps),
				row:   random(rng, width),
				rows:  rows,
				width: width,
			}
			initial, dst := random(rng, rows*width), random(rng, rows*width)
			for _, primitive := range primitives {
				Select("portable")
				want := slices.Clone(initial)
				primitive.apply(want, in)
				for _, set := range InstructionSets() {
					Select(set)
					copy(dst, initial)
					primitive.apply(dst, in)
					if !floats.EqualApprox(dst, want, primitive.tolerance) || overrun(dst) {
						t.Fatalf("%s on %s differs at width %d", primitive.name, set, width)
					}
				}
			}
		}
	})
}

func TestLongFiltersGiveTheSameSums(t *testing.T) {
	const rows = 43
	convolveLong := func(h, x []float64, stride int) []float64 {
		dst := make([]float64, rows*stride)
		ConvolveLong(dst, h, x, stride, make([]float64, LongScratch(len(x), len(h))))
		return dst
	}
	onEveryInstructionSet(t, func(t *testing.T) {
		rng := seeded(5)
		for _, stride := range []int{1, 2, 8, 32} {
			for taps := longFilter / 4; taps < 5*longFilter; taps += 1 + taps/16 {
				h, x := random(rng, taps), random(rng, (rows+taps-1)*stride)
				got := convolveLong(h, x, stride)
				want := make([]float64, rows*stride)
				Convolve(want, h, x, stride)
				if !floats.EqualApprox(got, want, 1e-12) {
					t.Fatalf("%d taps at stride %d differ", taps, stride)
				}
				firstLane := Lane(make([]float64, rows+taps-1), x, 0, stride)
				if !slices.Equal(convolveLong(h, firstLane, 1), Lane(make([]float64, rows), got, 0, stride)) {
					t.Fatalf("%d taps: a lane's bits depend on the stride, %d", taps, stride)
				}
			}
		}
	})
}

func TestRowPrimitivesByHand(t *testing.T) {
	fir := []float64{100, 200}
	Convolve(fir, []float64{1, 10}, []float64{1, 2, 3}, 1)
	pole := []float64{0, 0, 1, 8} // x(n) = v(n) + x(n−1)/2 from x(−1) = 8, newest first
	Recur(pole, []float64{-0.5}, 3, 1)
	sums, powers := []float64{1, 1}, []float64{1, 1}
	SumRows(sums, []float64{1, 2, 3, 4, 5, 6}, []float64{1, 1, 0})
	SumRowPowers(powers, []float64{1, 2, 3, 4, 5, 6}, []float64{1, 1, 0})
	got := slices.Concat(fir, pole, sums, powers)
	if want := []float64{121, 232, 1.25, 2.5, 5, 8, 4, 10, 6, 42}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
