package filter

import (
	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

// Algorithm is an update rule and its parameters. It must be Stated. The other interfaces in this
// file are optional, and each algorithm's file asserts the ones that it satisfies.
//
// Their getters need an algorithm whose defaults Resolve has filled in, as those of a plan are.
// Their setters change the receiver, so call them on a copy from param.Clone.
type Algorithm interface {
	// Describe states the rule for a filter of the given length.
	Describe(taps int) Description
	// Resolve fills in the defaults that depend on the data, and rejects data that the rule cannot
	// take. It may replace a pointer field, but must not change the value that one points to.
	Resolve(p *theory.Problem) error
}

// Stated is an algorithm that is written in the notation of package rule. ParametersOf gives the
// rule's parameters.
type Stated interface {
	Algorithm
	// RuleText may depend on the algorithm's fields. Only a Guarded one may use those that events can change.
	RuleText() rule.Text
}

// Guarded is an algorithm that does more over a whole run than its RuleText says.
type Guarded interface {
	Stated
	// GuardedRule returns one rule for a whole run, given the algorithm as it is set in each stage.
	// It has each term that an event turns on, and the safeguards of the Go that the notation can state.
	GuardedRule(stages []Algorithm) rule.Text
}

// Tuned is an algorithm that is written in Go too, for speed. The Go is what runs, and a test holds it to the rule.
type Tuned interface {
	Algorithm
	// NewFilter returns the state for one block of runs. Events change the algorithm's fields
	// between calls of Adapt, so the filter must read them in each call.
	NewFilter(ws *Workspace) Filter
}

// Filter is the state of one algorithm in each run of a block.
type Filter interface {
	// Adapt takes the samples from … to−1 and leaves their errors in Workspace.E.
	Adapt(from, to int)
	// Weights returns the weights in force, laid out [tap][lane]. Unless the rule is Deterministic,
	// the caller must call it after each Adapt, before it changes the workspace or saves its arena.
	Weights() []float64
}

// Warner is a filter that may have something to tell the user when its runs are over.
type Warner interface {
	// Warning returns a clause to follow the filter's name, or "".
	Warning() string
}

// StepSized is an algorithm with a step size μ.
type StepSized interface {
	// StepSize returns μ, and whether the update uses it. A line search does not.
	StepSize() (mu float64, inUse bool)
	SetStepSize(mu float64)
}

// StepOf returns the step size of an algorithm. It returns 0 and false if the update uses none.
func StepOf(a Algorithm) (mu float64, ok bool) {
	stepSized, ok := a.(StepSized)
	if !ok {
		return 0, false
	}
	mu, inUse := stepSized.StepSize()
	if !inUse {
		return 0, false
	}
	return mu, true
}

// UsesField is false for a field that the algorithm declares and ignores, as a line search does its step.
func UsesField(a Algorithm, name string) bool {
	_, hasStep := StepOf(a)
	return hasStep || name != "mu"
}

// Limited is an algorithm whose step size has stability limits.
type Limited interface {
	// Limits lists them from the largest down. A limit that needs unknown eigenvalues is NaN.
	// They bound the whole step, and LimitsOf restates them in the algorithm's convention.
	Limits(p *theory.Problem) []Limit
}

// Predictor is an algorithm with a theory of its learning curve.
type Predictor interface {
	// Predict returns the best theory that the lab has, or nil where it does not apply.
	Predict(p *theory.Problem) *theory.Dynamics
}

// UsualPredictor is an algorithm for which lecture courses give a simpler theory than Predict's.
type UsualPredictor interface {
	// PredictUsual returns that theory, or nil where it does not apply.
	PredictUsual(p *theory.Problem) *theory.Dynamics
}

// WithMomentum is an algorithm that can add a share α of its last step to the next.
type WithMomentum interface {
	// MomentumFactor returns α, which is 0 for no momentum.
	MomentumFactor() float64
}

// Leaky is an algorithm that can shrink its weights by 1 − μγ at each update.
type Leaky interface {
	// Leakage returns γ, which is 0 for no leak.
	Leakage() float64
	SetLeakage(gamma float64)
}

// Blockwise is an algorithm that can update once for a block of samples, by the mean of their gradients.
type Blockwise interface {
	BlockLength() int
}

// Regularised is an algorithm that adds a fixed ε to the input energy by which it divides its step.
type Regularised interface {
	Regulariser() float64
	SetRegulariser(eps float64)
}

// Forgetful is an algorithm that weights a sample k steps old by βᵏ.
type Forgetful interface {
	ForgettingFactor() float64
	SetForgettingFactor(beta float64)
}

// Remembering is an algorithm that can weight all the samples so far alike, and so cannot follow a plant for ever.
type Remembering interface {
	ForgetsNothing() bool
}

// InitiallyRegularised is an algorithm whose estimate of R starts as δI.
type InitiallyRegularised interface {
	InitialRegulariser() float64
	SetInitialRegulariser(delta float64)
}

// Estimator is an algorithm that can work on estimates of R and p in place of the true ones.
type Estimator interface {
	// EstimationSamples returns how many samples the estimates come from, or 0 if it uses none.
	EstimationSamples() int
}

// EstimationSamplesOf returns how many samples an algorithm estimates R and p from, or 0.
func EstimationSamplesOf(a Algorithm) int {
	if estimator, ok := a.(Estimator); ok {
		return estimator.EstimationSamples()
	}
	return 0
}

// LandscapeFollower is an algorithm that can follow the slope of a surface that is not quadratic.
type LandscapeFollower interface {
	// LandscapeEquation returns the update on such a surface, in place of Description.Equation.
	LandscapeEquation(ascend bool) string
}
