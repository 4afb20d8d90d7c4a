package sketch

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

func planOf(t *testing.T, scenarioText string) *engine.Plan {
	t.Helper()
	experiment, err := engine.Parse([]byte(`{"filters": [{"algorithm": "sd"}], "scenario": ` + scenarioText + `}`))
	if err != nil {
		t.Fatal(err)
	}
	plan, err := engine.Prepare(experiment, engine.Host{})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestEveryParameterHasABlockAndEveryOptionHasWords(t *testing.T) {
	schema := param.Describe(reflect.TypeFor[engine.Experiment]())
	owners := []string{"Experiment"}
	for _, variant := range scenario.Catalogue.Variants {
		owners = append(owners, variant.Type().Name())
	}
	// Nobody sets the version, and recordings come in as files.
	notEdited := []string{"Experiment.version", "Experiment.recordings", "Recording.decimal"}
	for owner, definition := range schema.Definitions {
		for _, shape := range definition.Fields {
			name := owner + "." + shape.Name
			isNeeded := func(other param.Shape) bool { return other.Name == shape.Needs }
			switch {
			case slices.Contains(notEdited, name):
			case slices.Contains(owners, owner) && shape.Block == "":
				t.Errorf("%s needs a block tag", name)
			case len(shape.Words) != len(shape.Options):
				t.Errorf("%s needs words for each option", name)
			case shape.Needs != "" && !slices.ContainsFunc(definition.Fields, isNeeded):
				t.Errorf("%s needs %s, which does not exist", name, shape.Needs)
			}
		}
	}
}

func TestEveryBlockOfEveryScenarioCanBeDrawn(t *testing.T) {
	scenarios := []string{
		`{"kind": "quadratic", "R": [[0]], "p": [0]}`,
		`{"kind": "recorded", "x": [1, 2, 3]}`,
		`{"kind": "identify", "plant": "[1; n]", "noise": 0, "input": {"band": [0.1, 0.2], "complex": true}}`,
		`{"kind": "identify", "plant": [0], "input": {"samples": [1, 2]}, "noise": {"power": 0, "tones": [{"to": 0.1}]}}`,
		`{"kind": "identify", "regressors": "independent"}`,
		`{"kind": "cancel", "references": [{}, {"feedback": [0.5]}]}`,
		`{"kind": "equalise", "spread": 20, "snr": 10}`,
	}
	for _, variant := range scenario.Catalogue.Variants {
		if variant.Name != "quadratic" && variant.Name != "recorded" {
			scenarios = append(scenarios, `{"kind": "`+variant.Name+`"}`)
		}
	}
	for _, text := range scenarios {
		plan := planOf(t, text)
		fields := param.Fields(reflect.TypeOf(plan.Experiment.Scenario).Elem())
		for _, field := range slices.Concat(fields, param.Fields(reflect.TypeFor[engine.Experiment]())) {
			for _, sketch := range OfBlock(plan, field.Block) {
				_, err := json.Marshal(sketch)
				if err != nil || !(sketch.X.Min < sketch.X.Max && sketch.Y.Min < sketch.Y.Max) {
					t.Errorf("%s of %s spans %v by %v: %v", sketch.Title, text, sketch.X, sketch.Y, err)
				}
			}
		}
	}
}

func ends(values []float64) []float64 { return []float64{values[0], values[len(values)-1]} }

func TestAPlantIsDrawnWithItsFeedback(t *testing.T) {
	// 1/(1 − ½z⁻¹) has the taps ½ᵏ, and the gains 2 and ⅔ at the ends of the band.
	drawn := OfBlock(planOf(t, `{"kind": "identify", "plant": [1], "feedback": [-0.5]}`), "Plant")
	expect.AllNear(t, "taps", drawn[0].Traces[0].Y[:3], []float64{1, 0.5, 0.25}, 1e-12)
	expect.AllNear(t, "gains", ends(drawn[1].Traces[0].Y), []float64{20 * math.Log10(2), 20 * math.Log10(2.0/3)}, 1e-9)
}

func TestASourceIsDrawnAtItsLevel(t *testing.T) {
	drawn := OfBlock(planOf(t, `{"kind": "predict", "input": {"power": 0, "tones": [{"frequency": 0.25, "amplitude": 2}]}}`), "Input")
	x, spike := drawn[0].Traces[0].Y, drawn[1].Traces[0]
	// Samples that are a quarter of a cycle apart are a sine and a cosine.
	got := []float64{math.Hypot(x[0], x[1]), spike.X[0], spike.Y[0]}
	expect.AllNear(t, "amplitude, frequency and power", got, []float64{2, 0.25, 10 * math.Log10(2)}, 1e-9)

	// The channel's output has a power of 25.
	noise := OfBlock(planOf(t, `{"kind": "equalise", "channel": [3, 4], "snr": 20}`), "Noise")[1].Traces[0]
	level := 10 * math.Log10(0.25)
	expect.AllNear(t, "noise", ends(noise.Y), []float64{level, level}, 1e-9)
}

func TestSymbolsAndAFixedBeamAreDrawnToScale(t *testing.T) {
	symbols := OfBlock(planOf(t, `{"kind": "equalise", "symbols": "16qam"}`), "Symbols")[0].Traces[0]
	expect.AllNear(t, "corners", ends(symbols.Y), []float64{-3 / math.Sqrt(10), 3 / math.Sqrt(10)}, 1e-12)

	beam := OfBlock(planOf(t, `{"kind": "mvdr", "look": 30}`), "Array")[0].Traces[0]
	expect.AllNear(t, "gain", []float64{beam.Y[slices.Index(beam.X, 30)]}, []float64{0}, 1e-9)
}
