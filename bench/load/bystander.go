package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"adaptlab/examples"
)

// worstDrags are experiments that hold a core for as long as the budget allows, or that cannot be interrupted.
// Each function returns the experiment after one more move of a slider.
var worstDrags = []struct {
	name string
	next func() string
}{
	{"μ of SD at 2048 taps", func() string {
		return fmt.Sprintf(`{"scenario": {"kind": "predict"}, "taps": 2048, "filters": [{"algorithm": "sd", "mu": %v}]}`, 0.01*rand.Float64())
	}},
	{"the taps of SD, near 2048", func() string {
		return fmt.Sprintf(`{"scenario": {"kind": "predict"}, "taps": %d, "filters": [{"algorithm": "sd"}]}`, 2048-rand.N(100))
	}},
	{"the taps of a QPSK equaliser, near 256", func() string {
		return fmt.Sprintf(`{"scenario": {"kind": "equalise", "symbols": "qpsk"}, "taps": %d, "filters": [{"algorithm": "lms"}]}`, 256-rand.N(56))
	}},
	{"the taps of speech-echo, near 4096", func() string {
		return strings.Replace(string(examples.Experiment("speech-echo")), "2048", fmt.Sprint(4096-rand.N(100)), 1)
	}},
	{"10,000 runs of 256 taps", func() string { return lmsExperiment(256, 10_000-rand.N(100), 22_000) }},
	{"8 runs of 10 million samples", func() string { return lmsExperiment(128, 8, 10_000_000-rand.N(100)) }},
}

// bystanderTrials time one student's slider while three others drag theirs on the worst experiments.
func bystanderTrials(duration time.Duration) (trials []trial) {
	const others, movePeriod = 3, 400 * time.Millisecond
	bystander := class{students: 1, rate: 10, duration: duration, algorithms: []string{"lms"}}
	for _, drag := range worstDrags {
		trials = append(trials, trial{"bystander", func(addr string) error {
			for range others {
				page, err := dial(addr)
				if err != nil {
					return err
				}
				defer page.close()
				go page.discardMessages()
				go func() {
					// This ends when the page is closed.
					for page.show(drag.next(), "{}") == nil {
						time.Sleep(movePeriod + rand.N(movePeriod))
					}
				}()
			}
			return bystander.run(addr, ", while three drag "+drag.name)
		}})
	}
	return trials
}
