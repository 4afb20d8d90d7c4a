package endpoints

import (
	"adaptlab/api"
	"adaptlab/session"
)

func serveSketches(c *api.Call, request session.SketchRequest) error {
	answer, err := c.Task.Sketches(request)
	if err != nil {
		return err
	}
	return c.RespondJSON(answer)
}
