package engine_test

import (
	"context"
	"fmt"
	"log"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

func ExampleRun() {
	plant := param.Defaults[scenario.Identify]()
	plant.Plant = param.Real(1, 0.5)
	result, err := engine.Run(context.Background(), engine.New(plant, param.Defaults[filter.LMS]()))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Jmin %.2f, weights %.1f\n", result.Wiener.Jmin, result.Filters[0].MeanWeights.Re)
	// Output: Jmin 0.01, weights [1.0 0.5]
}

func ExampleSimulation() {
	experiment, err := engine.Parse([]byte(`{"scenario": {"kind": "recorded", "x": [1, 2, 3], "d": [1, 0, 2]}, "filters": [{"algorithm": "lms", "mu": 0.1}]}`))
	if err != nil {
		log.Fatal(err)
	}
	plan, err := engine.Prepare(experiment, engine.Host{})
	if err != nil {
		log.Fatal(err)
	}
	for simulation := engine.NewSimulation(plan, 1); simulation.N() < plan.Samples; {
		step := simulation.Step().Filters[0]
		fmt.Printf("e = %.2f, then w = %.3f\n", step.E[0], step.Next)
	}
	// Output:
	// e = 1.00, then w = [0.100 0.000]
	// e = -0.20, then w = [0.060 -0.020]
	// e = 1.86, then w = [0.618 0.352]
}
