package checker

import (
	"reflect"
	"slices"
	"strconv"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// variant is one way of writing the filter's loop.
type variant struct {
	// slip is the zero value in a right loop.
	slip     slip
	habit    habit
	settings settings
	taps     int
}

func (v variant) isRight() bool { return v.slip.name == "" }

// habit is a way in which a loop may differ from the lab's and still be right.
type habit struct {
	// fullDelayLine starts with the lab's own past in the delay line, and not with zeros.
	fullDelayLine bool
	// firstSample is where the loop starts.
	firstSample int
	// fromZero ignores the experiment's starting weights.
	fromZero bool
	// conjugatesWeights follows the convention y = wᵀx.
	conjugatesWeights bool
	// storesExcess stores J − Jmin, for steepest descent.
	storesExcess bool
	remarks      []string
}

func (h habit) withRemark(remark string) habit {
	h.remarks = append(slices.Clone(h.remarks), remark)
	return h
}

// habits returns the fair ways to write a loop with so many taps. The plainest is first.
func (l *loop) habits(taps int) []habit {
	all := []habit{{}}
	if !l.inputs.Past.IsZero() {
		all = append(all, habit{fullDelayLine: true}.withRemark("You start with the lab's own full delay line."))
	}
	for _, first := range []int{taps - 1, taps} {
		if l.onDelayLine && first > 0 && first < l.plan.Samples-1 {
			const remark = "Your loop waits until the delay line is full, which is a fair choice; the lab's starts at once."
			all = append(all, habit{firstSample: first}.withRemark(remark))
		}
	}
	if l.isDescent {
		all = append(all, habit{storesExcess: true}.withRemark("You give the excess, J − Jmin."))
	}
	if l.hasStart() {
		for _, h := range all {
			h.fromZero = true
			all = append(all, h.withRemark("You start from zero weights, and the lab from its w(0)."))
		}
	}
	return all
}

// settings is the filter's parameters in each stage of the run, as a student may have copied them.
type settings struct {
	byStage []filter.Algorithm
	// isAlternative marks settings other than those that the checker shows.
	isAlternative bool
	remark        string
}

// changed returns the settings after a change to each stage's copy, and whether they now differ.
func (s settings) changed(change func(filter.Algorithm)) (settings, bool) {
	changed := s
	changed.byStage = nil
	for _, algorithm := range s.byStage {
		clone := param.Clone(algorithm)
		change(clone)
		changed.byStage = append(changed.byStage, clone)
	}
	return changed, !changed.equal(s)
}

func (s settings) equal(other settings) bool { return reflect.DeepEqual(s.byStage, other.byStage) }

// copiedSettings returns the distinct settings that a student may have taken from the lab. The first
// are those of the filter's caption, which the checker shows. A default such as 0.1/tr R is rounded there.
func (l *loop) copiedSettings() []settings {
	const captionDigits = 6
	var exact settings
	for _, stage := range l.plan.Stages {
		exact.byStage = append(exact.byStage, stage.Filters[l.index])
	}
	shown, differs := exact.changed(func(a filter.Algorithm) { roundParameters(a, captionDigits) })
	all := []settings{shown}
	if differs {
		exact.isAlternative = true
		all = append(all, exact)
	}
	// The step's slider shows fewer digits than the caption.
	for _, count := range []int{4, 3} {
		rounded, _ := shown.changed(changeStep(func(mu float64) float64 { return roundTo(mu, count) }))
		rounded.isAlternative = true
		rounded.remark = "Your μ is the lab's rounded to " + strconv.Itoa(count) + " digits."
		if !slices.ContainsFunc(all, rounded.equal) {
			all = append(all, rounded)
		}
	}
	return all
}

func roundParameters(a filter.Algorithm, count int) {
	if _, isTyped := a.(*filter.TypedRule); isTyped {
		return // Its numbers are as they were typed.
	}
	for _, field := range param.Fields(reflect.TypeOf(a).Elem()) {
		if value, ok := param.Get(a, field.Name); ok && roundTo(value, count) != value {
			_, _ = param.Set(a, field.Name, roundTo(value, count)) // Get has shown that the field holds a number.
		}
	}
}

// roundTo keeps so many significant digits.
func roundTo(v float64, count int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', count, 64), 64) // What FormatFloat writes can be read.
	return rounded
}

// changeStep returns a change to an algorithm's μ, which leaves one that has none as it is.
func changeStep(newStep func(mu float64) float64) func(filter.Algorithm) {
	return func(a filter.Algorithm) {
		if mu, ok := filter.StepOf(a); ok {
			a.(filter.StepSized).SetStepSize(newStep(mu))
		}
	}
}

// rightVariants returns the loops that count as right.
func (l *loop) rightVariants() []variant {
	habits := l.habits(l.plan.Taps)
	if l.plan.Components == 2 && !l.hidesOutput() {
		for _, h := range habits {
			h.conjugatesWeights = true
			const remark = "Your weights are the conjugates of the lab's, which is right for y = wᵀx; the lab uses y = wᴴx."
			habits = append(habits, h.withRemark(remark))
		}
	}
	var variants []variant
	for _, s := range l.copiedSettings() {
		for _, h := range habits {
			variants = append(variants, variant{habit: h, settings: s, taps: l.plan.Taps})
		}
	}
	return variants
}

// usualSlipVariants returns a loop for each slip, with the settings that the checker shows.
func (l *loop) usualSlipVariants() []variant { return l.slipVariants(l.copiedSettings()[0]) }

// furtherSlipVariants returns the loops that are too many to try on every file: those with other
// numbers of taps, and the slips with the other roundings of the settings.
func (l *loop) furtherSlipVariants(readings []*reading) []variant {
	copied := l.copiedSettings()
	var variants []variant
	for _, taps := range l.otherTaps(readings) {
		variants = append(variants, l.withEachHabit(wrongTaps(taps, l.plan.Taps), copied[0], taps)...)
	}
	for _, alternative := range copied[1:] {
		variants = append(variants, l.slipVariants(alternative)...)
	}
	return variants
}

func (l *loop) slipVariants(copied settings) []variant {
	var variants []variant
	for _, s := range slips {
		if !l.canKnow(s) {
			continue
		}
		s = s.inConvention(filter.ConventionOf(copied.byStage[0]))
		if l.description().Unknown {
			s = s.forTypedRule()
		}
		slipped, isPossible := copied, l.canMake(s)
		if s.changeSettings != nil {
			slipped, isPossible = copied.changed(s.changeSettings)
		}
		if isPossible {
			variants = append(variants, l.withEachHabit(s, slipped, l.plan.Taps)...)
		}
	}
	return variants
}

func (l *loop) withEachHabit(s slip, with settings, taps int) []variant {
	var variants []variant
	for _, h := range l.habits(taps) {
		variants = append(variants, variant{slip: s, habit: h, settings: with, taps: taps})
	}
	return variants
}

// Every length up to this is tried for a filter with the wrong number of taps.
const shortFilter = 64

// mayHaveTaps reports whether a student might have used this many taps in place of the lab's.
func (l *loop) mayHaveTaps(taps int) bool {
	limit := max(shortFilter, 2*l.plan.Taps)
	if most := l.plan.Descriptions[l.index].MostTaps; most > 0 {
		limit = min(limit, most)
	}
	return l.onDelayLine && taps >= 1 && taps <= limit && taps != l.plan.Taps && l.compileFor(taps)
}

// otherTaps returns the wrong numbers of taps to try. Weights show their number, but errors do not.
func (l *loop) otherTaps(readings []*reading) []int {
	var candidates []int
	for _, r := range readings {
		if r.quantity != errorsOverTime {
			candidates = append(candidates, r.width)
			continue
		}
		for taps := 1; taps <= shortFilter; taps++ {
			candidates = append(candidates, taps)
		}
		taps := l.plan.Taps
		candidates = append(candidates, taps-1, taps+1, taps/2, 2*taps)
	}
	slices.Sort(candidates)
	return slices.DeleteFunc(slices.Compact(candidates), func(taps int) bool { return !l.mayHaveTaps(taps) })
}
