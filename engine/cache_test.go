package engine_test

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/signal"
)

// solveGate is a Scheduler that tells of each solve and each wait, and lets a solve go on only when it is answered.
type solveGate struct {
	solves  chan chan error
	waiters chan struct{}
}

func (g solveGate) RunSolve(_ float64, _ int, solve func()) error {
	answer := make(chan error)
	g.solves <- answer
	if err := <-answer; err != nil {
		return err
	}
	solve()
	return nil
}

func (g solveGate) Await(done <-chan struct{}) error {
	g.waiters <- struct{}{}
	<-done
	return nil
}

func (solveGate) Hold(any, int) error { return nil }

func TestThirtyPagesShareOneSolveEvenIfTheFirstLeaves(t *testing.T) {
	const pages = 30
	errLeft := errors.New("the page has gone")
	gate := solveGate{solves: make(chan chan error, pages), waiters: make(chan struct{}, pages)}
	// With no room in the cache, the model is shared all the same.
	host := engine.Host{Cache: engine.NewCache(0), Scheduler: gate}
	plans, errs := make([]*engine.Plan, pages), make([]error, pages)
	var group sync.WaitGroup
	for i := range pages {
		e := mustParse(t, fmt.Sprintf(`{"scenario": {"kind": "predict"}, "taps": 9, "filters": [{"algorithm": "lms", "mu": %de-4}]}`, i+1))
		group.Go(func() { plans[i], errs[i] = engine.Prepare(e, host) })
	}
	for attempt, answer := range []error{errLeft, nil} {
		for range pages - 1 - attempt {
			<-gate.waiters
		}
		<-gate.solves <- answer
	}
	group.Wait()

	users := map[any]int{}
	for i, plan := range plans {
		if !errors.Is(errs[i], errLeft) {
			users[plan.Problem()]++
		}
	}
	for _, count := range users {
		if count != pages-1 {
			t.Errorf("%d pages share a model, want %d", count, pages-1)
		}
	}
}

func TestOnlyWhatIsPublicIsSharedBetweenUsers(t *testing.T) {
	cache := engine.NewCache(1e7)
	prepare := func(owner, stamp string) *engine.Plan {
		library := func(clip param.Clip, _ []engine.Recording) (param.List, error) {
			clip.Stamp = stamp
			return param.List{Re: []float64{1, 2, 3}, Clip: &clip}, nil
		}
		e := mustParse(t, withScenario(`"recorded", "x": {"recording": "take"}`))
		plan, err := engine.Prepare(e, engine.Host{Cache: cache, Library: library, Owner: owner})
		if err != nil {
			t.Fatal(err)
		}
		for range 2 {
			runToEnd(t, plan)
		}
		return plan
	}
	shareAModel := func(a, b *engine.Plan) bool { return a.Problem() == b.Problem() }

	if shareAModel(prepare("", ""), prepare("", "")) || cache.Bytes() != 0 {
		t.Error("a private recording with no owner was cached")
	}
	ann := prepare("ann", "")
	if !shareAModel(ann, prepare("ann", "")) || shareAModel(ann, prepare("bob", "")) {
		t.Error("a model on a private recording must be found by its owner alone")
	}
	cache.Forget("ann")
	cache.Forget("bob")
	if cache.Bytes() != 0 {
		t.Errorf("%d bytes outlast the recordings that they came from", cache.Bytes())
	}
	course := prepare("ann", "Monday")
	if !shareAModel(course, prepare("bob", "Monday")) || shareAModel(course, prepare("ann", "Tuesday")) {
		t.Error("a model on a course's recording must be shared until the file changes")
	}
}

func runToEnd(t *testing.T, plan *engine.Plan) *engine.Result {
	t.Helper()
	result, err := engine.NewJob(plan, engine.Detail{}).Run(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func prepareRace(t *testing.T, cache *engine.Cache, mu float64) *engine.Plan {
	t.Helper()
	const format = `{"scenario": {"kind": "identify"}, "runs": 64, "filters": [{"algorithm": "lms", "mu": %v}, {"algorithm": "rls"}]}`
	plan, err := engine.Prepare(mustParse(t, fmt.Sprintf(format, mu)), engine.Host{Cache: cache})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestAChangeOfStepRunsOnlyItsFilterOnStoredSignals(t *testing.T) {
	cache := engine.NewCache(1e8)
	first := runToEnd(t, prepareRace(t, cache, 0.05))
	second := runToEnd(t, prepareRace(t, cache, 0.06))
	if &first.Filters[1].MSE[0] != &second.Filters[1].MSE[0] {
		t.Error("RLS ran again")
	}
	const signalBytes = 8 * 2 * 64 * 500
	if cache.Bytes() < signalBytes {
		t.Errorf("the cache holds %d bytes, and x and d take %d", cache.Bytes(), signalBytes)
	}
}

func TestAnAbandonedJobLeavesNothingInUse(t *testing.T) {
	want := param.Encode(runToEnd(t, prepareRace(t, nil, 0.06)))
	for pauses := range 4 {
		cache := engine.NewCache(1e8)
		runToEnd(t, prepareRace(t, cache, 0.05))
		plan := prepareRace(t, cache, 0.06)
		_ = engine.NewJob(plan, engine.Detail{}).Work(func() error {
			pauses--
			if pauses < 0 {
				return errors.New("abandoned")
			}
			return nil
		})
		if got := param.Encode(runToEnd(t, plan)); string(got) != string(want) {
			t.Error("an abandoned job changed the next one's result")
		}
		cache.SetLimit(0)
		if cache.Bytes() != 0 {
			t.Errorf("%d bytes are still in use", cache.Bytes())
		}
	}
}

// The cache copies a span's slices and plain values. Anything else in it would be shared between jobs.
func TestASpanHoldsOnlyWhatTheCacheCanCopy(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[signal.Span]()) {
		const depthOfBlock = 2
		if field.Anonymous || len(field.Index) > depthOfBlock {
			continue
		}
		switch reflect.Zero(field.Type).Interface().(type) {
		case int, bool, float64, []float64, [2][]float64:
		default:
			t.Errorf("Span.%s is a %v", field.Name, field.Type)
		}
	}
}

func TestAnEventAtTheStartDoesNotHideAFiltersOwnSettingsFromTheCache(t *testing.T) {
	const format = `{"scenario": {"kind": "landscape", "surface": "hills"}, "samples": 90, "start": [0, 0],
		"filters": [{"algorithm": "sd", "mu": 1, "momentum": %v}], "events": [{"at": 0, "parameter": "filters.0.momentum", "value": 1}]}`
	run := func(cache *engine.Cache, momentum float64) *engine.Result {
		plan, err := engine.Prepare(mustParse(t, fmt.Sprintf(format, momentum)), engine.Host{Cache: cache})
		if err != nil {
			t.Fatal(err)
		}
		return runToEnd(t, plan)
	}
	cache := engine.NewCache(1e8)
	run(cache, 0)
	stored := run(cache, 0)
	if &run(cache, 1).Filters[0].MSE[0] == &stored.Filters[0].MSE[0] {
		t.Error("a filter with another momentum was given the stored result")
	}
}
