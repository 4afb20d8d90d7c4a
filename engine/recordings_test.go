package engine_test

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"

	"adaptlab/engine"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
	"adaptlab/engine/param"
)

// twoRates is a library whose recordings, "slow" and "fast", have three samples each.
func twoRates(clip param.Clip, _ []engine.Recording) (param.List, error) {
	rates := map[string]float64{"slow": 8000, "fast": 16000}
	clip.Rate = new(rates[clip.Recording])
	return param.List{Re: []float64{1, 2, 3}, Clip: &clip}, nil
}

func TestClipsAreLoadedOnce(t *testing.T) {
	loads := 0
	host := engine.Host{}
	host.Library = func(clip param.Clip, carried []engine.Recording) (param.List, error) {
		loads++
		return twoRates(clip, carried)
	}
	e := mustParse(t, withScenario(`"identify", "input": {"samples": {"recording": "slow"}}, "plant": {"recording": "slow"}`))
	before := string(param.Encode(e))
	plan, err := engine.Prepare(e, host)
	if err != nil {
		t.Fatal(err)
	}
	if after := string(param.Encode(e)); after != before {
		t.Errorf("Prepare changed its experiment to %s", after)
	}
	if loads != 2 || plan.Rate != 8000 || plan.Taps != 3 || plan.Samples != 3 {
		t.Errorf("%d loads gave %d taps and %d samples at %v Hz", loads, plan.Taps, plan.Samples, plan.Rate)
	}
	if got := param.At(plan.Experiment, "scenario.plant.recording"); got != "slow" {
		t.Errorf("the plan's plant names the recording %v", got)
	}
}

// publishedRecording reads one of the files by other people that are not kept with the project.
func publishedRecording(t *testing.T, name string) []byte {
	t.Helper()
	folder := os.Getenv("ADAPTLAB_OUTSIDE_FILES")
	if folder == "" {
		t.Skip("ADAPTLAB_OUTSIDE_FILES is not set")
	}
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRawCountsGetTheirOwnLimit(t *testing.T) {
	const header = 44
	samples := publishedRecording(t, "speech/librivox-0880.wav")[header:]
	x := make([]float64, len(samples)/2)
	for i := range x {
		x[i] = float64(int16(binary.LittleEndian.Uint16(samples[2*i:])))
	}
	r := simulate.Recorded(t, x, nil, 5, `{"algorithm": "lms", "mu": 0.1}`)
	expect.Within(t, "2/tr R", r.Wiener.Limits.Trace, 2e-7, 0.1)
	expect.Notes(t, r.Notes, "LMS diverged at n = ", "e-7")
}

// The ECG has 1000 samples a second, and hum at 50 Hz.
func TestTheErrorIsTheCleanedECG(t *testing.T) {
	var x, d []float64
	for n, field := range strings.Fields(string(publishedRecording(t, "ecg/ecg50hz.dat"))) {
		value, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatal(err)
		}
		x = append(x, math.Sin(2*math.Pi*float64(n)/20))
		d = append(d, value)
	}
	// The last 4 seconds give 4 coefficients for each hertz.
	humDecibels := func(samples []float64) float64 {
		spectrum := fourier.NewFFT(4000).Coefficients(nil, samples[len(samples)-4000:])
		return 20 * math.Log10(cmplxs.Norm(spectrum[48*4:52*4+1], 2))
	}
	e := simulate.Recorded(t, x, d, 100, `{"algorithm": "lms", "mu": 0.0005}`).Filters[0].FirstRun.E.Re
	expect.Near(t, "hum removed, less 32 dB", humDecibels(d)-humDecibels(e)-32, 0, 1.5)
}
