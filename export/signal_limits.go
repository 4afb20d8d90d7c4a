package export

import (
	"math/cmplx"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/scenario"
)

// This file says which signals a script can make, and how early it must start them.

// longestRinging is the most samples that a script waits for a filter with feedback to settle.
const longestRinging = 200_000

// scenarioStages returns the stages that begin with a new scenario.
func scenarioStages(p *engine.Plan) []engine.Stage {
	return slices.CompactFunc(slices.Clone(p.Stages), func(a, b engine.Stage) bool { return a.Model == b.Model })
}

// checkSignals refuses those whose statistics a script would get wrong. At an event, a script changes from
// one signal to another, and the lab changes a filter's coefficients. Those differ if the filter has feedback.
func checkSignals(p *engine.Plan) error {
	first := p.Stages[0].Model.Construction()
	if first.Sources == nil && first.Snapshots == nil {
		return cannotSimulate("the signals are recorded")
	}
	for _, stage := range scenarioStages(p) {
		now := stage.Model.Construction()
		if len(now.Sources) != len(first.Sources) || len(now.Snapshots) != len(first.Snapshots) {
			return cannotSimulate("an event changes how the signals are made")
		}
		for i, source := range now.Sources {
			if err := checkSource(source, first.Sources[i]); err != nil {
				return err
			}
		}
		if !slices.EqualFunc(withFeedback(now.Desired), withFeedback(first.Desired), sameFilter) {
			return cannotSimulate("an event changes a plant that has feedback")
		}
		isCorrelated := stage.Model.Problem.Spread() > 1+1e-9
		if now.Vectors != "" && now.Vectors != "gaussian" && isCorrelated {
			return cannotSimulate("independent regressors that are neither Gaussian nor white depend on how the lab factors R")
		}
	}
	if leadOf(p) >= longestRinging {
		return cannotSimulate("a pole is so near the unit circle that they would take over %d samples to settle", longestRinging)
	}
	return nil
}

func checkSource(now, first scenario.Source) error {
	switch {
	case now.Process.Recorded():
		return cannotSimulate("the %s has a recording", now.Name)
	case !slices.Equal(now.Process.AR, first.Process.AR):
		return cannotSimulate("an event changes the poles of the %s", now.Name)
	}
	return nil
}

func withFeedback(terms []scenario.Term) []scenario.Term {
	return slices.DeleteFunc(slices.Clone(terms), func(t scenario.Term) bool { return len(t.Feedback) == 0 })
}

func sameFilter(a, b scenario.Term) bool {
	return slices.Equal(a.Taps, b.Taps) && slices.Equal(a.Feedback, b.Feedback)
}

// ringing returns how long the impulse response of 1/(1 + a₁z⁻¹ + …) takes to fall to 10⁻⁴ of its peak.
// A signal that starts so early lacks about 10⁻⁸ of its power. It gives up at longestRinging.
func ringing(a []complex128) int {
	response := []complex128{1}
	peak, negligible := 1.0, 0
	for negligible < len(a) && len(response) < longestRinging {
		var value complex128
		for k, coefficient := range a[:min(len(a), len(response))] {
			value -= coefficient * response[len(response)-1-k]
		}
		response = append(response, value)
		peak = max(peak, cmplx.Abs(value))
		negligible++
		if cmplx.Abs(value) > 1e-4*peak {
			negligible = 0
		}
	}
	return len(response) - 1
}

// leadOf returns how many samples before n = 0 a script needs, for its signals to be stationary by then.
// Every stage has the poles of the first, as checkSignals makes sure.
func leadOf(p *engine.Plan) int {
	first := p.Stages[0].Model.Construction()
	var poles, zeros, paths int
	for _, source := range first.Sources {
		poles = max(poles, ringing(source.Process.AR))
	}
	for _, term := range first.Desired {
		poles += ringing(term.Feedback)
	}
	for _, stage := range scenarioStages(p) {
		c := stage.Model.Construction()
		for _, source := range c.Sources {
			zeros = max(zeros, len(source.Process.MA))
		}
		for _, term := range c.Desired {
			paths = max(paths, term.Delay+len(term.Taps)-1)
		}
		for _, term := range slices.Concat(c.Lines...) {
			paths = max(paths, term.Delay+len(term.Taps)-1+p.Taps-1)
		}
	}
	return poles + zeros + paths
}

// numbersOfSignals counts the coefficients from which a script makes its signals.
func numbersOfSignals(p *engine.Plan) (numbers int) {
	for _, stage := range scenarioStages(p) {
		c := stage.Model.Construction()
		for _, source := range c.Sources {
			numbers += len(source.Process.AR) + len(source.Process.MA) + 3*len(source.Process.Tones)
		}
		for _, term := range slices.Concat(c.Desired, slices.Concat(c.Lines...)) {
			numbers += len(term.Taps) + len(term.Feedback)
		}
		for _, draws := range c.Snapshots {
			numbers += len(draws.Gains) * (p.Taps + 1)
		}
		if c.Vectors != "" {
			numbers += p.Taps * (p.Taps + 1)
		}
	}
	return numbers * p.Components
}
