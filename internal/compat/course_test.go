package compat

import (
	"encoding/json"
	"fmt"
	"testing"

	"adaptlab/course"
)

// The course has one file of each kind, and steps by 2μ. Its deck shows its lesson's figures and its preset.
func TestACourseOfVersion1(t *testing.T) {
	const folder = "testdata/v1/own-course/"
	own := course.Read(course.Dir(folder + "course"))
	if faults := own.Check(t.Context()); len(faults) > 0 {
		t.Fatal(faults)
	}
	decks, rules := own.Library().Decks, own.Rules()
	if len(own.OwnLessons()) != 1 || len(decks) != 1 || len(decks[0].Steps) != 3 || len(rules) != 1 {
		t.Fatalf("the course has %d lessons, the decks %v and the rules %s", len(own.OwnLessons()), decks, rules)
	}
	if guide := own.Guides["my-data"]; guide == nil || len(guide.Tries) != 1 {
		t.Errorf("the preset's guide is %v", guide)
	}
	for i, step := range decks[0].Steps {
		checkFrozenResult(t, fmt.Sprint(folder, "step-", i+1), must(json.Marshal(step.Experiment)), "--course", folder+"course")
	}
	withRule := fmt.Appendf(nil, `{"scenario": {"kind": "identify"}, "taps": 2, "runs": 2, "filters": [%s]}`, rules[0])
	checkFrozenResult(t, folder+"rule", withRule)
}
