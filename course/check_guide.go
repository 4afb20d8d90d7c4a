package course

import (
	"encoding/json"
	"fmt"

	"adaptlab/engine"
)

// checkGuide runs a preset and each of its tries, and tests what the guide says of each.
func (k *checker) checkGuide(guide ownGuide) {
	if guide.link != "" {
		k.report(guide.source, inField(guide.path+".lesson", k.checkLink(&Lesson{}, guide.link)))
	}
	before := k.checkClaims(guide.source, guide.path, guide.preset.Experiment, guide.claims, nil)
	for i, try := range guide.Tries {
		if before == nil {
			return
		}
		path := fmt.Sprintf("%s.tries.%d", guide.path, i)
		k.report(guide.source, inField(path, k.checkSuits(try.Experiment, try.View)))
		before = k.checkClaims(guide.source, path, try.Experiment, try.claims, before)
	}
}

// checkClaims notes the false claims about an experiment, whose measures can name the result before it.
// It returns the experiment's measures, or nil if it cannot be run.
func (k *checker) checkClaims(source Source, path string, text json.RawMessage, said claims, before measureScope) measureScope {
	experiment, _ := engine.Parse(text) // It was parsed when it was read.
	scope, err := newMeasureScope(experiment, k.run)
	if err != nil {
		k.report(source, inField(path, err))
		return nil
	}
	if before != nil {
		scope["before"] = map[string]any(before)
	}
	for i, fact := range said.facts {
		k.report(source, inField(fmt.Sprintf("%s.facts.%d", path, i), checkFact(fact, scope)))
	}
	for _, number := range said.numbers {
		k.faults.Add(source.File, number.line, number.check(scope))
	}
	return scope
}
