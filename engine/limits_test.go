package engine_test

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
)

func TestEverySizeHasACap(t *testing.T) {
	schema := param.Describe(reflect.TypeFor[engine.Experiment](), reflect.TypeFor[view.View]())
	for name, definition := range schema.Definitions {
		for _, f := range definition.Fields {
			uncappedCount := f.Type == "integer" && f.Field.Range.Max == param.Largest
			uncappedList := (f.Type == "list" || f.Type == "array") && f.Field.Length == 0
			if uncappedCount || uncappedList {
				t.Errorf("%s.%s has no cap", name, f.Name)
			}
		}
	}
}

// checkRefused checks that an experiment is refused with the given phrases, and with little more
// allocated than it takes to read it.
func checkRefused(t *testing.T, text string, host engine.Host, phrases ...string) {
	t.Helper()
	var fault error
	bytes, _ := allocations(func() { fault = faultOf(t, text, host) })
	for _, phrase := range phrases {
		if !strings.Contains(fault.Error(), phrase) {
			t.Errorf("%.300s\n got: %v\nwant: %s", text, fault, phrase)
		}
	}
	if bytes > 4e6+100*float64(len(text)) {
		t.Errorf("refusing %.300s took %.0f bytes", text, bytes)
	}
}

// sizeCap is a row of docs/limits.md that the engine enforces. In its text, # stands for the size,
// @ for that many items, and @@ for a list of that many ones.
type sizeCap struct {
	most int
	// These are passed to tiny. By default, LMS identifies a plant.
	scenario, algorithm, fields string
	item                        string
}

func (c sizeCap) at(size int) string {
	text := tiny(cmp.Or(c.scenario, `"identify"`), cmp.Or(c.algorithm, `"lms"`), cmp.Or(c.fields, `"seed": 1`))
	if c.item == "" {
		return strings.Replace(text, "#", strconv.Itoa(size), 1)
	}
	text = strings.Replace(text, "@", repeated(c.item, size), 1)
	return strings.ReplaceAll(text, "@@", "["+repeated("1", size)+"]")
}

var sizeCaps = []sizeCap{
	{most: 4096, fields: `"taps": #`},
	{most: 2048, scenario: `"identify", "plant": [[0, 1]]`, fields: `"taps": #`},
	{most: 2048, algorithm: `"apa", "order": 32`, fields: `"taps": #`},
	{most: 2048, algorithm: `"sd"`, fields: `"taps": #`},
	{most: 2048, scenario: `"identify", "regressors": "independent"`, fields: `"taps": #`},
	{most: 1024, scenario: `"beamform"`, fields: `"taps": #`},
	{most: 256, algorithm: `"rls"`, fields: `"taps": #`},
	{most: 256, algorithm: `"batch"`, fields: `"taps": #`},
	{most: 256, algorithm: `"sd", "estimateFrom": 9`, fields: `"taps": #`},
	{most: 256, scenario: `"equalise", "spread": 9`, fields: `"taps": #`},
	{most: 256, scenario: `"quadratic", "R": [@], "p": @@`, item: "@@"},
	{most: 20_000_000, fields: `"samples": #`},
	{most: 100_000, fields: `"runs": #`},
	{most: 8, fields: `"filters": [@]`, item: `{"algorithm": "lms"}`},
	{most: 256, fields: `"events": [@]`, item: `{"at": 1, "parameter": "filters.0.mu", "value": 0}`},
	{most: 256, fields: `"sweep": {"parameter": "seed", "values": [@]}`, item: "1"},
	{most: 16, fields: `"recordings": [@]`, item: `{"id": "a", "data": "MQ=="}`},
	{most: 16384, scenario: `"identify", "plant": [@]`, fields: `"taps": 2`, item: "1"},
	{most: 16384, scenario: `"identify", "plantLength": #`, fields: `"taps": 2`},
	{most: 16384, scenario: `"cancel", "path": [@]`, fields: `"taps": 2`, item: "1"},
	{most: 4096, scenario: `"equalise", "channel": [@]`, item: "1"},
	{most: 64, scenario: `"identify", "feedback": [@]`, item: "0.001"},
	{most: 64, scenario: `"identify", "input": {"ar": [@]}`, item: "0.001"},
	{most: 1024, scenario: `"identify", "input": {"ma": [@]}`, item: "1"},
	{most: 16, scenario: `"identify", "input": {"tones": [@]}`, item: "{}"},
	{most: 32, scenario: `"beamform", "sources": [@]`, item: "{}"},
	{most: 4096, scenario: `"predict", "delay": #`},
	{most: 8192, scenario: `"equalise", "delay": #`},
	{most: 1_000_000, scenario: `"recorded", "x": [1, 2, 3], "delay": #`},
	{most: 32, algorithm: `"apa", "order": #`},
	{most: 1_000_000, algorithm: `"lms", "block": #`},
	{most: 1_000_000, algorithm: `"sd", "estimateFrom": #`},
}

