package lanes

// Block is a group of runs that advance together, and the memory that they use.
//
// A row is one instant of a signal. It has a value for each lane or, in a complex experiment, the
// real parts of all lanes followed by their imaginary parts.
type Block struct {
	Width int
	// Components is 1 for real data and 2 for complex.
	Components int
	// Chunk is the number of instants that are made at a time.
	Chunk int
	Arena *Arena
	Noise *Noise
}

// Row returns the number of values in a row.
func (b *Block) Row() int { return b.Width * b.Components }

// Rows returns zeroed storage for n rows.
func (b *Block) Rows(n int) []float64 { return b.Arena.Floats(n * b.Row()) }

// NewColumn returns n real zeros for each lane.
func (b *Block) NewColumn(n int) []float64 { return b.Arena.Floats(n * b.Width) }

// NewScalar returns one real value for each lane.
func (b *Block) NewScalar(value float64) []float64 { return Fill(b.NewColumn(1), value) }

// Entry returns entry i of a column: one value for each lane.
func (b *Block) Entry(column []float64, i int) []float64 { return column[i*b.Width:][:b.Width] }

// Signals is one chunk of a block's x and d. Both are stored newest row first, so that the
// contents of a delay line are a plain slice.
type Signals struct {
	*Block
	Taps int
	// Start is the oldest instant of the chunk.
	Start int
	// X[0] holds the regressors, Stride values apart: one row apart on a delay line, and a whole
	// vector apart if they are independent. X[1] is −j·X[0] in a complex experiment.
	X      [2][]float64
	Stride int
	D      []float64
	// LateD says that a filter may be given d(n) only once it has taken sample n − 1, so it must not read ahead.
	LateD bool
}

// Size returns the number of real dimensions of a regressor.
func (s *Signals) Size() int { return s.Taps * s.Components }

// Index returns the row that holds instant n.
func (s *Signals) Index(n int) int { return s.Start + s.Chunk - 1 - n }

// Regressor returns x(n) for component 0, and −j·x(n) for component 1. The slice may be longer than x(n).
func (s *Signals) Regressor(n, component int) []float64 {
	return s.X[component][s.Index(n)*s.Stride:]
}

// At returns the real part (component 0) or imaginary part (1) at instant n of a signal laid out as D is.
func (s *Signals) At(signal []float64, n, component int) []float64 {
	return s.Entry(signal, s.Index(n)*s.Components+component)
}

// between returns the rows of the instants from … to−1 of a signal laid out as D is.
func (s *Signals) between(signal []float64, from, to int) []float64 {
	return signal[s.Index(to-1)*s.Row():][:(to-from)*s.Row()]
}

// AddGradient adds x(n)·e*(n) to dst, where the errors e are laid out as D is.
func (s *Signals) AddGradient(dst, e []float64, n int) {
	for component := range s.Components {
		AddScaled(dst, s.At(e, n, component), s.Regressor(n, component))
	}
}
