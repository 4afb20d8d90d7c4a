package session

import (
	"adaptlab/engine"
	"adaptlab/engine/view/sketch"
)

// SketchRequest asks for the small pictures of one block of the diagram, such as "Plant".
type SketchRequest struct {
	SceneRequest
	Block string `json:"block"`
}

// SketchAnswer has no sketches if the block has nothing to draw.
type SketchAnswer struct {
	Sketches []sketch.Sketch `json:"sketches,omitzero"`
}

// Sketches draws a block as it is at the start of the run. It simulates no filter.
func (t Task) Sketches(request SketchRequest) (SketchAnswer, error) {
	experiment, _, err := request.parse()
	if err != nil {
		return SketchAnswer{}, err
	}
	experiment.Sweep = nil
	experiment.Events = nil
	plan, err := engine.Prepare(experiment, t.Host)
	if err != nil {
		return SketchAnswer{}, err
	}
	return SketchAnswer{Sketches: sketch.OfBlock(plan, request.Block)}, nil
}
