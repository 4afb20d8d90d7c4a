package export

import (
	"io"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

const (
	// maxScriptNumbers keeps a script small enough for an editor to open.
	maxScriptNumbers = 2_000_000
	// bytesPerNumber is the memory that it takes to write one.
	bytesPerNumber = 60
)

// script is what a language's template is given. Its arrays are already written in that
// language, and one that is absent is "".
type script struct {
	*engine.Plan
	Start, X, D, Past, Vectors string
	Filters                    []*scriptFilter
}

// usesStatistics reports whether a filter's script needs R and p.
func usesStatistics(p *engine.Plan, index int) bool {
	if program := p.Descriptions[index].Program; program != nil {
		return program.UsesStatistics()
	}
	return p.Stages[0].Filters[index].(filter.Stated).RuleText().Mentions("R")
}

// samplesNeeded returns how many samples a script must hold, which is 0 if no filter takes any.
func samplesNeeded(p *engine.Plan) int {
	samples := 0
	for i, algorithm := range p.Stages[0].Filters {
		samples = max(samples, filter.EstimationSamplesOf(algorithm))
		if !p.Descriptions[i].Deterministic {
			samples = max(samples, p.Samples)
		}
	}
	isRecording := p.Shape.Samples > 0
	if isRecording {
		return min(samples, p.Samples)
	}
	return samples
}

// numbersOfFilters counts those that a script holds for its filters.
func numbersOfFilters(p *engine.Plan) (numbers int) {
	for i := range p.Names {
		if followsPlant(p, i) {
			numbers += p.Samples * p.Size()
		}
		if usesStatistics(p, i) {
			numbers += len(p.Stages) * p.Size() * p.Taps
		}
		if program := p.Descriptions[i].Program; program != nil {
			for _, list := range program.Setting().Parameters {
				numbers += len(p.Stages) * list.Len()
			}
		}
	}
	return numbers
}

var errLandscape = param.Errorf("format", "a landscape has no samples, R or p to put in a script")

func (l language) scriptFile(p *engine.Plan, _ Request) (File, error) {
	numbers := p.InputValues()*samplesNeeded(p) + numbersOfFilters(p)
	switch {
	case p.Problem().Landscape != nil:
		return File{}, errLandscape
	case numbers > maxScriptNumbers:
		const format = "the script would hold %s numbers, and at most %s are allowed; " +
			"use fewer samples, or export the signals as CSV"
		return File{}, param.Errorf("samples", format, param.Brief(float64(numbers)), param.Brief(maxScriptNumbers))
	}
	return File{ContentType: l.contentType, Memory: bytesPerNumber * numbers, Write: l.writeScript}, nil
}

func (l language) writeScript(w io.Writer, r *engine.Result) error {
	p := r.Plan
	s := script{Plan: p, Start: l.startingWeights(p)}
	if samples := samplesNeeded(p); samples > 0 {
		in := p.Inputs(samples)
		s.D = l.vector(in.D)
		if in.Vectors.IsZero() {
			s.X = l.vector(in.X)
		} else {
			s.Vectors = l.matrix(samples, in.Vectors.List)
		}
		if !in.Past.IsZero() {
			s.Past = l.vector(in.Past)
		}
	}
	for i := range p.Names {
		f, err := l.newScriptFilter(r, i)
		if err != nil {
			return err
		}
		if weights := r.Filters[i].FirstRun.Weights; !weights.IsZero() {
			f.LabWeights = l.vector(weights)
		}
		s.Filters = append(s.Filters, f)
	}
	return l.firstRunTemplate.Execute(w, s)
}

// startingWeights returns "" if they are all zero.
func (l language) startingWeights(p *engine.Plan) string {
	if !slices.ContainsFunc(p.Start, func(v float64) bool { return v != 0 }) {
		return ""
	}
	return l.vector(param.Separate(p.Start, p.Components))
}
