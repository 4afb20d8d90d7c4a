package room

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"testing"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/view"
	"adaptlab/examples"
)

// unpack follows the format's description.
func unpack(packed []byte) (relay Relay, values []float32) {
	runs := bytes.NewReader(must(view.Decode(must(Inflate(packed)), &relay)))
	plain := func() (v float32) {
		_ = binary.Read(runs, binary.LittleEndian, &v)
		return v
	}
	for runs.Len() > 0 {
		count, quantum, quanta := must(binary.ReadUvarint(runs)), plain(), int64(0)
		for range count {
			var code uint64
			if quantum != 0 {
				code = must(binary.ReadUvarint(runs))
			}
			if code == 0 {
				values = append(values, plain())
				continue
			}
			quanta += must(binary.ReadVarint(bytes.NewReader(binary.AppendUvarint(nil, code-1))))
			values = append(values, float32(quanta)*quantum)
		}
	}
	return relay, values
}

// checkDraft allows a thousandth of each axis, which is under a pixel of a panel.
func checkDraft(t *testing.T, name string, frame *view.Frame) {
	t.Helper()
	relay, values := unpack(must(pack(parcel{message: must(frame.Encode())}, true)))
	var header struct{ Verdict view.Verdict }
	if err := json.Unmarshal(relay.Message, &header); err != nil || header.Verdict != frame.Verdict {
		t.Fatalf("%s: %v, %+v", name, err, header.Verdict)
	}
	for _, plot := range frame.Plots {
		for _, chart := range plot.Charts {
			for _, mark := range chart.Marks {
				axes := []*view.Axis{chart.X, chart.Y, map[bool]*view.Axis{true: chart.Y, false: chart.Z}[mark.Kind == view.Band], nil}
				for k, array := range [][]float64{mark.X, mark.Y, mark.Z, mark.N} {
					for i, want := range array {
						got, allowed := float64(values[mark.Data[2*k]+i]), 1e-7*math.Abs(want)+1e-38
						if axes[k] != nil && !axes[k].Log {
							allowed += math.Abs(axes[k].Max-axes[k].Min) / 1000
						}
						if want = max(-1e30, min(want, 1e30)); math.Abs(got-want) > allowed || math.IsNaN(got) != math.IsNaN(want) {
							t.Fatalf("%s, %s: %v became %v", name, plot.Name, want, got)
						}
					}
				}
			}
		}
	}
}

func TestADraftOfEachPresetIsWithinAPixel(t *testing.T) {
	for _, group := range examples.Groups() {
		for _, preset := range group.Presets {
			plan := must(engine.Prepare(must(engine.Parse(preset.Experiment)), engine.Host{Library: dataset.Library(nil)}))
			scene := view.NewScene(plan, must(view.Parse(preset.View)))
			if scene.Shows("stability") || testing.Short() && plan.Work() > 1e7 {
				continue
			}
			job := engine.NewJob(plan, scene.Detail())
			if err := job.Work(func() error { return nil }); err != nil {
				t.Fatal(err)
			}
			checkDraft(t, preset.Name, scene.Draw(job.Result(), nil))
		}
	}
}

func TestADraftKeepsGapsAndDivergence(t *testing.T) {
	unit := &view.Axis{Max: 1}
	wild := view.Mark{X: []float64{0, 0.5, 1, 1e-9, -3}, Y: []float64{0.3, math.NaN(), 1e20, math.Inf(-1), 0.3}}
	checkDraft(t, "wild", &view.Frame{Plots: []view.Plot{{Charts: []view.Chart{{X: unit, Y: unit, Marks: []view.Mark{wild}}, {X: &view.Axis{}, Y: unit}}}}})
}
