package engine

import (
	"math"
	"sort"

	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/signal"
)

// recorder watches one block of an ensemble, and adds what it sees to the block's tallies and to
// the ensemble's kept data.
type recorder struct {
	*ensemble
	block *block
	// tallies has an entry for each filter, which is nil if the filter is not in this block.
	tallies []*tally
	// windowPower holds Σ|e|² over the window, for each filter and lane, and windowGap Σ|e − what ought to remain|².
	windowPower, windowGap [][]float64
	// rightSymbols counts the right decisions in the window in the same way. Without symbols, counter is nil.
	rightSymbols [][]float64
	counter      *symbolCounter
	// stops are the instants at which this block's weights are wanted.
	stops []int
	// lastFound is the index in stops that was last looked up.
	lastFound int

	// Working space: a value for each lane, and a chunk or a weight vector.
	row, scratch []float64
}

var _ observer = (*recorder)(nil)

var minusOne = []float64{-1}

func (e *ensemble) newRecorder(b *block, storage func(int) []float64) *recorder {
	span := &b.signals.Span
	r := &recorder{
		ensemble: e,
		block:    b,
		tallies:  make([]*tally, len(e.plan.Names)),
		stops:    e.instants,
		row:      b.arena.Floats(span.Width),
		scratch:  span.Rows(max(span.Chunk, span.Taps)),
	}
	for range r.tallies {
		r.windowPower = append(r.windowPower, b.arena.Floats(span.Width))
		r.windowGap = append(r.windowGap, b.arena.Floats(span.Width))
		r.rightSymbols = append(r.rightSymbols, b.arena.Floats(span.Width))
	}
	if e.plan.Shape.Link != nil {
		r.counter = newSymbolCounter(span)
	}
	if !r.hasFirstRun() && !e.detail.Mean && !e.detail.WeightError && !e.tracesISI() {
		r.stops = e.instants[len(e.instants)-1:]
	}
	for _, m := range b.members {
		r.tallies[m.index] = e.newTally(storage)
		r.tallies[m.index].totals[totalRuns] = float64(m.runs)
		if r.stops[0] == 0 {
			r.sawWeights(m, 0, m.Weights())
		}
	}
	return r
}

func (r *recorder) hasFirstRun() bool { return r.block.first == 0 }

func (r *recorder) nextStop(n int) int { return r.laterStop(n, 1) }

// laterStop returns the count-th stop after n, or the last stop if there are fewer.
func (r *recorder) laterStop(n, count int) int {
	return r.stops[min(r.firstStopFrom(n+1)+count, len(r.stops))-1]
}

// firstStopFrom returns the index of the first stop at or after n. A filter goes through the stops in order,
// so it searches from the last one found, unless that belongs to a filter that had got further.
func (r *recorder) firstStopFrom(n int) int {
	if r.lastFound > 0 && r.stops[r.lastFound-1] >= n {
		r.lastFound = sort.SearchInts(r.stops, n)
	}
	for r.stops[r.lastFound] < n {
		r.lastFound++
	}
	return r.lastFound
}

func (r *recorder) sawWeights(m *member, n int, weights []float64) {
	t, size := r.tallies[m.index], r.plan.Size()
	// The stops are the last of the traced instants, or all of them.
	k := len(r.instants) - len(r.stops) + r.firstStopFrom(n)
	atInstant := func(trace []float64) []float64 { return trace[k*size:][:size] }
	isLast := n == r.plan.Samples

	if r.detail.Mean {
		lanes.SumRows(atInstant(t.weights), weights, m.mask)
	} else if isLast {
		lanes.SumRows(t.weights, weights, m.mask)
	}
	if r.hasFirstRun() {
		lanes.Lane(atInstant(r.kept.filters[m.index].weights), weights, 0, m.width)
		if r.kept.drift != nil && n > 0 {
			lanes.Lane(atInstant(r.kept.drift), m.DriftAt(n-1), 0, m.Width)
		}
	}
	if r.detail.WeightError {
		r.addWeightError(t.weightError[k:k+1], m, n, weights)
	}
	r.addISI(t, m, k, weights)
	if !isLast {
		return
	}
	r.addSINR(t, m, weights)
	if name := m.description.Denominator; name != "" && r.hasFirstRun() {
		r.kept.filters[m.index].feedback = m.Filter.(*filter.RuleFilter).Value(name, 0)
	}
	for lane := range m.runs {
		if final := r.cloudEntry(m, lane); final != nil {
			lanes.Lane(final, weights, lane, m.width)
		}
	}
}

// cloudEntry returns the place for the final weights of a lane's run, or nil if they are not kept.
func (r *recorder) cloudEntry(m *member, lane int) []float64 {
	cloud, size := r.kept.filters[m.index].cloud, r.plan.Size()
	start := (r.block.first + lane) * size
	if start >= len(cloud) {
		return nil
	}
	return cloud[start:][:size]
}

// addWeightError measures against the optimum of the last sample taken.
func (r *recorder) addWeightError(sum []float64, m *member, n int, weights []float64) {
	optimum := r.plan.OptimumAt(max(0, n-1))
	if optimum == nil {
		return
	}
	gap := lanes.Broadcast(r.scratch[:len(weights)], optimum, m.width)
	if m.Drift != nil && n > 0 {
		lanes.AddScaled(gap, lanes.Ones(1), m.DriftAt(n-1))
	}
	lanes.AddScaled(gap, minusOne, weights)
	lanes.Dot(r.row[:m.width], gap, gap)
	lanes.SumRows(sum, r.row, m.mask)
}

