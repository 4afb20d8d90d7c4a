package room

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"reflect"
	"testing"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/view"
	"adaptlab/engine/view/chart"
	"adaptlab/examples"
)

// unpack follows the description of the format in pack.go.
func unpack(packed []byte) (relay Relay, values []float32) {
	arrays := bytes.NewReader(must(chart.Decode(must(Inflate(packed)), &relay)))
	readFloat := func() float32 {
		var value float32
		if err := binary.Read(arrays, binary.LittleEndian, &value); err != nil {
			panic(err)
		}
		return value
	}
	for arrays.Len() > 0 {
		length := must(binary.ReadUvarint(arrays))
		quantum := readFloat()
		var quanta int64
		for range length {
			var code uint64
			if quantum != 0 {
				code = must(binary.ReadUvarint(arrays))
			}
			if code == 0 {
				values = append(values, readFloat())
				continue
			}
			// The standard library's signed varints use the same zigzag code.
			change, _ := binary.Varint(binary.AppendUvarint(nil, code-1))
			quanta += change
			values = append(values, float32(quanta)*quantum)
		}
	}
	return relay, values
}

// checkDraft packs a frame as a draft, and compares what is unpacked with it.
func checkDraft(t *testing.T, frame *view.Frame) {
	t.Helper()
	relay, values := unpack(must(pack(outgoing{encoded: must(frame.Encode())}, draft)))
	var header view.Frame
	if err := json.Unmarshal(relay.Message, &struct{ Verdict any }{&header.Verdict}); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(header.Verdict, frame.Verdict) {
		t.Fatalf("the verdict %+v became %+v", frame.Verdict, header.Verdict)
	}
	for _, plot := range frame.Plots {
		for _, c := range plot.Charts {
			for _, mark := range c.Marks {
				zAxis := c.Z
				if mark.Kind == chart.Band {
					zAxis = c.Y
				}
				axes := []*chart.Axis{c.X, c.Y, zAxis, nil}
				for i, want := range [][]float64{mark.X, mark.Y, mark.Z, mark.N} {
					if len(want) > 0 {
						checkArray(t, plot.Name, values[mark.Data[2*i]:], want, axes[i])
					}
				}
			}
		}
	}
}

// checkArray allows a thousandth of a linear axis, which is under a pixel of a panel, besides a float32's rounding.
func checkArray(t *testing.T, plot string, got []float32, want []float64, axis *chart.Axis) {
	t.Helper()
	const largestSent = 1e30
	for i, value := range want {
		allowed := 1e-7*math.Abs(value) + 1e-38
		if axis != nil && !axis.Log {
			allowed += math.Abs(axis.Max-axis.Min) / 1000
		}
		sent := max(-largestSent, min(value, largestSent))
		received := float64(got[i])
		if math.Abs(received-sent) > allowed || math.IsNaN(received) != math.IsNaN(sent) {
			t.Fatalf("%s: %v became %v", plot, sent, received)
		}
	}
}

func TestADraftOfEachPresetIsWithinAPixel(t *testing.T) {
	host := engine.Host{Library: dataset.Library(nil)}
	for _, group := range examples.Groups() {
		for _, preset := range group.Presets {
			plan := must(engine.Prepare(must(engine.Parse(preset.Experiment)), host))
			scene := view.NewScene(plan, must(view.Parse(preset.View)))
			if scene.Shows("stability") || plan.Work() > 1e10 || testing.Short() && plan.Work() > 1e7 {
				continue
			}
			t.Run(preset.Name, func(t *testing.T) {
				job := engine.NewJob(plan, scene.Detail())
				if err := job.Work(func() error { return nil }); err != nil {
					t.Fatal(err)
				}
				checkDraft(t, scene.Draw(job.Result(), nil))
			})
		}
	}
}

func TestADraftKeepsGapsAndDivergence(t *testing.T) {
	extreme := chart.Mark{
		X: []float64{0, 0.5, 1, 1e-9, -3},
		Y: []float64{0.3, math.NaN(), 1e20, math.Inf(-1), 0.3},
	}
	noWidth := chart.Chart{X: &chart.Axis{}, Y: &chart.Axis{Max: 1}}
	checkDraft(t, frameOf(unitChart(extreme), noWidth))
}
