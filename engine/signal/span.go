package signal

import "adaptlab/engine/lanes"

// Span is one chunk of a block's x and d, and of the other signals that a scenario may give.
// All of it is stored newest row first.
type Span struct {
	lanes.Signals
	// Keep is the part of d that ought to remain in the error, if the scenario has one.
	Keep []float64
	// Sent holds the symbols that enter a channel, if there is one, back to the oldest that the taps see.
	Sent []float64
	// Drift is how far the optimum has wandered, if it does. It has a whole vector for each instant.
	Drift []float64
}

// NewSpan returns a span for filters of this length. It has no storage for its signals yet.
func NewSpan(block *lanes.Block, taps int) *Span {
	return &Span{Signals: lanes.Signals{Block: block, Taps: taps}}
}

// Stretch returns the instants from … to−1 of the chunk.
func (s *Span) Stretch(from, to int) Stretch {
	return Stretch{Start: s.Start, Rows: s.Chunk, From: from, To: to}
}

// DriftAt returns the optimum's offset at instant n.
func (s *Span) DriftAt(n int) []float64 {
	size := s.Size() * s.Width
	return s.Drift[s.Index(n)*size:][:size]
}

// Stretch is the part From … To−1 of the chunk that holds the instants Start … Start+Rows−1.
type Stretch struct{ Start, Rows, From, To int }

// WholeChunk returns the stretch that covers a chunk.
func WholeChunk(start, rows int) Stretch {
	return Stretch{Start: start, Rows: rows, From: start, To: start + rows}
}

// Index returns the row that holds instant n.
func (s Stretch) Index(n int) int { return s.Start + s.Rows - 1 - n }

// Len returns the number of instants in the stretch.
func (s Stretch) Len() int { return s.To - s.From }

// Of returns the stretch's rows within a chunk whose rows have the given size.
func (s Stretch) Of(chunk []float64, row int) []float64 { return s.Onward(chunk, row)[:s.Len()*row] }

// Onward returns the stretch's rows and all older ones.
func (s Stretch) Onward(chunk []float64, row int) []float64 { return chunk[s.Index(s.To-1)*row:] }
