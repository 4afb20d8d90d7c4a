package dataset

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"adaptlab/engine/param"
)

// This file tells signals from clocks, which are the columns of times or indices.

// A ramp of fewer samples than shortestClock may be the signal of an example worked by hand.
const shortestClock = 8

var (
	timeHeading = regexp.MustCompile(`^(t|n|k|i|no\.?|nr\.?|#|id|idx|index|row|step|samples?|frame|` +
		`year|month|day|date|datetime|timestamp|seconds?|secs?|ms|unnamed: 0|` +
		`(t|time|sample|elapsed)[ _/.-].*|time|zeit|temps|tiempo)$`)
	timeUnit       = regexp.MustCompile(`(?:^|[ _/(\['])(m|milli|[uµμ]|micro|n|nano|)(?:s|secs?|seconds?)(?:$|[ _)\]'])`)
	unitsPerSecond = map[string]float64{"": 1, "m": 1e3, "milli": 1e3, "u": 1e6, "µ": 1e6, "μ": 1e6, "micro": 1e6, "n": 1e9, "nano": 1e9}
	// A column of instants has such a heading. One of indices does not.
	instantsHeading = regexp.MustCompile(`^(t|time|time ?stamp|elapsed|elapsed[ _]time|datetime|zeit|temps|tiempo)$`)
	secondsHeading  = regexp.MustCompile(`^(t|time)[ _/]*(in )?[(\[]?(s|secs?|seconds)[)\]]?$|^seconds$`)
)

// findClocks takes the clocks out of the signals, unless one stands alone or the headings x and d say otherwise.
func (r *Recording) findClocks() {
	notes := len(r.Notes)
	for i := range r.Columns {
		c := &r.Columns[i]
		if !c.Signal || c.Values.Complex() {
			continue
		}
		isClock := r.isClock(i)
		c.mayBeClock = isClock || c.Err == nil && mostlyRises(c.Values.Re)
		if isClock && len(r.Columns) > 1 && !c.IsNamed("d") && (!c.IsNamed("x") || !r.Has("d")) {
			c.Signal = false
			r.readClock(i)
		}
	}
	// Several clocks would all report the same jump.
	r.Notes = r.Notes[:min(len(r.Notes), notes+1)]
	if r.Rate == 0 && len(r.Notes) == notes {
		r.guessRate()
	}
}

// guessRate takes times that name no unit to be in seconds, or says why they give no rate.
// Steps of 1 or more are as likely to be milliseconds, or a count.
func (r *Recording) guessRate() {
	i := slices.IndexFunc(r.Columns, func(c Column) bool { return !c.Signal && c.holdsInstants() })
	if i < 0 {
		return
	}
	c := r.Columns[i]
	if c.Err == nil && instantsHeading.MatchString(strings.ToLower(c.Name())) {
		if pace := paceOf(c.Values.Re); pace.step > 0 && pace.step < 1 {
			r.Rate = roundestRate(c.Values.Re, 1, pace.step, pace.most-pace.least)
			r.rateIsInferred, r.rateIsGuessed = true, true
			r.note("Column %d names no unit of time. Read as seconds, it gives a rate of %s Hz.", i+1, param.Format(r.Rate))
			return
		}
	}
	r.note(`Column %d gives no sampling rate. For that it needs plain numbers, and a heading such as "time (s)" or "time (ms)".`, i+1)
}

func (c Column) holdsInstants() bool {
	return slices.ContainsFunc(c.Headings, func(heading string) bool { return instantsHeading.MatchString(bareHeading(heading)) })
}

func (r *Recording) isClock(i int) bool {
	c := r.Columns[i]
	v := c.Values.Re
	span := v[len(v)-1] - v[0]
	step := span / float64(len(v)-1)
	switch {
	case c.hasTimeHeading():
		// These names may also be a signal's, as n is for noise.
		mayNameSignal := len(bareHeading(c.Name())) <= 2 || c.IsNamed("sample") || c.IsNamed("samples")
		return !mayNameSignal || c.Err == nil && (slices.IsSorted(v) || falls(v))
	case c.Err != nil || span <= 0 || !slices.IsSorted(v):
		return false
	case len(v) < shortestClock:
		return i == 0 && c.Name() == "" && (len(r.Columns) == 3 || c.Headings != nil) && isRamp(v, step, 0.1*step)
	}
	// A step and its response never fall either, but they level off. A clock keeps its pace between any jumps.
	var rises []float64
	for quarter := range 4 {
		rises = append(rises, v[(quarter+1)*(len(v)-1)/4]-v[quarter*(len(v)-1)/4])
	}
	slices.Sort(rises)
	return 2*rises[0] > rises[1] || isRamp(v, step, span/4)
}

