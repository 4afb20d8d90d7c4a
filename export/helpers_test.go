package export

import (
	"bytes"
	"encoding/csv"
	"strings"
	"testing"

	"adaptlab/dataset"
	"adaptlab/engine"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func host() engine.Host { return engine.Host{Library: dataset.Library(nil)} }

func written(t *testing.T, experiment string, request Request) string {
	t.Helper()
	plan, file, err := Prepare(must(engine.Parse([]byte(experiment))), host(), request)
	if err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	if err := file.Write(&text, must(engine.NewJob(plan, file.Detail).Run(t.Context(), 2))); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func records(text string) [][]string {
	return must(csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll())
}

const byHand = `{"scenario": {"kind": "recorded", "x": [1, 2, 3], "d": [1, 0, 2]}, "filters": [{"algorithm": "lms", "mu": 0.125}]}`
