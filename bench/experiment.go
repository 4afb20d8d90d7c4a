package main

import (
	"context"
	"fmt"
	"log"

	"adaptlab/engine"
)

// size is how large an experiment is.
type size struct {
	Taps    int `json:"taps"`
	Runs    int `json:"runs"`
	Samples int `json:"samples"`
}

func (s size) String() string { return fmt.Sprintf("%d taps, %d × %d", s.Taps, s.Runs, s.Samples) }

// nanosecondsPerSample divides a time by the samples of all the runs.
func (s size) nanosecondsPerSample(seconds float64) float64 {
	return 1e9 * seconds / float64(s.Runs*s.Samples)
}

// experiment writes one of this size. The text of the scenario starts with its kind.
func (s size) experiment(scenario, filters string) string {
	const format = `{"scenario": {"kind": %s}, "taps": %d, "runs": %d, "samples": %d, "filters": [%s]}`
	return fmt.Sprintf(format, scenario, s.Taps, s.Runs, s.Samples, filters)
}

func prepare(text string) *engine.Plan {
	experiment, err := engine.Parse([]byte(text))
	if err != nil {
		log.Fatal(err)
	}
	plan, err := engine.Prepare(experiment, engine.Host{})
	if err != nil {
		log.Fatal(err)
	}
	return plan
}

func runJob(plan *engine.Plan, detail engine.Detail) *engine.Result {
	result, err := engine.NewJob(plan, detail).Run(context.Background(), 1)
	if err != nil {
		log.Fatal(err)
	}
	return result
}

// steadyMSE takes an experiment all the way from its text to its result.
func steadyMSE(text string) float64 {
	return float64(runJob(prepare(text), engine.Detail{SweepSummaries: true}).Filters[0].SteadyMSE)
}
