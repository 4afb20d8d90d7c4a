package tune

import (
	"cmp"
	"fmt"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/measure"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// Goal is what a person wants from their signals.
type Goal string

// The goals. Hum and Predict need only x. The others need x and d.
const (
	Hum     Goal = "hum"
	Noise   Goal = "noise"
	Echo    Goal = "echo"
	System  Goal = "system"
	Predict Goal = "predict"
)

// fewestSamples is the shortest recording on which candidates can be told apart.
const fewestSamples = 64

// Tuner works on one recording. It is not safe for concurrent use.
type Tuner struct {
	// Pause is called often, as by Job.Work, and an error from it ends the work. It may be nil.
	Pause func() error
	// Progress is told what share of Choose is done. It may be nil.
	Progress func(share float64)

	signals *scenario.Recorded
	rate    float64
	host    engine.Host
	// recordings are those that the experiment carries, which its clips may name.
	recordings []engine.Recording
}

// Tuning is an experiment that was seen to work, and why it is as it is.
type Tuning struct {
	Experiment engine.Experiment `json:"experiment" ts:"Experiment"`
	Choices    []Choice          `json:"choices"`
	// Outcome says what the chosen settings did in their trial.
	Outcome string `json:"outcome"`
	// Swapped says that x and d have changed places.
	Swapped bool `json:"swapped,omitzero"`
}

// Choice is one setting, such as "Taps: 16", and a sentence that gives the reason for it.
type Choice struct {
	Setting string `json:"setting"`
	Reason  string `json:"reason"`
}

// New returns a tuner for the x, d and rate of a recorded experiment. It ignores the other settings.
func New(e engine.Experiment, host engine.Host) (*Tuner, error) {
	given, ok := e.Scenario.(*scenario.Recorded)
	if !ok {
		return nil, param.Predicatef("scenario", "must be a recording for the lab to choose its settings")
	}
	if len(given.MoreInputs) > 0 {
		return nil, param.Predicatef("scenario", "must have one input for the lab to choose its settings")
	}
	// Preparing the smallest experiment on the signals loads them and checks them.
	smallest := engine.New(&scenario.Recorded{X: given.X, D: given.D, Rate: given.Rate}, &filter.NLMS{})
	smallest.Taps = new(1)
	smallest.Recordings = e.Recordings
	plan, err := engine.Prepare(smallest, engine.Host{Budget: host.Budget, Library: host.Library})
	if err != nil {
		return nil, err
	}
	loaded := plan.Experiment.Scenario.(*scenario.Recorded)
	if plan.Samples < fewestSamples {
		return nil, param.Errorf("", "the lab needs %d samples to choose settings, and this recording has %d", fewestSamples, plan.Samples)
	}
	if measure.Variance(loaded.X) == 0 || !loaded.D.IsZero() && measure.Variance(loaded.D) == 0 {
		return nil, param.Errorf("", "a signal that never changes gives the filter nothing to learn; choose another")
	}
	signals := &scenario.Recorded{X: loaded.X, D: loaded.D, Rate: loaded.Rate}
	return &Tuner{signals: signals, rate: plan.Rate, host: host.ForTrials(), recordings: e.Recordings}, nil
}

// Choose returns settings that do well for a goal.
func (t *Tuner) Choose(goal Goal) (*Tuning, error) {
	hasD := !t.signals.D.IsZero()
	if hasD && (goal == Hum || goal == Noise) {
		if swapped := t.isToneReferenceInD(); swapped || t.isTone(t.signals.X) {
			return t.chooseForRecordedHum(swapped)
		}
	}
	switch goal {
	case Hum:
		return t.chooseForHum()
	case Predict:
		return t.chooseForPrediction()
	case Noise, Echo, System:
		if !hasD {
			return nil, param.Errorf("", "that needs two signals, x and d, and there is only x")
		}
		return t.chooseForPair(goal)
	}
	return nil, param.Errorf("goal", "is %s, but must be hum, noise, echo, system or predict", param.Quote(string(goal)))
}

func (t *Tuner) pause() error {
	if t.Pause == nil {
		return nil
	}
	return t.Pause()
}

// Bytes returns the most memory that Choose takes, besides the recording.
func (t *Tuner) Bytes() int {
	const bytesPerSample, matrices = 100, 4
	taps := min(mostTaps, t.signals.X.Len()/samplesPerTap)
	return bytesPerSample*min(t.signals.X.Len(), longestToneTrial) + matrices*8*taps*taps
}

// result returns the experiment for the best candidate of a search, on the whole of a scenario.
func (t *Tuner) result(whole *scenario.Recorded, s *search, choices []Choice, outcome string) (*Tuning, error) {
	if s.err != nil {
		return nil, s.err
	}
	whole.RemoveMean = s.best.removeMean
	e := engine.New(whole, s.algorithm(s.best))
	e.Taps = new(s.best.taps)
	e.Recordings = t.recordings
	if whole.RemoveMean {
		offset := measure.OffsetText(whole.X, whole.D)
		if !whole.Tones.IsZero() {
			// The tones are then the input, and the recording is the desired signal.
			offset = measure.OffsetText(param.List{}, whole.X)
		}
		reason := offset + ". An offset tells the filter nothing, and disturbs its weights."
		choices = append(choices, Choice{Setting: "Mean removed", Reason: reason})
	}
	if whole.D.IsZero() && !t.signals.D.IsZero() {
		choices = append(choices, Choice{Setting: "d left out", Reason: "This goal needs one signal, so the lab has used the one that you chose as x."})
	}
	return &Tuning{Experiment: e, Choices: choices, Outcome: outcome}, nil
}

// duration writes a number of samples as a time in brackets, with a space before it, if the rate is known.
func (t *Tuner) duration(samples int) string {
	if t.rate == 0 || samples == 0 {
		return ""
	}
	return fmt.Sprintf(" (%s ms)", param.Brief(1000*float64(max(samples, -samples))/t.rate))
}

// unitRate returns what turns cycles a sample into the unit of a scenario's tones.
func (t *Tuner) unitRate() float64 { return cmp.Or(t.rate, 1) }
