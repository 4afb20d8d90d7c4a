package engine

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// assembler turns an ensemble's sums into a Result. Its user holds the ensemble's totalMu.
type assembler struct {
	*ensemble
	// final means that no block is still writing, so storage can be taken over rather than copied.
	final bool
}

// assemble returns the result, with no finding yet but divergence.
func (a assembler) assemble() *Result {
	p := a.plan
	r := &Result{
		Version:    Version,
		Experiment: p.Experiment,
		Wiener:     wienerOf(p.Problem(), p.Experiment.StepConvention()),
		Signals:    a.signals(),
		Plan:       p,
		Runs:       a.runs,
		Samples:    a.samples,
	}
	if r.Wiener != nil {
		r.Wiener.ArrayWeights = p.arrayWeights(r.Wiener.Weights)
	}
	if a.final {
		r.Runs = p.Runs
	}
	for i := range p.Names {
		r.Filters = append(r.Filters, a.filterResult(i))
	}
	r, _ = r.diagnosed(diagnose.Unfinished, a.reuse, nil) // at this depth nothing is run, so nothing can fail
	return r
}

// own returns values that the result may keep and change.
func (a assembler) own(values []float64) []float64 {
	if a.final {
		return values
	}
	return slices.Clone(values)
}

func (a assembler) signals() *Signals {
	switch x, d := a.kept.x, a.kept.d; {
	case x == nil:
		return nil
	case a.plan.isGiven():
		return &Signals{X: param.Real(x...), D: param.Real(d...)}
	default:
		return &Signals{X: a.list(a.own(x)), D: a.list(a.own(d))}
	}
}

func (a assembler) list(interleaved []float64) param.List {
	return param.Separate(interleaved, a.plan.Components)
}

func (a assembler) weights(values []float64) Weights {
	return Weights{Values: values, Size: a.plan.Size(), Components: a.plan.Components}
}

// undefinedFrom sets values to NaN from entry i on, and returns them.
func undefinedFrom(values []float64, i int) []float64 {
	lanes.Fill(values[min(i, len(values)):], math.NaN())
	return values
}

func wienerOf(p *theory.Problem, convention filter.Convention) *Wiener {
	if p.Landscape != nil {
		return nil
	}
	limits := p.Limits()
	return &Wiener{
		Weights:      param.Separate(slices.Clone(p.Optimum), p.Components),
		Jmin:         param.Number(p.Jmin),
		DesiredPower: param.Number(p.Power),
		R:            p.R.List(0),
		P:            param.Separate(slices.Clone(p.P), p.Components),
		Eigenvalues:  slices.Clone(p.Spectrum()),
		Spread:       param.Number(p.Spread()),
		Limits: Limits{
			Mean:       param.Number(limits.Mean / convention.Factor()),
			Trace:      param.Number(limits.Trace / convention.Factor()),
			MeanSquare: param.Number(limits.MeanSquare / convention.Factor()),
		},
	}
}

func (a assembler) filterResult(i int) FilterResult {
	if reused := a.reuse.result(i); reused != nil {
		f := *reused
		f.Name = a.plan.Names[i]
		return f
	}
	description, total := a.plan.Descriptions[i], a.total[i]
	f := FilterResult{
		Name:            a.plan.Names[i],
		MSE:             a.meanCurve(total),
		Multiplications: param.Number(description.Multiplications),
		DivergedRuns:    int(total.totals[totalDiverged]),
		BurstRuns:       int(total.totals[totalBursts]),
		Remark:          total.warning,
	}
	if f.DivergedRuns > 0 {
		f.DivergedAt = new(total.divergedAt)
		if description.Deterministic {
			f.DivergedRuns = a.plan.Runs // every run would have taken this same path
		}
	}
	a.addSteadyState(&f, i)
	a.addFirstRunSignals(&f, i)
	a.addWeights(&f, i)
	a.addReceiver(&f, i)
	a.addTheory(&f, i)
	a.addSNR(&f, i)
	f.SINR = a.meanSINR(&f, i)
	f.ArrayWeights = a.plan.arrayWeights(f.MeanWeights)
	return f
}

// knownSamples returns how many samples have a mean over the runs: those taken before any run diverged.
func (a assembler) knownSamples(total *tally) int { return min(total.divergedAt, a.samples) }

