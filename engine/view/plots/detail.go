package plots

import (
	"slices"

	"adaptlab/engine"
)

// Detail returns what a job must record for the named plots.
func (s *Subject) Detail(names []string) engine.Detail {
	d := engine.Detail{Instants: s.instantsOnPage(), Theory: true, Usual: s.options.Usual}
	d.SweepSummaries = hasSweep(s) && !s.needsSweepCurves(names)
	for _, name := range names {
		if needs := definitionOf(name).needs; needs != nil {
			needs(s, &d)
		}
	}
	// If the plots' detail for every case does not fit, keep only summaries. The surfaces plot cannot be drawn from those.
	if hasSweep(s) && !s.Plan.Affords(d) && !slices.Contains(names, "surfaces") {
		d.SweepSummaries = true
	}
	if s.options.Whole {
		d.Instants = max(d.Instants, s.instantsInExport(d))
	}
	return d
}

// instantsOnPage shares a fixed number of points among the traces of the weights. They are most of
// a frame, which this keeps near 30 kB.
func (s *Subject) instantsOnPage() int {
	const tracePoints, fewest = 2900, 128
	curvesPerFilter := 3
	if s.Plan.Size() > 2 {
		curvesPerFilter += min(s.Plan.Size(), mostSeries)
	}
	return max(fewest, min(engine.MaxInstants, tracePoints/(1+curvesPerFilter*len(s.Plan.Names))))
}

// instantsInExport traces every sample, unless that would take too much memory.
func (s *Subject) instantsInExport(d engine.Detail) int {
	const mostValues = 4e6
	perInstant := s.Plan.Size() * len(s.Plan.Names)
	if !d.SweepSummaries {
		perInstant *= 1 + len(s.Plan.Sweep)
	}
	if d.Quantiles {
		perInstant += engine.SampledRuns * len(s.Plan.Names)
	}
	return min(s.Plan.Samples+1, mostValues/(2*perInstant))
}

func needsMeans(_ *Subject, d *engine.Detail)       { d.Mean = true }
func needsCloud(_ *Subject, d *engine.Detail)       { d.Cloud = true }
func needsWeightError(_ *Subject, d *engine.Detail) { d.WeightError = true }
func needsSignals(_ *Subject, d *engine.Detail)     { d.Signals = true }
func needsPaths(s *Subject, d *engine.Detail)       { d.Mean = d.Mean || s.options.MeanPath }
func needsRecording(s *Subject, d *engine.Detail)   { d.Signals = d.Signals || s.isRecorded() }

func needsQuantiles(_ *Subject, d *engine.Detail) {
	d.Quantiles = true
	d.Signals = true
}
