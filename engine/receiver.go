package engine

import (
	"math"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/param"
)

// This file measures equalisers by what matters to a receiver.

// Receiver holds the measures of a filter that equalises a channel.
type Receiver struct {
	// SymbolErrorRateError is the standard error of FilterResult.SymbolErrorRate.
	SymbolErrorRateError param.Number `json:"symbolErrorRateError"`
	// IdealSymbolErrorRate is the exact rate of a channel with the same SNR and no intersymbol interference.
	IdealSymbolErrorRate param.Number `json:"idealSymbolErrorRate"`
	// ISI is the residual intersymbol interference of the final weights, as the mean over the runs.
	// ISIError is its standard error.
	ISI      param.Number `json:"isi"`
	ISIError param.Number `json:"isiError"`
	// Floor is the least MSE of the filter's structure at the scenario's delay, if any decisions that it
	// feeds back are right. OptimumISI is the ISI of that best equaliser. A blind filter has neither.
	Floor      param.Number `json:"floor"`
	OptimumISI param.Number `json:"optimumISI"`
}

// KnowsResponse reports whether the lab can tell what a filter and the channel make of one symbol.
func (p *Plan) KnowsResponse(index int) bool {
	d := p.Descriptions[index]
	return p.Shape.Link != nil && (!d.OwnOutput || d.FedBackSymbols > 0)
}

// TracesISI reports whether the intersymbol interference can be traced. Where the channel and the
// filters are both long, that would cost far more than the run does.
func (p *Plan) TracesISI() bool {
	const longest = 128
	return p.Shape.Link != nil && min(p.Taps, len(p.Shape.Link.Channel)) <= longest
}

func (e *ensemble) tracesISI() bool { return e.detail.ISI && e.plan.TracesISI() }

// responseWork returns the cost of finding one response, and its peak, in each run of a block.
func (p *Plan) responseWork(width int) float64 {
	const peakWork = 20
	lags := len(p.Shape.Link.Channel)
	return float64(p.Components*lags*(width*p.Size()+callWork) + peakWork*width*(lags+p.Taps))
}

// receiverWork returns what the measures of this file add to the cost of a block.
func (p *Plan) receiverWork(width int) (work float64) {
	if p.Shape.Link == nil {
		return 0
	}
	const countWork = 12
	responses := 1
	if p.TracesISI() {
		responses = min(p.Samples, MaxInstants)
	}
	for _, d := range p.Descriptions {
		work += float64(responses) * p.responseWork(width)
		work += float64((p.WindowTo - p.WindowFrom) * countWork * width * p.Components)
		work += float64(10 * d.FedBackSymbols * p.Size() * p.Size()) // the best equaliser
	}
	return work
}

// receiverSampleWork returns what alignment, or decisions, add to one sample of one filter in a block.
func (p *Plan) receiverSampleWork(index, width int) (work float64) {
	const laneWork = 40
	d := p.Descriptions[index]
	if d.Blind {
		work += p.responseWork(width)/alignmentPeriod + float64(laneWork*width*p.Components)
	}
	if p.Shape.Link != nil && p.Shape.Link.Training != nil && d.Program == nil && !d.Deterministic {
		work += float64(p.Components*width*2*p.Size() + 16*callWork)
	}
	return work
}

// receiverValues returns the room that each run needs for counting symbols, for a response and for alignment.
func (p *Plan) receiverValues(chunk int) float64 {
	if p.Shape.Link == nil {
		return 0
	}
	// The past of the signals covers the channel, the taps and the delay, and so a response.
	rows := p.signalCost().Past + float64(p.Taps+2*chunk)
	for _, d := range p.Descriptions {
		rows += float64(d.FedBackSymbols)
		if d.Blind {
			rows += float64(2 * chunk)
		}
	}
	return float64(p.Components) * rows
}