// meanCurve reads only the known sums. Early in a long run, reading the rest would fault in every
// page of them.
func (a assembler) meanCurve(total *tally) []float64 {
	curve := total.power
	if !a.final {
		curve = make([]float64, len(total.power))
	}
	known := a.knownSamples(total)
	lanes.Scale(curve[:known], 1/total.totals[totalRuns], total.power)
	return undefinedFrom(curve, known)
}

func (a assembler) meanOverRuns(total *tally, sums []float64) []float64 {
	means := a.own(sums)
	lanes.Scale(means, 1/total.totals[totalRuns], means)
	return means
}

func (a assembler) addSteadyState(f *FilterResult, i int) {
	p, totals := a.plan, a.total[i].totals
	steady := stat.Mean(f.MSE[p.WindowFrom:p.WindowTo], nil)
	f.SteadyMSE = param.Number(steady)
	f.Misadjustment = misadjustment(steady-p.Problem().Jmin, p.Problem().Jmin)
	if p.LastChange() > p.WindowFrom {
		f.Misadjustment = param.Number(math.NaN())
	}
	if p.Descriptions[i].Deterministic {
		return
	}
	runs := totals[totalRuns]
	variance := max(0, totals[totalSteadySquared]/runs-steady*steady)
	f.SteadyError = param.Number(math.Sqrt(variance / (runs - 1)))

	perSample := 1 / (runs * float64(p.WindowTo-p.WindowFrom))
	if !param.Finite(steady) {
		perSample = math.NaN()
	}
	if p.Steady().Model.KnowsClean() {
		f.CleanMSE = new(param.Number(totals[totalCleanGap] * perSample))
	}
}

func misadjustment(excess, floor float64) param.Number {
	if floor == 0 {
		return param.Number(math.NaN())
	}
	return param.Number(excess / floor)
}

func (a assembler) addFirstRunSignals(f *FilterResult, i int) {
	kept := a.kept.filters[i]
	if kept.errors == nil {
		return
	}
	e := undefinedFrom(a.own(kept.errors), min(kept.stoppedAt, a.samples)*a.plan.Components)
	y := floats.SubTo(make([]float64, len(e)), a.kept.d, e)
	f.FirstRun.E = a.list(e)
	f.FirstRun.Y = a.list(y)
}

// tracedUpTo counts the traced instants up to and including n. The weights at the instant of
// divergence are known, since they caused it.
func (a assembler) tracedUpTo(n int) int { return sort.SearchInts(a.instants, n+1) }

func (a assembler) addWeights(f *FilterResult, i int) {
	p := a.plan
	total := a.total[i]
	kept := a.kept.filters[i]

	first := a.weights(a.own(kept.weights))
	undefinedFrom(first.Values, a.tracedUpTo(min(kept.stoppedAt, a.samples))*p.Size())
	f.FirstRun.Weights = first.List(first.Len() - 1)
	if !f.FirstRun.Weights.IsZero() {
		f.FirstRun.Feedback = kept.feedback
	}

	// The means are those at every traced instant, or only at the last.
	means := a.weights(a.meanOverRuns(total, total.weights))
	knownInstants := a.tracedUpTo(a.knownSamples(total))
	unknownInstants := len(a.instants) - knownInstants
	undefinedFrom(means.Values, max(0, means.Len()-unknownInstants)*p.Size())
	f.MeanWeights = means.List(means.Len() - 1)

	if kept.cloud != nil && a.samples == p.Samples {
		f.Cloud = a.weights(a.own(kept.cloud[:min(a.runs, SampledRuns)*p.Size()]))
	}
	if a.detail.Instants == 0 {
		return
	}
	f.Trace = &Trace{N: a.instants, FirstRun: first, Drift: a.weights(a.own(a.kept.drift))}
	if a.detail.Mean {
		f.Trace.Mean = means
		f.Trace.PredictedMean = a.weights(slices.Concat(a.forecast(i).best.meanWeights...))
	}
	if a.detail.WeightError && p.Problem().Landscape == nil && !p.Descriptions[i].OwnOutput && !p.Descriptions[i].Blind {
		f.Trace.WeightError = undefinedFrom(a.meanOverRuns(total, total.weightError), knownInstants)
	}
	if a.tracesISI() && p.KnowsResponse(i) {
		f.Trace.ISI = undefinedFrom(a.meanOverRuns(total, total.isi), knownInstants)
	}
	if kept.squares != nil {
		a.addQuantiles(f.Trace, kept.squares)
	}
}

