package plots

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"

	"adaptlab/engine"
	"adaptlab/engine/diagnose"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/view/readout"
)

const (
	mapColumns, mapRows = 48, 32
	// One job takes eight steps spread across a row, on the same signals.
	stepsPerJob = 8
	jobsPerRow  = mapColumns / stepsPerJob
	mapJobs     = mapRows * jobsPerRow
	mostMapRuns = 64
)

var cellDetail = engine.Detail{Diagnosis: diagnose.OutcomeOnly}

// StabilityMap has an ensemble for each step size, and for each spread or number of taps.
// It keeps what has been measured when its work is interrupted, and is safe for concurrent use.
type StabilityMap struct {
	// Key is the same for scenes that share a map.
	Key string

	// base is the experiment that every cell starts from. It has no events and no sweep.
	base engine.Experiment
	host engine.Host
	// rowPath is the parameter that takes the values in rows.
	rowPath     string
	steps, rows []float64

	mu sync.Mutex
	// pending lists the jobs that have not been started, those for a coarse picture first.
	pending []int
	done    int
	cells   [mapRows][mapColumns]cell
	limits  [mapRows][]readout.Limit
	// refusal says why some job could not be run.
	refusal error
}

// cell is what the map keeps of a finding. Its outcome is Running until it has been measured.
type cell struct {
	outcome       diagnose.Outcome
	misadjustment float64
	settledAt     int
}

// MapFilter returns the filter that the map is of: the focus if it has a step size, or another that has, or −1.
func (s *Subject) MapFilter() int {
	for _, i := range append([]int{s.Focus}, s.Visible...) {
		if _, ok := filter.StepOf(s.Plan.Stages[0].Filters[i]); ok {
			return i
		}
	}
	return -1
}

// MapRuns returns the size of each cell's ensemble.
func (s *Subject) MapRuns() int { return min(s.Plan.Runs, mostMapRuns) }

func (s *Subject) mapRowChoices() (choices []string) {
	if s.Plan.Shape.Spread != "" && s.Plan.Taps > 1 {
		choices = append(choices, "spread")
	}
	if !s.Plan.Shape.FixedTaps {
		choices = append(choices, "taps")
	}
	return choices
}

func hasMap(s *Subject) bool {
	return s.MapFilter() >= 0 && s.mapRowChoices() != nil && s.Plan.Shape.Samples == 0
}

func (s *Subject) mapRowChoice() string {
	choices := s.mapRowChoices()
	if slices.Contains(choices, s.options.MapRows) {
		return s.options.MapRows
	}
	return choices[0]
}

// NewStabilityMap returns an empty map. Given is the experiment as the user wrote it, so that
// defaults follow each cell as they would follow the sliders.
func NewStabilityMap(s *Subject, given engine.Experiment, host engine.Host) *StabilityMap {
	index := s.MapFilter()
	// The map outlives the job that makes it. Its small models are counted in WorkerMemory instead.
	host.Scheduler = nil
	m := &StabilityMap{base: given, host: host, pending: jobsCoarseFirst()}
	m.base.Filters = slices.Repeat([]filter.Algorithm{given.Filters[index]}, stepsPerJob)
	m.base.Sweep = nil
	m.base.Events = nil
	m.base.Runs = new(s.MapRuns())
	m.base.Taps = &s.Plan.Taps
	if s.mapRowChoice() == "spread" {
		m.rowPath = "scenario." + s.Plan.Shape.Spread
		m.rows = geometric(1, 1000, mapRows)
	} else {
		m.rowPath = "taps"
		m.rows = counting(1, mapRows)
		m.base.Start = param.List{}
	}
	m.steps = m.chooseSteps(s)

	first, _ := m.experiment(0) // an error will come again from the first job
	m.Key = fmt.Sprint(m.rowPath, string(param.Encode(first)))
	// All the jobs together must fit the budget.
	m.host.Budget.Work /= mapJobs
	return m
}

// chooseSteps scales the columns by the problem of the first row, so that loading a cell does not move them.
func (m *StabilityMap) chooseSteps(s *Subject) []float64 {
	trace := s.Plan.Stages[0].Model.Problem.Trace
	if firstRow, err := m.base.With(m.rowPath, m.rows[0]); err == nil {
		firstRow.Filters = firstRow.Filters[:1]
		if plan, err := engine.Prepare(firstRow, m.host); err == nil {
			trace = plan.Problem().Trace
		}
	}
	low, high := 0.004/trace, 4/trace
	switch {
	case s.Plan.Descriptions[s.MapFilter()].Normalised || trace == 0:
		low, high = 0.01, 4
	case m.rowPath == "taps":
		low = 0.001 / trace // the last row has 32 times the trace of the first
	}
	// Whole octaves, so that a slider that moves the input's power a little keeps the columns.
	low = math.Exp2(math.Round(math.Log2(low)))
	high = math.Exp2(math.Ceil(math.Log2(high)))
	factor := filter.ConventionOf(s.Plan.Stages[0].Filters[s.MapFilter()]).Factor()
	return geometric(low/factor, high/factor, mapColumns)
}

