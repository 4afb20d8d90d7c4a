package engine

import (
	"math"

	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// responses finds what the channel and an equaliser together make of one symbol, in every run of a
// block at once. It is theory.Link.Response for lanes. It holds only scratch space.
type responses struct {
	components, width int
	// values holds the conjugate of each response, laid out as weights are. Its first length rows are in use.
	values  []float64
	length  int
	minusJW []float64
	factor  []float64 // one number
}

// newResponses returns nil unless the plan equalises a channel.
func newResponses(p *Plan, span *signal.Span) *responses {
	if p.Problem().Link == nil {
		return nil
	}
	return &responses{
		components: span.Components,
		values:     span.Rows(p.responseLength()),
		minusJW:    span.Rows(span.Taps),
		factor:     span.Arena.Floats(1),
	}
}

// responseLength returns the length of the longest response, over the stages and the filters.
func (p *Plan) responseLength() (length int) {
	for _, stage := range p.Stages {
		for _, d := range p.Descriptions {
			length = max(length, stage.Model.Problem.Link.ResponseLength(p.Taps, d.FedBackSymbols))
		}
	}
	return length
}

// find works out the responses of a filter with these weights.
func (r *responses) find(link *theory.Link, m *member, weights []float64) {
	r.width = m.width
	r.length = link.ResponseLength(m.Taps, m.description.FedBackSymbols)
	row := r.components * r.width
	clear(r.values[:r.length*row])
	minusJW := r.minusJW[:len(weights)]
	if r.components == 2 {
		signal.MulMinusJ(minusJW, weights, r.width)
	}
	for lag, tap := range link.Channel {
		shifted := r.values[lag*row:][:len(weights)]
		r.addScaled(shifted, real(tap), weights)
		r.addScaled(shifted, imag(tap), minusJW)
	}
	if m.description.FedBackSymbols > 0 {
		r.subtractFeedback(r.values[(link.Delay+1)*row:], m)
	}
}

func (r *responses) addScaled(dst []float64, factor float64, values []float64) {
	if factor != 0 {
		r.factor[0] = factor
		lanes.AddScaled(dst, r.factor, values)
	}
}

func (r *responses) subtractFeedback(dst []float64, m *member) {
	for lane := range m.runs {
		b := m.Filter.(*filter.RuleFilter).Value(m.description.Denominator, lane)
		for component, part := range [][]float64{b.Re, b.Im} {
			for k, value := range part {
				dst[(k*r.components+component)*r.width+lane] -= value
			}
		}
	}
}

// at returns the conjugate of one term of a lane's response.
func (r *responses) at(lane, lag int) complex128 {
	i := lag*r.components*r.width + lane
	if r.components == 1 {
		return complex(r.values[i], 0)
	}
	return complex(r.values[i], r.values[i+r.width])
}

// peak returns the lag of the largest term of a lane's response, and the power of all the other terms
// over its own. That is NaN for a response of zeros.
func (r *responses) peak(lane int) (lag int, isi float64) {
	var largest, others float64
	for k := range r.length {
		term := r.at(lane, k)
		power := real(term)*real(term) + imag(term)*imag(term)
		if power > largest {
			lag = k
			power, largest = largest, power
		}
		others += power
	}
	if largest == 0 {
		return 0, math.NaN()
	}
	return lag, others / largest
}
