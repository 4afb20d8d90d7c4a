package endpoints

import (
	"adaptlab/api"
	"adaptlab/session"
)

func serveRemedy(c *api.Call, request session.RemedyRequest) error {
	answer, err := c.Task.Remedy(request)
	if err != nil {
		return err
	}
	return c.RespondJSON(answer)
}
