package engine

import (
	"slices"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/param"
)

// Result is what an experiment gave. A value that is infinite or undefined is NaN or ±Inf here,
// and null in JSON.
type Result struct {
	Version    int        `json:"version"`
	Experiment Experiment `json:"experiment"`
	// Wiener is the solution in force at the end of the window; nil for a landscape.
	Wiener  *Wiener        `json:"wiener"`
	Filters []FilterResult `json:"filters"`
	// Signals are the first run's.
	Signals *Signals  `json:"signals,omitzero"`
	Notes   []string  `json:"notes"`
	Sweep   []*Result `json:"sweep,omitzero"`

	Plan *Plan `json:"-"`
	// Variable is the trace that the detail asked for. It is empty until the job is done.
	Variable VariableTrace `json:"-"`
	// Errors is the trace of weight errors that the detail asked for. It too is empty until then.
	Errors ErrorTrace `json:"-"`
	// Runs and Samples say how much of the plan a snapshot covers.
	Runs, Samples int `json:"-"`
}

// Wiener is the exact analysis of the problem.
type Wiener struct {
	Weights      param.List   `json:"weights"`
	Jmin         param.Number `json:"jmin"`
	DesiredPower param.Number `json:"desiredPower"`
	// R is the first row of the correlation matrix.
	R           param.List   `json:"r"`
	P           param.List   `json:"p"`
	Eigenvalues param.Series `json:"eigenvalues"`
	Spread      param.Number `json:"spread"`
	Limits      Limits       `json:"limits"`
	// ArrayWeights are the MVDR solution, for the elements of a constrained array.
	ArrayWeights param.List `json:"arrayWeights,omitzero"`
}

// Limits are 2/λmax, 2/tr R and the Gaussian mean-square bound. With the convention 2mu, each is halved.
type Limits struct {
	Mean       param.Number `json:"mean"`
	Trace      param.Number `json:"trace"`
	MeanSquare param.Number `json:"meanSquare"`
}

// Signals are one run's input at the first tap, and its desired signal.
type Signals struct {
	X param.List `json:"x"`
	D param.List `json:"d"`
}

// Signal returns the first run's x or d, or a filter's y or e. It is absent unless signals were recorded.
func (r *Result) Signal(filter int, name rune) param.List {
	if r.Signals == nil {
		return param.List{}
	}
	switch name {
	case 'x':
		return r.Signals.X
	case 'd':
		return r.Signals.D
	case 'y':
		return r.Filters[filter].FirstRun.Y
	case 'e':
		return r.Filters[filter].FirstRun.E
	}
	return param.List{}
}

// FilterResult is what one filter did. From DivergedAt on, its means over runs are undefined.
type FilterResult struct {
	Name string `json:"name"`
	// MSE is the mean over runs of |e(n)|²; for steepest descent, the exact J.
	MSE       param.Series `json:"mse,omitzero"`
	SteadyMSE param.Number `json:"steadyMSE"`
	// SteadyError is the standard error of SteadyMSE, from the scatter between runs.
	SteadyError   param.Number `json:"steadyError"`
	Misadjustment param.Number `json:"misadjustment"`
	Settled       bool         `json:"settled"`
	Outcome       string       `json:"outcome"`
	MeanWeights   param.List   `json:"meanWeights"`
	DivergedRuns  int          `json:"divergedRuns"`
	DivergedAt    *int         `json:"divergedAt"`
	// BurstRuns counts the runs that did not diverge, but had an |e|² 100 times the natural scale.
	BurstRuns       int          `json:"burstRuns"`
	Multiplications param.Number `json:"multiplications"`
	// CleanMSE is the mean squared gap, over the window, between the clean signal and its estimate.
	CleanMSE *param.Number `json:"cleanMSE,omitzero"`
	// CleanError is its standard error, from the scatter between runs.
	CleanError      *param.Number `json:"cleanError,omitzero"`
	SymbolErrorRate *param.Number `json:"symbolErrorRate,omitzero"`
	// SNR is set if the clean signal is known.
	SNR *SNR `json:"snr,omitzero"`
	// ArrayWeights are those that MeanWeights give the elements of a constrained array.
	ArrayWeights param.List `json:"arrayWeights,omitzero"`
	// Receiver is set if the filter equalises a channel.
	Receiver *Receiver `json:"receiver,omitzero"`
	FirstRun FirstRun  `json:"firstRun"`
	Trace    *Trace    `json:"trace,omitzero"`
	Theory   *Theory   `json:"theory"`

	// Finding is what happened to the filter, and why. Settled and Outcome come from it.
	Finding diagnose.Finding `json:"-"`
	// Remark says where the lab's filter did other than the textbook's, if it did.
	Remark string `json:"-"`
	// SINR is that of an array's final weights, as a ratio of powers. It is the mean over the sampled runs.
	SINR diagnose.Estimate `json:"-"`
	// Cloud holds the final weights of the sampled runs.
	Cloud Weights `json:"-"`

	// predictedSettling is set in a summary, which has no curve from which to find it.
	predictedSettling *float64
}

