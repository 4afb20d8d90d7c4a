package main

import (
	"fmt"
	"math"
	"regexp"

	"adaptlab/engine/lanes"
)

// compare times each wanted workload in every program, and reports whether their MSEs agree.
func compare(out table, wanted *regexp.Regexp, workloads []workload, python string) (agree bool) {
	agree = true
	out.row("work\tprogram\tns a sample\t× plain loop\t× fastest Python\tsteady MSE")
	for _, w := range workloads {
		if !wanted.MatchString(w.String()) {
			continue
		}
		timings := bestTimes(w.goPrograms()...)
		peers := timePeers(python, w)
		plain := timings[0]
		label := w.String()
		for _, t := range append(timings, peers...) {
			perSample := w.nanosecondsPerSample(t.Seconds)
			out.row("%s\t%s\t%.2f\t%.1f\t%s\t%.5f", label, t.Name, perSample, plain.Seconds/t.Seconds, speedAgainst(peers, t), t.MSE)
			agree = agree && w.sameMSE(t.MSE, plain.MSE)
			label = ""
		}
	}
	return agree
}

// goPrograms returns the plain loop, and then the engine on each instruction set: with the built-in
// algorithm if there is one, and with a typed rule.
func (w workload) goPrograms() []program {
	programs := []program{w.plainProgram()}
	for _, set := range lanes.InstructionSets() {
		add := func(name, filter string) {
			run := func() float64 {
				lanes.Select(set)
				return w.runEngine(filter)
			}
			programs = append(programs, program{name: name + " " + set, run: run})
		}
		if w.isBuiltIn() {
			add("adaptlab", w.filter())
		}
		add("typed rule", w.typedFilter())
	}
	return programs
}

// speedAgainst says how many times as fast t is as the fastest peer.
func speedAgainst(peers []timing, t timing) string {
	if peers == nil {
		return "–"
	}
	fastest := math.Inf(1)
	for _, peer := range peers {
		fastest = min(fastest, peer.Seconds)
	}
	return fmt.Sprintf("%.1f", fastest/t.Seconds)
}

// sameMSE allows five standard errors, since each program has its own random numbers.
func (w workload) sameMSE(a, b float64) bool {
	averaged := float64(w.Runs * w.Samples / 5)
	errorOfRatio := 2 * math.Sqrt(2/averaged)
	return math.Abs(a/b-1) < 5*errorOfRatio
}
