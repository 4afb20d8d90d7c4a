package checker

import (
	"cmp"
	"fmt"

	"adaptlab/engine/filter"
)

// slip is a classic mistake in a filter's loop.
type slip struct {
	name, advice string
	// nameInTwoMu and adviceInTwoMu replace them, if they are given, for a filter that steps by 2μ.
	nameInTwoMu, adviceInTwoMu string

	// changeSettings makes a slip that comes to the same as the right loop with other parameters.
	changeSettings func(filter.Algorithm)
	// reversesStart takes the regressor oldest first, so that w(0) meets it the wrong way round.
	reversesStart bool
	// inputLag delays the regressor by so many samples.
	inputLag int
	// plainOutput takes y = wᵀx, where the update expects wᴴx.
	plainOutput bool

	// These change what the update is given.
	negatesUpdate, conjugatesUpdate, reversesUpdate bool

	// These change the errors that are stored. The errors are errorLag rows late.
	errorAfterUpdate, negatesError, squaresError bool
	errorLag                                     int

	// These change the weights that are stored.
	reversesWeights, skipsLastUpdate bool
}

var slips = []slip{
	{
		name: "2μ",
		advice: "Your filter steps by 2μ. Some books write the update with a factor of 2, " +
			"and this experiment does not: drop the 2, or halve μ.",
		nameInTwoMu:    "4μ",
		adviceInTwoMu:  "Your filter steps by 4μ, and this experiment by 2μ. Use μ as it is shown, with just one factor of 2.",
		changeSettings: changeStep(func(mu float64) float64 { return 2 * mu }),
	},
	{
		name:           "μ/2",
		advice:         "Your filter steps by μ/2. The ½ in front of the gradient cancels the gradient's own 2, so the update has neither.",
		nameInTwoMu:    "missing factor of 2",
		adviceInTwoMu:  "Your filter steps by μ, and this experiment by 2μ. Some books leave out the factor of 2: put it in.",
		changeSettings: changeStep(func(mu float64) float64 { return mu / 2 }),
	},
	{
		name:           "P(0) = δI",
		advice:         "Your P starts as δI. It is the inverse of the correlation matrix, so it should start as I/δ.",
		changeSettings: invertDelta,
	},
	{
		name:           "leak of 1 − γ",
		advice:         "Your leak shrinks the weights by 1 − γ. The lab's shrinks them by 1 − μγ.",
		adviceInTwoMu:  "Your leak shrinks the weights by 1 − γ. The lab's shrinks them by 1 − 2μγ.",
		changeSettings: leakWithoutStep,
	},
	{
		name:           "leak of 1 − μγ",
		advice:         "Your leak shrinks the weights by 1 − μγ. The lab's shrinks them by 1 − 2μγ.",
		changeSettings: leakWithoutFactor,
	},
	{
		name:           "block sum",
		advice:         "You add up the gradient over each block. The lab takes its mean, so divide the sum by B.",
		changeSettings: sumOverBlock,
	},
	{
		name:             "error after the update",
		advice:           "You store the error after the update. Find e(n) with w(n), and then update.",
		errorAfterUpdate: true,
	},
	{
		name:         "squared errors",
		advice:       "Your file holds the squared errors |e(n)|², and they are the squares of the lab's. Give e(n) itself.",
		squaresError: true,
	},
	{
		name:         "wrong sign",
		advice:       "Your error has the wrong sign: it is y − d, and the lab's is d − y. The update is right.",
		negatesError: true,
	},
	{
		name:          "wrong sign",
		advice:        "Your update has the wrong sign, so it climbs the surface. With e = d − y, add the correction.",
		negatesUpdate: true,
	},
	{
		name:          "wrong sign",
		advice:        "Your error has the wrong sign: it is y − d, so the update climbs the surface. Use e = d − y.",
		negatesUpdate: true,
		negatesError:  true,
	},
	{
		name:           "wrong sign",
		advice:         "Your step has the wrong sign, so it climbs the surface. The gradient points along Rw − p: add μ(p − Rw).",
		adviceInTwoMu:  "Your step has the wrong sign, so it climbs the surface. The gradient points along Rw − p: add 2μ(p − Rw).",
		changeSettings: climb,
	},
	{
		name:            "reversed taps",
		advice:          "Your taps are reversed. In the lab, w[0] multiplies the newest sample.",
		reversesWeights: true,
	},
	{
		name:            "reversed taps",
		advice:          "Your taps are reversed, so w(0) meets the samples in the wrong order. In the lab, w[0] multiplies the newest sample.",
		reversesWeights: true,
		reversesStart:   true,
	},
	{
		name: "reversed taps",
		advice: "Your output and your update take the samples in opposite orders, " +
			"so the taps are reversed in one of them. " + useOneVector,
		reversesUpdate: true,
	},
	{
		name:            "reversed taps",
		advice:          "Your output takes the taps reversed, and your update does not. " + useOneVector,
		reversesUpdate:  true,
		reversesWeights: true,
		reversesStart:   true,
	},
	{
		name:     "off by one",
		advice:   "Your input is off by one: at sample n the taps hold x(n−1) and earlier. They should start with x(n).",
		inputLag: 1,
	},
	{
		name:     "off by one",
		advice:   "Your input is off by one: at sample n the taps start with x(n+1). They should start with x(n).",
		inputLag: -1,
	},
	{
		name:            "off by one",
		advice:          "Your taps are reversed, and your input is off by one. They should hold x(n), x(n−1), … in that order.",
		inputLag:        1,
		reversesWeights: true,
		reversesStart:   true,
	},
	{
		name:     "off by one",
		advice:   "Your errors are right, but off by one: each is stored a row late.",
		errorLag: 1,
	},
	{
		name:     "off by one",
		advice:   "Your errors are right, but off by one: the first is missing, or each is stored a row early.",
		errorLag: -1,
	},
	{
		name:            "off by one",
		advice:          "Your weights are off by one: they are those before the last update.",
		skipsLastUpdate: true,
	},
	{
		name:             "missing conjugate",
		advice:           "The conjugate is missing from your update. With y = wᴴx it takes e*, not e.",
		conjugatesUpdate: true,
	},
	{
		name:        "missing conjugate",
		advice:      "The conjugate is missing from your output. With e* in the update, y must be wᴴx, not wᵀx.",
		plainOutput: true,
	},
	{
		name:             "missing conjugate",
		advice:           "Both conjugates are missing. Use y = wᴴx, and e* in the update.",
		plainOutput:      true,
		conjugatesUpdate: true,
	},
}

