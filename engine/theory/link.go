package theory

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine/param"
)

// Link is what is known of a problem in which x = channel∗s + noise, and d(n) = s(n − Delay).
type Link struct {
	Channel []complex128
	Delay   int
	// Alphabet is that of the data, and TrainingAlphabet that of d until the training ends.
	Alphabet, TrainingAlphabet Alphabet
	// Training is the instant from which the filters learn from their own decisions. It is nil if they never do.
	Training *int
	// IdealErrorRate is the symbol error rate of a channel that has the same SNR, white noise and no
	// intersymbol interference. It is NaN unless the noise is Gaussian.
	IdealErrorRate float64
}

// TrainingEnd returns the first instant after the training, or math.MaxInt.
func (l *Link) TrainingEnd() int {
	if l.Training == nil {
		return math.MaxInt
	}
	return *l.Training
}

// HasDecisions reports whether the filters come to learn from their own decisions.
func (p *Problem) HasDecisions() bool { return p.Link != nil && p.Link.Training != nil }

// Equaliser gives y(n) = wᴴx(n) − Σ b*ₖ·s(n − Δ − 1 − k). A linear one has no b.
type Equaliser struct{ W, B []complex128 }

// ISI returns the intersymbol interference that an equaliser leaves: the power of its response to one
// symbol, outside the largest term, over the power of that term.
func (l *Link) ISI(e Equaliser) float64 {
	response := l.Response(e)
	peak := cmplxs.MaxAbsIdx(response)
	largest := cmplx.Abs(response[peak])
	response[peak] = 0
	return math.Pow(cmplxs.Norm(response, 2)/largest, 2)
}

// Response returns the equaliser's output when one symbol of 1 is sent, and is decided rightly.
func (l *Link) Response(e Equaliser) []complex128 {
	response := make([]complex128, l.ResponseLength(len(e.W), len(e.B)))
	for i, w := range e.W {
		cmplxs.AddScaled(response[i:][:len(l.Channel)], cmplx.Conj(w), l.Channel)
	}
	for k, b := range e.B {
		response[l.Delay+1+k] -= cmplx.Conj(b)
	}
	return response
}

// ResponseLength returns the length of Response for an equaliser of these sizes.
func (l *Link) ResponseLength(taps, feedback int) int {
	if feedback == 0 {
		return len(l.Channel) + taps - 1
	}
	return max(len(l.Channel)+taps-1, l.Delay+1+feedback)
}

// BestEqualiser returns the one with the least MSE, and that MSE, if the decisions that it feeds back
// are right. The problem must have a Link.
//
// Let wₖ be the Wiener filter for s(n − Δ − k), and εₖ its error. Knowing the earlier symbols is
// knowing ε₁, ε₂, …, so what remains is a small Wiener problem: to estimate ε₀ from those, as cᴴε.
// Then w = w₀ − Σ cₖwₖ and b = −c.
func (p *Problem) BestEqualiser(feedback int) (best Equaliser, mse float64) {
	best.W = param.Separate(p.Optimum, p.Components).Values()
	if feedback == 0 {
		return best, p.Jmin
	}
	correlations := make([][]complex128, feedback+1)
	filters := make([][]complex128, feedback+1)
	for k := range filters {
		correlations[k] = p.correlationWithSymbol(p.Link.Delay + k)
		forSymbol := *p
		forSymbol.P = param.Interleave(correlations[k], p.Components)
		filters[k] = param.Separate(forSymbol.solve(nil), p.Components).Values()
	}
	covariance := func(i, j int) complex128 { // E[εᵢ ε*ⱼ]
		explained := cmplxs.Dot(correlations[i], filters[j])
		if i == j {
			return 1 - explained
		}
		return -explained
	}
	withWanted := make([]complex128, feedback)
	for k := range withWanted {
		withWanted[k] = covariance(k+1, 0)
	}
	remaining := NewProblem(Moments{
		R:     Hermitian(feedback, p.Components, func(i, j int) complex128 { return covariance(i+1, j+1) }),
		P:     param.Interleave(withWanted, p.Components),
		Power: p.Jmin,
	}, true)
	for k, c := range param.Separate(remaining.Optimum, p.Components).Values() {
		cmplxs.AddScaled(best.W, -c, filters[k+1])
		best.B = append(best.B, -c)
	}
	return best, remaining.Jmin
}

// correlationWithSymbol returns E[x(n) s*(n − lag)], which is the channel backwards.
func (p *Problem) correlationWithSymbol(lag int) []complex128 {
	correlation := make([]complex128, p.Taps)
	for i := max(0, lag-len(p.Link.Channel)+1); i < min(p.Taps, lag+1); i++ {
		correlation[i] = p.Link.Channel[lag-i]
	}
	return correlation
}

// CostWithFeedback returns the MSE of the weights w, if the best feedback of this length goes with them.
func (p *Problem) CostWithFeedback(w []float64, feedback int) float64 {
	cost := p.Cost(w)
	weights := param.Separate(w, p.Components).Values()
	for k := 1; k <= feedback; k++ {
		cancelled := cmplx.Abs(cmplxs.Dot(weights, p.correlationWithSymbol(p.Link.Delay+k)))
		cost -= cancelled * cancelled
	}
	return cost
}
