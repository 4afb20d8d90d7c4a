package main

import (
	"math"
	"time"
)

// program is something to time. It returns the steady MSE that it reaches.
type program struct {
	name string
	run  func() float64
}

// timing is the best time of several, and the steady MSE reached.
type timing struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
	MSE     float64 `json:"mse"`
}

// bestTimes runs the programs in turn for several rounds, so that a busy spell of the machine does
// not fall on one of them alone.
func bestTimes(programs ...program) []timing {
	const (
		rounds      = 5
		timePerTurn = time.Second / 15
	)
	timings := make([]timing, len(programs))
	for i, p := range programs {
		timings[i] = timing{Name: p.name, Seconds: math.Inf(1)}
	}
	for range rounds {
		for i, p := range programs {
			turnEnd := clock() + timePerTurn
			for clock() < turnEnd {
				start := clock()
				timings[i].MSE = p.run()
				timings[i].Seconds = min(timings[i].Seconds, (clock() - start).Seconds())
			}
		}
	}
	return timings
}

// bestSeconds is bestTimes for one function.
func bestSeconds(f func()) float64 {
	return bestTimes(program{run: func() float64 {
		f()
		return 0
	}})[0].Seconds
}
