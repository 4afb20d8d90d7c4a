package scenario

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine/param"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// Equalise is channel equalisation: x = channel∗s + noise and d(n) = s(n − delay).
type Equalise struct {
	Width   *float64      `json:"width" replaces:"spread channel" label:"Channel width" block:"Channel" symbol:"W" range:"[2,100]" auto:"3.1, unless a spread or the taps are given" is:"live" help:"Makes the channel a raised cosine, ½(1 + cos(2π(k−2)/W)) at lags k = 1, 2, 3."`
	Spread  *float64      `json:"spread" replaces:"width channel" label:"Eigenvalue spread" block:"Channel" symbol:"χ" range:"[1,1e9]" is:"live" help:"Makes the channel the raised cosine whose width gives R this spread, or comes nearest to it."`
	Channel param.List    `json:"channel" replaces:"width spread" label:"Channel" block:"Channel" picture:"channel" symbol:"h" length:"4096" is:"live" help:"The channel's FIR taps, lag 0 first."`
	Delay   *int          `json:"delay" label:"Delay" block:"Training" symbol:"Δ" range:"[0,8192]" auto:"the lag of the channel's peak, plus half the taps" help:"How far the training symbols lag those sent."`
	Noise   signal.Source `json:"noise" replaces:"snr" label:"Noise" block:"Noise" picture:"source" default:"0.001" is:"live" help:"Noise added to the channel's output."`
	SNR     *float64      `json:"snr" label:"SNR in dB" block:"Noise" range:"[-40,200]" auto:"the noise keeps its own power, which an SNR overrides" is:"live" help:"Sets the power of the noise, from that of the symbols at the channel's output."`
	Symbols string        `json:"symbols" label:"Symbols" block:"Symbols" picture:"symbols" words:"BPSK|QPSK|4-PAM|16-QAM|64-QAM|256-QAM" default:"\"bpsk\"" options:"bpsk qpsk pam4 16qam 64qam 256qam" help:"Each kind has unit power: BPSK is ±1, and QPSK is (±1 ± j)/√2."`

	Training        *int    `json:"training" label:"Training length" block:"Training" range:"[0,20000000]" auto:"the whole run" help:"After this many samples, each filter learns from its own decisions in place of d."`
	TrainingSymbols *string `json:"trainingSymbols" label:"Training symbols" block:"Training" needs:"training" words:"BPSK|QPSK|4-PAM|16-QAM|64-QAM|256-QAM" options:"bpsk qpsk pam4 16qam 64qam 256qam" auto:"the same as the symbols" help:"What is sent while the training lasts. It needs a training length."`
}

var _ Scenario = (*Equalise)(nil)

// A width of 2 is a clean channel. At 4 the channel has a null, and the spread is about its largest.
const (
	narrowestWidth = 2
	widestWidth    = 4
	defaultWidth   = 3.1
)

var alphabets = map[string]theory.Alphabet{
	"bpsk":   {Levels: 2},
	"pam4":   {Levels: 4},
	"qpsk":   {Levels: 2, Complex: true},
	"16qam":  {Levels: 4, Complex: true},
	"64qam":  {Levels: 8, Complex: true},
	"256qam": {Levels: 16, Complex: true},
}

func (s *Equalise) sources() sources { return sources{{"noise", &s.Noise}} }

// Shape implements Scenario.
func (s *Equalise) Shape() Shape {
	sent := &theory.Link{Channel: s.Channel.Values(), Alphabet: alphabets[s.Symbols], Training: s.Training}
	sent.TrainingAlphabet = sent.Alphabet
	if s.TrainingSymbols != nil {
		sent.TrainingAlphabet = alphabets[*s.TrainingSymbols]
	}
	isComplex := sent.Alphabet.Complex || sent.TrainingAlphabet.Complex || s.Channel.Complex() || s.Noise.IsComplex()
	shape := Shape{Taps: 11, Link: sent, Complex: isComplex}
	if s.Channel.IsZero() {
		sent.Channel = raisedCosine(defaultWidth)
		shape.Spread = "spread"
	} else {
		shape.NoSpread = "The channel's taps set the spread."
	}
	return shape
}

// Resolve implements Scenario.
func (s *Equalise) Resolve(taps int) error {
	byWidth := s.Width != nil
	bySpread := s.Spread != nil
	byTaps := !s.Channel.IsZero()
	switch {
	case byWidth && bySpread, byTaps && (byWidth || bySpread):
		return &param.Error{
			Reason:    "give only one of width, spread and channel: each sets the channel",
			Predicate: "can have only one of a channel width, an eigenvalue spread and a channel, since each sets the channel",
		}
	case bySpread && taps > theory.ModalTaps:
		return param.Predicatef("spread", "can be solved for at most %d taps; give width instead", theory.ModalTaps)
	case s.TrainingSymbols != nil && s.Training == nil:
		return param.Predicatef("trainingSymbols", "must come with a training length, which says when they end")
	case !byWidth && !bySpread && !byTaps:
		s.Width = new(defaultWidth)
	}
	if s.Delay == nil {
		s.Delay = new(s.peakLag() + (taps-1)/2)
	}
	if err := s.sources().resolve(); err != nil {
		return err
	}
	return s.resolveSNR()
}

