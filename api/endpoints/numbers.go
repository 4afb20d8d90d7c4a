package endpoints

import (
	"adaptlab/api"
	"adaptlab/dataset/numbers"
)

// serveNumbers answers with the value of what was typed in a box.
func serveNumbers(c *api.Call, request numbers.TypedText) error {
	answer, err := numbers.Read(request)
	if err != nil {
		return err
	}
	return c.RespondJSON(answer)
}
