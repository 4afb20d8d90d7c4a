package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/diagnose"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// Remedy is a change to an experiment that has been run, and seen to work.
type Remedy struct {
	// Label is the text of its button, and Help says what a click will change.
	Label string `json:"label"`
	Help  string `json:"help"`
	// Mu is the new step of the filters, which replaces any events on their steps. 0 leaves them alone.
	Mu float64 `json:"mu,omitzero"`
	// Samples is the new length of the run, with the default window. 0 leaves both alone.
	Samples int `json:"samples,omitzero"`
	// Changes follow a finding's advice on a recording. Advice is its sentence, which no frame has.
	Changes []diagnose.Change `json:"changes,omitzero"`
	Advice  string            `json:"advice,omitzero"`
}

// RemedySearch looks for a Remedy.
type RemedySearch struct {
	Experiment engine.Experiment
	Host       engine.Host
	// Filters are those that are to settle. They share one step size.
	Filters []int
	// Hidden lists the filters that are not drawn. The run is made long enough for the others too, if it can be.
	Hidden []int
	// Run does the job of a plan.
	Run func(*engine.Plan, engine.Detail) (*engine.Result, error)

	plan *engine.Plan
	// present is the result of the experiment as it is.
	present *engine.Result
	// allowance is the work that is left.
	allowance float64
}

const (
	longestRemedy = 200_000
	// A search may take as long as 16 runs of the experiment, but from one to three seconds of a core:
	// each open page starts it unasked.
	leastSearchWork = 2e10
	mostSearchWork  = 6e10
	searchRuns      = 16
	// stepsToTry halve each time.
	stepsToTry = 8
)

// Find returns a remedy, or nil if none was seen to work.
func (s RemedySearch) Find() (*Remedy, error) {
	if len(s.Filters) == 0 || slices.Min(s.Filters) < 0 || slices.Max(s.Filters) >= len(s.Experiment.Filters) {
		return nil, param.Errorf("filters", "%s does not list filters of the experiment", param.Quote(s.Filters))
	}
	var err error
	s.plan, err = engine.Prepare(s.Experiment, s.Host)
	if err != nil {
		return nil, err
	}
	s.allowance = min(max(leastSearchWork, searchRuns*s.plan.Work()), mostSearchWork)
	if budget := s.Host.Budget.Work; budget > 0 {
		s.allowance = min(s.allowance, budget)
	}
	if s.plan.IsRecorded() {
		remedy, isFinal, err := s.adviceOnRecording()
		if isFinal {
			return remedy, err
		}
	}
	// A longer run alone is the smallest change, so it comes first.
	for _, mu := range append([]float64{0}, s.candidateSteps()...) {
		remedy, err := s.lengthenUntilSettled(Remedy{Mu: mu})
		if remedy != nil || err != nil {
			return remedy, err
		}
	}
	return nil, nil
}

// adviceOnRecording returns the remedy for the first visible filter that has advice. That is final
// unless there is none, and a filter has trouble which a smaller step may yet cure.
func (s *RemedySearch) adviceOnRecording() (remedy *Remedy, isFinal bool, err error) {
	result, err := s.Run(s.plan, engine.Detail{Diagnosis: diagnose.WithAdvice})
	if err != nil {
		return nil, true, err
	}
	for i, f := range result.Filters {
		advice := f.Finding.Advice
		if advice.Setting != diagnose.NoSetting && !slices.Contains(s.Hidden, i) {
			const help = "The lab has tried this, and seen it work."
			return &Remedy{Label: advice.Label(), Help: help, Changes: advice.Changes, Advice: advice.Sentence(f.Name)}, true, nil
		}
	}
	return nil, !isCurable(worstFinding(result, s.Filters)), nil
}

// candidateSteps starts from half the lowest limit, since the largest safe step needs the shortest run.
func (s *RemedySearch) candidateSteps() (steps []float64) {
	var bounds []float64
	for _, i := range s.Filters {
		for _, stage := range s.plan.Stages {
			if _, hasStep := filter.StepOf(stage.Filters[i]); !hasStep {
				return nil
			}
			bounds = append(bounds, stepBound(stage.Filters[i], stage))
		}
	}
	mu := slices.Min(bounds)
	for range stepsToTry {
		mu /= 2
		steps = append(steps, param.Round(mu, 2))
	}
	return steps
}

// stepBound returns an algorithm's lowest limit. Where it has none, that is taken to be 16 times its default
// step. A typed rule has no default either, and its present step serves.
func stepBound(algorithm filter.Algorithm, stage engine.Stage) float64 {
	problem := stage.Model.Problem
	if limits := filter.LimitsOf(algorithm, problem); len(limits) > 0 {
		return limits[len(limits)-1].Value
	}
	present, _ := filter.StepOf(algorithm)
	return cmp.Or(16*filter.DefaultStep(algorithm, problem), present)
}

