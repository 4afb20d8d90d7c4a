package tune_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/measure"
	"adaptlab/engine/tune"
)

func TestNoiseIsRemovedWithoutEatingTheSignal(t *testing.T) {
	x := through(white(3000, 1, 1), []float64{1, 0.5}, 0)
	wanted := mains(3000, 1000, 23, 0, 1)
	d := sum(wanted, scaled(through(x, []float64{0.8, -0.4, 0.2}, 1), 0.25))
	o := choose(t, tune.Noise, x, d, 0)
	o.wantSuggested(t, tune.Noise)
	atLeast(t, "the gain in SNR", o.gain(d, wanted), 10)
}

// The wanted signal lies where x is strongest, so a step ten times too large has nearly the lowest error.
func TestTheChoiceIsNearlyTheBestThatKnowingTheSignalWouldGive(t *testing.T) {
	x := through(white(3000, 1, 1), []float64{1, 0.9, 0.8, 0.7, 0.6, 0.5}, 0)
	wanted := mains(3000, 1000, 7, 0, 1)
	d := sum(wanted, scaled(through(x, []float64{0.8, -0.4, 0.2}, 1), 0.25))
	best := 0.0
	for taps := 2; taps <= 16; taps *= 2 {
		for mu := 0.0005; mu < 1; mu *= 2 {
			e := experimentOn(x, d, 0)
			e.Taps = &taps
			e.Filters = []filter.Algorithm{&filter.NLMS{Mu: mu}}
			result, err := engine.Run(t.Context(), e)
			if err != nil {
				t.Fatal(err)
			}
			best = max(best, outcome{e: result.Filters[0].FirstRun.E.Re}.gain(d, wanted))
		}
	}
	atLeast(t, "the gain in SNR", choose(t, tune.Noise, x, d, 0).gain(d, wanted), best-1)
}

// The file's wanted signal is one sinusoid, which least squares recovers from d.
func TestTheFileWhoseDefaultStepLosesSNRGains10dB(t *testing.T) {
	x, d := outside(t, "../cases/step.csv", 1), outside(t, "../cases/step.csv", 2)
	frequency := measure.FindTones(d, 0)[0].Frequency
	var wanted []float64
	for offset := -2e-5; offset < 2e-5; offset += 1e-6 {
		cosine := generate(len(d), func(n float64) float64 { return math.Cos(2 * math.Pi * (frequency + offset) * n) })
		sine := generate(len(d), func(n float64) float64 { return math.Sin(2 * math.Pi * (frequency + offset) * n) })
		floats.Scale(floats.Dot(d, cosine)/floats.Dot(cosine, cosine), cosine)
		floats.Scale(floats.Dot(d, sine)/floats.Dot(sine, sine), sine)
		if fit := sum(cosine, sine); wanted == nil || floats.Distance(fit, d, 2) < floats.Distance(wanted, d, 2) {
			wanted = fit
		}
	}
	t.Logf("the SNR of d is %.1f dB", decibelsAbove(wanted, difference(d, wanted)))
	o := choose(t, tune.Noise, x, d, 0)
	o.wantSuggested(t, tune.Noise)
	atLeast(t, "the gain in SNR", o.gain(d, wanted), 10)
}

type echoCase struct {
	name      string
	far, path []float64
	lag       int
	// near is the level of noise at the microphone, as a share of the echo's.
	near      float64
	leastFall float64
}

func (c echoCase) check(t *testing.T) {
	echo := scaled(through(c.far, c.path, c.lag), 1)
	near := white(len(echo), c.near, 7)
	o := choose(t, tune.Echo, c.far, sum(echo, near), 16000)
	o.wantSuggested(t, tune.Echo)
	if o.Swapped {
		t.Error("x and d were swapped")
	}
	atLeast(t, "the fall of the echo", o.gain(sum(echo, near), near), c.leastFall)
}

func TestALateEchoOfSpeechFalls(t *testing.T) {
	echoCase{far: builtIn(t, "speech")[:32000], path: room(100, 1), lag: 1500, near: 0.01, leastFall: 20}.check(t)
}

