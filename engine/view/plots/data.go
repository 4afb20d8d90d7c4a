package plots

import (
	"adaptlab/engine"
	"adaptlab/engine/param"
)

// plotData is a subject with its result.
type plotData struct {
	*Subject
	result  *engine.Result
	filters []engine.FilterResult
	// instants are those at which the weights were traced.
	instants     []float64
	stabilityMap *StabilityMap
	// tracks lets several plots share an array, which a message then carries once.
	tracks map[trackID][]float64
}

type trackID struct{ filter, entry int }

func newPlotData(s *Subject, result *engine.Result, stabilityMap *StabilityMap) plotData {
	p := plotData{
		Subject:      s,
		result:       result,
		filters:      result.Filters,
		stabilityMap: stabilityMap,
		tracks:       map[trackID][]float64{},
	}
	// The summary of a case has no trace.
	if trace := result.Filters[0].Trace; trace != nil {
		p.instants = mapped(trace.N, func(n int) float64 { return float64(n) })
	}
	return p
}

// track returns one entry of a filter's weights in the first run, at the traced instants.
func (p plotData) track(i, entry int) []float64 {
	id := trackID{filter: i, entry: entry}
	if p.tracks[id] == nil {
		p.tracks[id] = entryOverTime(p.filters[i].Trace.FirstRun, entry)
	}
	return p.tracks[id]
}

func (p plotData) diverged(i int) bool { return p.filters[i].DivergedAt != nil }

// sampledRuns returns the number of runs from which quantiles and clouds were taken.
func (p plotData) sampledRuns() int { return min(p.result.Runs, engine.SampledRuns) }

// finalWeights returns each filter's weights at the end, as the mean over its runs.
// They are nil for a filter that diverged. A filter that showsFirstRun has that run's.
func (p plotData) finalWeights() [][]float64 {
	weights := make([][]float64, len(p.filters))
	for i, f := range p.filters {
		final := f.MeanWeights
		if p.showsFirstRun(i) {
			final = f.FirstRun.Weights
		}
		if !final.IsZero() {
			weights[i] = param.Interleave(final.Values(), p.Plan.Components)
		}
	}
	return weights
}

// showsFirstRun is true of a filter whose mean weights would mislead. The runs of a blind filter may end
// at different delays and phases, and feedback is kept for only the first run.
func (s *Subject) showsFirstRun(i int) bool {
	return s.isBlind(i) || s.Plan.Descriptions[i].Denominator != ""
}

// problemStarts returns the index of the first traced instant of each problem.
func (p plotData) problemStarts() (starts []int) {
	for k, n := range p.instants {
		if k == 0 || p.problemAt(n) != p.problemAt(p.instants[k-1]) {
			starts = append(starts, k)
		}
	}
	return starts
}

// weightsAt returns each filter's weights in the first run, at the instant being played.
func weightsAt(instant engine.Instant) [][]float64 {
	weights := make([][]float64, len(instant.Filters))
	for i, f := range instant.Filters {
		weights[i] = f.W
	}
	return weights
}
