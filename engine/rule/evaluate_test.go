package rule

import (
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"adaptlab/engine/param"
)

func TestEvaluate(t *testing.T) {
	names := map[string]param.List{"n": param.Real(250)}
	cases := []struct {
		text    string
		rows    int
		entries []complex128 // column by column
	}{
		{"1:4", 1, []complex128{1, 2, 3, 4}},
		{"[1 0.5; -0.5 2]", 2, []complex128{1, -0.5, 0.5, 2}},
		{"[1 - 2, 1 -2]", 1, []complex128{-1, 1, -2}},
		{"toeplitz([2 1i])", 2, []complex128{2, -1i, 1i, 2}},
		{"[1; sin(2*pi*n/1000)]", 2, []complex128{1, 1}},
		{"10.^(-2:0)", 1, []complex128{0.01, 0.1, 1}},
		{"sum(ones(200))*ones(200, 1)", 1, []complex128{40000}},
		{"linspace(1, 0, 3)", 1, []complex128{1, 0.5, 0}},
		{"linspace(1, 5, 1)", 1, []complex128{5}},
		{"logspace(-2, 0, 3)", 1, []complex128{0.01, 0.1, 1}},
		{"[]", 0, nil},
	}
	isNear := func(a, b complex128) bool { return cmplx.Abs(a-b) < 1e-15 }
	for _, c := range cases {
		m, err := Evaluate(c.text, names)
		if err != nil || m.Rows != c.rows || !slices.EqualFunc(m.Entries.Values(), c.entries, isNear) {
			t.Errorf("%s: got %+v, %v", c.text, m, err)
		}
	}
}

func TestEvaluateEntriesNeedsNoBrackets(t *testing.T) {
	for _, text := range []string{"1 2; 3 4", "1, 2\n3, 4\n", "[1 2; 3 4]", "1:2; 3:4"} {
		m, err := EvaluateEntries(text, nil)
		if err != nil || m.Cols != 2 || m.At(0, 1) != 2 || m.At(1, 0) != 3 {
			t.Errorf("%q: got %+v, %v", text, m, err)
		}
	}
}

func TestEvaluateEntriesReadsALargeMatrix(t *testing.T) {
	m, err := EvaluateEntries(strings.Repeat(strings.Repeat("-0.25 ", 128)+"\n", 128), nil)
	if err != nil || m.Rows != 128 || m.At(127, 127) != -0.25 {
		t.Errorf("got %d rows, %v", m.Rows, err)
	}
}

func TestRootsAndLogarithmsOfNegativeRealsAreNaN(t *testing.T) {
	for _, text := range []string{"sqrt(-1)", "log(-1)", "log10(-1)", "(-8)^(1/3)"} {
		m, err := Evaluate(text, nil)
		if err != nil || !math.IsNaN(m.Entries.Re[0]) {
			t.Errorf("%s: got %+v, %v", text, m, err)
		}
	}
}

func TestEvaluateRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"1 + M":          "line 1, column 5: M is not defined",
		"x(1)":           "x is not defined",
		"[1 2; 3]":       "puts 1×2 above 1×1",
		"1; 2":           "Something is missing before 2",
		"inv(eye(2000))": "too large to work out",
	} {
		if _, err := Evaluate(text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
