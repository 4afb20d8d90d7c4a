//go:build unix

package engine_test

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/view"
	"adaptlab/engine/view/plots"
)

// costCase is an experiment in which one kind of cost dominates, and the plot to draw of it.
type costCase struct{ name, experiment, plot string }

const (
	shortPlant   = `"identify", "plant": [1, 1]`
	complexPlant = `"identify", "plant": [[1, 1]]`
	plainLMS     = `"lms"`
)

type sizes struct{ taps, samples, runs int }

// newCostCase returns a case that draws the learning curves. More holds further fields.
func newCostCase(scenario, algorithm string, s sizes, more ...string) costCase {
	fields := []string{fmt.Sprintf(`"taps": %d, "samples": %d, "runs": %d`, s.taps, s.samples, s.runs)}
	fields = append(fields, more...)
	return costCase{
		name:       fmt.Sprintf("%.50s %+v %s %.20s", scenario, s, algorithm, more),
		experiment: tiny(scenario, algorithm, strings.Join(fields, ", ")),
		plot:       "learning",
	}
}

func receiverCases(algorithm string) (cases []costCase) {
	for _, symbols := range []string{"pam4", "64qam"} {
		scenario := fmt.Sprintf(`"equalise", "symbols": %q, "training": 100`, symbols)
		for _, s := range []sizes{{2, 100000, 1}, {4, 4000, 320}, {64, 400, 32}} {
			cases = append(cases, newCostCase(scenario, algorithm, s))
		}
	}
	return cases
}

func algorithmCases() (cases []costCase) {
	cases = receiverCases(`"nlms"`)
	const slowAPA = `"apa", "order": 32`
	algorithms := []string{
		`"lms", "block": 8, "leak": 0.1`,
		slowAPA,
		`"batch", "method": "white"`,
		`"sd", "momentum": 0.5`,
		`"sd", "lineSearch": true`,
		`"sd", "estimateFrom": 20000`,
	}
	for _, variant := range filter.Catalogue.Variants {
		switch {
		case variant.Group == "Equalisers":
			cases = append(cases, receiverCases(strconv.Quote(variant.Name))...)
		case variant.Name != "rule":
			algorithms = append(algorithms, strconv.Quote(variant.Name))
		}
	}
	for _, update := range []string{
		"w = w + x*conj(e)/(1 + norm(x)^2)",
		"k = 0.1 + abs(w); w = w + k.*x*conj(e)/(1 + real(x'*(k.*x)))",
		"w = w + 0.001*real(ifft(fft(tanh(x*conj(e)))))",
		"for k = 1:M, w(k) = w(k) + 0.001*x(k)*conj(e); end",
	} {
		algorithms = append(algorithms, fmt.Sprintf(`"rule", "update": %q`, update))
	}
	for _, algorithm := range algorithms {
		samples := 4000
		if algorithm == `"batch"` || algorithm == slowAPA {
			samples = 200
		}
		for _, s := range []sizes{{2, 100 * samples, 1}, {4, samples, 640}, {256, samples, 1}, {256, samples / 10, 32}} {
			cases = append(cases, newCostCase(shortPlant, algorithm, s))
		}
		if complexCase := newCostCase(complexPlant, algorithm, sizes{16, samples, 32}); !isForRealDataOnly(complexCase) {
			cases = append(cases, complexCase)
		}
	}
	return cases
}

func isForRealDataOnly(complexCase costCase) bool {
	e, err := engine.Parse([]byte(complexCase.experiment))
	if err == nil {
		_, err = engine.Prepare(e, engine.Host{})
	}
	return err != nil && strings.Contains(err.Error(), "real data only")
}

