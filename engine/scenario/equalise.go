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
	Width   *float64      `json:"width" replaces:"spread channel" label:"Channel width" symbol:"W" range:"[2,100]" auto:"3.1, unless spread or channel is given" is:"live" help:"Makes the channel a raised cosine, ½(1 + cos(2π(k−2)/W)) at lags k = 1, 2, 3."`
	Spread  *float64      `json:"spread" replaces:"width channel" label:"Eigenvalue spread" symbol:"χ" range:"[1,1e9]" is:"live" help:"Makes the channel the raised cosine whose width gives R this spread, or comes nearest to it."`
	Channel param.List    `json:"channel" replaces:"width spread" label:"Channel" symbol:"h" length:"4096" is:"live" help:"The channel's FIR taps, lag 0 first."`
	Delay   *int          `json:"delay" label:"Delay" symbol:"Δ" range:"[0,8192]" auto:"the lag of the channel's peak, plus half the taps" help:"How far the training symbols lag those sent."`
	Noise   signal.Source `json:"noise" label:"Noise" default:"0.001" is:"live" help:"Noise added to the channel's output."`
	Symbols string        `json:"symbols" label:"Symbols" default:"\"bpsk\"" options:"bpsk qpsk" help:"±1, or (±1 ± j)/√2."`
}

// A width of 2 is a clean channel. At 4 the channel has a null, and the spread is about its largest.
const narrowest, widest = 2, 4

func (s *Equalise) sources() sources { return sources{"noise": &s.Noise} }

// Shape implements Scenario.
func (s *Equalise) Shape() Shape {
	shape := Shape{Taps: 11, Complex: s.Symbols == "qpsk" || s.Channel.Complex() || s.Noise.IsComplex(), Spread: "spread"}
	if !s.Channel.IsZero() {
		shape.Spread, shape.NoSpread = "", "The channel's taps set the spread."
	}
	return shape
}

// Resolve implements Scenario.
func (s *Equalise) Resolve(taps int) error {
	peak := 2
	switch {
	case s.Width != nil && s.Spread != nil, !s.Channel.IsZero() && (s.Width != nil || s.Spread != nil):
		return param.Errorf("", "give only one of width, spread and channel: each sets the channel")
	case s.Spread != nil && taps > theory.ModalTaps:
		return param.Errorf("spread", "can be solved for at most %d taps; give width instead", theory.ModalTaps)
	case !s.Channel.IsZero():
		peak = cmplxs.MaxAbsIdx(s.Channel.Values())
	case s.Width == nil && s.Spread == nil:
		s.Width = new(3.1)
	}
	if s.Delay == nil {
		s.Delay = new(peak + (taps-1)/2)
	}
	return s.sources().resolve()
}

func raisedCosine(width float64) []complex128 {
	side := complex((1+math.Cos(2*math.Pi/width))/2, 0)
	return []complex128{0, side, 1, side}
}

// Cost implements Scenario.
func (s *Equalise) Cost(in Setting) Cost {
	channel := firExtent(max(s.Channel.Len(), len(raisedCosine(widest))))
	c := mixCost(in, false, route{x: channel, d: wire(*s.Delay)}, route{source: s.Noise, x: wire(0)})
	if s.Spread != nil {
		c.Analysis *= 8 // the search for the width
	}
	return c
}

// Model implements Scenario.
func (s *Equalise) Model(in Setting) (*Model, error) {
	processes, err := sources{"noise": &s.Noise, "symbols": {Law: "binary", Power: new(1.0)}}.processes(in)
	if err != nil {
		return nil, err
	}
	processes["symbols"].Real = s.Symbols == "bpsk"
	through := func(channel []complex128) mix {
		return mix{
			{source: inputStream, process: processes["symbols"], x: fir(channel), d: delayed(*s.Delay)},
			{source: noiseStream, process: processes["noise"], x: direct},
		}
	}
	channel, width := s.Channel.Values(), s.Width
	if s.Spread != nil {
		width = new(theory.Root(narrowest, widest, func(width float64) float64 {
			return math.Log(through(raisedCosine(width)).moments(in).R.Spread() / *s.Spread)
		}))
	}
	if width != nil {
		channel = raisedCosine(*width)
	}
	model, err := through(channel).model(in, nil)
	if err != nil {
		return nil, err
	}
	model.Channel, model.Symbols = channel, s.Symbols
	if width != nil {
		model.Shaper = fmt.Sprintf("channel width W = %.4g", *width)
	}
	if s.Spread != nil && *width == widest {
		model.Shaper += ", its limit"
		model.Notes = append(model.Notes, fmt.Sprintf("With these taps and this noise, the raised-cosine channel reaches a spread of only %s.", param.Brief(model.Problem.Spread())))
	}
	return model, nil
}
