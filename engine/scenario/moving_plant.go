package scenario

import (
	"errors"
	"fmt"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine/param"
	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

const (
	// longestPlant is the most taps of a plant that is text, as it is of one that is a list.
	longestPlant = 16384
	// mostPlantValues bounds the table of a moving plant to 256 MB.
	mostPlantValues = 1 << 24
)

// compilePlant checks a plant that is text in n.
func compilePlant(text string) (*rule.Function, error) {
	function, err := rule.CompileFunction(text)
	if err != nil {
		return nil, plantError(err)
	}
	if function.Len > longestPlant {
		return nil, param.Predicatef("plant", "has %d taps, and at most %d are allowed", function.Len, longestPlant)
	}
	return function, nil
}

func plantError(err error) error {
	fault, ok := errors.AsType[*rule.Fault](err)
	if !ok {
		return err
	}
	return &param.Error{Path: "plant", Reason: fault.Error(), Predicate: "cannot be read. " + fault.Message}
}

// plantTable holds the taps of a plant at each instant in turn.
type plantTable struct {
	values  []complex128
	taps    int
	formula string
}

// tabulatePlant returns the plant at the instants from … to−1.
func tabulatePlant(function *rule.Function, from, to int) (*plantTable, error) {
	values, err := function.Tabulate(from, to)
	if err != nil {
		return nil, plantError(err)
	}
	isBad := func(tap complex128) bool {
		return !(max(real(tap), -real(tap), imag(tap), -imag(tap)) <= param.Largest)
	}
	if i := slices.IndexFunc(values, isBad); i >= 0 {
		return nil, param.Predicatef("plant", "has a tap that is undefined, or above %g in size, at n = %d",
			param.Largest, from+i/function.Len)
	}
	return &plantTable{values: values, taps: function.Len, formula: function.Text}, nil
}

// at returns the taps at instant n. The plant holds still before the first instant and after the last.
func (t *plantTable) at(n int) []complex128 {
	start := max(0, min(n*t.taps, len(t.values)-t.taps))
	return t.values[start:][:t.taps]
}

// list returns the taps at instant n as a parameter.
func (t *plantTable) list(n int, isComplex bool) param.List {
	components := 1
	if isComplex {
		components = 2
	}
	return param.Separate(param.Interleave(t.at(n), components), components)
}

// movingPlant is the blueprint of d(n) = Σₖ hₖ(n)·x(n−k) + noise. Its line has the plant as it is at
// the last sample, and the model's Wiener problem is that of the line.
type movingPlant struct {
	line     delayLine
	function *rule.Function
}

func newMovingPlant(line delayLine, function *rule.Function) (Blueprint, error) {
	if function.Len*line.in.Samples > mostPlantValues {
		return nil, param.Predicatef("plant", "has %d taps that change with n, so the run can have at most %d samples",
			function.Len, mostPlantValues/function.Len)
	}
	return movingPlant{line: line, function: function}, nil
}

// Model implements Blueprint.
func (p movingPlant) Model() (*Model, error) {
	samples := p.line.in.Samples
	table, err := tabulatePlant(p.function, 0, samples)
	if err != nil {
		return nil, err
	}
	model, err := p.line.Model()
	if err != nil {
		return nil, err
	}
	moving := slices.Clone(p.line.mix)
	moving[0].d.moving = table
	model.recipe = moving
	model.Stationary = false

	problem := model.Problem
	peakGain := 0.0
	for n := range samples {
		peakGain = max(peakGain, real(cmplxs.Dot(table.at(n), table.at(n))))
	}
	problem.Motion = &theory.Motion{
		OptimumAt: p.optimumAt(problem, table),
		MovesJmin: p.tailTaps() > 0,
		PeakPower: problem.Jmin + peakGain*problem.InputPower(),
	}
	note := fmt.Sprintf("The plant changes with n. The Wiener solution and Jmin shown are those of the last sample, n = %d.", samples-1)
	model.Notes = append(model.Notes, note)
	return model, nil
}

// tailTaps counts the taps of the plant that the filter lacks.
func (p movingPlant) tailTaps() int { return max(0, p.function.Len-p.line.in.Taps) }

// optimumAt uses that the optimum is linear in the conjugate of the plant. A tap that the filter has
// moves its own weight. Any other moves the weights by the best prediction of its input from theirs.
func (p movingPlant) optimumAt(problem *theory.Problem, table *plantTable) func(n int) []float64 {
	in := p.line.in
	predictors := make([][]complex128, p.tailTaps())
	for k := range predictors {
		oneTap := mix{{stream: inputStream, process: p.line.mix[0].process, x: direct, d: delayed(in.Taps + k)}}
		predictors[k] = param.Separate(problem.OptimumFor(oneTap.moments(in).P), in.Components).Values()
	}
	last := table.at(in.Samples - 1)
	return func(n int) []float64 {
		optimum := param.Separate(problem.Optimum, in.Components).Values()
		for k, tap := range table.at(n) {
			change := cmplx.Conj(tap - last[k])
			if k < in.Taps {
				optimum[k] += change
			} else {
				cmplxs.AddScaled(optimum, change, predictors[k-in.Taps])
			}
		}
		return param.Interleave(optimum, in.Components)
	}
}

// Cost implements Blueprint.
func (p movingPlant) Cost() Cost {
	// The text is compiled for the shape, to resolve the scenario, and for the blueprint.
	const compilations = 3
	in, cost := p.line.in, p.line.Cost()
	samples, taps, tail := float64(in.Samples), float64(p.function.Len), float64(p.tailTaps())
	compiling, perInstant := p.function.Work()
	cost.Analysis = (1+tail)*cost.Analysis + compilations*compiling + samples*(perInstant+2*scalarWork*taps)
	if in.Modes {
		// Steepest descent turns the optimum into modes at each sample.
		cost.Analysis += samples * in.size() * (2*in.size() + 20*scalarWork)
	}
	cost.Held += 2*samples*taps + 2*tail*float64(in.Taps)
	cost.Sample += 2 * scalarWork
	return cost
}
