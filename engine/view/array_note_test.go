package view_test

import (
	"slices"
	"testing"
)

// With only the wanted source, the optimum is a/M, and a(30°) is [1, −j].
func TestANoteListsTheWeightsOfASmallArray(t *testing.T) {
	frame, _ := drawFrame(parsed(`{"scenario": {"kind": "mvdr", "elements": 2, "sources": [{"angle": 30}]},
		"samples": 1, "filters": [{"algorithm": "sd"}]}`), `{}`)
	if !slices.Contains(frame.Notes, "The optimal weights of the elements are 0.500+0.000j, 0.000−0.500j.") {
		t.Error(frame.Notes)
	}
}