// FirstRun is the first run alone. Steepest descent has no Y or E.
type FirstRun struct {
	Weights param.List `json:"weights"`
	// Feedback holds the final coefficients of an IIR filter's feedback, or of a decision-feedback equaliser's.
	Feedback param.List `json:"feedback,omitzero"`
	Y        param.List `json:"y,omitzero"`
	E        param.List `json:"e,omitzero"`
}

// Trace follows a filter at the instants N.
type Trace struct {
	N        []int   `json:"n"`
	Mean     Weights `json:"mean,omitzero"`
	FirstRun Weights `json:"firstRun"`
	// PredictedMean is E w by theory, as far as that applies.
	PredictedMean Weights `json:"predictedMean,omitzero"`
	// Drift is how far the first run's optimum has wandered.
	Drift       Weights      `json:"drift,omitzero"`
	WeightError param.Series `json:"weightError,omitzero"`
	// ISI is the mean over the runs of the residual intersymbol interference.
	ISI param.Series `json:"isi,omitzero"`
	// Median, Low and High are the 50%, 10% and 90% points of |e|² over the sampled runs.
	// At the last instant, which follows the last sample, they are those of that sample.
	Median param.Series `json:"median,omitzero"`
	Low    param.Series `json:"low,omitzero"`
	High   param.Series `json:"high,omitzero"`
}

// Theory is what was predicted.
type Theory struct {
	Basis         string       `json:"basis"`
	MSE           param.Series `json:"mse,omitzero"`
	SteadyMSE     param.Number `json:"steadyMSE"`
	Misadjustment param.Number `json:"misadjustment"`
	// TimeConstants are those of the mean weights, in samples, in the order of the eigenvalues.
	TimeConstants param.Series `json:"timeConstants,omitzero"`
	SNR           *SNR         `json:"snr,omitzero"`
	// MSETimeConstant is that of the slowest part of the learning curve, in samples.
	MSETimeConstant *param.Number `json:"mseTimeConstant,omitzero"`
	// SmallStep is the misadjustment by the small-step approximation ½μ·tr R.
	SmallStep *param.Number `json:"smallStep,omitzero"`
	// Usual is the small-step theory of most lecture courses.
	Usual *Theory `json:"usual,omitzero"`
	// FirstOrder is the misadjustment to first order in μ, with no independence assumption.
	FirstOrder *param.Number `json:"firstOrder,omitzero"`
}

// Weights is a series of weight vectors, with complex entries interleaved.
type Weights struct {
	Values           []float64
	Size, Components int
}

// Len returns the number of vectors.
func (w Weights) Len() int {
	if w.Size == 0 {
		return 0
	}
	return len(w.Values) / w.Size
}

// IsZero reports whether there are none.
func (w Weights) IsZero() bool { return w.Values == nil }

// At returns vector k.
func (w Weights) At(k int) []float64 { return w.Values[k*w.Size:][:w.Size] }

// List returns vector k, or an absent list if it is undefined.
func (w Weights) List(k int) param.List {
	if slices.ContainsFunc(w.At(k), func(v float64) bool { return !param.Finite(v) }) {
		return param.List{}
	}
	return param.Separate(w.At(k), w.Components)
}

// MarshalJSON implements json.Marshaler.
func (w Weights) MarshalJSON() ([]byte, error) { return param.Encode(w), nil }
