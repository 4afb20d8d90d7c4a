package engine

import (
	"slices"

	"adaptlab/engine/diagnose"
)

// Detail says what a job records beyond each filter's learning curve and final numbers.
type Detail struct {
	// Instants is the most instants at which the weights are traced; 0 traces none.
	Instants int
	// Mean traces the mean weights over all runs, and not only the first run's.
	Mean bool
	// WeightError traces the mean of ‖w − w₀‖².
	WeightError bool
	// ISI traces the mean of the intersymbol interference that each equaliser leaves.
	ISI bool
	// Quantiles traces the median of |e|², with its 10% and 90% points.
	Quantiles bool
	// Cloud keeps the final weights of each run.
	Cloud bool
	// Signals keeps the first run's x, d, y and e.
	Signals bool
	// Theory steps the predicted curves, and Usual adds the simpler theories.
	Theory, Usual bool
	// Variable names one to trace, which runs its filter a second time. The zero value names none.
	Variable VariableChoice
	// SweepSummaries keeps only the Summary of each case of a sweep, so that a long one fits in memory.
	// The fields above then apply only to the experiment as it is set.
	SweepSummaries bool
	// Errors names weights whose errors are traced at every sample, which makes the first run a second time.
	Errors ErrorChoice
	// Diagnosis says how far to go in explaining what each filter did. By default, all the way.
	Diagnosis diagnose.Depth
}

// VariableChoice names a scalar variable of a filter that runs as a rule.
type VariableChoice struct {
	Filter int
	Name   string
}

const (
	// MaxInstants is the length of a trace in a full result.
	MaxInstants = 512
	// SampledRuns is the number of runs from which quantiles and clouds are taken.
	SampledRuns = 256
)

// Everything is the detail of a full result.
func Everything() Detail {
	return Detail{
		Instants:    MaxInstants,
		Mean:        true,
		WeightError: true,
		ISI:         true,
		Quantiles:   true,
		Signals:     true,
		Theory:      true,
		Usual:       true,
	}
}

// instants returns at most count instants from 0 to Samples. The first quarter of them are
// consecutive, since that is where the weights move fastest. Events get one each if there is room.
func (p *Plan) instants(count int) []int {
	if count < 2 {
		return []int{p.Samples}
	}
	var instants []int
	if len(p.Stages) < count/4 && p.Samples >= count {
		for _, stage := range p.Stages[1:] {
			instants = append(instants, stage.From)
		}
	}
	dense := min(p.Samples, count/4)
	even := min(p.Samples-dense, count-1-dense-len(instants))
	for n := range dense + 1 {
		instants = append(instants, n)
	}
	for k := 1; k <= even; k++ {
		instants = append(instants, dense+k*(p.Samples-dense)/even)
	}
	slices.Sort(instants)
	return slices.Compact(instants)
}
