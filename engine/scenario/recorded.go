package scenario

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"adaptlab/engine/param"
)

// Recorded is one run on given samples. R and p are averages over the samples that are run.
type Recorded struct {
	X          param.List   `json:"x" label:"Input" block:"Recording" picture:"samples" symbol:"x" length:"20000000" is:"required" help:"The input samples, typed or from a recording."`
	MoreInputs []param.List `json:"moreInputs,omitzero" label:"More inputs" block:"Recording" length:"20000000" help:"Up to 15 further inputs, each as long as x. All share the taps evenly, and the weights of x come first."`
	D          param.List   `json:"d" label:"Desired signal" block:"Recording" picture:"samples" symbol:"d" length:"20000000" help:"The desired samples, as many as x. Without them or tones, x is predicted from its own past."`
	Delay      *int         `json:"delay" label:"Delay" block:"Recording" symbol:"Δ" range:"[-1000000,1000000]" auto:"0 with d or tones, otherwise 1" help:"With d, how many samples to delay d by; a negative number delays x instead. Without d, how far ahead to predict."`
	Tones      param.List   `json:"tones" label:"Tones to remove" block:"Recording" unit:"Hz" length:"16" help:"Frequencies to cancel in the recording x, given no d: in hertz if it has a rate, and otherwise in cycles a sample. The recording is then the desired signal, and the filter's input is a cosine at each."`
	Rate       *float64     `json:"rate" unit:"Hz" label:"Sampling rate" block:"Recording" range:"(0,1e12]" help:"Samples a second. It labels frequencies, paces the sound and is the unit of the tones."`
	RemoveMean bool         `json:"removeMean" label:"Remove the mean" block:"Recording" default:"false" help:"Subtracts each signal's mean before anything else."`
}

var _ Scenario = (*Recorded)(nil)

// nextSample is the delay of a predictor that is given none.
const nextSample = 1

const spreadOfRecording = "The recording sets the spread."

// Shape implements Scenario.
func (s *Recorded) Shape() Shape {
	shape := Shape{Samples: s.X.Len(), Complex: s.X.Complex() || s.D.Complex(), NoSpread: spreadOfRecording}
	if len(s.MoreInputs) > 0 {
		shape.Inputs = s.inputCount()
		shape.Taps = 2 * shape.Inputs
		shape.Complex = shape.Complex || slices.ContainsFunc(s.MoreInputs, param.List.Complex)
	}
	if s.Rate != nil {
		shape.Rate = *s.Rate
	}
	return shape
}

// removesTones reports whether x is the desired signal, with cosines as the filter's input.
func (s *Recorded) removesTones() bool { return s.Tones.Len() > 0 }

// Predicts reports whether x is predicted from its own past.
func (s *Recorded) Predicts() bool { return s.D.IsZero() && !s.removesTones() }

// DelayOfD returns the samples by which the filter's desired signal is behind the recording.
func (s *Recorded) DelayOfD() int {
	if s.D.IsZero() || s.Delay == nil {
		return 0
	}
	return max(0, *s.Delay)
}

// KnownRate returns the sampling rate of the scenario, or else of its clips, or else 0.
func (s *Recorded) KnownRate() float64 {
	if s.Rate != nil {
		return *s.Rate
	}
	for _, clip := range []*param.Clip{s.X.Clip, s.D.Clip} {
		if clip != nil && clip.Rate != nil {
			return *clip.Rate
		}
	}
	return 0
}

// Resolve implements Scenario.
func (s *Recorded) Resolve(taps int) error {
	switch {
	case !s.D.IsZero() && s.D.Len() != s.X.Len():
		return param.Predicatef("d", "has %d samples but x has %d; they must have the same length", s.D.Len(), s.X.Len())
	case s.Predicts() && s.Delay == nil:
		s.Delay = new(nextSample)
	case s.Predicts() && *s.Delay < 1:
		return param.Predicatef("delay", "is %d, but must be at least 1 to predict x; or give d", *s.Delay)
	case s.Delay == nil:
		s.Delay = new(0)
	}
	return cmp.Or(s.checkMoreInputs(taps), s.checkTones())
}

// Blueprint implements Scenario.
func (s *Recorded) Blueprint(in Setting) (Blueprint, error) {
	return givenSamples{Recorded: s, in: in}, nil
}

// givenSamples is the blueprint of one run on a recording.
type givenSamples struct {
	*Recorded
	in Setting
}

// copiedSamples returns how many values the model holds besides the recording. It can share the
// recording's storage only if it neither shifts nor delays it.
func (g givenSamples) copiedSamples() int {
	signals := 0
	switch {
	case g.RemoveMean:
		signals = 1 + g.inputCount()
	case *g.Delay < 0:
		signals = g.inputCount()
	case *g.Delay > 0 || g.removesTones():
		signals = 1
	}
	return signals * g.in.Components * g.in.Samples
}

// Cost implements Blueprint.
func (g givenSamples) Cost() Cost {
	cost := solvingCost(g.in, structure{})
	cost.Analysis += averagingWork(g.in) + scalarWork*float64(g.in.Samples*g.Tones.Len())
	cost.Held += float64(g.copiedSamples())
	cost.Sample = scalarWork
	cost.Past = float64(g.in.Taps)
	cost.PerRow = float64(3 * g.in.Components)
	if len(g.MoreInputs) > 0 {
		inputs := float64(g.inputCount())
		cost.Analysis += inputs * inputs * averagingWork(g.in.forEachOf(g.inputCount()))
		cost.Sample *= inputs
		cost.PerRow *= inputs
		addStackCost(&cost, g.in)
	}
	return cost
}

// Model implements Blueprint.
func (g givenSamples) Model() (*Model, error) {
	if len(g.MoreInputs) > 0 {
		return g.severalInputsModel()
	}
	var r recording
	switch {
	case g.removesTones():
		r = recording{x: g.toneReference(g.in), d: g.prepare(g.X, 0)}
	case g.Predicts():
		r = recording{x: g.prepare(g.X, *g.Delay), d: g.prepare(g.X, 0)}
	default:
		r = recording{x: g.prepare(g.X, max(0, -*g.Delay)), d: g.prepare(g.D, g.DelayOfD())}
	}
	nothing := func(int, int) complex128 { return 0 }
	problem, err := newProblem(r.moments(g.in, nothing), g.in)
	if err != nil {
		return nil, err
	}
	model := &Model{Problem: problem, recipe: r}
	if !g.Predicts() {
		model.Cleaned = "e"
	}
	if !g.Predicts() && slices.Equal(r.x.Re, r.d.Re) && slices.Equal(r.x.Im, r.d.Im) {
		model.Notes = []string{"x and d are the same signal, so the filter only learns to pass it through. " +
			"To predict a signal, give x alone."}
	}
	return model, nil
}

// prepare returns a signal as the filter sees it: delayed, cut to the run and perhaps without its mean.
func (g givenSamples) prepare(l param.List, delay int) param.List {
	prepared := param.List{Re: g.preparePart(l.Re, delay)}
	if g.in.Components == 2 {
		prepared.Im = g.preparePart(l.Im, delay)
	}
	return prepared
}

func (g givenSamples) preparePart(values []float64, delay int) []float64 {
	samples := g.in.Samples
	if values == nil {
		return make([]float64, samples)
	}
	if delay == 0 && !g.RemoveMean {
		return values[:samples]
	}
	prepared := make([]float64, samples)
	afterDelay := prepared[min(delay, samples):]
	copy(afterDelay, values)
	if g.RemoveMean {
		floats.AddConst(-stat.Mean(values, nil), afterDelay)
	}
	return prepared
}
