package scenario

import (
	"math"
	"math/cmplx"
	"slices"

	"adaptlab/engine/param"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// NoiseControl is feedforward active noise control. The filter drives a loudspeaker, whose sound
// reaches the error microphone along the secondary path:
//
//	x = noise        d = primary∗noise + signal        e = d − secondary∗y
type NoiseControl struct {
	Noise      signal.Source `json:"noise" label:"Noise" block:"Noise" picture:"source" default:"{}" is:"live" help:"The sound to silence, as the reference microphone hears it."`
	Signal     signal.Source `json:"signal" label:"Signal" block:"Signal" picture:"source" default:"0.01" is:"live" help:"What else the error microphone hears, such as speech or its own hiss."`
	Primary    param.List    `json:"primary" label:"Primary path" block:"Primary path" picture:"taps" symbol:"p" length:"16384" default:"[0,0,0,0,0,0,0.8,0.6,-0.3,0.1]" is:"required live" help:"FIR taps from the noise to the error microphone, lag 0 first."`
	Secondary  param.List    `json:"secondary" label:"Secondary path" block:"Secondary path" picture:"taps" symbol:"s" length:"4096" default:"[0,0,0,1,0.4]" is:"required live" help:"FIR taps from the filter's output, through the loudspeaker, to the error microphone."`
	Estimate   param.List    `json:"estimate" label:"Estimate of the secondary path" block:"Estimate" picture:"estimate" symbol:"ŝ" length:"4096" auto:"the path itself" is:"live" help:"What filtered-x LMS takes the secondary path to be, before the two errors below are added."`
	DelayError int           `json:"delayError" label:"Delay error" block:"Estimate" default:"0" range:"[-4096,4096]" is:"live" help:"Makes the estimate this many samples late. A negative number drops its first taps."`
	PhaseError float64       `json:"phaseError" label:"Phase error" block:"Estimate" symbol:"φ" default:"0" range:"[-180,180]" is:"live" help:"Makes the estimate lag by this many degrees at the noise's first tone, with the same gain there."`
}

var _ Scenario = (*NoiseControl)(nil)

func (s *NoiseControl) sources() sources { return sources{{"noise", &s.Noise}, {"signal", &s.Signal}} }

// Shape implements Scenario.
func (s *NoiseControl) Shape() Shape {
	shape := s.sources().shape()
	shape.Taps = s.Primary.Len()
	shape.Complex = shape.Complex || s.Primary.Complex() || s.Secondary.Complex() || s.Estimate.Complex()
	shape.Spread = ""
	shape.NoSpread = "The noise and the secondary path set the spread."
	shape.Paths.Secondary = s.Secondary.Len()
	shape.Paths.Estimate = len(s.delayedEstimate())
	if s.PhaseError != 0 {
		shape.Paths.Estimate++
	}
	return shape
}

// Resolve implements Scenario. An absent estimate stays so, and so follows the path through events.
func (s *NoiseControl) Resolve(int) error { return s.sources().resolve() }

func (s *NoiseControl) delayedEstimate() []complex128 {
	estimate := s.Estimate.Values()
	if s.Estimate.Len() == 0 {
		estimate = s.Secondary.Values()
	}
	switch {
	case s.DelayError >= 0:
		return slices.Concat(make([]complex128, s.DelayError), estimate)
	case -s.DelayError < len(estimate):
		return estimate[-s.DelayError:]
	}
	return []complex128{0}
}

// phaseShifter returns taps whose gain at the first tone is exp(−jφ).
func (s *NoiseControl) phaseShifter(components int) ([]complex128, error) {
	angle := s.PhaseError * math.Pi / 180
	if angle == 0 || components == 2 {
		return []complex128{cmplx.Rect(1, -angle)}, nil
	}
	const nearest = 1e-6
	if len(s.Noise.Tones) == 0 || math.Abs(math.Remainder(s.Noise.Tones[0].Frequency, 0.5)) < nearest {
		return nil, param.Predicatef("phaseError", "needs a tone in the noise, above 0 and below half the sampling rate; "+
			"for other noise, use the delay error or type an estimate")
	}
	// a + b·exp(−jω) = exp(−jφ)
	omega := 2 * math.Pi * math.Abs(s.Noise.Tones[0].Frequency)
	b := math.Sin(angle) / math.Sin(omega)
	a := math.Cos(angle) - b*math.Cos(omega)
	return []complex128{complex(a, 0), complex(b, 0)}, nil
}

// Blueprint implements Scenario.
func (s *NoiseControl) Blueprint(in Setting) (Blueprint, error) {
	processes, err := s.sources().processes(in)
	if err != nil {
		return nil, err
	}
	shifter, err := s.phaseShifter(in.Components)
	if err != nil {
		return nil, err
	}
	line := s.sources().newDelayLine(in, processes[0],
		branch{stream: inputStream, process: processes[0], x: fir(s.Secondary.Values()), d: fir(s.Primary.Values())},
		branch{stream: noiseStream, process: processes[1], d: direct, keep: true},
	)
	line.traits = Traits{Cleaned: "e"}
	line.wantedSpread = nil
	line.notes = append(line.notes, "R and p are those of x after the secondary path. Only SD and the filtered-x filters allow for that path.")
	estimate := signal.Convolve(s.delayedEstimate(), shifter)
	if !slices.ContainsFunc(estimate, func(tap complex128) bool { return tap != 0 }) {
		line.notes = append(line.notes, "The estimate of the secondary path has no taps left but zeros, so the filtered-x filters cannot learn.")
	}
	return controlLoop{filtered: line, estimate: estimate}, nil
}

// controlLoop is the blueprint of a filter whose output reaches the error along a secondary path.
type controlLoop struct {
	// filtered has the secondary path before the filter, which for fixed weights gives the same error.
	filtered delayLine
	estimate []complex128
}

// Cost implements Blueprint. The rules themselves count the work of the path and of its estimate.
func (c controlLoop) Cost() Cost {
	cost := c.filtered.Cost()
	// A search for a runaway and a resting point takes four more sets of moments for each of x and its filtered form.
	search := delayLine{in: c.searchSetting(), mix: c.noiseThrough(c.estimate, c.secondary())}.Cost()
	cost.Analysis += 8 * search.Analysis
	cost.Held += search.Held + 2*float64(len(c.estimate))
	return cost
}

func (c controlLoop) secondary() []complex128 { return c.filtered.mix[0].x.taps }

// Model implements Blueprint.
func (c controlLoop) Model() (*Model, error) {
	model, err := c.filtered.Model()
	if err != nil {
		return nil, err
	}
	heard := slices.Clone(c.filtered.mix)
	heard[0].x = direct
	model.recipe = heard
	model.Independent = false
	model.Problem.SecondaryPath = &theory.SecondaryPath{Path: c.secondary(), Estimate: c.estimate, OutlookOf: c.outlookFinder(model.Problem)}
	return model, nil
}
