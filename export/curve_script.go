package export

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// curveScript is what a language's curveTemplate is given. The script makes its own signals, and
// averages its runs into learning curves.
type curveScript struct {
	*engine.Plan
	signalCode
	// Runs is 1 if no filter is Sampled, since every run would then be the same.
	Runs    int
	Sampled bool
	Start   string
	Filters []*scriptFilter
	// Lab has the lab's steady MSE for each filter, in words.
	Lab []string
}

// curveNames are the variables and functions that such a script uses, besides those that it names itself.
var curveNames = strings.Fields(`runs run lead t L rng mse steady steady_part squared names later phases drift steps snapshots
	fir all_pole varying_fir delay_line square_root zip slice rand randn filter circshift eig std pi
	semilogy xlabel ylabel legend`)

func (l language) curveScriptFile(p *engine.Plan, _ Request) (File, error) {
	if err := checkCurveFilters(p); err != nil {
		return File{}, err
	}
	s := curveScript{Plan: p, Runs: 1, Start: l.startingWeights(p)}
	s.Sampled = slices.ContainsFunc(p.Descriptions, func(d filter.Description) bool { return !d.Deterministic })
	numbers := numbersOfFilters(p)
	if s.Sampled {
		if err := checkSignals(p); err != nil {
			return File{}, err
		}
		s.Runs = p.Runs
		numbers += numbersOfSignals(p)
	}
	if numbers > maxScriptNumbers {
		const format = "the script would hold %s coefficients, and at most %s are allowed; use fewer taps or events"
		return File{}, param.Errorf("format", format, param.Brief(float64(numbers)), param.Brief(maxScriptNumbers))
	}
	write := func(w io.Writer, r *engine.Result) error { return l.writeCurveScript(w, s, r) }
	return File{ContentType: l.contentType, Memory: bytesPerNumber * numbers, Write: write}, nil
}

// cannotSimulate says why a script could not give the lab's learning curve, and what to do instead.
func cannotSimulate(format string, args ...any) error {
	return param.Errorf("format", "no script can make this learning curve from its own signals, because %s; "+
		"export the script that repeats the first run instead", fmt.Sprintf(format, args...))
}

func checkCurveFilters(p *engine.Plan) error {
	if p.Problem().Landscape != nil {
		return errLandscape
	}
	for i, name := range p.Names {
		switch {
		case p.Descriptions[i].Blind:
			return cannotSimulate("%s is blind, and the lab measures its error at a delay and a phase that it finds in each run", name)
		case filter.EstimationSamplesOf(p.Stages[0].Filters[i]) > 0:
			return cannotSimulate("the curve of %s is that of one run's estimates of R and p", name)
		case followsPlant(p, i):
			return cannotSimulate("%s needs the optimum at every sample when the plant is text in n", name)
		}
	}
	return nil
}

func (l language) writeCurveScript(w io.Writer, s curveScript, r *engine.Result) error {
	if s.Sampled {
		code, err := l.newSignalCode(r.Plan)
		if err != nil {
			return err
		}
		s.signalCode = code
	}
	for i, result := range r.Filters {
		f, err := l.newScriptFilter(r, i, slices.Concat(curveNames, s.names)...)
		if err != nil {
			return err
		}
		s.Filters = append(s.Filters, f)
		s.Lab = append(s.Lab, steadyText(result))
	}
	return l.curveTemplate.Execute(w, s)
}

func steadyText(f engine.FilterResult) string {
	switch {
	case !param.Finite(float64(f.SteadyMSE)):
		return "it diverges"
	case f.SteadyError > 0:
		return fmt.Sprintf("%.4g +/- %.2g", f.SteadyMSE, f.SteadyError)
	}
	return fmt.Sprintf("%.4g", f.SteadyMSE)
}
