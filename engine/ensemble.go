package engine

import (
	"sync"
	"sync/atomic"

	"adaptlab/engine/lanes"
)

// sliceWork is the work done between pauses: about a quarter of a millisecond.
const sliceWork = 5e6

// ensemble runs all the blocks of one plan. Any number of goroutines may work on it.
//
// Its tasks are numbered. Task 0 is the first block, task 1 is the theory, and task k+1 is block k.
// Whoever finishes the last one assembles the result and has it diagnosed.
type ensemble struct {
	plan   *Plan
	detail Detail
	reuse  reuse
	// instants are those at which the weights are traced.
	instants []int
	// progress counts the samples taken, summed over the blocks.
	progress atomic.Int64
	// kept is written by every block, each in the part for its own runs.
	kept keptData

	// totalMu guards what a snapshot reads. The first block's tallies become the total, so that
	// block holds the lock while it advances.
	totalMu sync.Mutex
	total   []*tally
	// runs and samples say how much the total covers.
	runs, samples int
	forecasts     []forecast
	// result is set when every task is done, and replaced when the diagnosis is.
	result *Result

	// queueMu guards the rest.
	queueMu      sync.Mutex
	claimedTasks int
	doneTasks    int
	// waiting holds the finished blocks that cannot be added until an earlier one has been.
	waiting      map[int]finishedBlock
	mergedBlocks int
	arenas       arenaPool
}

const theoryTask = 1

type finishedBlock struct {
	tallies []*tally
	runs    int
	arena   *lanes.Arena
}

func newEnsemble(p *Plan, detail Detail) *ensemble {
	instants := p.instants(detail.Instants)
	e := &ensemble{
		reuse:    p.findReusable(detail),
		plan:     p,
		detail:   detail,
		instants: instants,
		kept:     newKeptData(p, detail, len(instants)),
		waiting:  map[int]finishedBlock{},
	}
	e.restoreDrift()
	return e
}

func (e *ensemble) newTally(storage func(int) []float64) *tally {
	weights := e.plan.Size()
	if e.detail.Mean {
		weights *= len(e.instants)
	}
	weightErrors := 0
	if e.detail.WeightError {
		weightErrors = len(e.instants)
	}
	isi := 0
	if e.tracesISI() {
		isi = len(e.instants)
	}
	return newTally(storage, e.plan.Samples, weights, weightErrors, isi)
}

// work does tasks until none is left to start. The helper may be nil.
func (e *ensemble) work(pause func() error, helper Helper) error {
	mostUnderWay := e.plan.blocksUnderWay(e.detail)
	for {
		task, ok := e.claimTask(mostUnderWay)
		if !ok {
			return nil
		}
		if err := e.doTask(task, pause, helper); err != nil {
			return err
		}
		if e.countDoneTask() {
			return e.finish(pause)
		}
	}
}

// claimTask takes the next task, unless there is none or too many blocks wait for an early one.
// Whoever is running that early block will come back for the rest.
func (e *ensemble) claimTask(mostUnderWay int) (task int, ok bool) {
	e.queueMu.Lock()
	defer e.queueMu.Unlock()
	task = e.claimedTasks
	if task > min(e.plan.blocks(), e.mergedBlocks+mostUnderWay) {
		return 0, false
	}
	e.claimedTasks++
	return task, true
}

func (e *ensemble) doTask(task int, pause func() error, helper Helper) error {
	if task == theoryTask {
		return e.forecastAll(pause)
	}
	return e.runBlock(max(0, task-1), pause, helper)
}

// countDoneTask reports whether that was the last.
func (e *ensemble) countDoneTask() (last bool) {
	e.queueMu.Lock()
	defer e.queueMu.Unlock()
	e.doneTasks++
	return e.doneTasks == e.plan.blocks()+1
}

func (e *ensemble) runBlock(index int, pause func() error, helper Helper) error {
	e.queueMu.Lock()
	arena := e.arenas.take()
	e.queueMu.Unlock()

	_, runs := e.plan.blockRuns(index)
	if index > 0 && e.plan.filtersInBlock(index, e.reuse) == nil {
		e.progress.Add(int64(e.plan.Samples))
		e.merge(index, finishedBlock{runs: runs, arena: arena})
		return nil
	}
	if tallies, ok := e.sendBlock(index, helper); ok {
		e.merge(index, finishedBlock{tallies: tallies, runs: runs, arena: arena})
		return nil
	}
	tallies, err := e.advanceBlock(index, arena, pause)
	if err == nil {
		e.merge(index, finishedBlock{tallies: tallies, runs: runs, arena: arena})
	}
	return err
}

