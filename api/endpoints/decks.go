package endpoints

import (
	"encoding/json"
	"io"

	"adaptlab/api"
	"adaptlab/course/deck"
	"adaptlab/engine/param"
	"adaptlab/export"
)

// serveLibrary answers with the ready decks and the lessons' figures.
func serveLibrary(library deck.Library) api.Handler {
	return func(c *api.Call) error { return c.RespondJSON(library) }
}

// serveCheckedDeck answers a deck file with the deck that it holds, or with what is wrong in it.
func serveCheckedDeck(c *api.Call) error {
	checked, err := deck.Parse(c.Body)
	if err != nil {
		return err
	}
	return c.RespondJSON(checked)
}

// serveAnswers turns the polls that a presenter's browser has kept into a table.
func serveAnswers(c *api.Call) error {
	var results []deck.Result
	if err := json.Unmarshal(c.Body, &results); err != nil {
		return param.Errorf("", "the request is not a list of results: %v", err)
	}
	rows, err := deck.Tabulate(results)
	if err != nil {
		return err
	}
	return c.Respond(export.CSVType, func(w io.Writer) error { return export.Rows(w, rows) })
}
