package engine

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// This file gives package diagnose its evidence, and puts its findings into the result.

// diagnosed returns a copy of the result with a finding for each filter, and the notes.
func (r *Result) diagnosed(depth diagnose.Depth, reused reuse, pause func() error) (*Result, error) {
	result := *r
	result.Filters = slices.Clone(r.Filters)
	result.Notes = r.Plan.Notes()
	var onRecording *recordingTrials
	if depth == diagnose.WithAdvice {
		onRecording = newRecordingTrials(r.Plan, pause)
	}
	for i := range result.Filters {
		if reused.result(i) != nil {
			result.Notes = append(result.Notes, result.Filters[i].Notes()...)
			continue
		}
		evidence := r.evidence(i, pause)
		evidence.Recording = onRecording.evidence(i)
		finding, err := diagnose.Examine(evidence, depth)
		if err != nil {
			return nil, err
		}
		f := &result.Filters[i]
		f.Finding = finding
		f.Outcome = finding.Outcome.Label()
		f.Settled = finding.Outcome == diagnose.Settled
		result.Notes = append(result.Notes, f.Notes()...)
	}
	return &result, nil
}

// Notes returns what the user should be told of this filter, besides its numbers.
func (f *FilterResult) Notes() (notes []string) {
	if f.Finding.NeedsAttention() || f.Finding.IsSurprising() {
		notes = append(notes, f.Finding.Sentence(f.Name))
	}
	if advice := f.Finding.Advice.Sentence(f.Name); advice != "" {
		notes = append(notes, advice)
	}
	if note := f.Finding.TheoryNote(f.Name); note != "" {
		notes = append(notes, note)
	}
	if f.Remark != "" {
		notes = append(notes, f.Name+": "+f.Remark)
	}
	return notes
}

// Notes returns what the user should be told of the experiment, whatever its filters do.
func (p *Plan) Notes() []string {
	notes := append([]string{}, p.notes...)
	notes = append(notes, p.Steady().Model.Notes...)
	problem := p.Problem()
	switch {
	case problem.Landscape != nil:
	case problem.Trace == 0:
		notes = append(notes, "The input is silent, so there is nothing to learn from.")
	case problem.Link != nil && problem.Jmin > (1-1e-9)*problem.Power:
		notes = append(notes, "At this delay the symbol in d is in none of the taps, so there is nothing to learn.")
	case p.Shape.Samples > 0 && p.Samples < p.Taps:
		notes = append(notes, fmt.Sprintf(
			"The recording has %d samples for %d taps, so many weights fit it perfectly, "+
				"and Jmin says nothing about other data.", p.Samples, p.Taps))
	case problem.Rank() < p.Taps:
		notes = append(notes, fmt.Sprintf(
			"R is singular: the input excites too few modes, %d of %d. "+
				"Many weights are equally good; the shortest are shown as the optimum.", problem.Rank(), p.Taps))
	case problem.Eigenvalues == nil:
		notes = append(notes, fmt.Sprintf(
			"Above %d taps, the lab finds the eigenvalues, and what depends on them, only if one of the filters is SD.", theory.ModalTaps))
	}
	if p.Stages[0].Model.Problem != p.Problem() {
		notes = append(notes, "Events change the problem. The Wiener solution shown is the one in force at the end of the steady-state window.")
	}
	return notes
}

func (r *Result) evidence(index int, pause func() error) diagnose.Evidence {
	p := r.Plan
	model := p.Steady().Model
	return diagnose.Evidence{
		Description: p.Descriptions[index],
		Stages:      p.stagesOf(index),
		Start:       p.Start,
		Scale:       p.Scale,
		Signals: diagnose.Signals{
			Stationary:       model.Stationary,
			Independent:      model.Independent,
			Gaussian:         model.Gaussian,
			NonGaussianNoise: model.NonGaussianNoise,
			ColouredError:    model.ColouredError,
		},
		Reception:         r.reception(index),
		Measured:          r.measurement(index),
		PredictedMSE:      sync.OnceValues(func() ([]float64, error) { return r.predictedMSE(index, pause) }),
		HasPredictedCurve: r.Filters[index].hasPredictedCurve(),
		Trials:            trials{plan: p, index: index, pause: pause},
	}
}

// stagesOf leaves out the events that change only other filters.
func (p *Plan) stagesOf(index int) (stages []diagnose.Stage) {
	for k, stage := range p.Stages {
		if k == 0 || p.changesFor(index, k) {
			stages = append(stages, diagnose.Stage{
				From:      stage.From,
				Algorithm: stage.Filters[index],
				Problem:   stage.Model.Problem,
				Control:   stage.Controls[index],
			})
		}
	}
	return stages
}

// changesFor reports whether a stage after the first changes the signals, or the given filter.
func (p *Plan) changesFor(index, stage int) bool {
	before, after := p.Stages[stage-1], p.Stages[stage]
	controlled := after.Controls[index].Cleared || after.Controls[index].Frozen != before.Controls[index].Frozen
	return controlled || before.Model != after.Model || !reflect.DeepEqual(before.Filters[index], after.Filters[index])
}

func (r *Result) measurement(index int) diagnose.Measurement {
	f := &r.Filters[index]
	m := diagnose.Measurement{
		Runs:         r.Runs,
		MSE:          f.MSE,
		WindowFrom:   r.Plan.WindowFrom,
		WindowTo:     r.Plan.WindowTo,
		SteadyMSE:    float64(f.SteadyMSE),
		SteadyError:  float64(f.SteadyError),
		DivergedRuns: f.DivergedRuns,
		BurstRuns:    f.BurstRuns,
	}
	if f.DivergedAt != nil {
		m.DivergedAt = *f.DivergedAt
	}
	if !f.MeanWeights.IsZero() {
		m.MeanWeights = param.Interleave(f.MeanWeights.Values(), r.Plan.Components)
	}
	return m
}

func (f *FilterResult) hasPredictedCurve() bool { return f.Theory != nil && f.Theory.MSE != nil }

// predictedMSE steps the theory now if the job's detail did not ask for it.
func (r *Result) predictedMSE(index int, pause func() error) ([]float64, error) {
	f := &r.Filters[index]
	switch {
	case r.Plan.Descriptions[index].Deterministic:
		return f.MSE, nil
	case f.hasPredictedCurve():
		return f.Theory.MSE, nil
	}
	curve, err := r.Plan.predict(index, filter.DynamicsOf, nil, pause)
	return curve.mse, err
}
