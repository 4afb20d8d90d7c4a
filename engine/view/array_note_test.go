package view_test

import (
	"slices"
	"strings"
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

// With two elements and a look 30° off, the optimum leaves σ²/(P + σ²) = 0.1 of the source, and adds 0.9² to the noise.
func TestTheSentenceSaysThatTheWantedSourceIsCancelled(t *testing.T) {
	for look, want := range map[int]bool{0: false, 30: true} {
		frame, _ := drawFrame(parsed(`{"scenario": {"kind": "mvdr", "elements": 2, "sources": [{"power": 9}], "noise": 1, "look": %d},
			"samples": 1, "filters": [{"algorithm": "sd"}]}`, look), `{}`)
		if strings.HasSuffix(frame.Verdict.Text, "for interference, and its SINR is −13.0 dB.") != want {
			t.Error(frame.Verdict.Text)
		}
	}
}