func signalCases() (cases []costCase) {
	for _, scenario := range []string{
		`"identify", "input": {"tones": [` + repeated(`{"frequency": 0.1}`, 16) + `]}`,
		`"identify", "input": {"law": "laplace", "ar": [` + repeated("0.01", 64) + `], "ma": [` + repeated("1", 1024) + `]}`,
		`"identify", "input": {"ar": [` + repeated("[0, 0.01]", 64) + `]}`,
		`"identify", "feedback": [-0.99], "input": {"spread": 100}`,
		`"identify", "plantLength": 16384, "input": {"tones": [{}]}`,
		`"identify", "drift": 1e-9`,
		`"identify", "noise": 0`,
		`"identify", "regressors": "independent"`,
		`"identify", "regressors": "independent", "input": {"ar2Spread": 5}`,
		`"predict", "delay": 4096`,
		`"equalise", "spread": 20`,
		`"equalise", "symbols": "qpsk", "channel": [` + repeated("1", 4096) + `]`,
		`"cancel", "crosstalk": 0.1`,
		`"beamform"`,
		`"beamform", "sources": [` + repeated(`{"angle": 3}`, 32) + `]`,
	} {
		for _, s := range []sizes{{2, 100000, 1}, {2, 1, 640}, {200, 1000, 32}} {
			cases = append(cases, newCostCase(scenario, plainLMS, s))
		}
	}
	return cases
}

func analysisCases() (cases []costCase) {
	const speech = `{"recording": "speech"}`
	for _, scenario := range []string{
		shortPlant,
		`"identify", "input": {"ar2Spread": 5}`,
		`"predict"`,
		`"equalise", "symbols": "qpsk"`,
		`"recorded", "x": ` + speech,
		`"cancel", "interference": {"samples": ` + speech + `}`,
	} {
		cases = append(cases,
			newCostCase(scenario, `"nlms"`, sizes{1024, 20000, 1}),
			newCostCase(scenario, `"sd"`, sizes{400, 2000, 1}))
	}
	events := eventsOn("scenario.noise", 256)
	return append(cases,
		newCostCase(`"predict"`, `"sd"`, sizes{2048, 500, 1}),
		newCostCase(`"predict"`, plainLMS, sizes{4096, 500, 1}),
		newCostCase(shortPlant, `"sd"`, sizes{2048, 20000, 1}),
		newCostCase(shortPlant, plainLMS, sizes{4096, 2000, 64}),
		newCostCase(`"identify", "drift": 1e-9`, plainLMS, sizes{4096, 200, 64}),
		newCostCase(`"landscape"`, `"sd"`, sizes{2, 1000000, 1}),
		newCostCase(`"quadratic", "R": [[2, 1], [1, 2]], "p": [6, 4]`, plainLMS, sizes{2, 1, 100000}),
		newCostCase(`"equalise"`, `"nlms"`, sizes{64, 300, 640}, events),
		newCostCase(shortPlant, `"sd"`, sizes{256, 300, 1}, events),
		newCostCase(shortPlant, plainLMS, sizes{2, 100, 1}, events, sweepOf("seed", "1", 64)),
	)
}

// plotCases leaves out the stability map, which is many jobs.
func plotCases() (cases []costCase) {
	experiments := []costCase{
		newCostCase(shortPlant, `"nlms"`, sizes{4096, 600, 8}),
		newCostCase(shortPlant, `"sd"}, {"algorithm": "lms"`, sizes{1024, 600, 8}),
		newCostCase(shortPlant, plainLMS, sizes{100, 2000, 8}, sweepOf("seed", "1", 64)),
	}
	for _, scenario := range []string{`"equalise"`, `"cancel"`, `"beamform"`} {
		experiments = append(experiments,
			newCostCase(scenario, `"nlms"`, sizes{3, 1000000, 2}),
			newCostCase(scenario, `"nlms"`, sizes{200, 600, 300}))
	}
	for _, plot := range plots.Catalogue() {
		if plot.Name == "stability" {
			continue
		}
		for _, c := range experiments {
			c.plot = plot.Name
			cases = append(cases, c)
		}
	}
	return cases
}

