package lanes

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

var laws = map[string]Law{"gaussian": Gaussian, "uniform": Uniform, "binary": Binary, "laplace": Laplace}

// draws returns rows instants, from n = from on, of the runs first … first+width−1.
func draws(law Law, seed uint64, stream Stream, first, width, from, rows int) []float64 {
	dst := make([]float64, rows*width)
	new(Arena).Noise(seed, first, width, width).Fill(dst, law, 1, stream, from)
	return dst
}

// philox is the generator as published, with no products shared between counters.
func philox(c0, c1, c2, c3 uint32, keys *[2 * philoxRounds]uint32) (_, _, _, _ uint32) {
	for round := range philoxRounds {
		c0, c1, c2, c3 = philoxRound(c0, c1, c2, c3, keys[2*round], keys[2*round+1])
	}
	return c0, c1, c2, c3
}

// The vectors are those published with the Random123 library.
func TestPhiloxKnownAnswers(t *testing.T) {
	for _, c := range []struct {
		counter [4]uint32
		key     uint64
		want    [4]uint32
	}{
		{[4]uint32{}, 0, [4]uint32{0x5f6fb709, 0x0d893f64, 0x4f121f81, 0x4f730a48}},
		{[4]uint32{0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff}, math.MaxUint64, [4]uint32{0x5207ddc2, 0x45165e59, 0x4d8ee751, 0x8c52f662}},
		{[4]uint32{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, 0x299f31d0_a4093822, [4]uint32{0x4dfccaba, 0x190a87f0, 0xc47362ba, 0xb6b5242a}},
	} {
		keys := philoxKeys(c.key)
		var got [4]uint32
		got[0], got[1], got[2], got[3] = philox(c.counter[0], c.counter[1], c.counter[2], c.counter[3], &keys)
		if got != c.want {
			t.Errorf("philox(%x) = %x, want %x", c.counter, got, c.want)
		}
	}
}

// This states the documented stream afresh, in double precision, and so pins it.
func TestGaussianFollowsItsDefinition(t *testing.T) {
	const (
		seed = 1<<40 + 7
		run  = 5
		from = -128
		rows = 4096
	)
	stream := Stream{Source: 3, Part: 9}
	keys := philoxKeys(seed)
	got := draws(Gaussian, seed, stream, run, 1, from, rows)
	for n := from; n < from+rows; n++ {
		row := 63 - n&63
		var words [4]uint32
		words[0], words[1], words[2], words[3] = philox(uint32(n>>6*16+row%16), run, stream.Source, stream.Part, &keys)
		radius, angle := words[row/32*2], words[row/32*2+1]
		theta := math.Pi * (float64(int32(angle<<1))/(1<<32) + float64(angle>>31))
		want := math.Sqrt(-2*math.Log(float64(radius>>1|1)/(1<<31))) * math.Cos(theta-float64(row/16%2)*math.Pi/2)
		if value := got[from+rows-1-n]; math.Abs(value-want) > 5e-6 {
			t.Fatalf("n = %d: %v, want %v", n, value, want)
		}
	}
}

func TestARunHasTheSameBitsOnEveryInstructionSetInEveryBlock(t *testing.T) {
	const rows = 8 * Group
	for name, law := range laws {
		Select("portable")
		want := make([][]float64, MaxWidth)
		for run := range want {
			want[run] = draws(law, 7, Stream{1, 2}, 100+run, 1, -Group, rows)
		}
		onEveryInstructionSet(t, func(t *testing.T) {
			for width := 1; width <= MaxWidth; width++ {
				block := draws(law, 7, Stream{1, 2}, 100, width, -Group, rows)
				for lane := range width {
					if !slices.Equal(Lane(make([]float64, rows), block, lane, width), want[lane]) {
						t.Fatalf("%s: lane %d of %d differs", name, lane, width)
					}
				}
			}
		})
	}
}

func TestExtremeWordsGiveFiniteGaussians(t *testing.T) {
	onEveryInstructionSet(t, func(t *testing.T) {
		for word, want := range map[uint32]float64{0: math.Sqrt(62 * math.Ln2), math.MaxUint32: 0} {
			dst := make([]float64, Group)
			Gaussian(dst, slices.Repeat([]uint32{word}, Group), 1)
			if r := math.Hypot(dst[0], dst[quarter]); !(math.Abs(r-want) < 1e-5) {
				t.Errorf("word %x: radius %v, want %v", word, r, want)
			}
		}
	})
}

func TestDistributions(t *testing.T) {
	const rows = 1 << 13
	cdfs := map[string]func(float64) float64{
		"gaussian": distuv.UnitNormal.CDF,
		"uniform":  distuv.Uniform{Min: -math.Sqrt(3), Max: math.Sqrt(3)}.CDF,
		"laplace":  distuv.Laplace{Scale: 1 / math.Sqrt2}.CDF,
	}
	kurtosis := map[string]float64{"gaussian": 3, "uniform": 1.8, "binary": 1, "laplace": 6}
	for name, law := range laws {
		values := draws(law, 1, Stream{}, 0, MaxWidth, 0, rows)
		n := float64(len(values))
		if mean := stat.Mean(values, nil); math.Abs(mean) > 4/math.Sqrt(n) {
			t.Errorf("%s: mean %v", name, mean)
		}
		if power := stat.MomentAbout(2, values, 0, nil); math.Abs(power-1) > 4*math.Sqrt((kurtosis[name]-1)/n) {
			t.Errorf("%s: power %v", name, power)
		}
		cdf := cdfs[name]
		if cdf == nil {
			continue
		}
		slices.Sort(values)
		for i, value := range values {
			// The Kolmogorov–Smirnov bound at the 0.1% level.
			if gap := math.Abs(cdf(value) - float64(i)/n); gap > 1.95/math.Sqrt(n) {
				t.Fatalf("%s: distribution is off by %v at %v", name, gap, value)
			}
		}
	}
}

func TestGaussianTails(t *testing.T) {
	const rows = 1 << 12
	const blocks = 256
	noise := new(Arena).Noise(2, 0, MaxWidth, MaxWidth)
	values := make([]float64, rows*MaxWidth)
	var beyond [8]float64
	for block := range blocks {
		noise.Fill(values, Gaussian, 1, Stream{}, block*rows)
		for _, value := range values {
			beyond[int(math.Abs(value))]++
		}
	}
	for k := 6; k >= 1; k-- {
		beyond[k] += beyond[k+1]
		want := 2 * distuv.UnitNormal.Survival(float64(k)) * blocks * rows * MaxWidth
		if math.Abs(beyond[k]-want) > 4*math.Sqrt(want)+1 {
			t.Errorf("%v values beyond %dσ, want about %.1f", beyond[k], k, want)
		}
	}
}

func TestWhitenessAndIndependence(t *testing.T) {
	const rows = 1 << 16
	series := func(seed uint64, stream Stream, run int) []float64 {
		return draws(Gaussian, seed, stream, run, 1, 0, rows)
	}
	squares := func(values []float64) []float64 {
		dst := make([]float64, len(values))
		Mul(dst, values, values)
		return dst
	}
	base := series(1, Stream{}, 0)
	for name, other := range map[string][]float64{
		"itself":      base,
		"next run":    series(1, Stream{}, 1),
		"next block":  series(1, Stream{}, 32),
		"next seed":   series(2, Stream{}, 0),
		"next source": series(1, Stream{Source: 1}, 0),
		"next part":   series(1, Stream{Part: 1}, 0),
	} {
		// Squares would show the radius that a Box–Muller pair shares.
		for _, pair := range [][2][]float64{{base, other}, {squares(base), squares(other)}} {
			for lag := range 2*Group + 1 {
				if lag == 0 && name == "itself" {
					continue
				}
				if c := stat.Correlation(pair[0][lag:], pair[1][:rows-lag], nil); math.Abs(c) > 4.5/math.Sqrt(rows) {
					t.Errorf("correlation with %s at lag %d is %v", name, lag, c)
				}
			}
		}
	}
}

func BenchmarkNoise(b *testing.B) {
	defer Select(InstructionSets()[0])
	for _, set := range InstructionSets() {
		for name, law := range laws {
			b.Run(set+"/"+name, func(b *testing.B) {
				Select(set)
				var arena Arena
				noise := arena.Noise(1, 0, MaxWidth, MaxWidth)
				dst := arena.Floats(Group * MaxWidth)
				for b.Loop() {
					noise.Fill(dst, law, 1, Stream{}, 0)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(dst)), "ns/value")
			})
		}
	}
}

func TestStoredDrawsGiveTheSameBits(t *testing.T) {
	onEveryInstructionSet(t, func(t *testing.T) {
		const from, rows, scale = 3 * Group, 2 * Group, 0.37
		for _, width := range []int{1, 4, MaxWidth} {
			noise := new(Arena).Noise(9, 40, width, width)
			want, got := make([]float64, rows*width), make([]float64, rows*width)
			noise.Fill(want, Gaussian, scale, Stream{Source: 2, Part: 1}, from)
			noise.StoredGaussian = noise.DrawGaussian
			noise.Fill(got, Gaussian, scale, Stream{Source: 2, Part: 1}, from)
			if !slices.Equal(got, want) {
				t.Errorf("they differ at width %d", width)
			}
		}
	})
}
