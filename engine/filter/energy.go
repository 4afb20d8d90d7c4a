package filter

import (
	"math"

	"adaptlab/engine/lanes"
)

// energy gives ‖x(n)‖² for a whole chunk at a time.
//
// A running sum would be cheaper still, but it subtracts: after a loud passage its rounding error
// swamps a quiet one, and silence no longer reads as zero.
type energy struct {
	*Steps
	values  []float64 // laid out as D; the first plane counts
	chunk   []float64 // one more than the Start of the chunk that values belong to
	squares []float64
	partial []float64
	ones    []float64
}

func newEnergy(s *Steps) *energy {
	e := &energy{Steps: s, values: s.Rows(s.Chunk), chunk: s.Arena.Floats(1)}
	e.squares, e.partial = s.Rows(s.Chunk+s.Taps), s.Rows(s.Chunk+s.Taps)
	e.ones = lanes.Fill(s.Arena.Floats(s.Size()), 1)
	return e
}

// between returns the rows for the instants from … to−1.
func (e *energy) between(from, to int) []float64 {
	if e.chunk[0] != float64(e.Start+1) {
		e.chunk[0] = float64(e.Start + 1)
		if e.Stride == e.Row() {
			e.slide()
		} else {
			for n := e.Start; n < e.Start+e.Chunk; n++ {
				x := e.Regressor(n, 0)[:e.Stride]
				lanes.Dot(e.At(e.values, n, 0), x, x)
			}
		}
	}
	return e.Stretch(from, to).Of(e.values, e.Row())
}

// slide sums over a delay line in two stages of about √M terms: short sums of neighbours, then
// sums of those.
func (e *energy) slide() {
	size, width := e.Size(), e.Width
	values := e.values[:len(e.values)-(e.Planes-1)*width]
	squares := e.squares[:len(values)+(size-1)*width]
	lanes.Mul(squares, e.X[0], e.X[0])
	clear(values)
	summed := 0
	if short := int(math.Sqrt(float64(size))); short > 2 {
		summed = size / short * short
		partial := e.partial[:len(values)+(summed-short)*width]
		clear(partial)
		lanes.Convolve(partial, e.ones[:short], squares, width)
		lanes.Convolve(values, e.ones[:size/short], partial, short*width)
	}
	lanes.Convolve(values, e.ones[summed:], squares[summed*width:], width)
}
