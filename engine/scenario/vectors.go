package scenario

import (
	"math"

	"adaptlab/engine/lanes"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// vectors is the recipe for a fresh regressor at every instant: x = Az with AAᴴ = R, and d = w₀ᴴx + e₀.
// The entries of z are independent. For Gaussian data this is every model with that R and p.
type vectors struct {
	law       string
	colouring colouring
	// optimum gives the real and imaginary parts of w₀ᴴx, as real products with x.
	optimum [2][]float64
	// e₀ is noise, which may be nil, plus white Gaussian noise of variance residualPower.
	noise         *signal.Process
	residualPower float64
}

func newVectorModel(moments theory.Moments, in Setting) (*Model, error) {
	in.Modes = true
	p, err := newProblem(moments, in)
	if err != nil {
		return nil, err
	}
	v := &vectors{law: "gaussian", colouring: newColouring(p), residualPower: p.Jmin}
	v.optimum[0] = p.Optimum
	if p.Components == 2 {
		// Im(wᴴx) = (j·w)·x.
		v.optimum[1] = make([]float64, p.Size())
		signal.MulMinusJ(v.optimum[1], p.Optimum, 1)
		lanes.Scale(v.optimum[1], -1, v.optimum[1])
	}
	return &Model{Problem: p, recipe: v, Independent: true, Gaussian: true, Stationary: true}, nil
}

// vectorRenderer makes one entry of x at a time for a whole chunk, in long passes, and then
// interleaves the entries.
type vectorRenderer struct {
	*signal.Span
	// table is that of the colouring, and x is the part of it from the rows of x on.
	table, x []float64
	// tableStride is the distance between rows of the table. It avoids a power of two, with which
	// all rows would fall in the same cache sets.
	tableStride int
	d           []float64
	noise       *signal.Stream
}

// newRenderer implements recipe.
func (v *vectors) newRenderer(span *signal.Span, stages []*Model) renderer {
	r := &vectorRenderer{Span: span, tableStride: span.Chunk*span.Width + 8}
	rows := 0
	for _, stage := range stages {
		rows = max(rows, stage.recipe.(*vectors).colouring.rows)
	}
	r.table = span.Arena.Floats(rows * r.tableStride)
	r.x = r.table[span.Size()*r.tableStride:]
	r.d = span.NewColumn(span.Chunk)
	layOutVectors(span)
	if v.noise != nil {
		r.noise = startNoise(span.Block, stages)
	}
	return r.render
}

// layOutVectors gives a span storage for a whole regressor at each instant.
func layOutVectors(span *signal.Span) {
	span.Stride = span.Size() * span.Width
	span.D = span.Rows(span.Chunk)
	for component := range span.Components {
		span.X[component] = span.Arena.Floats(span.Chunk * span.Stride)
	}
}

// startNoise returns the stream of the noise, with its samples before n = 0 already made.
func startNoise(block *lanes.Block, stages []*Model) *signal.Stream {
	processes := make([]*signal.Process, len(stages))
	past := 0
	for i, stage := range stages {
		processes[i] = stage.recipe.(*vectors).noise
		past = max(past, processes[i].Memory())
	}
	origin := -(past/lanes.Group + 1) * lanes.Group
	stream := signal.NewStream(block, noiseStream, processes, 0, origin)
	for n := origin; n < 0; n += lanes.Group {
		stream.Render(processes[0], signal.WholeChunk(n, lanes.Group))
	}
	return stream
}

func (r *vectorRenderer) render(model *Model, at signal.Stretch) {
	v := model.recipe.(*vectors)
	r.renderX(v, at)
	r.renderD(v, at)
}

// unitScale is the standard deviation of each component of a sample of unit power.
func (r *vectorRenderer) unitScale() float64 { return 1 / math.Sqrt(float64(r.Components)) }

func (r *vectorRenderer) renderX(v *vectors, at signal.Stretch) {
	for k := range r.Size() {
		z := r.table[k*r.tableStride:][:r.Chunk*r.Width]
		r.Noise.Fill(z, signal.Draw(v.law), r.unitScale(), lanes.Stream{Source: inputStream, Part: uint32(k)}, at.Start)
	}
	r.colour(v.colouring)
	regressors := at.Of(r.X[0], r.Stride)
	for k := range r.Size() {
		signal.Scatter(regressors[k*r.Width:], r.Stride, at.Of(r.x[k*r.tableStride:], r.Width), r.Width)
	}
	if r.Components == 2 {
		signal.MulMinusJ(at.Of(r.X[1], r.Stride), regressors, r.Width)
	}
}

// colour works in tiles that stay in the first-level cache.
func (r *vectorRenderer) colour(c colouring) {
	length := r.Chunk * r.Width
	tile := max(1, 32/r.Size()) * lanes.Group
	clear(r.x)
	for from := 0; from < length; from += tile {
		for _, step := range c.steps {
			dst := r.table[step.to*r.tableStride+from:][:min(tile, length-from)]
			lanes.Convolve(dst, step.weights, r.table[step.from*r.tableStride+from:], r.tableStride)
		}
	}
}

func (r *vectorRenderer) renderD(v *vectors, at signal.Stretch) {
	desired := at.Of(r.D, r.Row())
	for component := range r.Components {
		if v.residualPower > 0 {
			stream := lanes.Stream{Source: residualStream, Part: uint32(component)}
			r.Noise.Fill(r.d, lanes.Gaussian, r.unitScale()*math.Sqrt(v.residualPower), stream, at.Start)
		} else {
			clear(r.d)
		}
		lanes.Convolve(r.d, v.optimum[component], r.x, r.tableStride)
		signal.Scatter(desired[component*r.Width:], r.Row(), at.Of(r.d, r.Width), r.Width)
	}
	if r.noise != nil {
		r.noise.Render(v.noise, at)
		lanes.AddScaled(desired, lanes.Ones(1), at.Of(r.noise.Values(), r.Row()))
	}
}