// peakHeap returns the most live bytes that any collection saw while f ran, above those before it.
func peakHeap(f func()) (peak float64) {
	defer debug.SetGCPercent(debug.SetGCPercent(10))
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	liveBytes := func() float64 {
		metrics.Read(sample)
		return float64(sample[0].Value.Uint64())
	}
	runtime.GC()
	runtime.GC() // The second collection empties the pools.
	before := liveBytes()
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	for {
		select {
		case <-done:
			return peak
		case <-time.After(time.Millisecond):
			peak = max(peak, liveBytes()-before)
		}
	}
}

// processorTime returns the seconds that this process has computed for, which other programs hardly disturb.
func processorTime() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for an unknown target.
	return time.Duration(usage.Utime.Nano()).Seconds()
}

// measuredCost is what a case was charged, and what it took.
type measuredCost struct{ chargedWork, chargedBytes, seconds, bytes float64 }

// measure reports false if the case's plot does not suit its experiment.
func (c costCase) measure(t *testing.T) (m measuredCost, ok bool) {
	t.Helper()
	host := engine.Host{Library: dataset.Library(nil)}
	e := mustParse(t, c.experiment)
	var err error
	m.chargedWork, m.chargedBytes, err = engine.Charged(e, host)
	if err != nil {
		t.Fatal(c.name, err)
	}
	detailBytes := 0
	draw := func() {
		plan, err := engine.Prepare(e, host)
		if err != nil {
			t.Fatal(c.name, err)
		}
		scene := view.NewScene(plan, view.View{Panels: []string{c.plot}, Scale: "dB", TapY: 1, ModeX: 1})
		ok = scene.Shows(c.plot)
		if !ok {
			return
		}
		detailBytes = plan.MemoryWith(scene.Detail()) - plan.MemoryWith(engine.Detail{})
		result, err := engine.NewJob(plan, scene.Detail()).Run(t.Context(), 1)
		if err == nil {
			_, err = scene.Draw(result, nil).Encode()
		}
		if err != nil {
			t.Error(c.name, err)
		}
	}
	start := processorTime()
	draw()
	m.seconds = processorTime() - start
	if ok {
		m.bytes = peakHeap(draw)
		m.chargedBytes += float64(detailBytes)
	}
	return m, ok
}

// Work is turned into time at the rate of an LMS ensemble, in the same run.
func TestNothingTakesFarMoreThanItWasCharged(t *testing.T) {
	wanted, set := os.LookupEnv("ADAPTLAB_COSTS")
	if !set {
		t.Skip("ADAPTLAB_COSTS is not set; a value picks the cases that contain it")
	}
	const (
		mostTimeRatio   = 8
		mostMemoryRatio = 2
		// Below these, a request is no burden however it was charged.
		leastWork  = 1e9
		leastBytes = 8e6
	)
	ensemble, _ := newCostCase(shortPlant, plainLMS, sizes{32, 100000, 256}).measure(t)
	workPerSecond := ensemble.chargedWork / ensemble.seconds
	t.Logf("the LMS ensemble ran at %.2g multiplications a second", workPerSecond)

	for _, c := range slices.Concat(algorithmCases(), signalCases(), analysisCases(), plotCases()) {
		name := c.plot + " " + c.name
		if !strings.Contains(name, wanted) {
			continue
		}
		m, ok := c.measure(t)
		if !ok {
			continue
		}
		timeRatio := m.seconds * workPerSecond / max(m.chargedWork, leastWork)
		memoryRatio := m.bytes / max(m.chargedBytes, leastBytes)
		t.Logf("time %5.2f, memory %4.2f of the charge (%.1e, %.0f MB): %s", timeRatio, memoryRatio, m.chargedWork, m.chargedBytes/1e6, name)
		if timeRatio > mostTimeRatio || memoryRatio > mostMemoryRatio {
			t.Errorf("%s takes far more than it was charged", name)
		}
	}
}
