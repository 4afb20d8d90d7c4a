package export

import (
	"io"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

// sweepCase is the result for one value of a sweep, or the only result.
type sweepCase struct {
	*engine.Result
	// values has the text of each swept parameter's value, and label names them all. Both are empty if there is no sweep.
	values []string
	label  string
}

func casesOf(r *engine.Result) []sweepCase {
	if len(r.Sweep) == 0 {
		return []sweepCase{{Result: r}}
	}
	var cases []sweepCase
	for i, result := range r.Sweep {
		var values, settings []string
		for _, assignment := range r.Experiment.Sweep.Case(i) {
			text, isText := assignment.Value.(string)
			if !isText {
				text = string(param.Encode(assignment.Value))
			}
			values = append(values, text)
			settings = append(settings, assignment.Parameter+" = "+text)
		}
		cases = append(cases, sweepCase{Result: result, values: values, label: strings.Join(settings, ", ")})
	}
	return cases
}

// theoryOf returns what is predicted for a filter, or nil. The theory holds only for stationary signals.
func (c sweepCase) theoryOf(f engine.FilterResult) *engine.Theory {
	if !c.Plan.Steady().Model.Stationary {
		return nil
	}
	return f.Theory
}

func curvesFile(_ *engine.Plan, r Request) (File, error) {
	columnsOf := curveColumns
	if r.Summary {
		columnsOf = summaryColumns
	}
	return File{
		ContentType: CSVType,
		Detail:      engine.Detail{Theory: true, SweepSummaries: r.Summary},
		Write:       func(w io.Writer, result *engine.Result) error { return writeColumns(w, columnsOf(result)) },
	}, nil
}

// curveColumns has a column for each learning curve and each prediction.
func curveColumns(r *engine.Result) []column {
	var curves []column
	samples := 0
	for _, c := range casesOf(r) {
		samples = max(samples, c.Plan.Samples)
		suffix := ""
		if c.label != "" {
			suffix = " (" + c.label + ")"
		}
		for i, f := range c.Filters {
			curves = append(curves, numberColumn(f.Name+" MSE"+suffix, f.MSE))
			// The curve of steepest descent is exact, so its prediction would only repeat it.
			theory := c.theoryOf(f)
			if theory != nil && theory.MSE != nil && !c.Plan.Descriptions[i].Deterministic {
				curves = append(curves, numberColumn(f.Name+" predicted MSE"+suffix, theory.MSE))
			}
		}
	}
	return append([]column{countColumn("n", samples)}, curves...)
}