func TestOtherEchoes(t *testing.T) {
	skipUnlessThorough(t)
	speech := builtIn(t, "speech")
	twoWalls := make([]float64, 700)
	twoWalls[0] = 0.6
	twoWalls[699] = 0.3
	for _, c := range []echoCase{
		{"the lab's room", speech, builtIn(t, "room"), 1500, 0.003, 20},
		{"a plain delay", speech, []float64{0.5}, 1500, 0.003, 30},
		{"a small room", speech, room(400, 2), 471, 0.01, 20},
		{"a large room", speech, room(2000, 3), 1857, 0.01, 20},
		{"two walls", speech, twoWalls, 900, 0.01, 20},
		{"a noisy microphone", speech, room(400, 4), 1500, 0.1, 18},
		{"a microphone that started late", speech, room(400, 5), -3000, 0.01, 20},
		{"a minute, three seconds late", repeated(speech, 960_000), room(1000, 6), 48000, 0.01, 20},
	} {
		t.Run(c.name, c.check)
	}
}

func TestAnEchoOfAnotherVoiceInAMeasuredRoom(t *testing.T) {
	skipUnlessThorough(t)
	far := outside(t, "speech/librivox-0880.wav", 1)
	for _, taps := range []int{256, 1024} {
		echoCase{far: far, path: outside(t, "room/rir_clap.wav", 1)[:taps], lag: 1500, near: 0.003, leastFall: 20}.check(t)
	}
}

func TestAVoiceAtTheMicrophoneIsSpared(t *testing.T) {
	skipUnlessThorough(t)
	far := builtIn(t, "speech")
	near := scaled(far, 0.3)
	slices.Reverse(near)
	d := sum(scaled(through(far, room(300, 1), 800), 1), near)
	atLeast(t, "the gain in SNR", choose(t, tune.Echo, far, d, 16000).gain(d, near), 12)
}

func TestAnEchoGivenFirstIsSwapped(t *testing.T) {
	skipUnlessThorough(t)
	far := builtIn(t, "speech")
	microphone := sum(scaled(through(far, room(400, 1), 1500), 1), white(len(far), 0.01, 2))
	o := choose(t, tune.Echo, microphone, far, 16000)
	if !o.Swapped {
		t.Fatal("x and d were not swapped")
	}
	atLeast(t, "the fall of the echo", decibelsAbove(microphone, o.e), 20)
}

func TestASystemIsFoundFromCountsAtAnyLag(t *testing.T) {
	plant := []float64{0.8, -0.4, 0.2, 0.1}
	for _, lag := range []int{0, 3, 500, -40} {
		x := white(3000, 1, 3)
		d := sum(through(x, plant, lag), white(3000, 0.02, 4))
		o := choose(t, tune.System, counts(x, 200, 2048), counts(d, 200, 512), 0)
		o.wantSuggested(t, tune.System)
		first := lag
		if o.recorded.Delay != nil {
			first += *o.recorded.Delay
		}
		if first < 0 || first+len(plant) > len(o.weights) || !floats.EqualApprox(o.weights[first:][:len(plant)], plant, 0.02) {
			t.Errorf("at lag %d the weights are %.3f, want %v from tap %d", lag, o.weights, plant, first)
		}
	}
}

// Taps beyond the plant's two can win only by chance, which must not be given as evidence of a longer plant.
func TestAFilterAsLongAsThePlantIsNotSaidToBeWorse(t *testing.T) {
	longer := 0
	for seed := range uint64(12) {
		x := white(800, 1, 2*seed)
		d := sum(through(x, []float64{1, 0.5}, 0), white(800, 0.05, 2*seed+1))
		o := choose(t, tune.System, x, d, 0)
		if len(o.weights) == 2 {
			continue
		}
		longer++
		admits := func(c tune.Choice) bool { return strings.Contains(c.Reason, "2 taps did nearly as well") }
		if !slices.ContainsFunc(o.Choices, admits) {
			t.Errorf("with seed %d the reasons are %q", seed, o.Choices)
		}
	}
	if longer == 0 {
		t.Error("no search chose a longer filter, so nothing was tested")
	}
}

func TestAMovingPathIsFollowed(t *testing.T) {
	x := white(8000, 1, 5)
	wanted := mains(8000, 1000, 7, 0, 0.3)
	d := generate(8000, func(n float64) float64 { return wanted[int(n)] + math.Cos(n/1500)*x[int(n)] })
	atLeast(t, "the gain in SNR", choose(t, tune.Noise, x, d, 0).gain(d, wanted), 15)
}

