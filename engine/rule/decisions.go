package rule

import (
	"fmt"
	"slices"
)

// afterTraining is how a receiver goes on learning. The reported error has been found by then, so it
// is still the error against the symbol that was sent.
const afterTraining = `if n >= %d
  d = decide(y);
  e = d - y;
end`

// withDecisions returns the rule with its own decisions in place of d, once the training has ended.
func (r *Rule) withDecisions(training *int) *Rule {
	if training == nil {
		return r
	}
	first := newParser("update", fmt.Sprintf(afterTraining, *training), MaxLength).field()
	return &Rule{setup: r.setup, output: r.output, update: slices.Concat(first, r.update)}
}

// ReadsDesired reports whether the rule may read the d or the e that the lab sets. It does not count
// a name that the rule has certainly set for itself first.
func (r *Rule) ReadsDesired() bool {
	isLabs := map[string]bool{"d": true, "e": true}
	reads := false
	for _, outer := range slices.Concat(r.output, r.update) {
		walkStatements([]*statement{outer}, func(s *statement) {
			s.value.walk(func(n *node) {
				reads = reads || (n.kind == nameNode || n.kind == callNode) && isLabs[n.text]
			})
		})
		if outer.kind == assignStatement && outer.target.kind == nameNode {
			delete(isLabs, outer.target.text)
		}
	}
	return reads
}
