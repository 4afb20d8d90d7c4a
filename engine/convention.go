package engine

import (
	"slices"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// StepConvention returns the experiment's convention, or the default if it names none.
func (e Experiment) StepConvention() filter.Convention {
	if e.Convention == nil {
		return filter.Mu
	}
	return *e.Convention
}

// filtersWithConvention returns the filters, each set to read its μ in the experiment's convention.
func (e Experiment) filtersWithConvention() []filter.Algorithm {
	filters := make([]filter.Algorithm, len(e.Filters))
	for i, algorithm := range e.Filters {
		filters[i] = filter.WithConvention(algorithm, e.StepConvention())
	}
	return filters
}

// InConvention returns the same experiment as another convention writes it. It halves or doubles
// each μ that depends on the convention: in the filters, in the events and in a sweep of a step.
func (e Experiment) InConvention(convention filter.Convention) Experiment {
	ratio := e.StepConvention().Factor() / convention.Factor()
	scaled := func(value any) any {
		if mu, ok := value.(float64); ok {
			return ratio * mu
		}
		return value
	}
	e.Convention = &convention
	e.Filters = slices.Clone(e.Filters)
	e.Events = slices.Clone(e.Events)
	for i, algorithm := range e.Filters {
		if !filter.FollowsConvention(algorithm) {
			continue
		}
		if mu, isGiven := param.Get(algorithm, "mu"); isGiven {
			e.Filters[i] = param.Clone(algorithm)
			e.Filters[i].(filter.StepSized).SetStepSize(ratio * mu)
		}
		path := e.StepPath(i)
		for k, event := range e.Events {
			if event.Parameter == path {
				e.Events[k].Value = scaled(event.Value)
			}
		}
		if e.Sweep != nil {
			e.Sweep = e.Sweep.withValuesChanged(path, scaled)
		}
	}
	return e
}
