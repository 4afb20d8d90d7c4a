package plots

import (
	"math"
	"slices"
	"strings"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

func plotting(name string) option { return func(o *Options) { o.Summary = &name } }

// descentOnOneWeight has J(n) = 1 + (1 − μR)²ⁿ·p²/R, and a window of the one sample n = 4.
const descentOnOneWeight = `{"scenario": {"kind": "quadratic", "R": [[1]], "p": [1], "jmin": 1},
	"filters": [{"algorithm": "sd", "mu": 0.5}], "samples": 5, `

func testAgainst(t *testing.T) {
	c := chartOf(t, "against", descentOnOneWeight+`"sweep": {"parameter": "filters.0.mu", "values": [1, 0.01, 0.1, 1000]}}`)
	dots := markOf(t, c, "SD")
	expectValues(t, "steps", dots.X, 0, 0.01, 0.1, 1, 1000)
	expectValues(t, "MSE", dots.Y[:3], 1e-12, 1+math.Pow(0.99, 8), 1+math.Pow(0.9, 8), 1)
	expectValues(t, "theory", markOf(t, c, "theory").Y[:3], 1e-12, 1, 1, 1)
	expectValues(t, "the loaded case", markOf(t, c, "loaded").Y, 1e-12, 1+math.Pow(0.5, 8))
	crosses, hollow := markOf(t, c, "diverged").Y, markOf(t, c, "unsettled").Y
	if !math.IsNaN(dots.Y[3]) || math.IsNaN(crosses[3]) || !math.IsNaN(crosses[2]) {
		t.Errorf("only the last step diverges, but the dots are %v and the crosses %v", dots.Y, crosses)
	}
	if math.IsNaN(hollow[0]) || !math.IsNaN(hollow[2]) {
		t.Errorf("the first step has not settled and the third has, but the hollow dots are %v", hollow)
	}
	if !c.X.Log || c.X.Label != "step size of SD, μ" || !slices.Equal(c.Cases.Across.Values, []any{0.01, 0.1, 1.0, 1000.0}) {
		t.Errorf("the axis is %+v, and a click loads %v", *c.X, c.Cases.Across)
	}
}

func TestASecondParameterGivesCurvesOrAMap(t *testing.T) {
	const experiment = descentOnOneWeight + `"sweep": {"parameter": "scenario.p.0", "values": "1:3",
		"second": {"parameter": "filters.0.mu", "values": [0.5, 0.25, 1000]}}}`
	excess := func(mu float64) []float64 {
		return mapped([]float64{1, 2, 3}, func(p float64) float64 { return p * p * math.Pow(1-mu, 8) })
	}
	curves := chartOf(t, "against", experiment, plotting("excessMSE"))
	expectValues(t, "μ = 0.5", markOf(t, curves, "μ = 0.5").Y, 1e-12, excess(0.5)...)

	cells := chartOf(t, "against", experiment, plotting("excessMSE"), func(o *Options) { o.SecondAs = new("map") })
	expectValues(t, "cells", markOf(t, cells, "amount").Z[:6], 1e-12, append(excess(0.25), excess(0.5)...)...)
	expectValues(t, "states", markOf(t, cells, "states").Z[6:], 0, 3, 3, 3)
	if !slices.Equal(cells.Y.Names, []string{"0.25", "0.5", "1000"}) {
		t.Errorf("uneven rows should be named, but the axis is %+v", *cells.Y)
	}
}

func TestErrorBarsAreOneStandardError(t *testing.T) {
	// With no step and no plant, e is white noise of power 2, and the mean of K squares has a deviation of 2·√(2/K).
	c := chartOf(t, "against", `{"scenario": {"kind": "identify", "plant": [0, 0], "noise": 2}, "samples": 100,
		"filters": [{"algorithm": "lms", "mu": 0}], "sweep": {"parameter": "runs", "values": [400, 1600]}}`)
	dots := markOf(t, c, "LMS")
	// An error that is estimated from 400 runs is itself uncertain by 4%, and the tolerance is four times that.
	expectValues(t, "errors", dots.Z, 0.005, 2*math.Sqrt(2.0/(400*20)), 2*math.Sqrt(2.0/(1600*20)))
	expectValues(t, "the first bar", markOf(t, c, "error").Y[:2], 1e-12, dots.Y[0]-dots.Z[0], dots.Y[0]+dots.Z[0])
}

func TestSettlingTimeKeepsItsTheoryWithoutTheCurves(t *testing.T) {
	// (1 − μ)²ⁿ first falls below 10^0.1 − 1 at n = 7 for μ = 0.1, and at n = 4 for μ = 0.2.
	c := chartOf(t, "against", strings.Replace(descentOnOneWeight, `"samples": 5`, `"samples": 50`, 1)+
		`"sweep": {"parameter": "filters.0.mu", "values": [0.1, 0.2]}}`, plotting("settlingTime"))
	expectValues(t, "measured", markOf(t, c, "SD").Y, 0, 7, 4)
	expectValues(t, "theory", markOf(t, c, "theory").Y, 0, 7, 4)
}

func TestThePlotFillsInAsTheCasesEnd(t *testing.T) {
	s := subjectOf(descentOnOneWeight + `"sweep": {"parameter": "filters.0.mu", "values": "0.1:0.1:1"}}`)
	names := []string{"against", "learning"}
	result := *must(engine.NewJob(s.Plan, s.Detail(names)).Run(t.Context(), 1))
	for _, ended := range []int{0, 4} {
		partial := result
		partial.Sweep = result.Sweep[:ended]
		drawn := s.Draw(names, &partial, nil)
		dots := markOf(t, drawn[0].Charts[0], "SD")
		if len(dots.X) != 10 || len(keep(dots.Y, param.Finite)) != ended || !strings.Contains(drawn[0].Caption, "of 10 cases") {
			t.Errorf("after %d cases the dots are %v, under %q", ended, dots.Y, drawn[0].Caption)
		}
		if axis := drawn[0].Charts[0].Y; axis.Min <= 0 {
			t.Errorf("after %d cases the axis of the MSE starts at %v", ended, axis.Min)
		}
		if !strings.HasPrefix(drawn[1].Caption, "Only for μ = 0.5.") {
			t.Errorf("the learning curve should be that of the loaded case: %q", drawn[1].Caption)
		}
	}
}

func TestAlgorithmsAreNamedAlongTheAxis(t *testing.T) {
	c := chartOf(t, "against", descentOnOneWeight+`"sweep": {"parameter": "filters.0.algorithm", "values": ["sd", "lms"]}}`)
	if c.X.Label != "algorithm" || !slices.Equal(c.X.Names, []string{"SD", "LMS"}) {
		t.Errorf("the axis is %+v", *c.X)
	}
	// Nothing lies between two algorithms, so each has a level dash for its theory.
	expectValues(t, "the theory of descent", markOf(t, c, "theory").Y[:2], 1e-12, 1, 1)
}

func TestTheIdealChannelIsDrawnOnceForAllFilters(t *testing.T) {
	c := chartOf(t, "against", `{"scenario": {"kind": "equalise"}, "samples": 50, "runs": 2,
		"filters": [{"algorithm": "lms"}, {"algorithm": "dfe"}], "sweep": {"parameter": "scenario.snr", "values": [0, 10]}}`,
		plotting("symbolErrorRate"))
	curves := withRole(c, "predicted")
	if len(curves) != 1 {
		t.Fatalf("there are %d curves", len(curves))
	}
	expectValues(t, "Q(√SNR)", curves[0].Y, 1e-9, math.Erfc(math.Sqrt(0.5))/2, math.Erfc(math.Sqrt(5))/2)
}

func TestOptionsAreNamedAsTheSetupNamesThem(t *testing.T) {
	c := chartOf(t, "against", `{"scenario": {"kind": "equalise"}, "runs": 2, "samples": 50, "filters": [{"algorithm": "lms"}],
		"sweep": {"parameter": "scenario.symbols", "values": ["bpsk", "pam4"]}}`)
	if !slices.Equal(c.X.Names, []string{"BPSK", "4-PAM"}) {
		t.Errorf("the options are called %q", c.X.Names)
	}
}

func TestAnExcessThatIsMostlyTransientIsHollow(t *testing.T) {
	// At n = 4 the MSE is 1 + 0.5⁸, well within 1 dB of Jmin, but all of the excess has yet to die away.
	const experiment = descentOnOneWeight + `"sweep": {"parameter": "filters.0.mu", "values": [0.5, 1]}}`
	hollow := markOf(t, chartOf(t, "against", experiment, plotting("misadjustment")), "unsettled").Y
	expectValues(t, "the hollow dot", hollow[:1], 1e-12, math.Pow(0.5, 8))
	if marks := withRole(chartOf(t, "against", experiment), "unsettled"); len(marks) > 0 {
		t.Errorf("the MSE itself has settled, but has the hollow dots %v", marks[0].Y)
	}
	if rows := plotOf(t, "sweep", experiment).Table.Rows; rows[0][2] != "0.39%, falling" || rows[1][2] != "0%" {
		t.Errorf("the table is %q", rows)
	}
}

func TestATransientIsFoundWithNoTheory(t *testing.T) {
	// For an input of ±1 and one tap, sign-data is LMS. From v(0)² = 1, the window has about (1 − μ)²ⁿ = 0.04 left
	// of the start at the smaller step, beside a jitter of μ·Jmin/2 = 0.001.
	c := chartOf(t, "against", `{"scenario": {"kind": "identify", "input": {"law": "binary"}, "plant": [1], "noise": 0.5},
		"taps": 1, "samples": 450, "runs": 400, "filters": [{"algorithm": "sign-data"}],
		"sweep": {"parameter": "filters.0.mu", "values": [0.004, 0.1]}}`, plotting("excessMSE"))
	if hollow := markOf(t, c, "unsettled").Y; math.IsNaN(hollow[0]) || !math.IsNaN(hollow[1]) {
		t.Errorf("the hollow dots are %v", hollow)
	}
}

func TestTheCaptionNamesADefaultThatFollowsTheSweep(t *testing.T) {
	const sweep = `{"scenario": {"kind": "identify"}, "samples": 20, "runs": 2, "sweep": {"parameter": "taps", "values": [1, 10]}, `
	// The default step is 0.1/tr R.
	if caption := plotOf(t, "against", sweep+`"filters": [{"algorithm": "lms"}]}`).Caption; !strings.Contains(caption, "μ of LMS from 0.01 to 0.1") {
		t.Error(caption)
	}
	if caption := plotOf(t, "against", sweep+`"filters": [{"algorithm": "lms", "mu": 0.1}]}`).Caption; strings.Contains(caption, "μ of") {
		t.Error(caption)
	}
}

func TestATheoryOfOneCaseCanBeSeen(t *testing.T) {
	c := chartOf(t, "against", `{"scenario": {"kind": "anc", "noise": {"tones": [{}]}}, "samples": 20, "runs": 2, "filters": [{"algorithm": "fxlms"}],
		"sweep": {"parameter": "scenario.phaseError", "values": [-20, 0, 20]}}`)
	expectValues(t, "the dash", markOf(t, c, "theory").X, 1e-12, -20, -9, 0, 9, 20)
}

func TestOutputSINRIsPlottedForBothArrays(t *testing.T) {
	// In white noise alone, the best SINR is M·P/σ². A constraint 30° off the source of a two-element array
	// leaves one weight, of size P/(P + σ²) = ½. That halves the source, and adds ¼ to the noise: the SINR is 0.25/1.25.
	const rest = `"sources": [{"angle": 0}], "noise": 1}, "samples": 400, "filters": [{"algorithm": "sd", "mu": 0.1}], "sweep": `
	for experiment, want := range map[string][]float64{
		`{"scenario": {"kind": "beamform", ` + rest + `{"parameter": "taps", "values": [2, 8]}}`:                      {2, 8},
		`{"scenario": {"kind": "mvdr", "elements": 2, ` + rest + `{"parameter": "scenario.look", "values": [0, 30]}}`: {2, 0.2},
	} {
		c := chartOf(t, "against", experiment)
		expectValues(t, "measured", markOf(t, c, "SD").Y, 1e-6, mapped(want, dB)...)
		expectValues(t, "the optimum's", markOf(t, c, "Wiener solution").Y, 1e-9, mapped(want, dB)...)
	}
}

func TestOutputSINRCountsTheJitterOfEachRun(t *testing.T) {
	// Least squares on K snapshots keeps (K + 2 − M)/(K + 1) of the best SINR on average, where the wanted source is
	// too weak to matter (Reed, Mallett and Brennan, 1974). The mean weights would keep all of it.
	c := chartOf(t, "against", `{"scenario": {"kind": "mvdr", "elements": 8, "sources": [{"power": 1e-6}], "noise": 1}, "runs": 300,
		"filters": [{"algorithm": "rls", "forgetting": 1, "delta": 1e-6}], "sweep": {"parameter": "samples", "values": [24, 48]}}`)
	// The share has a deviation of at most 0.09, so four standard errors of 256 runs are 0.13 dB.
	expectValues(t, "SINR", markOf(t, c, "RLS").Y, 0.13, dB(8e-6*18/25), dB(8e-6*42/49))
}

func TestASweptFrequencyIsInHertzIfThereIsARate(t *testing.T) {
	const experiment = `{"scenario": {"kind": "identify", "input": {"tones": [{"frequency": 0.07}]}}, "samples": 20, "runs": 2, "rate": 1000,
		"filters": [{"algorithm": "lms"}], "sweep": {"parameter": "scenario.input.tones.0.frequency", "values": [0.01, 0.07]}}`
	c := chartOf(t, "against", experiment)
	expectValues(t, "positions", slices.Concat(c.Cases.X, markOf(t, c, "loaded").X), 0, 10, 70, 70)
	if label := subjectOf(experiment).OwnCaseLabel(); label != "frequency = 70 Hz" || !strings.HasSuffix(c.X.Label, "(Hz)") || c.Cases.Across.Values[1] != 0.07 {
		t.Errorf("the case is %q, the axis %q, and a click loads %v", label, c.X.Label, c.Cases.Across.Values)
	}
}

func TestTheUsualFormulaIsDrawnOnlyWhenAskedFor(t *testing.T) {
	for _, isAsked := range []bool{false, true} {
		s := subjectOf(`{"scenario": {"kind": "identify"}, "samples": 20, "runs": 2, "filters": [{"algorithm": "lms"}],
			"sweep": {"parameter": "filters.0.mu", "values": [0.01, 0.02]}}`, func(o *Options) { o.Usual = isAsked })
		names := []string{"against", "formulae"}
		c := s.Draw(names, must(engine.NewJob(s.Plan, s.Detail(names)).Run(t.Context(), 1)), nil)[0].Charts[0]
		if hasRole(c.Marks, "usual") != isAsked {
			t.Errorf("with the button at %v, the curve is not", isAsked)
		}
	}
}
