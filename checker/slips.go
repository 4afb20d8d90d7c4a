package checker

// slip is one way of writing the loop. The zero value is the right one.
type slip struct {
	name, advice string

	stepScale float64 // 0 is 1
	lag       int     // of the regressor
	// The output is wᵀx rather than wᴴx.
	plainOutput bool
	// What the update is given.
	negatedUpdate, conjugatedUpdate, reversedUpdate bool
	// What is stored.
	errorAfter, negatedError, reversedWeights, conjugatedWeights, lastUpdateMissing bool
	shift                                                                           int // of the errors
}

var slips = []slip{
	{},
	{name: "2μ", stepScale: 2, advice: "Your filter steps by 2μ. Some books write the update with a factor of 2, and the lab does not: drop the 2, or halve μ."},
	{name: "μ/2", stepScale: 0.5, advice: "Your filter steps by μ/2. The ½ in front of the gradient cancels the gradient's own 2, so the update has neither."},
	{name: "error after the update", errorAfter: true, advice: "You store the error after the update. Find e(n) with w(n), and then update."},
	{name: "wrong sign", negatedError: true, advice: "Your error has the wrong sign: it is y − d, and the lab's is d − y. The update is right."},
	{name: "wrong sign", negatedUpdate: true, advice: "Your update has the wrong sign, so it climbs the surface. With e = d − y, add the correction."},
	{name: "wrong sign", negatedUpdate: true, negatedError: true, advice: "Your error has the wrong sign: it is y − d, so the update climbs the surface. Use e = d − y."},
	{name: "reversed taps", reversedWeights: true, advice: "Your taps are reversed. In the lab, w[0] multiplies the newest sample."},
	{name: "reversed taps", reversedUpdate: true, advice: "Your output and your update take the samples in opposite orders, so the taps are reversed in one of them. Use one vector, newest first, for both."},
	{name: "reversed taps", reversedUpdate: true, reversedWeights: true, advice: "Your output takes the taps reversed, and your update does not. Use one vector, newest first, for both."},
	{name: "off by one", lag: 1, advice: "Your input is off by one: at sample n the taps hold x(n−1) and earlier. They should start with x(n)."},
	{name: "off by one", lag: -1, advice: "Your input is off by one: at sample n the taps start with x(n+1). They should start with x(n)."},
	{name: "off by one", lag: 1, reversedWeights: true, advice: "Your taps are reversed, and your input is off by one. They should hold x(n), x(n−1), … in that order."},
	{name: "off by one", shift: 1, advice: "Your errors are right, but off by one: each is stored a row late."},
	{name: "off by one", shift: -1, advice: "Your errors are right, but off by one: the first is missing, or each is stored a row early."},
	{name: "off by one", lastUpdateMissing: true, advice: "Your weights are off by one: they are those before the last update."},
	{name: "missing conjugate", conjugatedUpdate: true, advice: "The conjugate is missing from your update. With y = wᴴx it takes e*, not e."},
	{name: "missing conjugate", plainOutput: true, advice: "The conjugate is missing from your output. With e* in the update, y must be wᴴx, not wᵀx."},
	{name: "missing conjugate", plainOutput: true, conjugatedUpdate: true, advice: "Both conjugates are missing. Use y = wᴴx, and e* in the update."},
	{name: "missing conjugate", conjugatedWeights: true, advice: "Your weights are the conjugates of the lab's. That is right for y = wᵀx; the lab uses y = wᴴx, so conjugate them to compare."},
}

// applies reports whether the slip could show in these numbers.
func (s slip) applies(k kind, isComplex, hasStep, onDelayLine bool) bool {
	ofErrors := s.errorAfter || s.negatedError || s.shift != 0
	ofWeights := s.reversedWeights || s.conjugatedWeights || s.lastUpdateMissing
	switch {
	case !isComplex && (s.plainOutput || s.conjugatedUpdate || s.conjugatedWeights), !hasStep && s.stepScale != 0, !onDelayLine && s.lag != 0:
		return false
	case k == errorsOverTime:
		return !ofWeights
	}
	return !ofErrors && (k == finalWeights || !s.lastUpdateMissing)
}
