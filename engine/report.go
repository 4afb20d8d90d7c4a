package engine

import (
	"io"
	"slices"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// ReportDetail returns what Report needs recorded.
func ReportDetail(summary bool) Detail {
	detail := Everything()
	if summary {
		detail = Detail{Theory: true, Usual: true, SweepSummaries: true}
	}
	detail.Diagnosis = diagnose.WithAdvice
	return detail
}

// Report writes the result, or its summary, as one line of JSON.
func (r *Result) Report(w io.Writer, summary bool) error {
	if summary {
		r = r.Summary()
	}
	if err := param.Write(w, r); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// Summary returns the result without the arrays that run over time.
func (r *Result) Summary() *Result {
	s := *r
	s.Signals = nil
	s.Filters = slices.Clone(r.Filters)
	s.Sweep = nil
	s.Experiment.Recordings = nil
	if recorded, ok := r.Experiment.Scenario.(*scenario.Recorded); ok && recorded.X.Clip == nil {
		recorded = param.Clone(recorded)
		recorded.X = param.List{}
		recorded.MoreInputs = nil
		recorded.D = param.List{}
		s.Experiment.Scenario = recorded
	}
	for i := range s.Filters {
		f := &s.Filters[i]
		f.predictedSettling = new(r.PredictedSettling(i))
		f.MSE = nil
		f.Trace = nil
		f.FirstRun = FirstRun{Weights: f.FirstRun.Weights}
		f.Theory = f.Theory.withoutCurves()
	}
	for _, swept := range r.Sweep {
		s.Sweep = append(s.Sweep, swept.Summary())
	}
	return &s
}

func (t *Theory) withoutCurves() *Theory {
	if t == nil {
		return nil
	}
	short := *t
	short.MSE = nil
	short.Usual = t.Usual.withoutCurves()
	return &short
}
