// Command sliders is the smaller of a published site's two programs. It has only what drawing a frame needs.
package main

import (
	"context"

	"adaptlab/api"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/worker"
)

func main() {
	worker.Main(func(w *worker.Worker) (worker.Program, error) {
		noRecordings := func(param.Clip, []engine.Recording) (param.List, error) {
			w.GiveUp()
			return param.List{}, context.Canceled
		}
		return worker.Program{
			Handlers: map[string]api.Handler{"api/frame": api.WithRequest(api.ServeFrame)},
			Library:  func(engine.Scheduler) engine.Library { return noRecordings },
		}, nil
	})
}
