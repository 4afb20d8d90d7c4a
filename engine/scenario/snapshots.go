package scenario

import (
	"math"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine/lanes"
	"adaptlab/engine/signal"
)

// ElementNoise is embedded by the arrays.
type ElementNoise struct {
	Law *string `json:"law" label:"Law of the noise" block:"Noise" words:"Gaussian|Uniform|Binary, ±1|Laplace|Impulsive" options:"gaussian uniform binary laplace impulsive" auto:"gaussian" help:"Distribution of the noise at each element. The waves stay Gaussian."`
}

// withLaw returns the blueprint of an array whose noise has the law. Gaussian noise needs only R and p.
func (n ElementNoise) withLaw(gaussian Blueprint, array *Array) Blueprint {
	if n.Law == nil || *n.Law == "gaussian" {
		return gaussian
	}
	return arrayOfLaw{Blueprint: gaussian, array: array, law: *n.Law}
}

// arrayOfLaw has the statistics of a Gaussian array, but makes each wave and each element's noise apart.
type arrayOfLaw struct {
	Blueprint
	array *Array
	law   string
}

// Model implements Blueprint.
func (b arrayOfLaw) Model() (*Model, error) {
	model, err := b.Blueprint.Model()
	if err != nil {
		return nil, err
	}
	model.recipe = newSnapshots(b.array, b.law)
	model.Gaussian = false
	return model, nil
}

// Cost implements Blueprint.
func (b arrayOfLaw) Cost() Cost {
	cost := b.Blueprint.Cost()
	elements := float64(b.array.Elements)
	draws := 2 * (elements + float64(len(b.array.Arrivals)))
	products := 2 * (elements + 1) * draws
	cost.Analysis += scalarWork * products * elements
	cost.Held += products
	cost.Sample = products + drawWork*draws
	cost.PerRow += draws
	return cost
}

// snapshots is the recipe for x and d as sums of independent draws: the noise of each element, and then the waves.
type snapshots struct {
	law string
	// noiseDraws is the number of real draws that have the law. The rest are Gaussian.
	noiseDraws int
	// gains has a row for each real entry of x and then of d, with a gain for each real draw.
	gains [][]float64
}

func newSnapshots(a *Array, law string) *snapshots {
	s := &snapshots{law: law, noiseDraws: 2 * a.Elements}
	for m := range a.Elements {
		noise := make([]complex128, a.Elements)
		noise[m] = complex(math.Sqrt(a.Noise), 0)
		s.addSource(a.signalsOf(noise, 0))
	}
	for i, arrival := range a.Arrivals {
		amplitude := math.Sqrt(arrival.Power)
		wave := Steering(arrival.Angle, a.Elements)
		cmplxs.ScaleReal(amplitude, wave)
		if i > 0 {
			amplitude = 0
		}
		s.addSource(a.signalsOf(wave, amplitude))
	}
	return s
}

// signalsOf returns x and then d, for a snapshot u in which the wanted source has the given amplitude.
func (a *Array) signalsOf(u []complex128, wanted float64) (signals []complex128) {
	if !a.IsConstrained() {
		return append(u, complex(wanted, 0))
	}
	for _, b := range a.blocking {
		signals = append(signals, cmplxs.Dot(b, u))
	}
	return append(signals, cmplxs.Dot(a.quiescent, u))
}

// addSource adds a complex draw z, which adds gain·z to each signal.
func (s *snapshots) addSource(gains []complex128) {
	if s.gains == nil {
		s.gains = make([][]float64, 2*len(gains))
	}
	for k, gain := range gains {
		s.gains[2*k] = append(s.gains[2*k], real(gain), -imag(gain))
		s.gains[2*k+1] = append(s.gains[2*k+1], imag(gain), real(gain))
	}
}

// newRenderer implements recipe.
func (*snapshots) newRenderer(span *signal.Span, stages []*Model) renderer {
	mostDraws := 0
	for _, stage := range stages {
		mostDraws = max(mostDraws, len(stage.recipe.(*snapshots).gains[0]))
	}
	length := span.Chunk * span.Width
	draws, sum := span.Arena.Floats(mostDraws*length), span.NewColumn(span.Chunk)
	layOutVectors(span)
	return func(model *Model, at signal.Stretch) {
		s := model.recipe.(*snapshots)
		for k := range s.gains[0] {
			law := signal.Draw(s.law)
			if k >= s.noiseDraws {
				law = lanes.Gaussian
			}
			span.Noise.Fill(draws[k*length:][:length], law, math.Sqrt(0.5), lanes.Stream{Source: inputStream, Part: uint32(k)}, at.Start)
		}
		regressors, desired := at.Of(span.X[0], span.Stride), at.Of(span.D, span.Row())
		for k, gains := range s.gains {
			clear(sum)
			from, to := nonZeroPart(gains[:s.noiseDraws])
			lanes.Convolve(sum, gains[from:to], draws[from*length:], length)
			lanes.Convolve(sum, gains[s.noiseDraws:], draws[s.noiseDraws*length:], length)
			if k < span.Size() {
				signal.Scatter(regressors[k*span.Width:], span.Stride, at.Of(sum, span.Width), span.Width)
			} else {
				signal.Scatter(desired[(k-span.Size())*span.Width:], span.Row(), at.Of(sum, span.Width), span.Width)
			}
		}
		signal.MulMinusJ(at.Of(span.X[1], span.Stride), regressors, span.Width)
	}
}

// nonZeroPart leaves out the zeros at both ends. Without constraints, an entry of x has the noise of only one element.
func nonZeroPart(gains []float64) (from, to int) {
	to = len(gains)
	for from < to && gains[from] == 0 {
		from++
	}
	for from < to && gains[to-1] == 0 {
		to--
	}
	return from, to
}
