package tune

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"adaptlab/engine/measure"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

const (
	// longestToneTrial is longer than longestTrial, since a narrow notch takes seconds to form.
	longestToneTrial = 400_000
	mostTones        = 16
	mostToneTaps     = 1024
	// A harmonic with less than this share of the strongest one's power, 45 dB down, is left alone.
	faintestHarmonic = 3e-5
	// A tone that stands this far above its surroundings, 17 dB, is plain to see in a spectrum.
	clearProminence = 50
)

// hum is a tone and its harmonics.
type hum struct {
	// fundamental is in cycles a sample. It may itself be missing from the signal.
	fundamental float64
	// frequencies are those of the harmonics that are present, from the lowest up.
	frequencies []float64
	power       float64
	prominence  float64
	isMains     bool
	// others are the strong tones that are no part of it.
	others []measure.Tone
}

// findHum takes mains hum if there is any, and otherwise the most prominent tone.
func findHum(signal param.List, rate float64) (h hum, found bool) {
	if signal.Complex() {
		return h, false
	}
	tones := measure.FindTones(signal.Re, rate)
	if len(tones) == 0 {
		return h, false
	}
	isSlight := func(tone measure.Tone) bool {
		return tone.Prominence < clearProminence && tone.Power < tones[0].Power/100
	}
	strong := slices.DeleteFunc(slices.Clone(tones), isSlight)
	h.fundamental, h.isMains = mainsFrequency(strong, rate)
	if !h.isMains {
		h.fundamental = lowestOfFamily(strong)
	}
	var harmonics []measure.Tone
	for _, tone := range tones {
		if harmonicNumber(tone, h.fundamental) > 0 {
			harmonics = append(harmonics, tone)
		} else if !isSlight(tone) {
			h.others = append(h.others, tone)
		}
	}
	h.prominence = harmonics[0].Prominence
	slices.SortFunc(harmonics, func(a, b measure.Tone) int { return cmp.Compare(b.Power, a.Power) })
	for _, tone := range harmonics {
		frequency := harmonicNumber(tone, h.fundamental) * h.fundamental
		isNew := !slices.Contains(h.frequencies, frequency)
		if isNew && frequency < 0.5 && tone.Power > faintestHarmonic*harmonics[0].Power && len(h.frequencies) < mostTones {
			h.frequencies = append(h.frequencies, frequency)
			h.power += tone.Power
		}
	}
	slices.Sort(h.frequencies)
	return h, len(h.frequencies) > 0
}

// harmonicNumber returns which multiple of a frequency a tone is, or 0.
func harmonicNumber(tone measure.Tone, fundamental float64) float64 {
	const highest = 40
	number := math.Round(tone.Frequency / fundamental)
	tolerance := tone.Resolution/2 + 0.001*tone.Frequency
	if number > highest || math.Abs(tone.Frequency-number*fundamental) > tolerance {
		return 0
	}
	return number
}

// mainsFrequency looks for one of the first three harmonics of 50 or 60 Hz, to within 2%.
func mainsFrequency(tones []measure.Tone, rate float64) (fundamental float64, found bool) {
	for _, tone := range tones {
		for _, nominal := range []float64{50, 60} {
			number := math.Round(tone.Frequency * rate / nominal)
			if number >= 1 && number <= 3 && math.Abs(tone.Frequency*rate/number-nominal) < 0.02*nominal {
				return tone.Frequency / number, true
			}
		}
	}
	return 0, false
}

// lowestOfFamily returns the frequency of the most prominent tone, or of a tone whose second or third harmonic that is.
func lowestOfFamily(tones []measure.Tone) float64 {
	for _, number := range []float64{3, 2} {
		fundamental := tones[0].Frequency / number
		if slices.ContainsFunc(tones, func(tone measure.Tone) bool { return harmonicNumber(tone, fundamental) == 1 }) {
			return fundamental
		}
	}
	return tones[0].Frequency
}

// tapsToSeparate returns the shortest length over which the tones' sines and cosines are nearly
// orthogonal. Each tone then gets a notch of the same width, and the notches do not disturb each other.
func tapsToSeparate(frequencies []float64, longest int) int {
	const nearlyOrthogonal = 0.1
	best, least := 2, math.Inf(1)
	for taps := 2; taps <= longest && least > nearlyOrthogonal; taps++ {
		worst := 0.0
		for i, f := range frequencies {
			worst = max(worst, overlap(2*f, taps))
			for _, g := range frequencies[:i] {
				worst = max(worst, overlap(f-g, taps), overlap(f+g, taps))
			}
		}
		if worst < least {
			best = taps
			least = worst
		}
	}
	return best
}

// overlap returns |Σₘ exp(2πjfm)|/M, over M taps.
func overlap(frequency float64, taps int) float64 {
	return math.Abs(math.Sin(math.Pi*frequency*float64(taps)) / (float64(taps) * math.Sin(math.Pi*frequency)))
}

func (t *Tuner) chooseForHum() (*Tuning, error) {
	x := t.signals.X
	if x.Complex() {
		return nil, param.Errorf("", "the lab looks for hum only in real signals; type the frequencies in Tones to remove, in the diagram’s recording")
	}
	h, found := findHum(x, t.rate)
	if !found {
		return nil, param.Errorf("", "the lab finds no steady tone in this signal; if you know its frequency, type it in Tones to remove, in the diagram’s recording")
	}
	fundamental := param.Round(h.fundamental*t.unitRate(), 5)
	var tones param.List
	for _, frequency := range h.frequencies {
		tones.Re = append(tones.Re, min(param.Round(math.Round(frequency/h.fundamental)*fundamental, 7), t.unitRate()/2))
	}
	taps := tapsToSeparate(h.frequencies, min(mostToneTaps, x.Len()/samplesPerTap))
	// A long filter is tried on fewer samples, so that a dozen steps can be.
	length := min(x.Len(), longestToneTrial, searchWork/(16*(4*taps+600)))
	s := t.newSearch(scenario.Recorded{X: samplesOf(x, (x.Len()-length)/2, length), Tones: tones}, heldError)
	s.start(firstNotch(taps, len(tones.Re), length))
	s.best = s.withBestStep(s.best)
	s.widenNotch(h.power)

	choices := append([]Choice{t.toneChoice(h, tones.Re)}, s.notchChoices()...)
	return t.result(&scenario.Recorded{X: x, Tones: tones, Rate: t.signals.Rate}, s, choices, s.outcome("the recording", 0))
}