// advanceBlock takes all the samples of a block, and returns its tallies.
func (e *ensemble) advanceBlock(index int, arena *lanes.Arena, pause func() error) ([]*tally, error) {
	b := newReusingBlock(e.plan, index, arena, e.reuse)
	defer b.signals.close()
	storage := arena.Floats
	if index == 0 {
		// The first block's tallies become the total, which outlives the arena.
		storage = func(n int) []float64 { return make([]float64, n) }
	}
	r := e.newRecorder(b, storage)
	_, runs := e.plan.blockRuns(index)
	slice, stops := b.sliceLength(), b.stopsPerSlice()
	for b.n < e.plan.Samples {
		if err := pause(); err != nil {
			return nil, err
		}
		to := min(e.plan.Samples, b.n+slice, r.laterStop(b.n, stops))
		e.progress.Add(int64(to - b.n))
		if index == 0 {
			e.advanceFirstBlock(r, runs, to)
		} else {
			b.advance(to, r)
		}
	}
	if index > 0 {
		r.updateTotals()
	}
	return r.tallies, nil
}

// advanceFirstBlock keeps the total up to date, so that a snapshot can show a long run as it goes.
func (e *ensemble) advanceFirstBlock(first *recorder, runs, to int) {
	e.totalMu.Lock()
	defer e.totalMu.Unlock()
	first.block.advance(to, first)
	first.updateTotals()
	e.total = first.tallies
	e.runs = runs
	e.samples = to
}

// sliceLength returns the number of samples to take between pauses, in whole chunks if it can.
func (b *block) sliceLength() int {
	span := &b.signals.Span
	perSample := b.plan.filterWork(span.Width, b.first == 0) + b.plan.signalWork(span.Width)
	samples := max(1, int(sliceWork/perSample))
	if samples > span.Chunk {
		samples -= samples % span.Chunk
	}
	return samples
}

// stopsPerSlice returns how many times between pauses the weights may be wanted.
// Each time, a deterministic filter makes them from its modes, at a cost of M².
// It counts the plan's filters, even those whose results are cached, since the slices decide how sums are rounded.
func (b *block) stopsPerSlice() int {
	size := b.plan.Size()
	work := 1
	for _, d := range b.plan.Descriptions {
		if d.Deterministic && b.first == 0 {
			work += size * size
		}
	}
	return max(1, sliceWork/work)
}

// merge adds finished blocks to the total in the order of their runs.
func (e *ensemble) merge(index int, done finishedBlock) {
	e.queueMu.Lock()
	defer e.queueMu.Unlock()
	e.waiting[index] = done
	for {
		next, ok := e.waiting[e.mergedBlocks]
		if !ok {
			return
		}
		if e.mergedBlocks > 0 {
			e.addToTotal(next)
		}
		e.arenas.giveBack(next.arena)
		delete(e.waiting, e.mergedBlocks)
		e.mergedBlocks++
	}
}

func (e *ensemble) addToTotal(block finishedBlock) {
	e.totalMu.Lock()
	defer e.totalMu.Unlock()
	for i, t := range block.tallies {
		// A deterministic filter runs only in the first block.
		if t != nil {
			e.total[i].add(t)
		}
	}
	e.runs += block.runs
}

// finish assembles the result, and then has it diagnosed. Snapshots may be taken in between.
func (e *ensemble) finish(pause func() error) error {
	e.totalMu.Lock()
	result := assembler{ensemble: e, final: true}.assemble()
	e.result = result
	e.totalMu.Unlock()

	result, err := result.diagnosed(e.detail.Diagnosis, e.reuse, pause)
	if err != nil {
		return err
	}
	e.keepFilters(result)
	e.totalMu.Lock()
	defer e.totalMu.Unlock()
	e.result = result
	return nil
}

// snapshot returns the result as it stands, or nil if no sample has been taken.
func (e *ensemble) snapshot() *Result {
	e.totalMu.Lock()
	defer e.totalMu.Unlock()
	if e.result != nil || e.total == nil {
		return e.result
	}
	return assembler{ensemble: e}.assemble()
}
