package dataset

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// testFile returns a file of testdata. The scripts make.m and make.py there wrote the arrays.
func testFile(name string) string { return string(must(os.ReadFile(filepath.Join("testdata", name)))) }

func TestArraysFromOctaveSciPyAndNumPy(t *testing.T) {
	x, d := []complex128{0.5, -2, 3}, []complex128{1.25, 1234.5, 0}
	complexX, complexD := []complex128{1 + 2i, -1.5i}, []complex128{0.5, 3 - 0.25i}
	for name, want := range map[string]struct {
		x, d []complex128
		rate float64
		note string
	}{
		"octave-v6.mat":        {x: x, d: d, rate: 8000, note: "skipped: remark."},
		"octave-v7.mat":        {x: x, d: d, rate: 8000, note: "skipped: remark."},
		"octave-structure.mat": {x: x, d: d, rate: 8000, note: "skipped: take.more, take.gaps."},
		"octave-complex.mat":   {x: complexX, d: complexD},
		"scipy-plain.mat":      {x: x, d: d, rate: 8000},
		"scipy-compressed.mat": {x: x, d: d, rate: 8000, note: "cut to the shorter"},
		"scipy-integers.mat":   {x: []complex128{-128, 127}, d: []complex128{1 << 63, 1}},
		"numpy-columns.npy":    {x: x, d: d},
		"numpy-fortran.npy":    {x: x, d: d},
		"numpy-rows.npy":       {x: x, d: d, note: "Each of the 2 rows"},
		"numpy-integers.npy":   {x: []complex128{-32768, 32767}, d: []complex128{5, -1}},
		"numpy-complex.npy":    {x: complexX, d: complexD},
	} {
		s, err := readPair("", testFile(name))
		hasSamples := slices.Equal(s.x.Values(), want.x) && slices.Equal(s.d.Values(), want.d)
		if err != nil || !hasSamples || s.rate != want.rate || !strings.Contains(s.notes, want.note) {
			t.Errorf("%s: %+v, %v", name, s, err)
		}
	}
}

func TestAnArrayThatCannotBeReadIsNamed(t *testing.T) {
	withoutEnd := func(name string) string { return testFile(name)[:len(testFile(name))-1] }
	for content, want := range map[string]string{
		testFile("numpy-words.npy"):                "does not hold plain numbers",
		testFile("numpy-cube.npy"):                 "its shape is (2, 2, 2)",
		withoutEnd("numpy-columns.npy"):            "whole vector or matrix",
		withoutEnd("octave-v6.mat"):                "damaged",
		withoutEnd("octave-v7.mat") + "?":          "damaged",
		testFile("octave-v7.mat")[:matHeaderBytes]: "no vector or matrix",
	} {
		if _, err := readPair("", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAMATFileCannotExpandWithoutLimit(t *testing.T) {
	var compressed bytes.Buffer
	deflater := zlib.NewWriter(&compressed)
	_ = binary.Write(deflater, binary.LittleEndian, [2]uint32{matMatrix, 1 << 30})
	_ = deflater.Close()
	file := []byte(testFile("octave-v7.mat")[:matHeaderBytes])
	file = must(binary.Append(file, binary.LittleEndian, [2]uint32{matCompressed, uint32(compressed.Len())}))
	file = append(file, compressed.Bytes()...)
	if _, err := Read(file, ""); !errors.Is(err, errLargeMAT) || memoryToRead(file) != 400<<20 {
		t.Error(err, memoryToRead(file))
	}
}

func FuzzArrays(f *testing.F) {
	for _, path := range must(filepath.Glob("testdata/*-*")) {
		f.Add(must(os.ReadFile(path)))
	}
	f.Fuzz(func(t *testing.T, file []byte) { checkReading(t, file, "") })
}