func TestEachCapIsEnforced(t *testing.T) {
	for _, c := range sizeCaps {
		checkRefused(t, c.at(c.most+1), engine.Host{}, strconv.Itoa(c.most))
	}
	checkRefused(t, withFields(`"events": [`+repeated("{}", 100_000)+`]`), engine.Host{}, "at most 100000")
	checkRefused(t, withScenario(`"identify", "feedback": [-0.9999]`), engine.Host{}, "more than 16384 samples")
	checkRefused(t, "["+strings.Repeat(",", 50_000_001), engine.Host{}, "at most 50000000")
	longList := `"recorded", "x": [` + repeated("1", 16385) + `]`
	checkRefused(t, tiny(longList, `"lms"`, sweepOf("scenario.x.0", "2", 64)), engine.Host{}, "give the whole list")
}

func TestEachCapCanBeReached(t *testing.T) {
	t.Parallel()
	// Experiments with more work than this are only checked here. Some are run in cli/limits_test.go.
	const mostWorkToRun = 3e9
	for _, c := range sizeCaps {
		e := mustParse(t, c.at(c.most))
		work, _, err := engine.Charged(e, engine.Host{})
		if err == nil && work < mostWorkToRun {
			_, err = engine.Run(t.Context(), e)
		}
		if err != nil {
			t.Errorf("%.200s: %v", c.at(c.most), err)
		}
	}
}

func TestCappedSizesCannotCombineToExhaustMemory(t *testing.T) {
	eightLMS := `"filters": [` + repeated(`{"algorithm": "lms"}`, 8) + "]"
	const speech = `"recorded", "x": {"recording": "speech"}`
	// The clip is read now, so that reading it is not counted as part of a refusal.
	host := engine.Host{Library: dataset.Library(nil)}
	if _, err := host.Library(param.Clip{Recording: "speech"}, nil); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ scenario, fields, advice string }{
		{`"identify"`, eightLMS + `, "samples": 20000000, "runs": 100000`, "fewer samples or filters"},
		{`"identify"`, eightLMS + `, "samples": 20000000`, "Ask for a summary"},
		{`"identify"`, `"samples": 20000000, ` + sweepOf("seed", "2", 64), "Ask for a summary"},
		{`"beamform"`, `"taps": 1024, ` + eventsOn("scenario.noise", 256), "fewer taps or events"},
		{speech, `"taps": 4096, ` + sweepOf("scenario.delay", "2", 64), "fewer taps or sweep values"},
	} {
		checkRefused(t, tiny(c.scenario, `"lms"`, c.fields), host, "at most 4000 are allowed", c.advice)
	}
}

func TestABudgetRefusesBeforeAnythingIsSolved(t *testing.T) {
	const longPlant = `"identify", "plantLength": 16384, "feedback": [0.5]`
	eightAPA := `"filters": [` + repeated(`{"algorithm": "apa", "order": 32}`, 8) + "]"
	const lastValueTooLarge = `"sweep": {"parameter": "runs", "values": [1, 2, 100000]}`
	host := engine.Host{Budget: engine.Budget{Work: 1e10, Memory: 24e6}}
	for _, c := range []struct{ scenario, algorithm, fields, advice string }{
		{`"predict"`, `"lms"`, `"runs": 100000, "samples": 100000`, "fewer runs, samples"},
		{`"predict"`, `"lms"`, `"samples": 2000000`, "fewer samples"},
		{`"predict"`, `"lms"`, `"samples": 1000000`, "Ask for a summary"},
		{`"predict"`, `"lms"`, `"taps": 4096`, "R and p at 4096 taps"},
		{`"identify"`, `"lms"`, eightAPA + `, "taps": 2048, "runs": 99`, "taps or filters"},
		{`"predict"`, `"sd"`, `"taps": 900`, "the modes of R"},
		{`"predict"`, `"sd", "estimateFrom": 1000000`, `"taps": 256`, "multiplications"},
		{`"predict"`, `"lms"`, `"taps": 256, ` + eventsOn("scenario.input.power", 200), "fewer taps or events"},
		{longPlant, `"lms"`, `"taps": 1000, "runs": 10000`, "fewer runs"},
		{`"predict"`, `"lms"`, `"taps": 1000, "samples": 500, ` + lastValueTooLarge, "sweep.values.2"},
	} {
		checkRefused(t, tiny(c.scenario, c.algorithm, c.fields), host, "this server allows", c.advice)
	}
}

var defaultBudget = engine.Budget{Work: 2e11, Memory: 256e6}

func TestFiveMillionSamplesFitTheDefaultBudget(t *testing.T) {
	for _, c := range []struct {
		filters, runs int
		fits          bool
	}{
		{filters: 3, runs: 1, fits: true},
		{filters: 4, runs: 1},
		{filters: 1, runs: 200, fits: true},
		{filters: 2, runs: 200},
	} {
		filters := repeated(`{"algorithm": "lms"}`, c.filters)
		e := mustParse(t, withFields(fmt.Sprintf(`"samples": 5000000, "taps": 8, "runs": %d, "filters": [%s]`, c.runs, filters)))
		_, err := engine.Prepare(e, engine.Host{Budget: defaultBudget})
		if (err == nil) != c.fits {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

// These take seconds to solve, so they are only charged.
func TestTheSlowestSolutionsFitTheDefaultBudget(t *testing.T) {
	for _, text := range []string{
		tiny(`"predict"`, `"sd"`, `"taps": 2048, "samples": 500`),
		tiny(`"predict"`, `"lms"`, `"taps": 4096, "samples": 500`),
	} {
		if _, _, err := engine.Charged(mustParse(t, text), engine.Host{Budget: defaultBudget}); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}
