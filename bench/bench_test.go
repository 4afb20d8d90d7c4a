package main

import (
	"fmt"
	"slices"
	"testing"

	"adaptlab/engine/lanes"
	"adaptlab/engine/view/plots"
)

// BenchmarkEngine is for profiling one workload on one instruction set.
func BenchmarkEngine(b *testing.B) {
	for _, set := range lanes.InstructionSets() {
		for _, w := range slices.Concat(headline, ruleWorkloads, neighbours) {
			name := fmt.Sprintf("%s/%s-%d-%d", set, w.Algorithm, w.Taps, w.Runs)
			if w.isBuiltIn() {
				b.Run(name, func(b *testing.B) { w.benchmark(b, set, w.filter()) })
			}
			b.Run(name+"-typed", func(b *testing.B) { w.benchmark(b, set, w.typedFilter()) })
		}
	}
}

func (w workload) benchmark(b *testing.B, set, filter string) {
	lanes.Select(set)
	for b.Loop() {
		w.runEngine(filter)
	}
	b.ReportMetric(w.nanosecondsPerSample(b.Elapsed().Seconds()/float64(b.N)), "ns/sample")
}

// BenchmarkFeature is for profiling one scenario or algorithm.
func BenchmarkFeature(b *testing.B) {
	for _, f := range allFeatures() {
		for _, s := range featureSizes {
			b.Run(fmt.Sprint(f.name, "/", s.Taps), func(b *testing.B) {
				text := f.experiment(s)
				for b.Loop() {
					steadyMSE(text)
				}
			})
		}
	}
}

// BenchmarkPlot is for profiling one plot, with the job that it needs.
func BenchmarkPlot(b *testing.B) {
	for _, plot := range plots.Catalogue() {
		for _, s := range plotSizes {
			b.Run(fmt.Sprint(plot.Name, "/", s.Taps), func(b *testing.B) {
				c, ok := newPlotCase(plot.Name, s)
				if !ok {
					b.Skip("it is many jobs")
				}
				for b.Loop() {
					c.draw(c.compute())
				}
			})
		}
	}
}
