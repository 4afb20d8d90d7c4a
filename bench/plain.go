package main

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// plant is the engine's default, (−0.8)ᵏ, but it does not end in zeros, which the engine would skip.
func (w workload) plant() []float64 {
	h := make([]float64, w.Taps)
	for k := range h {
		h[k] = math.Pow(-0.8, float64(k)) + 1e-30
	}
	floats.Scale(1/floats.Norm(h, 2), h)
	return h
}

// plainLoop is what a Go programmer would write with gonum: one run after another.
func (w workload) plainLoop() float64 {
	rng, h, m := rand.New(rand.NewPCG(1, 2)), w.plant(), w.Taps
	mse, series := make([]float64, w.Samples), make([]float64, w.Samples+m)
	weights, g, p := make([]float64, m), make([]float64, m), []float64(nil)
	if w.Algorithm == "rls" {
		p = make([]float64, m*m)
	}
	drive, deviation := math.Sqrt(1-w.Pole*w.Pole), math.Sqrt(noise)
	for range w.Runs {
		// The newest sample is first, so a regressor is a slice.
		series[len(series)-1] = rng.NormFloat64()
		for i := len(series) - 2; i >= 0; i-- {
			series[i] = w.Pole*series[i+1] + drive*rng.NormFloat64()
		}
		clear(weights)
		clear(p)
		for i := 0; i < len(p); i += m + 1 {
			p[i] = 1 / delta
		}
		energy := floats.Dot(series[w.Samples:], series[w.Samples:])
		for n := range mse {
			at := w.Samples - 1 - n
			x := series[at : at+m]
			e := floats.Dot(h, x) + deviation*rng.NormFloat64() - floats.Dot(weights, x)
			mse[n] += e * e
			switch {
			case p != nil:
				for i := range g {
					g[i] = floats.Dot(p[i*m:(i+1)*m], x)
				}
				gamma := w.Rate + floats.Dot(x, g)
				floats.AddScaled(weights, e/gamma, g)
				floats.Scale(1/math.Sqrt(gamma), g)
				for i := range g {
					floats.AddScaled(p[i*m:(i+1)*m], -g[i], g)
				}
				floats.Scale(1/w.Rate, p)
			case w.Algorithm == "nlms":
				energy += x[0]*x[0] - series[at+m]*series[at+m]
				floats.AddScaled(weights, w.Rate*e/(eps+energy), x)
			default:
				floats.AddScaled(weights, w.Rate*e, x)
			}
		}
	}
	return stat.Mean(mse[w.Samples*4/5:], nil) / float64(w.Runs)
}
