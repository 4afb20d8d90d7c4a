package main

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func (w workload) plainGoProgram() program {
	return program{name: "plain Go loop", run: w.runPlainLoop}
}

// runPlainLoop is what a Go programmer would write with gonum: one run after another.
// It returns the steady MSE that it reaches.
func (w workload) runPlainLoop() float64 {
	rng := rand.New(rand.NewPCG(1, 2))
	plant := w.plant()
	noiseDeviation := math.Sqrt(noiseVariance)
	squaredErrors := make([]float64, w.Samples)
	// The newest sample is first, so a regressor is a slice.
	input := make([]float64, w.Samples+w.Taps)
	weights := make([]float64, w.Taps)
	scratch := make([]float64, w.Taps)
	for range w.Runs {
		drawAR1(input, w.Pole, rng)
		clear(weights)
		mu := w.Rate
		var rls *plainRLS
		if w.Algorithm == "rls" {
			rls = newPlainRLS(w.Taps, w.Rate)
		}
		energy := floats.Dot(input[w.Samples:], input[w.Samples:])
		for n := range squaredErrors {
			newest := w.Samples - 1 - n
			x := input[newest : newest+w.Taps]
			d := floats.Dot(plant, x) + noiseDeviation*rng.NormFloat64()
			e := d - floats.Dot(weights, x)
			squaredErrors[n] += e * e
			switch w.Algorithm {
			case "rls":
				rls.update(weights, x, e)
			case "nlms":
				dropped := input[newest+w.Taps]
				energy += x[0]*x[0] - dropped*dropped
				floats.AddScaled(weights, w.Rate*e/(nlmsEps+energy), x)
			case variableStep:
				floats.AddScaled(weights, mu*e, x)
				mu = min(stepMemory*mu+w.Rate*e*e, w.Rate)
			case tapGains:
				addWithTapGains(weights, scratch, x, w.Rate*e)
			default:
				floats.AddScaled(weights, w.Rate*e, x)
			}
		}
	}
	return stat.Mean(squaredErrors[w.Samples*4/5:], nil) / float64(w.Runs)
}

// drawAR1 fills dst, newest first, with a stationary process of unit power.
func drawAR1(dst []float64, pole float64, rng *rand.Rand) {
	drive := math.Sqrt(1 - pole*pole)
	dst[len(dst)-1] = rng.NormFloat64()
	for i := len(dst) - 2; i >= 0; i-- {
		dst[i] = pole*dst[i+1] + drive*rng.NormFloat64()
	}
}

type plainRLS struct {
	forgetting float64
	p          []float64 // row by row
	g          []float64
}

func newPlainRLS(taps int, forgetting float64) *plainRLS {
	r := &plainRLS{forgetting: forgetting, p: make([]float64, taps*taps), g: make([]float64, taps)}
	for i := range taps {
		r.p[i*taps+i] = 1 / rlsDelta
	}
	return r
}

func (r *plainRLS) update(weights, x []float64, e float64) {
	p, g := r.p, r.g
	taps := len(g)
	for i := range g {
		g[i] = floats.Dot(p[i*taps:(i+1)*taps], x)
	}
	gamma := r.forgetting + floats.Dot(x, g)
	floats.AddScaled(weights, e/gamma, g)
	floats.Scale(1/math.Sqrt(gamma), g)
	for i := range g {
		floats.AddScaled(p[i*taps:(i+1)*taps], -g[i], g)
	}
	floats.Scale(1/r.forgetting, p)
}