// notchLoss is the larger of the two errors. Weights that chase a slow wave may lower the held
// error by luck, but they then amplify that wave, which raises the error that is heard.
func notchLoss(score measure.Score) float64 { return max(score.MSE, score.Held) }

// chooseForRecordedHum takes x as the reference, or d if they are to be swapped. A tone needs no delay,
// since the taps can give it any phase.
func (t *Tuner) chooseForRecordedHum(swapped bool) (*Tuning, error) {
	whole := *t.signals
	var choices []Choice
	if swapped {
		whole.X, whole.D = whole.D, whole.X
		choices = append(choices, Choice{Setting: "x and d swapped", Reason: "The second signal is a hum and little else, so it is the reference."})
	}
	h, _ := findHum(whole.X, t.rate) // The caller has found it.
	s := t.newSearch(alignedStretch(&whole, 0, longestTrial), notchLoss)
	if len(h.frequencies) == 1 {
		length := s.stretch.X.Len()
		s.start(firstNotch(tapsToSeparate(h.frequencies, min(mostToneTaps, length/samplesPerTap)), 1, length))
		s.best = s.withBestStep(s.best)
		choices = append(choices, s.notchChoices()...)
	} else {
		// Harmonics differ in strength, so NLMS may be too slow for the weak ones.
		s.chooseFilter(0, func(int) int { return 0 })
		s.tryLeastSquares()
		choices = append(choices, s.filterChoices(notchMatters)...)
	}
	result, err := t.result(&whole, s, append(choices, t.toneLeftIn(h, whole.D)...), s.outcome("d", 0))
	if err != nil {
		return nil, err
	}
	result.Swapped = swapped
	return result, nil
}

// toneLeftIn names the first harmonic that d has and the reference lacks, since no linear filter can make it.
func (t *Tuner) toneLeftIn(reference hum, d param.List) []Choice {
	const reason = "It is in d, but too faint in x for the filter to make it. " +
		"To have the lab make every harmonic, choose the signal to clean as x, and none as d."
	inD, _ := findHum(d, t.rate)
	for _, frequency := range inD.frequencies {
		number := math.Round(frequency / reference.fundamental)
		isSame := func(other float64) bool { return math.Abs(other-frequency) < 0.01*frequency }
		if isSame(number*reference.fundamental) && !slices.ContainsFunc(reference.frequencies, isSame) {
			return []Choice{{Setting: fmt.Sprintf("Harmonic %.0f left in", number), Reason: reason}}
		}
	}
	return nil
}

const notchMatters = "The step sets the width of the notch. Too wide a notch eats into your signal, and too narrow a one loses a tone that drifts."

func (s *search) notchChoices() []Choice {
	const reason = "That many let the filter set the size and the phase of each tone independently."
	return []Choice{{Setting: fmt.Sprint(s.best.taps, " taps"), Reason: reason}, s.stepChoice(notchMatters)}
}

// firstNotch returns a candidate whose time constant, 2·tones/μ, is about a fiftieth of the trial.
func firstNotch(taps, tones, samples int) candidate {
	step, _ := slices.BinarySearch(steps, 100*float64(tones)/float64(samples))
	return candidate{taps: taps, step: min(step, len(steps)-1), eps: slices.Index(epsShares, 0.001)}
}

// widenNotch takes a larger step where that costs next to nothing, since the hum then goes sooner.
func (s *search) widenNotch(humPower float64) {
	least := s.try(s.best).loss
	limit := least + min(0.005*least, 0.001*humPower)
	wider := s.best
	for wider.step++; wider.step < len(steps) && s.try(wider).loss <= limit; wider.step++ {
		s.best = wider
	}
}

func (t *Tuner) toneChoice(h hum, tones []float64) Choice {
	unit := " Hz"
	if t.rate == 0 {
		unit = " cycles a sample"
	}
	var listed []string
	for _, frequency := range tones {
		listed = append(listed, param.Format(param.Round(frequency, 4)))
	}
	setting := "Tone at "
	if len(tones) > 1 {
		setting = "Tones at "
	}
	reason := fmt.Sprintf("%s stands %.0f dB above the spectrum around it. The lab makes a cosine at each frequency as the input x, and your recording is d.",
		h.name(), measure.Decibels(h.prominence))
	if t.rate == 0 {
		reason += fmt.Sprintf(" The file gives no sampling rate: at %.0f samples a second this would be 50 Hz, and at %.0f it would be 60 Hz.",
			param.Round(50/h.fundamental, 3), param.Round(60/h.fundamental, 3))
	}
	if len(h.others) > 0 {
		reason += fmt.Sprintf(" Another tone, at %s%s, is left in.", param.Brief(h.others[0].Frequency*t.unitRate()), unit)
	}
	return Choice{Setting: setting + strings.Join(listed, ", ") + unit, Reason: reason}
}

func (h hum) name() string {
	if h.isMains {
		return "Mains hum"
	}
	return "A steady tone"
}