// addQuantiles counts a run that has diverged as infinite.
func (a assembler) addQuantiles(trace *Trace, squares []float64) {
	stride := min(a.plan.Runs, SampledRuns)
	atInstant := make([]float64, min(a.runs, SampledRuns))
	for k, n := range a.instants {
		low, median, high := math.NaN(), math.NaN(), math.NaN()
		if min(n, a.plan.Samples-1) < a.samples {
			copy(atInstant, squares[k*stride:])
			low, median, high = quantile(atInstant, 0.1), quantile(atInstant, 0.5), quantile(atInstant, 0.9)
		}
		trace.Low = append(trace.Low, low)
		trace.Median = append(trace.Median, median)
		trace.High = append(trace.High, high)
	}
}

// forecast is empty until the theory's task is done.
func (a assembler) forecast(i int) forecast {
	if a.forecasts == nil {
		return forecast{}
	}
	return a.forecasts[i]
}

func (a assembler) addTheory(f *FilterResult, i int) {
	stage := a.plan.Steady()
	algorithm, problem := stage.Filters[i], stage.Model.Problem
	predicted := a.forecast(i)
	if a.plan.Descriptions[i].Deterministic && a.detail.Theory {
		predicted.best.mse = f.MSE
	}
	f.Theory = a.theoryFrom(filter.DynamicsOf(algorithm, problem), predicted.best.mse)
	if f.Theory == nil {
		return
	}
	if stage.Controls[i].Frozen {
		f.Theory = a.frozenTheory(f.Theory)
		return
	}
	if small, ok := filter.SmallStepMisadjustment(algorithm, problem); ok {
		f.Theory.SmallStep = new(param.Number(small))
	}
	if !a.detail.Usual {
		return
	}
	f.Theory.Usual = a.theoryFrom(filter.UsualDynamicsOf(algorithm, problem), predicted.usual.mse)
	if f.Theory.Usual == nil {
		return
	}
	f.Theory.Usual.TimeConstants = nil
	f.Theory.Usual.MSETimeConstant = nil
	if slope := stage.Model.ExcessSlope(); !math.IsNaN(slope) && problem.Drift == 0 {
		mu, _ := filter.StepOf(algorithm)
		step := filter.ConventionOf(algorithm).Factor() * mu
		f.Theory.FirstOrder = new(misadjustment(step*slope, problem.Jmin))
	}
}

// frozenTheory takes the level from the predicted curve, since frozen weights stay wherever they had got to.
// It returns nil if that curve does not reach the window.
func (a assembler) frozenTheory(adapting *Theory) *Theory {
	p := a.plan
	if adapting.MSE == nil || math.IsNaN(adapting.MSE[p.WindowTo-1]) {
		return nil
	}
	steady := stat.Mean(adapting.MSE[p.WindowFrom:p.WindowTo], nil)
	return &Theory{
		Basis:         adapting.Basis,
		MSE:           adapting.MSE,
		SteadyMSE:     param.Number(steady),
		Misadjustment: misadjustment(steady-p.Problem().Jmin, p.Problem().Jmin),
	}
}

func (a assembler) theoryFrom(dynamics *theory.Dynamics, curve []float64) *Theory {
	if dynamics == nil {
		return nil
	}
	// A filter that forgets nothing does not recover from a change as its theory says.
	forgetsNothing := dynamics.Curve != nil && dynamics.Excess == 0
	if forgetsNothing && a.plan.LastChange() > 0 {
		return nil
	}
	problem := a.plan.Problem()
	t := &Theory{
		Basis:         dynamics.Basis,
		MSE:           curve,
		SteadyMSE:     param.Number(problem.Jmin + dynamics.Excess),
		Misadjustment: misadjustment(dynamics.Excess, problem.Jmin),
	}
	if dynamics.Modes != nil && problem.Rank() > 0 {
		t.MSETimeConstant = new(param.Number(problem.MSETimeConstant(dynamics)))
	}
	// A complex mode has two entries, which are alike.
	for k := 0; k < len(dynamics.Modes); k += problem.Components {
		t.TimeConstants = append(t.TimeConstants, float64(dynamics.Period)*theory.TimeConstant(dynamics.Modes[k].Factor))
	}
	return t
}