// resolveSNR takes away the noise's own level, if the SNR is to set it.
func (s *Equalise) resolveSNR() error {
	if s.SNR == nil {
		return nil
	}
	if noise := s.Noise; len(noise.Tones) > 0 || noise.Mean != 0 || noise.Impulse != 0 || !noise.Samples.IsZero() {
		return param.Predicatef("snr", "cannot set the level of noise that has tones, a mean, an impulse or a recording; give its power instead")
	}
	s.Noise.Power = nil
	s.Noise.Drive = nil
	return nil
}

// peakLag returns the lag of the channel's largest tap.
func (s *Equalise) peakLag() int {
	if s.Channel.IsZero() {
		return 2
	}
	return cmplxs.MaxAbsIdx(s.Channel.Values())
}

// Blueprint implements Scenario.
func (s *Equalise) Blueprint(in Setting) (Blueprint, error) {
	noise := s.Noise
	if s.SNR != nil {
		noise.Power = new(1.0) // The channel decides by how much this is scaled.
	}
	sent := s.Shape().Link
	all := sources{{"noise", &noise}, symbolSource(sent.Alphabet), symbolSource(sent.TrainingAlphabet)}
	processes, err := all.processes(in)
	if err != nil {
		return nil, err
	}
	link := link{scenario: s, in: in, noise: processes[0], symbols: processes[1], training: processes[2]}
	link.symbols.Real = !sent.Alphabet.Complex
	link.training.Real = !sent.TrainingAlphabet.Complex
	switch {
	case s.Spread != nil:
		return linkWithSpread{link}, nil
	case s.Width != nil:
		return link.withWidth(*s.Width), nil
	}
	return link.withChannel(s.Channel.Values()), nil
}

func symbolSource(alphabet theory.Alphabet) source {
	law := fmt.Sprint(alphabet.Levels, " levels")
	if alphabet.Levels == 2 {
		law = "binary"
	}
	return source{"symbols", &signal.Source{Law: law, Power: new(1.0)}}
}

// link is an equaliser's experiment with everything settled but the channel.
type link struct {
	scenario                 *Equalise
	in                       Setting
	symbols, training, noise *signal.Process
}

func (l link) withChannel(channel []complex128) channelLine {
	s := l.scenario
	sent := s.Shape().Link
	sent.Channel = channel
	sent.Delay = *s.Delay

	power := real(cmplxs.Dot(channel, channel))
	noise := *l.noise
	if s.SNR != nil {
		noise.Drive *= power / math.Pow(10, *s.SNR/10)
	}
	sent.IdealErrorRate = math.NaN()
	if noise.OnlyNoise() && noise.Law == "gaussian" {
		noiseShare := real(noise.Autocovariance(1)[0]) / power
		sent.IdealErrorRate = sent.Alphabet.ErrorRate(noiseShare / float64(l.in.Components))
	}

	symbols := branch{stream: inputStream, process: l.symbols, x: fir(channel), d: delayed(sent.Delay), sends: true}
	if sent.TrainingAlphabet != sent.Alphabet {
		symbols.preamble = l.training
		symbols.preambleEnd = *s.Training - sent.Delay
	}
	line := delayLine{
		in:     l.in,
		mix:    mix{symbols, {stream: noiseStream, process: &noise, x: direct}},
		traits: Traits{Channel: channel, Symbols: s.Symbols},
	}
	return channelLine{delayLine: line, link: sent}
}

func raisedCosine(width float64) []complex128 {
	side := complex((1+math.Cos(2*math.Pi/width))/2, 0)
	return []complex128{0, side, 1, side}
}

// withWidth makes the channel a raised cosine.
func (l link) withWidth(width float64) channelLine {
	line := l.withChannel(raisedCosine(width))
	line.traits.Shaper = fmt.Sprintf("channel width W = %.4g", width)
	return line
}

// channelLine is the blueprint of a delay line on the output of a channel.
type channelLine struct {
	delayLine
	link *theory.Link
}

// Model implements Blueprint.
func (l channelLine) Model() (*Model, error) {
	model, err := l.delayLine.Model()
	if err != nil {
		return nil, err
	}
	model.Problem.Link = l.link
	return model, nil
}

// linkWithSpread is the blueprint of a raised-cosine channel whose width must be searched for.
type linkWithSpread struct{ link }

// Cost implements Blueprint.
func (l linkWithSpread) Cost() Cost {
	const searchSteps = 8
	cost := l.withWidth(widestWidth).Cost()
	cost.Analysis *= searchSteps
	return cost
}

// Model implements Blueprint.
func (l linkWithSpread) Model() (*Model, error) {
	width := theory.Root(narrowestWidth, widestWidth, func(width float64) float64 {
		return math.Log(l.withWidth(width).moments().R.Spread() / *l.scenario.Spread)
	})
	model, err := l.withWidth(width).Model()
	if err != nil {
		return nil, err
	}
	if width == widestWidth {
		model.Shaper += ", its limit"
		note := "With these taps and this noise, the raised-cosine channel reaches a spread of only " +
			param.Brief(model.Problem.Spread()) + "."
		model.Notes = append(model.Notes, note)
	}
	return model, nil
}
