package main

import (
	"log"

	"adaptlab/engine"
	"adaptlab/engine/view"
	"adaptlab/examples"
)

// timeOpeningFrame times the opening page from its experiment to its encoded frame, with μ changed each time.
func timeOpeningFrame(out table) {
	experiment, err := engine.Parse(examples.Experiment("three-filters"))
	if err != nil {
		log.Fatal(err)
	}
	shown, _ := view.Parse(nil) // The default view is valid.
	mu := 0.05
	frameWith := func(name string, cache *engine.Cache) program {
		return program{name: name, run: func() float64 {
			mu *= 1 - 1e-9
			changed := experiment
			for _, path := range []string{"filters.0.mu", "filters.1.mu"} {
				changed, _ = changed.With(path, mu) // Prepare would refuse anything wrong.
			}
			plan, err := engine.Prepare(changed, engine.Host{Cache: cache})
			if err != nil {
				log.Fatal(err)
			}
			c := plotCase{plan: plan, scene: view.NewScene(plan, shown)}
			c.draw(c.compute())
			return 0
		}}
	}
	out.row("the opening frame\tms")
	for _, t := range bestTimes(frameWith("with no cache", nil), frameWith("after a change of μ", engine.NewCache(32e6))) {
		out.row("%s\t%.2f", t.Name, 1e3*t.Seconds)
	}
}