func TestAPredictorLeavesOnlyTheInnovation(t *testing.T) {
	innovation := white(4000, 1, 6)
	x := slices.Clone(innovation)
	for n := 2; n < len(x); n++ {
		x[n] += 1.5*x[n-1] - 0.7*x[n-2]
	}
	o := choose(t, tune.Predict, x, nil, 0)
	o.wantSuggested(t, tune.Predict)
	atLeast(t, "the innovation against the error", decibelsAbove(innovation, o.e), -0.5)
}

func TestSunspotsAndHeartbeatsAreNoHum(t *testing.T) {
	beats := sum(generate(10000, func(n float64) float64 { return math.Exp(-math.Pow(math.Mod(n, 417)-50, 2) / 50) }), white(10000, 0.01, 1))
	for name, x := range map[string][]float64{"heartbeats": beats, "sunspots": builtIn(t, "sunspots")} {
		if suggestion := newTuner(t, x, nil, 0).Suggest(); suggestion.Goal != tune.Predict {
			t.Errorf("%s: %v", name, suggestion)
		}
	}
}

func TestUnrelatedSignalsAreSaidToBe(t *testing.T) {
	o := choose(t, tune.Noise, white(2000, 1, 1), white(2000, 1, 2), 0)
	if !strings.HasPrefix(o.Outcome, "None of") || o.recorded.Delay != nil {
		t.Errorf("the outcome is %q, with the choices %v", o.Outcome, o.Choices)
	}
}

func TestWhatCannotBeDoneIsRefusedWithTheReason(t *testing.T) {
	noise := white(2000, 1, 1)
	for _, c := range []struct {
		x      []float64
		goal   tune.Goal
		work   float64
		reason string
	}{
		{x: noise[:12], goal: tune.Predict, reason: "this recording has 12"},
		{x: make([]float64, 100), goal: tune.Predict, reason: "never changes"},
		{x: noise, goal: tune.Echo, reason: "needs two signals"},
		{x: noise, goal: tune.Hum, reason: "no steady tone"},
		{x: noise, goal: "louder", reason: "must be hum, noise"},
		{x: noise, goal: tune.Predict, work: 1e5, reason: "server"},
	} {
		tuner, err := tune.New(experimentOn(c.x, nil, 0), engine.Host{Budget: engine.Budget{Work: c.work}})
		if err == nil {
			_, err = tuner.Choose(c.goal)
		}
		if err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("got %v, want %q", err, c.reason)
		}
	}
}

func TestChoosingReportsProgressAndCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tuner := newTuner(t, white(2000, 1, 1), nil, 0)
	var shares []float64
	tuner.Pause = ctx.Err
	tuner.Progress = func(share float64) {
		shares = append(shares, share)
		if len(shares) == 3 {
			cancel()
		}
	}
	_, err := tuner.Choose(tune.Predict)
	if !errors.Is(err, context.Canceled) || len(shares) > 4 || !slices.IsSorted(shares) || shares[0] <= 0 || slices.Max(shares) > 1 {
		t.Errorf("got %v after the shares %v", err, shares)
	}
}

// BenchmarkAMinuteOfSound should take under 2 s for each goal.
func BenchmarkAMinuteOfSound(b *testing.B) {
	speech := scaled(repeated(builtIn(b, "speech"), 960_000), 1)
	noise := white(len(speech), 1, 1)
	for _, c := range []struct {
		goal tune.Goal
		x, d []float64
	}{
		{tune.Hum, sum(speech, mains(len(speech), 16000, 50, 0.03, 1, 0.3, 0.5)), nil},
		{tune.Noise, noise, sum(speech, through(noise, room(200, 1), 30))},
		{tune.Echo, speech, sum(through(speech, room(4000, 1), 1500), scaled(noise, 0.01))},
		{tune.System, noise, through(noise, room(4000, 1), 0)},
		{tune.Predict, speech, nil},
	} {
		b.Run(string(c.goal), func(b *testing.B) {
			for b.Loop() {
				if _, err := newTuner(b, c.x, c.d, 16000).Choose(c.goal); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
