package main

import (
	"fmt"
	"testing"

	"adaptlab/engine/lanes"
)

// BenchmarkEngine is for profiling one workload on one instruction set.
func BenchmarkEngine(b *testing.B) {
	for _, path := range lanes.Paths() {
		for _, w := range append(headline, neighbours...) {
			b.Run(fmt.Sprintf("%s/%s-%d-%d", path, w.Algorithm, w.Taps, w.Runs), func(b *testing.B) {
				lanes.Select(path)
				for b.Loop() {
					w.engine()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*w.Runs*w.Samples), "ns/sample")
			})
		}
	}
}
