package engine_test

import (
	"bytes"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

func parseSweep(t *testing.T, fields string) (engine.Experiment, error) {
	t.Helper()
	return engine.Parse([]byte(`{"scenario": {"kind": "identify"}, "filters": [{"algorithm": "lms"}], ` + fields + `}`))
}

func planSweep(t *testing.T, host engine.Host, fields string) *engine.Plan {
	t.Helper()
	e, err := parseSweep(t, fields)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := engine.Prepare(e, host)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestSweepValuesMayBeARange(t *testing.T) {
	for text, want := range map[string]engine.SweepValues{
		"1:3":                 {1.0, 2.0, 3.0},
		"0.1:0.1:0.3":         {0.1, 0.2, 0.3},
		"logspace(-3,-1,3)":   {0.001, 0.01, 0.1},
		"linspace(1, 0, 5)/2": {0.5, 0.375, 0.25, 0.125, 0.0},
		"2.^(0:2)'":           {1.0, 2.0, 4.0},
		"0.5*[1 4]":           {0.5, 2.0},
	} {
		e, err := parseSweep(t, `"sweep": {"parameter": "filters.0.mu", "values": "`+text+`"}`)
		if err != nil || !slices.Equal(e.Sweep.Values, want) {
			t.Errorf("%s gives %v, %v", text, e.Sweep, err)
		}
	}
}

func TestABadSweepIsExplained(t *testing.T) {
	const first = `"parameter": "seed", "values": "1:40", "second": `
	for sweep, want := range map[string]string{
		`"parameter": "taps", "values": "5:1"`:              "sweep.values: cannot be an empty range",
		`"parameter": "taps", "values": "1:"`:               "sweep.values: cannot be read as a range",
		`"parameter": "taps", "values": "eye(2)"`:           "one row or one column",
		`"parameter": "taps", "values": "1/0"`:              "finite",
		`"parameter": "taps", "values": "1:1000"`:           "at most 256",
		first + `{"parameter": "taps", "values": "1:40"}`:   "40 × 40 cases",
		first + `{"parameter": "seed", "values": [1]}`:      "sweep.second.parameter: must differ",
		first + `{"parameter": "tap", "values": [1]}`:       "sweep.second.parameter: tap",
		first + `{"parameter": "taps", "values": [2, 0]}`:   "sweep.second.values.1: taps",
		first + `{"parameter": "sweep", "values": [1]}`:     "sweep.second.parameter",
		first + `{"parameter": "taps", "values": [2, 1.5]}`: "sweep.second.values.1: taps",
	} {
		e, err := parseSweep(t, `"sweep": {`+sweep+`}`)
		if err == nil {
			_, err = engine.Prepare(e, engine.Host{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", sweep, err, want)
		}
	}
}

func TestTheSecondParameterChangesMoreSlowly(t *testing.T) {
	// The forgetting factor can be set only after the filter has become RLS.
	plan := planSweep(t, engine.Host{}, `"sweep": {"parameter": "filters.0.forgetting", "values": [0.9, 0.99],
		"second": {"parameter": "filters.0", "values": [{"algorithm": "rls"}, {"algorithm": "rls", "delta": 1}]}}`)
	var got []any
	for _, swept := range plan.Sweep {
		got = append(got, param.At(swept.Experiment, "filters.0.forgetting"))
	}
	if !slices.Equal(got, []any{0.9, 0.99, 0.9, 0.99}) {
		t.Errorf("the cases have %v", got)
	}
}

func TestAConventionHalvesARangeOfSteps(t *testing.T) {
	e, err := parseSweep(t, `"sweep": {"parameter": "taps", "values": "2:3", "second": {"parameter": "filters.0.mu", "values": "1:2"}}`)
	if err != nil {
		t.Fatal(err)
	}
	halved := e.InConvention(filter.TwoMu).Sweep
	if got := param.Quote([]any{halved.Values, halved.Second.Values, e.Sweep.Second.Values}); got != "[[2,3],[0.5,1],[1,2]]" {
		t.Errorf("the taps, the new steps and the old steps are %s", got)
	}
}

func TestKeepingOnlySummariesChangesNoNumber(t *testing.T) {
	const fields = `"runs": 70, "samples": 200, "sweep": {"parameter": "filters.0.mu", "values": [0.01, 0.1, 5],
		"second": {"parameter": "taps", "values": "2:8"}}`
	report := func(host engine.Host, summaries bool, threads int) []byte {
		detail := engine.ReportDetail(true)
		detail.SweepSummaries = summaries
		result, err := engine.NewJob(planSweep(t, host, fields), detail).Run(t.Context(), threads)
		var text bytes.Buffer
		if err != nil || len(result.Sweep) != 21 || result.Report(&text, true) != nil {
			t.Fatalf("on %d threads: %v", threads, err)
		}
		return text.Bytes()
	}
	want := report(engine.Host{}, false, 1)
	cached := engine.Host{Cache: engine.NewCache(1 << 24)}
	for _, threads := range []int{1, 20} {
		if !bytes.Equal(report(engine.Host{}, true, threads), want) || !bytes.Equal(report(cached, true, threads), want) {
			t.Errorf("the summaries differ on %d threads", threads)
		}
	}
}

func TestLoadingACaseDoesNotRunTheSweepAgain(t *testing.T) {
	host := engine.Host{Cache: engine.NewCache(1 << 24)}
	newJob := func(fields string) *engine.Job {
		plan := planSweep(t, host, fields+`, "runs": 4, "sweep": {"parameter": "taps", "values": "1:9"}`)
		return engine.NewJob(plan, engine.Detail{SweepSummaries: true})
	}
	if _, err := newJob(`"taps": 2`).Run(t.Context(), 1); err != nil {
		t.Fatal(err)
	}
	// Of the ten ensembles, only the experiment's own is left to run.
	if done := newJob(`"taps": 5`).Progress(); math.Abs(done-0.9) > 1e-12 {
		t.Errorf("with other taps, %v of the job is done at the start", done)
	}
	if done := newJob(`"seed": 2`).Progress(); done != 0 {
		t.Errorf("with another seed, %v of the job is done at the start", done)
	}
}

func TestThirtyLongCasesFitTheDefaultBudget(t *testing.T) {
	plan := planSweep(t, engine.Host{Budget: defaultBudget}, `"taps": 10, "samples": 400000, "runs": 100,
		"sweep": {"parameter": "filters.0.mu", "values": "logspace(-4, -2, 30)"}`)
	if bytes := plan.MemoryWith(engine.Detail{SweepSummaries: true}); bytes > 100e6 || plan.CanKeepSweepCurves() {
		t.Errorf("the summaries take %d bytes, and the curves should not fit", bytes)
	}
}

func TestSummariesHoldNoCurves(t *testing.T) {
	const cases, samples = 20, 50000
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	plan := planSweep(t, engine.Host{}, `"samples": 50000, "runs": 1, "sweep": {"parameter": "seed", "values": "1:20"}`)
	before := heap()
	result, err := engine.NewJob(plan, engine.Detail{SweepSummaries: true}).Run(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	if held := heap() - before; held > 8*cases*samples/2 || len(result.Sweep) != cases {
		t.Errorf("%d summaries hold %d bytes", len(result.Sweep), held)
	}
}

func TestCasesThatDifferOnlyInAFilterShareOneModel(t *testing.T) {
	plan := planSweep(t, engine.Host{}, `"sweep": {"parameter": "filters.0.mu", "values": [0.1, 0.2],
		"second": {"parameter": "scenario.noise", "values": [1, 2]}}`)
	for k, jmin := range []float64{1, 1, 2, 2} {
		problem := plan.Sweep[k].Problem()
		if math.Abs(problem.Jmin-jmin) > 1e-12 || problem != plan.Sweep[k-k%2].Problem() {
			t.Errorf("case %d has Jmin = %v, or a model of its own", k, problem.Jmin)
		}
	}
}

func TestARangeCanBeSetByItsPath(t *testing.T) {
	sweep := engine.Sweep{Parameter: "taps"}
	if _, err := param.Set(&sweep, "values", "2:2:6"); err != nil || !slices.Equal(sweep.Values, engine.SweepValues{2.0, 4.0, 6.0}) {
		t.Errorf("the values are %v: %v", sweep.Values, err)
	}
}

func TestASweepOfTapsCutsOrPadsTheStart(t *testing.T) {
	plan := planSweep(t, engine.Host{}, `"start": [3, 4], "sweep": {"parameter": "taps", "values": [1, 3]}`)
	if short, long := plan.Sweep[0].Start, plan.Sweep[1].Start; !slices.Equal(short, []float64{3}) || !slices.Equal(long, []float64{3, 4, 0}) {
		t.Errorf("the starts are %v and %v", short, long)
	}
}

func TestAFaultElsewhereIsBlamedOnTheSettingThatCausedIt(t *testing.T) {
	const steps, lengths = `"parameter": "filters.0.mu", "values": [0.1]`, `"parameter": "samples", "values": [200, 50]`
	for sweep, want := range map[string]string{
		steps + `, "second": {` + lengths + `}`: "sweep.second.values.1",
		lengths + `, "second": {` + steps + `}`: "sweep.values.1",
	} {
		if fault := faultOf(t, withFields(`"window": {"to": 100}, "sweep": {`+sweep+`}`), engine.Host{}); fault.Path != want {
			t.Errorf("%s should be blamed: %v", want, fault)
		}
	}
}

func TestTheCaptionOfASweepStatesOnlyWhatItsCasesShare(t *testing.T) {
	plan, err := engine.Prepare(mustParse(t, `{"scenario": {"kind": "equalise", "channel": [1], "symbols": "pam4", "snr": 25, "delay": 0},
		"taps": 1, "filters": [{"algorithm": "lms"}, {"algorithm": "sd", "mu": 0.5}],
		"sweep": {"parameter": "scenario.snr", "values": "0:5:40", "second": {"parameter": "runs", "values": [1, 2]}}}`), engine.Host{})
	if err != nil {
		t.Fatal(err)
	}
	// The default step is 0.1/tr R, and tr R is 1 + 1/SNR.
	const want = "Equalise a channel: channel [1], delay 0, symbols 4-PAM. M = 1, N = 500, seed 1. LMS. SD (μ = 0.5). " +
		"Swept over the SNR in dB: 9 values from 0 to 40. Swept over the runs: 1, 2. Defaults vary too, unless you set them: μ of LMS from 0.05 to 0.1."
	if got := plan.Caption(); got != want {
		t.Error(got)
	}
}
