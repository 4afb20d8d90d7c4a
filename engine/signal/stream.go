package signal

import (
	"math"

	"adaptlab/engine/lanes"
)

// Parts 0 and 1 of a source's random numbers drive its real and imaginary components. The phases
// of its tones start at this part. Saved experiments depend on these numbers.
const firstPhasePart = 16

// Stream makes the samples of one source for a block. Events may change the process as it runs.
type Stream struct {
	block  *lanes.Block
	source uint32
	origin int

	// allPole is the driving noise after the AR filter. If no process does more to it, allPoleOnly
	// is set and out is the same line.
	allPole, out Line
	allPoleOnly  bool

	filterer *Filterer
	draws    []float64
	phases   []phase // of each tone
}

// phase holds cos φ and sin φ for each lane.
type phase struct{ cos, sin []float64 }

// NewStream returns the stream numbered source, which keeps history rows of its past. It is sized
// for every process that it will be given, and is stationary from the instant origin.
func NewStream(b *lanes.Block, source int, processes []*Process, history, origin int) *Stream {
	s := &Stream{block: b, source: uint32(source), origin: origin, allPoleOnly: true}
	memory, tones := 0, 0
	for _, p := range processes {
		memory = max(memory, p.Memory())
		tones = max(tones, len(p.Tones))
		s.allPoleOnly = s.allPoleOnly && p.MA == nil && p.OnlyNoise()
	}
	s.draws = b.NewColumn(b.Chunk)
	s.filterer = NewFilterer(b, memory)
	if s.allPoleOnly {
		s.allPole = NewLine(b, b.Row(), max(memory, history))
		s.out = s.allPole
	} else {
		s.allPole = NewLine(b, b.Row(), memory)
		s.out = NewLine(b, b.Row(), history)
	}
	for tone := range tones {
		s.phases = append(s.phases, s.drawPhase(tone))
	}
	return s
}

// drawPhase draws a tone's φ in each lane, uniformly from −π to π.
func (s *Stream) drawPhase(tone int) phase {
	b := s.block
	stream := lanes.Stream{Source: s.source, Part: uint32(firstPhasePart + tone)}
	b.Noise.Fill(s.draws[:lanes.Group*b.Width], lanes.Uniform, math.Pi/math.Sqrt(3), stream, 0)
	drawn := phase{cos: b.NewScalar(0), sin: b.NewScalar(0)}
	for lane := range b.Width {
		drawn.sin[lane], drawn.cos[lane] = math.Sincos(s.draws[lane])
	}
	return drawn
}

// Values returns the current chunk and its past.
func (s *Stream) Values() []float64 { return s.out.Values }

// Render makes the samples of a stretch. Stretches must follow each other without gaps.
func (s *Stream) Render(p *Process, at Stretch) {
	s.allPole.Shift(at)
	s.drawDrive(p, at)
	s.applyAR(p, at)
	if s.allPoleOnly {
		return
	}
	s.out.Shift(at)
	s.applyMA(p, at)
	for i, tone := range p.Tones {
		s.addTone(tone, s.phases[i], p.Samples, at)
	}
	if p.Recorded() {
		s.addRecording(p.recording, at)
	}
	s.addMeanAndImpulse(p, at)
}

// outputAt returns one component of the output at instant n.
func (s *Stream) outputAt(at Stretch, n, component int) []float64 {
	return s.block.Entry(s.out.Values, at.Index(n)*s.block.Components+component)
}

func (s *Stream) drawDrive(p *Process, at Stretch) {
	b := s.block
	drive := at.Of(s.allPole.Values, b.Row())
	if p.Drive == 0 {
		clear(drive)
		return
	}
	components := b.Components
	if p.Real {
		components = 1
	}
	scale := math.Sqrt(p.Drive / float64(components))
	// A whole chunk of real noise is drawn in place. Anything else is drawn aside and copied in.
	if b.Components == 1 && at.Len() == at.Rows {
		b.Noise.Fill(drive, p.Draw(), scale, lanes.Stream{Source: s.source}, at.Start)
		return
	}
	if components < b.Components {
		clear(drive)
	}
	for component := range components {
		stream := lanes.Stream{Source: s.source, Part: uint32(component)}
		b.Noise.Fill(s.draws[:at.Rows*b.Width], p.Draw(), scale, stream, at.Start)
		Scatter(drive[component*b.Width:], b.Row(), at.Of(s.draws, b.Width), b.Width)
	}
}

