package scenario

import "adaptlab/engine/theory"

// Cost is a rough estimate of what a blueprint will take. Its job is to refuse what would overload
// a server, so it needs to be right only within a small factor, and only where it is large.
// Work is counted in multiplications, as vector instructions do them.
type Cost struct {
	// Analysis is the work of making the model, and Held is the number of values that the model keeps.
	Analysis, Held float64
	// Scratch is the part of Held that is needed only while the model is made.
	Scratch float64
	// Sample is the work of one sample of one run.
	Sample float64
	// Past is the number of samples before n = 0 that a run makes and keeps.
	Past float64
	// PerRow is the number of values that a run keeps for each sample of the current chunk.
	PerRow float64
	// Modes says that the eigenvectors of R are found whatever the length.
	Modes bool
}

// These are what other operations cost, in multiplications.
const (
	drawWork    = 12  // a random number
	scalarWork  = 30  // a complex product and sum, without vector instructions
	sineWork    = 800 // a sine or an exponential
	elementWork = 150 // writing out one element of a matrix
	eigenWork   = 80  // finding eigenvectors, for each M³
	factorWork  = 2   // a Cholesky factorisation, for each M³
)

// structure is what is known of a Wiener problem that makes it quicker to solve.
type structure struct {
	// realToeplitz says that R is stored as one row, and markov that its modes also have a closed form.
	realToeplitz, markov bool
	knownOptimum         bool
}

// solvingCost returns the cost of a Wiener problem.
func solvingCost(in Setting, known structure) Cost {
	size := in.size()
	square, cube := size*size, size*size*size
	needsModes := in.Modes || in.Taps <= theory.ModalTaps
	cost := Cost{Modes: in.Modes, Analysis: elementWork * square}
	switch {
	case !needsModes && (known.markov || known.knownOptimum):
		cost.Analysis = scalarWork * square
	case !needsModes:
		cost.Analysis += factorWork * cube
		cost.Held = square
		cost.Scratch = square
	case known.markov:
		cost.Held = square
	case known.realToeplitz:
		cost.Analysis += eigenWork * cube / 4
		cost.Held = 3 * square
		cost.Scratch = 2 * square
	default:
		cost.Analysis += eigenWork * cube
		cost.Held = 3 * square
		cost.Scratch = 2 * square
	}
	if !known.realToeplitz {
		cost.Analysis += elementWork * square
		cost.Held += square
	}
	return cost
}

// averagingWork returns the cost of averaging R and p over a recording.
func averagingWork(in Setting) float64 {
	// Each sample is also copied and summed, whatever the length.
	const perSample = 700
	return float64(in.Samples*in.Components*in.Components) * float64(3*in.Taps+perSample)
}
