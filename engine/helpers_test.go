package engine_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

// node is a place in parsed JSON.
type node struct{ value any }

func load(t testing.TB, name string) node {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return parsed(t, text)
}

func parsed(t testing.TB, text []byte) (n node) {
	t.Helper()
	if err := json.Unmarshal(text, &n.value); err != nil {
		t.Fatal(err)
	}
	return n
}

func reference(t testing.TB, path string) node { return load(t, "reference.json").at(path) }

// at follows a path whose steps are separated by slashes.
func (n node) at(path string) node {
	for key := range strings.SplitSeq(path, "/") {
		if list, ok := n.value.([]any); ok {
			i, _ := strconv.Atoi(key)
			n.value = list[i]
		} else {
			n.value = n.value.(map[string]any)[key]
		}
	}
	return n
}

func (n node) items(path string) (items []node) {
	for _, item := range n.at(path).value.([]any) {
		items = append(items, node{item})
	}
	return items
}

func (n node) num(path string) float64 { return n.at(path).value.(float64) }

// flat returns all the numbers under a path, in order.
func (n node) flat(path string) []float64 { return flatten(n.at(path).value) }

func flatten(value any) (numbers []float64) {
	if list, ok := value.([]any); ok {
		for _, item := range list {
			numbers = append(numbers, flatten(item)...)
		}
		return numbers
	}
	return []float64{value.(float64)}
}

// String gives JSON, so that a node can be written into an experiment.
func (n node) String() string { return toJSON(n.value) }

func toJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func prepare(t testing.TB, format string, args ...any) *engine.Plan {
	t.Helper()
	e, err := engine.Parse(fmt.Appendf(nil, format, args...))
	if err != nil {
		t.Fatal(err)
	}
	plan, err := engine.Prepare(e, engine.Host{})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func runPlan(t testing.TB, plan *engine.Plan, detail engine.Detail) *engine.Result {
	t.Helper()
	result, err := engine.NewJob(plan, detail).Run(t.Context(), 2)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func run(t testing.TB, format string, args ...any) *engine.Result {
	t.Helper()
	return runPlan(t, prepare(t, format, args...), engine.Everything())
}

func flat(l param.List) []float64 {
	if l.Complex() {
		return param.Interleave(l.Values(), 2)
	}
	return l.Re
}

// near checks to a tolerance that is relative above 1 and absolute below.
func near[T ~float64](t testing.TB, what string, got T, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance*max(1, math.Abs(want))) {
		t.Errorf("%s = %.12g, want %.12g", what, got, want)
	}
}

// within checks to a relative tolerance.
func within[T ~float64](t testing.TB, what string, got T, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s = %.12g, want %.12g within %g of it", what, got, want, tolerance)
	}
}

func allNear(t testing.TB, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
	for i := range want {
		near(t, fmt.Sprintf("%s[%d]", what, i), got[i], want[i], tolerance)
	}
}

func hasNote(t testing.TB, r *engine.Result, parts ...string) {
	t.Helper()
	all := strings.Join(r.Notes, "\n")
	for _, part := range parts {
		if !strings.Contains(all, part) {
			t.Errorf("no note says %q in:\n%s", part, all)
		}
	}
}

// trials are independent repeats of one experiment, whose scatter gives the sampling error of any figure.
type trials []*engine.Result

func repeat(t testing.TB, detail engine.Detail, format string, args ...any) (all trials) {
	t.Helper()
	if testing.Short() {
		t.Skip("Monte-Carlo comparison")
	}
	for seed := range 16 {
		all = append(all, runPlan(t, prepare(t, `{"seed": %d, %s`, seed, fmt.Sprintf(format, args...)[1:]), detail))
	}
	return all
}

// agree compares a figure with [mean, standard error], or with an exact number. The gap may be
// 4.5 combined standard errors: there are some hundreds of these comparisons. A figure with no
// scatter may be off by rounding.
func (all trials) agree(t testing.TB, what string, want node, figure func(*engine.Result) float64) {
	t.Helper()
	if _, bursty := want.value.(map[string]any); bursty {
		return
	}
	expected := append(flatten(want.value), 0)
	values := make([]float64, len(all))
	for i, result := range all {
		values[i] = figure(result)
	}
	mean, deviation := stat.MeanStdDev(values, nil)
	if err := math.Hypot(expected[1], deviation/math.Sqrt(float64(len(all)))); !(math.Abs(mean-expected[0]) <= 4.5*err+1e-14) {
		t.Errorf("%s = %.6g, want %.6g ± %.2g", what, mean, expected[0], err)
	}
}

func mseAt(filter, n int) func(*engine.Result) float64 {
	return func(r *engine.Result) float64 { return r.Filters[filter].MSE[n] }
}

func steadyOf(filter int) func(*engine.Result) float64 {
	return func(r *engine.Result) float64 { return float64(r.Filters[filter].SteadyMSE) }
}

// excessOf measures the excess MSE with little scatter. The last filter must be frozen on the
// optimum, so that its error is e₀ on the same data.
func excessOf(filter int, unit float64) func(*engine.Result) float64 {
	return func(r *engine.Result) float64 {
		return float64(r.Filters[filter].SteadyMSE-r.Filters[len(r.Filters)-1].SteadyMSE) / unit
	}
}

const frozen = `{"algorithm": "lms", "mu": 0}`

// each writes one filter for each value, separated by commas.
func each(format string, values []float64) string {
	filters := make([]string, len(values))
	for i, value := range values {
		filters[i] = fmt.Sprintf(format, value)
	}
	return strings.Join(filters, ", ")
}

const lmsAt = `{"algorithm": "lms", "mu": %v}`