// lengthenUntilSettled tries a remedy on runs of doubling length. It returns nil if the filters
// have trouble, or have not settled in the longest run that can be tried.
func (s *RemedySearch) lengthenUntilSettled(remedy Remedy) (*Remedy, error) {
	var best *Remedy
	for samples := s.plan.Samples; ; {
		result, err := s.try(remedy)
		if result == nil {
			return best, err
		}
		own := worstFinding(result, s.Filters)
		if own.Outcome.Trouble() || own.Cause == diagnose.TroubleInTrial || own.Cause == diagnose.UnstableInTheory {
			return best, nil
		}
		others := worstFinding(result, s.otherFiltersWithoutTrouble(result))
		isChange := remedy.Mu > 0 || remedy.Samples > 0
		if !isChange {
			s.present = result
		}
		if remedy.Mu > 0 && s.harmsReceiver(result) {
			return best, nil
		}
		if isChange && isCured(own) {
			best = remedy.labelled(own)
		}
		if isCured(own) && (!isChange || isCured(others) && !s.hasMuchTransientLeft(result)) {
			return best, nil
		}
		// A recording cannot be made longer, and five time constants are needed at least.
		samples = int(param.Round(2*float64(samples), 2))
		if s.plan.Shape.Samples > 0 || samples > longestRemedy || 5*own.TimeConstant > longestRemedy || own.Cause == diagnose.ZeroStep {
			return best, nil
		}
		if best != nil && samples > 16*s.plan.Samples {
			return best, nil
		}
		remedy.Samples = samples
	}
}

// isCured accepts a filter that has no floor to settle on, and one on signals that have no steady state.
func isCured(f diagnose.Finding) bool {
	return f.Outcome <= diagnose.Settled || f.Cause == diagnose.NotStationary || f.Cause == diagnose.NoFloor
}

// harmsReceiver reports whether a receiver settles over 1 dB above its present MSE. A large step can
// make one that learns from wrong decisions settle quickly, on a useless equaliser.
func (s *RemedySearch) harmsReceiver(result *engine.Result) bool {
	const oneDecibel = 1.26
	return s.present != nil && slices.ContainsFunc(s.Filters, func(i int) bool {
		after := result.Filters[i].Finding
		before := s.present.Filters[i].Finding
		return after.Reception != nil && after.Outcome == diagnose.Settled && after.MSE.Value > oneDecibel*before.MSE.Value
	})
}

// hasMuchTransientLeft reports whether a filter has only just come within 1 dB, so that its curve still slopes.
func (s *RemedySearch) hasMuchTransientLeft(result *engine.Result) bool {
	return slices.ContainsFunc(s.Filters, func(i int) bool {
		finding := result.Filters[i].Finding
		return finding.Cause == diagnose.Transient && finding.Misadjustment().Value > 0.1
	})
}

func (s *RemedySearch) otherFiltersWithoutTrouble(result *engine.Result) (others []int) {
	for i := range result.Filters {
		isOther := !slices.Contains(s.Filters, i) && !slices.Contains(s.Hidden, i)
		if isOther && !worstFinding(result, []int{i}).Outcome.Trouble() {
			others = append(others, i)
		}
	}
	return others
}

// worstFinding looks at some filters, in the experiment and in each case of its sweep.
func worstFinding(result *engine.Result, filters []int) (worst diagnose.Finding) {
	for _, one := range append([]*engine.Result{result}, result.Sweep...) {
		for _, i := range filtersIn(one, filters) {
			finding := one.Filters[i].Finding
			if isCured(worst) && !isCured(finding) || isCured(worst) == isCured(finding) && finding.Outcome > worst.Outcome {
				worst = finding
			}
		}
	}
	return worst
}

// try runs the experiment with a remedy. The result is nil if that is too much work, or is refused.
func (s *RemedySearch) try(remedy Remedy) (*engine.Result, error) {
	e, err := remedy.Apply(s.Experiment, s.Filters)
	if err != nil {
		return nil, err
	}
	plan, err := engine.Prepare(e, s.Host)
	if _, refused := errors.AsType[*param.Error](err); refused {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	// One try may take only half of what is left, so that others can follow it.
	if plan.Work() > s.allowance/2 {
		return nil, nil
	}
	s.allowance -= plan.Work()
	return s.Run(plan, engine.Detail{Diagnosis: diagnose.OutcomeOnly, SweepSummaries: true})
}

// Apply returns the experiment as the remedy's button changes it.
func (r Remedy) Apply(e engine.Experiment, filters []int) (engine.Experiment, error) {
	if r.Samples > 0 {
		e.Samples = &r.Samples
		e.Window = nil
	}
	if r.Mu == 0 {
		return e.WithChanges(r.Changes)
	}
	for _, i := range filters {
		path := e.StepPath(i)
		e.Events = slices.DeleteFunc(slices.Clone(e.Events), func(event engine.Event) bool { return event.Parameter == path })
		var err error
		e, err = e.With(path, r.Mu)
		if err != nil {
			return e, err
		}
	}
	return e, nil
}

// labelled words the remedy, which gave the finding.
func (r Remedy) labelled(finding diagnose.Finding) *Remedy {
	change := "μ = " + param.Brief(r.Mu)
	switch {
	case r.Mu == 0:
		r.Label = "Run longer"
		change = fmt.Sprint(r.Samples, " samples")
	case finding.Outcome == diagnose.Settled:
		r.Label = "Use a step that settles"
	default:
		r.Label = "Use a step that does not burst"
	}
	if r.Mu > 0 && r.Samples > 0 {
		change += fmt.Sprint(" and ", r.Samples, " samples")
	}
	r.Help = "The lab has tried " + change + ", and seen it work."
	return &r
}