// applyAR applies the all-pole filter. The first samples have less past than its order, so each
// uses the predictor of the order that it has. That gives them the stationary covariance exactly.
func (s *Stream) applyAR(p *Process, at Stretch) {
	row := s.block.Row()
	for at.From < min(at.To, s.origin+len(p.AR)) {
		order := at.From - s.origin
		values := s.allPole.Values[at.Index(at.From)*row:]
		lanes.Scale(values[:row], math.Sqrt(p.levinson.errorPowers[order]), values)
		s.filterer.Recur(values, p.levinson.predictors[order], 1)
		at.From++
	}
	s.filterer.Recur(at.Onward(s.allPole.Values, row), p.AR, at.Len())
}

func (s *Stream) applyMA(p *Process, at Stretch) {
	row := s.block.Row()
	out := at.Of(s.out.Values, row)
	if p.MA == nil {
		copy(out, at.Of(s.allPole.Values, row))
		return
	}
	clear(out)
	if p.hasBand {
		s.applyBand(p, at)
		return
	}
	s.filterer.Convolve(out, p.MA, at.Onward(s.allPole.Values, row))
}

// applyBand adds the output of a filter that may be longer than the run.
func (s *Stream) applyBand(p *Process, at Stretch) {
	// Nothing reads the output until the filter is full of its input.
	if at.To < s.origin+len(p.MA) {
		return
	}
	// The rows that this many taps read fit the first-level cache.
	const tapsInPass = 64
	row := s.block.Row()
	out, input := at.Of(s.out.Values, row), at.Onward(s.allPole.Values, row)
	for first := 0; first < len(p.MA); first += tapsInPass {
		s.filterer.Convolve(out, p.MA[first:min(first+tapsInPass, len(p.MA))], input[first*row:])
	}
}

// addTone adds A·exp(j(θ + φ)), or its real part. The angle θ(n) is the same in every lane.
func (s *Stream) addTone(tone Tone, phase phase, samples int, at Stretch) {
	chirpRate := tone.frequencyChange() / float64(2*samples)
	for n := at.From; n < at.To; n++ {
		// The conversions stop the compiler from fusing, so that every processor gets the same angle.
		cycles := float64((tone.Frequency + float64(chirpRate*float64(n))) * float64(n))
		sin, cos := math.Sincos(2 * math.Pi * (cycles - math.Round(cycles)))
		sin *= tone.Amplitude
		cos *= tone.Amplitude
		phase.addTo(s.outputAt(at, n, 0), cos, -sin)
		if s.block.Components == 2 {
			phase.addTo(s.outputAt(at, n, 1), sin, cos)
		}
	}
}

// addTo adds a·cos φ + b·sin φ to each lane of dst.
func (p phase) addTo(dst []float64, a, b float64) {
	cos, sin := p.cos[:len(dst)], p.sin[:len(dst)]
	for lane := range dst {
		dst[lane] += a*cos[lane] + b*sin[lane]
	}
}

func (s *Stream) addRecording(r recording, at Stretch) {
	mean := r.mean()
	for component, values := range [2][]float64{r.samples.Re, r.samples.Im} {
		for n := max(0, at.From); n < min(at.To, len(values)); n++ {
			addToEach(s.outputAt(at, n, component), r.gain*(values[n]-mean[component]))
		}
	}
}

func (s *Stream) addMeanAndImpulse(p *Process, at Stretch) {
	if p.Mean == 0 && (p.Impulse == 0 || at.From > 0) {
		return
	}
	for n := at.From; n < at.To; n++ {
		offset := p.Mean
		if n == 0 {
			offset += p.Impulse
		}
		addToEach(s.outputAt(at, n, 0), offset)
	}
}

func addToEach(dst []float64, value float64) {
	for i := range dst {
		dst[i] += value
	}
}
