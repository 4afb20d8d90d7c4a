package view

import (
	"slices"
	"strings"
	"testing"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/view/chart"
	"adaptlab/examples"
	"adaptlab/internal/slow"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func planOf(experiment string) *engine.Plan {
	return must(engine.Prepare(must(engine.Parse([]byte(experiment))), engine.Host{Library: dataset.Library(nil)}))
}

func sceneOf(experiment, shown string) *Scene {
	return NewScene(planOf(experiment), must(Parse([]byte(shown))))
}

// drawScene runs a scene and draws it. A stability map is left unmeasured.
func drawScene(t testing.TB, s *Scene, experiment string) *Frame {
	result := must(engine.NewJob(s.Plan, s.Detail()).Run(t.Context(), 1))
	if !s.Shows("stability") {
		return s.Draw(result, nil)
	}
	return s.Draw(result, NewStabilityMap(s, must(engine.Parse([]byte(experiment))), engine.Host{}))
}

func frameOf(t testing.TB, experiment, shown string) *Frame {
	return drawScene(t, sceneOf(experiment, shown), experiment)
}

// awkward holds experiments at the edges of what is allowed.
var awkward = map[string]string{
	"a silent recording": `{"scenario": {"kind": "recorded", "x": [0, 0, 0], "d": [0, 0, 0]},
		"filters": [{"algorithm": "sd"}, {"algorithm": "lms"}, {"algorithm": "nlms"}]}`,
	"silent sources": `{"scenario": {"kind": "identify", "input": 0, "noise": 0}, "taps": 3, "samples": 70,
		"filters": [{"algorithm": "nlms"}, {"algorithm": "sd"}]}`,
	"one sample": `{"scenario": {"kind": "identify"}, "taps": 1, "samples": 1, "runs": 2,
		"filters": [{"algorithm": "lms"}, {"algorithm": "sd"}]}`,
	"divergence at once": `{"scenario": {"kind": "equalise", "symbols": "qpsk"}, "taps": 1, "samples": 2000, "runs": 3,
		"filters": [{"algorithm": "lms", "mu": 1e30}, {"algorithm": "sd", "mu": 1e30}]}`,
	"a pure tone": `{"scenario": {"kind": "predict", "input": {"power": 0, "tones": [{}]}}, "taps": 5, "runs": 2,
		"filters": [{"algorithm": "rls"}, {"algorithm": "sd", "mu": 0}], "sweep": {"parameter": "taps", "values": [1, 3]}}`,
	"a sweep of the scenario": `{"scenario": {"kind": "quadratic", "R": [[1, 1], [1, 1]], "p": [0, 0]},
		"filters": [{"algorithm": "sd"}], "sweep": {"parameter": "scenario", "values": [{"kind": "landscape"}]}}`,
	"an endless climb": `{"scenario": {"kind": "landscape", "surface": "himmelblau", "ascend": true}, "start": [9, 9],
		"filters": [{"algorithm": "sd"}]}`,
	"a silent array": `{"scenario": {"kind": "beamform", "noise": 0, "sources": [{"power": 0}]}, "taps": 2, "runs": 2,
		"filters": [{"algorithm": "lms"}]}`,
	"too many taps for modes": `{"scenario": {"kind": "identify", "input": {"ar2Spread": 5}}, "taps": 300,
		"samples": 64, "runs": 2, "filters": [{"algorithm": "lms"}],
		"events": [{"at": 9, "parameter": "scenario.plant", "value": [1]}]}`,
	"an input that starts late": `{"scenario": {"kind": "identify", "input": 0}, "taps": 3, "runs": 2,
		"filters": [{"algorithm": "lms", "mu": 0.1}], "events": [{"at": 9, "parameter": "scenario.input", "value": 1}]}`,
	"a sweep of two settings": `{"scenario": {"kind": "identify", "noise": 0}, "runs": 2, "filters": [{"algorithm": "lms"}],
		"sweep": {"parameter": "filters.0.algorithm", "values": ["sd"],
			"second": {"parameter": "filters.0.mu", "values": [0, 0, 1e30, 1, 2, 3, 4, 5, 6]}}}`,
	"a sweep of the filters": `{"scenario": {"kind": "identify"}, "runs": 2,
		"filters": [{"algorithm": "lms"}, {"algorithm": "nlms"}],
		"sweep": {"parameter": "filters", "values": [[{"algorithm": "sd"}]]}}`,
}

func TestEveryPlotOfAnAwkwardExperimentCanBeDrawn(t *testing.T) {
	for name, experiment := range awkward {
		t.Run(name, func(t *testing.T) { drawEveryPlot(t, experiment) })
	}
}

// IsTooLargeToTry leaves the presets that would take most of the tests' time to .ci/full.
func IsTooLargeToTry(preset *engine.Plan) bool {
	return preset.Work() > 1e8 && !slow.Wanted()
}

func TestEveryPlotOfEveryPresetCanBeDrawn(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs every preset many times")
	}
	for _, group := range examples.Groups() {
		for _, preset := range group.Presets {
			t.Run(preset.Name, func(t *testing.T) {
				t.Parallel()
				scene := sceneOf(string(preset.Experiment), string(preset.View))
				if !slices.Equal(scene.panels, scene.View.Panels) {
					t.Errorf("it asks for %q, but gets %q", scene.View.Panels, scene.panels)
				}
				if IsTooLargeToTry(scene.Plan) {
					return
				}
				fewRuns := must(must(engine.Parse(preset.Experiment)).With("runs", 3))
				drawEveryPlot(t, string(must(withShortSweep(fewRuns).MarshalJSON())))
			})
		}
	}
}

