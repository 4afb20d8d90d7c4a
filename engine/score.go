package engine

import (
	"sort"

	"gonum.org/v1/gonum/stat"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/filter"
	"adaptlab/engine/measure"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

const (
	// scoredInstants is the length of the trace from which a score takes its weights.
	scoredInstants = 340
	// leastHold is the fewest samples for which a score holds weights back, if the recording allows.
	leastHold = 32
	// fittedInstants is about the number of weight vectors whose J(w) a score averages.
	fittedInstants = 16
)

// Score runs one filter of a recorded experiment, and says how well it did. Change alters a copy of
// the filter first, and may be nil. The span counts the samples of d as recorded, before any delay.
func (p *Plan) Score(index int, change func(filter.Algorithm), span measure.Span, pause func() error) (measure.Score, error) {
	shift := p.written.Scenario.(*scenario.Recorded).DelayOfD()
	span = measure.Span{From: span.From + shift, To: span.To + shift}
	trial := diagnose.Trial{Runs: 1, Samples: span.To, WindowFrom: span.From, Change: change}
	alone := trials{plan: p, index: index}.planFor(trial)
	alone.Stages = alone.Stages[:alone.StageAt(span.To-1)+1]
	e := newEnsemble(alone, Detail{Instants: scoredInstants, Diagnosis: diagnose.Unfinished})
	if err := e.work(pause, nil); err != nil {
		return measure.Failed(), err
	}
	f := e.result.Filters[0]
	if f.DivergedRuns > 0 {
		return measure.Failed(), nil
	}
	held, err := p.heldError(f.Trace, span, pause)
	return measure.Score{MSE: float64(f.SteadyMSE), Held: held, Fit: p.meanFit(f.Trace, span), Jmin: p.Problem().Jmin}, err
}

// ScoreWork returns the cost of Score for each sample up to the end of its span, in multiplications.
func (p *Plan) ScoreWork(index int) float64 {
	const samples = 1 << 16
	run := trials{plan: p, index: index}.Work(diagnose.Trial{Runs: 1, Samples: samples}) / samples
	return run + curveWork + float64(p.Size()*p.Components)
}

// heldError filters each stretch between two traced instants with weights from before it. They are
// older than the delay line, so they have seen none of the samples that they work on.
func (p *Plan) heldError(trace *Trace, span measure.Span, pause func() error) (float64, error) {
	inputs := p.Inputs(span.To)
	hold := min(max(leastHold, p.Taps), span.To/8)
	energy := 0.0
	for k := 1; k < len(trace.N); k++ {
		stretch := measure.Span{From: max(span.From, trace.N[k-1]), To: trace.N[k]}
		if stretch.Len() <= 0 {
			continue
		}
		if err := pause(); err != nil {
			return 0, err
		}
		learnt := max(0, sort.SearchInts(trace.N, stretch.From-hold+1)-1)
		weights := param.Separate(trace.FirstRun.At(learnt), p.Components)
		energy += measure.FixedErrorEnergy(inputs.X, inputs.D, weights, stretch)
	}
	return energy / float64(span.Len()), nil
}

func (p *Plan) meanFit(trace *Trace, span measure.Span) float64 {
	var costs []float64
	for i := 1; i <= fittedInstants; i++ {
		k := sort.SearchInts(trace.N, span.From+i*span.Len()/fittedInstants)
		costs = append(costs, p.Problem().Cost(trace.FirstRun.At(k)))
	}
	return stat.Mean(costs, nil)
}