func (r *recorder) sawErrors(m *member, at signal.Stretch, power []float64) {
	t := r.tallies[m.index]
	// The power comes newest first, and the curve runs forwards.
	curve := t.power[at.From:][:len(power)]
	for i, sum := range power {
		curve[len(power)-1-i] = sum
	}
	if m.deterministic {
		return
	}
	if r.hasFirstRun() && r.detail.Signals {
		keepFirstRun(r.kept.filters[m.index].errors, m.E, m.Row(), m.Span, at)
	}
	if r.detail.Quantiles && r.block.first < SampledRuns {
		r.keepSquares(m, at)
	}
	inWindow := at
	inWindow.From = max(at.From, r.plan.WindowFrom)
	inWindow.To = min(at.To, r.plan.WindowTo)
	if inWindow.Len() > 0 {
		r.measureWindow(t, m, inWindow)
	}
}

func (r *recorder) sawInputs(span *signal.Span, at signal.Stretch) {
	if r.hasFirstRun() && r.kept.x != nil && !r.plan.isGiven() {
		keepFirstRun(r.kept.x, span.X[0], span.Stride, span, at)
		keepFirstRun(r.kept.d, span.D, span.Row(), span, at)
	}
}

// keepFirstRun copies a stretch of the first lane from a chunk whose rows are stride apart, newest first.
func keepFirstRun(dst, chunk []float64, stride int, span *signal.Span, at signal.Stretch) {
	components := span.Components
	for component := range components {
		from := at.Index(at.From)*stride + component*span.Width
		for n := at.From; n < at.To; n++ {
			dst[n*components+component] = chunk[from]
			from -= stride
		}
	}
}

// keepSquares keeps each run's |e|² at the traced instants that fall in a stretch.
func (r *recorder) keepSquares(m *member, at signal.Stretch) {
	sampledRuns := min(r.plan.Runs, SampledRuns)
	for k := sort.SearchInts(r.instants, at.From); k < len(r.instants); k++ {
		n := min(r.instants[k], r.plan.Samples-1) // the end of the run has no error of its own
		if n >= at.To {
			break
		}
		squares := r.kept.filters[m.index].squares[k*sampledRuns+r.block.first:]
		for lane := range m.runs {
			if n < m.stoppedAt(lane) {
				squares[lane] = m.squared(m.judgedE, n, lane)
			}
		}
	}
}

func (r *recorder) measureWindow(t *tally, m *member, at signal.Stretch) {
	errors := at.Of(m.judgedE, m.Row())
	lanes.Dot(r.row, errors, errors)
	lanes.AddScaled(r.windowPower[m.index], lanes.Ones(1), r.row)
	if m.Keep != nil {
		r.measureCleaning(t, m, at)
	}
	if r.counter != nil {
		r.counter.addRight(r.rightSymbols[m.index], m, at)
	}
}

func (r *recorder) measureCleaning(t *tally, m *member, at signal.Stretch) {
	kept := at.Of(m.Keep, m.Row())
	// gapPower leaves Σ|signal − kept|² in r.row.
	gapPower := func(signal []float64) {
		gap := r.scratch[:len(kept)]
		copy(gap, at.Of(signal, m.Row()))
		lanes.AddScaled(gap, minusOne, kept)
		lanes.Dot(r.row, gap, gap)
	}
	gapPower(m.judgedE)
	lanes.SumRows(t.totals[totalCleanGap:][:1], r.row, m.mask)
	lanes.AddScaled(r.windowGap[m.index], lanes.Ones(1), r.row)
	gapPower(m.D)
	lanes.SumRows(t.totals[totalNotKept:][:1], r.row, m.mask)
	lanes.Dot(r.row, kept, kept)
	lanes.SumRows(t.totals[totalKept:][:1], r.row, m.mask)
}

// updateTotals works out afresh the totals that come from the state of each run.
func (r *recorder) updateTotals() {
	window := float64(r.plan.WindowTo - r.plan.WindowFrom)
	for _, m := range r.block.members {
		t := r.tallies[m.index]
		t.totals[totalDiverged] = 0
		t.totals[totalBursts] = 0
		t.totals[totalSteadySquared] = 0
		t.totals[totalCleanGapSquared] = 0
		t.totals[totalErrorRate] = 0
		t.totals[totalErrorRateSquared] = 0
		for lane := range m.runs {
			steady := r.windowPower[m.index][lane] / window
			t.totals[totalSteadySquared] += steady * steady
			gap := r.windowGap[m.index][lane] / window
			t.totals[totalCleanGapSquared] += gap * gap
			errorRate := (window - r.rightSymbols[m.index][lane]) / window
			t.totals[totalErrorRate] += errorRate
			t.totals[totalErrorRateSquared] += errorRate * errorRate
			stoppedAt := m.stoppedAt(lane)
			if stoppedAt == math.MaxInt {
				t.totals[totalBursts] += m.hadBurst[lane]
				continue
			}
			t.totals[totalDiverged]++
			t.divergedAt = min(t.divergedAt, stoppedAt)
			undefinedFrom(r.cloudEntry(m, lane), 0)
		}
		if r.hasFirstRun() {
			r.kept.filters[m.index].stoppedAt = m.stoppedAt(0)
		}
		if warner, ok := m.Filter.(filter.Warner); ok {
			t.warning = warner.Warning()
		}
	}
}