// addISI adds each run's intersymbol interference to its filter's tally, at traced instant k.
func (r *recorder) addISI(t *tally, m *member, k int, weights []float64) {
	isLast := k == len(r.instants)-1
	if !r.plan.KnowsResponse(m.index) || !isLast && len(t.isi) == 0 {
		return
	}
	r.block.responses.find(m.link(), m, weights)
	for lane := range m.runs {
		_, isi := r.block.responses.peak(lane)
		if len(t.isi) > 0 {
			t.isi[k] += isi
		}
		if isLast {
			t.totals[totalISI] += isi
			t.totals[totalISISquared] += isi * isi
		}
	}
}

// addReceiver completes the result of a filter that equalises a channel.
func (a assembler) addReceiver(f *FilterResult, i int) {
	p, totals := a.plan, a.total[i].totals
	if p.Shape.Link == nil {
		return
	}
	problem, description := p.Problem(), p.Descriptions[i]
	undefined := param.Number(math.NaN())
	f.Receiver = &Receiver{
		SymbolErrorRateError: undefined,
		IdealSymbolErrorRate: param.Number(problem.Link.IdealErrorRate),
		ISI:                  undefined, ISIError: undefined, Floor: undefined, OptimumISI: undefined,
	}
	if p.KnowsResponse(i) && !description.Blind {
		best, floor := problem.BestEqualiser(description.FedBackSymbols)
		f.Receiver.Floor = param.Number(floor)
		f.Receiver.OptimumISI = param.Number(problem.Link.ISI(best))
	}
	if (description.Blind || description.FedBackSymbols > 0) && p.LastChange() <= p.WindowFrom {
		f.Misadjustment = misadjustment(float64(f.SteadyMSE-f.Receiver.Floor), float64(f.Receiver.Floor))
	}
	if p.KnowsResponse(i) && !f.MeanWeights.IsZero() {
		f.Receiver.ISI, f.Receiver.ISIError = meanAndError(totals[totalISI], totals[totalISISquared], totals[totalRuns])
	}
	if description.Deterministic {
		return
	}
	f.SymbolErrorRate = new(undefined)
	if !param.Finite(float64(f.SteadyMSE)) {
		return
	}
	rate, rateError := meanAndError(totals[totalErrorRate], totals[totalErrorRateSquared], totals[totalRuns])
	if totals[totalRuns] == 1 {
		// With no other run to compare, the errors are taken to be independent.
		rateError = param.Number(math.Sqrt(float64(rate*(1-rate)) / float64(p.WindowTo-p.WindowFrom)))
	}
	f.SymbolErrorRate = &rate
	f.Receiver.SymbolErrorRateError = rateError
}

// meanAndError returns the mean of some values, and its standard error, from their sum and that of their squares.
func meanAndError(sum, squares, count float64) (mean, standardError param.Number) {
	average := sum / count
	variance := max(0, squares/count-average*average)
	return param.Number(average), param.Number(math.Sqrt(variance / (count - 1)))
}

// reception returns what a diagnosis needs of a filter that is more than a linear equaliser with
// endless training. It is nil for any other.
func (r *Result) reception(index int) *diagnose.Reception {
	f, d, problem := &r.Filters[index], r.Plan.Descriptions[index], r.Plan.Problem()
	if f.SymbolErrorRate == nil || !d.Blind && d.FedBackSymbols == 0 && !problem.HasDecisions() {
		return nil
	}
	return &diagnose.Reception{
		Blind:           d.Blind,
		HasFeedback:     d.FedBackSymbols > 0,
		TrainingEnd:     problem.Link.TrainingEnd(),
		Floor:           float64(f.Receiver.Floor),
		ISI:             float64(f.Receiver.ISI),
		SymbolErrorRate: float64(*f.SymbolErrorRate),
		Symbols:         r.Runs * (r.Plan.WindowTo - r.Plan.WindowFrom),
	}
}

// Feedback returns the coefficients that FirstRun.Feedback has at the end, as they were before this instant's update.
func (f FilterInstant) Feedback() param.List {
	return f.update.Before[f.description.Denominator].Entries
}