// jobsCoarseFirst orders the jobs so that the first few cover the whole map thinly.
func jobsCoarseFirst() []int {
	coarseness := func(job int) int {
		ofRow := min(3, bits.TrailingZeros(uint(job/jobsPerRow)))
		switch job % jobsPerRow {
		case 0:
			return ofRow + 4
		case jobsPerRow / 2:
			return ofRow + 2
		}
		return ofRow
	}
	jobs := make([]int, mapJobs)
	for job := range jobs {
		jobs[job] = job
	}
	slices.SortStableFunc(jobs, func(a, b int) int { return cmp.Compare(coarseness(b), coarseness(a)) })
	return jobs
}

// geometric returns values in equal ratios, rounded to the three digits that a slider shows.
func geometric(low, high float64, count int) []float64 {
	return tabulate(count, func(i int) float64 {
		return param.Round(low*math.Pow(high/low, float64(i)/float64(count-1)), 3)
	})
}

// columnOf returns the column of a job's filter k.
func columnOf(job, k int) int { return k*jobsPerRow + job%jobsPerRow }

func (m *StabilityMap) experiment(job int) (engine.Experiment, error) {
	e, err := m.base.With(m.rowPath, m.rows[job/jobsPerRow])
	for k := 0; k < stepsPerJob && err == nil; k++ {
		e, err = e.With(e.StepPath(k), m.steps[columnOf(job, k)])
	}
	return e, err
}

// Work measures cells until none is left to start, as engine.Job.Work does.
func (m *StabilityMap) Work(pause func() error) error { return m.WorkWith(pause, nil) }

// WorkWith is to Work as engine.Job.WorkWith is.
func (m *StabilityMap) WorkWith(pause func() error, helper engine.Helper) error {
	for {
		job, ok := m.claimJob()
		if !ok {
			return nil
		}
		plan, refusal := m.prepare(job)
		if refusal != nil {
			m.recordRefusal(refusal)
			continue
		}
		work := engine.NewJob(plan, cellDetail)
		if err := work.WorkWith(pause, helper); err != nil {
			m.giveBack(job)
			return err
		}
		m.record(job, work.Result())
	}
}

// WorkerMemory returns the bytes that one call of Work takes. The last row has the most taps.
func (m *StabilityMap) WorkerMemory() int {
	e, err := m.experiment(mapJobs - 1)
	if err != nil {
		return 0
	}
	// Even if the last row is over the budget for work, some others may not be.
	host := m.host
	host.Budget.Work *= mapRows
	return engine.MemoryToPrepareAndRun(e, host, cellDetail)
}

func (m *StabilityMap) prepare(job int) (*engine.Plan, error) {
	e, err := m.experiment(job)
	if err != nil {
		return nil, err
	}
	return engine.Prepare(e, m.host)
}

func (m *StabilityMap) claimJob() (job int, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.pending) == 0 {
		return 0, false
	}
	job = m.pending[0]
	m.pending = m.pending[1:]
	return job, true
}

func (m *StabilityMap) giveBack(job int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.pending = slices.Insert(m.pending, 0, job)
}

func (m *StabilityMap) recordRefusal(refusal error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done++
	m.refusal = refusal
}

func (m *StabilityMap) record(job int, result *engine.Result) {
	plan := result.Plan
	limits := readout.UsualLimits(plan.Problem(), plan.Experiment.StepConvention())
	if !plan.Descriptions[0].Classic {
		limits = readout.OwnLimits(plan.Stages[0].Filters[0], plan.Problem())
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done++
	row := job / jobsPerRow
	m.limits[row] = limits
	for k, f := range result.Filters {
		m.cells[row][columnOf(job, k)] = cell{
			outcome:       f.Finding.Outcome,
			misadjustment: f.Finding.Misadjustment().Value,
			settledAt:     f.Finding.At,
		}
	}
}

// Progress returns the share of the map that has been measured.
func (m *StabilityMap) Progress() float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return float64(m.done) / mapJobs
}
