package engine

import (
	"adaptlab/engine/filter"
	"adaptlab/engine/theory"
)

// prediction is one filter's curves by one theory. Each is nil if the theory gives none.
type prediction struct {
	mse []float64
	// meanWeights holds E w at each traced instant.
	meanWeights [][]float64
}

// forecast is one filter's predictions by the lab's best theory and by the usual one.
type forecast struct{ best, usual prediction }

// theoryOf is filter.DynamicsOf or filter.UsualDynamicsOf.
type theoryOf func(filter.Algorithm, *theory.Problem) *theory.Dynamics

// forecastAll works out the predictions that the detail asks for.
func (e *ensemble) forecastAll(pause func() error) (err error) {
	if !e.detail.Theory {
		return nil
	}
	var instants []int
	if e.detail.Mean {
		instants = e.instants
	}
	forecasts := make([]forecast, len(e.plan.Names))
	for i, description := range e.plan.Descriptions {
		if e.reuse.result(i) != nil {
			continue
		}
		// A deterministic filter's curve is its own prediction.
		if !description.Deterministic || e.detail.Mean {
			forecasts[i].best, err = e.plan.predict(i, filter.DynamicsOf, instants, pause)
		}
		if e.detail.Usual && err == nil {
			forecasts[i].usual, err = e.plan.predict(i, filter.UsualDynamicsOf, nil, pause)
		}
		if err != nil {
			return err
		}
	}
	e.totalMu.Lock()
	defer e.totalMu.Unlock()
	e.forecasts = forecasts
	return nil
}

// predict follows a theory through the stages for as long as it applies. The rest of the curve is NaN.
// It traces the mean weights at the given instants.
func (p *Plan) predict(index int, of theoryOf, instants []int, pause func() error) (prediction, error) {
	first := p.Stages[0]
	dynamics := of(first.Filters[index], first.Model.Problem)
	switch {
	case dynamics == nil, dynamics.Curve != nil && first.Controls[index].Frozen:
		return prediction{}, nil
	case dynamics.Curve != nil:
		return p.predictByFormula(index, dynamics, pause)
	case dynamics.Modes == nil || !first.Model.Problem.HasModes():
		return prediction{}, nil
	}
	return p.predictByModes(index, of, instants, pause)
}

// predictionSlice returns the number of samples to predict between pauses.
func (p *Plan) predictionSlice() int { return max(1, sliceWork/modeWork/p.Size()) }

// predictByFormula evaluates a closed form, which holds until the first change.
func (p *Plan) predictByFormula(index int, dynamics *theory.Dynamics, pause func() error) (prediction, error) {
	end := p.Samples
	if stages := p.stagesOf(index); len(stages) > 1 {
		end = stages[1].From
	}
	mse := make([]float64, p.Samples)
	slice := p.predictionSlice()
	for n := range end {
		mse[n] = dynamics.Curve(n)
		if (n+1)%slice != 0 {
			continue
		}
		if err := pause(); err != nil {
			return prediction{}, err
		}
	}
	return prediction{mse: undefinedFrom(mse, end)}, nil
}

// predictByModes steps the recursion of the modes, until an event changes the eigenvectors.
func (p *Plan) predictByModes(index int, of theoryOf, instants []int, pause func() error) (prediction, error) {
	predicted := prediction{mse: make([]float64, p.Samples)}
	modes := theory.NewForecast(p.Stages[0].Model.Problem, p.Start)
	n, tracedAt, hasDrifted := 0, -1, false
	traceIfDue := func() {
		if len(instants) > 0 && n == instants[0] {
			predicted.meanWeights = append(predicted.meanWeights, modes.MeanWeights())
			instants = instants[1:]
			tracedAt = n
		}
	}
	traceIfDue()
	slice := p.predictionSlice()
	for k, stage := range p.Stages {
		dynamics := of(stage.Filters[index], stage.Model.Problem)
		if dynamics != nil && stage.Controls[index].Frozen {
			dynamics = filter.FrozenDynamics(stage.Model.Problem)
		}
		if dynamics == nil || k > 0 && !modes.Switch(stage.Model.Problem) {
			break
		}
		// The recursion does not carry how far the optimum has drifted, which the cleared weights would miss by.
		if stage.Controls[index].Cleared && hasDrifted {
			break
		}
		if stage.Controls[index].Cleared {
			modes.Clear()
		}
		if stage.Controls[index].Cleared && tracedAt == n {
			predicted.meanWeights[len(predicted.meanWeights)-1] = modes.MeanWeights()
		}
		hasDrifted = hasDrifted || stage.Model.Problem.Drift > 0
		for end := min(p.Samples, p.stageEnd(k)); n < end; {
			to := min(end, (n/slice+1)*slice)
			if len(instants) > 0 {
				to = min(to, instants[0])
			}
			modes.Advance(predicted.mse[n:to], dynamics)
			n = to
			traceIfDue()
			if n%slice != 0 {
				continue
			}
			if err := pause(); err != nil {
				return prediction{}, err
			}
		}
	}
	undefinedFrom(predicted.mse, n)
	return predicted, nil
}
