package diagnose

import (
	"adaptlab/engine/filter"
	"adaptlab/engine/theory"
)

// Evidence is what is known of one filter in one experiment.
type Evidence struct {
	// Description describes the filter's algorithm.
	Description filter.Description
	// Stages are the stretches between the events that affect this filter. The first starts at 0.
	Stages []Stage
	// Start holds the weights at n = 0.
	Start []float64
	// Scale is the natural size of |e|²: the larger of σd² and J at the start.
	Scale float64
	// Signals describes the data in the steady-state window.
	Signals Signals
	// Measured is what the experiment gave.
	Measured Measurement
	// Reception is nil unless the filter is one that it describes.
	Reception *Reception
	// PredictedMSE returns the learning curve by theory, or nil. It is called only if it is needed.
	PredictedMSE func() ([]float64, error)
	// HasPredictedCurve says that the result holds that curve. Only then are the two compared along their length.
	HasPredictedCurve bool
	// Trials makes extra runs.
	Trials Trials
	// Recording is nil unless the experiment is a recorded one, and advice is wanted.
	Recording *Recording
}

// Stage is the filter and its problem from one instant until the next event.
type Stage struct {
	From      int
	Algorithm filter.Algorithm
	Problem   *theory.Problem
	Control   filter.WeightControl
}

// Signals says which assumptions of the usual theory hold.
type Signals struct {
	// Stationary is false for recordings, chirps and impulses.
	Stationary bool
	// Independent and Gaussian describe the regressors.
	Independent, Gaussian bool
	// NonGaussianNoise is about the part of d that x does not hold.
	NonGaussianNoise bool
	// ColouredError reports whether the colour of the optimal error moves the misadjustment.
	ColouredError func() bool
}

// Measurement summarises an ensemble of runs of one filter.
type Measurement struct {
	Runs int
	// MSE is the mean of |e|² over the runs, at each sample.
	MSE []float64
	// The steady-state window is the samples WindowFrom … WindowTo−1.
	WindowFrom, WindowTo int
	// SteadyMSE is the mean over the window. SteadyError is its standard error, from the scatter
	// between runs, and is NaN for one run.
	SteadyMSE, SteadyError float64
	// MeanWeights is the mean over the runs after the last sample, or nil if a run diverged.
	MeanWeights []float64
	// DivergedAt is the first sample at which a run diverged. It counts only if DivergedRuns > 0.
	DivergedRuns, DivergedAt int
	BurstRuns                int
}

// Trial is an extra ensemble of the filter alone, which the user does not see. Its first runs have
// the same signals as the experiment's. Events after the steady-state window are left out.
type Trial struct {
	Runs, Samples int
	// WindowFrom starts the trial's steady-state window, which ends with the trial.
	WindowFrom int
	// FromOptimum runs only the stage in force in the window, and starts it from its optimum.
	FromOptimum bool
	// Change alters a copy of the algorithm in each stage. It may be nil.
	Change func(filter.Algorithm)
}

// Trials is the engine, as far as a diagnosis needs it.
type Trials interface {
	// Work returns what a trial would cost, in multiplications.
	Work(Trial) float64
	// Run makes the trial. It fails only if the job is abandoned.
	Run(Trial) (Measurement, error)
}

// freezeAround describes the freeze of which a frozen stage is part.
func (e *Evidence) freezeAround(stage int) Freeze {
	for stage > 0 && e.Stages[stage-1].Control.Frozen {
		stage--
	}
	freeze := Freeze{From: e.Stages[stage].From}
	for _, s := range e.Stages[stage:] {
		if !s.Control.Frozen {
			freeze.To = s.From
			break
		}
		if s.Control.Cleared && freeze.ClearedAt == 0 {
			freeze.ClearedAt = s.From
		}
	}
	return freeze
}

// weightEventAt says what is done to the weights as a stage begins, or returns "".
func (e *Evidence) weightEventAt(stage int) string {
	control := e.Stages[stage].Control
	switch {
	case stage == 0:
		return ""
	case control.Cleared:
		return "cleared"
	case control.Frozen == e.Stages[stage-1].Control.Frozen:
		return ""
	case control.Frozen:
		return "frozen"
	}
	return "released"
}

// stageAt returns the index of the stage in force at instant n.
func (e *Evidence) stageAt(n int) int {
	index := 0
	for index+1 < len(e.Stages) && e.Stages[index+1].From <= n {
		index++
	}
	return index
}
