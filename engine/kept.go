package engine

import (
	"math"
	"slices"

	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
)

// keptData is what an ensemble keeps of particular runs, besides its sums over all of them.
// A slice is nil unless the detail asks for it.
type keptData struct {
	filters []keptRuns
	// x and d are the first run's signals, and drift is its optimum's wander at each traced instant.
	x, d, drift []float64
}

// keptRuns is one filter's part of keptData.
type keptRuns struct {
	weights   []float64  // of the first run, at each traced instant
	feedback  param.List // of the first run, at the end
	errors    []float64  // of the first run
	stoppedAt int        // when the first run diverged, or math.MaxInt
	squares   []float64  // |e|² at each traced instant, for each sampled run
	cloud     []float64  // the final weights of each sampled run
}

func newKeptData(p *Plan, detail Detail, instants int) keptData {
	var kept keptData
	sampledRuns := min(p.Runs, SampledRuns)
	traceSize := instants * p.Size()
	signalSize := p.Samples * p.Components
	hasSignals := false
	for _, description := range p.Descriptions {
		runs := keptRuns{weights: make([]float64, traceSize), stoppedAt: math.MaxInt}
		if detail.Signals && !description.Deterministic {
			runs.errors = make([]float64, signalSize)
			hasSignals = true
		}
		if detail.Quantiles && !description.Deterministic {
			// A run that diverges leaves its later entries infinite.
			runs.squares = lanes.Fill(make([]float64, instants*sampledRuns), math.Inf(1))
		}
		if detail.Cloud && !description.Deterministic {
			runs.cloud = make([]float64, sampledRuns*p.Size())
		}
		kept.filters = append(kept.filters, runs)
	}
	switch {
	case hasSignals && p.isGiven():
		kept.x, kept.d = p.given()
	case hasSignals:
		kept.x = make([]float64, signalSize)
		kept.d = make([]float64, signalSize)
	}
	if slices.ContainsFunc(p.Stages, func(s Stage) bool { return s.Model.Problem.Drift > 0 }) {
		kept.drift = make([]float64, traceSize)
	}
	return kept
}
