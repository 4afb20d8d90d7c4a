package session

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"adaptlab/engine/view"
	"adaptlab/engine/view/chart"
)

// hasCurve reports whether a plot has a curve with these values, to within rounding.
func hasCurve(plot chart.Plot, want ...float64) bool {
	return slices.ContainsFunc(plot.Charts[0].Marks, func(mark chart.Mark) bool {
		return slices.EqualFunc(mark.Y, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 })
	})
}

func TestPinnedCurvesComeWithTheLearningCurvesOnly(t *testing.T) {
	// At μ = 0.125, the errors are 1, −0.25 and 1.875.
	pinned := `"scale": "linear", "ghosts": [{"experiment": ` + strings.Replace(byHand, "0.1", "0.125", 1) + `}]`
	draw := func(panel string) (main chart.Plot, others []chart.Plot) {
		err := newTask(t).Plot(sceneOf(byHand, `{"panels": ["`+panel+`"], `+pinned+`}`), view.NewWholeScene, func(frames []*view.Frame) error {
			main = frames[0].Plots[0]
			for _, frame := range frames[1:] {
				others = append(others, frame.Plots[0])
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		return main, others
	}
	main, others := draw("learning")
	if !hasCurve(main, 1, 0.2*0.2, 1.86*1.86) || len(others) != 1 || !hasCurve(others[0], 1, 0.25*0.25, 1.875*1.875) {
		t.Errorf("the plot is %+v, and the pinned ones %+v", main, others)
	}
	if _, others := draw("weights"); len(others) != 0 {
		t.Errorf("the weights came with %d pinned plots", len(others))
	}
}

func TestTheSoundOfADivergingFilterIsLimited(t *testing.T) {
	// The step passes its limit at n = 4000, and the error then grows by 1% a sample.
	const (
		samples    = 8000
		experiment = `{"scenario": {"kind": "identify", "input": {"law": "binary"}, "plant": [1000], "noise": 1e4}, "samples": 8000,
			"filters": [{"algorithm": "lms", "mu": 0.1}], "events": [{"at": 4000, "parameter": "filters.0.mu", "value": 2.01}]}`
	)
	var sound [2][samples]int16
	err := newTask(t).Sound(SoundRequest{SceneRequest: sceneOf(experiment, ""), Signals: "de"}, func(encoded []byte) error {
		if len(encoded) != binary.Size(sound) {
			t.Errorf("got %d bytes", len(encoded))
		}
		_, err := binary.Decode(encoded, binary.LittleEndian, &sound)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	d, e := sound[0][:], sound[1][:]
	dLevel, _ := levels(d)
	settledLevel, _ := levels(e[1000:4000])
	// The noise is a tenth of the plant's output, and the misadjustment is μ/(2 − μ).
	want := 0.1 * math.Sqrt(2/1.9/1.01)
	if math.Abs(settledLevel/dLevel/want-1) > 0.06 || dLevel < 0.1 || dLevel > 0.16 {
		t.Errorf("d has an RMS of %v, and e of %v", dLevel, settledLevel)
	}
	for n := 4000; n < samples; n += 200 {
		if rms, peak := levels(e[n : n+200]); rms > 3*dLevel || peak > 0.7 {
			t.Errorf("from n = %d, e has an RMS of %v and a peak of %v", n, rms, peak)
		}
	}
	if _, peak := levels(e[7000:]); peak != 0 {
		t.Error("a run that has diverged must be silent")
	}
}

// levels returns the RMS and the peak of samples, as shares of full scale.
func levels(samples []int16) (rms, peak float64) {
	power := 0.0
	for _, sample := range samples {
		value := float64(sample) / 32768
		power += value * value
		peak = max(peak, math.Abs(value))
	}
	return math.Sqrt(power / float64(len(samples))), peak
}
