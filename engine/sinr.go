package engine

import (
	"math"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/lanes"
)

// This file measures an array's SINR run by run, since the mean weights would hide their jitter.

// addSINR adds the SINR of each sampled run's final weights to its filter's tally.
func (r *recorder) addSINR(t *tally, m *member, weights []float64) {
	array := r.plan.Steady().Model.Array
	if array == nil {
		return
	}
	final := r.scratch[:r.plan.Size()]
	for lane := range min(m.runs, SampledRuns-r.block.first) {
		lanes.Lane(final, weights, lane, m.width)
		sinr := array.SINR(final)
		t.totals[totalSINR] += sinr
		t.totals[totalSINRSquared] += sinr * sinr
	}
}

// meanSINR is NaN unless the filter's final weights make an array's output, from the sources of the steady stage.
func (a assembler) meanSINR(f *FilterResult, i int) diagnose.Estimate {
	p, totals := a.plan, a.total[i].totals
	model := p.Steady().Model
	if model.Array == nil || f.MeanWeights.IsZero() || p.Descriptions[i].OwnOutput || p.Stages[len(p.Stages)-1].Model != model {
		return diagnose.Estimate{Value: math.NaN(), Error: math.NaN()}
	}
	mean, standardError := meanAndError(totals[totalSINR], totals[totalSINRSquared], min(totals[totalRuns], SampledRuns))
	return diagnose.Estimate{Value: float64(mean), Error: float64(standardError)}
}