const useOneVector = "Use one vector, newest first, for both."

func wrongTaps(theirs, labs int) slip {
	return slip{
		name:   "wrong number of taps",
		advice: fmt.Sprintf("Your filter has the wrong number of taps: it has %d, and the lab's has %d.", theirs, labs),
	}
}

// forTypedRule words a slip in the step without saying what μ does, which only the rule's author knows.
func (s slip) forTypedRule() slip {
	if s.changeSettings != nil {
		s.advice = "Your numbers are those of this rule with " + s.name + " in place of μ."
	}
	return s
}

// inConvention words a slip for a filter that follows a convention.
func (s slip) inConvention(convention filter.Convention) slip {
	if convention == filter.TwoMu {
		s.name = cmp.Or(s.nameInTwoMu, s.name)
		s.advice = cmp.Or(s.adviceInTwoMu, s.advice)
	}
	return s
}

// invertDelta uses δI = I/(1/δ).
func invertDelta(a filter.Algorithm) {
	if rls, ok := a.(filter.InitiallyRegularised); ok {
		rls.SetInitialRegulariser(1 / rls.InitialRegulariser())
	}
}

// leakWithoutStep uses 1 − γ = 1 − s(γ/s), where s is the whole step.
func leakWithoutStep(a filter.Algorithm) {
	mu, _ := filter.StepOf(a)
	if leaky, ok := a.(filter.Leaky); ok && mu > 0 {
		leaky.SetLeakage(leaky.Leakage() / (filter.ConventionOf(a).Factor() * mu))
	}
}

// leakWithoutFactor uses 1 − μγ = 1 − 2μ(γ/2). For a filter that steps by μ it changes nothing, and so is not tried.
func leakWithoutFactor(a filter.Algorithm) {
	if leaky, ok := a.(filter.Leaky); ok {
		leaky.SetLeakage(leaky.Leakage() / filter.ConventionOf(a).Factor())
	}
}

// sumOverBlock uses μΣ = (μB/B)Σ, and keeps the leak's μγ as it is.
func sumOverBlock(a filter.Algorithm) {
	blockwise, ok := a.(filter.Blockwise)
	if !ok {
		return
	}
	block := float64(blockwise.BlockLength())
	changeStep(func(mu float64) float64 { return mu * block })(a)
	if leaky, ok := a.(filter.Leaky); ok {
		leaky.SetLeakage(leaky.Leakage() / block)
	}
}

// climb turns steepest descent round. Filters that work on samples have negatesUpdate for this.
func climb(a filter.Algorithm) {
	if a.Describe(1).Deterministic {
		changeStep(func(mu float64) float64 { return -mu })(a)
	}
}

// canKnow reports whether the checker knows enough of the filter's rule to imitate a slip in it.
// It cannot tell how a typed rule uses x, e and μ, nor how any rule makes an output of its own.
func (l *loop) canKnow(s slip) bool {
	d := l.description()
	changesUpdate := s.negatesUpdate || s.conjugatesUpdate || s.reversesUpdate || s.plainOutput
	readsWeights := s.errorAfterUpdate || s.reversesWeights || s.skipsLastUpdate
	switch {
	case l.hidesOutput() && (changesUpdate || readsWeights):
		return false
	case s.changeSettings != nil && d.MovesWithoutStep:
		return false // μ is only where the step starts, or only a part of it.
	case s.changeSettings != nil && d.Unknown:
		return !d.Program.IsFixed("mu")
	}
	return !changesUpdate || !d.Unknown
}

// canMake reports whether a slip in the loop's code is possible with this filter and these signals.
func (l *loop) canMake(s slip) bool {
	switch {
	case l.isDescent:
		return s.skipsLastUpdate
	case s.plainOutput || s.conjugatesUpdate:
		return l.plan.Components == 2
	case s.inputLag != 0:
		return l.onDelayLine
	}
	return true
}

// showsIn reports whether the slip belongs with this kind of numbers.
func (s slip) showsIn(q quantity) bool {
	changesStoredErrors := s.errorAfterUpdate || s.negatesError || s.squaresError || s.errorLag != 0
	switch q {
	case errorsOverTime:
		// From a start of zeros, or one that is reversed too, the order of the taps does not change the errors.
		return !s.skipsLastUpdate && (!s.reversesWeights || s.reversesStart)
	case weightsOverTime:
		return !changesStoredErrors && !s.skipsLastUpdate
	}
	return !changesStoredErrors
}
