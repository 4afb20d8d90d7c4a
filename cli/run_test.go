package cli

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"adaptlab/examples"
	"adaptlab/export"
)

func TestEveryExampleRunsAndIsAPreset(t *testing.T) {
	t.Parallel()
	paths := must(filepath.Glob("../examples/*.json"))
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

func TestDataFindsTheColumnsOfXAndD(t *testing.T) {
	for _, c := range []struct{ table, flags string }{
		{table: "x,d\n1,1\n2,0\n3,2\n"},
		{table: "1,1\n2,0\n3,2"},
		{table: "\ufeff\"D\", \"X\"\r\n1, 1\r\n0, 2\r\n2, 3e0\r\n"},
		{table: "time,mic,ear\n0,1,1\n1,2,0\n\n2,3,2\n"},
		{table: "0,1\n1,1\n2,0\n3,2\n", flags: "--from 1 --decimal point"},
		{table: "a,b,c\n1,9,1\n0,9,2\n2,9,3\n", flags: "--x c --d 1"},
	} {
		args := append([]string{"-", "--data", file(t, c.table)}, strings.Fields(c.flags)...)
		weights := run(t, recorded, args...).Filters[0].MeanWeights
		if !floats.EqualApprox(weights, []float64{0.618, 0.352}, 1e-15) {
			t.Errorf("%q: w = %v", c.table, weights)
		}
	}
}

func TestAColumnOfYearsIsNotASignal(t *testing.T) {
	// The other column is then predicted from its own past, and the errors are 1, 2 and 3 − 0.2·2.
	r := run(t, recorded, "-", "--data", file(t, "YEAR,SPOTS\n1700,1\n1701,2\n1702,3\n"))
	if math.Abs(r.Filters[0].MSE[2]-2.6*2.6) > 1e-12 || !strings.Contains(strings.Join(r.Notes, ""), "x is column 2") {
		t.Errorf("%+v", r)
	}
}

func TestOneFileEachForXAndDAndAnotherFormat(t *testing.T) {
	experiment := strings.Replace(recorded, "0.1", "0.125", 1)
	x := file(t, "1 2 3")
	d := file(t, "Title\r\n1\r\n0\r\n2\r\n")
	code, stdout, stderr := command(t, experiment, "run", "-", "--data", x, "--data", d, "--format", "signals")
	if code != 0 || !strings.HasSuffix(stdout, "\n2,3,2,0.125,1.875\n") {
		t.Errorf("exit %d: %s%s", code, stdout, stderr)
	}
}

func TestOutputWritesWhatWouldBePrinted(t *testing.T) {
	data := file(t, "x,d\n1,1\n2,0\n3,2\n")
	output := filepath.Join(t.TempDir(), "result")
	for _, format := range export.Formats() {
		experiment, args := recorded, []string{"run", "-", "--format", format}
		if strings.HasSuffix(format, "-curve") {
			// Such a script makes its own signals, so they cannot be recorded.
			experiment = `{"scenario": {"kind": "identify"}, "filters": [{"algorithm": "lms"}], "runs": 4}`
		} else {
			args = append(args, "--data", data)
		}
		_, printed, _ := command(t, experiment, args...)
		code, stdout, stderr := command(t, experiment, append(args, "--output", output)...)
		if code != 0 || stdout != "" || printed == "" || string(must(os.ReadFile(output))) != printed {
			t.Errorf("%s: exit %d: %s%s", format, code, stdout, stderr)
		}
	}
}

func TestOutputLosesNoFile(t *testing.T) {
	const table = "x,d\n1,1\n"
	kept := file(t, table)
	for want, data := range map[string]string{"also an input": kept, "the file is empty": file(t, "")} {
		code, _, stderr := command(t, recorded, "run", "-", "--data", data, "--output", kept)
		if code != 2 || !strings.Contains(stderr, want) || string(must(os.ReadFile(kept))) != table {
			t.Errorf("want %q, got exit %d: %s", want, code, stderr)
		}
	}
}

func TestBadInputExitsWithTwo(t *testing.T) {
	withData := func(content string, flags ...string) []string {
		return append([]string{"run", "-", "--data", file(t, content)}, flags...)
	}
	// This file is sparse, so it takes no space.
	huge := file(t, "")
	if err := os.Truncate(huge, largestFile+1); err != nil {
		t.Fatal(err)
	}
	tooLong := file(t, `{"scenario": {"kind": "beamform"}, "samples": 20000000, "runs": 1,
		"filters": [{"algorithm": "lms"}, {"algorithm": "nlms"}, {"algorithm": "rls"}]}`)

	for want, args := range map[string][]string{
		"scenario.x: is required":      {"run", "-"},
		"no-such.json":                 {"run", "no-such.json"},
		"unknown flag":                 {"run", "-", "--fast"},
		"--data, which is missing":     {"run", "-", "--x", "1"},
		`kind is "recorded"`:           {"run", "../examples/race.json", "--data", "x.csv"},
		"larger than 1024 MB":          {"run", huge},
		"Ask for a summary":            {"run", tooLong},
		"there is no folder":           withData("1\n", "--output", "no-such/result.csv"),
		"no sample 2 to start from":    withData("1\n5\n", "--from", "2"),
		"the file is empty":            withData(""),
		"no samples":                   withData("x,d\n"),
		"row 3, column 2 is empty":     withData("x,d\n1,1\n2,\n"),
		`row 2, column 1: "NaN"`:       withData("x\nNaN\n"),
		`"0,5" is ambiguous`:           withData("0,5\n1,25\n"),
		"--decimal":                    withData("0,5\n1,25\n"),
		"which of the 3 columns is x":  withData("1,2,3\n7,5,1\n2,2,9\n"),
		`there is no column "voltage"`: withData("x,d\n1,1\n", "--d", "voltage"),
	} {
		if code, stdout, stderr := command(t, recorded, args...); code != 2 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("want %q, got exit %d: %s", want, code, stderr)
		}
	}
}

func TestJSONUnderAnotherFormatsNameIsPointedOut(t *testing.T) {
	data := file(t, "x,d\n1,1\n2,0\n3,2\n")
	for name, wantsNote := range map[string]bool{"cleaned.WAV": true, "result.json": false} {
		code, _, stderr := command(t, recorded, "run", "-", "--data", data, "--output", filepath.Join(t.TempDir(), name))
		if code != 0 || strings.Contains(stderr, "--format wav") != wantsNote {
			t.Errorf("%s: exit %d: %s", name, code, stderr)
		}
	}
}
