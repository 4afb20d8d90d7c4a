package engine

import (
	"errors"
	"fmt"
	"sync"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/filter"
	"adaptlab/engine/measure"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// recordingTrials makes the runs with which a diagnosis looks for advice. The filters share it,
// since they ask for the same lag and the same changes to the scenario.
type recordingTrials struct {
	plan     *Plan
	recorded *scenario.Recorded
	pause    func() error
	lag      func() (measure.Lag, bool)
	// The plan that was last prepared, and the changes that it has.
	changed *Plan
	changes string
}

// newRecordingTrials returns nil unless the plan is for a recorded experiment with one input, and is not one value of a sweep.
func newRecordingTrials(p *Plan, pause func() error) *recordingTrials {
	recorded, ok := p.written.Scenario.(*scenario.Recorded)
	if !ok || p.Shape.Inputs > 1 {
		return nil
	}
	lag := sync.OnceValues(func() (measure.Lag, bool) { return measure.FindLag(recorded.X, recorded.D) })
	return &recordingTrials{plan: p, recorded: recorded, pause: pause, lag: lag}
}

func (t *recordingTrials) evidence(index int) *diagnose.Recording {
	if t == nil {
		return nil
	}
	evidence := &diagnose.Recording{
		X:             t.recorded.X,
		D:             t.recorded.D,
		RemovesMean:   t.recorded.RemoveMean,
		Predicts:      t.recorded.Predicts(),
		StepPath:      t.plan.written.StepPath(index),
		EpsPath:       fmt.Sprintf("filters.%d.eps", index),
		WorkPerSample: t.plan.ScoreWork(index),
		Lag:           t.lag,
		ScoreFilter: func(change func(filter.Algorithm), span measure.Span) (measure.Score, error) {
			return t.plan.Score(index, change, span, t.pause)
		},
		ScoreExperiment: func(changes []diagnose.Change, span measure.Span) (measure.Score, error) {
			return t.scoreExperiment(index, changes, span)
		},
	}
	if t.recorded.Delay != nil {
		evidence.Delay = *t.recorded.Delay
	}
	return evidence
}

// scoreExperiment counts changes that are refused as a failed trial.
func (t *recordingTrials) scoreExperiment(index int, changes []diagnose.Change, span measure.Span) (measure.Score, error) {
	err := t.prepare(changes)
	if _, refused := errors.AsType[*param.Error](err); refused {
		return measure.Failed(), nil
	}
	if err != nil {
		return measure.Failed(), err
	}
	return t.changed.Score(index, nil, span, t.pause)
}

func (t *recordingTrials) prepare(changes []diagnose.Change) error {
	key := fmt.Sprint(changes)
	if key == t.changes {
		return nil
	}
	e, err := t.plan.written.WithChanges(changes)
	if err != nil {
		return err
	}
	plan, err := Prepare(e, t.plan.trialHost)
	if err != nil {
		return err
	}
	t.changed = plan
	t.changes = key
	return nil
}

// WithChanges returns the experiment with each of the changes made.
func (e Experiment) WithChanges(changes []diagnose.Change) (changed Experiment, err error) {
	for _, change := range changes {
		e, err = e.With(change.Parameter, change.Value)
		if err != nil {
			break
		}
	}
	return e, err
}
