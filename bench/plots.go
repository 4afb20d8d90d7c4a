package main

import (
	"context"
	"fmt"
	"log"
	"regexp"

	"adaptlab/engine"
	"adaptlab/engine/view"
)

// plotSizes are two sizes that the presets do not have.
var plotSizes = []size{{7, 150, 900}, {90, 12, 60000}}

// plotCase is one plot of one experiment.
type plotCase struct {
	plan  *engine.Plan
	scene *view.Scene
}

// newPlotCase returns the plot on the first scenario that it suits, with SD, LMS and NLMS.
func newPlotCase(name string, s size) (c plotCase, ok bool) {
	shown, err := view.Parse(fmt.Appendf(nil, `{"panels": [%q]}`, name))
	if err != nil {
		log.Fatal(err)
	}
	for _, scenario := range []string{`"identify", "input": {"spread": 10}`, `"equalise"`, `"cancel"`, `"beamform"`} {
		c.plan = prepare(s.experiment(scenario, `{"algorithm": "sd"}, {"algorithm": "lms"}, {"algorithm": "nlms"}`))
		if c.scene = view.NewScene(c.plan, shown); c.scene.Shows(name) {
			return c, true
		}
	}
	return c, false
}

func (c plotCase) compute() *engine.Result {
	result, err := engine.NewJob(c.plan, c.scene.Detail()).Run(context.Background(), 1)
	if err != nil {
		log.Fatal(err)
	}
	return result
}

func (c plotCase) draw(result *engine.Result) (bytes int) {
	message, err := c.scene.Draw(result, nil).Encode()
	if err != nil {
		log.Fatal(err)
	}
	return len(message)
}

// timePlots times the job that each plot needs, and then its drawing and encoding. It leaves out
// the stability map and the plots of a sweep, which are many jobs.
func timePlots(wanted *regexp.Regexp, row func(string, ...any)) {
	row("plot\tms to run, %v\tms to draw\tkB\tms to run, %v\tms to draw\tkB", plotSizes[0], plotSizes[1])
	for _, plot := range view.Plots() {
		if !wanted.MatchString(plot.Name) || plot.Name == "stability" {
			continue
		}
		var figures []any
		for _, s := range plotSizes {
			if c, ok := newPlotCase(plot.Name, s); ok {
				var result *engine.Result
				t := best(program{run: func() float64 { result = c.compute(); return 0 }}, program{run: func() float64 { c.draw(result); return 0 }})
				figures = append(figures, 1e3*t[0].Seconds, 1e3*t[1].Seconds, float64(c.draw(result))/1e3)
			}
		}
		if figures != nil {
			row(plot.Name+"\t%.2f\t%.2f\t%.0f\t%.2f\t%.2f\t%.0f", figures...)
		}
	}
}