// withShortSweep cuts a long sweep down to two values of each parameter, and its runs to 10,000 samples.
func withShortSweep(e engine.Experiment) engine.Experiment {
	if e.Sweep == nil || e.Sweep.Cases() <= 8 {
		return e
	}
	e = must(e.With("sweep.values", e.Sweep.Values[:2]))
	if e.Sweep.Second != nil {
		e = must(e.With("sweep.second.values", e.Sweep.Second.Values[:2]))
	}
	if e.Samples != nil && e.Window == nil {
		e.Samples = new(min(*e.Samples, 10000))
	}
	return e
}

// drawEveryPlot draws, plays and encodes each plot that is offered, with the usual options and with others.
func drawEveryPlot(t *testing.T, experiment string) {
	const otherOptions = `{"coordinates": "v", "scale": "linear", "meanPath": true, "stepContours": true,
		"usual": true, "hidden": [0], "tapX": 900, "mapRows": "taps"}`
	plan := planOf(experiment)
	for _, options := range []string{"", otherOptions} {
		v := must(Parse([]byte(options)))
		for _, name := range NewScene(plan, v).offered {
			v.Panels = []string{name}
			t.Run(name, func(t *testing.T) { drawAndPlay(t, NewScene(plan, v), experiment) })
		}
	}
}

func drawAndPlay(t *testing.T, s *Scene, experiment string) {
	frame := drawScene(t, s, experiment)
	must(frame.Encode())
	simulation := engine.NewSimulation(s.Plan, s.SteppedRuns())
	must(s.DrawStep(simulation.Step()).Encode())
	simulation.Advance(70)
	must(s.DrawStep(simulation.Step()).Encode())

	plot := frame.Plots[0]
	if strings.Contains(plot.Caption, "NaN") || strings.Contains(plot.Caption, "%!") {
		t.Errorf("the caption is %q", plot.Caption)
	}
	for _, c := range plot.Charts {
		for _, axis := range []*chart.Axis{c.X, c.Y} {
			if axis.Label == "" || axis.Min == axis.Max {
				t.Errorf("the chart %q has the axis %+v", c.Key, *axis)
			}
		}
	}
}

func TestAPlotThatDoesNotSuitGivesWayToOneThatIsNotOpen(t *testing.T) {
	s := sceneOf(classExperiment, `{"panels": ["beam", "surface", "unheard-of"]}`)
	if want := []string{"learning", "surface", "weights"}; !slices.Equal(s.panels, want) {
		t.Errorf("the panels are %q, want %q", s.panels, want)
	}
}

func TestPlaybackWritesOutTheUpdate(t *testing.T) {
	// At n = 1, w = [0.5, 0] and x = [2, 1], so y = 1 and e = 2.
	s := sceneOf(`{"scenario": {"kind": "recorded", "x": [1, 2, 1], "d": [1, 3, 0]}, "taps": 2,
		"filters": [{"algorithm": "lms", "mu": 0.5}]}`, "")
	simulation := engine.NewSimulation(s.Plan, 1)
	simulation.Advance(1)
	step := s.DrawStep(simulation.Step())
	var text string
	for _, piece := range slices.Concat(step.Worked, []Piece{{Before: ";"}}, step.Sample) {
		text += piece.Before + piece.Value
	}
	if want := "[2.5, 1]=[0.5, 0]+0.5·2·[2, 1];2=3−1"; text != want {
		t.Errorf("the update is %s, want %s", text, want)
	}
}

func TestPlaybackShowsTheErrorAgainstTheDecision(t *testing.T) {
	// The weight of −0.25 makes y = −s/4, so the decision is −s, and |e| is 0.75 against it and 1.25 against s.
	s := sceneOf(`{"scenario": {"kind": "equalise", "channel": [1], "noise": 0, "delay": 0, "training": 0}, "start": [-0.25],
		"filters": [{"algorithm": "lms", "mu": 0.5}]}`, `{"panels": ["update"]}`)
	step := s.DrawStep(engine.NewSimulation(s.Plan, 1).Step())
	e := step.Sample[0]
	if strings.TrimPrefix(e.Value, "−") != "0.75" || step.Sample[1].Symbol != "decision" {
		t.Errorf("the sample is %v", step.Sample)
	}
	if !slices.Contains(step.Worked, Piece{Before: "·", Symbol: e.Symbol, Value: e.Value}) {
		t.Errorf("the update %v has another error than %v", step.Worked, e)
	}
}

const classExperiment = `{"scenario": {"kind": "identify", "input": {"spread": 10}}, "taps": 11,
	"runs": 200, "samples": 1500, "filters": [{"algorithm": "sd"}, {"algorithm": "lms"}, {"algorithm": "nlms"}]}`

func TestUsualFramesAreSmall(t *testing.T) {
	for _, experiment := range []string{string(examples.Experiment("three-filters")), classExperiment} {
		message := must(frameOf(t, experiment, "").Encode())
		if len(message) > 32000 {
			t.Errorf("%d bytes for %s", len(message), experiment)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for b.Loop() {
		must(frameOf(b, classExperiment, "").Encode())
	}
}
