package compat

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"adaptlab/cli"
	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/view"
)

var freeze = flag.Bool("freeze", false, "write the results that are missing")

// Processors round differently, so a number may move by tolerance × max(its size, smallestSize).
const (
	tolerance    = 1e-8
	smallestSize = 1e-3
)

// prose are the fields of a result whose wording may improve.
var prose = []string{"notes", "basis"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// forEach calls check with every frozen file that matches the pattern.
func forEach(t *testing.T, pattern string, check func(t *testing.T, path string, content []byte)) {
	paths := must(filepath.Glob(filepath.Join("testdata", "v1", pattern)))
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { check(t, path, must(os.ReadFile(path))) })
	}
}

// checkFrozenResult runs an experiment as "adaptlab run" does, and compares the result with the one
// frozen beside path. That is a summary, unless the file's name starts with "whole".
func checkFrozenResult(t *testing.T, path string, experiment []byte, flags ...string) {
	args := append([]string{"run", "-"}, flags...)
	if !strings.HasPrefix(filepath.Base(path), "whole") {
		args = append(args, "--summary")
	}
	var stdout, stderr bytes.Buffer
	code := cli.Main(t.Context(), args, cli.Streams{In: bytes.NewReader(experiment), Out: &stdout, Err: &stderr})
	if code != 0 {
		t.Fatalf("exit %d: %s", code, &stderr)
	}
	got := treeOf(stdout.Bytes())
	resultPath := strings.TrimSuffix(path, filepath.Ext(path)) + ".result"
	frozen, err := os.ReadFile(resultPath)
	if errors.Is(err, fs.ErrNotExist) && *freeze {
		frozen = append(must(json.Marshal(partToFreeze(got))), '\n')
		err = os.WriteFile(resultPath, frozen, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	want := treeOf(frozen)
	for _, difference := range differences("result", got, want) {
		t.Error(difference)
	}
}

// partToFreeze returns a result without its prose, and with its fractions cut to 11 digits, since the rest is rounding error.
func partToFreeze(tree any) any {
	switch tree := tree.(type) {
	case float64:
		if tree != math.Trunc(tree) {
			return must(strconv.ParseFloat(strconv.FormatFloat(tree, 'g', 11, 64), 64))
		}
	case []any:
		for i := range tree {
			tree[i] = partToFreeze(tree[i])
		}
	case map[string]any:
		for name := range tree {
			if slices.Contains(prose, name) {
				delete(tree, name)
			} else {
				tree[name] = partToFreeze(tree[name])
			}
		}
	}
	return tree
}

// differences lists where got departs from want. A field that only got has is no difference.
func differences(path string, got, want any) (found []string) {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for name := range want {
			if value, ok := object[name]; ok {
				found = append(found, differences(path+"."+name, value, want[name])...)
			} else {
				found = append(found, path+"."+name+" is gone")
			}
		}
		return found
	case []any:
		if list, ok := got.([]any); ok && len(list) == len(want) {
			for i := range want {
				found = append(found, differences(fmt.Sprint(path, ".", i), list[i], want[i])...)
			}
			return found
		}
	case float64:
		if number, ok := got.(float64); ok && math.Abs(number-want) <= tolerance*max(smallestSize, math.Abs(want)) {
			return nil
		}
	default:
		if got == want {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s is %.80v, and was %.80v", path, fmt.Sprint(got), fmt.Sprint(want))}
}

// checkPlotsAreShown checks that a view is still read whole, and that each of its plots still suits its experiment.
func checkPlotsAreShown(t *testing.T, experiment, storedView []byte) {
	shown := must(view.Parse(storedView))
	plan := must(engine.Prepare(must(engine.Parse(experiment)), engine.Host{Library: dataset.Library(nil)}))
	scene := view.NewScene(plan, shown)
	for _, name := range shown.Panels {
		if !scene.Shows(name) {
			t.Errorf("%s is no longer shown", name)
		}
	}
}

func TestFilesOfVersion1(t *testing.T) {
	forEach(t, "files/*.json", func(t *testing.T, path string, content []byte) {
		checkFrozenResult(t, path, content)
		file := treeOf(content)
		if storedView, ok := file["view"]; ok {
			delete(file, "view")
			checkPlotsAreShown(t, must(json.Marshal(file)), must(json.Marshal(storedView)))
		}
	})
}

// The page's side of this is in e2e/links_test.go.
func TestLinksOfVersion1(t *testing.T) {
	forEach(t, "links/*.link", func(t *testing.T, path string, fragment []byte) {
		var link struct{ Experiment, View json.RawMessage }
		encoded := strings.Trim(string(fragment), "#\r\n")
		if err := json.Unmarshal(must(base64.RawURLEncoding.DecodeString(encoded)), &link); err != nil {
			t.Fatal(err)
		}
		checkFrozenResult(t, path, link.Experiment)
		checkPlotsAreShown(t, link.Experiment, link.View)
	})
}

func TestAChangeIsNoticed(t *testing.T) {
	const was = `{"a": [1, null, 0], "b": {"c": "x", "d": null}}`
	for now, want := range map[string]int{
		`{"a": [1.000000001, null, 1e-15], "b": {"c": "x", "d": null, "new": 1}}`: 0,
		`{"a": [1.0000001, 2, 1e-10], "b": {"c": "y"}}`:                           5,
		`{"a": [1, null], "b": null}`:                                             3,
	} {
		found := differences("", treeOf([]byte(now)), treeOf([]byte(was)))
		if len(found) != want {
			t.Errorf("%s: %q", now, found)
		}
	}
}
