package api

import "adaptlab/session"

// ServeFrame answers with a finished frame.
func ServeFrame(c *Call, request session.FrameRequest) error {
	message, err := c.Task.Frame(request)
	if err != nil {
		return err
	}
	return c.RespondBytes(message)
}
