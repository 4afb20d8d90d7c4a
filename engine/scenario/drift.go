package scenario

import (
	"math"

	"adaptlab/engine/lanes"
	"adaptlab/engine/signal"
)

// drifter adds Δ(n)ᴴx(n) to d, where Δ starts at zero and at each sample shrinks by its pole
// and takes an independent Gaussian step in each tap.
type drifter struct {
	*signal.Span
	walk  signal.Line // Δ, with a whole vector in each row
	draws []float64
	// feedback makes lanes.Recur add the pole times each row to the next.
	feedback []float64
	extra    []float64 // Δᴴx, laid out as D is
}

func newDrifter(span *signal.Span, pole float64) *drifter {
	d := &drifter{
		Span:     span,
		walk:     signal.NewLine(span.Block, span.Size()*span.Width, 1),
		draws:    span.NewColumn(span.Chunk),
		feedback: []float64{-pole},
		extra:    span.Rows(span.Chunk),
	}
	span.Drift = d.walk.Values
	return d
}

// addTo moves Δ through a stretch in steps of the given variance, and adds its effect to d.
func (d *drifter) addTo(at signal.Stretch, variance float64) {
	row := d.Size() * d.Width
	d.walk.Shift(at)
	walk := at.Onward(d.walk.Values, row)
	deviation := math.Sqrt(variance / float64(d.Components))
	for k := range d.Size() {
		d.Noise.Fill(d.draws, lanes.Gaussian, deviation, lanes.Stream{Source: driftStream, Part: uint32(k)}, at.Start)
		signal.Scatter(walk[k*d.Width:], row, at.Of(d.draws, d.Width), d.Width)
	}
	if at.From == 0 {
		clear(d.DriftAt(0))
	}
	lanes.Recur(walk, d.feedback, at.Len(), row)
	for n := at.From; n < at.To; n++ {
		for component := range d.Components {
			lanes.Dot(d.At(d.extra, n, component), d.DriftAt(n), d.Regressor(n, component))
		}
	}
	lanes.AddScaled(at.Of(d.D, d.Row()), lanes.Ones(1), at.Of(d.extra, d.Row()))
}