// mostlyRises reports values that rise nine times in ten. A clock that restarts does so.
func mostlyRises(values []float64) bool {
	exceptionsLeft := len(values) / 10
	for n := 1; n < len(values) && exceptionsLeft >= 0; n++ {
		if values[n] <= values[n-1] {
			exceptionsLeft--
		}
	}
	return len(values) >= shortestClock && exceptionsLeft >= 0
}

func (c Column) hasTimeHeading() bool {
	return slices.ContainsFunc(c.Headings, func(heading string) bool { return timeHeading.MatchString(bareHeading(heading)) })
}

// pace describes the steps of a clock.
type pace struct {
	// step is their mean. The others are their sizes: the least, the greatest, and the least above 0.
	step, least, most, leastRise float64
	// mostAt is the sample that the greatest step leads to.
	mostAt int
}

func paceOf(v []float64) pace {
	p := pace{step: (v[len(v)-1] - v[0]) / float64(len(v)-1), least: math.Inf(1), leastRise: math.Inf(1)}
	for n := 1; n < len(v); n++ {
		rise := math.Abs(v[n] - v[n-1])
		p.least = min(p.least, rise)
		if rise > 0 {
			p.leastRise = min(p.leastRise, rise)
		}
		if rise > p.most {
			p.most, p.mostAt = rise, n
		}
	}
	return p
}

// readClock notes a clock that jumps or runs backwards. Any other gives the sampling rate, if it has a unit.
func (r *Recording) readClock(i int) {
	v := r.Columns[i].Values.Re
	name := strings.ToLower(r.Columns[i].Name())
	p := paceOf(v)
	// A rounded clock takes a longer step at even intervals, and so stays near a straight line.
	isRounded := (p.step-p.leastRise)*float64(len(v)) > 2.5*p.leastRise && isRamp(v, p.step, 1.5*p.leastRise)
	switch unit := timeUnit.FindStringSubmatch(name); {
	case r.Columns[i].Err != nil:
	case falls(v):
		r.note("Column %d runs backwards, but the samples are taken in the order of the rows.", i+1)
	case p.most > 1.75*max(p.step, p.leastRise) && !isRounded:
		const format = "Column %d jumps from %s to %s at sample %d. The samples are joined up, though some may be missing."
		r.note(format, i+1, param.Format(v[p.mostAt-1]), param.Format(v[p.mostAt]), p.mostAt)
	case unit != nil && p.step > 0 && r.Rate == 0:
		r.Rate = roundestRate(v, unitsPerSecond[unit[1]], p.step, p.most-p.least)
		r.rateIsInferred = !secondsHeading.MatchString(name) || !isRamp(v, p.step, 0.1*p.step)
	}
}

// roundestRate returns the roundest rate that fits some times to within their rounding, or else the rate to five digits.
func roundestRate(times []float64, perSecond, step, rounding float64) float64 {
	const audioBase = 11025
	rate := perSecond / step
	audioRate := audioBase * max(1, math.Round(rate/audioBase))
	for _, round := range []float64{param.Round(rate, 1), param.Round(rate, 2), audioRate, param.Round(rate, 3), param.Round(rate, 4)} {
		if isRamp(times, perSecond/round, 1.001*rounding) {
			return round
		}
	}
	return param.Round(rate, 5)
}

// isRamp reports whether values stay within a band of some width that rises by a step each sample.
func isRamp(values []float64, step, width float64) bool {
	var low, high float64
	for n, v := range values {
		offset := v - values[0] - float64(n)*step
		low, high = min(low, offset), max(high, offset)
		if high-low > width {
			return false
		}
	}
	return true
}

// falls reports whether values end lower than they start, and never rise.
func falls(values []float64) bool {
	return values[0] > values[len(values)-1] && slices.IsSortedFunc(values, func(a, b float64) int { return cmp.Compare(b, a) })
}
