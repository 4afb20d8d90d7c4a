package endpoints

import (
	"adaptlab/api"
	"adaptlab/course/question"
	"adaptlab/course/tex"
)

// formulaeRequest asks for the formulae in a plain text, such as a deck's caption, to be typeset.
type formulaeRequest struct {
	Text string `json:"text"`
}

// serveFormulae answers with the pieces of a text, using a course's macros. A faulty formula stays as it was written.
func serveFormulae(macros map[string]string) func(*api.Call, formulaeRequest) error {
	return func(c *api.Call, request formulaeRequest) error {
		if err := question.CheckText("text", request.Text, question.LongestText); err != nil {
			return err
		}
		pieces, _ := tex.New(macros).Text(request.Text)
		return c.RespondJSON(pieces)
	}
}
