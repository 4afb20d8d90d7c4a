package dataset

import (
	"bytes"
	"runtime"
	"slices"
	"testing"

	"adaptlab/engine"
)

// countingScheduler counts the readings, and the bytes that were last reserved and held.
type countingScheduler struct {
	engine.Immediately

	readings, reserved, held int
}

func (s *countingScheduler) RunSolve(_ float64, bytes int, read func()) error {
	s.readings++
	s.reserved = bytes
	read()
	return nil
}

func (s *countingScheduler) Hold(_ any, bytes int) error {
	s.held = bytes
	return nil
}

func TestASoundIsStoredAsItsFileAndReadAgainOnlyWhenNobodyHasItsSamples(t *testing.T) {
	samples := slices.Repeat([]float64{0.5, -0.25}, 5000)
	var file bytes.Buffer
	if err := WriteWAV(&file, 8000, samples); err != nil {
		t.Fatal(err)
	}
	scheduler := &countingScheduler{}
	stored, err := Store(scheduler, file.Bytes(), "")
	if err != nil {
		t.Fatal(err)
	}
	if stored.Bytes() > 5*len(samples) {
		t.Errorf("%d samples of 4 bytes are stored in %d", len(samples), stored.Bytes())
	}
	runtime.GC()
	first, err := stored.Open(scheduler)
	if err != nil || !slices.Equal(first.Columns[0].Values.Re, samples) {
		t.Fatalf("the samples have changed (%v)", err)
	}
	runtime.GC()
	second, _ := stored.Open(scheduler)
	if second != first || scheduler.readings != 2 || scheduler.held != 8*len(samples) || scheduler.reserved < scheduler.held {
		t.Errorf("%+v; the same samples: %v", scheduler, second == first)
	}
}
