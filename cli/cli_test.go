package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/cmplx"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"adaptlab/dataset"
	"adaptlab/examples"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func command(t *testing.T, stdin string, args ...string) (code int, out, errors string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	code = Main(t.Context(), args, Streams{strings.NewReader(stdin), &stdout, &stderr})
	return code, stdout.String(), stderr.String()
}

// numbers takes a list of real weights, and leaves complex ones aside.
type numbers []float64

func (n *numbers) UnmarshalJSON(text []byte) error {
	if bytes.HasPrefix(text, []byte("[[")) {
		return nil
	}
	return json.Unmarshal(text, (*[]float64)(n))
}

type result struct {
	Filters []struct {
		MSE         []float64
		MeanWeights numbers
	}
	Notes []string
}

func run(t *testing.T, stdin string, args ...string) (r result) {
	t.Helper()
	code, out, errors := command(t, stdin, append([]string{"run"}, args...)...)
	if err := json.Unmarshal([]byte(out), &r); code != 0 || err != nil || errors != "" {
		t.Fatalf("exit %d, %v: %s", code, err, errors)
	}
	return r
}

func file(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryExampleRunsAndIsAPreset(t *testing.T) {
	paths, _ := filepath.Glob("../examples/*.json")
	presets := 0
	for _, group := range examples.Groups() {
		presets += len(group.Presets)
	}
	if presets != len(paths) {
		t.Errorf("%d presets for %d files", presets, len(paths))
	}
	for _, path := range paths {
		if r := run(t, "", path, "--summary"); len(r.Filters) == 0 || r.Filters[0].MSE != nil {
			t.Errorf("%s: %+v", path, r)
		}
	}
}

const recorded = `{"scenario": {"kind": "recorded"}, "filters": [{"algorithm": "lms", "mu": 0.1}]}`

func TestDataColumns(t *testing.T) {
	for content, flags := range map[string][]string{
		"x,d\n1,1\n2,0\n3,2\n": nil,
		"1,1\n2,0\n3,2":        nil,
		"\ufeff\"D\", \"X\"\r\n1, 1\r\n0, 2\r\n2, 3e0\r\n": nil,
		"time,mic,ear\n0,1,1\n1,2,0\n\n2,3,2\n":            nil,
		"a,b,c\n1,9,1\n0,9,2\n2,9,3\n":                     {"--x", "c", "--d", "1"},
	} {
		if w := run(t, recorded, append([]string{"-", "--data", file(t, content)}, flags...)...).Filters[0].MeanWeights; !floats.EqualApprox(w, []float64{0.618, 0.352}, 1e-15) {
			t.Errorf("%q: w = %v", content, w)
		}
	}
	// The year is not a signal, so the other column is predicted: e = 1, 2, 3 − 0.2·2.
	r := run(t, recorded, "-", "--data", file(t, "YEAR,SPOTS\n1700,1\n1701,2\n1702,3\n"))
	if math.Abs(r.Filters[0].MSE[2]-2.6*2.6) > 1e-12 || !strings.Contains(strings.Join(r.Notes, ""), "x is column 2") {
		t.Errorf("%+v", r)
	}
}

func TestBadInputExitsWithTwo(t *testing.T) {
	data := func(content string, flags ...string) []string {
		return append([]string{"run", "-", "--data", file(t, content)}, flags...)
	}
	for want, args := range map[string][]string{
		"scenario.x: is required":      {"run", "-"},
		"no-such.json":                 {"run", "no-such.json"},
		"unknown flag":                 {"run", "-", "--fast"},
		"--data, which is missing":     {"run", "-", "--x", "1"},
		`kind is "recorded"`:           {"run", "../examples/race.json", "--data", "x.csv"},
		"the file is empty":            data(""),
		"no samples":                   data("x,d\n"),
		"row 3, column 2 is empty":     data("x,d\n1,1\n2,\n"),
		`row 2, column 1: "NaN"`:       data("x\nNaN\n"),
		`"0,5" is ambiguous`:           data("0,5\n1,25\n"),
		"which of the 3 columns is x":  data("1,2,3\n7,5,1\n2,2,9\n"),
		`there is no column "voltage"`: data("x,d\n1,1\n", "--d", "voltage"),
	} {
		if code, out, errors := command(t, recorded, args...); code != 2 || out != "" || !strings.Contains(errors, want) {
			t.Errorf("want %q, got exit %d: %s", want, code, errors)
		}
	}
}

func TestATakenPortSaysWhatToDo(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	t.Setenv("ADAPTLAB_ADDR", listener.Addr().String())
	if code, _, errors := command(t, ""); code != 1 || !strings.Contains(errors, listener.Addr().String()) || !strings.Contains(errors, "--addr") {
		t.Errorf("exit %d: %s", code, errors)
	}
}

func TestHelpAndVersion(t *testing.T) {
	for want, args := range map[string][]string{"127.0.0.1:8080": {"serve", "--help"}, "format version 1": {"version"}} {
		if code, out, _ := command(t, "", args...); code != 0 || !strings.Contains(out, want) {
			t.Errorf("%v: exit %d: %s", args, code, out)
		}
	}
}

// The input and taps are those of the CMSIS-DSP convergence example, which is not kept here.
func TestNLMSRecoversAPublishedFilter(t *testing.T) {
	text, err := os.ReadFile(outside(t, "published/cmsis_taps.csv"))
	if err != nil {
		t.Fatal(err)
	}
	taps, err := dataset.Read(text, "")
	if err != nil {
		t.Fatal(err)
	}
	r := run(t, `{"scenario": {"kind": "recorded"}, "taps": 32, "filters": [{"algorithm": "nlms", "mu": 0.5}]}`, "-", "--data", outside(t, "published/cmsis_input.csv"))
	gap := floats.Distance(r.Filters[0].MeanWeights, taps.Columns[must(taps.Find("plant"))].Values.Re, math.Inf(1))
	if t.Logf("the worst tap is off by %.2g", gap); gap > 1e-4 {
		t.Fail()
	}
}

func TestOneFileEachAndOtherFormats(t *testing.T) {
	x, d := file(t, "1 2 3"), file(t, "Title\r\n1\r\n0\r\n2\r\n")
	code, out, errors := command(t, strings.Replace(recorded, "0.1", "0.125", 1), "run", "-", "--data", x, "--data", d, "--format", "signals")
	if code != 0 || !strings.HasSuffix(out, "\n2,3,2,0.125,1.875\n") {
		t.Errorf("exit %d: %s%s", code, out, errors)
	}
}

func TestCheckExitsWithOneOnADifference(t *testing.T) {
	data := file(t, "x,d\n1,1\n2,0\n3,2\n")
	for errors, want := range map[string]string{"1\n-0.2\n1.86\n": "agree with the lab's LMS", "1\n-0.4\n2.04\n": "steps by 2μ"} {
		code, out, _ := command(t, recorded, "check", "-", file(t, errors), "--data", data)
		if !strings.Contains(out, want) || (code == 0) != strings.Contains(want, "agree") || code > 1 {
			t.Errorf("exit %d: %s", code, out)
		}
	}
}

// A recording in raw counts is about 10⁷ times as strong as μ = 0.1 allows.
func TestRawCountsInATable(t *testing.T) {
	path := outside(t, "speech/librivox-0880.wav")
	var counts strings.Builder
	for _, v := range must(dataset.Read(must(os.ReadFile(path)), "")).Columns[0].Values.Re {
		fmt.Fprintln(&counts, v*32768)
	}
	experiment := strings.Replace(recorded, `"filters"`, `"taps": 5, "filters"`, 1)
	if notes := strings.Join(run(t, experiment, "-", "--summary", "--data", file(t, counts.String())).Notes, " "); !regexp.MustCompile(`diverged .* = (1\.9|2\.0)\d?e-7`).MatchString(notes) {
		t.Error(notes)
	}
	if r := run(t, experiment, "-", "--summary", "--data", path); strings.Contains(strings.Join(r.Notes, " "), "diverged") {
		t.Errorf("scaled to ±1, the same speech should not diverge: %v", r.Notes)
	}
}

// The file is read as it was published, and its hum is measured here with a plain Fourier sum.
func TestHumLeavesAPublishedECG(t *testing.T) {
	ecg := outside(t, "ecg/ecg50hz.dat")
	var mains strings.Builder
	for n := range strings.Fields(string(must(os.ReadFile(ecg)))) {
		fmt.Fprintln(&mains, math.Sin(2*math.Pi*float64(n)/20))
	}
	experiment := `{"scenario": {"kind": "recorded", "rate": 1000}, "taps": 100, "filters": [{"algorithm": "lms", "mu": 0.0005}]}`
	_, sound, errors := command(t, experiment, "run", "-", "--format", "wav", "--signals", "de", "--data", file(t, mains.String()), "--data", ecg)
	channels, err := dataset.Read([]byte(sound), "")
	if err != nil {
		t.Fatal(err, errors)
	}
	hum := func(channel int) (power float64) {
		for bin := 48 * 4; bin <= 52*4; bin++ {
			var sum complex128
			for n, v := range channels.Columns[channel].Values.Re[channels.Len()-4000:] {
				sum += cmplx.Rect(v, 2*math.Pi*float64(bin*n)/4000)
			}
			power += real(sum * cmplx.Conj(sum))
		}
		return 10 * math.Log10(power)
	}
	if removed := hum(0) - hum(1); math.Abs(removed-32) > 1.5 {
		t.Errorf("the hum is %.1f dB lower in e, want about 32", removed)
	}
}

func outside(t *testing.T, name string) string {
	t.Helper()
	folder := os.Getenv("ADAPTLAB_OUTSIDE_FILES")
	if folder == "" {
		t.Skip("ADAPTLAB_OUTSIDE_FILES is not set")
	}
	return filepath.Join(folder, name)
}
