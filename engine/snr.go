package engine

import (
	"math"

	"adaptlab/engine/filter"
	"adaptlab/engine/measure"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// SNR holds signal-to-noise ratios over the steady-state window, in dB. In is that of d, and Out that
// of the cleaned output, where the jitter of the weights counts as noise.
type SNR struct {
	In   param.Number `json:"in"`
	Out  param.Number `json:"out"`
	Gain param.Number `json:"gain"`
	// Error is the standard error of Out, from the scatter of its noise between runs.
	Error param.Number `json:"error"`
}

func newSNR(in, out scenario.Powers) *SNR {
	before := measure.Decibels(in.Signal / in.Noise)
	after := measure.Decibels(out.Signal / out.Noise)
	gain := after - before
	if in.Signal == 0 {
		gain = measure.Decibels(in.Noise / out.Noise) // With no signal, the gain is how far the noise falls.
	}
	if in.Noise == 0 {
		gain = math.NaN() // There was no noise to take away.
	}
	return &SNR{In: param.Number(before), Out: param.Number(after), Gain: param.Number(gain), Error: param.Number(math.NaN())}
}

var unknownPowers = scenario.Powers{Signal: math.NaN(), Noise: math.NaN()}

// addSNR needs the filter's steady state, weights and theory.
func (a assembler) addSNR(f *FilterResult, i int) {
	model := a.plan.Steady().Model
	if model.Separation == nil {
		return
	}
	if f.CleanMSE != nil {
		gap, totals := float64(*f.CleanMSE), a.total[i].totals
		variance := max(0, totals[totalCleanGapSquared]/totals[totalRuns]-gap*gap)
		f.CleanError = new(param.Number(math.Sqrt(variance / (totals[totalRuns] - 1))))
	}
	f.SNR = a.measuredSNR(f, i)
	if f.Theory != nil && model.Stationary {
		f.Theory.SNR = a.predictedSNR(f.Theory, i)
	}
}

func (a assembler) measuredSNR(f *FilterResult, i int) *SNR {
	p, totals := a.plan, a.total[i].totals
	separation := p.Steady().Model.Separation
	weights := param.Interleave(f.MeanWeights.Values(), p.Components)
	// The final weights speak for the window only if they make the output, and no event comes between.
	hasWeights := !f.MeanWeights.IsZero() && !p.Descriptions[i].OwnOutput && p.StageAt(p.WindowFrom) == len(p.Stages)-1
	if p.Descriptions[i].Deterministic {
		out := unknownPowers
		if hasWeights {
			out, _ = separation.InOutput(weights)
		}
		return newSNR(separation.InD(), out)
	}
	count := totals[totalRuns] * float64(p.WindowTo-p.WindowFrom)
	in := separation.Named(totals[totalKept]/count, totals[totalNotKept]/count)
	gap := float64(*f.CleanMSE)
	out := scenario.Powers{Signal: in.Signal, Noise: gap}
	switch {
	case math.IsNaN(gap):
		in = unknownPowers
	case separation.KeptReachesX && hasWeights:
		out = splitGap(separation, weights, in.Signal, gap)
	case separation.KeptReachesX:
		out = unknownPowers
	}
	snr := newSNR(in, out)
	snr.Error = 10 / math.Ln10 * *f.CleanError / param.Number(out.Noise)
	return snr
}

// splitGap returns the powers in the output of a filter that changes the signal too. Its mean weights
// say by how much, and the rest of the gap from the clean signal is noise.
func splitGap(separation *scenario.Separation, weights []float64, signalPower, gap float64) scenario.Powers {
	out, distortion := separation.InOutput(weights)
	if whole := separation.InD().Signal; whole > 0 {
		out.Signal *= signalPower / whole
		distortion *= signalPower / whole
	}
	out.Noise = max(out.Noise, gap-distortion)
	return out
}

// predictedSNR adds the predicted excess MSE to the noise that the optimum leaves.
func (a assembler) predictedSNR(t *Theory, i int) *SNR {
	stage := a.plan.Steady()
	separation, problem := stage.Model.Separation, stage.Model.Problem
	leaky, isLeaky := stage.Filters[i].(filter.Leaky)
	if separation.KeptReachesX && isLeaky && leaky.Leakage() > 0 {
		return newSNR(separation.InD(), unknownPowers) // Its weights end short of the optimum, and so treat the signal differently.
	}
	out, _ := separation.InOutput(problem.Optimum)
	out.Noise += float64(t.SteadyMSE) - problem.Jmin
	return newSNR(separation.InD(), out)
}
