package export

import (
	"io"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// maxScriptNumbers keeps a script small enough for an editor to open.
const maxScriptNumbers = 2_000_000

// script is what a language's template is given. Its arrays are already written in that
// language, and one that is absent is "".
type script struct {
	*engine.Plan
	Complex                    bool
	Start, X, D, Past, Vectors string
	Filters                    []*scriptFilter
}

// NumberType is the type of the weights, for Python.
func (s script) NumberType() string {
	if s.Complex {
		return "complex"
	}
	return "float"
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

func (l language) scriptFile(p *engine.Plan, _ Request) (File, error) {
	const bytesPerNumber = 60
	numbers := p.InputValues() * samplesNeeded(p)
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
	switch {
	case p.Problem().Landscape != nil:
		return File{}, param.Errorf("format", "a landscape has no samples, R or p to put in a script")
	case numbers > maxScriptNumbers:
		const format = "the script would hold %s numbers, and at most %s are allowed; " +
			"use fewer samples, or export the signals as CSV"
		return File{}, param.Errorf("samples", format, param.Brief(float64(numbers)), param.Brief(maxScriptNumbers))
	}
	return File{ContentType: l.contentType, Memory: bytesPerNumber * numbers, Write: l.writeScript}, nil
}

func (l language) writeScript(w io.Writer, r *engine.Result) error {
	p := r.Plan
	s := script{Plan: p, Complex: p.Components == 2}
	if slices.ContainsFunc(p.Start, func(v float64) bool { return v != 0 }) {
		s.Start = l.vector(param.Separate(p.Start, p.Components))
	}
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
		s.Filters = append(s.Filters, f)
	}
	return l.template.Execute(w, s)
}
